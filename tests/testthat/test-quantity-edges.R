eight <- c(12.1, 9.3, 15.2, 11.8, 7.9, 13.4, 10.6, 14.9)

test_that("an interval function refuses what is not a fit", {
  for (x in list(precip, NULL, distribution("normal", mean = 0, sd = 1))) {
    expect_error(quantile_interval(x, 0.5), "must come from", class = "yudo_error_input")
    expect_error(tail_mean_interval(x, 0.5), "must come from", class = "yudo_error_input")
  }
})

test_that("a limit far below the values is the restricted mean", {
  expect_equal(mean(distribution("gumbel", location = 0, scale = 1), limit = -10), -10)
  expect_equal(mean(mle_normal(eight), limit = -100), -100)
})

test_that("a mean at the top of its range has a lower limit", {
  fit <- mle_bernoulli(c(0, 0, 0, 0, 0, 0, 1, 1))
  for (method in c("adjusted", "profile")) {
    found <- tail_mean_interval(fit, 0.9, method = method)
    least <- confint(fit, method = method)[1] / 0.1
    expect_equal(c(found$lower, found$upper), c(least, 1), tolerance = 1e-4)
  }

  fit <- mle_uniform(eight, fixed = list(max = 16))
  least <- confint(fit)[1]
  found <- mean_interval(fit, limit = 7.5)
  expected <- 7.5 - (7.5 - least)^2 / (2 * (16 - least))
  expect_equal(c(found$lower, found$upper), c(expected, 7.5), tolerance = 1e-4)
})

test_that("the mean of a cure model is finite only as far as nobody may be cured", {
  cure_fit <- function(failed, lasted) {
    x <- data.frame(left = c(failed, lasted), right = c(failed, rep(Inf, length(lasted))))
    mle_fit(x, cure_family("exponential"))
  }
  clear <- cure_fit(qexp(ppoints(20)), rep(30, 10))
  expect_equal(unlist(mean_interval(clear)), c(estimate = Inf, lower = Inf, upper = Inf))
  expect_equal(tail_mean_interval(clear, 0.5)$lower, Inf)
  expect_equal(mean_interval(clear, side = "upper")$lower, 0)

  failed <- qexp(ppoints(10) * 0.7)
  unclear <- cure_fit(failed, rep(2, 3))
  expect_gt(coef(unclear)[["cure"]], 0)
  total <- sum(failed) + 6
  cutoff <- as.numeric(logLik(unclear)) - qchisq(0.95, 1) / 2
  least <- uniroot(\(m) -10 * log(m) - total / m - cutoff, c(0.1, total / 10), tol = 1e-10)$root
  expect_equal(mean_interval(unclear, method = "profile")$lower, least, tolerance = 1e-6)

  none <- cure_fit(eight[eight < 14], c(14, 14))
  expect_equal(mean_interval(none)$lower, mean_interval(update(none, family = "exponential"))$lower)
})

test_that("a return level that may lie below the threshold has no lower limit", {
  fit <- mle_gpd(qexp(ppoints(400)), threshold = 2)
  found <- return_level(fit, c(0.08, 1), per_year = 100)
  expect_equal(found$lower[1], -Inf)
  expect_gt(found$lower[2], 2)
})

test_that("a search for the limits of a mean that does not settle is refused", {
  skip_on_cran()
  fit <- mle_generalized_logistic(example_sample("generalized_logistic", 12, 13))
  expect_error(tail_mean_interval(fit, 0.9), class = "yudo_error_numeric")
})
