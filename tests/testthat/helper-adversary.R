# An adversary for fits and profile intervals, used by test-adversary.R and bench/adversary.R. It
# draws an awkward problem from a seed, and then hunts, with likelihoods made of R's own functions,
# for parameters that are likelier than the fit, or are in the likelihood region but outside an
# interval.

# A family is its log density `d`, its log tails `p`, and the `links` that map each parameter to the
# whole line. The functions are vectorised over the parameters a, b and c. With four
# parameters, c has a column for each of the last two.
rival <- function(links, d, p, data = "positive") list(links = links, d = d, p = p, data = data)

rival_from_stats <- function(links, d, p, data = "positive") {
  rival(
    links, function(x, a, b, c) d(x, a, b, log = TRUE),
    function(x, a, b, c, lower) p(x, a, b, lower.tail = lower, log.p = TRUE), data
  )
}

log_one_minus_exp <- function(x) ifelse(x > -log(2), log(-expm1(x)), log1p(-exp(x)))

# From the log of the upper tail.
either_tail <- function(above, lower) if (lower) log_one_minus_exp(above) else above

# log(1 + shape z) / shape, which is infinite outside the support.
box_cox <- function(z, shape) log1p(pmax(shape * z, -1)) / shape

rival_with_zeros <- function(links, d, p) {
  rival(
    links,
    function(x, a, b, c) {
      zero <- if (length(links) == 2) b else c
      counted <- log1p(-zero) + d(x, a, b)
      ifelse(x == 0, log(zero + exp(counted)), counted)
    },
    function(x, a, b, c, lower) {
      zero <- if (length(links) == 2) b else c
      either_tail((x >= 0) * log1p(-zero) + p(x, a, b), lower)
    },
    "counts"
  )
}

rival_families <- local({
  located <- c("location", "log")
  positive <- c("log", "log")
  list(
    normal = rival_from_stats(located, dnorm, pnorm, "real"),
    logistic = rival_from_stats(located, dlogis, plogis, "real"),
    cauchy = rival_from_stats(located, dcauchy, pcauchy, "real"),
    t = rival(
      c(located, "log"), function(x, a, b, c) dt((x - a) / b, c, log = TRUE) - log(b),
      function(x, a, b, c, lower) pt((x - a) / b, c, lower.tail = lower, log.p = TRUE), "real"
    ),
    laplace = rival(
      located, function(x, a, b, c) -abs(x - a) / b - log(2 * b),
      function(x, a, b, c, lower) {
        beyond <- -abs(x - a) / b - log(2)
        ifelse((x < a) == lower, beyond, log_one_minus_exp(beyond))
      },
      "real"
    ),
    gumbel = rival(
      located, function(x, a, b, c) -(x - a) / b - exp(-(x - a) / b) - log(b),
      function(x, a, b, c, lower) either_tail(-exp(-(x - a) / b), !lower), "real"
    ),
    gev = rival(
      c(located, "shape"),
      function(x, a, b, c) {
        y <- box_cox((x - a) / b, c)
        ifelse(is.finite(y), -(1 + c) * y - exp(-y) - log(b), -Inf)
      },
      function(x, a, b, c, lower) either_tail(-exp(-box_cox((x - a) / b, c)), !lower), "real"
    ),
    gpd = rival(
      c("log", "shape"),
      function(x, a, b, c) ifelse(b * x > -a, -(1 + b) * box_cox(x / a, b) - log(a), -Inf),
      function(x, a, b, c, lower) either_tail(-box_cox(x / a, b), lower)
    ),
    gamma = rival_from_stats(positive, dgamma, pgamma),
    weibull = rival(
      positive, function(x, a, b, c) log(a / x) + a * log(x / b) - (x / b)^a,
      function(x, a, b, c, lower) pweibull(x, a, b, lower, TRUE)
    ),
    lognormal = rival_from_stats(c("log location", "log"), dlnorm, plnorm),
    loglogistic = rival(
      positive, function(x, a, b, c) dlogis(log(x), log(b), 1 / a, TRUE) - log(x),
      function(x, a, b, c, lower) plogis(log(x), log(b), 1 / a, lower, TRUE)
    ),
    inverse_gamma = rival(
      positive, function(x, a, b, c) dgamma(1 / x, a, b, log = TRUE) - 2 * log(x),
      function(x, a, b, c, lower) pgamma(1 / x, a, b, lower.tail = !lower, log.p = TRUE)
    ),
    lomax = rival(
      positive, function(x, a, b, c) log(a / b) - (a + 1) * log1p(x / b),
      function(x, a, b, c, lower) either_tail(-a * log1p(x / b), lower)
    ),
    beta = rival_from_stats(positive, dbeta, pbeta, "shares"),
    negative_binomial = rival(
      positive, function(x, a, b, c) dnbinom(x, a, mu = b, log = TRUE),
      function(x, a, b, c, lower) pnbinom(x, a, mu = b, lower.tail = lower, log.p = TRUE), "counts"
    ),
    zero_inflated_poisson = rival_with_zeros(
      c("log", "logit"), function(x, a, b) dpois(x, a, TRUE),
      function(x, a, b) ppois(x, a, FALSE, TRUE)
    ),
    zero_inflated_negative_binomial = rival_with_zeros(
      c(positive, "logit"), function(x, a, b) dnbinom(x, a, mu = b, log = TRUE),
      function(x, a, b) pnbinom(x, a, mu = b, lower.tail = FALSE, log.p = TRUE)
    )
  )
})

# The families that seeds choose among by default, which keeps each seed's problem as others join.
usual_rivals <- names(rival_families)

log_one_plus_exp <- function(z) -plogis(-z, log.p = TRUE)

# The Burr distribution has side 1, and its inverse -1.
rival_burr <- function(side) {
  rival(
    rep("log", 3),
    function(x, a, b, c) {
      z <- side * b * log(x / c)
      log(a * b / x) - log_one_plus_exp(-z) - a * log_one_plus_exp(z)
    },
    function(x, a, b, c, lower) {
      either_tail(-a * log_one_plus_exp(side * b * log(x / c)), lower == (side > 0))
    }
  )
}

# Twice the chance of the wedge X > h, Y > slope X, by the tanh-sinh rule over its angle.
log_wedge <- function(h, slope) {
  t <- seq(-3, 3, by = 0.06)
  width <- atan2(1, slope)
  angle <- outer(width, plogis(pi * sinh(t)))
  corner <- (h / sin(width))^2 / 2
  heights <- exp(corner - (h / sin(angle))^2 / 2)
  log(c(heights %*% (0.06 * cosh(t) * dlogis(pi * sinh(t)))) * width) - corner
}

# The log of tau times the ex-Gaussian's density, which its tails need too.
log_delayed <- function(x, a, b, c) {
  b^2 / (2 * c^2) - (x - a) / c + pnorm((x - a) / b - b / c, log.p = TRUE)
}

rival_families <- c(rival_families, list(
  gumbel_min = rival(
    c("location", "log"), function(x, a, b, c) (x - a) / b - exp((x - a) / b) - log(b),
    function(x, a, b, c, lower) either_tail(-exp((x - a) / b), lower), "real"
  ),
  skew_normal = rival(
    c("location", "log", "shape"),
    function(x, a, b, c) log(2) + dnorm(x, a, b, TRUE) + pnorm(c * (x - a) / b, log.p = TRUE),
    function(x, a, b, c, lower) {
      z <- (x - a) / b * ifelse(c < 0, -1, 1)
      wedge <- exp(log_wedge(abs(z), abs(c)))
      below <- wedge + (z > 0) * pchisq(z^2, 1)
      log(ifelse(lower == (c >= 0), below, ifelse(z > 0, 2 * pnorm(-z), 1) - wedge))
    },
    "real"
  ),
  johnson_su = rival(
    c("location", "log", "shape", "log"),
    function(x, a, b, c) {
      dnorm(c[, 1] + c[, 2] * asinh((x - a) / b), log = TRUE) + log(c[, 2] / sqrt(b^2 + (x - a)^2))
    },
    function(x, a, b, c, lower) pnorm(c[, 1] + c[, 2] * asinh((x - a) / b), 0, 1, lower, TRUE),
    "real"
  ),
  exgaussian = rival(
    c("location", "log", "log"), function(x, a, b, c) log_delayed(x, a, b, c) - log(c),
    function(x, a, b, c, lower) {
      normal <- pnorm(x, a, b, lower, TRUE)
      delayed <- log_delayed(x, a, b, c)
      gap <- delayed - normal
      if (!lower) return(pmax(normal, delayed) + log_one_plus_exp(-abs(gap)))
      ifelse(gap < 1e-6 * normal - 1e-6, normal + log_one_minus_exp(gap), NaN)
    },
    "real"
  ),
  gompertz = rival(
    c("slope", "log"), function(x, a, b, c) log(b) + a * x - b * expm1(a * x) / a,
    function(x, a, b, c, lower) either_tail(-b * expm1(a * x) / a, lower)
  ),
  burr = rival_burr(1),
  inverse_burr = rival_burr(-1),
  frechet = rival(
    c("log", "log"), function(x, a, b, c) log(a / x) + a * log(b / x) - (b / x)^a,
    function(x, a, b, c, lower) either_tail(-(b / x)^a, !lower)
  ),
  birnbaum_saunders = rival(
    c("log", "log"),
    function(x, a, b, c) dnorm(x - b, 0, a * sqrt(x * b), TRUE) + log((x + b) / (2 * x)),
    function(x, a, b, c, lower) pnorm((x - b) / sqrt(x * b), 0, a, lower, TRUE)
  )
))

# A log tail of v = log(G / a) / q, where G is gamma with shape a = 1 / q^2.
log_gamma_tail <- function(v, q, lower) {
  tail <- function(below) pgamma(exp(q * v), q^-2, q^-2, lower.tail = below, log.p = TRUE)
  ifelse(q > 0, tail(lower), tail(!lower))
}

rival_pearson <- function(links, to_line, log_slope, data) {
  rival(
    c(links, "log", "shape"),
    function(x, a, b, c) {
      dgamma(1 + c / 2 * (to_line(x) - a) / b, 4 / c^2, 4 / c^2, log = TRUE) +
        log(abs(c) / 2 / b) + log_slope(x)
    },
    function(x, a, b, c, lower) log_gamma_tail(box_cox((to_line(x) - a) / b, c / 2), c / 2, lower),
    data
  )
}

rival_shifted <- function(link, d, p) {
  rival(
    c(link, "log", "location"), function(x, a, b, c) d(x - c, a, b, log = TRUE),
    function(x, a, b, c, lower) p(x - c, a, b, lower.tail = lower, log.p = TRUE), "real"
  )
}

rival_families <- c(rival_families, list(
  generalized_logistic = rival(
    c("location", "log", "shape"),
    function(x, a, b, c) {
      y <- box_cox((x - a) / b, c)
      ifelse(is.finite(y), dlogis(y, log = TRUE) - c * y - log(b), -Inf)
    },
    function(x, a, b, c, lower) plogis(box_cox((x - a) / b, c), 0, 1, lower, TRUE), "real"
  ),
  pearson3 = rival_pearson("location", identity, function(x) 0, "real"),
  log_pearson3 = rival_pearson("log location", log, function(x) -log(x), "positive"),
  generalized_gamma = rival(
    c("log location", "log", "shape"),
    function(x, a, b, c) {
      y <- c * (log(x) - a) / b
      ifelse(y > -700, dgamma(exp(y), c^-2, c^-2, log = TRUE) + y + log(abs(c) / b / x), NaN)
    },
    function(x, a, b, c, lower) {
      v <- (log(x) - a) / b
      log_gamma_tail(ifelse(c * v > -700, v, NaN), c, lower)
    }
  ),
  weibull3 = rival_shifted("log", dweibull, pweibull),
  lognormal3 = rival_shifted("shape", dlnorm, plnorm),
  gamma3 = rival_shifted("log", dgamma, pgamma)
))

# From the base's log mass and the log of its upper tail.
rival_with_hurdle <- function(links, d, p) {
  log_rest <- function(a, b, c) log1p(-(if (length(links) == 2) b else c)) - p(0, a, b)
  rival(
    links,
    function(x, a, b, c) {
      ifelse(x == 0, log(if (length(links) == 2) b else c), log_rest(a, b, c) + d(x, a, b))
    },
    function(x, a, b, c, lower) {
      either_tail(ifelse(x < 0, 0, log_rest(a, b, c) + p(x, a, b)), lower)
    },
    "counts"
  )
}

rival_with_cure <- function(links, d, p) {
  rival(
    c(links, "logit"), function(x, a, b, c) log1p(-c) + d(x, a, b, log = TRUE),
    function(x, a, b, c, lower) {
      either_tail(ifelse(x == Inf, 0, log1p(-c) + p(x, a, b, log.p = TRUE)), !lower)
    }
  )
}

rival_families <- c(rival_families, list(
  hurdle_poisson = rival_with_hurdle(
    c("log", "logit"), function(x, a, b) dpois(x, a, TRUE),
    function(x, a, b) ppois(x, a, FALSE, TRUE)
  ),
  hurdle_negative_binomial = rival_with_hurdle(
    c("log", "log", "logit"), function(x, a, b) dnbinom(x, a, mu = b, log = TRUE),
    function(x, a, b) pnbinom(x, a, mu = b, lower.tail = FALSE, log.p = TRUE)
  ),
  cure_weibull = rival_with_cure(c("log", "log"), dweibull, pweibull),
  cure_lognormal = rival_with_cure(c("log location", "log"), dlnorm, plnorm)
))

# Values of a shape that has nothing to do with the family that will be fitted.
awkward_values <- function(n, data) {
  second <- runif(n) < runif(1, 0.3, 0.7)
  z <- switch(
    sample(6, 1),
    rnorm(n), rt(n, 2), rexp(n) - 1, -log(rexp(n)), runif(n, -2, 2),
    rnorm(n, 0, 0.15) + 3 * second - 1.5
  )
  spread <- runif(1, 0.2, 1.2)
  stretched <- exp(spread * pmin(pmax(z, -8), 8))
  switch(
    data,
    real = 10^runif(1, -2, 3) * (rnorm(1, 0, 5) + if (runif(1) < 0.3) stretched else z),
    positive = 10^runif(1, -2, 3) * stretched,
    shares = stretched / (stretched + exp(rnorm(1))),
    counts = rpois(n, exp(runif(1, 0, 3)) * pmin(stretched, 20)) * (runif(n) > runif(1, -0.3, 0.4))
  )
}

# Rows with `left` < X <= `right`, or exact where those are equal, seen through a `window`.
awkward_problem <- function(seed, families = usual_rivals) {
  set.seed(seed)
  family <- sample(families, 1)
  counts <- rival_families[[family]]$data == "counts"
  kind <- sample(c("complete", "truncated", "censored", "both"), 1, prob = c(2, 4, 2, 1))
  n <- sample(c(5, 8, 10, 12, 15, 20, 30, 50), 1)
  pool <- awkward_values(20 * n, rival_families[[family]]$data)
  window <- c(-Inf, Inf)
  if (kind %in% c("truncated", "both")) {
    ends <- quantile(pool, c(runif(1, 0.05, 0.6), runif(1, 0.75, 0.98)), names = FALSE, type = 1)
    window <- switch(sample(3, 1), c(ends[1], Inf), c(-Inf, ends[2]), ends)
  }
  pool <- pool[pool >= window[1] - counts / 2 & pool <= window[2] & (counts | !pool %in% window)]
  left <- right <- x <- pool[seq_len(n)]
  if (kind %in% c("censored", "both")) {
    a <- pool[sample.int(length(pool), n, TRUE)]
    b <- pool[sample.int(length(pool), n, TRUE)]
    style <- sample(4, 1)
    above <- style != 2 & x > (if (style == 4) pmax(a, b) else a)
    below <- style != 1 & x < (if (style == 4) pmin(a, b) else a)
    between <- style == 4 & x > pmin(a, b) & x < pmax(a, b)
    left[above] <- (if (style == 4) pmax(a, b) else a)[above]
    right[below] <- (if (style == 4) pmin(a, b) else a)[below]
    left[between] <- pmin(a, b)[between]
    right[between] <- pmax(a, b)[between]
    right[above] <- Inf
    left[below] <- -Inf
  }
  list(
    family = family, kind = kind, left = left, right = right, window = window, values = x,
    with_ratio = seed %% 3 == 0 && rival_families[[family]]$links[1] == "log"
  )
}

fit_awkward <- function(problem) {
  rows <- data.frame(left = problem$left, right = problem$right)
  truncation <- if (any(is.finite(problem$window))) problem$window
  mle_fit(rows, family_called(problem$family), truncation = truncation)
}

# A family's function at each of the values (rows) and each row of `theta` (columns).
rival_at <- function(f, x, theta, ...) {
  each <- function(k) rep(theta[, min(k, ncol(theta))], each = length(x))
  rest <- if (ncol(theta) > 3) cbind(each(3), each(4)) else each(3)
  matrix(f(rep(x, nrow(theta)), each(1), each(2), rest, ...), length(x), nrow(theta))
}

# The summed log probability of from < X <= to. It is NaN where rounding error could pass 1e-7.
rival_log_mass <- function(family, from, to, theta) {
  tail <- function(x, lower) rival_at(family$p, x, theta, lower)
  both <- is.finite(from) & is.finite(to)
  by_tail <- function(outer, inner) list(outer = outer, gap = pmin(inner - outer, 0))
  low <- by_tail(tail(to[both], TRUE), tail(from[both], TRUE))
  high <- by_tail(tail(from[both], FALSE), tail(to[both], FALSE))
  outer <- pmin(low$outer, high$outer)
  gap <- ifelse(low$outer < high$outer, low$gap, high$gap)
  between <- ifelse(-gap > 1e-7 * pmax(1, -outer), outer + log_one_minus_exp(gap), NaN)
  total <- colSums(tail(from[is.finite(from) & !both], FALSE)) +
    colSums(tail(to[is.finite(to) & !both], TRUE)) + colSums(between)
  # Logs of probabilities that have underflowed part of the way have few digits.
  ifelse(total > -700, total, NaN)
}

rival_log_likelihood <- function(problem, theta) {
  family <- rival_families[[problem$family]]
  exact <- problem$left == problem$right
  window <- problem$window - c(family$data == "counts", 0)
  total <- colSums(rival_at(family$d, problem$left[exact], theta)) +
    rival_log_mass(
      family, pmax(problem$left[!exact], window[1]), pmin(problem$right[!exact], window[2]), theta
    ) -
    length(exact) * rival_log_mass(family, window[1], window[2], theta)
  ifelse(is.finite(total) & is_fair(problem, theta), total, -Inf)
}

# The likelihoods of t, gev and gpd are unbounded where a spike of the density can sit on one value,
# and the hunt keeps clear of those places. It also stops where R's own functions lose their digits.
is_fair <- function(problem, theta) {
  exact <- problem$left[problem$left == problem$right]
  # A spike gains from each row that ties with it, and pays for each row that excludes it.
  gain <- function(x) sum(exact == x) / sum(problem$left > x | problem$right < x)
  spike <- max(0, vapply(exact, gain, 0))
  shape <- theta[, ncol(theta)]
  pole <- length(exact) > 0 && max(exact) >= max(problem$left)
  switch(
    problem$family,
    t = shape > 3 * spike,
    gev = (shape > -1 | !pole) & shape < 1 / (3 * spike) & theta[, 2] < 1e7 * sd(problem$values),
    gpd = shape > -1 | !pole,
    generalized_logistic = abs(shape) < 1 | length(exact) == 0,
    log_pearson3 = ,
    pearson3 = (abs(shape) < 2 | length(exact) == 0) & abs(shape) > 1e-4,
    generalized_gamma = abs(shape) > 1e-4,
    lognormal3 = theta[, 2] > 1e-5 & shape < min(exact, Inf) - 1e-4 * mad(problem$values),
    weibull3 = ,
    gamma3 = (theta[, 1] > 1 | length(exact) == 0) & theta[, 1] < 1e6,
    johnson_su = shape > 3 * sqrt(spike) / 2 & abs(theta[, 3]) < 1e4 & shape < 1e4,
    exgaussian = theta[, 2] < 1e3 * shape & theta[, 2] < 1e3 * sd(problem$values),
    negative_binomial = ,
    hurdle_negative_binomial = ,
    zero_inflated_negative_binomial = theta[, 1] < 1e7,
    TRUE
  )
}

# Maps between the parameters and coordinates in which the data have a spread of about 1.
rival_coordinates <- function(problem) {
  links <- rival_families[[problem$family]]$links
  x <- if (links[1] == "log location") log(problem$values) else problem$values
  centre <- median(x)
  spread <- max(mad(x), sd(x) / 10)
  map <- function(points, maps) {
    for (k in seq_along(links)) points[, k] <- maps[[sub("log l", "l", links[k])]](points[, k])
    points
  }
  to <- list(
    location = function(a) asinh((a - centre) / spread), log = log, logit = qlogis, shape = asinh,
    slope = function(a) asinh(a * spread)
  )
  from <- list(
    location = function(u) centre + spread * sinh(u), log = exp, logit = plogis, shape = sinh,
    slope = function(u) sinh(u) / spread
  )
  list(to = function(theta) map(theta, to), from = function(u) map(u, from))
}

# For each row of `theta`, how far it is beyond each limit. The p quantile is above an upper limit
# where the cumulative distribution function there is below p.
excess_over_limits <- function(problem, theta, limits) {
  family <- rival_families[[problem$family]]
  beyond <- function(values, ends) {
    size <- function(end) abs(end) + min(diff(ends), abs(end), na.rm = TRUE) + 1e-300
    cbind((ends[1] - values) / size(ends[1]), (values - ends[2]) / size(ends[2]))
  }
  parts <- lapply(seq_len(NROW(limits$parameters)), function(k) {
    beyond(theta[, k], limits$parameters[k, ])
  })
  if (!is.null(limits$ratio)) {
    parts <- c(parts, list(beyond(theta[, 2] / theta[, 1], unlist(limits$ratio[-1]))))
  }
  for (i in seq_len(NROW(limits$quantiles))) {
    ends <- unlist(limits$quantiles[i, c("lower", "upper")]) - c(family$data == "counts", 0)
    below <- t(exp(rival_at(family$p, ends, theta, TRUE)))
    below[, is.infinite(ends)] <- NA
    parts <- c(parts, list(sweep(below - limits$quantiles$prob[i], 2, c(1, -1), "*")))
  }
  excess <- do.call(cbind, c(parts, list(rep(-Inf, nrow(theta)))))
  replace(excess, is.na(excess), -Inf)
}

# An evolutionary search. It starts from points scattered on every scale, and breeds from the
# likeliest and from those of the region that are furthest towards each limit.
hunt <- function(problem, fit, limits, generations = 12, brood = 250) {
  coordinates <- rival_coordinates(problem)
  cutoff <- fit$loglik - qchisq(0.95, 1) / 2
  start <- coordinates$to(rbind(unname(fit$estimate)))
  start <- pmin(pmax(replace(start, is.na(start), 0), -12), 12)
  noise <- function(count, from, to) {
    matrix(rnorm(count * ncol(start)), count) * exp(runif(count, log(from), log(to)))
  }
  born <- start[rep(1, 6 * brood), ] + noise(6 * brood, 0.1, 10)
  points <- loglik <- excess <- NULL
  for (generation in 0:generations) {
    theta <- coordinates$from(born)
    points <- rbind(points, born)
    loglik <- c(loglik, rival_log_likelihood(problem, theta))
    excess <- rbind(excess, excess_over_limits(problem, theta, limits))
    inside <- which(loglik > cutoff + 1e-5)
    furthest <- lapply(seq_len(ncol(excess)), function(k) {
      head(inside[order(-excess[inside, k])], 4)
    })
    # The likeliest point of each cell of a coarse grid keeps distant modes in the hunt.
    ranked <- order(-loglik)
    cells <- round(asinh(sweep(points[ranked, ], 2, start)) * 1.5) %*% 100^(seq_along(start) - 1)
    parents <- c(unlist(furthest), ranked[1:5], head(ranked[!duplicated(cells)], 25))
    pick <- function(from) points[from[sample.int(length(from), brood, TRUE)], ]
    mates <- c(inside, ranked[1:20])
    born <- pick(parents) + noise(brood, 0.003, 2) * (runif(brood) < 0.6) +
      (pick(mates) - pick(mates)) * exp(runif(brood, log(0.01), 0))
    born <- pmin(pmax(born, -40), 40)
  }
  worst <- inside[which.max(apply(excess[inside, , drop = FALSE], 1, max))]
  theta <- coordinates$from(points[c(which.max(loglik), worst), , drop = FALSE])
  list(
    rise = max(loglik) - fit$loglik, likeliest = theta[1, ],
    excess = excess[worst, ], furthest = theta[nrow(theta), ], height = loglik[worst] - cutoff
  )
}

# The intervals that are put to the test. One that is refused is NULL.
awkward_limits <- function(problem, fit) {
  or_null <- function(result) tryCatch(result, yudo_error_numeric = function(e) NULL)
  limits <- list(
    parameters = or_null(confint(fit, method = "profile")),
    quantiles = or_null(quantile_interval(fit, c(0.1, 0.9), method = "profile"))
  )
  if (problem$with_ratio && fit$status == "interior") {
    ratio <- function(p) p[[2]] / p[[1]]
    limits["ratio"] <- list(or_null(function_interval(fit, ratio, method = "profile")))
  }
  limits
}

adversary_answers <- c("sound", "no maximum", "refused")

# One of those, or else a fault, in capitals.
adversary_outcome <- function(seed, problem = awkward_problem(seed)) {
  fit <- tryCatch(fit_awkward(problem), yudo_error_no_mle = identity, yudo_error_numeric = identity)
  if (inherits(fit, "yudo_error_no_mle")) return("no maximum")
  if (inherits(fit, "yudo_error_numeric")) return("refused")
  limits <- awkward_limits(problem, fit)
  found <- suppressWarnings(hunt(problem, fit, limits))
  # With no exact value the likelihood is bounded, and no higher point has an excuse.
  excused <- !is.null(fit$higher_edge) && any(problem$left == problem$right)
  if (found$rise > 1e-5 && !excused) return("HIGHER POINT")
  if (any(found$excess > 1e-5)) return("ESCAPE")
  if (any(vapply(limits, is.null, NA))) "refused" else "sound"
}
