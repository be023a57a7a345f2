# Regressions beside their usual packages, through the formula on both sides and on one thread, and
# how they grow. Needs betareg, fastglm, MASS, mgcv, pscl and survival.

source("bench/timing.R")
set.seed(1)

covariates <- function(rows, columns) {
  list2DF(lapply(setNames(nm = paste0("x", seq_len(columns))), function(name) rnorm(rows)))
}

predictor_of <- function(x) {
  Reduce(`+`, Map(`*`, x, rep_len(c(0.4, -0.3, 0.2), length(x)))) * sqrt(3 / length(x))
}

# Covariates x1, x2, ..., and a response of each kind that depends on them all.
simulated <- function(rows, columns) {
  x <- covariates(rows, columns)
  eta <- predictor_of(x)
  life <- rweibull(rows, 1.5, exp(1 + eta))
  end <- 1.5 * sample(life)
  data.frame(
    x,
    flag = rbinom(rows, 1, plogis(2 * eta)), count = rpois(rows, exp(1 + eta)),
    time = pmin(life, end), failed = life <= end, value = rnorm(rows, eta, exp(eta / 2)),
    spread = rnbinom(rows, 2, mu = exp(1 + eta)),
    extra = rpois(rows, exp(1 + eta)) * (runif(rows) > plogis(eta - 1)),
    share = rbeta(rows, 10 * plogis(eta), 10 * plogis(-eta))
  )
}

on_all <- function(left, data) reformulate(grep("^x", names(data), value = TRUE), left)

# A row for each job. `gap` is yudo's log-likelihood less the peer's, to show that they agree.
races <- function(rows, columns) {
  d <- simulated(scaled(rows), columns)
  f <- lapply(c(
    flag = "flag", count = "count", value = "value", sd = "sd", spread = "spread", extra = "extra",
    zero = "zero", share = "share", life = quote(survival::Surv(time, failed))
  ), on_all, d)
  right <- on_all(NULL, d)
  ready <- model.matrix(right, d)
  race <- function(job, package, yudo, peer) {
    timed <- time_and_keep(substitute(yudo), substitute(peer), parent.frame(), 0.4)
    fit <- timed$value
    reached <- if (inherits(fit, "fastglm")) -fit$deviance / 2 else c(logLik(fit))
    row <- race_row("Regressions", job, package, timed$seconds, rows)
    cbind(row, gap = sprintf("%.0e", yudo$loglik - reached))
  }
  cat(with_commas(rows), "rows by", columns, "covariates:\n\n")
  print_table(rbind(
    race("logistic", "glm()", mle_binomial(f$flag, data = d), glm(f$flag, binomial, d)),
    race(
      "logistic, where the peer is given the matrix", "fastglm",
      mle_binomial(f$flag, data = d), fastglm::fastglm(ready, d$flag, binomial(), method = 2)
    ),
    race("Poisson", "glm()", mle_poisson(f$count, data = d), glm(f$count, poisson, d)),
    race(
      "censored Weibull", "survival", mle_weibull(f$life, data = d), survival::survreg(f$life, d)
    ),
    race(
      "normal mean and sd", "mgcv",
      mle_normal(f$value, f$sd, data = d), mgcv::gam(list(f$value, right), mgcv::gaulss(b = 0), d)
    ),
    race(
      "negative binomial", "MASS",
      mle_negative_binomial(f$spread, data = d), MASS::glm.nb(f$spread, d)
    ),
    race(
      "zero-inflated Poisson", "pscl",
      mle_zero_inflated_poisson(f$extra, f$zero, data = d), pscl::zeroinfl(f$extra, d)
    ),
    race("beta", "betareg", mle_beta(f$share, data = d), betareg::betareg(f$share, d))
  ))
}

races(1e5, 10)
races(200, 3)

# Memory is what the fit adds to the process, as a share of the model matrix.
growth <- function(rows, columns) {
  d <- covariates(scaled(rows), columns)
  d$flag <- rbinom(nrow(d), 1, plogis(2 * predictor_of(d)))
  formula <- on_all("flag", d)
  seconds <- vapply(1:2, function(threads) {
    old <- options(yudo.threads = threads)
    on.exit(options(old))
    time_calls(mle_binomial(formula, data = d), seconds = 0.3)
  }, 0)
  data.frame(
    rows = with_commas(rows), covariates = with_commas(columns), time = format_seconds(seconds[1]),
    `ns a row` = 1e9 * seconds[1] / rows, `two threads` = seconds[1] / seconds[2],
    memory = bytes_added(mle_binomial(formula, data = d)) / (8 * rows * (columns + 1)),
    check.names = FALSE
  )
}

cat("Logistic regressions of other sizes:\n\n")
print_table(do.call(rbind, Map(growth, c(1e4, 1e5, 1e6, 1e7, 2e4), c(10, 10, 10, 10, 500))))
