# Fits 100,000 seeded random problems, or as many as the first argument says, and counts how each
# ended.

library(yudo)
source("tests/testthat/helper-sweep.R")
options(yudo.threads = 1)

count <- as.numeric(c(commandArgs(TRUE), 1e5)[1])
known <- univariate_families()
results <- parallel::mclapply(seq_len(count), function(seed) {
  problem <- random_problem(seed, known)
  seconds <- system.time(outcome <- sweep_outcome(problem), gcFirst = FALSE)[["elapsed"]]
  list(outcome, seconds)
})
outcomes <- vapply(results, `[[`, "", 1)
print(table(outcomes))
cat("Slowest problem:", max(vapply(results, `[[`, 0, 2)), "s\n")
for (outcome in setdiff(outcomes, c("interior", "boundary", "no_mle"))) {
  cat("Seeds of", outcome, ":", utils::head(which(outcomes == outcome), 60), "\n")
}
quit(status = as.integer(!all(outcomes %in% c(sweep_answers, "numeric"))))
