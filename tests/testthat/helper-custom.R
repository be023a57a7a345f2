# The largest relative error, which expect_equal() would average away.
worst_error <- function(found, expected) max(abs(as.vector(found) / as.vector(expected) - 1))

# Passes if the estimates and standard errors both have 6 digits.
expect_six_digits <- function(fit, estimate, se) {
  testthat::expect_lt(worst_error(coef(fit), estimate), 5e-7)
  testthat::expect_lt(worst_error(sqrt(diag(vcov(fit))), se), 5e-7)
}

# The fit of a log-likelihood of one vector, whose entries are named b1, b2 and so on.
fit_vector <- function(loglik, start, ...) {
  names(start) <- paste0("b", seq_along(start))
  mle_fit(custom_likelihood(function(...) loglik(c(...)), start, ...))
}

# The gamma, written with more or less care.
custom_gammas <- function() {
  make <- function(...) {
    custom_family("g", ..., start = c(shape = 1, rate = 1), lower = 0, support = c(0, Inf))
  }
  plain <- function(x, shape, rate) dgamma(x, shape, rate)
  list(
    full = make(dgamma, pgamma, qgamma),
    no_flags = make(plain, function(q, shape, rate) pgamma(q, shape, rate)),
    log_density_only = make(dgamma),
    density_only = make(plain)
  )
}
