# Whole fits to censored and truncated rows, beside the same fits by release 0.1.0.
source("bench/timing.R")
source("tests/testthat/helper-families.R")

release <- "a3aee0e"
n <- 1e5

# Three kinds of data from one distribution. No two intervals are the same.
samples_of <- function(family) {
  d <- example_distribution(family)
  x <- simulate(d, n, seed = 1)
  other <- simulate(d, n, seed = 2)
  p <- cdf(d, x)
  set.seed(1)
  list(
    `half right-censored` = list(survival::Surv(pmin(x, other), x <= other), family),
    `interval-censored` = list(data.frame(
      left = quantile(d, p * (1 - runif(n) / 5)), right = quantile(d, p + (1 - p) * runif(n) / 5)
    ), family),
    `delayed entry` = list(pmax(x, other), family, truncation = cbind(pmin(x, other), Inf))
  )
}

time_fits <- function(samples) {
  vapply(samples, function(arguments) {
    fit <- function() do.call(yudo::mle_fit, arguments)
    c(seconds = time_calls(fit())[[1]], loglik = fit()$loglik)
  }, c(seconds = 0, loglik = 0))
}

# One process cannot load two versions, so the release runs in a worker. They take turns.
start_release <- function() {
  folder <- tempfile()
  dir.create(folder)
  tarball <- file.path(folder, "yudo.tar.gz")
  system2("git", c("archive", "--prefix=yudo/", "-o", tarball, release))
  install.packages(tarball, folder, repos = NULL, quiet = TRUE)
  worker <- parallel::makePSOCKcluster(1)
  parallel::clusterCall(worker, library, "yudo", lib.loc = folder, character.only = TRUE)
  parallel::clusterCall(worker, source, "bench/timing.R")
  worker
}

worker <- start_release()
released <- parallel::clusterEvalQ(worker, families())[[1]]
continuous <- setdiff(released$family[!released$discrete], c("uniform", "pareto", "mvnormal"))
timings <- lapply(stats::setNames(nm = continuous), function(family) {
  samples <- samples_of(family)
  now <- time_fits(samples)
  then <- parallel::clusterCall(worker, time_fits, samples)[[1]]
  stopifnot(all.equal(now["loglik", ], then["loglik", ], tolerance = 1e-10))
  rbind(now = now["seconds", ], then = then["seconds", ])
})
parallel::stopCluster(worker)

now <- t(sapply(timings, function(both) both["now", ])) / n * 1e9
then <- t(sapply(timings, function(both) both["then", ])) / n * 1e9
columns <- lapply(colnames(now), function(kind) {
  ratios <- then[, kind] / now[, kind]
  stats::setNames(list(c(now[, kind], NA), c(ratios, geometric_mean(ratios))), c(kind, "ratio"))
})
cat("Nanoseconds a row for a whole fit at n = 1e5, and how many times faster than 0.1.0.\n\n")
print_table(data.frame(family = c(continuous, "**geometric mean**"), columns, check.names = FALSE))
cat(
  "The slowest of these fits takes ", three_digits(max(now)), " ns a row, and 0.1.0's slowest ",
  three_digits(max(then)), ".\n\n",
  sep = ""
)
