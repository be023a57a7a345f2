# The samples of bench/coverage.R.

censored_at <- function(x, limit) {
  list(x = list2DF(list(left = pmin(x, limit), right = ifelse(x > limit, Inf, x))))
}

# Each gives the arguments of mle_fit() for a sample of n rows from the law.
designs <- list(
  complete = function(law, n) list(x = simulate(law, n)),
  `right-censored` = function(law, n) {
    x <- simulate(law, n)
    censored_at(x, quantile(law, runif(n, 0.3, 1)))
  },
  `stopped at the 8th failure` = function(law, n) {
    x <- simulate(law, n)
    censored_at(x, sort(x)[8])
  },
  `stopped at a fixed time` = function(law, n) censored_at(simulate(law, n), quantile(law, 8 / n)),
  `followed up` = function(law, n) {
    failing <- 1 - law$parameters[["cure"]]
    censored_at(simulate(law, n), quantile(law, failing * runif(n, 0.9, 1)))
  },
  `below a detection limit` = function(law, n) {
    x <- simulate(law, n)
    limit <- quantile(law, 0.3)
    list(x = data.frame(left = ifelse(x < limit, -Inf, x), right = pmax(x, limit)))
  },
  `in classes` = function(law, n) {
    breaks <- c(-Inf, quantile(law, 1:7 / 8), Inf)
    classes <- data.frame(left = breaks[-9], right = breaks[-1])
    list(x = classes, weights = rmultinom(1, n, rep(1, 8)))
  },
  truncated = function(law, n) {
    x <- simulate(law, 3 * n)
    limit <- quantile(law, 0.2)
    list(x = x[x >= limit][seq_len(n)], truncation = c(limit, Inf))
  }
)

wrapped_laws <- list(
  weibull3 = distribution("weibull3", shape = 2.5, scale = 12, threshold = 5),
  lognormal3 = distribution("lognormal3", meanlog = 1, sdlog = 0.6, threshold = 5),
  gamma3 = distribution("gamma3", shape = 4, rate = 0.7, threshold = 5),
  shifted_exponential = distribution(shifted_family("exponential"), rate = 0.4, threshold = 5),
  hurdle_poisson = distribution(hurdle_family("poisson"), lambda = 3.5, zero = 0.3),
  hurdle_negative_binomial =
    distribution(hurdle_family("negative_binomial"), size = 3, mu = 7, zero = 0.25),
  hurdle_gamma = distribution(hurdle_family("gamma"), shape = 2.5, rate = 0.7, zero = 0.3),
  zero_inflated_binomial =
    distribution(zero_inflated_family("binomial"), prob = 0.35, zero = 0.3, size = 20),
  cure_weibull = distribution(cure_family("weibull"), shape = 1.7, scale = 12, cure = 0.3),
  cure_lognormal = distribution(cure_family("lognormal"), meanlog = 1, sdlog = 0.6, cure = 0.3),
  mixture_of_2_poisson =
    distribution(mixture_family("poisson"), lambda_1 = 2, weight_1 = 0.4, lambda_2 = 9),
  mixture_of_2_normal = distribution(
    mixture_family("normal"), mean_1 = 0, sd_1 = 1, weight_1 = 0.4, mean_2 = 5, sd_2 = 1.5
  )
)

law_called <- function(family) {
  if (family %in% names(wrapped_laws)) wrapped_laws[[family]] else example_distribution(family)
}

fit_sample <- function(family, design, n) {
  law <- law_called(family)
  do.call(mle_fit, c(designs[[design]](law, n), list(family = law$family, size = law$size)))
}

cases <- rbind(
  data.frame(family = names(example_parameters), design = "complete"),
  data.frame(
    family = c("weibull", "poisson", "lognormal", "gamma", "lognormal", "negative_binomial"),
    design = names(designs)[c(2, 2, 6, 7, 8, 8)]
  )
)

nested <- data.frame(
  true = c("exponential", "gumbel", "poisson", "poisson", "binomial"),
  larger = c("weibull", "gev", "negative_binomial", "zero_inflated_poisson", "beta_binomial")
)

# Each family's distribution at a linear predictor, with its other parameter on the link scale.
regressions <- list(
  normal = list(function(eta) list(mean = eta, sd = 0.5), log(0.5)),
  lognormal = list(function(eta) list(meanlog = eta, sdlog = 0.5), log(0.5)),
  logistic = list(function(eta) list(location = eta, scale = 0.5), log(0.5)),
  loglogistic = list(function(eta) list(scale = exp(eta), shape = 4), log(4)),
  gumbel = list(function(eta) list(location = eta, scale = 0.5), log(0.5)),
  weibull = list(function(eta) list(scale = exp(eta), shape = 1.7), log(1.7)),
  exponential = list(function(eta) list(scale = exp(eta)), NULL),
  gamma = list(function(eta) list(mean = exp(eta), shape = 2.5), log(2.5)),
  beta = list(function(eta) list(mean = plogis(eta), precision = 8), log(8)),
  inverse_gaussian = list(function(eta) list(mean = exp(eta), shape = 5), log(5))
)

# Fifteen fixed rows, with an intercept, two measurements and a group.
regression_design <- function(family, samples) {
  rows <- data.frame(a = qnorm(ppoints(15)), b = cos(2 * 1:15), group = 1:15 %% 2)
  new <- data.frame(a = 1, b = 0.5, group = 1)
  beta <- c(0.2, 0.5, -0.3, 0.4)
  law_at <- function(row) {
    do.call(distribution, c(family, regressions[[family]][[1]](sum(c(1, unlist(row)) * beta))))
  }
  draws_at <- function(i) simulate(law_at(rows[i, ]), samples, seed = i)
  responses <- vapply(1:15, draws_at, double(samples))
  drawn <- 0
  draw <- function() {
    drawn <<- drawn + 1
    rows$y <- responses[drawn, ]
    mle_fit(y ~ a + b + group, family, data = rows)
  }
  coefficients <- c(beta, regressions[[family]][[2]])
  list(draw = draw, coefficients = coefficients, new = new, law = law_at(new))
}

covariates <- function(n) data.frame(a = rnorm(n), b = rnorm(n), group = rbinom(n, 1, 0.5))

costed_regression <- function(family, draw) {
  function(n) {
    rows <- covariates(n)
    rows$y <- draw(n, 0.2 + 0.5 * rows$a - 0.3 * rows$b + 0.4 * rows$group)
    mle_fit(y ~ a + b + group, family, data = rows)
  }
}

costed_sample <- function(family, design = "complete") function(n) fit_sample(family, design, n)

# Each gives a fit to n rows.
costed <- c(
  lapply(stats::setNames(nm = c("gamma", "weibull", "gev", "laplace", "uniform")), costed_sample),
  `censored lognormal` = costed_sample("lognormal", "right-censored"),
  `logistic regression` = costed_regression("bernoulli", \(n, eta) rbinom(n, 1, plogis(eta))),
  `Poisson regression` = costed_regression("poisson", \(n, eta) rpois(n, exp(eta))),
  `normal regression` = costed_regression("normal", rnorm),
  `Weibull regression` = costed_regression("weibull", \(n, eta) rweibull(n, 2, exp(eta))),
  `negative binomial regression` =
    costed_regression("negative_binomial", \(n, eta) rnbinom(n, 2, mu = exp(eta)))
)
