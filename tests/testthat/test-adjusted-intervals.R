eight <- c(19.7, 39.2, 7.8, 12.8, 10.2, 7.2, 16.1, 5.7)
ends_of <- function(table) c(table$lower, table$upper)

test_that("default intervals are close to the exact ones", {
  fit <- mle_normal(ten_heights)
  student <- c(t.test(ten_heights)$conf.int)
  expect_equal(c(confint(fit, "mean")) - 173.3, student - 173.3, tolerance = 0.005)
  expect_equal(c(confint(fit, "var")), 224.1 / qchisq(c(0.975, 0.025), 9), tolerance = 0.01)
  factor <- qt(0.95, 7, qnorm(0.95) * sqrt(8)) / sqrt(8)
  expect_equal(
    ends_of(quantile_interval(mle_lognormal(eight), 0.95, side = "upper")),
    c(0, exp(mean(log(eight)) + factor * sd(log(eight)))), tolerance = 0.02
  )
  stopped <- data.frame(left = c(eight, rep(39.2, 12)), right = c(eight, rep(Inf, 12)))
  exact <- qgamma(c(0.025, 0.975), 8) / sum(stopped$left)
  expect_equal(c(confint(mle_exponential(stopped))), exact, tolerance = 0.002)
  rows <- mtcars[1:15, ]
  expect_equal(
    confint(mle_normal(mpg ~ wt + hp + qsec, data = rows))[1:4, ],
    confint(lm(mpg ~ wt + hp + qsec, rows)), tolerance = 0.02
  )
})

test_that("a few failures by a fixed time have the mid-p limits of a Poisson count", {
  rows <- data.frame(left = c(1:8 * 10 - 5, 80), right = c(1:8 * 10 - 5, Inf))
  fit <- mle_exponential(rows, weights = c(rep(1, 8), 2000))
  means <- c(confint(fit)) * (320 + 2000 * 80)
  expect_equal((ppois(7, means) + ppois(8, means)) / 2, c(0.975, 0.025), tolerance = 0.005)
})

# Given the standardised values, the pivot of a location and a scale has a known density (Lawless).
test_that("a Weibull shape has the limits of the exact conditional interval", {
  fit <- mle_weibull(eight)
  a <- coef(fit)[["shape"]] * log(eight / coef(fit)[["scale"]])
  density <- Vectorize(function(z) z^6 * exp(z * sum(a)) / mean(exp(z * a))^8)
  below <- function(z) integrate(density, 0, z)$value / integrate(density, 0, 10)$value
  ratios <- confint(fit, "shape") / coef(fit)[["shape"]]
  expect_equal(vapply(ratios, below, 0), c(0.025, 0.975), tolerance = 0.003)
})

test_that("an adjustment is the same for any form of the same data and quantity", {
  for (n in c(12, 600)) {
    x <- example_sample("weibull", n)
    limits <- confint(mle_weibull(c(x, x[1:5])))
    weighted <- mle_weibull(rev(x), weights = rev(1 + (seq_len(n) <= 5)))
    expect_equal(confint(weighted), limits, tolerance = 1e-7)
    expect_equal(confint(mle_weibull(c(x, x[1:5]) * 1e200)) / c(1, 1e200), limits, tolerance = 1e-7)
    as_function <- function_interval(weighted, function(shape) 1 / shape)
    expect_equal(1 / rev(ends_of(as_function)), unname(limits[1, ]), tolerance = 1e-6)
    own <- custom_family(
      "own", dweibull, pweibull, start = c(shape = 1, scale = 10), lower = 0, support = c(0, Inf)
    )
    expect_equal(confint(mle_fit(c(x, x[1:5]), own)), limits, tolerance = 1e-4)
  }
  expect_equal(
    confint(mle_binomial(c(1, 0, 2), size = c(2, 3, 5))), confint(mle_binomial(3, size = 10))
  )
})

test_that("a bound is one limit of the interval that misses twice as often", {
  fit <- mle_gamma(eight)
  names <- c("shape", "scale", "mean")
  for (method in c("adjusted", "profile", "wald")) {
    both <- confint(fit, names, 0.9, method)
    upper <- confint(fit, names, 0.95, method, side = "upper")
    expect_equal(upper, cbind(`0 %` = 0, both[, 2, drop = FALSE]))
    lower <- confint(fit, names, 0.95, method, side = "lower")
    expect_equal(lower, cbind(both[, 1, drop = FALSE], `100 %` = Inf))
    expect_equal(confint(fit, names, 0.05, method, side = "lower")[, 1], both[, 2])
  }
  median <- confint(mle_exponential(eight), level = 0.5, side = "upper")[2]
  expect_equal(median, qgamma(0.5, 8) / sum(eight), tolerance = 1e-3)
  refused(confint(fit, side = "left"), "side")
})

test_that("ends of the support have their exact intervals", {
  expect_equal(c(confint(mle_uniform(eight, fixed = list(min = 0)))), 39.2 / c(1, 0.05^(1 / 8)))
  expect_equal(c(confint(mle_uniform(eight), "max")), 5.7 + 33.5 / c(1, 0.05^(1 / 7)))
  total <- sum(log(eight / 5.7))
  limits <- unname(confint(mle_pareto(eight)))
  expect_equal(limits[1, ], qgamma(c(0.025, 0.975), 7) / total, tolerance = 0.005)
  expect_equal(limits[2, ], 5.7 * c(exp(-qf(0.95, 2, 14) * total / 56), 1), tolerance = 1e-6)
})

test_that("the most extreme data have exact bounds, with or without a maximum", {
  expect_equal(c(confint(mle_binomial(0, size = 30))), c(binom.test(0, 30)$conf.int))
  expect_equal(c(confint(mle_poisson(rep(0, 100)), side = "upper")), c(0, -log(0.05) / 100))
  running <- data.frame(left = rep(1000, 10), right = Inf)
  L <- likelihood(running, "weibull", fixed = list(shape = 2))
  expect_equal(c(confint(L, level = 0.9, side = "lower")), c(1000 * sqrt(10 / -log(0.1)), Inf))
  expect_equal(
    c(confint(likelihood(running, "exponential"), method = "profile")), c(0, qchisq(0.95, 1) / 2e4)
  )
  expect_identical(confint(likelihood(eight, "gamma")), confint(mle_gamma(eight)))
  expect_error(confint(likelihood(c(2, 2), "normal")), class = "yudo_error_no_mle")
})

test_that("a result says where it is the plain profile, and a boundary only widens it", {
  fit <- mle_laplace(eight)
  expect_identical(attr(confint(fit), "method"), c(location = "profile", scale = "adjusted"))
  expect_output(print(confint(fit)), "\nThe plain profile gives a limit in these rows: 1[.]$")
  expect_identical(confint(fit)[1, ], plain_confint(fit)[1, ])
  expect_output(print(quantile_interval(fit, 0.5)), "plain profile")
  at_edge <- mle_lomax(qweibull(ppoints(30), 1.1))
  expect_lt(confint(at_edge, "shape")[1], plain_confint(at_edge, "shape")[1])
  expect_identical(confint(at_edge, "shape")[2], Inf)
})

test_that("a singularity of the adjustment does not throw a limit far out", {
  fit <- mle_t(example_sample("t", 60, 61))
  upper <- function(...) predict(fit, c(2.9, 3, 3.1), "survival", "confidence", ...)$upper
  expect_equal(upper(), upper(method = "profile"), tolerance = 0.1)
})

test_that("the bootstrap is studentised, and refuses where it cannot work", {
  boot <- mle_boot(mle_normal(ten_heights), 20000, seed = 1)
  expect_equal(c(confint(boot, "var")), 224.1 / qchisq(c(0.975, 0.025), 9), tolerance = 0.04)
  expect_equal(confint(boot, "mean", side = "upper")[2] - 173.3, 2.893, tolerance = 0.04)
  saved <- boot <- mle_boot(mle_gamma(eight), 200, seed = 1)
  saved$se <- NULL
  expect_equal(confint(saved), confint(boot))
  expect_equal(c(confint(boot, "scale")), rev(1 / confint(boot, "rate")))

  refused(confint(mle_boot(mle_poisson(c(0, 0, 0)), 20)), "same estimate")
  refused(confint(mle_boot(mle_uniform(eight), 20, "nonparametric")), "end of the support")
  rare <- mle_binomial(1, size = 20)
  expect_message(limits <- confint(mle_boot(rare, 200, seed = 1)), "likelihood gives")
  expect_equal(c(limits), c(confint(rare)))
})

test_that("a part of the data with no events has the exact bound", {
  exact <- binom.test(0, 20)$conf.int[2]
  x <- qgamma(ppoints(20), 3)
  expect_equal(confint(mle_fit(x, hurdle_family("gamma")), "zero")[2], exact, tolerance = 1e-6)
  expect_equal(confint(mle_fit(x, cure_family("gamma")), "cure")[2], exact, tolerance = 1e-6)
  counts <- mle_zero_inflated_poisson(rep(8:12, 4))
  expect_equal(confint(counts, "zero", side = "upper")[2], 1 - 0.05^(1 / 20), tolerance = 1e-6)

  d <- data.frame(y = c(rep(0, 20), rep(0:1, 10)), g = gl(2, 20))
  first <- data.frame(g = "1")
  share <- predict(mle_binomial(y ~ g, data = d), first, interval = "confidence")
  expect_equal(share$upper, exact, tolerance = 1e-6)
  expect_null(attr(share, "method"))
  rate <- mean_interval(mle_poisson(y ~ g, data = d), newdata = first, side = "upper")
  expect_equal(rate$upper, -log(0.05) / 20, tolerance = 1e-6)
})

test_that("an edge that the data do not rule out for want of events keeps the normal cutoff", {
  fit <- mle_negative_binomial(qbinom(ppoints(200), 100, 0.05))
  expect_identical(fit$status, "boundary")
  at_limit <- update(fit, fixed = list(size = confint(fit, "size")[1]))
  expect_lt(fit$loglik - at_limit$loglik, 2.5)
})
