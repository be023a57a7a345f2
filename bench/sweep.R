# Fits 100,000 seeded random problems, or as many as the first argument says, a fifth as many of
# wrapped families and a twentieth as many of shifted families and of regressions, and counts how
# each ended.

library(yudo)
source("tests/testthat/helper-families.R")
for (helper in Sys.glob("tests/testthat/helper-sweep*.R")) source(helper)
options(yudo.threads = 1)

count <- as.numeric(c(commandArgs(TRUE), 1e5)[1])

# Prints the counts, and gives the outcomes.
report <- function(count, problem_of, outcome_of, known = univariate_families()) {
  results <- parallel::mclapply(seq_len(count), function(seed) {
    problem <- problem_of(seed, known)
    seconds <- system.time(outcome <- outcome_of(problem), gcFirst = FALSE)[["elapsed"]]
    list(outcome, seconds)
  })
  outcomes <- vapply(results, `[[`, "", 1)
  print(table(outcomes))
  cat("Slowest problem:", max(vapply(results, `[[`, 0, 2)), "s\n")
  for (outcome in setdiff(outcomes, c("interior", "boundary", "no_mle"))) {
    cat("Seeds of", outcome, ":", utils::head(which(outcomes == outcome), 60), "\n")
  }
  outcomes
}

plain <- report(count, random_problem, sweep_outcome)
wrapped <- report(count %/% 5, random_problem, sweep_outcome, wrapped_families())
shifted <- report(count %/% 20, random_problem, sweep_outcome, shifted_families())
# A regression on a few rows may have more coefficients than rows, which is bad input.
regressions <- setdiff(report(count %/% 20, random_regression, regression_outcome), "input")
outcomes <- c(plain, wrapped, shifted, regressions)
quit(status = as.integer(!all(outcomes %in% c(sweep_answers, "numeric"))))
