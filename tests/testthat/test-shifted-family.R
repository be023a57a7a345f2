service <- c(3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487)

test_that("the fit is the highest local maximum of a brute-force profile", {
  for (family in c("weibull3", "lognormal3", "gamma3", "pearson3")) {
    outcomes <- vapply(1:15, function(seed) threshold_outcome(awkward_sample(seed), family), "")
    expect_identical(which(outcomes == toupper(outcomes)), integer())
  }
})

test_that("the derivatives in the threshold are exact, for every kind of row", {
  x <- as.numeric(Nile)
  rows <- data.frame(left = pmin(x, 1200), right = ifelse(x > 1200, NA, x + 20 * (x > 1000)))
  for (base in c("weibull", "lognormal", "inverse_gaussian", "rayleigh")) {
    fit <- mle_fit(rows, shifted_family(base), truncation = c(400, Inf), weights = rep(1:2, 50))
    se <- sqrt(diag(vcov(fit)))
    L <- likelihood(fit)
    root <- t(chol(vcov(fit)))
    loglik <- function(u) L(coef(fit) + c(root %*% u), log = TRUE)
    hessian <- optimHess(0 * se, loglik, control = list(ndeps = rep(1e-4, length(se))))
    expect_equal(unname(hessian), -diag(length(se)), tolerance = 2e-3)
  }
})

test_that("results follow a shift of the data, in small and large samples", {
  large <- simulate(distribution("gamma3", shape = 3, rate = 1, threshold = 0), 2000, seed = 1)
  for (x in list(rivers, large)) {
    for (family in c("weibull3", "lognormal3", "gamma3")) {
      expect_equal(
        coef(mle_fit(x - 1e6, family)) + c(0, 0, 1e6), coef(mle_fit(x, family)),
        tolerance = 1e-7
      )
    }
  }
})

test_that("with no maximum it offers `resolution`, whose maximum is at a kink", {
  for (family in c("weibull3", "gamma3", "pearson3")) {
    expect_error(mle_fit(service, family), "resolution", class = "yudo_error_no_mle")
  }
  fit <- mle_gamma3(service, resolution = 1)
  expect_identical(coef(fit)[["threshold"]], 2.5)
  expect_equal(fit$loglik, mle_gamma(service - 2.5, resolution = 1)$loglik)
  expect_equal(mle_pearson3(-service, resolution = 1)$loglik, fit$loglik)
  expect_output(print(fit), "not smooth: threshold")
  for (limit in confint(fit, "threshold")) {
    there <- update(fit, fixed = list(threshold = limit))
    expect_equal(2 * (fit$loglik - there$loglik), qchisq(0.95, 1), tolerance = 1e-6)
  }
})

test_that("edges are the limiting families, and an exponential starts at the least value", {
  for (family in c("lognormal3", "gamma3")) {
    expect_equal(distribution(mle_fit(precip, family)), distribution(mle_normal(precip)))
  }
  expect_identical(distribution(mle_weibull3(-rivers))$family, "gumbel_min")
  fit <- mle_fit(service, shifted_family("exponential"))
  expect_equal(coef(fit), c(rate = 1 / mean(service - 3), threshold = 3))
  expect_equal(mle_weibull3(service, fixed = list(shape = 1))$loglik, fit$loglik)
})

test_that("intervals stay finite where the region reaches the limit, or the pole", {
  expect_equal(
    quantile_interval(mle_gamma3(Nile), 0.99, method = "profile"),
    quantile_interval(mle_pearson3(Nile), 0.99, method = "profile"),
    tolerance = 1e-6
  )
  limits <- confint(mle_weibull3(rivers), method = "profile")
  expect_equal(c(limits["shape", 1], limits["threshold", 2]), c(0, 135))
})

test_that("a custom base gives the built-in fit, and an unsuitable one is refused", {
  own <- custom_family("own", dweibull, cdf = pweibull, start = c(shape = 1, scale = 1), lower = 0)
  expect_equal(coef(mle_fit(Nile, shifted_family(own))), coef(mle_weibull3(Nile)), tolerance = 1e-5)
  for (base in c("normal", "poisson", "beta", "pareto", "weibull3")) refused(shifted_family(base))
})

test_that("rounding error far along a ridge does not pass for a maximum", {
  # The likelihood of these truncated values rises towards a power law, or towards a pole.
  fit <- function(seed) fit_awkward(awkward_problem(seed, "generalized_logistic"))
  for (seed in c(139, 176, 365, 370)) expect_error(fit(seed), class = "yudo_error_no_mle")
  # For these the last bit of the data decides whether the search can show that, or only refuses.
  for (seed in c(21, 141)) expect_error(fit(seed), "has no maximum|No maximum could be verified")
  # Two values are symmetric, so their profile is level at the normal limit.
  for (seed in c(806, 1300)) {
    arguments <- random_problem(seed, shifted_families())$arguments
    expect_identical(do.call(mle_fit, arguments)$status, "boundary")
  }
})

test_that("a large, skewed sample has the maximum that a brute-force profile finds, or none", {
  shapes <- c(no_mle = 0.5, no_mle = 0.95, interior = 1.05, interior = 1.5)
  for (family in c("pearson3", "gamma3")) {
    outcomes <- vapply(shapes, function(a) threshold_outcome(qgamma(ppoints(600), a), family), "")
    expect_identical(unname(outcomes), names(shapes))
  }
})

test_that("the corner at a skew of -2 is not taken for a higher maximum", {
  law <- example_distribution("log_pearson3")
  set.seed(1)
  x <- replicate(108, simulate(law, 30))[, 108]
  fit <- mle_log_pearson3(x)
  # At that skew the logs are an exponential, reflected at their greatest value.
  below <- log(max(x) / x)
  expect_gt(sum(dexp(below, 1 / mean(below), log = TRUE) - log(x)), fit$loglik)
  expect_identical(confint(fit, "skew", level = 0.9)[1], -Inf)
})
