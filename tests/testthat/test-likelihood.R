test_that("a likelihood is the joint density, in every family", {
  for (family in univariate_families()$family) {
    x <- example_sample(family, 37)
    L <- likelihood(x, family, size = example_size(family))
    expect_equal(
      do.call(L, c(example_parameters[[family]], log = TRUE)),
      joint_density(example_distribution(family), x, log = TRUE),
      tolerance = 1e-12,
      label = family
    )
  }
})

test_that("a likelihood is vectorised, and takes its parameters by name in any order", {
  L <- likelihood(ten_heights, "normal")
  expected <- vapply(170:172, function(mean) prod(dnorm(ten_heights, mean, 5)), 0)
  expect_equal(L(var = 25, mean = 170:172) / expected, rep(1, 3), tolerance = 1e-13)
  expect_identical(L(mean = numeric(), sd = 5), numeric())
  held <- likelihood(ten_heights, "normal", fixed = list(var = 25))
  expect_identical(held(170:172), L(mean = 170:172, sd = 5))
  expect_identical(likelihood(held, fixed = c(mean = 170))(), held(170))
  expect_equal(likelihood(5, "binomial", size = 10)(c(0, 0.3, 1)), dbinom(5, 10, c(0, 0.3, 1)))
  expect_identical(likelihood(1:3, "uniform")(min = c(2, 5), max = 4), c(0, 0))
})

test_that("with sufficient statistics, a likelihood no longer reads its data", {
  for (family in c("normal", "poisson", "binomial", "gamma")) {
    L <- likelihood(example_sample(family, 50), family, size = example_size(family))
    before <- do.call(L, example_parameters[[family]])
    environment(L)$model$x[] <- NA
    expect_identical(do.call(L, example_parameters[[family]]), before)
  }
})

test_that("a call that is ambiguous is refused", {
  L <- likelihood(ten_heights, "normal")
  refused(L(170, 5), "Name each")
  refused(L(mean = 170), "Give `sd`")
  refused(L(mean = 1:2, sd = 1:4), "lengths")
  refused(L(mean = 170, sd = c(1, 0)), "position 2")
  refused(L(mean = NA, sd = 1), "NA")
  refused(L(mu = 170, sd = 1), "not a parameter")
  refused(likelihood(L, fixed = list(sd = 1))(mean = 1, sd = 2), "already given in `fixed`")
  refused(likelihood_grid(L, mean = 1:1e6, sd = 1:1e6), "points in the grid")
})

test_that("a grid has every combination", {
  grid <- likelihood_grid(likelihood(ten_heights, "normal"), var = c(1, 25), mean = 169:171)
  expect_equal(grid[1:2], expand.grid(var = c(1, 25), mean = 169:171), ignore_attr = TRUE)
  expected <- mapply(
    function(m, v) sum(dnorm(ten_heights, m, sqrt(v), log = TRUE)),
    grid$mean,
    grid$var
  )
  expect_equal(grid$log_likelihood, expected, tolerance = 1e-14)
  expect_identical(grid$likelihood, exp(grid$log_likelihood))
})

test_that("the score and the information are those of the parameterisation given", {
  L <- likelihood(ten_heights, "normal")
  d <- ten_heights - 170
  expect_equal(
    score(L, var = 25, mean = 170),
    c(var = -5 / 25 + sum(d^2) / 1250, mean = sum(d) / 25)
  )
  expect_equal(score(L, mean = 170, sd = 5)[["sd"]], -2 + sum(d^2) / 125)
  cross <- sum(d) / 25^2
  expect_equal(
    unname(observed_information(L, mean = 170, var = 25)),
    matrix(c(10 / 25, cross, cross, sum(d^2) / 25^3 - 5 / 25^2), 2)
  )
  binomial <- likelihood(5, "binomial", size = 10)
  expect_equal(score(binomial, 0.2), c(prob = 5 / 0.2 - 5 / 0.8))
  expect_equal(observed_information(binomial, 0.2)[[1]], 5 / 0.2^2 + 5 / 0.8^2)
})

test_that("one named vector is a point", {
  L <- likelihood(ten_heights, "normal")
  expected <- sum(dnorm(ten_heights, 170, 5, log = TRUE))
  expect_equal(L(c(var = 25, mean = 170), log = TRUE), expected)
  expect_equal(score(L, c(mean = 173.3, var = 22.41)), c(mean = 0, var = 0))
  of_spread <- likelihood(L, fixed = list(mean = 170))
  expect_equal(of_spread(c(var = 25), log = TRUE), expected)
  expect_equal(of_spread(c(low = 5, high = 5), log = TRUE), rep(expected, 2))
})

test_that("derivatives come in the order of the arguments, around a held parameter", {
  L <- likelihood(ten_heights, "t", fixed = list(scale = 4))
  loglik <- function(p) sum(dt((ten_heights - p[2]) / 4, p[1], log = TRUE))
  expect_equal(
    observed_information(L, df = 3, location = 171),
    -optimHess(c(df = 3, location = 171), loglik),
    tolerance = 1e-5
  )
})

test_that("an argument that is code is refused, and not run", {
  code <- quote(stop("evaluated"))
  L <- likelihood(ten_heights, "normal")
  refused(L(mean = code, sd = 1), "class call")
  refused(L(mean = 1, sd = 1, log = code), "class call")
  refused(coef(mle_fit(L), code), "Name each")
  refused(simulate(example_distribution("normal"), code), "class call")
})
