test_that("`resolution` makes each exact value an interval, and leaves the censored ones", {
  x <- round(precip / 10, 1)
  L <- likelihood(x, "gamma", resolution = 0.1)
  expect_equal(
    L(shape = 4, rate = 1.3, log = TRUE),
    sum(log(pgamma(x + 0.05, 4, 1.3) - pgamma(x - 0.05, 4, 1.3)))
  )
  rows <- data.frame(left = c(0, 2, 3, NA), right = c(0, 2, NA, NA))
  L <- likelihood(rows, "exponential", resolution = c(1, 2, 1, NA), weights = 1:4, na.rm = TRUE)
  expect_equal(L(rate = 1, log = TRUE), log(pexp(0.5)) + 2 * log(pexp(3) - pexp(1)) - 3 * 3)
  expect_output(print(L), "rounded, 3 censored, weighted")

  model <- mle_normal(x, resolution = 0.1)$model
  expect_length(intersect(model$x, model$right), sum(diff(sort(unique(x))) < 0.11))
})

test_that("`resolution` is refused where it has no meaning", {
  refused(mle_poisson(1:5, resolution = 1), "counts")
  refused(mle_fit(cbind(1:5, c(2, 1, 5, 3, 3)), "mvnormal", resolution = 1), "resolution")
  refused(mle_normal(1:5, resolution = 1e-30), "finer than a double")
  for (bad in list(0, -1, NA, Inf, "1", 1:2)) refused(mle_normal(1:5, resolution = bad), "resolu")
})

test_that("a fit above a threshold is that of the excesses, on the data's own scale", {
  fit <- mle_gpd(rivers, threshold = 500)
  excesses <- mle_gpd(rivers[rivers > 500] - 500)
  expect_equal(coef(fit), coef(excesses))
  expect_equal(logLik(fit), logLik(excesses))
  expect_equal(confint(fit), confint(excesses), tolerance = 1e-6)
  expect_equal(quantile(fit, c(0, 0.9)), 500 + quantile(excesses, c(0, 0.9)))
  expect_identical(cdf(distribution(fit), 499), 0)
  expect_identical(fit$model$total, 141)
  expect_output(print(fit), "57 observations (those above 500, out of 141)", fixed = TRUE)
  expect_identical(coef(unserialize(serialize(fit, NULL))), coef(fit))

  ended <- function(x, at) data.frame(left = pmin(x, at), right = ifelse(x > at, NA, x))
  weights <- rep(1:3, 47)
  above <- rivers > 500
  expect_equal(
    coef(mle_gpd(ended(rivers, 2000), threshold = 500, weights = weights)),
    coef(mle_gpd(ended(rivers[above] - 500, 1500), weights = weights[above]))
  )
})

test_that("a threshold moves to the limit between rounded values", {
  x <- round(rivers, -1)
  fit <- mle_gpd(x, threshold = 500, resolution = 10)
  expect_identical(fit$model$threshold, 505)
  expect_equal(coef(fit), coef(mle_gpd(x[x > 500] - 505, resolution = 10)))
  expect_identical(update(fit, resolution = NULL)$model$threshold, 500)
})

test_that("`threshold` is refused where it has no meaning", {
  refused(mle_weibull(rivers, threshold = 500), "for the gpd")
  refused(mle_weibull3(rivers, threshold = 100), "fixed")
  refused(mle_gpd(rivers, threshold = 5000), "No value")
  refused(mle_gpd(c(rivers, NA), threshold = 500), "missing")
  refused(mle_gpd(data.frame(left = 1:3, right = c(1, NA, 3)), threshold = 2.5), "row 2")
  for (bad in list(NA, Inf, "1", 1:2)) refused(mle_gpd(rivers, threshold = bad), "threshold")
})

test_that("update(), mle_by() and mle_compare() take both arguments", {
  fit <- mle_gpd(rivers, threshold = 500)
  expect_equal(coef(update(fit, threshold = 300)), coef(mle_gpd(rivers, threshold = 300)))
  expect_equal(coef(update(fit, threshold = NULL, family = "gamma")), coef(mle_gamma(rivers)))
  expect_equal(mle_by(rivers, rep(1, 141), "gpd", threshold = 500)$shape, coef(fit)[["shape"]])
  expect_equal(mle_compare(rivers, threshold = 500)$loglik, fit$loglik)

  rounded <- mle_gamma(rivers, resolution = 100)
  expect_equal(update(rounded, fixed = NULL)$loglik, rounded$loglik)
  by_column <- mle_by(cbind(rivers, rivers), family = "gamma", resolution = rep(100, 141))
  expect_equal(by_column$loglik, rep(rounded$loglik, 2))
  expect_equal(mle_compare(rivers, "gamma", resolution = 100)$loglik, rounded$loglik)
})
