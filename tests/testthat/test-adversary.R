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

test_that("it finds nothing in mixtures, angles and the families with one parameter", {
  for (family in setdiff(names(rival_families), c(usual_rivals, further_rivals))) {
    problem <- awkward_problem(3, family)
    expect_identical(adversary_outcome(problem = problem), "sound", label = family)
    fit <- fit_awkward(problem)
    if (fit$status != "interior") next
    expect_equal(rival_log_likelihood(problem, rbind(unname(fit$estimate))), fit$loglik)
  }
})

test_that("intervals are given at limits that no start leads to, and where a share never fails", {
  for (seed in c(3, 66, 175, 322)) {
    expect_identical(adversary_outcome(problem = awkward_problem(seed, further_rivals)), "sound")
  }
})

test_that("a truncated fit is not below an edge of one of its limits", {
  # The half-normal limit tends to the uniform between the least value and the window's end.
  problem <- awkward_problem(371, further_rivals)
  uniform <- -8 * log(problem$window[2] - min(problem$values))
  near <- cbind(min(problem$values) - 1e-3, 1e6, 1e11)
  expect_equal(rival_log_likelihood(problem, near), uniform, tolerance = 1e-5)
  expect_error(fit_awkward(problem), "scale -> Inf", class = "yudo_error_no_mle")
})

test_that("intervals reach along branches and edges, past a kink and to a second mode", {
  skip_on_cran()
  for (seed in c(36, 237, 367, 416, 447, 641, 765, 869, 989, 1105, 1527)) {
    outcome <- adversary_outcome(problem = awkward_problem(seed, names(rival_families)))
    expect_identical(outcome, "sound", label = seed)
  }
})

test_that("rounding error far outside a window is not taken for a higher maximum", {
  for (seed in c(775, 1301)) {
    outcome <- adversary_outcome(problem = awkward_problem(seed, names(rival_families)))
    expect_identical(outcome, "sound", label = seed)
  }
})

test_that("open rows that draw the mass out to both ends have no maximum", {
  # The share of failures falls with the time of inspection, so a level cdf is the best there is.
  rows <- data.frame(left = c(-Inf, -Inf, 3, -Inf, 5, 6), right = c(1, 2, Inf, 4, Inf, Inf))
  for (family in c("gamma", "frechet")) {
    expect_error(mle_fit(rows, family), class = "yudo_error_no_mle")
  }
})

test_that("a profile that climbs above the fit has no limit there", {
  problem <- awkward_problem(36, names(rival_families))
  fit <- fit_awkward(problem)
  spike <- cbind(min(problem$values), 1e-19, -3.4, 0.09)
  expect_gt(sum(rival_at(rival_families$johnson_su$d, problem$values, spike)), fit$loglik)
  expect_identical(plain_confint(fit, "delta")[1], 0)
})
