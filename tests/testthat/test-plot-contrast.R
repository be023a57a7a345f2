# Tiny totals are compared through their logs.

heights <- likelihood(ten_heights, "normal")
contrast <- function(...) plot_contrast(..., plot = FALSE)

expect_totals <- function(found, log_total) {
  expect_equal(found$total_over_data$value, 1)
  expect_equal(found$total_over_parameter$log_value, log_total, tolerance = 1e-8)
}

test_that("a likelihood or a fit shows its whole sample", {
  for (object in list(heights, mle_fit(heights))) {
    found <- drawn(plot_contrast(object))
    expect_totals(found, -29.7369217711109 + log(2 * pi * 2.241) / 2)
    dots <- layer_of(found$density, "observations")
    expect_identical(dots$x, ten_heights)
    expect_equal(dots$y, stats::dnorm(ten_heights, 173.3, sqrt(22.41)))
    expect_equal(found$value / prod(dots$y), 1)
    expect_equal(layer_of(found$likelihood, "crossing")$y / prod(dots$y), 1)
    expect_identical(found$density$main, "total over x is 1")
    expect_identical(found$likelihood$main, "total over mean is 4.57e-13")
  }
})

test_that("parameters are used and shown as they were typed", {
  fixed <- likelihood(heights, fixed = list(var = 25))
  for (found in list(contrast(heights, mean = 170, var = 25), contrast(fixed, mean = 170))) {
    expect_totals(found, -28.38868055724598)
    expect_equal(found$value / 1.3396747297828266e-14, 1)
    expect_match(found$notes, "var = 25", all = FALSE)
  }
  expect_output(print(found), "1.34e-14.*total over x is 1[.].*total over mean is 4.69e-13")
  expect_totals(drawn(plot_contrast(heights, over = c("mean", "var"))), -24.73707394385628)
  expect_totals(contrast(heights, over = c("mean", "sd")), -27.19890785765871)
  expect_match(contrast(distribution("normal", mean = 0, var = 9))$notes, "var = 9", all = FALSE)
  expect_equal(contrast(likelihood(1:2, "poisson", fixed = list(lambda = 1)))$value, exp(-2) / 2)
  # choose(9, 5) prob^5 (1 - prob)^5 is half the likelihood of five successes in ten trials.
  expect_totals(contrast("negative_binomial", 5, size = 5, over = "prob"), -log(22))
})

test_that("weights, censoring, truncation and sizes are in both totals", {
  counts <- likelihood(c(1, 4), "poisson", weights = c(3, 2))
  expect_totals(drawn(plot_contrast(counts)), lgamma(12) - 12 * log(5) - 2 * log(24))

  times <- data.frame(left = c(2, 3, 5, 6), right = c(2, 3, Inf, 6))
  found <- drawn(plot_contrast(likelihood(times, "exponential")))
  expect_totals(found, lgamma(4) - 4 * log(16))
  expect_identical(layer_of(found$density, "censored")$x, 5)

  late <- likelihood(c(2, 3, 6), "exponential", truncation = cbind(c(1, 1, 4), Inf))
  found <- drawn(plot_contrast(late))
  expect_totals(found, lgamma(4) - 4 * log(5))
  expect_equal(layer_of(found$density, "observations")$y, stats::dexp(c(1, 2, 2), 0.6))

  found <- drawn(plot_contrast(likelihood(c(1, 7), "binomial", size = c(4, 9))))
  expect_totals(found, log(4 * 36) + lbeta(9, 6))
  expect_equal(layer_of(found$density, "observations")$y, stats::dbinom(c(1, 7), c(4, 9), 8 / 13))
})

test_that("a large sample keeps its numbers where they underflow", {
  x <- stats::qnorm(stats::ppoints(1e5))
  found <- drawn(plot_contrast(likelihood(x, "normal", fixed = list(sd = 1))))
  expect_equal(found$log_value, sum(stats::dnorm(x, log = TRUE)))
  expect_totals(found, found$log_value + log(2 * pi / 1e5) / 2)
  expect_match(found$likelihood$y$title, "relative")
  expect_match(found$likelihood$main, "e-616[0-9]{2}$")
})

test_that("a custom family's totals are computed, and not assumed", {
  waiting <- custom_family(
    "waiting", function(x, rate) rate * exp(-rate * x), start = c(rate = 1), lower = c(rate = 0),
    support = c(0, Inf)
  )
  expect_totals(drawn(plot_contrast(likelihood(c(1, 2, 4), waiting))), lgamma(4) - 4 * log(7))
})

test_that("one observation has a map, with a slice each way", {
  found <- drawn(plot_contrast("binomial", x = 3, size = 10, prob = 0.6))
  expect_equal(found$value, stats::dbinom(3, 10, 0.6))
  expect_equal(layer_of(found$density, "density")$y, stats::dbinom(0:10, 10, 0.6))
  slice <- layer_of(found$likelihood, "likelihood")
  expect_equal(slice$y, stats::dbinom(3, 10, slice$x))
  expect_equal(unlist(layer_of(found$map, "crossing")), c(x = 3, y = 0.6))
  expect_totals(found, -log(11))
  found <- contrast(likelihood(5, "binomial", size = 10))
  expect_match(found$notes, "5 successes in 10 trials", all = FALSE)
  expect_equal(found$point, c(x = 5, prob = 0.5))
})

test_that("a total is called 1 only if it is, and may be infinite", {
  expect_match(contrast("poisson", 3)$notes, "1 here, but need not be", all = FALSE)
  near <- contrast("exponential", 1 / sqrt(1.00009))
  expect_identical(near$likelihood$main, "total over rate is 1.00009")
  expect_false(any(grepl("1 here", near$notes)))
  found <- drawn(plot_contrast(likelihood(ten_heights[1:3], "normal"), over = c("mean", "var")))
  expect_identical(found$likelihood$main, "total over mean, var is infinite")
})

test_that("every family's defaults show a finite total that is plainly not 1", {
  for (family in names(example_parameters)) {
    found <- drawn(plot_contrast(family))
    expect_equal(found$total_over_data$value, 1, label = family)
    size <- abs(found$total_over_parameter$log_value)
    expect_true(size > 0.2 && size < Inf, label = family)
  }
})

test_that("style arguments reach the panels, in ggplot2 too", {
  found <- drawn(plot_contrast(
    heights, col = c("red", "green"), lwd = 5, xlab = "cm", xlim = c(150, 200), ylim = c(160, 180)
  ))
  expect_identical(found$density$layers$density[c("col", "lwd")], list(col = "red", lwd = 5))
  expect_identical(found$likelihood$layers$likelihood$col, "green")
  expect_identical(found$density$x[c("limits", "title")], list(limits = c(150, 200), title = "cm"))
  expect_equal(range(layer_of(found$likelihood, "likelihood")$x), c(160, 180))
  skip_if_not_installed("ggplot2")
  panels <- function(object) nrow(ggplot2::ggplot_build(ggplot2::autoplot(object))$layout$layout)
  expect_identical(c(panels(found), panels(contrast("binomial"))), 2:3)
})

test_that("bad arguments are refused", {
  refused(contrast("poisson", x = 1:2), "one finite number")
  refused(contrast(heights, over = "rate"), "`rate`")
  refused(contrast(heights, over = 1), "`over`")
  refused(contrast(heights, size = 3), "`size`")
  refused(contrast(custom_likelihood(function(a) -a^2, c(a = 1))), "one variable")
})
