test_that("quantile() and predict() use the fitted distribution", {
  fit <- mle_exponential(precip)
  rate <- 1 / mean(precip)
  expect_equal(
    quantile(fit, c(0.1, 0.995)), c(`10%` = qexp(0.1, rate), `99.5%` = qexp(0.995, rate))
  )
  expect_equal(predict(fit), unname(dexp(precip, rate)))
  expect_equal(predict(fit, c(1, 1e5), "hazard"), c(rate, rate))
  expect_equal(predict(fit, 50, "survival"), exp(-50 * rate))
  expect_equal(predict(mle_geometric(c(0, 2, 7)), 0:1, "hazard"), c(0.25, 0.25))
  expect_equal(predict(mle_binomial(c(1, 5), size = c(4, 8))), dbinom(c(1, 5), c(4, 8), 0.5))
  expect_identical(quantile(mle_negative_binomial(2:4), 0.9, names = FALSE), qpois(0.9, 3))
})

test_that("simulate() keeps each row's window, size and weight", {
  fit <- mle_exponential(
    c(1.5, 30, 2001), truncation = cbind(c(1, 20, 2000), c(2, Inf, Inf)), weights = c(1, 2, 1)
  )
  samples <- simulate(fit, 300, seed = 1)
  expect_identical(dim(samples), c(4L, 300L))
  expect_identical(samples, simulate(fit, 300, seed = 1))
  excess <- as.matrix(samples) - c(1, 20, 20, 2000)
  expect_true(all(excess >= 0) && all(excess[1, ] <= 1))
  expect_gt(ks.test(excess[-1, ], "pexp", coef(fit))$p.value, 0.001)
  expect_true(all(simulate(mle_binomial(c(1, 90), size = c(1, 100)), 50, seed = 1)[1, ] <= 1))
  refused(simulate(fit, 1e12), "nsim")
})

test_that("quantile residuals are exact far out, and normal under every true distribution", {
  x <- c(qnorm(ppoints(5000)), 1e6)
  fit <- mle_normal(x)
  expect_equal(residuals(fit), (x - coef(fit)[[1]]) / coef(fit)[[2]], tolerance = 1e-6)
  for (family in names(example_parameters)) {
    x <- example_sample(family, 500)
    limits <- quantile(example_distribution(family), c(0.2, 0.8))
    x <- x[x >= limits[1]]
    data <- data.frame(left = pmin(x, limits[2]), right = ifelse(x > limits[2], Inf, x))
    fit <- mle_fit(
      data, family, size = example_size(family),
      truncation = example_window(family, limits[1], Inf), fixed = example_parameters[[family]]
    )
    expect_gt(ks.test(residuals(fit, seed = 1), "pnorm")$p.value, 1e-4, label = family)
  }
})

test_that("update() changes what it is given, and keeps the rest", {
  fit <- mle_weibull(
    c(precip, NA), weights = 1:71, truncation = c(5, Inf), fixed = list(shape = 2), na.rm = TRUE
  )
  expect_equal(coef(update(fit)), coef(fit))
  expect_equal(
    coef(update(fit, family = "gamma", fixed = NULL)),
    coef(mle_gamma(precip, weights = 1:70, truncation = c(5, Inf)))
  )
  refused(update(fit, x = rivers), "weights")
  refused(update(fit, weight = NULL), "Did you mean")
})

test_that("broom's verbs work, in a dplyr pipeline too", {
  skip_if_not_installed("broom")
  skip_if_not_installed("dplyr")
  fit <- mle_normal(c(ten_heights, NA), na.rm = TRUE)
  expect_equal(broom::tidy(fit, conf.int = TRUE)$conf.high, unname(confint(fit)[, 2]))
  expect_equal(broom::glance(fit)$AIC, AIC(fit))
  expect_equal(broom::augment(fit)$.resid, (c(ten_heights, NA) - 173.3) / sqrt(22.41))
  by_feed <- chickwts |>
    dplyr::group_by(feed) |>
    dplyr::group_modify(\(rows, key) broom::tidy(mle_exponential(rows$weight)))
  expect_equal(by_feed$estimate, as.vector(1 / tapply(chickwts$weight, chickwts$feed, mean)))
  best <- dplyr::filter(mle_compare(precip), family == "gamma")
  expect_equal(coef(compared_fits(best)$gamma), coef(mle_gamma(precip)))
})

test_that("sandwich and lmtest take fits", {
  skip_if_not_installed("sandwich")
  skip_if_not_installed("lmtest")
  x <- as.vector(discoveries)
  for (weights in list(rep(1, 100), rep(1:2, 50), rep(c(0.5, 2), 50))) {
    mean <- weighted.mean(x, weights)
    robust <- sandwich::sandwich(mle_poisson(x, weights = weights))
    expect_equal(c(robust), sum((weights * (x - mean))^2) / sum(weights)^2)
  }
  data <- data.frame(left = pmin(precip, 45), right = ifelse(precip > 45, Inf, precip))
  scores <- sandwich::estfun(mle_gamma(data, truncation = c(5, Inf)))
  expect_lt(max(abs(colSums(scores) / colSums(abs(scores)))), 1e-8)
  own <- custom_family(
    "own", dgamma, pgamma, start = c(shape = 1, rate = 1), lower = 0, support = c(0, Inf)
  )
  expect_equal(
    sandwich::estfun(mle_fit(data, own, truncation = c(5, Inf))), scores, tolerance = 1e-6
  )
  refused(sandwich::estfun(mle_uniform(precip)))

  fits <- list(mle_gumbel(Nile), mle_gev(Nile))
  expect_equal(lmtest::lrtest(fits[[1]], fits[[2]])[2, 5], anova(fits[[1]], fits[[2]])[2, 5])
})

test_that("augment() describes new values if it is given them", {
  skip_if_not_installed("generics")
  fit <- mle_exponential(precip)
  at <- c(10, 50)
  expect_equal(
    generics::augment(fit, newdata = data.frame(rain = at)),
    data.frame(rain = at, .density = dexp(at, coef(fit)), .cdf = pexp(at, coef(fit)))
  )
})
