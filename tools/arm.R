# Runs the tests in an R for Arm. An argument is a pattern for the names of the files to run.
stopifnot(R.version$arch == "aarch64")
pattern <- commandArgs(trailingOnly = TRUE)
testthat::test_dir(
  "tests/testthat",
  filter = if (length(pattern) > 0) pattern, reporter = "summary",
  package = "yudo", load_package = "installed"
)
