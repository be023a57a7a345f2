log_density_of <- function(x, mean, sigma) {
  -unname(mahalanobis(x, mean, sigma) + c(determinant(2 * pi * sigma)$modulus)) / 2
}

test_that("the fit is the weighted mean and covariance, for any shape, path and threads", {
  withr::local_seed(1)
  withr::defer(cpp_limit_instruction_set(2))
  for (shape in list(c(3, 1), c(9, 2), c(513, 7), c(20011, 18))) {
    x <- matrix(rnorm(prod(shape)), shape[1]) + rnorm(shape[1])
    for (weights in list(NULL, runif(shape[1]))) {
      counts <- if (is.null(weights)) rep(1, shape[1]) else weights
      exact <- cov.wt(x, counts / sum(counts), method = "ML")
      for (set in 0:2) {
        cpp_limit_instruction_set(set)
        fit <- mle_mvnormal(x, weights = weights)
        expect_equal(list(fit$mean, fit$sigma), list(exact$center, exact$cov), tolerance = 1e-12)
        expect_equal(fit$loglik, sum(counts * log_density_of(x, exact$center, exact$cov)))
      }
      alone <- withr::with_options(list(yudo.threads = 1), mle_mvnormal(x, weights = weights))
      expect_identical(alone, fit)
    }
  }
})

test_that("a large offset costs no digits", {
  x <- round(matrix(withr::with_seed(1, rnorm(4000)), 2000) * 1024) / 1024
  expect_equal(mle_mvnormal(x + 2^40)$sigma, mle_mvnormal(x)$sigma, tolerance = 1e-13)
})

test_that("weights are rows, and missing rows are named or left out", {
  weights <- rep_len(0:2, 31)
  summary_of <- function(fit) list(coef(fit), vcov(fit), logLik(fit))
  expect_equal(
    summary_of(mle_mvnormal(replace(as.matrix(trees), 1, NA), weights = weights)),
    summary_of(mle_fit(trees[rep(1:31, weights), ], "MVNormal"))
  )
  refused(mle_mvnormal(airquality), "row 5, column `Ozone`")
  complete <- mle_mvnormal(na.omit(airquality))
  expect_equal(coef(mle_mvnormal(airquality, na.rm = TRUE)), coef(complete))
})

test_that("standard errors and profiles are those of the same model written by hand", {
  x <- as.matrix(trees[1:8, 1:2])
  loglik <- function(b) {
    if (b[3] <= 0 || b[3] * b[5] <= b[4]^2) return(NaN)
    sum(log_density_of(x, b[1:2], matrix(b[c(3, 4, 4, 5)], 2)))
  }
  fit <- mle_mvnormal(x)
  by_hand <- fit_vector(loglik, unname(coef(fit)))
  expect_equal(unname(vcov(fit)), unname(vcov(by_hand)), tolerance = 1e-6)
  expect_equal(unname(plain_confint(fit)), unname(plain_confint(by_hand)), tolerance = 1e-5)
  expect_output(print(summary(fit)), "sigma\\[Height,Girth\\]")
})

test_that("the likelihood is the joint density, and either block can be held", {
  sigma <- cov(trees)
  mean <- c(Girth = 13, Height = 75, Volume = 30)
  d <- distribution("mvnormal", mean = mean, sigma = sigma)
  logs <- log_density_of(trees, mean, sigma)
  expect_equal(density(d, trees[3:1], log = TRUE), logs)
  expect_equal(density(d, rbind(c(NA, 1, 1), c(Inf, Inf, 1))), c(NA, 0))
  expect_equal(joint_density(d, trees, log = TRUE), sum(logs))
  L <- likelihood(trees, "mvnormal")
  expect_equal(L(mean = rev(mean), sigma = sigma, log = TRUE), sum(logs))
  expect_equal(likelihood(L, fixed = list(sigma = sigma))(mean, log = TRUE), sum(logs))
  held <- mle_fit(L, fixed = list(mean = mean))
  expect_equal(held$sigma, crossprod(sweep(as.matrix(trees), 2, mean)) / 31)
  expect_equal(attr(logLik(held), "df"), 6)
})

test_that("draws have the distribution's moments", {
  fit <- mle_mvnormal(trees)
  again <- mle_mvnormal(simulate(distribution(fit), 20000, seed = 1))
  expect_lt(max(abs(coef(again) - coef(fit)) / sqrt(diag(vcov(again)))), 4)
  samples <- simulate(fit, 2, seed = 1)
  expect_equal(dim(samples$sim_2), c(31, 3))
  expect_false(identical(samples$sim_1, samples$sim_2))
})

test_that("a correlated pair integrates to 1, and to Sheppard's formula over a quadrant", {
  for (r in c(-0.6, 0.999)) {
    d <- distribution("mvnormal", mean = c(1e3, 0), sigma = rbind(c(1e-4, r), c(r, 1e4)))
    expect_equal(integrate_density(d)$value, 1)
    quadrant <- 1 / 4 + asin(r) / (2 * pi)
    expect_equal(integrate_density(d, n = 2, lower = c(1e3, 0))$value, quadrant^2)
  }
})

test_that("a singular covariance names its columns", {
  expect_singular <- function(x, message) {
    expect_error(mle_mvnormal(x), message, class = "yudo_error_no_mle")
  }
  expect_singular(transform(trees, sum = Girth + Volume / 10), "`Girth`, `Volume` and `sum` are")
  expect_singular(transform(trees + 1e11, sum = Girth + Volume / 7), "`Girth`, `Volume` and `sum`")
  expect_singular(cbind(1:5, 0.1), "column 2 is constant")
  expect_singular(trees[1:3, ], "more rows than columns")
  nearly <- transform(trees, sum = Girth + Volume + 1e-4 * sin(1:31))
  expect_equal(mle_mvnormal(nearly)$status, "interior")
})

test_that("bad input, and what needs one variable, is refused", {
  fit <- mle_mvnormal(trees)
  d <- distribution(fit)
  calls <- expression(
    mle_mvnormal(iris), mle_mvnormal(trees[0, ]), mle_mvnormal(cbind(1:3, Inf)),
    mle_mvnormal(trees, weights = -(1:31)), mle_mvnormal(trees, weights = numeric(31)),
    mle_mvnormal(trees, truncation = c(0, 1)), distribution("mvnormal", mean = 1:2),
    distribution("mvnormal", mean = 1:2, sigma = diag(3)),
    distribution("mvnormal", mean = 1:2, sigma = rbind(1:2, 2:1)),
    distribution("mvnormal", mean = 1:2, sigma = rbind(2:1, c(0, 2))),
    density(d, 1:2), density(d, c(a = 1, b = 2, c = 3)), cdf(d, 1), quantile(d), gof_test(fit),
    mle_boot(fit), residuals(fit), score(fit), integrate_likelihood(likelihood(fit))
  )
  for (call in calls) {
    expect_error(eval(call), class = "yudo_error_input", label = deparse1(call))
  }
})

test_that("the mean and the covariance can be asked for whole", {
  x <- cbind(a = c(1, 2, 4, 7), c(2, 1, 5, 3))
  fit <- mle_mvnormal(x)
  expect_equal(coef(fit, "mean"), c(`mean[a]` = 3.5, `mean[2]` = 2.75))
  expect_equal(unname(vcov(fit, "mean")), unname(cov(x)) * 3 / 16)
  expect_equal(unname(coef(fit, "sigma")), cov(x)[-3] * 3 / 4)
  expect_error(mle_mvnormal(cbind(x, 1)), "column 3 is constant", class = "yudo_error_no_mle")
})
