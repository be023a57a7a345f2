logs_of <- function(d, x) {
  cbind(
    density(d, x, log = TRUE), cdf(d, x, log.p = TRUE), cdf(d, x, lower.tail = FALSE, log.p = TRUE)
  )
}

# Of a variable that rises or falls with a gamma variable g, whose slope in it is `slope`.
logs_by_gamma <- function(g, shape, slope) {
  tail <- function(lower) pgamma(g, shape, lower.tail = lower == (slope[1] > 0), log.p = TRUE)
  cbind(dgamma(g, shape, log = TRUE) + log(abs(slope)), tail(TRUE), tail(FALSE))
}

expect_same_logs <- function(found, expected, tolerance) {
  expect_lt(max(abs(found - expected) / pmax(abs(expected), 1e-300)), tolerance)
}

test_that("the generalised gamma and Pearson III agree with R's gamma, far tails included", {
  for (q in c(-3, -0.7, -0.09, -0.002, 0.002, 0.05, 0.11, 1, 4)) {
    v <- c(-30, -6, -1.1, 0.2, 2, 7, 30)
    x <- exp(1 + v / 2)
    g <- exp(q * v) / q^2
    d <- distribution("generalized_gamma", mu = 1, sigma = 0.5, Q = q)
    expect_same_logs(logs_of(d, x), logs_by_gamma(g, q^-2, 2 * q * g / x), 1e-9)

    z <- v[q * v > -1]
    d <- distribution("pearson3", mean = 3, sd = 2, skew = 2 * q)
    expected <- logs_by_gamma((1 + q * z) / q^2, q^-2, 1 / (2 * q))
    expect_same_logs(logs_of(d, 3 + 2 * z), expected, 1e-9)

    d <- distribution("log_pearson3", meanlog = 3, sdlog = 2, skew = 2 * q)
    expected[, 1] <- expected[, 1] - (3 + 2 * z)
    expect_same_logs(logs_of(d, exp(3 + 2 * z)), expected, 1e-9)
  }
})

test_that("both pass smoothly through the normal", {
  z <- c(-20, -2, 0.3, 5)
  normal <- logs_of(distribution("normal", mean = 0, sd = 1), z)
  for (skew in c(-1e-13, 0, 1e-200)) {
    d <- distribution("pearson3", mean = 0, sd = 1, skew = skew)
    expect_same_logs(logs_of(d, z), normal, 1e-9)
  }
  # Cornish and Fisher's first term.
  p <- c(1e-10, 0.3, 0.99)
  d <- distribution("pearson3", mean = 0, sd = 1, skew = 1e-6)
  expect_equal((quantile(d, p) - qnorm(p)) / 1e-6, (qnorm(p)^2 - 1) / 6, tolerance = 1e-5)

  x <- qnorm(ppoints(60))
  for (fit in list(mle_pearson3(x), mle_generalized_gamma(exp(x)))) {
    expect_lt(abs(coef(fit)[[3]]), 1e-9)
    limits <- confint(fit, 3)
    expect_equal(limits[1], -limits[2], tolerance = 1e-5)
  }
})

test_that("the generalised logistic is a log-logistic, shifted and perhaps mirrored", {
  y <- c(1e-4, 0.5, 1, 3, 1e8)
  expected <- cbind(
    dlogis(4 * log(y), log = TRUE) - log(2 * y), plogis(4 * log(y), log.p = TRUE),
    plogis(-4 * log(y), log.p = TRUE)
  )
  with_shape <- function(k) distribution("generalized_logistic", location = 0, scale = 2, shape = k)
  expect_same_logs(logs_of(with_shape(0.25), 8 * (y - 1)), expected, 1e-9)
  expect_same_logs(logs_of(with_shape(-0.25), 8 * (1 - y)), expected[, c(1, 3, 2)], 1e-9)
  expect_equal(mean(with_shape(0.25)), 8 * (pi / 4 / sinpi(1 / 4) - 1))
})

test_that("means agree with their formulas, and are infinite where they should be", {
  gg <- function(q) mean(distribution("generalized_gamma", mu = 1, sigma = 0.5, Q = q))
  for (q in c(-1.2, 0.3, 2)) {
    expect_equal(gg(q), exp(1) * (q^2)^(0.5 / q) * gamma(q^-2 + 0.5 / q) / gamma(q^-2))
  }
  expect_equal(c(gg(0), gg(-2.5)), c(exp(1.125), Inf))
  lp <- function(skew) mean(distribution("log_pearson3", meanlog = 0, sdlog = 1, skew = skew))
  expect_equal(c(lp(1), lp(0), lp(3)), c(exp(-2) * 2^4, exp(0.5), Inf))
})

test_that("fits agree with the families that they contain", {
  pearson <- mle_pearson3(-rivers)
  expect_equal(pearson$loglik, mle_gamma3(rivers)$loglik)
  expect_equal(coef(mle_log_pearson3(Nile)), coef(mle_pearson3(log(Nile))), ignore_attr = TRUE)
  expect_equal(
    mle_generalized_logistic(Nile)$loglik, mle_fit(Nile, shifted_family("loglogistic"))$loglik
  )
  general <- mle_generalized_gamma(Nile)
  expect_equal(update(general, fixed = list(Q = 1))$loglik, mle_weibull(Nile)$loglik)
  for (family in c("lognormal", "weibull", "gamma")) {
    expect_identical(anova(mle_fit(Nile, family), general)$Df[2], 1)
  }
  at_edge <- mle_generalized_gamma(1 / ppoints(12))
  expect_identical(at_edge$status, "boundary")
  expect_identical(distribution(at_edge)$family, "pareto")
})

test_that("a quantile's limit can be that of the Pareto at the generalised gamma's edge", {
  x <- awkward_sample(26)
  x <- exp((x - mean(x)) / sd(x))
  fit <- mle_generalized_gamma(x)
  pareto <- function(shape) sum(dexp(log(x / min(x)), shape, log = TRUE) - log(x))
  cutoff <- fit$loglik - qchisq(0.95, 1) / 2
  shape <- uniroot(function(shape) pareto(shape) - cutoff, c(0.1, 0.75), tol = 1e-9)$root
  upper <- quantile_interval(fit, 0.9, method = "profile")$upper
  expect_equal(upper, min(x) * 10^(1 / shape), tolerance = 1e-3)
})

test_that("anova() tests a lognormal threshold against Johnson's SU, but no jump in a density", {
  x <- 2 + sinh((qnorm(ppoints(80)) + 1) / 1.5)
  small <- mle_lognormal3(x)
  large <- mle_johnson_su(x)
  p <- pchisq(2 * (large$loglik - small$loglik), 1, lower.tail = FALSE) / 2
  expect_equal(anova(small, large)$`Pr(>Chisq)`[2], p)
  x <- qweibull(ppoints(50), 1.6)
  refused(anova(mle_exponential(x), mle_exgaussian(x)), "density jumps")
  refused(anova(mle_half_normal(x), mle_skew_normal(x)), "density jumps")
  refused(anova(mle_exponential(x), mle_weibull3(x)), "density jumps")
})
