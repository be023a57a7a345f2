normal <- distribution("normal", mean = 0, sd = 1)

test_that("a distribution at an edge of its parameters is a point mass", {
  at_zero <- list(
    distribution("poisson", lambda = 0),
    distribution("geometric", prob = 1),
    distribution("negative_binomial", size = 2, mu = 0),
    distribution("binomial", prob = 0, size = 7),
    distribution("binomial", prob = 0.3, size = 0),
    distribution("beta_binomial", shape1 = 2, shape2 = 3, size = 0),
    distribution("zero_inflated_poisson", lambda = 3, zero = 1),
    distribution("zero_inflated_poisson", lambda = 0, zero = 0.5),
    distribution("zero_inflated_negative_binomial", size = 2, mu = 3, zero = 1)
  )
  for (d in at_zero) {
    expect_identical(density(d, -1:2), c(0, 1, 0, 0))
    expect_identical(cdf(d, -1:2), c(0, 1, 1, 1))
    expect_identical(quantile(d), rep(0, 5))
    expect_identical(quantile(d, 1:9 / 10, lower.tail = FALSE), rep(0, 9))
    expect_identical(simulate(d, 3, seed = 1), rep(0, 3))
  }
  certain <- distribution("binomial", prob = 1, size = 7)
  expect_identical(density(certain, 6:8), c(0, 1, 0))
  expect_identical(c(quantile(certain), simulate(certain, 2, seed = 1)), rep(7, 7))
  plain <- distribution("zero_inflated_poisson", lambda = 3, zero = 0)
  expect_equal(cdf(plain, 0:9), ppois(0:9, 3), tolerance = 1e-14)
})

test_that("quantiles at 0 and 1 are the ends of the support", {
  ends <- function(family) quantile(example_distribution(family), c(0, 1))
  expect_identical(ends("t"), c(-Inf, Inf))
  expect_identical(ends("gamma"), c(0, Inf))
  expect_identical(ends("geometric"), c(0, Inf))
  expect_identical(ends("binomial"), c(0, 20))
  expect_identical(ends("gev"), c(0, Inf))
  short <- distribution("gpd", scale = 1, shape = -0.5)
  expect_identical(quantile(short, c(0, 1), lower.tail = FALSE), c(2, 0))
})

test_that("a density at an end of its support is its limit there", {
  for (shape in c(0.5, 1, 2)) {
    expect_equal(density(distribution("gamma", shape = shape, rate = 3), 0), dgamma(0, shape, 3))
    weibull <- distribution("weibull", shape = shape, scale = 3)
    expect_equal(density(weibull, 0), dweibull(0, shape, 3))
    beta <- distribution("beta", shape1 = shape, shape2 = shape)
    expect_equal(density(beta, 0:1), dbeta(0:1, shape, shape))
  }
})

test_that("missing, infinite and impossible values get their own results, in every family", {
  for (family in names(example_parameters)) {
    d <- example_distribution(family)
    expect_identical(density(d, c(-Inf, NA, Inf)), c(0, NA, 0))
    expect_identical(cdf(d, c(-Inf, NA, Inf)), c(0, NA, 1))
    expect_identical(is.na(quantile(d, c(0.5, NA))), c(FALSE, TRUE))
    expect_identical(c(density(d, double()), quantile(d, double()), simulate(d, 0)), double())
  }
  counts <- example_distribution("geometric")
  expect_identical(density(counts, c(-1, 2.5)), c(0, 0))
  expect_identical(cdf(counts, 2.5), cdf(counts, 2))
})

test_that("a symmetric distribution is exactly half below its centre", {
  for (family in c("normal", "logistic", "cauchy", "t", "laplace")) {
    centre <- example_parameters[[family]][[1]]
    expect_identical(cdf(example_distribution(family), centre), 0.5)
    expect_identical(quantile(example_distribution(family), 0.5), centre)
  }
})

test_that("each value can have its own number of trials", {
  size <- rep(c(5, 5, 40, 0), 1000)
  d <- distribution("binomial", prob = 0.3, size = size)
  x <- simulate(d, 4000, seed = 1)
  expect_true(all(x <= size))
  expect_equal(density(d, x), dbinom(x, size, 0.3), tolerance = 1e-13)
  expect_identical(quantile(d, rep(0.4, 4000)), qbinom(0.4, size, 0.3))
  refused(density(d, c(1, 2)), "4000 sizes")
  refused(simulate(d, 2), "4000 sizes")
})

test_that("a seed fixes the draws and leaves R's generator alone", {
  withr::local_seed(3)
  before <- .Random.seed
  draws <- simulate(normal, 5, seed = 1)
  expect_identical(.Random.seed, before)
  set.seed(1)
  expect_identical(simulate(normal, 5), draws)
  expect_false(identical(simulate(normal, 5), draws))
})

test_that("a distribution that is not well given is refused", {
  refused(distribution(), "`family` is missing")
  refused(distribution("gama", shape = 1, rate = 1), "gamma")
  refused(distribution("normal", mean = 0), "needs `sd`")
  refused(distribution("normal", 0, 1), "Name each parameter")
  refused(distribution("normal", mean = 0, sdev = 1), "`sdev`")
  refused(distribution("normal", mean = 0, sd = 1, var = 1), "one parameter")
  refused(distribution("normal", mean = 0, sd = 0), "`sd` has the value 0")
  refused(distribution("normal", mean = NA, sd = 1), "`mean`")
  refused(distribution("normal", mean = "0", sd = 1), "text")
  refused(distribution("normal", mean = 1:2, sd = 1), "2 values")
  refused(distribution("normal", mean = 0, sd = 1, size = 3), "size")
  refused(distribution("gamma", shape = 1, scale = 1e-320), "`scale`")
  refused(distribution("uniform", min = 1, max = 1), "no value is possible")
  refused(distribution("geometric", prob = 0), "no value is possible")
  refused(distribution("binomial", prob = 0.5), "size")
  refused(distribution("binomial", prob = 0.5, size = 2.5), "whole number")
  refused(distribution("binomial", prob = 1.5, size = 2), "`prob`")
})

test_that("bad arguments to a distribution's methods are refused", {
  refused(density(normal), "`at` is missing")
  refused(density(normal, "1"), "text")
  refused(density(normal, factor(1)), "factor")
  refused(density(normal, diag(2)), "2 columns")
  refused(density(normal, 1, log = NA), "`log`")
  refused(density(normal, 1, log.p = TRUE), "`log.p`")
  refused(cdf(normal), "`q` is missing")
  refused(cdf(1:3, 2), "distribution()")
  refused(cdf(normal, 1, lower.tail = "no"), "`lower.tail`")
  refused(cdf(normal, 1, log.p = 1), "`log.p`")
  refused(quantile(normal, c(0.5, 1.5)), "1.5 at position 2")
  refused(quantile(example_distribution("poisson"), c(NA, -1)), "-1 at position 2")
  refused(quantile(normal, 0.5, type = 7), "`type`")
  refused(simulate(normal, -1), "`nsim`")
  refused(simulate(normal, 1e12), "`nsim`")
  refused(simulate(normal, 1, seed = "a"), "`seed`")
  refused(joint_density(normal, double()), "no values")
  refused(joint_density(normal, c(1, NA)), "position 2")
})
