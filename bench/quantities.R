# Means, tail means, return levels and their pictures, on one thread.
# Needs evd, fitdistrplus, flexsurv and survival.

source("bench/timing.R")
set.seed(1)

race <- function(...) race_row("Means and return levels", ...)

days <- with(survival::lung, survival::Surv(time, status))
life <- mle_weibull(days)
peer_life <- flexsurv::flexsurvreg(days ~ 1, dist = "weibull")
ages <- seq(50, 1000, by = 50)

data("danishuni", package = "fitdistrplus")
loss <- danishuni$Loss
evd_interval <- function() {
  fit <- evd::fpot(loss, 10, npp = 197, mper = 50)
  utils::capture.output(curve <- profile(fit, which = "rlevel", mesh = 10))
  confint(curve)
}

d <- distribution("weibull", shape = 1.7, scale = 12)
by_integrate <- function() {
  integrate(pweibull, 0, 15, shape = 1.7, scale = 12, lower.tail = FALSE, rel.tol = 1e-10)
}

print_table(rbind(
  race(
    "mean life with its interval", "flexsurv",
    time_calls(mean_interval(life), summary(peer_life, type = "mean"), seconds = 0.3)
  ),
  race(
    "restricted mean with its interval", "flexsurv",
    time_calls(
      mean_interval(life, limit = 365), summary(peer_life, type = "rmst", t = 365),
      seconds = 0.3
    )
  ),
  race(
    "survival at 20 times, with intervals", "flexsurv",
    time_calls(
      predict(life, ages, "survival", "confidence"), summary(peer_life, t = ages),
      seconds = 0.3
    )
  ),
  race(
    "fit above a threshold, and a return level with its interval", "evd",
    time_calls(
      return_level(mle_gpd(loss, threshold = 10), 50, 197), suppressWarnings(evd_interval()),
      seconds = 0.3
    )
  ),
  race("limited mean of a Weibull", "integrate()", time_calls(mean(d, limit = 15), by_integrate()))
))

above <- mle_lognormal(loss, truncation = c(1, Inf))
ranking <- mle_compare(rivers, c("gamma", "lognormal", "loglogistic", "inverse_gamma"))
many <- seq(1, 1000, length.out = 1e6)
grDevices::pdf(NULL)
alone <- time_calls(
  `mean() of a fit` = mean(life),
  `moments() of a Weibull, by quadrature` = moments(d),
  `the hazard at 1,000,000 values` = predict(life, many, "hazard"),
  `tail mean above a deductible, with its interval` =
    tail_mean_interval(above, 0.99, given = c(1, Inf)),
  `averaged quantile of four families, with its interval` = quantile_interval(ranking, 0.05),
  `probability paper with its band` = plot(life, type = "probability"),
  `plot_threshold() of 2,167 values` = plot_threshold(loss),
  seconds = 0.3
)
print_table(data.frame(task = names(alone), yudo = format_seconds(alone)))
