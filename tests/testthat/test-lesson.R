# The figures of vignette("likelihood-is-not-a-density"). Tiny numbers are compared as ratios.

heights <- likelihood(ten_heights, "normal")
means <- seq(165, 185, length.out = 50)
five_of_ten <- likelihood(5, "binomial", size = 10)
coin <- distribution("binomial", prob = 0.5, size = 10)

test_that("the joint density and the likelihood are one number", {
  expect_identical(ten_heights, c(178, 172, 174, 181, 179, 165, 174, 169, 169, 172))
  d <- distribution("normal", mean = 170, var = 25)
  expect_equal(round(density(d, ten_heights), 6), c(
    0.022184, 0.073654, 0.057938, 0.007095, 0.015790, 0.048394, 0.057938, 0.078209, 0.078209,
    0.073654
  ))
  both <- c(joint_density(d, ten_heights), heights(mean = 170, var = 25))
  expect_equal(both / 1.3396747297828266e-14, c(1, 1), tolerance = 1e-12)
  expect_log_integral(integrate_density(d, n = 2), 0)
  expect_gt(density(distribution("normal", mean = 1.7, sd = 0.05), 1.72), 1)
})

test_that("the maximum is where both scores are zero, and the score in the mean has a plus sign", {
  fit <- mle_normal(ten_heights)
  expected <- c(mean = 173.3, var = 22.41, sd = 4.73392015141785)
  expect_equal(coef(fit, names(expected)), expected, tolerance = 1e-13)
  expect_equal(as.numeric(logLik(fit)), -29.7369217711109, tolerance = 1e-13)
  expect_equal(score(heights, mean = 173.3, var = 22.41), c(mean = 0, var = 0), tolerance = 1e-12)
  expect_equal(score(heights, mean = 170, var = 25)[["mean"]], 1.32, tolerance = 1e-13)
})

test_that("the likelihood's total depends on the range and on the parameterisation", {
  fixed <- likelihood(heights, fixed = list(var = 25))
  expect_log_integral(integrate_likelihood(fixed), -28.38868055724598)
  expect_log_integral(integrate_likelihood(heights, c("mean", "var")), -24.73707394385628)
  expect_log_integral(integrate_likelihood(heights, c("mean", "sd")), -27.19890785765871)
  box <- integrate_likelihood(
    heights, c("mean", "var"), c(mean = 165, var = 1), c(mean = 185, var = 60)
  )
  expect_log_integral(box, -24.948141906694605)
})

test_that("two points of the grid underflow as a product, but not as a sum of logs", {
  grid <- likelihood_grid(heights, mean = means, var = 1:60)
  expect_identical(nrow(grid), 3000L)
  expect_identical(sum(grid$likelihood == 0), 2L)
  expect_equal(round(min(grid$log_likelihood), 2), -805.69)
})

test_that("the surfaces mark the maximum, and the log surface the log of it", {
  withr::local_pdf(NULL)
  surface <- function(...) plot(heights, mean = means, var = 1:60, type = "surface", ...)
  expect_null(surface(mark = FALSE)$maximum)
  for (log in c(FALSE, TRUE)) {
    drawn <- surface(log = log)
    expect_identical(dim(drawn$log_likelihood), c(50L, 60L))
    expect_equal(round(min(drawn$log_likelihood), 2), -805.69)
    expect_equal(drawn$maximum$at, c(mean = 173.3, var = 22.41))
    top <- surface_heights(drawn, drawn$maximum$log)
    expect_equal(if (log) top else log(top), -29.7369217711109)
  }
})

test_that("five successes in ten trials total 1 over the data and 1/11 over the parameter", {
  expect_log_integral(integrate_density(coin), 0)
  expect_log_integral(integrate_density(coin, lower = 1), log(1023 / 1024))
  expect_log_integral(integrate_likelihood(five_of_ten), -log(11))
  trapezoid <- integrate_likelihood(five_of_ten, method = "trapezoid", points = 101)
  expect_equal(trapezoid$value, 0.09090909090709301, tolerance = 1e-13)
})

test_that("the running sum ends at 1, and the running integral at 0.09", {
  withr::local_pdf(NULL)
  sums <- plot(integrate_density(coin))
  expect_equal(sums[[1]], 0:10)
  expect_equal(exp(sums$log_total), stats::pbinom(0:10, 10, 0.5))
  areas <- plot(integrate_likelihood(five_of_ten))
  expect_equal(exp(areas$log_total), stats::pbeta(areas[[1]], 6, 6) / 11, tolerance = 1e-7)
  expect_equal(round(max(exp(areas$log_total)), 2), 0.09)
})

test_that("a total can be 1 by accident, more than 1, or infinite", {
  expect_log_integral(integrate_likelihood(likelihood(178, "normal", fixed = list(var = 25))), 0)
  expect_log_integral(integrate_likelihood(likelihood(3, "poisson")), 0)
  expect_log_integral(integrate_likelihood(likelihood(0.5, "exponential"), "rate"), log(4))
  for (n in 1:4) {
    total <- integrate_likelihood(likelihood(ten_heights[1:n], "normal"), c("mean", "var"))
    expect_identical(total$diverges, n <= 3)
    expect_identical(total$value == Inf, n <= 3)
  }
})
