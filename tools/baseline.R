# Runs every family on a processor without AVX, where one stray instruction would end the process.
# testthat is left out because, once it is loaded, R crashes on exit under the emulator.
library(yudo)
source("tests/testthat/helper-families.R")

stopifnot(vector_path() == "baseline")
for (family in names(example_parameters)) {
  d <- example_distribution(family)
  x <- simulate(d, 2000, seed = 1)
  fit <- mle_fit(x, family, size = example_size(family))
  stopifnot(
    logLik(fit) >= joint_density(d, x, log = TRUE),
    all.equal(quantile(d, cdf(d, x[1:50])), x[1:50])
  )
}
cat(length(example_parameters), "families ran on the baseline kernels\n")
