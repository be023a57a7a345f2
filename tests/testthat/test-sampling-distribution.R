heights <- distribution("normal", mean = 170, var = 25)
estimates <- sampling_distribution(heights, n = 10, times = 10000, seed = 1)

test_that("the estimates of a normal distribution have their known bias and spread", {
  table <- summary(estimates)
  mean_sd <- 5 * sqrt(2 / 10) * gamma(5) / gamma(4.5)
  expect_equal(table[, "true"], c(mean = 170, sd = 5, var = 25))
  expect_lt(max(abs(table[, "bias"] - c(0, mean_sd - 5, -2.5)) / table[, "bias_se"]), 4)
  se <- c(mean = sqrt(2.5), sd = sqrt(22.5 - mean_sd^2), var = 2.5 * sqrt(18))
  expect_equal(table[, "se"] / se, se / se, tolerance = 0.03)
  expect_equal(table[, "bias_se"], table[, "se"] / 100)
  expect_output(print(estimates), "Bias.*\nvar +25 +22[.][0-9]+ +-2[.]")
})

test_that("they are used as a bootstrap's are", {
  expect_s3_class(estimates, "yudo_boot")
  table <- as.data.frame(estimates)
  expect_identical(nrow(table), 10000L)
  expect_gt(stats::ks.test(10 * table$sd^2 / 25, "pchisq", 9)$p.value, 0.001)
  limits <- 2.5 * stats::qchisq(c(0.025, 0.975), 9)
  expect_equal(c(confint(estimates, "var")), limits, tolerance = 0.04)
  set.seed(1)
  expect_identical(sampling_distribution(heights, 10, 10000)$estimates, estimates$estimates)
})

test_that("the picture marks the true value and the average, under the names that were typed", {
  panels <- drawn(plot(estimates))
  expect_named(panels, c("mean", "var"))
  expect_equal(layer_of(panels$var, "true")$x[1], 25)
  expect_equal(layer_of(panels$var, "mean")$x[1], mean(as.data.frame(estimates)$var))
  expect_identical(sum(layer_of(panels$var, "replicates")$y), 10000L)
  skip_if_not_installed("ggplot2")
  expect_match(ggplot2::autoplot(estimates, "var")$labels$subtitle, "bias -2")
})

test_that("another parameterisation has its own bias", {
  # The estimate of a gamma's mean is the sample's mean.
  d <- distribution("gamma", shape = 2, mean = 3)
  row <- summary(sampling_distribution(d, 8, 2000, seed = 1))["mean", ]
  expect_equal(row[["true"]], 3)
  expect_equal(row[["se"]], 0.75, tolerance = 0.06)
  expect_lt(abs(row[["bias"]]), 4 * 0.75 / sqrt(2000))
})

test_that("with the mean known, the variance has no bias", {
  table <- summary(sampling_distribution(heights, 10, 10000, fixed = list(mean = 170), seed = 2))
  expect_identical(rownames(table), c("sd", "var"))
  expect_lt(abs(table["var", "bias"]), 4 * 25 * sqrt(2 / 10) / 100)
})

test_that("each observation keeps its number of trials", {
  coins <- distribution("binomial", prob = 0.3, size = c(5, 15, 30))
  table <- summary(sampling_distribution(coins, 3, 5000, seed = 1))
  expect_equal(table[["prob", "se"]], sqrt(0.21 / 50), tolerance = 0.04)
  refused(sampling_distribution(coins, 4), "3 sizes")
})

test_that("samples with no maximum are counted", {
  single <- sampling_distribution(heights, 1, 20)
  expect_identical(single$status, rep("failed", 20))
  expect_output(print(single), "20 of 20 replicates failed")
})

test_that("bad arguments are refused", {
  refused(sampling_distribution("normal", 10), "`d`")
  refused(sampling_distribution(heights), "`n`")
  refused(sampling_distribution(heights, 2.5), "`n`")
  refused(sampling_distribution(heights, 10, 0), "`times`")
  refused(sampling_distribution(heights, 10, fixed = list(mean = 1, sd = 1)), "nothing to estimate")
})
