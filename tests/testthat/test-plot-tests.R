heights <- likelihood(ten_heights, "normal")
statistics <- function(...) plot_tests(..., plot = FALSE)$tests$statistic

test_that("eight of ten has the textbook's statistics, and the picture measures them", {
  found <- drawn(plot_tests(likelihood(8, "binomial", size = 10), list(prob = 0.4)))
  expected <- c(2 * (8 * log(2) + 2 * log(1 / 3)), 0.16 / 0.016, 0.16 / 0.024)
  expect_equal(found$tests$statistic, expected)
  expect_equal(found$tests$p_value, 2 * stats::pnorm(-sqrt(expected)))
  curve <- layer_of(found$panels$wald, "likelihood")
  expect_equal(curve$y, stats::dbinom(8, 10, curve$x, log = TRUE))
  expect_equal(2 * diff(layer_of(found$panels$likelihood_ratio, "drop")$y), expected[1])
  expect_equal(layer_of(found$panels$wald, "distance")$x, c(0.4, 0.8))
  tangent <- layer_of(found$panels$score, "tangent")
  expect_equal(diff(tangent$y) / diff(tangent$x), 8 / 0.4 - 2 / 0.6)
  expect_output(print(found), "Wald +10")
})

test_that("the three agree for a parabola", {
  known <- likelihood(heights, fixed = list(var = 25))
  expect_equal(statistics(known, c(mean = 170)), rep(3.3^2 / 2.5, 3))
  expect_equal(drawn(plot_tests(known, c(mean = 173.3)))$tests$statistic, c(0, 0, 0))
})

test_that("other parameters are maximised over, and only Wald's depends on the parameterisation", {
  gap <- 3.3^2 / 22.41
  expect_equal(statistics(heights, list(mean = 170)), 10 * c(log1p(gap), gap, gap / (1 + gap)))
  expect_equal(statistics(mle_fit(heights), list(mean = 170))[2], 10 * gap)
  r <- 22.41 / 16
  common <- c(10 * (r - 1 - log(r)), 5 * (r - 1)^2)
  expect_equal(statistics(heights, list(var = 16)), append(common, 5 * (1 - 1 / r)^2, 1))
  expect_equal(statistics(heights, list(sd = 4)), append(common, 20 * (1 - 1 / sqrt(r))^2, 1))
})

test_that("several null values are tested together", {
  found <- drawn(plot_tests(heights, list(var = 25, mean = 170)))
  r <- (22.41 + 3.3^2) / 25
  expect_equal(found$tests$statistic, c(
    10 * (r - 1 - log(22.41 / 25)), 3.3^2 / 2.241 + 5 * (25 / 22.41 - 1)^2,
    3.3^2 / 2.5 + 5 * (r - 1)^2
  ))
  expect_equal(found$tests$p_value, exp(-found$tests$statistic / 2))
})

test_that("the score test uses the Fisher information wherever that is known", {
  counts <- likelihood(c(2, 5), "poisson", weights = c(3, 1))
  expect_equal(statistics(counts, list(lambda = 2))[3], 3^2 / 8)
  expect_equal(statistics(counts, list(lambda = 2), information = "observed")[3], 3^2 / 11)
  coins <- likelihood(c(1, 7), "binomial", size = c(4, 9))
  expect_equal(statistics(coins, list(prob = 0.3))[3], (8 - 3.9)^2 / (13 * 0.21))
  # Each Cauchy value has information 1/2 about its location.
  x <- c(-1, 0.5, 2, 7)
  cauchy <- likelihood(x, "cauchy", fixed = list(scale = 1))
  expect_equal(statistics(cauchy, list(location = 0))[3], sum(2 * x / (1 + x^2))^2 / 2)
  # A standard normal value above 0 has mean sqrt(2 / pi) and variance 1 - 2 / pi.
  half <- likelihood(c(1, 2), "normal", truncation = c(0, Inf), fixed = list(sd = 1))
  expect_equal(statistics(half, list(mean = 0))[3], (3 - 2 * sqrt(2 / pi))^2 / (2 - 4 / pi))

  times <- data.frame(left = c(2, 3, 5, 6), right = c(2, 3, Inf, 6))
  found <- drawn(plot_tests(likelihood(times, "exponential"), list(rate = 0.5)))
  expect_equal(found$tests$statistic[3], (6 - 16)^2 / 12)
  expect_match(found$panels$score$notes, "observed information", all = FALSE)
  own <- custom_likelihood(function(a) -(a - 3)^2, c(a = 1))
  expect_equal(drawn(plot_tests(own, list(a = 1)))$tests$statistic, rep(8, 3), tolerance = 1e-5)
})

test_that("a null value may be in another parameterisation", {
  # With the shape known, the mean of a gamma sample has variance mean^2 / (n shape).
  L <- likelihood(c(1, 2, 6), "gamma", fixed = list(shape = 2))
  expect_equal(statistics(L, list(mean = 2)), c(12 * (0.5 - log(1.5)), 6 / 9, 6 / 4))
})

test_that("a test that does not exist is NA", {
  none <- drawn(plot_tests(likelihood(0, "binomial", size = 10), list(prob = 0.5)))
  expect_equal(none$tests$statistic, c(20 * log(2), NA, 10))
  uniform <- drawn(plot_tests(likelihood(c(1, 4), "uniform", fixed = list(min = 0)), list(max = 8)))
  expect_equal(uniform$tests$statistic, c(4 * log(2), NA, NA))
  expect_identical(uniform$tests$p_value, rep(NA_real_, 3))
})

test_that("it takes a style, has a ggplot, and refuses bad null values", {
  found <- drawn(plot_tests(heights, list(mean = 170), col = 1:4, xlim = c(160, 180), ylab = "l"))
  expect_equal(range(layer_of(found$panels$wald, "likelihood")$x), c(160, 180))
  expect_identical(found$panels[[1]]$y$title, "l")
  for (null in list(list(), 170, list(rate = 1), list(mean = 1:2), list(sd = -1), "mean")) {
    refused(statistics(heights, null))
  }
  refused(statistics(likelihood(3, "binomial", size = 9), list(prob = 0)), "impossible")
  skip_if_not_installed("ggplot2")
  expect_identical(ggplot2::autoplot(found)$labels$title, "Three tests of mean = 170")
})
