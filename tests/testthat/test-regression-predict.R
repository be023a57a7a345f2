new_speeds <- data.frame(speed = c(8, 21))

test_that("each type of prediction is that of the row's distribution", {
  fit <- mle_weibull(dist ~ speed, shape ~ speed, data = cars)
  b <- coef(fit)
  scale <- exp(b[[1]] + b[[2]] * new_speeds$speed)
  shape <- exp(b[[3]] + b[[4]] * new_speeds$speed)
  survival <- pweibull(30, shape, scale, lower.tail = FALSE)
  at <- function(...) predict(fit, new_speeds, ...)
  expect_equal(at(), scale * gamma(1 + 1 / shape))
  expect_equal(at("link"), log(scale))
  expect_equal(at("link", parameter = "shape"), log(shape))
  expect_equal(at("parameters"), data.frame(shape, scale))
  expect_equal(at("quantile", c(0.1, 0.9)), qweibull(c(0.1, 0.9), shape, scale))
  expect_equal(at("cdf", 30), 1 - survival)
  expect_equal(at("survival", 30), survival)
  expect_equal(at("density", 30), dweibull(30, shape, scale))
  expect_equal(at("hazard", 30), dweibull(30, shape, scale) / survival)
  expect_equal(at("cumhaz", 30), -log(survival))
  one <- new_speeds[1, , drop = FALSE]
  expect_equal(predict(fit, one, "cdf", 1:3), pweibull(1:3, shape[1], scale[1]))
  expect_equal(distribution(fit, one), distribution("weibull", shape = shape[1], scale = scale[1]))
  expect_equal(is.na(predict(fit, data.frame(speed = c(5, NA, 7)))), c(FALSE, TRUE, FALSE))
  expect_length(predict(fit, cars[0, ]), 0)
})

test_that("new data must be like the data", {
  fit <- mle_poisson(y ~ g + u, data = empty_level)
  refused(predict(fit, data.frame(g = "z", u = 0)), "`g` has the level \"z\"")
  refused(predict(fit, data.frame(g = "a")), "no column `u`")
  refused(predict(fit, data.frame(g = "a", u = Inf)), "`u` is infinite")
  refused(predict(fit, data.frame(g = "a", u = "1")), "`u` is a factor")
  refused(predict(fit, type = "cdf"), "Give `at`")
  refused(predict(fit, 1:3), "data frame")
  refused(distribution(fit), "newdata")
  refused(quantile(fit, 0.5), "newdata")
  hours <- data.frame(y = cars$dist, wait = as.difftime(cars$speed, units = "hours"))
  timed <- mle_normal(y ~ wait, data = hours)
  expect_equal(predict(timed, list(wait = as.difftime(240, units = "mins"))), fitted(timed)[1])
})

test_that("trials come from newdata, or from `size`", {
  fit <- mle_binomial(cbind(ncases, ncontrols) ~ agegp, data = esoph)
  chance <- fitted(exact_glm(cbind(ncases, ncontrols) ~ agegp, binomial, esoph))
  expect_same_numbers(predict(fit, esoph), chance * (esoph$ncases + esoph$ncontrols))
  expect_same_numbers(predict(fit, esoph["agegp"], "response"), chance)
  expect_same_numbers(predict(fit, esoph, size = ncases), chance * esoph$ncases)
  refused(predict(fit, esoph["agegp"]), "`size`")
})

test_that("intervals agree with those of the linear model", {
  fit <- mle_normal(dist ~ speed, data = cars)
  peer <- lm(dist ~ speed, cars)
  for (interval in c("confidence", "prediction")) {
    expect_same_numbers(
      predict(fit, new_speeds, interval = interval), predict(peer, new_speeds, interval = interval),
      tolerance = 5e-3
    )
  }
  few <- mtcars[1:15, ]
  expect_same_numbers(
    predict(mle_normal(mpg ~ wt + hp, data = few), mtcars[16, ], interval = "prediction"),
    predict(lm(mpg ~ wt + hp, few), mtcars[16, ], interval = "prediction"), 1e-5
  )
  # The profile likelihood of a mean is a function of its t statistic.
  exact <- predict(peer, new_speeds, se.fit = TRUE)
  margin <- exact$se.fit * sqrt(48 * expm1(qchisq(0.95, 1) / 50))
  found <- predict(fit, new_speeds, "link", interval = "confidence", method = "profile")
  expect_same_numbers(found[-1], c(exact$fit - margin, exact$fit + margin), 1e-6)
  for (found in list(
    mean_interval(fit, newdata = new_speeds, method = "profile"),
    quantile_interval(fit, 0.5, newdata = new_speeds, method = "profile"),
    function_interval(fit, function(mean) mean, newdata = new_speeds, method = "profile")
  )) {
    expect_same_numbers(found$upper, exact$fit + margin, 1e-6)
  }
  refused(predict(fit, data.frame(speed = 1:1001), interval = "confidence"), "wald")
})

test_that("a boundary fit gives the limits", {
  fit <- mle_poisson(y ~ g + u, data = empty_level)
  rest <- exact_glm(y ~ g + u, poisson, empty_level[-(1:4), ])
  expect_same_numbers(fitted(fit), c(0, 0, 0, 0, fitted(rest)))
  found <- predict(fit, data.frame(g = "a", u = 0), interval = "confidence", method = "profile")
  expect_true(found$lower == 0 && found$upper > 0 && found$upper < 1)
  expect_true(all(simulate(fit, 5, seed = 1)[1:4, ] == 0))
  expect_true(all(is.finite(residuals(fit, seed = 1))))
  expect_output(print(summary(fit)), "Boundary fit")
  tame <- data.frame(y = c(4, 5, 4, 6, 5, 6, 7, 6), u = 1:8)
  limit <- distribution(mle_negative_binomial(y ~ u, data = tame), list(u = 2))
  expect_equal(limit, distribution(mle_poisson(y ~ u, data = tame), list(u = 2)))
})

test_that("an aliased coefficient is NA, and changes nothing else", {
  rows <- transform(cars, twice = 2 * speed)
  fit <- mle_normal(dist ~ speed + twice, data = rows)
  plain <- mle_normal(dist ~ speed, data = rows)
  expect_equal(is.na(confint(fit)[, 1]), is.na(coef(fit)))
  expect_equal(confint(fit)[-3, ], confint(plain), tolerance = 1e-6)
  expect_equal(vcov(fit, complete = FALSE), vcov(plain))
  expect_equal(expect_silent(predict(fit, rows)), fitted(plain))
  expect_warning(predict(fit, list(speed = 1, twice = 5)), "aliased")
  expect_output(print(mle_boot(fit, 20, seed = 1)), "speed")
})

test_that("residuals and samples use each row's distribution and window", {
  fit <- mle_normal(dist ~ speed, data = cars, truncation = cbind(dist - 20, Inf))
  p <- predict(fit, type = "parameters")
  hidden <- pnorm(cars$dist - 20, p$mean, p$sd)
  expect_equal(residuals(fit), qnorm((pnorm(cars$dist, p$mean, p$sd) - hidden) / (1 - hidden)))
  draws <- as.matrix(simulate(fit, 200, seed = 1))
  shares <- (pnorm(draws, p$mean, p$sd) - hidden) / (1 - hidden)
  expect_gt(ks.test(shares, "punif")$p.value, 0.01)
})

test_that("bootstraps spread as the standard errors say", {
  fit <- mle_poisson(breaks ~ wool + tension, data = warpbreaks)
  se <- function(x) sqrt(diag(vcov(x)))
  expect_equal(se(mle_boot(fit, 500, seed = 1)), se(fit), tolerance = 0.1)
  rows <- mle_boot(fit, 500, "nonparametric", seed = 1)
  expect_true(all(confint(rows)[, 1] < coef(fit) & coef(fit) < confint(rows)[, 2]))
  skip_if_not_installed("sandwich")
  expect_equal(se(rows), sqrt(diag(sandwich::sandwich(fit))), tolerance = 0.1)
})

test_that("gof_test() measures the residuals, and finds overdispersion", {
  fit <- mle_normal(dist ~ speed, data = cars)
  distance <- suppressWarnings(ks.test(residuals(fit), "pnorm")$statistic)
  expect_same_numbers(gof_test(fit, 19, "ks", seed = 1)$statistic, distance)
  counts <- mle_poisson(breaks ~ wool + tension, data = warpbreaks)
  expect_equal(gof_test(counts, 99, seed = 1)$p.value, 0.01)
  expect_gt(gof_test(update(counts, family = "negative_binomial"), 99, seed = 1)$p.value, 0.05)
})

test_that("plots show the data, the quantiles and the residuals", {
  withr::local_pdf(NULL)
  fit <- mle_gamma(dist ~ speed, data = cars)
  drawn <- lapply(plot(fit, probs = 0.9)$layers, `[[`, "data")
  expect_equal(drawn$data$y, cars$dist)
  expect_equal(drawn$fit$y, predict(fit, list(speed = drawn$fit$x), "quantile", 0.9))
  two <- mle_poisson(y ~ g + u, data = empty_level)
  expect_named(plot(two, seed = 1), c("residuals", "qq"))
  refused(plot(two, type = "quantiles"), "one covariate")
  skip_if_not_installed("ggplot2")
  expect_s3_class(ggplot2::ggplotGrob(ggplot2::autoplot(update(two, . ~ g))), "gtable")
})

test_that("a binary response is drawn with its fitted probability", {
  curve <- layer_of(drawn(plot(mle_bernoulli(am ~ wt, data = mtcars))), "fit")
  peer <- exact_glm(am ~ wt, binomial, mtcars)
  expect_same_numbers(curve$y, predict(peer, data.frame(wt = curve$x), "response"))
})

test_that("each row of newdata has its survival curve and its hazard", {
  fit <- mle_exponential(dist ~ speed + I(speed > 15), data = cars)
  rows <- data.frame(speed = c(10, 20))
  rate <- 1 / predict(exact_glm(dist ~ speed + I(speed > 15), Gamma("log"), cars), rows, "response")
  layers <- drawn(plot(fit, newdata = rows))$layers
  expect_identical(unname(sapply(layers, `[[`, "label")), c("speed = 10", "speed = 20"))
  expect_same_numbers(layers[[2]]$data$y, exp(-rate[2] * layers[[2]]$data$x), 1e-6)
  hazard <- layer_of(drawn(plot(fit, type = "hazard", newdata = rows)), "fit")
  expect_same_numbers(range(hazard$y), rate[c(1, 1)], 1e-6)
  refused(plot(fit, type = "survival"), "one to eight rows")
  refused(plot(fit, type = "qq", newdata = rows), "newdata")
  expect_length(drawn(plot(mle_weibull(len ~ supp, ToothGrowth), type = "survival"))$layers, 2)
})

test_that("habits from other packages are met with the remedy", {
  fit <- mle_gamma(dist ~ speed, data = cars)
  refused(predict(fit, se.fit = TRUE), "interval = ")
  refused(predict(fit, type = "quantile", p = 0.5), "as `at`")
  refused(mle_fit(dist ~ speed, data = cars, dist = "weibull", family = "gamma"), "Use `family`")
  refused(mle_poisson(dist ~ 1, offset = log(speed), data = cars), "offset\\(\\) in the formula")
  refused(mle_fit(am ~ wt, binomial, data = mtcars), "name in quotes")
  refused(mle_by(len ~ supp, data = ToothGrowth, family = "normal"), "use mle_fit")
  refused(confint(mle_by(ToothGrowth$len, ToothGrowth$supp, "normal")), "grouped_fits")
  refused(mle_compare(list(fit, fit)), "AIC")
  expect_output(print(mle_logistic(am ~ wt, data = mtcars)), "mle_bernoulli")
})

test_that("a regression's curves have bands, and one with no covariates is drawn as a plain fit", {
  fit <- mle_weibull(len ~ supp, ToothGrowth)
  band <- layer_of(drawn(plot(fit, newdata = data.frame(supp = "OJ"), level = 0.9)), "band")
  k <- 60
  limits <- predict(fit, data.frame(supp = "OJ"), "survival", band$x[k], "confidence", 0.9)
  expect_same_numbers(band$y[band$x == band$x[k]], limits[c("lower", "upper")], 0.01)
  refused(plot(fit, level = 0.9), "level")

  points <- function(fit, ...) lapply(drawn(plot(fit, ...))$layers, `[[`, "data")
  expect_equal(
    points(mle_gev(Nile ~ 1), type = "return_level", periods = c(2, 50)),
    points(mle_gev(Nile), type = "return_level", periods = c(2, 50))
  )
  shape <- list(shape = 2)
  expect_equal(
    points(mle_weibull(rivers ~ 1, fixed = shape), type = "probability"),
    points(mle_weibull(rivers, fixed = shape), type = "probability")
  )
})
