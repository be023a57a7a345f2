# A call of each function that the other parts do not time, on data that nothing was tuned to: none
# of them is drawn from the family that is fitted to it.

censored <- function(x, end) data.frame(left = pmin(x, end), right = ifelse(x <= end, x, Inf))

recipes <- alist(
  amounts = rlnorm(n, 2, 0.6) + rexp(n),
  maxima = 20 + pmax(rgamma(n, 3), rgamma(n, 2, 0.7), rlnorm(n)),
  counts = rpois(n, rlnorm(n, 1, 0.7)) * (runif(n) < 0.8),
  modes = ifelse(runif(n) < 0.35, rlogis(n, 0, 0.6), 3 + rgamma(n, 9, 2)),
  lives = censored(amounts, runif(n, 2, 30)),
  visits = data.frame(left = amounts * runif(n, 0.6, 1), right = amounts + rexp(n)),
  entries = cbind(lives$left * runif(n, 0, 0.7), Inf),
  labels = sample(paste0("unit", seq_len(max(1, n / 100))), n, TRUE),
  z = runif(n),
  d = data.frame(z, arm = gl(2, 1, n), y = amounts * exp(z / 2 + seq_len(n) %% 2 / 4)),
  new = data.frame(z = c(0.2, 0.8), arm = gl(2, 1)),
  L = likelihood(amounts, "weibull"),
  one = likelihood(amounts, "loglogistic", fixed = list(shape = 3)),
  fit = mle_weibull(amounts),
  life = mle_weibull(lives),
  late = mle_lognormal(lives, truncation = entries),
  seen = mle_loglogistic(visits),
  gev = mle_gev(maxima),
  peaks = mle_gpd(maxima, threshold = unname(quantile(maxima, 0.3))),
  hurdle = mle_fit(counts, hurdle_family("negative_binomial")),
  mixture = mle_fit(modes, mixture_family("normal", 2)),
  shifted = mle_weibull3(maxima),
  ranking = mle_compare(amounts, c("gamma", "lognormal", "loglogistic")),
  halves = mle_by(amounts, d$arm, "gamma"),
  regression = mle_weibull(y ~ z + arm, data = d)
)

# Each object is made when it is first wanted.
interface_data <- function(n) {
  data <- new.env()
  data$n <- n
  for (name in names(recipes)) {
    seeded <- call("{", call("set.seed", match(name, names(recipes))), recipes[[name]])
    do.call(delayedAssign, list(name, seeded, data, data))
  }
  data
}

# Makes the objects that a call reads, so that their making is not timed with it.
prepare <- function(call, data) {
  for (name in intersect(all.vars(call), names(data))) try(suppressWarnings(data[[name]]), TRUE)
}

interface_calls <- alist(
  mle_fit(counts, hurdle_family("negative_binomial")),
  mle_fit(counts, zero_inflated_family("geometric")),
  mle_fit(lives, cure_family("lognormal")),
  mle_fit(modes, mixture_family("normal", 2)),
  mle_fit(maxima, shifted_family("loglogistic")),
  mle_weibull3(maxima),
  mle_generalized_gamma(lives),
  mle_johnson_su(modes),
  mle_gamma(round(amounts), resolution = 1),
  mle_gpd(maxima, threshold = 22),
  mle_by(amounts, labels, "weibull"),
  grouped_fits(halves),
  summary(life),
  confint(life),
  confint(seen),
  confint(mixture),
  confint(shifted),
  confidence_region(gev),
  support_interval(L),
  moments(gev),
  mean_interval(life),
  mean_interval(life, limit = 10),
  mean_interval(hurdle),
  tail_mean_interval(fit, 0.99),
  quantile_interval(ranking, 0.9),
  return_level(gev, 100),
  return_level(peaks, 100),
  predict(life, c(5, 10, 20), "survival", "confidence"),
  predict(life, amounts, "cumhaz"),
  residuals(life),
  gof_test(life, 4),
  mle_boot(late, 4),
  sampling_distribution(distribution(fit), n, 4),
  plot(fit),
  plot(life),
  plot(late),
  plot(seen),
  plot(hurdle),
  plot(mixture),
  plot(life, type = "survival"),
  plot(life, type = "probability"),
  plot(fit, type = "hazard"),
  plot(gev, type = "return_level"),
  plot(halves),
  plot_threshold(maxima),
  plot_tests(one, list(scale = 9)),
  plot_likelihoods(one, likelihood(one, fixed = list(shape = 2))),
  plot_contrast(one),
  mle_weibull(y ~ z + arm, shape ~ z, data = d),
  mle_compare(y ~ z + arm, c("gamma", "lognormal", "weibull"), data = d),
  summary(regression),
  confint(regression),
  anova(regression),
  drop1(regression),
  predict(regression),
  predict(regression, new, interval = "confidence"),
  quantile_interval(regression, 0.9, newdata = new),
  residuals(regression),
  simulate(regression),
  hatvalues(regression),
  sandwich::vcovHC(regression),
  generics::augment(regression),
  mle_boot(regression, 4),
  gof_test(regression, 4),
  plot(regression)
)
