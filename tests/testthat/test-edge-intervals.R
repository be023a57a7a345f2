# Intervals where the fit is at an edge, has rivals, or does not exist.

# The signed root of the likelihood-ratio statistic at a value of one parameter.
root_at <- function(fit, x, ...) {
  sqrt(2 * (fit$loglik - mle_fit(x, fit$model$family, fixed = list(...))$loglik))
}

test_that("a fit at an edge that a valley parts from every start has intervals", {
  for (case in list(list("skew_normal", 7, "shape"), list("exgaussian", 10, "sigma"))) {
    x <- example_sample(case[[1]], 30, case[[2]])
    fit <- mle_fit(x, case[[1]])
    expect_identical(fit$status, "boundary")
    limits <- confint(fit, case[[3]], level = 0.9, method = "profile")
    expect_equal(limits[1], coef(fit)[[case[[3]]]])
    held <- mle_fit(x, case[[1]], fixed = stats::setNames(list(limits[2]), case[[3]]))
    expect_equal(2 * (fit$loglik - held$loglik), qchisq(0.9, 1), tolerance = 1e-5)
  }
})

test_that("at an edge where the support gains an end, the fall is taken to be exponential", {
  x <- example_sample("skew_normal", 30, 7)
  fit <- mle_fit(x, "skew_normal")
  upper <- confint(fit, "shape", level = 0.9)[2]
  expect_equal(root_at(fit, x, shape = upper)^2 / 2, qexp(0.975) * 30 / 28, tolerance = 1e-5)
})

test_that("a limit that lies along an edge has the adjustment of the smaller model there", {
  x <- qlnorm(ppoints(30), 0, 0.8)
  fit <- mle_fit(x, "johnson_su")
  expect_identical(fit$status, "boundary")
  lower <- function(fit, ...) quantile_interval(fit, 0.1, side = "lower", ...)$lower
  plain <- lower(fit, method = "profile")
  expect_equal((plain - lower(fit)) / (plain - lower(mle_fit(x, "lognormal3"))), 1, tolerance = 0.1)
})

test_that("a strong skew, whose fit is mostly at the edge, is still covered", {
  skip_on_cran()
  law <- distribution("skew_normal", location = 1, scale = 2, shape = 4)
  misses <- vapply(1:150, function(seed) {
    fit <- mle_fit(simulate(law, 30, seed = seed), "skew_normal")
    confint(fit, "shape", side = "lower")[1] > 4
  }, TRUE)
  expect_lt(mean(misses), 0.07) # The plain profile misses about 30% of the time.
})

test_that("a skew normal's highest maximum is found on the side that the median does not suggest", {
  x <- c(
    0.488, -0.338, 0.181, -2.405, -1.628, 0.812, 1.193, 1.837, -1.884, 1.38, 0.159, -2.622, 0.834,
    -0.832, -2.072, -2.009, -1.464, -2.374, -1.027, -2.033, 0.149, -1.789, 1.039, -0.861, -1.155,
    0.734, -3.529, -2.048, 0.804, 0.316
  )
  z <- (x - 1.34) / 2.459
  expect_gte(mle_fit(x, "skew_normal")$loglik, sum(log(2 * dnorm(z) * pnorm(-5.43 * z) / 2.459)))
})

test_that("a mixture's interval takes in a maximum that is nearly as high as the fit", {
  # Three clusters: the middle one can go with either neighbour.
  x <- c(qnorm(ppoints(12), 0), qnorm(ppoints(12), 6), qnorm(ppoints(12), 12.1))
  fit <- mle_fit(x, mixture_family("normal"))
  minus <- function(p) {
    -sum(log(plogis(p[3]) * dnorm(x, p[1], exp(p[2])) + plogis(-p[3]) * dnorm(x, p[4], exp(p[5]))))
  }
  tops <- lapply(list(c(0, 0, -1, 9, 1), c(3, 1, 1, 12, 0)), optim, minus, method = "BFGS")
  expect_lt(abs(tops[[1]]$value - tops[[2]]$value), 1)
  for (method in c("adjusted", "profile")) {
    limits <- confint(fit, "mean_1", method = method)
    expect_lt(limits[1], tops[[1]]$par[1])
    expect_gt(limits[2], tops[[2]]$par[1])
  }
})

test_that("with no failures, a likelihood bounds a quantile and a mean", {
  running <- data.frame(left = rep(1000, 10), right = Inf)
  known_shape <- likelihood(running, "weibull", fixed = list(shape = 2))
  b10 <- quantile_interval(known_shape, 0.1, 0.9, side = "lower")
  # At the bound, all ten survive with the chance 0.1.
  expect_equal(unlist(b10[-1]), c(
    estimate = NA, lower = 1000 * sqrt(10 * log(0.9) / log(0.1)), upper = Inf
  ), tolerance = 1e-6)
  life <- mean_interval(likelihood(running, "exponential"), side = "lower")
  expect_equal(life$lower, 2e4 / qchisq(0.95, 2), tolerance = 1e-6)
  expect_error(quantile_interval(known_shape, 0.1, method = "wald"), class = "yudo_error_no_mle")
  expect_equal(
    quantile_interval(likelihood(precip, "gamma"), 0.1), quantile_interval(mle_gamma(precip), 0.1)
  )
})

test_that("a Burr's mean keeps its digits towards the Weibull, and so its interval is right", {
  far <- distribution("burr", shape1 = 1e16, shape2 = 2, scale = 3e8)
  expect_equal(mean(far), 3 * gamma(1.5), tolerance = 1e-12)
  far <- distribution("inverse_burr", shape1 = 1e16, shape2 = 2, scale = 3e-8)
  expect_equal(mean(far), 3 * gamma(0.5), tolerance = 1e-12)
  # The region takes in the Weibull's, and no mean is below half the median.
  x <- example_sample("burr", 12, 7)
  fit <- mle_fit(x, "burr")
  lower <- mean_interval(fit, method = "profile")$lower
  expect_lte(lower, mean_interval(mle_weibull(x), method = "profile")$lower * (1 + 1e-6))
  expect_gt(lower, quantile_interval(fit, 0.5, method = "profile")$lower / 2)
})

test_that("a custom family's means have the intervals of their closed forms", {
  x <- example_sample("gamma", 30)
  density <- function(x, shape, rate, log = FALSE) dgamma(x, shape, rate, log = log)
  fit <- mle_fit(x, custom_family(
    "own_gamma", density,
    start = list(shape = 2, rate = 1), lower = c(shape = 0, rate = 0), support = c(0, Inf)
  ))
  expect_same <- function(found, fun) {
    expected <- function_interval(mle_gamma(x), fun, method = "profile")
    expect_equal(unlist(found[names(expected)]), unlist(expected), tolerance = 1e-6)
  }
  expect_same(mean_interval(fit, method = "profile"), function(shape, rate) shape / rate)
  expect_same(mean_interval(fit, limit = 4, method = "profile"), function(shape, rate) {
    shape / rate * pgamma(4, shape + 1, rate) + 4 * pgamma(4, shape, rate, lower.tail = FALSE)
  })
  expect_same(tail_mean_interval(fit, 0.9, method = "profile"), function(shape, rate) {
    shape / rate * pgamma(qgamma(0.9, shape), shape + 1, lower.tail = FALSE) / 0.1
  })
})

test_that("the mean of a cure regression has a lower limit where the cure may be 0", {
  rows <- data.frame(group = rep(0:1, 20))
  time <- qweibull(ppoints(40), 1.5) * exp(1 + 0.3 * rows$group)
  rows$y <- cbind(left = pmin(time, 6), right = ifelse(time > 6, Inf, time))
  new <- data.frame(group = 0:1)
  fit <- mle_fit(y ~ group, cure_family("weibull"), data = rows)
  base <- mle_weibull(y ~ group, data = rows)
  level <- pchisq(qchisq(0.95, 1) - 2 * (fit$loglik - base$loglik), 1)
  expected <- mean_interval(base, level, newdata = new, method = "profile")$lower
  expect_equal(mean_interval(fit, newdata = new, method = "profile")$lower, expected)
  expect_equal(predict(fit, new, interval = "confidence", method = "profile")$lower, expected)
  by_group <- mean_interval(update(fit, cure ~ group), newdata = new, method = "profile")
  expect_true(all(by_group$lower > expected / 2 & by_group$lower <= expected))
})

test_that("the plot of a bootstrap draws the limits of confint()", {
  boot <- mle_boot(mle_normal(ten_heights), 199, seed = 1)
  drawn <- yudo:::boot_page(boot, "sd", 0.9)$panels[[1]]
  expect_equal(unique(drawn$layers$limits$data$x), c(confint(boot, "sd", 0.9)))
  ends <- mle_boot(mle_uniform(ten_heights), 50, type = "nonparametric", seed = 1)
  expect_null(yudo:::boot_page(ends, "max", 0.9)$panels[[1]]$layers$limits)
})

test_that("a Gompertz's mean has no upper limit if its shape may be negative", {
  for (shape in c(0.05, -0.02)) {
    x <- quantile(distribution("gompertz", shape = shape, rate = 0.3), ppoints(30))
    fit <- mle_fit(x, "gompertz")
    expect_lt(confint(fit, "shape")[1], 0)
    found <- mean_interval(fit, method = "profile")
    expect_identical(found$upper, Inf)
    # The region takes in part of the exponential's.
    exponential <- mle_exponential(x)
    level <- pchisq(qchisq(0.95, 1) - 2 * (fit$loglik - exponential$loglik), 1)
    least <- mean_interval(exponential, level, method = "profile")$lower
    expect_true(found$lower <= least && found$lower > 0.8 * least)
  }
  steep <- mle_fit(example_sample("gompertz", 100), "gompertz")
  expect_lt(mean_interval(steep)$upper, 2 * mean(steep))
})
