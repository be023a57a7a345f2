# E[g(X)] by R's own quadrature or by summation, in pieces that meet at the `breaks`.
expected_value <- function(d, g, breaks = NULL) {
  if (family_spec(d$family)$discrete) {
    x <- quantile(d, 0):min(quantile(d, 1), 2e4)
    return(sum(g(x) * density(d, x)))
  }
  ends <- sort(c(quantile(d, c(0, 0.1, 0.5, 0.9, 1)), breaks))
  piece <- function(from, to) {
    if (from == to) 0 else integrate(\(x) g(x) * density(d, x), from, to, rel.tol = 1e-11)$value
  }
  sum(mapply(piece, ends[-length(ends)], ends[-1]))
}

test_that("every family's moments, limited mean and tail mean agree with its density", {
  for (family in setdiff(names(example_parameters), c("cauchy", "zeta"))) {
    d <- example_distribution(family)
    m <- moments(d)
    centred <- function(k) expected_value(d, \(x) ((x - m[["mean"]]) / m[["sd"]])^k)
    expected <- c(0, 1, m[["skewness"]], m[["excess_kurtosis"]] + 3)
    for (k in which(is.finite(m))) {
      expect_equal(1 + centred(k), 1 + expected[k], tolerance = 1e-8, label = paste(family, k))
    }
    expect_equal(mean(d), m[["mean"]], tolerance = 1e-11)
    q <- quantile(d, 0.8)
    limit <- q + 0.03
    expect_equal(mean(d, limit = limit), expected_value(d, \(x) pmin(x, limit), limit),
      tolerance = 1e-9, label = family
    )
    expect_equal(
      quantity_of(d, new_quantity("tail_mean", 0.8)),
      q + expected_value(d, \(x) pmax(x - q, 0), q) / 0.2,
      tolerance = 1e-9, label = family
    )
  }
})

test_that("a moment that does not exist is infinite or has no value", {
  of <- function(...) unname(moments(distribution(...)))
  expect_identical(of("cauchy", location = 0, scale = 1), rep(NaN, 4))
  expect_identical(of("pareto", shape = 1, min = 1), c(Inf, Inf, NaN, NaN))
  expect_identical(of("t", location = 3, scale = 1, df = 2), c(3, Inf, NaN, NaN))
  expect_equal(of("t", location = 3, scale = 1, df = 3), c(3, sqrt(3), NaN, Inf))
  expect_equal(of("lomax", shape = 3, scale = 2), c(1, sqrt(3), Inf, Inf))
  expect_identical(of("poisson", lambda = 0), c(0, 0, NaN, NaN))
  cauchy <- distribution("cauchy", location = 0, scale = 1)
  expect_identical(mean(cauchy, limit = 3), -Inf)
  expect_identical(mean(cauchy, given = c(0, Inf)), Inf)
  expect_equal(mean(cauchy, given = c(0, 1)), 2 * log(2) / pi, tolerance = 1e-11)
})

test_that("quadrature keeps its digits in heavy tails, far windows and wide counts", {
  near_pole <- distribution("pareto", shape = 1.001, min = 1)
  expect_equal(mean(near_pole, given = c(7, Inf)), 7 * 1001, tolerance = 1e-10)
  expect_equal(mean(near_pole, limit = 1e200), 1 + 1000 * (1 - 1e200^-0.001), tolerance = 1e-10)
  normal <- distribution("normal", mean = 0, sd = 1)
  mills <- exp(dnorm(60, log = TRUE) - pnorm(-60, log.p = TRUE))
  expect_equal(mean(normal, given = c(60, Inf)), mills, tolerance = 1e-11)
  geometric <- distribution("geometric", prob = 1e-8)
  expect_equal(moments(geometric, given = c(5, Inf)), moments(geometric) + c(5, 0, 0, 0),
    tolerance = 1e-10
  )
  expect_equal(
    mean(geometric, limit = 5e7), -expm1(5e7 * log1p(-1e-8)) * (1e8 - 1), tolerance = 1e-10
  )
  far_apart <- distribution("zero_inflated_poisson", lambda = 1e7, zero = 0.7)
  expect_equal(mean(far_apart, limit = 1e9), 3e6, tolerance = 1e-10)
  expect_equal(
    mean(distribution("gamma", shape = 1e-3, rate = 1), limit = 1e4), 1e-3, tolerance = 1e-10
  )
})

test_that("a custom family has its moments, and is seen to have none", {
  student <- custom_family("student", \(x, df) dt(x, df), start = c(df = 5), lower = c(df = 0))
  of <- function(df) unname(moments(distribution(student, df = df)))
  expect_equal(of(6), c(0, sqrt(1.5), 0, 3), tolerance = 1e-9)
  expect_equal(of(2.1), c(0, sqrt(21), NaN, Inf), tolerance = 1e-9)
  expect_equal(of(2), c(0, Inf, NaN, NaN), tolerance = 1e-9)
  expect_identical(of(1), rep(NaN, 4))

  lomax <- custom_family(
    "own", \(x, a) a * (1 + x)^(-a - 1), \(q, a) 1 - (1 + q)^-a,
    start = c(a = 2), lower = c(a = 0), support = c(0, Inf)
  )
  expect_equal(mean(distribution(lomax, a = 1.05)), 20, tolerance = 1e-9)
  expect_identical(mean(distribution(lomax, a = 1)), Inf)
  expect_identical(mean(distribution(lomax, a = 0.6)), Inf)

  yule <- custom_family(
    "yule", \(x, rho) rho * beta(x, rho + 1),
    start = c(rho = 2), lower = c(rho = 0), support = c(1, Inf), discrete = TRUE
  )
  expect_equal(unname(moments(distribution(yule, rho = 2.5))[1:3]),
    c(2.5 / 1.5, 2.5 / 1.5 / sqrt(0.5), Inf),
    tolerance = 1e-9
  )
  expect_identical(mean(distribution(yule, rho = 1)), Inf)

  triangle <- custom_family(
    "triangle", \(x, top) ifelse(x < top, 2 * x / top, 2 * (1 - x) / (1 - top)),
    start = c(top = 0.5), lower = c(top = 0), upper = c(top = 1), support = c(0, 1)
  )
  expect_equal(unname(moments(distribution(triangle, top = 0.3))[c(1, 2, 4)]),
    c(1.3 / 3, sqrt(0.79 / 18), -0.6),
    tolerance = 1e-9
  )
})

test_that("a distribution within a window has every function of one", {
  d <- distribution("gamma", shape = 2, rate = 1, given = c(1, 4))
  mass <- diff(pgamma(c(1, 4), 2))
  expect_equal(density(d, c(0.5, 2, 5)), c(0, dgamma(2, 2) / mass, 0))
  expect_equal(cdf(d, c(0.5, 2, 5, NA)), c(0, diff(pgamma(1:2, 2)) / mass, 1, NA))
  expect_equal(quantile(d, c(0, 0.3, 1)), c(1, qgamma(pgamma(1, 2) + 0.3 * mass, 2), 4))
  expect_equal(mean(d), 2 * diff(pgamma(c(1, 4), 3)) / mass)
  expect_equal(mean(simulate(d, 1e4, seed = 1)), mean(d), tolerance = 0.02)
  expect_equal(integrate_density(d)$value, 1)
  expect_output(print(d), "within [1, 4]", fixed = TRUE)
  expect_identical(distribution(d, given = c(2, NA))$window, c(2, 4))

  counts <- distribution("poisson", lambda = 2, given = c(1, Inf))
  expect_equal(mean(counts), 2 / -expm1(-2))
  expect_identical(quantile(counts, cdf(counts, 1:8)), as.double(1:8))
  far <- distribution("exponential", rate = 1, given = c(2000, Inf))
  expect_equal(quantile(far, 0.5) - 2000, log(2), tolerance = 1e-9)

  tail <- distribution("exponential", rate = 1, given = c(3, Inf))
  estimates <- sampling_distribution(tail, 200, 50, seed = 1)
  expect_equal(summary(estimates)[1, "mean"], 1, tolerance = 0.05)

  refused(distribution(d, given = c(5, 6)), "no probability")
  refused(distribution(counts, given = c(1.2, 1.8)), "no probability")
  refused(distribution(d, given = c(3, 2)), "lower above upper")
  refused(distribution(d, given = 3), "c\\(lower, upper\\)")
})

test_that("a fit has the moments of its distribution, and a distribution has a summary", {
  fit <- mle_gamma(precip)
  expect_equal(mean(fit), mean(precip))
  expect_identical(moments(fit), moments(distribution(fit)))
  expect_equal(median(fit), qgamma(0.5, coef(fit)[[1]], coef(fit)[[2]]))
  expect_equal(mean(mle_negative_binomial(c(2, 3, 3, 4, 2, 3))), 17 / 6)
  trials <- mle_binomial(c(1, 4), size = c(4, 6))
  expect_equal(mean(trials, size = 8), 4)
  refused(mean(trials), "one `size`")
  refused(moments(1:3), "distribution")
  shown <- summary(distribution("exponential", rate = 1))
  expect_equal(unname(shown), c(1, 1, 2, 6, qexp(0:4 / 4)))
})

test_that("the hazard keeps its digits in far tails", {
  hazard <- function(x, ...) quantity_of(distribution(...), new_quantity("hazard", x))
  x <- 10^c(1, 2, 5, 50)
  expect_equal(hazard(x, "weibull", shape = 3, scale = 1) / x^2, rep(3, 4), tolerance = 1e-10)
  expect_equal(hazard(1e9, "normal", mean = 0, sd = 1), 1e9, tolerance = 1e-10)
  expect_equal(hazard(1e20, "gamma", shape = 3, rate = 2), 2, tolerance = 1e-10)
  expect_equal(hazard(10^c(1, 7, 15), "geometric", prob = 0.1), rep(0.1, 3), tolerance = 1e-10)
})
