heights <- likelihood(ten_heights, "normal")

test_that("a distribution is drawn as its density, its masses or its tails", {
  curve <- layer_of(drawn(plot(distribution("gamma", shape = 3, rate = 2))), "density")
  expect_equal(curve$y, stats::dgamma(curve$x, 3, 2), tolerance = 1e-9)
  expect_gt(diff(stats::pgamma(range(curve$x), 3, 2)), 0.99)
  coin <- distribution("binomial", prob = 0.5, size = 10)
  expect_equal(layer_of(drawn(plot(coin)), "density")$y, stats::dbinom(0:10, 10, 0.5))
  wait <- distribution("exponential", rate = 2)
  tail <- layer_of(drawn(plot(wait, type = "survival")), "survival")
  expect_equal(tail$y, exp(-2 * tail$x))
})

test_that("a heavy tail and an infinite peak are cut, with a note", {
  cauchy <- drawn(plot(distribution("cauchy", location = 0, scale = 1e-200)))
  expect_equal(cauchy$x$limits * 1e200, c(-11, 11))
  expect_match(cauchy$notes, "5.8% of the probability")
  spike <- drawn(plot(distribution("beta", shape1 = 0.5, shape2 = 0.5)))
  expect_lt(spike$y$limits[2], 10)
  expect_match(spike$notes, "peak is cut")
  wide <- layer_of(drawn(plot(distribution("lognormal", meanlog = 0, sdlog = 6))), "density")
  expect_equal(wide$y, stats::dnorm(log10(wide$x), 0, 6 / log(10)))
})

test_that("the confidence region is where the log-likelihood has fallen by qchisq / 2", {
  for (level in c(0.5, 0.95)) {
    edge <- layer_of(drawn(plot(heights, over = c("var", "mean"), level = level)), "region")
    fall <- -29.7369217711109 - heights(var = edge$x, mean = edge$y, log = TRUE)
    expect_lt(max(abs(fall - stats::qchisq(level, 2) / 2)), 0.05)
    expect_equal(edge[1, ], edge[nrow(edge), ], ignore_attr = TRUE)
  }
})

test_that("a likelihood that underflows keeps its shape, and a large one is interpolated closely", {
  x <- simulate(distribution("weibull", shape = 2, scale = 3), 3e4, seed = 1)
  L <- likelihood(x, "weibull")
  map <- drawn(plot(L))
  at <- vapply(map$grid, `[`, 0, 17)
  direct <- sum(stats::dweibull(x, at[1], at[2], log = TRUE))
  expect_lt(abs(map$log_likelihood[17, 17] - direct), 1e-3)
  curve <- drawn(plot(L, scale = 3))
  heights <- layer_of(curve, "likelihood")$y
  expect_equal(max(heights), layer_of(curve, "maximum")$y)
  expect_equal(max(heights), 1)
  expect_identical(curve$y$title, "Likelihood (relative)")
  expect_lt(max(heights[c(1, length(heights))]), 0.01 * max(heights))
})

test_that("a third parameter is fixed at its estimate, or maximised over", {
  L <- likelihood(Nile, "gev")
  slice <- drawn(plot(L))
  expect_match(slice$notes, "slice at shape = -0.198", all = FALSE)
  expect_null(layer_of(slice, "region"))
  profile <- drawn(plot(L, shape = c(-0.3, -0.2, 0), over = "shape", profile = TRUE))
  expect_equal(profile$log_likelihood[3], mle_gumbel(Nile)$loglik)
})

test_that("a maximum that is absent, infinite or out of range is not marked", {
  unmarked <- function(picture, note) {
    expect_null(picture$maximum)
    expect_match(picture$notes, note, all = FALSE)
  }
  unmarked(drawn(plot(likelihood(c(1, 1, 1), "normal"))), "no maximum")
  unmarked(drawn(plot(likelihood(c(2, 3, 3, 4, 2, 3), "negative_binomial"))), "boundary")
  unmarked(drawn(plot(heights, mean = c(100, 120), type = "surface")), "outside")
  expect_equal(drawn(plot(likelihood(c(0, 0), "poisson")))$maximum$at, c(lambda = 0))
})

test_that("a custom likelihood is drawn, and so is its fit", {
  L <- custom_likelihood(function(a) -(a - 3)^2, start = c(a = 1))
  expect_equal(drawn(plot(mle_fit(L)))$maximum$at, c(a = 3), tolerance = 1e-6)
})

test_that("the contrast's total over a parameter depends on the parameterisation", {
  expect_equal(drawn(plot_contrast("exponential", 2))$total_over_parameter$value, 1 / 4)
  expect_true(drawn(plot_contrast("exponential", 2, over = "scale"))$total_over_parameter$diverges)
})

test_that("every family has a picture of its distribution, likelihood, fit and contrast", {
  skip_on_cran()
  for (family in names(example_parameters)) {
    d <- example_distribution(family)
    fit <- mle_fit(simulate(d, 80, seed = 1), family, size = example_size(family))
    drawn(plot(d))
    drawn(plot(fit))
    picture <- drawn(plot(likelihood(fit)))
    expect_equal(max(picture$log_likelihood), fit$loglik, tolerance = 1e-5, label = family)
    expect_equal(drawn(plot_contrast(d))$total_over_data$value, 1, label = family)
  }
})

test_that("bad arguments are refused", {
  withr::local_pdf(NULL)
  refused(plot(heights, maen = c(1, 2)), "`maen` in the plot is not a parameter")
  refused(plot(heights, sd = 1:2, var = 1:2), "one parameter")
  refused(plot(heights, var = c(-1, 2)), "must lie in")
  refused(plot(heights, var = 25, type = "surface"), "over two")
  refused(plot(heights, mean = 170, var = 25), "Every parameter is fixed")
  refused(plot(distribution("normal", mean = 0, sd = 1), log = "x"), "positive")
  refused(plot(distribution("poisson", lambda = 1), xlim = 2:1), "smaller first")
  refused(plot_contrast("poisson", x = 1:2), "one finite number")
})

test_that("a point that the picture shows to be lower is never marked as the maximum", {
  spike <- function(m, s) 50 * stats::dnorm(m, 1.6, 0.15) * stats::dnorm(s, 1.2, 0.15)
  logs <- function(m, s) log(stats::dnorm(m) * stats::dnorm(s) + spike(m, s))
  L <- custom_likelihood(logs, c(m = 0, s = 0))
  expect_error(plot(L), "not the highest", class = "yudo_error_numeric")
  expect_gt(max(drawn(plot(L, mark = FALSE, level = NULL))$log_likelihood), logs(0, 0))
})
