# Random fitting problems, for test-sweep.R and for bench/sweep.R. Each depends only on its seed.

log_uniform <- function(from, to) exp(stats::runif(1, log(from), log(to)))

# Parameters for a family, in the given unit of measurement where it has one.
random_parameters <- function(family, unit) {
  scale <- unit * log_uniform(0.1, 10)
  location <- scale * stats::rnorm(1) * log_uniform(0.1, 1000)
  shape <- log_uniform(0.2, 50)
  bend <- stats::runif(1, -0.45, 1.2)
  share <- stats::runif(1, 0.02, 0.9)
  mu <- log_uniform(0.2, 300)
  switch(
    family,
    normal = list(mean = location, sd = scale),
    t = list(location = location, scale = scale, df = log_uniform(0.7, 40)),
    gev = list(location = location, scale = scale, shape = bend),
    gpd = list(scale = scale, shape = bend),
    generalized_logistic = list(location = location, scale = scale, shape = bend / 2),
    pearson3 = list(mean = location, sd = scale, skew = 2 * bend - 0.7),
    log_pearson3 = list(meanlog = log(scale), sdlog = 1 / shape, skew = 0.7 - 2 * bend),
    generalized_gamma = list(mu = log(scale), sigma = 1 / shape, Q = 3 * bend - 1),
    weibull3 = list(shape = 1 + sqrt(shape), scale = scale, threshold = location),
    lognormal3 = list(meanlog = log(scale), sdlog = share, threshold = location),
    gamma3 = list(shape = 1 + shape, rate = 1 / scale, threshold = location),
    uniform = list(min = location, max = location + scale),
    pareto = list(shape = shape, min = scale),
    exponential = list(rate = 1 / scale),
    gamma = list(shape = shape, rate = 1 / scale),
    lognormal = list(meanlog = log(scale), sdlog = 1 / shape),
    inverse_gaussian = list(mean = scale, shape = scale * shape),
    half_normal = ,
    rayleigh = list(scale = scale),
    skew_normal = list(location = location, scale = scale, shape = sinh(4 * bend - 1.5)),
    johnson_su = list(location = location, scale = scale, gamma = 2 * bend, delta = sqrt(shape)),
    exgaussian = list(mu = location, sigma = scale, tau = scale * shape / 3),
    gompertz = list(shape = shape / scale, rate = 1 / scale),
    burr = ,
    inverse_burr = list(shape1 = log_uniform(0.2, 5), shape2 = 2 * sqrt(shape), scale = scale),
    birnbaum_saunders = list(shape = 1 / shape, scale = scale),
    chi_squared = list(df = shape),
    von_mises = list(mu = 4 * bend, kappa = mu),
    zeta = list(exponent = 1.5 + 3 * share),
    frechet = ,
    weibull = ,
    loglogistic = ,
    inverse_gamma = ,
    lomax = list(shape = shape, scale = scale),
    beta = ,
    beta_binomial = list(shape1 = shape + 0.3, shape2 = log_uniform(0.5, 50)),
    poisson = list(lambda = mu),
    geometric = ,
    bernoulli = ,
    logarithmic = ,
    binomial = list(prob = share),
    negative_binomial = list(size = shape, mu = mu),
    zero_inflated_poisson = list(lambda = mu, zero = share),
    zero_inflated_negative_binomial = list(size = shape, mu = mu, zero = share),
    hurdle_poisson = list(lambda = mu, zero = share),
    hurdle_negative_binomial = list(size = shape, mu = mu, zero = share),
    hurdle_gamma = list(shape = shape, rate = 1 / scale, zero = share),
    zero_inflated_binomial = list(prob = stats::plogis(2 * bend), zero = share),
    cure_weibull = list(shape = shape, scale = scale, cure = share / 2),
    cure_lognormal = list(meanlog = log(scale), sdlog = 1 / shape, cure = share / 2),
    mixture_of_2_poisson = list(lambda_1 = mu, weight_1 = share, lambda_2 = mu * (1 + shape)),
    mixture_of_2_normal = list(
      mean_1 = location, sd_1 = scale, weight_1 = share, mean_2 = location + shape * scale,
      sd_2 = scale * exp(bend)
    ),
    list(location = location, scale = scale)
  )
}

# A window that leaves out up to 40% of the law on either side.
random_window <- function(law) {
  ends <- quantile(law, c(stats::runif(1, 0, 0.4), stats::runif(1, 0.6, 1)))
  window <- switch(sample(3, 1), c(ends[1], Inf), c(-Inf, ends[2]), ends)
  if (identical(law$family, "von_mises")) ends else window
}

# `visible` holds the law's probabilities at the ends of the window.
censor_at_random <- function(x, law, visible, discrete) {
  limit <- function() quantile(law, stats::runif(length(x), visible[1], visible[2]))
  left <- right <- x
  kind <- sample(c("right", "left", "interval", "mixed"), 1)
  kind <- if (kind == "mixed") sample(c("right", "left", "interval"), length(x), TRUE) else kind
  a <- limit()
  b <- limit()
  above <- kind != "left" & x > pmax(a, b)
  below <- kind != "right" & x <= pmin(a, b) & (discrete | x < pmin(a, b))
  between <- kind == "interval" & !above & !below & x > pmin(a, b)
  left[above] <- pmax(a, b)[above]
  right[above] <- Inf
  left[below] <- -Inf
  right[below] <- pmin(a, b)[below]
  left[between] <- pmin(a, b)[between]
  right[between] <- pmax(a, b)[between]
  data.frame(left, right)
}

# The `arguments` of mle_fit(), and the `truth` about its free parameters. Its units lie within
# `widest` powers of ten of 1.
# Lives of which a share never ends, each followed for a time of its own.
random_follow_up <- function(law, truth, n) {
  life <- quantile(law, stats::runif(n))
  end <- quantile(law, (1 - truth$cure) * stats::runif(n)^log_uniform(0.01, 1))
  x <- data.frame(left = pmin(life, end), right = ifelse(life <= end, life, Inf))
  list(arguments = list(x = x, family = law$family), truth = truth)
}

random_problem <- function(seed, table = univariate_families(), widest = 150) {
  set.seed(seed)
  row <- sample(nrow(table), 1)
  family <- table$family[row]
  discrete <- table$discrete[row]
  truth <- random_parameters(family, unit = 10^(stats::runif(1, -widest, widest) * sample(0:1, 1)))
  size <- if (table$needs_size[row]) list(size = sample(c(2, 5, 20, 1000), 1))
  family <- family_called(family)
  law <- do.call(distribution, c(list(family), truth, size))
  n <- ceiling(log_uniform(1, 400))
  if (!is.null(truth$cure)) return(random_follow_up(law, truth, n))

  truncation <- if (stats::runif(1) < 0.3) random_window(law)
  if (!discrete && identical(truncation, c(0, 0))) truncation <- NULL
  visible <- if (is.null(truncation)) 0:1 else cdf(law, truncation - c(discrete, 0))
  if (identical(truncation[1], 0) && !is.null(truth$zero)) visible[1] <- 0
  x <- quantile(law, stats::runif(n, visible[1], visible[2]))
  if (stats::runif(1) < 0.35) {
    x <- censor_at_random(x, law, visible, discrete)
  }
  weights <- if (stats::runif(1) < 0.25) c(1, sample(c(0, 0.5, 1:5), n - 1, TRUE))
  held <- if (stats::runif(1) < 0.25) sample(length(truth), sample(length(truth), 1) - 1)
  list(
    arguments = c(
      list(x = x, family = family, weights = weights, truncation = truncation, fixed = truth[held]),
      size
    ),
    truth = truth[setdiff(seq_along(truth), held)]
  )
}

shifted_names <- c("weibull3", "lognormal3", "gamma3")

unbounded_families <- c(
  "t", "gev", "gpd", "johnson_su", "generalized_logistic", "pearson3", "log_pearson3", shifted_names
)

# Their likelihoods have no maximum, and in a tiny sample the truth can lie on the way up to a
# spike. "local" is a regular local maximum below it.
sweep_answers <- c("interior", "boundary", "no_mle", "local")

# One of those, "numeric" or "input"; or else a fault, in capitals.
sweep_outcome <- function(problem) {
  tryCatch(
    {
      fit <- do.call(mle_fit, problem$arguments)
      at_truth <- do.call(likelihood(fit), c(problem$truth, log = TRUE))
      if (!is.finite(fit$loglik) || (fit$status == "interior" && !all(is.finite(coef(fit))))) {
        "NOT FINITE"
      } else if (fit$loglik < at_truth - 1e-8 * max(1, abs(at_truth))) {
        if (climbs_to_no_maximum(fit, problem)) "local" else "BELOW THE TRUTH"
      } else {
        fit$status
      }
    },
    yudo_error = function(e) sub("yudo_error_", "", class(e)[1]),
    error = function(e) "UNCLASSED ERROR",
    warning = function(w) "WARNING"
  )
}

# Whether a search of our own from the truth takes one of two normals to a twentieth of the other's
# spread, far out of a truncation window, or among censored rows that cannot place it. A fit with
# one component must then say that there are higher points, and either have set aside a maximum
# above the truth, or have as good a BIC.
narrows <- function(fit, problem) {
  loglik <- likelihood(fit)
  excused <- max(fit$set_aside$loglik, fit$loglik + 1.5 * log(max(fit$nobs, 2)))
  is_unexplained <- is.null(c(fit$higher_edge, fit$set_aside)) ||
    do.call(loglik, c(problem$truth, log = TRUE)) > excused
  if (fit$status == "boundary" && is_unexplained) return(FALSE)
  truth <- unlist(problem$truth)
  all <- unlist(c(problem$truth, problem$arguments$fixed))
  point <- function(u) {
    at <- truth + u * all[["sd_1"]]
    is_sd <- startsWith(names(at), "sd")
    at[is_sd] <- truth[is_sd] * exp(u[is_sd])
    is_weight <- names(at) == "weight_1"
    at[is_weight] <- stats::plogis(stats::qlogis(truth[is_weight]) + u[is_weight])
    replace(all, names(at), at)
  }
  ratio <- function(u) exp(abs(log(point(u)[["sd_1"]] / point(u)[["sd_2"]])))
  loss <- function(u) {
    if (ratio(u) > 100) return(1e300)
    at <- as.list(point(u)[names(truth)])
    tryCatch(min(1e300, -do.call(loglik, c(at, log = TRUE))), error = function(e) 1e300)
  }
  is_truncated <- !is.null(problem$arguments$truncation)
  u <- 0 * truth
  for (round in 1:3) {
    u <- suppressWarnings(stats::optim(u, loss, control = list(reltol = 1e-13)))$par
  }
  is_hidden <- !is.null(fit$higher_edge) && !is_regular_minimum(u, loss)
  ratio(u) > 20 || abs(stats::qlogis(point(u)[["weight_1"]])) > 20 && is_truncated || is_hidden
}

# Whether, in an unbounded family, a search of our own from the truth finds no regular maximum.
climbs_to_no_maximum <- function(fit, problem) {
  if (is.list(problem$arguments$family)) {
    return(problem$arguments$family$name == "mixture_of_2_normal" && narrows(fit, problem))
  }
  if (!problem$arguments$family %in% unbounded_families) return(FALSE)
  truth <- unlist(problem$truth)
  all <- unlist(c(problem$truth, problem$arguments$fixed))
  scale <- all[names(all) %in% c("scale", "sd", "sdlog")]
  by_factors <- names(truth) %in% c("scale", "sd", "sdlog", "df", "delta", "rate")
  unit <- ifelse(names(truth) %in% c("location", "mean", "meanlog"), scale, 1)
  if (problem$arguments$family %in% shifted_names) {
    law <- do.call(distribution, c(problem$arguments$family, as.list(all)))
    unit[names(truth) == "threshold"] <- diff(quantile(law, c(0.25, 0.75)))
    by_factors <- by_factors | names(truth) == "shape"
  }
  loss <- function(u) {
    at <- ifelse(by_factors, truth * exp(u), truth + u * unit)
    names(at) <- names(truth)
    tryCatch(
      min(1e300, -do.call(likelihood(fit), c(as.list(at), log = TRUE))),
      error = function(e) 1e300
    )
  }
  top <- suppressWarnings(stats::optim(
    0 * truth,
    loss,
    control = list(reltol = 1e-14, maxit = 3000)
  ))
  top$convergence != 0 || !is_regular_minimum(top$par, loss)
}

# The differences fail at an end of the support.
is_regular_minimum <- function(u, loss) {
  curvature <- tryCatch(eigen(stats::optimHess(u, loss))$values, error = function(e) Inf)
  min(curvature) > 1e-3 && max(curvature) < 1e7
}

univariate_families <- function() {
  table <- families()
  table[table$family != "mvnormal", ]
}

# The same columns for the wrapped examples.
wrapped_families <- function() {
  column <- function(name) vapply(wrapped_examples, `[[`, NA, name)
  data.frame(
    family = names(wrapped_examples), discrete = column("discrete"), needs_size = column("sized")
  )
}

shifted_families <- function() {
  data.frame(family = shifted_names, discrete = FALSE, needs_size = FALSE)
}
