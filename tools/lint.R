# Lints the files named on the command line, and fails if there is anything to say.
library(lintr)

# Tests and benchmarks may use what their helpers define.
library(testthat)
helpers <- c(
  "bench/timing.R", "bench/fit-peers.R", Sys.glob("tests/testthat/helper-*.R"),
  "bench/coverage-designs.R", "bench/interface-calls.R", "bench/page.R"
)
for (helper in helpers) source(helper)

files <- commandArgs(trailingOnly = TRUE)
found <- parallel::mclapply(files, lint, mc.cores = parallel::detectCores())
for (lints in Filter(length, found)) print(lints)
cat(length(files), "files,", sum(lengths(found)), "lints\n")
quit(status = as.integer(any(lengths(found) > 0)))
