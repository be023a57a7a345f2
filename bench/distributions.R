# density(), cdf(), quantile() and simulate() of every family that has a peer, beside the fastest of
# stats, evd, actuar and VGAM. Each figure is the peer's time over ours.
#   Rscript bench/distributions.R [a pattern for the families]
source("bench/timing.R")
source("tests/testthat/helper-families.R")
source("tests/testthat/helper-peers.R")

sizes <- c(10, 1e3, 1e6)
# Where a call would take more seconds than this, both sides are timed on fewer values.
longest_call <- 0.1

unusual_parameters <- list(
  t = list(tiny = list(df = 0.3), huge = list(df = 1e6)),
  pareto = list(tiny = list(shape = 0.05), huge = list(shape = 1e6)),
  gev = list(tiny = list(shape = 1e-9), huge = list(shape = 5)),
  gpd = list(tiny = list(shape = 1e-9), huge = list(shape = 5)),
  gamma = list(tiny = list(shape = 0.05), huge = list(shape = 1e6)),
  weibull = list(tiny = list(shape = 0.1), huge = list(shape = 1e6)),
  loglogistic = list(tiny = list(shape = 0.1), huge = list(shape = 1e6)),
  inverse_gaussian = list(tiny = list(shape = 1e-3), huge = list(shape = 1e6)),
  inverse_gamma = list(tiny = list(shape = 0.05), huge = list(shape = 1e6)),
  lomax = list(tiny = list(shape = 0.05), huge = list(shape = 1e6)),
  beta = list(tiny = list(shape1 = 0.05, shape2 = 0.3), huge = list(shape1 = 1e5, shape2 = 1e6)),
  poisson = list(tiny = list(lambda = 0.01), huge = list(lambda = 1e9)),
  geometric = list(tiny = list(prob = 1e-8)),
  negative_binomial = list(tiny = list(size = 0.05), huge = list(size = 1e6, mu = 1e7)),
  zero_inflated_poisson = list(huge = list(lambda = 1e9)),
  zero_inflated_negative_binomial = list(tiny = list(size = 0.05)),
  binomial = list(tiny = list(prob = 1e-4), huge = list(size = 1e9)),
  beta_binomial = list(tiny = list(shape1 = 0.05, shape2 = 0.3), huge = list(size = 1e4))
)

our_calls <- alist(
  d = density(law, x), p = cdf(law, x), q = quantile(law, p), r = simulate(law, n)
)
first_argument <- alist(d = x, p = x, q = p, r = n)

inputs <- function(values, n) {
  list2env(list(law = values$law, x = values$x[seq_len(n)], p = values$p[seq_len(n)], n = n))
}

# The best peer's time over ours, at each size.
ratios <- function(calls, values) {
  if (length(calls) == 1) return(rep(NA_real_, length(sizes)))
  found <- numeric()
  per_value <- 0
  for (n in sizes) {
    timed <- min(scaled(n), max(sizes[1], floor(longest_call / max(per_value))))
    per_value <- time_quoted(calls, inputs(values, timed), seconds = 0.005) / timed
    found <- c(found, min(per_value[-1]) / per_value[1])
  }
  found
}

time_law <- function(family, case, changes) {
  parameters <- modifyList(c(example_parameters[[family]], size = example_size(family)), changes)
  law <- do.call(distribution, c(list(family), parameters))
  values <- list(law = law, x = simulate(law, length(probs), seed = 1), p = probs)
  if (family == "t") values$law <- distribution("t", location = 0, scale = 1, df = parameters$df)
  if (family == "t") values$x <- (values$x - parameters$location) / parameters$scale
  found <- vapply(names(our_calls), function(kind) {
    peers <- peer_calls(family, kind, first_argument[[kind]], parameters)
    suppressWarnings(ratios(c(our_calls[kind], peers), values))
  }, sizes)
  colnames(found) <- vapply(our_calls, function(call) format(call[[1]]), "")
  data.frame(n = sizes, family = family, parameters = case, found)
}

time_family <- function(family) {
  cases <- c(list(ordinary = list()), unusual_parameters[[family]])
  do.call(rbind, Map(time_law, family, names(cases), cases))
}

set.seed(1)
probs <- runif(scaled(max(sizes)))
chosen <- grep(c(commandArgs(TRUE), "")[1], names(peers), value = TRUE)
results <- do.call(rbind, lapply(chosen, time_family))

cat("How many times faster than the best peer, at n = 10 / 1,000 / 1,000,000. Where either\n")
cat("side would take over", longest_call, "s, both are timed on fewer values.\n\n")
calls <- names(results)[-(1:3)]
by_size <- lapply(split(results[calls], results$n), as.matrix)
table <- results[results$n == sizes[1], 2:3]
table[calls] <- do.call(paste, c(lapply(by_size, three_digits), sep = " / "))
table[calls][is.na(by_size[[1]])] <- "no peer"
print_table(table)
print_table(data.frame(
  n = with_commas(sizes),
  `geometric mean` = mapply(function(n, found) {
    geometric_mean(keep_ratios("Distribution functions", n, found, "stats, actuar, evd, VGAM"))
  }, sizes, by_size),
  worst = vapply(by_size, min, 0, na.rm = TRUE), check.names = FALSE
))
