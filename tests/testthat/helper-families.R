# An ordinary distribution of every univariate family, in its default parameterisation.
example_parameters <- list(
  normal = list(mean = 3, sd = 2),
  logistic = list(location = -1, scale = 0.5),
  cauchy = list(location = 2, scale = 3),
  t = list(location = 1, scale = 2, df = 4.5),
  laplace = list(location = -2, scale = 1.5),
  gumbel = list(location = 10, scale = 3),
  uniform = list(min = -1, max = 4),
  pareto = list(shape = 2.5, min = 3),
  gev = list(location = 10, scale = 2, shape = 0.2),
  gpd = list(scale = 2, shape = 0.25),
  generalized_logistic = list(location = 10, scale = 2, shape = 0.15),
  pearson3 = list(mean = 5, sd = 2, skew = 0.8),
  log_pearson3 = list(meanlog = 2, sdlog = 0.5, skew = -0.6),
  generalized_gamma = list(mu = 1, sigma = 0.6, Q = 0.5),
  exponential = list(rate = 0.4),
  gamma = list(shape = 2.5, rate = 0.7),
  weibull = list(shape = 1.7, scale = 12),
  lognormal = list(meanlog = 1, sdlog = 0.6),
  loglogistic = list(shape = 3.2, scale = 5),
  inverse_gaussian = list(mean = 2, shape = 5),
  inverse_gamma = list(shape = 3.5, scale = 4),
  rayleigh = list(scale = 2.5),
  lomax = list(shape = 2.2, scale = 6),
  beta = list(shape1 = 2.3, shape2 = 4.1),
  poisson = list(lambda = 4.2),
  geometric = list(prob = 0.3),
  negative_binomial = list(size = 2.5, mu = 6),
  zero_inflated_poisson = list(lambda = 3.5, zero = 0.3),
  zero_inflated_negative_binomial = list(size = 3, mu = 7, zero = 0.25),
  binomial = list(prob = 0.35),
  beta_binomial = list(shape1 = 2, shape2 = 3.5),
  gumbel_min = list(location = 10, scale = 3),
  skew_normal = list(location = 1, scale = 2, shape = -2),
  johnson_su = list(location = 1, scale = 2, gamma = -0.5, delta = 1.2),
  exgaussian = list(mu = 4, sigma = 0.8, tau = 1.5),
  gompertz = list(shape = 0.3, rate = 0.1),
  burr = list(shape1 = 1.5, shape2 = 2.5, scale = 4),
  inverse_burr = list(shape1 = 0.7, shape2 = 3.5, scale = 4),
  frechet = list(shape = 3.5, scale = 2),
  birnbaum_saunders = list(shape = 0.6, scale = 5),
  half_normal = list(scale = 2.5),
  chi_squared = list(df = 4.5),
  von_mises = list(mu = 1, kappa = 4),
  bernoulli = list(prob = 0.35),
  zeta = list(exponent = 2.5),
  logarithmic = list(prob = 0.8)
)

# An arc needs both its ends, so an open one is put opposite the mean direction.
example_window <- function(family, lower, upper) {
  ends <- quantile(example_distribution(family), 0:1)
  if (family == "von_mises") c(max(lower, ends[1]), min(upper, ends[2])) else c(lower, upper)
}

# The number of trials of a family's example, or NULL if it has none.
example_size <- function(family) {
  if (family %in% c("binomial", "beta_binomial")) 20
}

example_distribution <- function(family) {
  do.call(distribution, c(list(family), example_parameters[[family]], size = example_size(family)))
}

example_sample <- function(family, n, seed = 1) {
  simulate(example_distribution(family), n, seed = seed)
}

# The wrapped families of the sweep and the adversary, which have no name in families().
wrapped_examples <- list(
  hurdle_poisson = hurdle_family("poisson"),
  hurdle_negative_binomial = hurdle_family("negative_binomial"),
  hurdle_gamma = hurdle_family("gamma"),
  zero_inflated_binomial = zero_inflated_family("binomial"),
  cure_weibull = cure_family("weibull"),
  cure_lognormal = cure_family("lognormal"),
  mixture_of_2_poisson = mixture_family("poisson"),
  mixture_of_2_normal = mixture_family("normal")
)

family_called <- function(name) {
  if (name %in% names(wrapped_examples)) wrapped_examples[[name]] else name
}
