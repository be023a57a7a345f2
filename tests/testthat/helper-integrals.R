# The log of an integral is right to the tolerance, and within ten times its own stated error.
expect_log_integral <- function(integral, expected, tolerance = 1e-9) {
  rounding <- 1e-14 * abs(expected) + 1e-12
  testthat::expect_lte(abs(integral$log_value - expected), tolerance + rounding)
  testthat::expect_lte(abs(integral$log_value - expected), 10 * integral$rel_error + rounding)
}

# The log of a normal likelihood's integral over the mean and the variance, or the sd.
log_normal_area <- function(x, spread = "var") {
  n <- length(x)
  shape <- (n - if (spread == "var") 3 else 2) / 2
  lgamma(shape) - shape * log(sum((x - mean(x))^2) / 2) - (n - 1) / 2 * log(2 * pi) - log(n) / 2 -
    if (spread == "var") 0 else log(2)
}

# A regression on `count` columns with unknown sd, and the log of its integral under flat priors.
linear_model <- function(count, n) {
  design <- cbind(1, matrix(stats::rnorm(n * (count - 1)), n) + stats::rnorm(n))
  y <- drop(design %*% stats::rnorm(count, sd = 3)) + stats::rnorm(n)
  loglik <- function(..., sd) sum(stats::dnorm(y, design %*% c(...), sd, log = TRUE))
  start <- c(stats::setNames(numeric(count), paste0("b", seq_len(count))), sd = 1)
  shape <- (n - count - 1) / 2
  list(
    L = custom_likelihood(loglik, start, lower = c(sd = 0)),
    log_area = lgamma(shape) - shape * log(sum(stats::lm.fit(design, y)$residuals^2) / 2) - log(2) -
      (n - count) / 2 * log(2 * pi) - determinant(crossprod(design))$modulus[1] / 2
  )
}

beta_prior <- function(a, b) list(prob = distribution("beta", shape1 = a, shape2 = b))
