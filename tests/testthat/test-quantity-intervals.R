limits_of <- function(table) c(table$lower, table$upper)

test_that("each interval is that of the same function written by hand", {
  fit <- mle_weibull(precip)
  agree <- function(table, fun, ...) {
    expect_equal(
      unlist(table[c("estimate", "lower", "upper")]), unlist(function_interval(fit, fun, ...)),
      tolerance = 1e-5
    )
  }
  partial <- function(x, shape, scale, ...) {
    scale * gamma(1 + 1 / shape) * pgamma((x / scale)^shape, 1 + 1 / shape, ...)
  }
  left <- function(x, shape, scale) pweibull(x, shape, scale, lower.tail = FALSE)
  for (method in c("adjusted", "profile", "wald")) {
    agree(mean_interval(fit, method = method), \(shape, scale) partial(Inf, shape, scale),
      method = method
    )
    agree(predict(fit, 20, "survival", "confidence", method = method), \(shape, scale) {
      left(20, shape, scale)
    }, method = method)
  }
  agree(mean_interval(fit, limit = 30), \(shape, scale) {
    partial(30, shape, scale) + 30 * left(30, shape, scale)
  })
  agree(tail_mean_interval(fit, 0.9), \(shape, scale) {
    partial(qweibull(0.9, shape, scale), shape, scale, lower.tail = FALSE) / 0.1
  })
  agree(quantile_interval(fit, 0.5, given = c(40, Inf)), \(shape, scale) {
    qweibull(left(40, shape, scale) / 2, shape, scale, lower.tail = FALSE)
  })
  agree(predict(fit, 50, "cumhaz", "confidence"), \(shape, scale) (50 / scale)^shape)
  agree(predict(fit, 50, "hazard", "confidence"), \(shape, scale) shape / 50 * (50 / scale)^shape)
  agree(predict(fit, 50, "density", "confidence"), \(shape, scale) dweibull(50, shape, scale))
  expect_equal(
    log(limits_of(predict(fit, 200, "survival", "confidence"))[2]),
    -predict(fit, 200, "cumhaz", "confidence")$lower,
    tolerance = 1e-4
  )
})

test_that("the default interval of a mean is close to the exact one", {
  expect_equal(
    limits_of(mean_interval(mle_normal(ten_heights))) - 173.3,
    as.vector(t.test(ten_heights)$conf.int) - 173.3,
    tolerance = 0.02
  )
  x <- c(3.1, 0.4, 7.7, 1.9, 5.2, 0.8)
  bound <- mean_interval(mle_exponential(x), side = "upper")
  expect_equal(limits_of(bound), c(0, 2 * sum(x) / qchisq(0.05, 12)), tolerance = 0.01)
  safe <- predict(mle_exponential(x), 0.5, "survival", "confidence", 0.9, side = "lower")
  expect_equal(limits_of(safe), c(exp(-0.5 * qchisq(0.9, 12) / (2 * sum(x))), 1), tolerance = 0.002)
})

test_that("a mean that may not exist has an infinite limit", {
  pareto_mean <- function(shape) ifelse(shape > 1, shape / (shape - 1), Inf)
  for (shape in c(0.4, 0.9, 1.2, 4)) {
    fit <- mle_pareto((1 - ppoints(25))^(-1 / shape), fixed = list(min = 1))
    found <- mean_interval(fit)
    expect_equal(found$estimate, pareto_mean(coef(fit)[["shape"]]))
    expect_equal(limits_of(found), pareto_mean(rev(as.vector(confint(fit)))), tolerance = 1e-4)
  }
  light <- mle_gpd(qexp(ppoints(40)))
  expect_equal(
    limits_of(mean_interval(light)),
    limits_of(function_interval(light, \(scale, shape) scale / (1 - shape))),
    tolerance = 1e-4
  )
  expect_identical(limits_of(mean_interval(mle_t(qt(ppoints(40), 1.3)))), c(-Inf, Inf))
  fit <- mle_t(qt(ppoints(200), 5))
  expect_equal(limits_of(mean_interval(fit)), as.vector(confint(fit, "location")), tolerance = 1e-4)
  expect_identical(unname(unlist(mean_interval(mle_cauchy(precip)))), c(NaN, -Inf, Inf))
  expect_identical(tail_mean_interval(mle_cauchy(precip), 0.9)$lower, Inf)
})

test_that("a custom family's mean is seen to be unbounded", {
  own <- custom_family(
    "own", \(x, a) a * (1 + x)^(-a - 1), \(q, a) 1 - (1 + q)^-a, \(p, a) (1 - p)^(-1 / a) - 1,
    start = c(a = 2), lower = 0, support = c(0, Inf)
  )
  for (shape in c(0.8, 1.3)) {
    x <- (1 - ppoints(20))^(-1 / shape) - 1
    built_in <- mean_interval(mle_lomax(x, fixed = list(scale = 1)))
    expect_identical(built_in$upper, Inf)
    expect_equal(mean_interval(mle_fit(x, own)), built_in, tolerance = 1e-4)
  }
})

test_that("a probability past the fitted end of the support still has an upper limit", {
  fit <- mle_gpd(4 * (1 - (1 - ppoints(40))^0.25))
  beyond <- quantile(fit, 1, names = FALSE) + 0.3
  found <- predict(fit, c(beyond, -1, NA), "survival", "confidence", method = "profile")
  expect_identical(c(found$estimate, found$lower), c(0, 1, NA, 0, 1, NA))
  inverse <- quantile_interval(fit, 1 - found$upper[1], method = "profile")
  expect_equal(inverse$upper, beyond, tolerance = 1e-4)
})

test_that("counts have intervals, at a boundary and with trials too", {
  fit <- mle_poisson(discoveries)
  expect_equal(limits_of(mean_interval(fit)), as.vector(confint(fit)), tolerance = 1e-6)
  expect_equal(
    limits_of(predict(fit, 0, interval = "confidence")), exp(-rev(as.vector(confint(fit)))),
    tolerance = 1e-5
  )
  expect_identical(quantile_interval(fit, 0.01, given = c(2, Inf))$upper, 2)
  none <- mle_binomial(0, size = 30)
  expect_equal(
    limits_of(mean_interval(none, size = 10)), 10 * as.vector(confint(none)), tolerance = 1e-5
  )
})

test_that("a return level is a quantile, and above a threshold allows for the rate", {
  fit <- mle_gev(Nile)
  expect_equal(
    return_level(fit, c(10, 100))[-1], quantile_interval(fit, c(0.9, 0.99))[-1],
    tolerance = 1e-5
  )
  expect_equal(return_level(fit, 25, per_year = 4)[-1], return_level(fit, 100)[-1])
  refused(return_level(fit, 1), "more than 1 observation")

  x <- as.vector(-diff(log(EuStockMarkets[, "DAX"]))) * 100
  excess <- x[x > 1.5] - 1.5
  likelihood <- custom_likelihood(
    function(level, shape, rate) {
      scale <- (level - 1.5) * shape / ((260 * rate)^shape - 1)
      if (any(1 + shape * excess / scale <= 0) || scale <= 0) return(-Inf)
      sum(-log(scale) - (1 + 1 / shape) * log1p(shape * excess / scale)) +
        dbinom(length(excess), length(x), rate, log = TRUE)
    },
    start = c(level = 3.5, shape = 0.1, rate = 0.05), lower = c(level = 1.5, rate = 0.01),
    upper = c(rate = 1)
  )
  by_hand <- mle_fit(likelihood)
  above <- mle_gpd(x, threshold = 1.5)
  found <- return_level(above, 1, per_year = 260, method = "profile")
  expect_equal(found$estimate, coef(by_hand)[["level"]], tolerance = 1e-6)
  expect_equal(
    limits_of(found), as.vector(confint(by_hand, "level", method = "profile")), tolerance = 1e-5
  )
  refused(return_level(above, 10), "threshold itself is passed once in")
})

test_that("a truncated fit's results say what they describe, and augment() keeps to the window", {
  x <- precip[precip > 30]
  fit <- mle_normal(x, truncation = c(30, Inf))
  expect_output(print(mean_interval(fit)), "whole distribution")
  expect_output(print(mean_interval(fit, given = c(30, Inf))), "only the values in the window")
  expect_equal(mean(fit, given = c(30, Inf)), mean(x))
  skip_if_not_installed("generics")
  rows <- generics::augment(fit)
  expect_equal(qnorm(rows$.cdf), rows$.resid)
  expect_equal(sum(log(rows$.density)), fit$loglik)
  expect_equal(generics::augment(fit, newdata = c(20, x[[1]]))$.cdf, c(0, rows$.cdf[1]))
  counts <- mle_poisson(c(1, 2, 2, 3, 5), truncation = cbind(c(1, 1, 2, 2, 0), 9))
  expect_equal(sum(log(generics::augment(counts)$.density)), counts$loglik)
})

test_that("a comparison's distribution is the mixture of its candidates", {
  x <- c(1.4, 2.2, 3.9, 5.1, 8.3, 12, 17, 26, 41, 75)
  ranking <- mle_compare(x, c("gamma", "lognormal", "weibull"))
  fits <- compared_fits(ranking)
  average <- function(f, ...) sum(ranking$weight * vapply(fits, f, 0, ...))
  d <- distribution(ranking)
  expect_equal(cdf(d, 7), average(cdf, 7))
  expect_equal(density(d, 7), average(density, 7))
  expect_equal(mean(ranking), average(mean))
  expect_equal(average(cdf, quantile(ranking, 0.05)), 0.05)
  expect_equal(cdf(ranking, 7, given = c(3, 20)), average(cdf, 7, given = c(3, 20)))
  expect_equal(mean(simulate(d, 2e4, seed = 1) < 7), cdf(d, 7), tolerance = 0.03)
  expect_equal(integrate_density(d)$value, 1)
  expect_equal(
    quantile_interval(ranking[2, ], 0.05), quantile_interval(fits[[2]], 0.05), tolerance = 1e-6
  )

  # At each limit, the candidates' one-sided p-values average to the chance of a miss.
  found <- quantile_interval(ranking, 0.05)
  for (side in c("lower", "upper")) {
    p_value <- function(fit) {
      miss <- function(p) quantile_interval(fit, 0.05, 1 - p, side = side)[[side]] - found[[side]]
      uniroot(miss, c(1e-6, 0.4), tol = 1e-8)$root
    }
    expect_equal(average(p_value), 0.025, tolerance = 1e-3)
  }
  expect_output(print(mean_interval(mle_compare(x, c("gamma", "cauchy")))), "has none: cauchy")
  counts <- quantile_interval(mle_compare(discoveries, c("poisson", "negative_binomial")), 0.9)
  expect_identical(limits_of(counts), round(limits_of(counts)))
  expect_true(counts$lower <= counts$estimate && counts$estimate <= counts$upper)
})

test_that("grouped_fits() gives the fits behind the rows", {
  table <- mle_by(chickwts$weight, chickwts$feed, "gamma")
  fits <- grouped_fits(table[order(table$shape), c("group", "shape")])
  expect_named(fits, as.character(table$group[order(table$shape)]))
  expect_equal(coef(fits$soybean), coef(mle_gamma(chickwts$weight[chickwts$feed == "soybean"])))
  two_ways <- mle_by(warpbreaks$breaks, warpbreaks[c("wool", "tension")], "poisson")
  expect_equal(vapply(grouped_fits(two_ways), coef, 0, USE.NAMES = FALSE), two_ways$lambda)
  columns <- grouped_fits(mle_by(cbind(a = c(1, 3, 2), b = 2, a = c(5, 9, 6)), family = "normal"))
  expect_null(columns$b)
  expect_equal(coef(columns[[3]])[["mean"]], 20 / 3)
  refused(grouped_fits(table["shape"]), "grouping columns")
})
