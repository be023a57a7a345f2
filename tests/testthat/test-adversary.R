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

test_that("a fit of a further family says so when an edge is higher", {
  for (seed in c(138, 217, 259)) {
    fit <- fit_awkward(awkward_problem(seed, further_rivals))
    expect_match(fit$higher_edge, "end of the support")
  }
  # The rival's own functions give a higher point at shape 184 and scale 1e5.
  expect_error(fit_awkward(awkward_problem(341, further_rivals)), class = "yudo_error_no_mle")
})
