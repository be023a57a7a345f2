# Whole fits to censored and truncated rows.
source("bench/timing.R")
source("tests/testthat/helper-families.R")

n <- scaled(1e5)

# Three kinds of data from one distribution. No two intervals are the same.
samples_of <- function(family) {
  d <- example_distribution(family)
  x <- simulate(d, n, seed = 1)
  other <- simulate(d, n, seed = 2)
  p <- cdf(d, x)
  set.seed(1)
  list(
    `half right-censored` = list(survival::Surv(pmin(x, other), x <= other), family),
    `interval-censored` = list(data.frame(
      left = quantile(d, p * (1 - runif(n) / 5)), right = quantile(d, p + (1 - p) * runif(n) / 5)
    ), family),
    `delayed entry` = list(pmax(x, other), family, truncation = cbind(pmin(x, other), Inf))
  )
}

nanoseconds_a_row <- function(family) {
  vapply(samples_of(family), function(arguments) {
    time_calls(do.call(mle_fit, arguments), seconds = 0.05) / n * 1e9
  }, 0)
}

chosen <- c(
  "normal", "logistic", "cauchy", "t", "laplace", "gumbel", "gev", "gpd", "exponential", "gamma",
  "weibull", "lognormal", "loglogistic", "inverse_gaussian", "inverse_gamma", "rayleigh", "lomax",
  "beta", "gompertz", "generalized_gamma", "burr"
)
cat("Nanoseconds a row for a whole fit at n = 1e5.\n\n")
print_table(data.frame(family = chosen, t(sapply(chosen, nanoseconds_a_row)), check.names = FALSE))
