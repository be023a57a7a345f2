yearly <- data.frame(
  y = as.numeric(Nile)[1:40], year = 1971:2010, time = 1.6e9 + 3600 * (1:40), u = sin(1:40)
)

test_that("the intervals of predictions need no centring", {
  rows <- yearly[c(1, 2, 20, 40), ]
  for (formula in list(y ~ year + I(year^2), y ~ time)) {
    expect_same_numbers(
      predict(mle_normal(formula, data = yearly), rows, interval = "confidence"),
      predict(lm(formula, yearly), rows, interval = "confidence"), 1e-3
    )
  }
  fit <- mle_poisson(y ~ year + I(year^2) + u, data = yearly, fixed = list(u = 0.1))
  peer <- exact_glm(y ~ poly(year, 2) + offset(0.1 * u), poisson, yearly)
  peer <- predict(peer, rows, type = "response", se.fit = TRUE)
  upper <- peer$fit + qnorm(0.975) * peer$se.fit
  expect_same_numbers(predict(fit, rows, interval = "confidence", method = "wald")$upper, upper)
  expect_same_numbers(mean_interval(fit, newdata = rows, method = "wald")$upper, upper)
})

test_that("the interval of a function of the coefficients needs no centring", {
  fit <- mle_normal(y ~ year + I(year^2), data = yearly)
  limits <- function_interval(fit, function(b) sum(b[1:3] * 1971^(0:2)))
  peer <- predict(lm(y ~ poly(year, 2), yearly), yearly[1, ], interval = "confidence")
  expect_same_numbers(limits[c("estimate", "lower", "upper")], peer, 1e-3)
})

test_that("a timestamp that spans a minute has the intervals of its seconds", {
  set.seed(1)
  data <- data.frame(time = 1.7e9 + runif(50, 0, 60))
  data$seconds <- data$time - 1.7e9
  data$y <- rgamma(50, 5) * exp(data$seconds / 60)
  rows <- data[1:3, ]
  peer <- lm(y ~ seconds, data)
  fit <- mle_normal(y ~ time, data = data)
  for (interval in c("confidence", "prediction")) {
    expect_same_numbers(
      predict(fit, rows, interval = interval), predict(peer, rows, interval = interval), 5e-3
    )
  }
  expect_same_numbers(confint(fit, "time"), confint(peer, "seconds"), 1e-3)
  expect_same_numbers(confint(fit, "(Intercept)"), -1.7e9 * rev(confint(peer, "seconds")), 1e-3)
  expect_same_numbers(hatvalues(fit), hatvalues(peer), 1e-6)

  fits <- lapply(list(y ~ time, y ~ seconds), mle_weibull, data = data)
  for (limits in list(
    function(fit) predict(fit, rows, interval = "prediction"),
    function(fit) predict(fit, rows, "link", interval = "confidence"),
    function(fit) function_interval(fit, function(shape, scale) scale / shape, newdata = rows)
  )) {
    expect_same_numbers(limits(fits[[1]]), limits(fits[[2]]), 1e-5)
  }

  skip_if_not_installed("sandwich")
  expect_equal(sandwich::vcovHC(fit)[2, 2], sandwich::vcovHC(peer)[2, 2], tolerance = 1e-5)
  expect_error(sandwich::sandwich(fit), "Centre", class = "yudo_error_input")
})
