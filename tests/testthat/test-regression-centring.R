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
