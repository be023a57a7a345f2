# Runs every family on a processor without AVX, where one stray instruction would end the process.
library(yudo)
library(testthat)
source("tests/testthat/helper-families.R")

test_that("every family works on the baseline kernels", {
  expect_identical(vector_path(), "baseline")
  for (family in names(example_parameters)) {
    d <- example_distribution(family)
    x <- simulate(d, 2000, seed = 1)
    fit <- mle_fit(x, family, size = example_size(family))
    expect_gte(as.numeric(logLik(fit)), sum(density(d, x, log = TRUE)))
    expect_equal(quantile(d, cdf(d, x[1:50])), x[1:50])
  }
})
