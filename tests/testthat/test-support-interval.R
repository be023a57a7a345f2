test_that("a support interval ends where the likelihood is that share of its maximum", {
  # For 5 of 10, (4 p (1 - p))^5 = ratio.
  coin <- likelihood(5, "binomial", size = 10)
  for (ratio in c(1 / 8, 1 / 32, 0.999, 1e-10)) {
    limits <- (1 + c(-1, 1) * sqrt(1 - ratio^0.2)) / 2
    expected <- matrix(limits, 1, dimnames = list("prob", c("lower", "upper")))
    expect_equal(support_interval(coin, ratio), expected, tolerance = 1e-7)
  }
  expect_identical(support_interval(mle_fit(coin)), support_interval(coin, 1 / 8))
})

test_that("other parameters are profiled out, or stay fixed", {
  heights <- likelihood(ten_heights, "normal")
  found <- support_interval(heights, parm = c("mean", "var"))
  expect_equal(unname(found["mean", ]), 173.3 + c(-1, 1) * sqrt(22.41 * (8^0.2 - 1)))
  share <- 22.41 / unname(found["var", ])
  expect_equal((share * exp(1 - share))^5, c(1, 1) / 8, tolerance = 1e-6)
  known <- support_interval(likelihood(heights, fixed = list(var = 25)))
  expect_equal(c(known), 173.3 + c(-1, 1) * sqrt(5 * log(8)))
})

test_that("a maximum at the end of the range gives a one-sided interval", {
  expect_equal(c(support_interval(likelihood(0, "binomial", size = 10))), c(0, 1 - 8^-0.1))
  uniform <- likelihood(c(1, 4, 3), "uniform", fixed = list(min = 0))
  expect_equal(c(support_interval(uniform)), c(4, 8), tolerance = 1e-7)
})

test_that("a ratio must be a share", {
  coin <- likelihood(5, "binomial", size = 10)
  for (ratio in list(0, 1, 8, NA, "a", 1:2 / 8)) refused(support_interval(coin, ratio), "`ratio`")
  refused(support_interval(ten_heights), "`L`")
})

test_that("a parameter may be in another parameterisation", {
  profile <- function(mean) {
    logs <- function(shape) sum(stats::dgamma(precip, shape, shape / mean, log = TRUE))
    stats::optimize(logs, c(1, 20), maximum = TRUE, tol = 1e-9)$objective
  }
  limits <- c(support_interval(mle_gamma(precip), parm = "mean"))
  expect_equal(vapply(limits, profile, 0) - profile(mean(precip)), -log(c(8, 8)), tolerance = 1e-6)
  expect_true(limits[1] < mean(precip) && mean(precip) < limits[2])
})
