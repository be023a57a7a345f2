# Wrapped families beside their usual packages, on one thread. Needs mclust, pscl and survival.

source("bench/timing.R")
suppressPackageStartupMessages(library(mclust)) # Mclust() finds its own functions by name.
set.seed(1)

n <- 1e4
counts <- rnbinom(n, size = 1.5, mu = 3) * rbinom(n, 1, 0.7)
from <- sample(3, 1e5, replace = TRUE, prob = c(0.3, 0.4, 0.3))
overlapping <- rnorm(1e5, c(0, 2, 4)[from], c(1, 0.7, 1.2)[from])

# `gap` is yudo's log-likelihood less the peer's.
race <- function(job, package, yudo, peer) {
  timed <- time_and_keep(substitute(yudo), substitute(peer), parent.frame(), 0.5)
  row <- race_row("Hurdles and mixtures", job, package, timed$seconds)
  cbind(row, gap = sprintf("%.0e", yudo$loglik - timed$value$loglik))
}

print_table(rbind(
  race(
    "hurdle Poisson, n = 1e4", "pscl", mle_fit(counts, hurdle_family("poisson")),
    pscl::hurdle(counts ~ 1)
  ),
  race(
    "hurdle negative binomial, n = 1e4", "pscl",
    mle_fit(counts, hurdle_family("negative_binomial")),
    pscl::hurdle(counts ~ 1, dist = "negbin")
  ),
  race(
    "zero-inflated geometric, n = 1e4", "pscl",
    mle_fit(counts, zero_inflated_family("geometric")),
    pscl::zeroinfl(counts ~ 1, dist = "geometric")
  ),
  race(
    "three overlapping normals with all starts, n = 1e5", "mclust",
    mle_fit(overlapping, mixture_family("normal", 3)),
    Mclust(overlapping, G = 3, modelNames = "V", verbose = FALSE)
  )
))

amounts <- rgamma(n, 2) * rbinom(n, 1, 0.6)
life <- ifelse(runif(n) < 0.4, Inf, rweibull(n, 1.3))
end <- runif(n, 0, 6)
times <- survival::Surv(pmin(life, end), life <= end)
alone <- time_calls(
  `hurdle gamma, n = 10,000` = mle_fit(amounts, hurdle_family("gamma")),
  `cure Weibull, n = 10,000` = mle_fit(times, cure_family("weibull")),
  `two normals, n = 272` = mle_fit(faithful$waiting, mixture_family("normal", 2)),
  `four normals, n = 272` = mle_fit(faithful$eruptions, mixture_family("normal", 4))
)
print_table(data.frame(task = names(alone), yudo = format_seconds(alone)))
