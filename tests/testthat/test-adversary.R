test_that("an adversary finds no higher maximum, and no point of the region outside an interval", {
  skip_on_cran()
  outcomes <- vapply(1:150, adversary_outcome, "")
  expect_identical(which(!outcomes %in% adversary_answers), integer())
  expect_lte(sum(outcomes == "refused"), 3)
  expect_gt(mean(outcomes == "sound"), 0.75)
})

test_that("the adversary notices an interval that is a little too short", {
  problem <- awkward_problem(154)
  fit <- fit_awkward(problem)
  limits <- list(parameters = plain_confint(fit, level = 0.94))
  expect_gt(max(suppressWarnings(hunt(problem, fit, limits))$excess), 1e-3)
})
