# The families that mle_compare() ranks only by name: their tails, limits and nestings.

# The log of the integral of a density from x outwards, to `end`, in steps that double.
log_tail_by_quadrature <- function(log_density, x, end, step) {
  side <- sign(end - x)
  cuts <- unique(pmin(c(0, step * 2^(0:24)), abs(end - x)))
  scaled <- function(t) exp(log_density(x + side * t) - log_density(x))
  parts <- mapply(
    function(from, to) integrate(scaled, from, to, rel.tol = 1e-11, abs.tol = 1e-14 * step)$value,
    cuts[-length(cuts)], cuts[-1]
  )
  log_density(x) + log(sum(parts))
}

expect_tails <- function(d, log_density, ends = c(-Inf, Inf), p = c(1e-200, 1e-20, 1e-4, 0.2)) {
  for (lower in c(TRUE, FALSE)) {
    x <- quantile(d, p, lower.tail = lower)
    testthat::expect_equal(density(d, x, log = TRUE), log_density(x), tolerance = 1e-11)
    found <- mapply(
      log_tail_by_quadrature, list(log_density), x, ends[2 - lower], p / density(d, x) / 100
    )
    testthat::expect_lt(max(abs(found - log(p))), 1e-8, label = format(d))
    testthat::expect_lt(max(abs(cdf(d, x, lower, log.p = TRUE) - log(p))), 1e-8, label = format(d))
  }
}

test_that("tails that have no closed form are the integrals of their densities", {
  for (shape in c(-40, -1, 0, 0.01, 0.9, 3)) {
    expect_tails(
      distribution("skew_normal", location = 0, scale = 1, shape = shape),
      function(x) log(2) + dnorm(x, log = TRUE) + pnorm(shape * x, log.p = TRUE)
    )
  }
  for (tau in c(0.02, 1, 500)) {
    expect_tails(
      distribution("exgaussian", mu = 0, sigma = 1, tau = tau),
      function(x) 1 / (2 * tau^2) - x / tau + pnorm(x - 1 / tau, log.p = TRUE) - log(tau)
    )
  }
  for (kappa in c(0, 0.5, 4, 24, 26, 5000)) {
    expect_tails(
      distribution("von_mises", mu = 0, kappa = kappa),
      function(x) -2 * kappa * sin(x / 2)^2 - log(2 * pi * besselI(kappa, 0, TRUE)),
      c(-pi, pi), c(if (kappa > 1000) 1e-200, 1e-4, 0.2, 0.45)
    )
  }
})

test_that("tails that have one keep their digits at both ends", {
  log_upper <- list(
    gumbel_min = function(x) -exp((x - 10) / 3),
    johnson_su = function(x) pnorm(0.5 - 1.2 * asinh((x - 1) / 2), log.p = TRUE),
    gompertz = function(x) -0.1 / 0.3 * expm1(0.3 * x),
    burr = function(x) -1.5 * log1p((x / 4)^2.5),
    inverse_burr = function(x) pexp(0.7 * log1p((4 / x)^3.5), log.p = TRUE),
    frechet = function(x) pexp((2 / x)^3.5, log.p = TRUE),
    birnbaum_saunders = function(x) pnorm((5 - x) / (0.6 * sqrt(5 * x)), log.p = TRUE),
    half_normal = function(x) pchisq((x / 2.5)^2, 1, lower.tail = FALSE, log.p = TRUE),
    chi_squared = function(x) pchisq(x, 4.5, lower.tail = FALSE, log.p = TRUE)
  )
  p <- c(1e-100, 1e-20, 1e-4, 0.3)
  for (family in names(log_upper)) {
    d <- example_distribution(family)
    x <- c(quantile(d, p), quantile(d, p, lower.tail = FALSE))
    expected <- log_upper[[family]](x)
    expect_lt(max(abs(expected / c(log1p(-p), log(p)) - 1)), 1e-11, label = family)
    expect_lt(max(abs(cdf(d, x, FALSE, TRUE) / expected - 1)), 1e-11, label = family)
  }
})

test_that("the tails of counts from 1 are the sums of their masses", {
  k <- 1:2e4
  at <- c(1, 2, 10, 300)
  beyond <- function(masses) rev(cumsum(rev(masses)))[at + 1]
  for (prob in c(0.3, 0.99)) {
    masses <- prob^k / k / -log1p(-prob)
    d <- distribution("logarithmic", prob = prob)
    expect_equal(density(d, at) / masses[at], rep(1, 4), tolerance = 1e-12)
    expect_equal(cdf(d, at, lower.tail = FALSE) / beyond(masses), rep(1, 4), tolerance = 1e-12)
  }
  d <- distribution("zeta", exponent = 2)
  expect_equal(density(d, at), 6 / (pi * at)^2, tolerance = 1e-14)
  at <- c(at, 1e12)
  expect_equal(cdf(d, at, FALSE) / trigamma(at + 1), rep(6 / pi^2, 5), tolerance = 1e-13)
  d <- distribution("zeta", exponent = 40)
  expect_equal(cdf(d, 1, lower.tail = FALSE) / sum(k[-1]^-40), 1 / sum(k^-40), tolerance = 1e-13)
})

test_that("moments are those of the densities", {
  cases <- lapply(
    c(
      "gumbel_min", "skew_normal", "johnson_su", "exgaussian", "gompertz", "birnbaum_saunders",
      "half_normal", "chi_squared", "von_mises", "bernoulli", "logarithmic"
    ),
    example_distribution
  )
  cases <- c(cases, list(
    distribution("burr", shape1 = 3, shape2 = 4, scale = 2),
    distribution("inverse_burr", shape1 = 3, shape2 = 12, scale = 2),
    distribution("frechet", shape = 12, scale = 2), distribution("zeta", exponent = 9),
    distribution(mle_skew_normal(-rivers)), distribution(mle_johnson_su(precip))
  ))
  for (d in cases) {
    cuts <- quantile(d, c(1e-15, 0.5))
    cuts[3:5] <- quantile(d, c(1e-3, 1e-9, 1e-25), lower.tail = FALSE)
    expectation <- function(f) {
      if (family_spec(d$family)$discrete) return(sum(f(0:5000) * density(d, 0:5000)))
      part <- function(a, b) integrate(function(x) f(x) * density(d, x), a, b, rel.tol = 1e-9)$value
      sum(mapply(part, cuts[-5], cuts[-1]))
    }
    centre <- expectation(identity)
    m <- vapply(2:4, function(k) expectation(function(x) (x - centre)^k), 0)
    expected <- c(centre, sqrt(m[1]), m[2] / m[1]^1.5, m[3] / m[1]^2 - 3)
    expect_equal(unname(unlist(moments(d))), expected, tolerance = 1e-6, label = format(d))
  }
  expect_identical(mean(distribution("zeta", exponent = 2)), Inf)
  expect_identical(mean(distribution("burr", shape1 = 0.4, shape2 = 2, scale = 1)), Inf)
})

test_that("a Gompertz distribution with a negative shape has a share that never fails", {
  d <- distribution("gompertz", shape = -0.5, rate = 0.4)
  expect_equal(cdf(d, 1e6, lower.tail = FALSE), exp(-0.8))
  expect_identical(c(quantile(d, 0.6), mean(d)), c(Inf, Inf))
  x <- simulate(d, 2000, seed = 1)
  fit <- mle_gompertz(data.frame(left = pmin(x, 10), right = ifelse(x > 10, Inf, x)))
  expect_lt(max(abs(coef(fit) - c(-0.5, 0.4)) / sqrt(diag(vcov(fit)))), 3)
})

expect_limit <- function(fit, family, loglik) {
  testthat::expect_identical(c(fit$status, distribution(fit)$family), c("boundary", family))
  testthat::expect_equal(fit$loglik, loglik, tolerance = 1e-10)
}

test_that("a likelihood that is highest in a limit gives a boundary fit", {
  expect_limit(mle_burr(precip), "weibull", mle_weibull(precip)$loglik)
  jacobian <- 2 * sum(log(precip))
  expect_limit(mle_inverse_burr(1 / precip), "frechet", mle_weibull(precip)$loglik + jacobian)

  x <- qexp(ppoints(30))
  y <- exp(x)
  expect_limit(mle_burr(y), "pareto", mle_pareto(y)$loglik)
  expect_limit(mle_inverse_burr(1 / y), "power_function", mle_pareto(y)$loglik + 2 * sum(x))
  above <- x - min(x)
  half <- sum(log(2 * dnorm(above, 0, sqrt(mean(above^2)))))
  expect_limit(mle_skew_normal(x), "shifted_half_normal", half)
  expect_limit(mle_skew_normal(-x), "reflected_half_normal", half)
  expect_identical(coef(mle_skew_normal(-x))[c(1, 3)], c(location = -min(x), shape = -Inf))
  expect_limit(mle_exgaussian(x), "shifted_exponential", -30 * (1 + log(mean(above))))
  expect_limit(mle_exgaussian(precip), "normal", mle_normal(precip)$loglik)
  expect_limit(mle_johnson_su(1:20), "normal", mle_normal(1:20)$loglik)
})

test_that("Johnson's SU becomes a lognormal with a threshold on either side", {
  x <- qgamma(ppoints(60), 4)
  shifted <- function(at) mle_lognormal(x - at)
  best <- optimize(function(at) shifted(at)$loglik, c(-20, 0.5), maximum = TRUE, tol = 1e-9)
  delta <- 1 / coef(shifted(best$maximum))[["sdlog"]]
  for (side in c(1, -1)) {
    fit <- mle_johnson_su(side * x)
    expect_limit(fit, "johnson_sl", best$objective)
    expected <- c(side * best$maximum, 0, -side * Inf, delta)
    expect_equal(unname(coef(fit)), expected, tolerance = 1e-5)
  }
})

test_that("Johnson's ridge towards the normal does not make a quantile's interval endless", {
  limits <- quantile_interval(mle_johnson_su(qt(ppoints(60), 15)), c(0.1, 0.9), method = "profile")
  expect_equal(limits$lower, -rev(limits$upper), tolerance = 1e-3)
  expect_true(all(is.finite(limits$upper)))
})

test_that("a Gompertz rate that no double holds is not called a missing maximum", {
  expect_error(mle_gompertz(qnorm(ppoints(30), 1000)), "too small", class = "yudo_error_numeric")
})

test_that("a skew normal with no skew is the normal, without standard errors", {
  x <- qnorm(ppoints(50))
  fit <- mle_skew_normal(x)
  expect_identical(fit$status, "interior")
  expect_equal(unname(coef(fit)), c(0, sqrt(mean(x^2)), 0))
  expect_true(all(is.na(fit$se)))
})

test_that("anova() knows their nestings", {
  p_value <- function(x, small, large) anova(mle_fit(x, small), mle_fit(x, large))[2, "Pr(>Chisq)"]
  tail_at <- function(x, small, large, df) {
    mean(pchisq(2 * (mle_fit(x, large)$loglik - mle_fit(x, small)$loglik), df, lower.tail = FALSE))
  }
  x <- example_sample("burr", 150)
  cases <- list(
    list("exponential", "gompertz", 1), list("loglogistic", "burr", 1),
    list("loglogistic", "inverse_burr", 1), list("chi_squared", "gamma", 1),
    list("frechet", "gev", 1), list("normal", "skew_normal", 1), list("weibull", "burr", 0:1),
    list("frechet", "inverse_burr", 0:1), list("normal", "exgaussian", 0:1),
    list("normal", "johnson_su", 1:2), list("exponential", "burr", 1:2)
  )
  for (case in cases) {
    expect_equal(log(p_value(x, case[[1]], case[[2]])), log(do.call(tail_at, c(list(x), case))))
  }
  refused(p_value(x, "pareto", "burr"), "boundary")
})

test_that("they join a comparison only by name", {
  expect_false("burr" %in% mle_compare(rivers)$family)
  expect_identical(mle_compare(rivers, c("weibull", "burr"))$family[1], "burr")
  refused(mle_fit(rivers, "johnson_sl"), "no family")
})

test_that("counts from 1 and flags are checked, and can be certain", {
  expect_equal(coef(mle_bernoulli(c(TRUE, FALSE, TRUE, TRUE))), c(prob = 0.75))
  refused(mle_bernoulli(c(0, 2)), "from 0 to 1")
  refused(mle_zeta(c(0, 2)), "from 1")
  for (family in c("bernoulli", "zeta", "logarithmic")) {
    expect_limit(mle_fit(c(1, 1, 1), family), "point_mass", 0)
  }
})
