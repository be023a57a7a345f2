test_that("random problems end in a sound fit or a reason", {
  table <- univariate_families()
  outcomes <- vapply(1:1500, function(seed) sweep_outcome(random_problem(seed, table)), "")
  expect_identical(which(!outcomes %in% c(sweep_answers, "numeric")), integer())
  # Under truncation, the search of a threshold can run far away and fail.
  failed <- lapply(which(outcomes == "numeric"), function(seed) random_problem(seed, table))
  is_truncated <- vapply(failed, function(problem) !is.null(problem$arguments$truncation), NA)
  expect_lte(sum(!is_truncated), 1)
  expect_lte(sum(is_truncated), 3)
  expect_gt(mean(outcomes == "interior"), 0.75)
  expect_lt(mean(outcomes == "no_mle"), 0.12)
})

test_that("extra zeros beside a window that hides most counts give the higher mode", {
  for (seed in c(67132, 86096, 99338)) {
    problem <- random_problem(seed, univariate_families()[1:27, ])
    expect_match(problem$arguments$family, "zero_inflated")
    expect_identical(sweep_outcome(problem), "interior")
  }
})

test_that("so do random problems of the shifted families", {
  outcomes <- vapply(lapply(1:150, random_problem, shifted_families()), sweep_outcome, "")
  expect_identical(setdiff(outcomes, sweep_answers), character())
  expect_gt(mean(outcomes == "interior"), 0.5)
})
