# Censored samples of families whose likelihoods are otherwise unbounded. Where their searches end
# turns on rounding, so each is fitted in several units.

in_units <- function(seed, unit) {
  problem <- awkward_problem(seed)
  lengths <- c("left", "right", "window", "values")
  replace(problem, lengths, lapply(problem[lengths], `*`, unit))
}

test_that("a plateau beside a corner is not taken for a maximum", {
  for (unit in c(1, 1.1, 3)) {
    expect_error(fit_awkward(in_units(4328, unit)), "scale -> Inf", class = "yudo_error_no_mle")
  }
})

test_that("a maximum is found where a GEV's support starts at a censoring time", {
  for (unit in c(1, 1.7, 101)) {
    problem <- in_units(1622, unit)
    fit <- fit_awkward(problem)
    expect_null(fit$higher_edge)
    expect_equal(fit$loglik, rival_log_likelihood(problem, rbind(unname(coef(fit)))))
    expect_gt(fit$loglik, rival_log_likelihood(problem, cbind(-78.579 * unit, 0.163 * unit, 6.52)))
  }
})

test_that("a higher edge of a bounded likelihood is not set aside", {
  expect_error(fit_awkward(awkward_problem(1152)), "scale -> 0", class = "yudo_error_no_mle")
})
