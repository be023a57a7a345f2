# The von Mises family, whose values are the same a whole turn apart.

angles <- simulate(distribution("von_mises", mu = 0.2, kappa = 3), 80, seed = 1)
fit <- mle_von_mises(angles)
von_mises_density <- function(x, mu, kappa) exp(kappa * cos(x - mu)) / (2 * pi * besselI(kappa, 0))

test_that("the estimates solve the likelihood equations", {
  mu <- atan2(mean(sin(angles)), mean(cos(angles)))
  kappa <- coef(fit)[["kappa"]]
  expect_equal(coef(fit)[["mu"]], mu, tolerance = 1e-12)
  expect_equal(besselI(kappa, 1) / besselI(kappa, 0), mean(cos(angles - mu)), tolerance = 1e-12)
  expect_equal(fit$loglik, sum(log(von_mises_density(angles, mu, kappa))), tolerance = 1e-12)
})

test_that("the turn on which angles are written changes only that of the estimate", {
  wrapped <- mle_von_mises(angles %% (2 * pi))
  expect_equal(coef(wrapped), coef(fit))
  expect_equal(confint(wrapped), confint(fit), tolerance = 1e-6)
  expect_equal(gof_test(wrapped, seed = 1)$statistic, gof_test(fit, seed = 1)$statistic)
  expect_equal(coef(mle_von_mises(angles + 100)), coef(fit) + c(100, 0))
  d <- distribution(fit)
  expect_equal(cdf(d, angles - 4 * pi), cdf(d, angles))
})

test_that("intervals and windows are arcs", {
  left <- floor(angles %% (2 * pi))
  mass <- function(a, b) integrate(von_mises_density, a, b, 0.3, 2, rel.tol = 1e-12)$value
  L <- likelihood(data.frame(left, right = left + 1), "von_mises")
  expect_equal(L(mu = 0.3, kappa = 2, log = TRUE), sum(log(mapply(mass, left, left + 1))))
  seen <- c(2.5, 4, 6, 6.5)
  L <- likelihood(seen, "von_mises", truncation = c(2, 7))
  expect_equal(L(mu = 0.3, kappa = 2), prod(von_mises_density(seen, 0.3, 2) / mass(2, 7)))
  whole <- mle_von_mises(angles %% (2 * pi), truncation = c(0, 2 * pi))
  limits <- lapply(list(whole, fit), confint, method = "profile")
  expect_equal(limits[[1]], limits[[2]], tolerance = 1e-6)
})

test_that("degrees, and a window with one end, are refused", {
  degrees <- c(10, 20, 350, 340, 5, 15, 30, 355)
  expect_error(mle_von_mises(degrees), "must be in radians", class = "yudo_error_input")
  expect_error(mle_von_mises(degrees ~ seq_along(degrees)), "must be in radians")
  expect_error(mle_von_mises(angles, truncation = c(-3, Inf)), "needs both its ends")
})

test_that("integrals cover one turn", {
  for (kappa in c(2, 1e4)) {
    d <- distribution("von_mises", mu = 0.01, kappa = kappa)
    expect_equal(integrate_density(d, lower = 0, upper = 2 * pi)$value, 1, tolerance = 1e-8)
  }
  L <- likelihood(angles[1:5], "von_mises", fixed = list(kappa = 2))
  expected <- integrate(function(mu) L(mu = mu), -pi, pi, rel.tol = 1e-10, abs.tol = 0)$value
  expect_equal(integrate_likelihood(L)$value / expected, 1, tolerance = 1e-7)
})

test_that("angles with no preferred direction are uniform", {
  even <- mle_von_mises(2 * pi * (1:6) / 6)
  expect_identical(even$status, "boundary")
  expect_identical(coef(even), c(mu = NA, kappa = 0))
  expect_equal(even$loglik, -6 * log(2 * pi))
  expect_identical(coef(mle_von_mises(angles, fixed = list(mu = 3))), c(kappa = 0))
})
