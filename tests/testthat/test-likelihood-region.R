# Regions with several components or an endless branch, and likelihoods with several maxima. Each
# point that is compared with an interval or a fit is weighed with R's own functions.

drop_95 <- qchisq(0.95, 1) / 2

two_clusters <- c(
  8.12, 9.102, 9.438, 9.772, 9.986, 10.08, 10.3, 11.23, 12.07, 13.28,
  27.06, 27.78, 28.43, 28.52, 28.56, 29.36, 30, 30.14, 30.19, 30.96
)

test_that("a limit follows a branch of the region that has no end", {
  x <- c(2.56, 2.92, 3.38, 3.79, 5.67, 7.95, 8.18, 9.39, 9.64, 18.3)
  fit <- mle_weibull(x, truncation = c(2, 20))
  far <- sum(dweibull(x, 0.33, 1e9, log = TRUE)) - 10 * log(diff(pweibull(c(2, 20), 0.33, 1e9)))
  expect_gt(far, fit$loglik - drop_95)
  expect_identical(plain_quantile_interval(fit, 0.1)$upper, Inf)

  x <- c(230, 315, 329, 332, 360, 505, 570, 620, 720, 2533)
  fit <- mle_cauchy(x, truncation = c(184, Inf))
  far <- sum(dcauchy(x, -32, 1e-6, TRUE) - pcauchy(184, -32, 1e-6, FALSE, TRUE))
  expect_gt(far, fit$loglik - drop_95)
  expect_identical(plain_confint(fit, "scale")[1], 0)
})

test_that("a fit records a higher edge, and its intervals take that edge in", {
  fit <- mle_gev(two_clusters)
  expect_identical(fit$higher_edge, "shape -> -1")
  expect_null(mle_gev(Nile)$higher_edge)

  # At a shape of -1 the GEV is a reversed exponential distribution that ends at the largest value.
  excess <- function(scale) {
    sum(dexp(max(two_clusters) - two_clusters, 1 / scale, log = TRUE)) - fit$loglik + drop_95
  }
  expect_equal(plain_confint(fit, "scale")[2], uniroot(excess, c(12, 50), tol = 1e-10)$root)
  expect_identical(plain_confint(fit, "shape")[1], -Inf)
  curve <- profile(fit, "scale")
  at_edge <- vapply(curve$value, excess, 0) + fit$loglik - drop_95
  expect_true(all(curve$log_likelihood > at_edge - 1e-6))
})

test_that("a censored fit finds the higher of two modes", {
  left <- c(NA, NA, 4.77, NA, NA, NA, 5.44, 5.54, NA, NA, 5.97, 5.58, NA, 6.25, 202)
  right <- c(909, 6.7, NA, 11.1, 12.9, 5.63, NA, NA, 5.68, 8.55, NA, NA, 6.73, NA, NA)
  chances <- c(pcauchy(left, -1.2, 679, lower.tail = FALSE), pcauchy(right, -1.2, 679))
  other <- sum(log(chances), na.rm = TRUE)
  expect_gte(mle_cauchy(data.frame(left, right))$loglik, other)
})

test_that("a GPD's shape goes below -1 where censoring bounds the likelihood", {
  x <- c(3, 7, 10, 12, 14, 15, 17, 18)
  loglik <- function(p) {
    y <- log1p(pmax(p[2] * c(x, 20) / p[1], -1)) / p[2]
    -sum((1 + p[2]) * y[1:8]) - 8 * log(p[1]) - 30 * y[9]
  }
  best <- optim(c(140, -4.5), loglik, control = list(fnscale = -1, reltol = 1e-15))
  rows <- data.frame(left = c(x, 20), right = c(x, Inf))
  expect_equal(unname(coef(mle_gpd(rows, weights = c(rep(1, 8), 30)))), best$par, tolerance = 1e-5)
})

test_that("a maximum can have the end of the support at the end of a censoring interval", {
  rows <- data.frame(left = c(0:3, 3.9), right = c(1:4, Inf))
  counts <- c(2, 3, 5, 20, 25)
  # With the support ending at 4, the upper tail is (1 - x / 4)^power, where power = -1 / shape.
  loglik <- function(power) {
    sum(counts * log((1 - rows$left / 4)^power - pmax(1 - rows$right / 4, 0)^power))
  }
  best <- optimize(loglik, c(0.01, 1), maximum = TRUE, tol = 1e-10)
  fit <- mle_gpd(rows, weights = counts)
  expect_equal(unname(coef(fit)), c(4, -1) / best$maximum, tolerance = 1e-6)
  ends <- vapply(c(0.01, 2), function(end) {
    fall <- function(power) loglik(power) - best$objective + drop_95
    uniroot(fall, sort(c(end, best$maximum)), tol = 1e-12)$root
  }, 0)
  expect_equal(c(plain_confint(fit, "shape")), -1 / ends, tolerance = 1e-6)
})

test_that("an interval stops where it meets a higher maximum, wherever zero is", {
  for (shift in c(0, 1000)) {
    x <- c(-3.1, -2.9, -3.05, 2, 2.2, 1.9, 2.1) + shift
    loglik <- function(m) sum(dcauchy(x, m, log = TRUE))
    fit <- mle_fit(custom_likelihood(loglik, start = c(m = 2 + shift)))
    lower <- optimize(loglik, c(-4, -2) + shift, maximum = TRUE, tol = 1e-10)
    fit$estimate[] <- lower$maximum
    fit$loglik <- lower$objective
    expect_error(plain_confint(fit), "not the highest maximum", class = "yudo_error_numeric")
    expect_error(plain_function_interval(fit, function(m) m), "start", class = "yudo_error_numeric")
  }
})

test_that("the return-level band agrees with quantile_interval() at every period", {
  withr::local_pdf(NULL)
  x <- withr::with_seed(3, 1 / runif(150)^0.8)
  fit <- mle_lognormal(x, truncation = c(1, Inf))
  band <- layer_of(drawn(plot(fit, type = "return_level")), "band")
  half <- seq_len(nrow(band) / 2)
  exact <- quantile_interval(fit, 1 - 1 / band$x[half])
  for (side in list(list(band$y[half], exact$lower), list(rev(band$y)[half], exact$upper))) {
    expect_true(all(side[[1]] == side[[2]] | abs(side[[1]] / side[[2]] - 1) < 0.01))
  }
})

test_that("a limit short of a pole does not depend on where zero is", {
  x <- c(
    17, 20, 20, 23, 25, 25, 32, 33, 36, 36, 37, 40, 41, 43, 45, 51, 51, 56, 59, 61, 64, 65, 67, 68,
    68, 70, 79, 83, 87, 93
  )
  for (shift in c(0, 1000)) {
    loglik <- function(shape, scale, from) sum(dweibull(x + shift - from, shape, scale, log = TRUE))
    start <- c(shape = 1.5, scale = 50, from = shift)
    fit <- mle_fit(custom_likelihood(loglik, start, lower = c(shape = 0, scale = 0)))
    shape <- plain_confint(fit, "shape")[1]
    at_start <- function(from) loglik(shape, mean((x - from)^shape)^(1 / shape), from + shift)
    best <- optimize(at_start, c(10, 17), maximum = TRUE, tol = 1e-10)$objective
    expect_equal(fit$loglik - best, drop_95, tolerance = 1e-6)
  }
})

test_that("a region without end leaves a quantile's limit finite where it is", {
  problem <- awkward_problem(268)
  fit <- fit_awkward(problem)
  lower <- plain_quantile_interval(fit, 0.9)$lower
  at_sd <- function(u) rival_log_likelihood(problem, cbind(lower - qnorm(0.9) * exp(u), exp(u)))
  expect_identical(plain_confint(fit, "sd")[2], Inf)
  expect_equal(fit$loglik - max(at_sd(seq(-8, 20, by = 1e-3))), drop_95, tolerance = 1e-5)
})
