# The calls with a peer that the other parts do not time. Needs Rfast.

source("bench/timing.R")
source("bench/fit-peers.R")
source("tests/testthat/helper-families.R")
source("tests/testthat/helper-peers.R")

sizes <- c(10, 1e3, 1e6)

# One row of the table, from race(n), which gives yudo's time and then its peers'.
at_each_size <- function(group, job, peer, race) {
  ratios <- vapply(sizes, function(n) {
    seconds <- race(n)
    keep_ratios(group, n, min(seconds[-1]) / seconds[1], peer)
  }, 0)
  cbind(data.frame(job, peer), rbind(setNames(ratios, paste("n =", with_commas(sizes)))))
}

# Two such rows: the geometric mean over the families, and the worst of them.
over_families <- function(job, peer, families, race) {
  rows <- do.call(rbind, lapply(families, function(family) {
    at_each_size("Values of a likelihood", job, peer, function(n) {
      suppressWarnings(race(family, scaled(n)))
    })
  }))
  rows[1:2, -(1:2)] <- lapply(rows[-(1:2)], function(ratios) c(geometric_mean(ratios), min(ratios)))
  rows$job[1:2] <- paste0(job, c(": geometric mean over the families", ": worst family"))
  rows[1:2, ]
}

# R's own log-likelihood, or that of a package, at the example's parameters.
summed_logs <- function(family) {
  parameters <- c(example_parameters[[family]], size = example_size(family))
  lapply(peer_calls(family, "d", quote(x), parameters), function(density) {
    density$log <- TRUE
    call("sum", density)
  })
}

call_likelihood <- function(family, n) {
  data <- example_data(family, n)
  L <- likelihood(data$x, family, size = data$size)
  ours <- as.call(c(L, example_parameters[[family]], log = TRUE))
  time_quoted(c(ours, summed_logs(family)), data, 0.005)
}

join_densities <- function(family, n) {
  ours <- quote(joint_density(law, x, log = TRUE))
  time_quoted(c(ours, summed_logs(family)), example_data(family, n), 0.005)
}

column_peers <- c(
  normal = "colnormal.mle", laplace = "collaplace.mle", pareto = "colpareto.mle",
  exponential = "colexpmle", gamma = "colgammamle", weibull = "colweibull.mle",
  inverse_gaussian = "colinvgauss.mle", rayleigh = "colrayleigh.mle", poisson = "colpoisson.mle",
  geometric = "colgeom.mle"
)

fit_columns <- function(family) {
  peer <- getExportedValue("Rfast", column_peers[[family]])
  job <- paste0("`mle_by()`, ", family, ": 2e6 values in columns of n")
  values <- as_users_hold(example_sample(family, scaled(2e6)))
  at_each_size("Fits by column", job, "Rfast", function(n) {
    x <- matrix(values, scaled(n))
    time_calls(mle_by(x, family = family), peer(x), seconds = 0.1)
  })
}

centre <- c(1, 2, 3)
sigma <- diag(3) + 0.5
rows_law <- distribution("mvnormal", mean = centre, sigma = sigma)
race_rows <- function(job, ours, peer) {
  calls <- c(substitute(ours), resolved(substitute(peer)))
  job <- paste(job, "of a multivariate normal, n by 3")
  at_each_size("The multivariate normal", job, "Rfast", function(n) {
    n <- scaled(n)
    time_quoted(calls, list2env(list(n = n, x = simulate(rows_law, n, seed = 1))), 0.05)
  })
}

with_density <- setdiff(names(peers), "t") # R's own has no location or scale
cat("How many times faster than the peer.\n\n")
print_table(rbind(
  over_families("A call of a likelihood", "summed densities", with_density, call_likelihood),
  over_families("`joint_density()`", "summed densities", with_density, join_densities),
  race_rows("The fit", mle_mvnormal(x), Rfast::mvnorm.mle(x)),
  race_rows("`density()`", density(rows_law, x), Rfast::dmvnorm(x, centre, sigma)),
  race_rows("`simulate()`", simulate(rows_law, n), Rfast::rmvnorm(n, centre, sigma)),
  do.call(rbind, lapply(names(column_peers), fit_columns))
))
