# Objects that users saved from each release: see helper-objects.R.

test_that("objects saved in format 1 still open", {
  saved <- readRDS(test_path("fixtures", "format-1.rds"))
  fresh <- one_of_each_object()
  # A bootstrap of that format has no standard errors of its replicates, so it is not studentised.
  is_boot <- vapply(saved, inherits, NA, "yudo_boot")
  for (name in names(saved)[!is_boot]) {
    expect_identical(capture.output(print(saved[[name]])), capture.output(print(fresh[[name]])))
  }
  boot <- names(saved)[is_boot]
  expect_output(print(saved[[boot]]), "0 of 50 replicates failed")
  expect_equal(
    confint(saved[[boot]], method = "percentile"), confint(fresh[[boot]], method = "percentile")
  )
  expect_equal(
    saved$likelihood(mean = 170, sd = 5, log = TRUE),
    sum(dnorm(ten_heights, 170, 5, TRUE))
  )
  expect_equal(confint(saved$fit), confint(fresh$fit))
  expect_equal(quantile(saved$normalized, 0.1), qbeta(0.1, 6, 6), ignore_attr = TRUE)
})

test_that("objects saved in format 2 still open", {
  saved <- readRDS(test_path("fixtures", "format-2.rds"))
  fresh <- c(one_of_each_object(), further_objects())
  expect_identical(lapply(saved, capture.output), lapply(fresh, capture.output))
  uses <- alist(
    confint(boot), confint(regression), anova(regression), update(regression, . ~ Type)$loglik,
    predict(regression, CO2[1:2, ]), predict(separated), quantile(distribution(mixture), 0.5),
    mean(hurdle), confint(cure), confint(shifted, "shape"), return_level(peaks, 100),
    confint(by_mean), quantile(ranking, 0.9), lapply(grouped_fits(groups), coef), confint(chunked)
  )
  for (use in uses) {
    expect_equal(eval(use, saved), eval(use, fresh), tolerance = 1e-6, label = deparse1(use))
  }
  expect_equal(mean(saved$hurdle), mean(discoveries), ignore_attr = TRUE)
})
