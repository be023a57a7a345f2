# How often do 200 random starts beat yudo's fit of a mixture? Each seed makes one sample from 2
# to 4 normal, lognormal, exponential or Poisson components, and fits that many. The starts are run
# by the EM algorithm in plain R, and count if they end within the same limit on the spreads.
#
# Usage: Rscript bench/mixtures.R [first seed] [last seed]
library(yudo)
arguments <- as.integer(commandArgs(trailingOnly = TRUE))
seeds <- if (length(arguments) == 2) arguments[1]:arguments[2] else 1:1000
starts <- 200
most_steps <- 1500
max_ratio <- 20
# A start must beat yudo's log-likelihood by this much.
margin <- 1e-6

# Each family's log density is linear in a few statistics of x, so that one matrix product gives it
# for all the starts, and another the M step. `theta` has a column for each start. The lognormal is
# the normal of log x.
normal <- list(
  statistics = function(x) cbind(1, x, x^2),
  coefficients = function(theta) {
    mean <- theta[1, ]
    variance <- theta[2, ]
    rbind(-(log(2 * pi * variance) + mean^2 / variance) / 2, mean / variance, -0.5 / variance)
  },
  from_means = function(means) rbind(means[2, ], pmax(means[3, ] - means[2, ]^2, 1e-300)),
  start = function(x) rbind(sample(x, starts, TRUE), var(x) * exp(runif(starts, log(0.003), 0))),
  spread = function(theta) sqrt(theta[2, ])
)
one_mean <- list(
  statistics = function(x) cbind(1, x),
  from_means = function(means) rbind(pmax(means[2, ], 1e-300)),
  start = function(x) rbind((sample(x, starts, TRUE) + 0.01 * mean(x)) * runif(starts, 0.8, 1.2)),
  spread = function(theta) rep(1, ncol(theta))
)
rivals <- list(
  normal = normal, lognormal = normal,
  exponential = c(one_mean, coefficients = function(theta) rbind(-log(theta), -1 / theta)),
  poisson = c(one_mean, coefficients = function(theta) rbind(-theta, log(theta)))
)

make_case <- function(seed) {
  set.seed(seed)
  family <- sample(names(rivals), 1, prob = c(0.55, 0.15, 0.15, 0.15))
  k <- sample(2:4, 1)
  n <- sample(c(30, 60, 100, 200, 300, 600), 1)
  from <- sample(k, n, replace = TRUE, prob = rgamma(k, 3))
  centres <- cumsum(runif(k, 0.5, 4))[from]
  z <- rnorm(n, centres, exp(runif(k, -0.8, 0.5))[from])
  x <- switch(family,
    normal = z,
    lognormal = exp(z / 3),
    exponential = rexp(n, exp(-centres / 1.5)),
    poisson = rpois(n, centres^2 / 3)
  )
  list(family = family, k = k, x = x)
}

# One step for every start: its log-likelihood before the step, and its new state.
em_step <- function(state, rival, statistics, counts) {
  heights <- lapply(state, function(part) {
    coefficients <- rival$coefficients(part$theta)
    coefficients[1, ] <- coefficients[1, ] + log(part$weight)
    exp(statistics %*% coefficients)
  })
  total <- Reduce(`+`, heights)
  per_total <- counts / total
  state <- lapply(heights, function(height) {
    sums <- crossprod(statistics, height * per_total)
    means <- sums / rep(sums[1, ], each = nrow(sums))
    list(theta = rival$from_means(means), weight = sums[1, ] / sum(counts))
  })
  list(loglik = drop(counts %*% log(total)), state = state)
}

# The highest maximum that the starts reach, or -Inf if none comes near `target`. After 30 steps a
# start is dropped if 300 more at its present pace would leave it short.
best_of_starts <- function(y, k, rival, target) {
  values <- unique(y)
  counts <- tabulate(match(y, values))
  statistics <- rival$statistics(values)
  state <- replicate(k, list(theta = rival$start(y), weight = rep(1 / k, starts)), simplify = FALSE)
  before <- rep(-Inf, starts)
  best <- -Inf
  for (step in seq_len(most_steps)) {
    now <- em_step(state, rival, statistics, counts)
    spreads <- lapply(now$state, function(part) rival$spread(part$theta))
    ratio <- do.call(pmax, spreads) / do.call(pmin, spreads)
    rise <- now$loglik - before
    has_converged <- rise < 1e-10 | step == most_steps
    best <- max(best, now$loglik[which(has_converged & ratio <= max_ratio)])
    may_pass <- step <= 30 | now$loglik + 300 * rise > max(target, best) + margin
    going <- which(!has_converged & may_pass & ratio < 1e4)
    if (length(going) == 0) break
    state <- lapply(now$state, function(part) {
      list(theta = part$theta[, going, drop = FALSE], weight = part$weight[going])
    })
    before <- now$loglik[going]
  }
  best
}

run_case <- function(seed) {
  case <- make_case(seed)
  x <- case$x
  seconds <- system.time(
    fit <- tryCatch(mle_fit(x, mixture_family(case$family, case$k)), yudo_error = function(e) NULL),
    gcFirst = FALSE
  )[["user.self"]]
  ours <- if (is.null(fit)) -Inf else fit$loglik
  constant <- switch(case$family, lognormal = -sum(log(x)), poisson = -sum(lfactorial(x)), 0)
  y <- if (case$family == "lognormal") log(x) else x
  theirs <- best_of_starts(y, case$k, rivals[[case$family]], ours - constant) + constant
  data.frame(
    seed, family = case$family, k = case$k, n = length(x),
    status = if (is.null(fit)) "failed" else fit$status, ours, theirs, seconds
  )
}

results <- do.call(rbind, lapply(seeds, run_case))
lost <- results$theirs > results$ours + margin | results$status == "failed"
print(table(results$family, results$status))
if (any(lost)) print(results[lost, ], digits = 10, row.names = FALSE)
cat(sprintf(
  "%d random starts beat yudo in %d of %d mixtures (%.1f%%). A fit took %.1f ms on average.\n",
  starts, sum(lost), length(lost), 100 * mean(lost), 1000 * mean(results$seconds)
))
quit(status = mean(lost) >= 0.01)
