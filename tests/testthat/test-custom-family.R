test_that("both tails and the quantiles are right, whichever functions are given", {
  p <- c(1e-14, 0.01, 0.5, 0.9)
  for (family in custom_gammas()) {
    for (theta in list(c(0.2, 1), c(3, 1e-6), c(400, 1e3))) {
      d <- distribution(family, shape = theta[1], rate = theta[2])
      for (lower in c(TRUE, FALSE)) {
        q <- qgamma(p, theta[1], theta[2], lower.tail = lower)
        tails <- pgamma(q, theta[1], theta[2], lower.tail = lower)
        expect_lt(worst_error(cdf(d, q, lower), tails), 1e-9)
        expect_lt(worst_error(quantile(d, p, lower), q), 1e-8)
      }
    }
    expect_equal(density(d, c(-1, 0.4, Inf, NA)), c(0, dgamma(0.4, 400, 1e3), 0, NA))
    expect_equal(cdf(d, c(-1, 0, Inf, NA)), c(0, 0, 1, NA))
    expect_equal(quantile(d, c(0, 1, NA)), c(0, Inf, NA))
    expect_gt(ks.test(simulate(d, 500, seed = 1), pgamma, 400, 1e3)$p.value, 0.001)
  }
})

test_that("a density alone gives a narrow peak far out, heavy tails and jumps", {
  normal <- distribution(custom_family("n", dnorm, start = c(mean = 0)), mean = -1e6)
  expect_equal(cdf(normal, -1e6 + c(-50, 1), log.p = TRUE), pnorm(c(-50, 1), log.p = TRUE))
  heavy <- distribution(custom_family("t", dt, start = c(df = 1)), df = 0.5)
  expect_equal(quantile(heavy, c(0.001, 0.7)), qt(c(0.001, 0.7), 0.5))
  flat <- distribution(custom_family("u", dunif, start = c(min = 0, max = 1)), min = 1, max = 5)
  expect_equal(cdf(flat, c(0, 2, 6)), c(0, 0.25, 1))
})

test_that("counts are summed, and each is its own quantile", {
  for (tail in list(NULL, ppois, function(q, lambda) ppois(q, lambda))) {
    family <- custom_family("p", dpois, tail, start = c(lambda = 1), lower = 0, discrete = TRUE)
    d <- distribution(family, lambda = 30)
    expect_equal(quantile(d, ppois(10:50, 30)), 10:50)
    expect_lt(worst_error(cdf(d, c(2.5, 100), FALSE), ppois(c(2, 100), 30, FALSE)), 1e-10)
    expect_silent(expect_equal(density(d, c(-1, 2.5, 30)), c(0, 0, dpois(30, 30))))
    arguments <- list(1:4, weights = c(32, 16, 6, 1), truncation = c(1, Inf))
    exact <- do.call(mle_poisson, arguments)
    expect_six_digits(do.call(mle_fit, c(arguments, list(family = family))), coef(exact), exact$se)
  }
})

test_that("a narrow density that underflows elsewhere still has its quantiles", {
  narrow <- custom_family("narrow", function(x, m, s) dnorm(x, m, s), start = list(m = 0, s = 1))
  p <- c(1e-30, 1e-9, 0.3, 0.5, 1 - 1e-6)
  for (m in c(170, 1000, -25000)) {
    found <- quantile(distribution(narrow, m = m, s = 5), p)
    expect_equal((found - m) / 5, qnorm(p), tolerance = 1e-9)
  }
})

test_that("replicates that cannot be drawn say so", {
  dry <- function(x, z) ifelse(x == 0, z, (1 - z) * dexp(x))
  family <- custom_family("dry", dry, start = c(z = 0.5), lower = 0, upper = 1)
  expect_error(confint(mle_boot(mle_fit(c(0, 1, 2), family), 3)), "could be drawn")
})

test_that("fits agree with the built-in family for every kind of data", {
  skip_on_cran()
  x <- withr::with_seed(1, rgamma(40, 3, 0.01))
  mixed <- data.frame(left = x, right = x)
  mixed$left[1:10] <- c(rep(NA, 5), x[6:10] - 20)
  mixed$right[11:20] <- NA
  cases <- list(
    list(x),
    list(x, fixed = list(shape = 2)),
    list(mixed, weights = rep(c(0.5, 2), 20), truncation = cbind(x / 4, 2000))
  )
  for (family in custom_gammas()) {
    for (arguments in cases) {
      exact <- do.call(mle_gamma, arguments)
      expect_silent(fit <- do.call(mle_fit, c(arguments, list(family = family))))
      expect_six_digits(fit, coef(exact), sqrt(diag(vcov(exact))))
      expect_equal(logLik(fit), logLik(exact))
    }
  }
  expect_output(print(fit), "fitted distribution outside")
  L <- likelihood(x, family)
  expect_equal(L(shape = 3, rate = 0.01, log = TRUE), sum(dgamma(x, 3, 0.01, log = TRUE)))
})

test_that("faults in the functions or the data are reported", {
  one <- function(density, ...) custom_family("f", density, start = c(a = 1), ...)
  refused(mle_fit(1:3, one(function(x, a) stop("my own words"))), "my own words")
  refused(mle_fit(1:3, one(function(x, a) 1)), "length 3")
  refused(mle_fit(c(1, -2), custom_gammas()$full), "position 2")
  refused(one("dexp"), "must be a function")
  refused(one(dexp), "no such argument")
  refused(one(function(x, a) 1, support = c(1, 0)), "`support`")
  refused(custom_family("nb", dnbinom, start = c(size = 1, mu = 1)), "collides")
  twice <- distribution(one(function(x, a) 2 * dnorm(x, a)), a = 0)
  expect_error(cdf(twice, 0), "give custom_family\\(\\) a `cdf`", class = "yudo_error_numeric")
  negative <- distribution(one(function(x, a) -x), a = 1)
  expect_error(density(negative, 1), class = "yudo_error_numeric")
})

test_that("a `log` argument that is never read is not relied on", {
  family <- custom_family("e", function(x, rate, log = FALSE) dexp(x, rate), start = c(rate = 1))
  expect_equal(coef(mle_fit(c(1, 3), family)), c(rate = 0.5))
  expect_output(print(family), "Custom family: e")
})
