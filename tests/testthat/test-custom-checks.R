# What yudo verifies about a user's functions, and what it must not object to.

positive <- function(density, cdf = NULL, ..., upper = NULL) {
  custom_family("own", density, cdf, ..., lower = 0, upper = upper, support = c(0, Inf))
}

counts <- function(density, cdf = NULL, ..., support = NULL) {
  custom_family("own", density, cdf, ..., support = support, discrete = TRUE)
}

rain <- c(rep(0, 6), 120, 340, 560, 910, 1500, 2300, 4100, 8800)
rain_density <- function(x, shape, rate, z) ifelse(x == 0, z, (1 - z) * dgamma(x, shape, rate))
rain_cdf <- function(q, shape, rate, z) z + (1 - z) * pgamma(q, shape, rate)
rain_family <- function(density = rain_density, cdf = rain_cdf) {
  positive(density, cdf, start = c(shape = 1, rate = 0.001, z = 0.5), upper = c(z = 1))
}

test_that("a density whose total is not 1 is refused, with its total", {
  for (unit in c(1e-9, 1, 1e9)) {
    for (total in c(0.5, 0.99, 1.01, 2.5)) {
      family <- positive(function(x, m) total * dexp(x, 1 / m), start = c(m = unit))
      refused(mle_fit(unit * precip, family), paste("integrates to", total))
    }
  }
  heavy <- custom_family("own", function(x, m) 1 / (1 + (x - m)^2) / 4, start = c(m = 30))
  refused(mle_fit(precip, heavy), "integrates to 0.785")
  no_support <- custom_family("own", function(x, r) r * exp(-r * x), start = c(r = 1), lower = 0)
  refused(mle_fit(precip, no_support), "`support`")
  # This one has no maximum either, but that is not what its author needs to hear.
  no_scale <- positive(function(x, m) exp(-x / m), start = c(m = 20))
  refused(mle_fit(precip, no_scale), "integrates to 20")
  halved <- positive(function(x, m) dexp(x, 1 / m) / 2, start = c(m = 20))
  refused(mle_by(mtcars$mpg, mtcars$cyl, family = halved), "integrates to 0.5")
})

test_that("probabilities of counts must add up to 1", {
  no_zeros <- counts(dpois, start = c(lambda = 1), lower = 0, support = c(1, Inf))
  refused(mle_fit(1:3, no_zeros), paste("add up to", signif(1 - exp(-2), 4) - 1e-4))
  twice <- counts(function(x, m) 2 * dpois(x, m), start = c(m = 1e9), lower = 0)
  refused(mle_fit(1e9 + c(-4e4, 0, 3e4), twice), "add up to")
  slow <- counts(function(x, a) (x^-a - (x + 1)^-a) / 2, start = c(a = 1), support = c(1, Inf))
  refused(mle_fit(c(1, 2, 5, 40, 900), slow), "add up to 0.")
})

test_that("a cdf or a quantile function that contradicts the density is refused", {
  start <- c(shape = 2, rate = 0.1)
  crossed <- function(q, shape, rate) pgamma(q, shape, scale = rate)
  refused(mle_fit(precip, positive(dgamma, crossed, start = start)), "`cdf` rises")
  survival <- function(q, shape, rate) 1 - pgamma(q, shape, rate)
  refused(mle_fit(precip, positive(dgamma, survival, start = start)), "`cdf` falls")
  nearly <- function(q, shape, rate) pgamma(q, shape, 1.005 * rate)
  refused(mle_fit(precip, positive(dgamma, nearly, start = start)), "`cdf` rises")
  one_tail <- function(q, shape, rate, lower.tail) pgamma(q, shape, rate) + 0 * lower.tail
  refused(mle_fit(precip, positive(dgamma, one_tail, start = start)), "`lower.tail`")
  inverse <- function(p, shape, rate) qgamma(p, shape, scale = rate)
  refused(mle_fit(precip, positive(dgamma, quantile = inverse, start = start)), "`quantile`")
  below <- function(q, lambda) ppois(q - 1, lambda)
  strict <- counts(dpois, below, start = c(lambda = 1), lower = 0)
  refused(mle_fit(discoveries, strict), "to the count")
  no_jump <- function(q, shape, rate, z) (1 - z) * pgamma(q, shape, rate)
  refused(mle_fit(rain, rain_family(cdf = no_jump)), "0.428571 to the value 0")
})

test_that("a density that reads a covariate by position is refused", {
  along <- function(x, a, s) dnorm(x, a * cars$speed[seq_along(x)], s)
  family <- custom_family("own", along, start = c(a = 1, s = 10), lower = c(s = 0))
  refused(mle_fit(cars$dist, family), "For covariates")
})

test_that("heavy tails, poles, moving ends and large units raise no alarm", {
  p <- ppoints(40)
  log_cauchy <- function(x, s) dcauchy(log(x), 0, s) / x
  shifted <- function(x, a, s) dlnorm(x - a, 0, s)
  spike <- function(x, p) p * dnorm(x, 1000, 1e-3) + (1 - p) * dnorm(x, 0, 500)
  cases <- list(
    list(qt(p, 0.05), dt, pt, start = c(df = 0.1), lower = 0),
    list(exp(qcauchy(p)), log_cauchy, function(q, s) pcauchy(log(q), 0, s), start = c(s = 1)),
    list(qgamma(p, 0.01), dgamma, pgamma, start = c(shape = 0.1), lower = 0, support = c(0, Inf)),
    list(qbeta(p, 0.1, 0.13), dbeta, pbeta, start = c(shape1 = 1, shape2 = 1), lower = 0),
    list(7 + qlnorm(p), shifted, function(q, a, s) plnorm(q - a, 0, s), start = c(a = 7, s = 1)),
    list(1e9 + qnorm(p), function(x, mean) dnorm(x, mean), pnorm, start = c(mean = 1e9)),
    list(1e9 * qweibull(p, 0.4), dweibull, pweibull, start = c(shape = 1, scale = 1e9), lower = 0),
    list(c(1000, 500 * qnorm(p)), spike, NULL, start = c(p = 0.5), lower = 0, upper = 1),
    list(qpois(p, 1e9), dpois, ppois, start = c(lambda = 1e9), lower = 0, discrete = TRUE),
    list(qgeom(p, 1e-6), dgeom, pgeom, start = c(prob = 0.1), lower = 0, discrete = TRUE),
    list(
      floor(p^-5), function(x, a) x^-a * -expm1(-a * log1p(1 / x)), function(q, a) 1 - (q + 1)^-a,
      start = c(a = 1), lower = 0, support = c(1, Inf), discrete = TRUE
    )
  )
  for (case in cases) {
    for (cdf in list(NULL, case[[3]])) {
      family <- do.call(custom_family, c(list("own", case[[2]], cdf), case[-(1:3)]))
      fit <- mle_fit(case[[1]], family)
      expect_equal(fit$loglik, sum(log(do.call(case[[2]], c(case[1], as.list(coef(fit)))))))
    }
  }
})

test_that("atoms are legitimate, with or without a cdf", {
  for (cdf in list(rain_cdf, NULL)) {
    expect_equal(coef(mle_fit(rain, rain_family(cdf = cdf)))[["z"]], 6 / 14, tolerance = 1e-7)
  }
  # Losses are capped at 5, and some are reported as exactly 2.
  density <- function(x, r, z) {
    ifelse(x == 2, z, (1 - z) * ifelse(x == 5, exp(-5 * r), dexp(x, r) * (x < 5)))
  }
  cdf <- function(q, r, z) z * (q >= 2) + (1 - z) * ifelse(q >= 5, 1, pexp(q, r))
  for (given in list(NULL, cdf)) {
    family <- positive(density, given, start = c(r = 1, z = 0.5), upper = c(z = 1))
    fit <- mle_fit(c(0.5, 1, 2, 2, 3.5, 5, 5, 5), family)
    expect_equal(coef(fit), c(r = 3 / 20, z = 1 / 4), tolerance = 1e-7)
  }
  d <- distribution(family, r = 0.15, z = 0.25)
  expect_identical(quantile(d, c(0.2, 0.44, 0.7, 0.999)), c(2, 2, 5, 5))
  expect_equal(quantile(d, c(0.1, 0.5)), qexp(c(0.1, 0.25) / 0.75, 0.15))
})

test_that("an atom at the lower end is in the cdf and the quantiles", {
  d <- distribution(rain_family(), shape = 0.8, rate = 0.001, z = 0.4)
  expect_equal(c(cdf(d, c(-1, 0)), cdf(d, 0, lower.tail = FALSE)), c(0, 0.4, 0.6))
  expect_identical(quantile(d, c(0.1, 0.39)), c(0, 0))
  expect_equal(quantile(d, 0.9), qgamma(0.5 / 0.6, 0.8, 0.001))
  far <- qgamma(1e-30 / 0.6, 0.8, 0.001, lower.tail = FALSE)
  expect_equal(quantile(d, 1e-30, lower.tail = FALSE), far)
})

test_that("a share that never fails has infinite quantiles, even if the formula overflows", {
  family <- positive(
    function(x, shape, p) p * shape * x^(shape - 1) / (1 + x^shape)^2,
    function(q, shape, p) p * q^shape / (1 + q^shape),
    start = c(shape = 1, p = 0.5), upper = c(p = 1)
  )
  d <- distribution(family, shape = 4, p = 0.6)
  expect_equal(quantile(d, c(0.3, 0.55, 0.61, 0.99)), c(1, 11^0.25, Inf, Inf))
  expect_equal(mean(is.infinite(simulate(d, 2000, seed = 1))), 0.4, tolerance = 0.1)
  lives <- data.frame(left = c(0.5, 0.8, 1, 1.3, 2, 1e4), right = c(0.5, 0.8, 1, 1.3, 2, NA))
  fit <- mle_fit(lives, family, weights = c(rep(1, 5), 15))
  expect_equal(coef(fit)[["p"]], 0.25, tolerance = 1e-6)
  cdf <- function(q, p) p * pgeom(q, 0.5)
  tries <- counts(function(x, p) p * dgeom(x, 0.5), cdf, start = c(p = 0.5))
  expect_identical(quantile(distribution(tries, p = 0.6), c(0.4, 0.7)), c(1, Inf))
})

test_that("a fit is not used again once its function gives another log-likelihood", {
  y <- ten_heights
  loglik <- function(m, s) sum(dnorm(y, m, s, log = TRUE))
  fit <- mle_fit(custom_likelihood(loglik, c(m = 170, s = 5), lower = c(s = 0)))
  shape <- 2
  of_family <- mle_fit(precip, positive(function(x, r) dgamma(x, shape, r), start = c(r = 1)))
  y <- y + 1
  shape <- 3
  uses <- list(confint, profile, likelihood, mle_fit, function(fit) update(fit, fixed = NULL))
  for (use in uses) refused(use(fit), "have changed")
  more_uses <- list(quantile, predict, simulate, residuals, mle_boot, gof_test, distribution, plot)
  for (use in c(uses, more_uses)) refused(use(of_family), "have changed")
  expect_output(print(fit), "173.3")
  y <- ten_heights
  expect_equal(c(confint(fit, "m", method = "profile")), c(170.0603, 176.5397), tolerance = 1e-6)
})

test_that("a formula that holds only from 0 upwards is told to say so", {
  family <- custom_family("waits", function(x, rate) rate * exp(-rate * x), start = c(rate = 0.1))
  expect_error(mle_fit(precip, family), "support = c\\(0, Inf\\)", class = "yudo_error_input")
})
