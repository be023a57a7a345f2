# Intervals for the quantiles of a user's family, where those are not smooth in the parameters.

test_that("a quantile's interval can reach an atom, or infinity", {
  make <- function(density, cdf) {
    custom_family(
      "own", density, cdf,
      start = c(z = 0.5), lower = 0, upper = 1, support = c(0, Inf)
    )
  }
  z <- c(confint(mle_binomial(6, size = 14), method = "profile"))
  limits <- function(fit, p) unlist(plain_quantile_interval(fit, p)[c("lower", "upper")])
  dry <- make(
    function(x, z) ifelse(x == 0, z, (1 - z) * dexp(x)), function(q, z) z + (1 - z) * pexp(q)
  )
  fit <- mle_fit(c(rep(0, 6), 1:8 / 4), dry)
  for (p in c(0.1, 0.3, 0.5, 0.9)) {
    expected <- qexp(pmax(p - rev(z), 0) / (1 - rev(z)))
    expect_equal(limits(fit, p), expected, ignore_attr = TRUE, tolerance = 1e-6)
  }
  cured <- make(function(x, z) (1 - z) * dexp(x), function(q, z) (1 - z) * pexp(q))
  fit <- mle_fit(data.frame(left = c(1:8 / 4, rep(99, 6)), right = c(1:8 / 4, rep(NA, 6))), cured)
  for (p in c(0.1, 0.5, 0.7, 0.9)) {
    expect_equal(limits(fit, p), qexp(pmin(p / (1 - z), 1)), ignore_attr = TRUE, tolerance = 1e-6)
  }
})
