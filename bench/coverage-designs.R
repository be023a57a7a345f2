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

fit_sample <- function(family, design, n) {
  data <- designs[[design]](example_distribution(family), n)
  do.call(mle_fit, c(data, family = family, size = example_size(family)))
}

cases <- rbind(
  data.frame(family = names(example_parameters), design = "complete"),
  data.frame(
    family = c("weibull", "poisson", "lognormal", "gamma", "lognormal", "negative_binomial"),
    design = names(designs)[c(2, 2, 5, 6, 7, 7)]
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
