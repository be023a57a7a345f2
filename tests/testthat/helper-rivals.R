# The adversary's own versions of the families, made of R's functions.

# A family is its log density `d`, its log tails `p`, and the `links` that map each parameter to the
# whole line. The functions are vectorised over the parameters a, b and c. With over
# three parameters, c has a column for each from the third on.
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

further_rivals <- setdiff(names(rival_families), usual_rivals)

# The log of the sum of k^-s from k = `from` on, by the Euler-Maclaurin formula.
log_zeta_tail <- function(s, from) {
  n <- from + 20
  rest <- n / (s - 1) + 1 / 2 + s / (12 * n) - s * (s + 1) * (s + 2) / (720 * n^3)
  first <- rowSums((1 + outer(1 / from, 0:19))^-s)
  log(first + (n / from)^-s * rest) - s * log(from)
}

# The log probability of an arc, by Simpson's rule.
log_von_mises_arc <- function(from, to, mu, kappa) {
  angles <- from + outer(to - from, 0:400 / 400)
  weights <- c(1, rep_len(c(4, 2), 399), 1) / 1200
  area <- c(exp(kappa * (cos(angles - mu) - 1)) %*% weights) * (to - from)
  log(area / (2 * pi * besselI(pmin(kappa, 1e4), 0, TRUE)))
}

# Two components, whose functions take their parameters as a matrix.
rival_mixture <- function(links, d, p, data) {
  own <- seq_along(links)
  mix <- function(f, x, theta, ...) {
    weight <- theta[, length(own) + 1]
    first <- log(weight) + f(x, theta[, own, drop = FALSE], ...)
    second <- log1p(-weight) + f(x, theta[, length(own) + 1 + own, drop = FALSE], ...)
    pmax(first, second) + ifelse(first == second, log(2), log_one_plus_exp(-abs(first - second)))
  }
  rival(
    c(links, "logit", links), function(x, a, b, c) mix(d, x, cbind(a, b, c)),
    function(x, a, b, c, lower) mix(p, x, cbind(a, b, c), lower), data
  )
}

rival_families <- c(rival_families, list(
  half_normal = rival(
    "log", function(x, a, b, c) log(2) + dnorm(x, 0, a, TRUE),
    function(x, a, b, c, lower) pchisq((x / a)^2, 1, lower.tail = lower, log.p = TRUE)
  ),
  chi_squared = rival(
    "log", function(x, a, b, c) dchisq(x, a, log = TRUE),
    function(x, a, b, c, lower) pchisq(x, a, lower.tail = lower, log.p = TRUE)
  ),
  zeta = rival(
    "above one", function(x, a, b, c) -a * log(x) - log_zeta_tail(a, 1 + 0 * x),
    function(x, a, b, c, lower) {
      either_tail(log_zeta_tail(a, pmax(x, 0) + 1) - log_zeta_tail(a, 1 + 0 * x), lower)
    },
    "counts from one"
  ),
  # Its upper tail is an incomplete beta function whose second shape is 0.
  logarithmic = rival(
    "logit", function(x, a, b, c) x * log(a) - log(-x * log1p(-a)),
    function(x, a, b, c, lower) {
      above <- pbeta(a, x + 1, 1e-13, log.p = TRUE) + lbeta(x + 1, 1e-13) - log(-log1p(-a))
      either_tail(ifelse(x < 1, 0, above), lower)
    },
    "counts from one"
  ),
  bernoulli = rival(
    "logit", function(x, a, b, c) dbinom(x, 1, a, TRUE),
    function(x, a, b, c, lower) pbinom(x, 1, a, lower, TRUE), "flags"
  ),
  von_mises = c(
    rival(
      c("angle", "log"),
      function(x, a, b, c) b * (cos(x - a) - 1) - log(2 * pi * besselI(pmin(b, 1e4), 0, TRUE)),
      function(x, a, b, c, lower) {
        x <- pmin(pmax(x, a - pi), a + pi)
        if (lower) log_von_mises_arc(a - pi, x, a, b) else log_von_mises_arc(x, a + pi, a, b)
      },
      "angles"
    ),
    arc = function(x, a, b, c, to) log_von_mises_arc(x, rep_len(to, length(x)), a, b)
  ),
  mixture_of_2_poisson = rival_mixture(
    "log", function(x, own) dpois(x, own, TRUE),
    function(x, own, lower) ppois(x, own, lower, TRUE), "counts"
  ),
  mixture_of_2_exponential = rival_mixture(
    "log", function(x, own) dexp(x, own, TRUE),
    function(x, own, lower) pexp(x, own, lower, TRUE), "positive"
  ),
  mixture_of_2_normal = rival_mixture(
    c("location", "log"), function(x, own) dnorm(x, own[, 1], own[, 2], TRUE),
    function(x, own, lower) pnorm(x, own[, 1], own[, 2], lower, TRUE), "real"
  )
))

is_counted <- function(family) family$data %in% c("counts", "counts from one", "flags")
