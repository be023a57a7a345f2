# Censored, weighted and grouped data, the multivariate normal and users' own likelihoods, each
# beside its peer on one thread. Needs survival, flexsurv, Rfast and bbmle. So that the peers' BLAS
# has one thread too, run it with OPENBLAS_NUM_THREADS=1.

source("bench/timing.R")
set.seed(1)

# One row of a table. `gap` is yudo's log-likelihood less the peer's, to show that they agree.
race <- function(job, package, yudo, peer, loglik = function(fit) c(logLik(fit)),
                 group = "Censored, grouped and multivariate fits") {
  calls <- list(yudo = substitute(yudo), peer = substitute(peer))
  row <- race_row(group, job, package, suppressWarnings(time_quoted(calls, parent.frame(), 0.3)))
  cbind(row, gap = sprintf("%.0e", sum(yudo$loglik) - loglik(suppressWarnings(peer))))
}

# About a third of the values are censored.
censor <- function(time) {
  end <- 1.5 * sample(time)
  survival::Surv(pmin(time, end), time <= end)
}

weibull <- censor(rweibull(scaled(1e5), 1.5, 10))
lognormal <- censor(rlnorm(scaled(1e5), 2, 0.7))
gamma <- censor(rgamma(1e4, 2.5, 0.3))
samples <- matrix(rweibull(1e6, 1.5, 10), 100)
values <- as.vector(samples)
labels <- rep(seq_len(1e4), each = 100)
rows <- matrix(rnorm(2e6), 1e5) %*% matrix(runif(400), 20)
total <- function(fits) sum(fits[, 3])

print_table(rbind(
  race(
    "right-censored Weibull, n = 1e5", "survival",
    mle_weibull(weibull), survival::survreg(weibull ~ 1, dist = "weibull")
  ),
  race(
    "right-censored lognormal, n = 1e5", "survival",
    mle_lognormal(lognormal), survival::survreg(lognormal ~ 1, dist = "lognormal")
  ),
  race(
    "right-censored gamma, n = 1e4", "flexsurv",
    mle_gamma(gamma), flexsurv::flexsurvreg(gamma ~ 1, dist = "gamma")
  ),
  race(
    "right-censored generalised gamma, n = 1e4", "flexsurv",
    mle_generalized_gamma(gamma), flexsurv::flexsurvreg(gamma ~ 1, dist = "gengamma")
  ),
  race(
    "right-censored Gompertz, n = 1e4", "flexsurv",
    mle_gompertz(gamma), flexsurv::flexsurvreg(gamma ~ 1, dist = "gompertz")
  ),
  race(
    "1e4 columns of 100 Weibull values", "Rfast",
    mle_by(samples, family = "weibull"), Rfast::colweibull.mle(samples), total
  ),
  race(
    "the same as labelled groups", "Rfast",
    mle_by(values, labels, "weibull"), Rfast::colweibull.mle(samples), total
  ),
  race(
    "multivariate normal, 1e5 by 20", "Rfast",
    mle_mvnormal(rows), Rfast::mvnorm.mle(rows), function(fit) fit$loglik
  )
))

cat("Custom likelihoods beside bbmle::mle2, from the same function and start.\n\n")

# `loglik` takes one vector. Both fitters get a function with an argument for each parameter.
race_custom <- function(job, loglik, start) {
  spread <- function(sign) {
    point <- as.call(c(quote(c), lapply(names(start), as.name)))
    as.function(c(as.list(start), bquote(.(sign) * loglik(.(point)))))
  }
  plus <- spread(1)
  minus <- spread(-1)
  race(
    job, "bbmle", mle_fit(custom_likelihood(plus, start)), bbmle::mle2(minus, as.list(start)),
    function(fit) -fit@min, "Likelihoods written in R"
  )
}

race_logistic <- function(count) {
  x <- cbind(1, matrix(rnorm(1000 * (count - 1)), 1000))
  y <- rbinom(1000, 1, plogis(x %*% rnorm(count, sd = 0.3)))
  race_custom(
    paste("logistic regression,", count, "parameters, n = 1000"),
    function(b) sum(dbinom(y, 1, plogis(x %*% b), log = TRUE)),
    setNames(numeric(count), paste0("b", seq_len(count)))
  )
}

counts <- rpois(1000, 4)
small <- rgamma(100, 2.5, 0.3)
large <- rgamma(1e4, 2.5, 0.3)
gamma_of <- function(x) function(p) sum(dgamma(x, p[1], p[2], log = TRUE))
print_table(rbind(
  race_custom("Poisson, n = 1000", function(p) sum(dpois(counts, p, log = TRUE)), c(lambda = 1)),
  race_custom("gamma, n = 100", gamma_of(small), c(shape = 1, rate = 1)),
  race_custom("gamma, n = 1e4", gamma_of(large), c(shape = 1, rate = 1)),
  race_custom(
    "linear regression, 3 parameters, n = 50",
    function(p) sum(dnorm(cars$dist, p[1] + p[2] * cars$speed, p[3], log = TRUE)),
    c(intercept = 0, slope = 1, sd = 10)
  ),
  do.call(rbind, lapply(c(3, 6, 12, 20), race_logistic))
))

cat("What weights and a fixed parameter cost at n = 1e6, as multiples of the plain fit's time.\n\n")
weights <- runif(1e6, 0.5, 2)
fixed <- list(
  normal = c(sd = 6), gamma = c(shape = 2), weibull = c(shape = 1.5), gumbel = c(scale = 5)
)
print_table(do.call(rbind, lapply(names(fixed), function(family) {
  times <- time_calls(
    mle_fit(values, family), mle_fit(values, family, weights = weights),
    mle_fit(values, family, fixed = fixed[[family]])
  )
  data.frame(
    family,
    plain = format_seconds(times[1]), weighted = times[2] / times[1], fixed = times[3] / times[1]
  )
})))
