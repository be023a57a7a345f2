intervals <- function(left, right) data.frame(left = left, right = right)

expect_same_fit <- function(fit, expected, tolerance = 1e-9) {
  parts <- c("estimate", "loglik", "nobs", "status")
  testthat::expect_equal(fit[parts], expected[parts], tolerance = tolerance)
  testthat::expect_equal(fit$se, expected$se, tolerance = 1e-5)
}

test_that("censored fits agree with a tightly converged survreg", {
  skip_if_not_installed("survival")
  lung <- survival::lung
  month <- 30 * floor(lung$time / 30)
  responses <- list(
    survival::Surv(lung$time, lung$status),
    survival::Surv(survival::veteran$time, survival::veteran$status),
    survival::Surv(survival::ovarian$futime, survival::ovarian$fustat),
    survival::Surv(lung$time, lung$status, type = "left"),
    survival::Surv(
      ifelse(month == 0, NA, month),
      ifelse(lung$status == 2, month + 30, NA),
      type = "interval2"
    )[month > 0 | lung$status == 2]
  )
  as_ours <- list(
    weibull = function(m, s) c(1 / s, exp(m)),
    loglogistic = function(m, s) c(1 / s, exp(m)),
    lognormal = c,
    gaussian = c,
    logistic = c
  )
  control <- survival::survreg.control(rel.tolerance = 1e-13, maxiter = 100)
  for (y in responses) {
    for (family in names(as_ours)) {
      peer <- survival::survreg(y ~ 1, dist = family, control = control)
      fit <- mle_fit(y, family)
      expect_equal(
        unname(coef(fit) / as_ours[[family]](coef(peer), peer$scale)),
        c(1, 1),
        tolerance = 1e-8
      )
      expect_equal(fit$loglik, peer$loglik[1], tolerance = 1e-10)
    }
  }
})

test_that("every kind of row enters the likelihood as its probability", {
  rows <- intervals(c(2, 3, NA, 1.5, 4), c(2, NA, 2.5, 3.5, 9))
  weights <- c(1, 2, 0.5, 3, 1)
  window <- cbind(c(1, 0, 0.5, 1, 1), c(Inf, 8, Inf, 6, 7))
  p <- function(q) pgamma(q, 2.2, 0.8)
  seen <- c(dgamma(2, 2.2, 0.8), p(c(8, 2.5, 3.5, 7)) - p(c(3, 0.5, 1.5, 4)))
  L <- likelihood(rows, "gamma", weights = weights, truncation = window)
  expect_equal(
    L(shape = 2.2, rate = 0.8, log = TRUE),
    sum(weights * log(seen / (p(window[, 2]) - p(window[, 1])))),
    tolerance = 1e-13
  )

  # For counts the left end of an interval is excluded, and both ends of a window included.
  L <- likelihood(intervals(c(2, 1, 4), c(2, 3, NA)), "poisson", truncation = c(2, 6))
  expect_equal(L(3), dpois(2, 3) * sum(dpois(2:3, 3)) * sum(dpois(5:6, 3)) / sum(dpois(2:6, 3))^3)
})

test_that("an interval keeps its digits far out, when narrow, and beside extra zeros", {
  at_standard <- function(left, right) {
    likelihood(intervals(left, right), "normal")(mean = 0, sd = 1, log = TRUE)
  }
  expect_equal(at_standard(50, 51), pnorm(-50, log.p = TRUE), tolerance = 1e-14)
  expect_equal(at_standard(-51, -50), pnorm(-50, log.p = TRUE), tolerance = 1e-14)
  expect_equal(at_standard(1, 1 + 2^-40), dnorm(1, log = TRUE) - 40 * log(2), tolerance = 1e-13)
  expect_equal(
    likelihood(intervals(10, 300), "zero_inflated_poisson")(lambda = 900, zero = 0.2, log = TRUE),
    log(0.8) + ppois(300, 900, log.p = TRUE)
  )
})

test_that("a weight equals that many rows, with censoring and truncation, in every family", {
  weights <- rep(c(1, 3, 0, 2), 15)
  for (family in univariate_families()$family) {
    truth <- example_distribution(family)
    x <- example_sample(family, 60)
    limit <- quantile(truth, 0.85)
    rows <- intervals(pmin(x, limit), ifelse(x > limit, NA, x))
    window <- example_window(family, -Inf, quantile(truth, 0.99999))
    held <- if (family == "uniform") list(min = -1)
    fit <- function(rows, ...) {
      mle_fit(rows, family, size = example_size(family), truncation = window, fixed = held, ...)
    }
    if (family == "uniform") {
      window <- NULL
    }
    expect_same_fit(fit(rows, weights = weights), fit(rows[rep(1:60, weights), ]), 1e-7)
    expect_same_fit(
      mle_fit(x, family, size = example_size(family), weights = weights),
      mle_fit(rep(x, weights), family, size = example_size(family))
    )
  }
})

test_that("equivalent encodings agree", {
  x <- c(1.3, 2.9, 4.1, 0.8)
  expect_same_fit(
    mle_weibull(intervals(c(0, x), c(1, x))),
    mle_weibull(intervals(c(NA, x), c(1, x)))
  )
  expect_same_fit(mle_gamma(intervals(x, x)), mle_gamma(x))
  expect_same_fit(mle_gamma(x, truncation = c(0, Inf)), mle_gamma(x))
  expect_same_fit(mle_poisson(intervals(c(1, 4), c(2, 5))), mle_poisson(c(2, 5)))
  expect_same_fit(
    mle_normal(x, truncation = cbind(rep(0, 4), Inf)),
    mle_normal(x, truncation = c(0, Inf))
  )
  # A value at the limit counts, and the exponential has no memory.
  expect_same_fit(mle_exponential(x, truncation = c(0.8, Inf)), mle_exponential(x - 0.8))
})

test_that("start-stop data are delayed entry", {
  skip_if_not_installed("survival")
  heart <- survival::heart
  fit <- mle_exponential(survival::Surv(heart$start, heart$stop, heart$event))
  expect_equal(coef(fit), c(rate = sum(heart$event) / sum(heart$stop - heart$start)))
})

test_that("the ends of a support are found under censoring", {
  # The likelihood (max - 8) / max^4 peaks at 32 / 3.
  rows <- intervals(c(1, 2, 5, 8), c(1, 2, 5, NA))
  expect_equal(coef(mle_uniform(rows, fixed = list(min = 0))), c(max = 32 / 3), tolerance = 1e-12)
  expect_equal(coef(mle_uniform(rows)), c(min = 1, max = 1 + 28 / 3), tolerance = 1e-12)
  expect_equal(coef(mle_pareto(rows)), c(shape = 3 / log(80), min = 1), tolerance = 1e-12)
})

test_that("censoring and truncation can leave no maximum", {
  no_mle <- function(fit, reason) expect_error(fit, reason, class = "yudo_error_no_mle")
  no_mle(mle_weibull(intervals(1:5, NA)), "right-censored")
  no_mle(mle_normal(intervals(NA, 1:5)), "left-censored")
  no_mle(mle_normal(intervals(1:3, 4:6)), "overlap")
  no_mle(mle_normal(intervals(1:5, NA), fixed = list(sd = 1)), "mean -> Inf")
  heavy <- 1 / ppoints(50)
  no_mle(mle_gamma(heavy, truncation = c(1, Inf)), "shape -> 0")
  no_mle(mle_normal(heavy, truncation = c(1, Inf)), "mean -> -Inf")
})

test_that("rounding far along a ridge does not turn the direction that is reported", {
  # The limit is an exponential distribution, whose rate is -mean / sd^2.
  reasons <- vapply(30:70, function(n) {
    tryCatch(mle_normal(1 / ppoints(n), truncation = c(1, Inf)), yudo_error = conditionMessage)
  }, "")
  expect_false(any(grepl("sd -> 0", reasons)))
  expect_gt(mean(grepl("mean -> -Inf, sd -> Inf", reasons)), 0.85)
})

test_that("a maximum is not passed over for the plateau beyond it", {
  # One count in five is above 0, so (1 - zero) (1 - exp(-lambda)) is 1 / 5.
  fit <- mle_zero_inflated_poisson(intervals(0, c(0, 0, 0, 0, Inf)), fixed = list(zero = 0.72))
  expect_equal(coef(fit), c(lambda = -log(1 - 0.2 / 0.28)))
})

test_that("a truncated fit prints the share outside its window", {
  fit <- mle_poisson(1:4, weights = c(32, 16, 6, 1), truncation = c(1, Inf))
  expect_output(print(fit), paste0(signif(100 * dpois(0, coef(fit)), 3), "%"), fixed = TRUE)
})

test_that("two cells cannot identify three parameters", {
  for (zeros in c(40, 48, 53)) {
    cells <- intervals(c(0, 0), c(0, Inf))[rep(1:2, c(zeros, 151 - zeros)), ]
    expect_error(
      mle_zero_inflated_negative_binomial(cells),
      "cannot identify",
      class = "yudo_error_no_mle"
    )
  }
})

test_that("heavy censoring does not hide a t maximum behind the normal limit", {
  seen <- c(
    -5.24447, -1.82186, -1.65912, -1.32721, -1.01108, -0.619336, -0.139496, -0.0821395, 0.172108,
    0.38459, 0.664717, 1.28873, 1.38163, 1.38613, 1.39033, 1.61075, 1.65088, 1.74915, 1.82883,
    1.9181, 1.99155, 2.00579, 2.01417, 2.07509, 2.17218
  )
  end <- 2.2471801
  loss <- function(p) {
    -sum(dt((seen - p[1]) / p[2], p[3], log = TRUE) - log(p[2])) -
      126 * pt((end - p[1]) / p[2], p[3], lower.tail = FALSE, log.p = TRUE)
  }
  top <- optim(c(5, 2, 5), loss, control = list(reltol = 1e-15, maxit = 5000))
  fit <- mle_t(intervals(c(seen, rep(end, 126)), c(seen, rep(Inf, 126))))
  expect_equal(unname(coef(fit)), top$par, tolerance = 1e-4)
})

test_that("a window's ends are matched by name", {
  x <- c(1.2, 3.4, 2.2, 5.1, 0.7)
  expected <- mle_normal(x, truncation = c(-Inf, 6))
  expect_same_fit(mle_normal(x, truncation = c(upper = 6, lower = NA)), expected)
  expect_same_fit(mle_normal(x, truncation = data.frame(upper = 6, lower = -Inf)), expected)
})

test_that("the share outside a window counts the whole numbers outside it", {
  fit <- mle_poisson(c(1, 1, 2, 3, 1), truncation = c(0.5, 4.5))
  share <- 1 - sum(dpois(1:4, coef(fit)))
  expect_output(print(fit), paste0(format(100 * share, digits = 3), "%"), fixed = TRUE)
})

test_that("NA is an open end of a window", {
  x <- c(1.2, 3.4, 2.2, 5.1, 1.7)
  expect_equal(coef(mle_exponential(x, truncation = c(1, NA))), c(rate = 1 / mean(x - 1)))
  expect_equal(coef(mle_exponential(x, truncation = cbind(x / 2, NA))), c(rate = 2 / mean(x)))
  expect_same_fit(mle_gamma(x, truncation = c(NA, NA)), mle_gamma(x))
  expect_same_fit(mle_gamma(x, truncation = c(NA, 9)), mle_gamma(x, truncation = c(0, 9)))
  expect_equal(mle_by(x, rep(1, 5), "normal", weights = c(1, NA, 1, 1, 1))$n, 4)
})
