# Families with a threshold or a skew, beside flexsurv or optim().
# Needs flexsurv and survival.

source("bench/timing.R")

# optim() starts from the true parameters, which favours it.
by_optim <- function(log_density) {
  function(x, truth) {
    loss <- function(p) -sum(log_density(x, p[[1]], p[[2]], p[[3]]))
    suppressWarnings(stats::optim(unlist(truth), loss))
  }
}

pearson <- function(x, mean, sd, skew) {
  dgamma(1 + skew / 2 * (x - mean) / sd, 4 / skew^2, 4 / skew^2, log = TRUE) +
    log(abs(skew) / 2 / sd)
}

shifted <- function(density) by_optim(function(x, a, b, at) density(x - at, a, b, log = TRUE))

cases <- list(
  weibull3 = list(list(shape = 2.5, scale = 10, threshold = 50), optim = shifted(dweibull)),
  lognormal3 = list(list(meanlog = 1, sdlog = 0.6, threshold = 50), optim = shifted(dlnorm)),
  gamma3 = list(list(shape = 4, rate = 0.7, threshold = 50), optim = shifted(dgamma)),
  pearson3 = list(list(mean = 5, sd = 2, skew = 0.8), optim = by_optim(pearson)),
  log_pearson3 = list(
    list(meanlog = 2, sdlog = 0.5, skew = -0.6),
    optim = function(x, truth) by_optim(pearson)(log(x), truth)
  ),
  generalized_logistic = list(
    list(location = 10, scale = 2, shape = 0.15),
    optim = by_optim(function(x, location, scale, shape) {
      y <- log1p(shape * (x - location) / scale) / shape
      dlogis(y, log = TRUE) - shape * y - log(scale)
    })
  ),
  generalized_gamma = list(
    list(mu = 1, sigma = 0.6, Q = 0.5),
    flexsurv = function(x, truth) flexsurv::flexsurvreg(survival::Surv(x) ~ 1, dist = "gengamma")
  )
)

cat("At n = 10,000, on one thread.\n\n")
print_table(do.call(rbind, Map(function(family, case) {
  x <- simulate(do.call(distribution, c(family, case[[1]])), scaled(1e4), seed = 1)
  times <- time_calls(yudo = mle_fit(x, family), peer = case[[2]](x, case[[1]]))
  data.frame(
    family,
    yudo = format_seconds(times[[1]]), peer = names(case)[2],
    ratio = keep_ratios("Fits of other families", NA, times[[2]] / times[[1]], names(case)[2])
  )
}, names(cases), cases)))
