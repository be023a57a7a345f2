# Hunts for higher maxima, and for points of the likelihood region outside a profile interval, in
# 5,000 seeded problems, or in those from the first argument to the second.

library(yudo)
source("tests/testthat/helper-rivals.R")
source("tests/testthat/helper-adversary.R")
source("tests/testthat/helper-families.R")
options(yudo.threads = 1)

ends <- as.integer(commandArgs(TRUE))
seeds <- if (length(ends) == 2) ends[1]:ends[2] else 1:5000
problems <- lapply(seeds, awkward_problem, names(rival_families))
outcomes <- unlist(parallel::mclapply(seeds, function(seed) {
  adversary_outcome(problem = awkward_problem(seed, names(rival_families)))
}))
print(addmargins(table(vapply(problems, `[[`, "", "family"), outcomes), 1))
print(table(vapply(problems, `[[`, "", "kind"), outcomes))
for (outcome in setdiff(outcomes, c("sound", "no maximum"))) {
  cat("Seeds of", outcome, ":", utils::head(seeds[outcomes == outcome], 60), "\n")
}
passes <- all(outcomes %in% adversary_answers) && mean(outcomes == "refused") < 0.02
quit(status = as.integer(!passes))
