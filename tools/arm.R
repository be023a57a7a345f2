# Runs the tests in an R for Arm. An argument is a pattern for the names of the files to run.
stopifnot(R.version$arch == "aarch64")
pattern <- commandArgs(trailingOnly = TRUE)
# The run is long, so each file's failures are shown as soon as it ends.
reporter <- testthat::ProgressReporter$new(
  show_praise = FALSE, max_failures = Inf, update_interval = Inf
)
testthat::test_dir(
  "tests/testthat",
  filter = if (length(pattern) > 0) pattern, reporter = reporter,
  package = "yudo", load_package = "installed"
)
