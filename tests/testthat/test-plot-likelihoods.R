few <- likelihood(5, "binomial", size = 10)
many <- likelihood(40, "binomial", size = 100)

test_that("several likelihoods share axes, each relative to its maximum or as it is", {
  layers <- drawn(plot_likelihoods(few, large = many))$layers
  expect_identical(c(layers[[1]]$label, layers[[2]]$label), c("5 successes in 10 trials", "large"))
  curve <- layers[[2]]$data
  expect_equal(curve$y, stats::dbinom(40, 100, curve$x) / stats::dbinom(40, 100, 0.4))
  curve <- drawn(plot_likelihoods(list(few, many), relative = FALSE, log = TRUE))$layers[[2]]$data
  expect_equal(curve$y, stats::dbinom(40, 100, curve$x, log = TRUE))
  refused(plot_likelihoods(few, likelihood(3, "poisson")), "free in each")
  refused(plot_likelihoods(few, 3), "likelihood()")
})

test_that("other parameters are maximised over", {
  curve <- drawn(plot_likelihoods(mle_normal(ten_heights)))$layers[[1]]$data
  expect_equal(curve$y, (1 + (curve$x - 173.3)^2 / 22.41)^-5, tolerance = 1e-6)
})

test_that("several likelihoods have a ggplot", {
  skip_if_not_installed("ggplot2")
  gg <- ggplot2::autoplot(plot_likelihoods(few, many, plot = FALSE))
  expect_equal(vapply(ggplot2::ggplot_build(gg)$data, function(d) max(d$y), 0), c(1, 1))
})

test_that("lines() draws on the scale of the plot that is there", {
  withr::local_pdf(NULL)
  added <- function(code, ...) {
    force(code)
    lines(many, ...)
  }
  logs <- function(curve) stats::dbinom(40, 100, curve$x, log = TRUE)
  curve <- added(plot(few))
  expect_equal(curve$y, exp(logs(curve)))
  curve <- added(plot(few, log = TRUE), col = 2, lty = "dashed")
  expect_equal(curve$y, logs(curve))
  expect_equal(max(added(plot_likelihoods(few))$y), 1)
  curve <- added(plot(-1:2, -1:2))
  expect_equal(curve$y, exp(logs(curve)))
})

test_that("lines() follows the plot's parameter, and its relative axis", {
  withr::local_pdf(NULL)
  L <- likelihood(rep(ten_heights, 100), "normal", fixed = list(mean = 173))
  picture <- plot(L, over = "var")
  expect_equal(lines(L), layer_of(picture, "likelihood"), tolerance = 1e-3)
  refused(lines(L, main = "a"), "no effect")
})

test_that("level on a curve draws the likelihood-ratio interval", {
  ends <- unique(layer_of(drawn(plot(few, level = 0.9)), "interval")$x)
  statistic <- 2 * (stats::dbinom(5, 10, 0.5, log = TRUE) - stats::dbinom(5, 10, ends, log = TRUE))
  expect_equal(statistic, rep(stats::qchisq(0.9, 1), 2), tolerance = 1e-3)
  expect_null(layer_of(drawn(plot(few)), "interval"))
})

test_that("a heavy tail does not squeeze the peak of a likelihood", {
  limits <- drawn(plot(likelihood(2, "uniform", fixed = list(min = 0))))$x$limits
  expect_true(limits[1] >= 0 && limits[1] < 2 && limits[2] < 20)
})

test_that("two designs that give one likelihood give one curve", {
  waited <- likelihood(9, "negative_binomial", fixed = list(size = 3))
  picture <- drawn(plot_likelihoods(waited, likelihood(3, "binomial", size = 12)))
  expect_identical(picture$x$title, "prob")
  for (layer in picture$layers) {
    prob <- layer$data$x
    expect_equal(layer$data$y, (prob / 0.25)^3 * ((1 - prob) / 0.75)^9, tolerance = 1e-6)
  }
})

test_that("parameters are given by name, as for plot()", {
  heights <- likelihood(ten_heights, "normal")
  picture <- drawn(plot_likelihoods(heights, heights, var = 25, mean = c(165, 180)))
  expect_identical(picture$x$limits, c(165, 180))
  expect_match(picture$notes, "var = 25", all = FALSE)
  curve <- picture$layers[[2]]$data
  expect_equal(curve$y, exp(-10 * (curve$x - 173.3)^2 / 50))
  expect_identical(drawn(plot_likelihoods(heights, mean = 170))$x$title, "sd")
  refused(plot_likelihoods(few, prob = 0:1, xlim = 0:1), "no effect")
  refused(plot_likelihoods(few, rate = 1), "not a parameter")
})

test_that("single observations are told apart by their values", {
  layers <- drawn(plot_likelihoods(likelihood(3, "poisson"), likelihood(7, "poisson")))$layers
  expect_match(layers[[1]]$label, "x = 3$")
  expect_match(layers[[2]]$label, "x = 7$")
})

test_that("each curve that lines() adds has a new colour", {
  file <- withr::local_tempfile(fileext = ".pdf")
  withr::with_pdf(file, compress = FALSE, {
    plot_likelihoods(few, few, few)
    lines(many)
    lines(many)
  })
  strokes <- unique(grep(" SCN$", readLines(file, encoding = "latin1"), value = TRUE))
  expect_length(grep("^(\\S+) \\1 \\1 ", strokes, invert = TRUE), 5)
})
