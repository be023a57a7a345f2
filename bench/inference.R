# Intervals and the bootstrap beside their peers, on one thread.
# Needs bbmle, evd, fitdistrplus and Rfast.

source("bench/timing.R")
set.seed(1)

race <- function(...) race_row("Intervals and bootstrap", ...)

amounts <- rgamma(200, shape = 2.5, rate = 0.7)
gamma_fit <- mle_gamma(amounts)
bbmle_fit <- suppressWarnings(bbmle::mle2(
  function(shape, rate) -sum(dgamma(amounts, shape, rate, log = TRUE)), as.list(coef(gamma_fit))
))

levels <- as.vector(evd::portpirie)
evd_interval <- function(x) {
  utils::capture.output(curve <- profile(evd::fgev(x, prob = 0.01), which = "quantile"))
  confint(curve)
}

lifetimes <- rweibull(200, shape = 1.7, scale = 12)
weibull_fit <- mle_weibull(lifetimes)
fitdist_fit <- fitdistrplus::fitdist(lifetimes, "weibull")
rfast_loop <- function(shape, scale, fit = Rfast::weibull.mle) {
  vapply(1:1000, function(i) fit(rweibull(200, shape, scale))$param, c(0, 0))
}
estimate <- coef(weibull_fit)
boot_times <- time_calls(
  mle_boot(weibull_fit, 1000), rfast_loop(estimate[[1]], estimate[[2]]),
  suppressWarnings(fitdistrplus::bootdist(fitdist_fit, niter = if (is_trial) 20 else 1000)),
  seconds = 0.3
)

boot_task <- "1,000 replicates of a Weibull fit of 200 values"
print_table(rbind(
  race(
    "confint() of a gamma fit of 200 values", "bbmle",
    time_calls(confint(gamma_fit), suppressWarnings(bbmle::confint(bbmle_fit)), seconds = 0.3)
  ),
  race(
    "GEV fit and 100-year level with its interval", "evd",
    time_calls(quantile_interval(mle_gev(levels), 0.99), evd_interval(levels), seconds = 0.3)
  ),
  race(boot_task, "a loop over Rfast", boot_times[1:2]),
  race(boot_task, "fitdistrplus", boot_times[c(1, 3)])
))
