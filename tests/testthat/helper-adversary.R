# An adversary for fits and profile intervals, used by test-adversary.R and bench/adversary.R. It
# draws an awkward problem from a seed, and then hunts, with the likelihoods of helper-rivals.R,
# for parameters that are likelier than the fit, or are in the likelihood region but outside an
# interval.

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
    counts = rpois(n, exp(runif(1, 0, 3)) * pmin(stretched, 20)) * (runif(n) > runif(1, -0.3, 0.4)),
    `counts from one` = 1 + rpois(n, exp(runif(1, -1, 3)) * pmin(stretched, 20)),
    flags = as.numeric(z > rnorm(1)),
    angles = (2 * atan(spread * z) + runif(1, 0, 2 * pi)) %% (2 * pi) - pi
  )
}

# Rows with `left` < X <= `right`, or exact where those are equal, seen through a `window`.
awkward_problem <- function(seed, families = usual_rivals) {
  set.seed(seed)
  family <- sample(families, 1)
  counts <- is_counted(rival_families[[family]])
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
  links <- rival_families[[family]]$links
  # An arc has both its ends.
  close <- if (links[1] == "angle") function(x) pmin(pmax(x, -pi), pi) else identity
  if (any(is.finite(window))) window <- close(window)
  list(
    family = family, kind = kind, left = close(left), right = close(right), window = window,
    values = x, with_ratio = seed %% 3 == 0 && links[1] == "log" && length(links) > 1
  )
}

fit_awkward <- function(problem) {
  rows <- data.frame(left = problem$left, right = problem$right)
  truncation <- if (any(is.finite(problem$window))) problem$window
  family <- family_called(problem$family)
  if (identical(family, "mixture_of_2_exponential")) family <- mixture_family("exponential")
  mle_fit(rows, family, truncation = truncation)
}

is_mixed <- function(problem) startsWith(problem$family, "mixture")

# A family's function at each of the values (rows) and each row of `theta` (columns).
rival_at <- function(f, x, theta, ...) {
  each <- function(k) rep(theta[, min(k, ncol(theta))], each = length(x))
  rest <- if (ncol(theta) > 3) do.call(cbind, lapply(3:ncol(theta), each)) else each(3)
  matrix(f(rep(x, nrow(theta)), each(1), each(2), rest, ...), length(x), nrow(theta))
}

# The summed log probability of from < X <= to. It is NaN where rounding error could pass 1e-7.
rival_log_mass <- function(family, from, to, theta) {
  tail <- function(x, lower) rival_at(family$p, x, theta, lower)
  both <- is.finite(from) & is.finite(to)
  if (!is.null(family$arc)) return(colSums(rival_at(family$arc, from[both], theta, to[both])))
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
  window <- problem$window - c(is_counted(family), 0)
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
    von_mises = shape < 100,
    zeta = shape > 1 + 1e-8,
    logarithmic = shape < 1 - 1e-8,
    mixture_of_2_poisson = theta[, 1] < shape,
    mixture_of_2_exponential = theta[, 1] > shape,
    mixture_of_2_normal = theta[, 1] < theta[, 4] & ratio_of_sds(theta) < 20,
    TRUE
  )
}

ratio_of_sds <- function(theta) exp(abs(log(theta[, 2] / theta[, 5])))

# Maps between the parameters and coordinates in which the data have a spread of about 1.
rival_coordinates <- function(problem, direction = 0) {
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
    slope = function(a) asinh(a * spread), `above one` = function(a) log(a - 1),
    angle = function(a) tan((a - direction) / 2)
  )
  from <- list(
    location = function(u) centre + spread * sinh(u), log = exp, logit = plogis, shape = sinh,
    slope = function(u) sinh(u) / spread, `above one` = function(u) 1 + exp(u),
    angle = function(u) direction + 2 * atan(u)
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
    ends <- unlist(limits$quantiles[i, c("lower", "upper")]) - c(is_counted(family), 0)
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
  coordinates <- rival_coordinates(problem, sum(fit$estimate[1], na.rm = TRUE))
  cutoff <- fit$loglik - qchisq(0.95, 1) / 2
  start <- coordinates$to(rbind(unname(fit$estimate)))
  start <- pmin(pmax(replace(start, is.na(start), 0), -12), 12)
  noise <- function(count, from, to) {
    matrix(rnorm(count * ncol(start)), count) * exp(runif(count, log(from), log(to)))
  }
  born <- start[rep(1, 6 * brood), , drop = FALSE] + noise(6 * brood, 0.1, 10)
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
    offsets <- sweep(points[ranked, , drop = FALSE], 2, start)
    cells <- round(asinh(offsets) * 1.5) %*% 100^(seq_along(start) - 1)
    parents <- c(unlist(furthest), ranked[1:5], head(ranked[!duplicated(cells)], 25))
    pick <- function(from) points[from[sample.int(length(from), brood, TRUE)], , drop = FALSE]
    mates <- c(inside, ranked[1:20])
    born <- pick(parents) + noise(brood, 0.003, 2) * (runif(brood) < 0.6) +
      (pick(mates) - pick(mates)) * exp(runif(brood, log(0.01), 0))
    born <- pmin(pmax(born, -40), 40)
  }
  # A mixture's intervals follow the maximum that was fitted, and may leave out separate parts.
  for (share in if (is_mixed(problem)) 1:19 / 20) {
    on_the_way <- sweep(share * points[inside, , drop = FALSE], 2, (1 - share) * start, "+")
    inside <- inside[rival_log_likelihood(problem, coordinates$from(on_the_way)) > cutoff]
  }
  worst <- inside[which.max(apply(excess[inside, , drop = FALSE], 1, max))]
  theta <- coordinates$from(points[c(which.max(loglik), worst), , drop = FALSE])
  list(
    rise = max(loglik) - fit$loglik, likeliest = theta[1, ],
    excess = excess[worst, ], furthest = theta[nrow(theta), ], height = loglik[worst] - cutoff
  )
}

# Whether a point of a normal mixture is on the way up to the limit on the spreads, and so to no
# maximum that counts.
climbs_to_ratio <- function(problem, theta) {
  if (problem$family != "mixture_of_2_normal") return(FALSE)
  coordinates <- rival_coordinates(problem)
  loss <- function(u) -rival_log_likelihood(problem, coordinates$from(rbind(u)))
  u <- c(coordinates$to(rbind(theta)))
  for (round in 1:3) u <- optim(u, loss, control = list(maxit = 1000, reltol = 1e-12))$par
  ratio_of_sds(coordinates$from(rbind(u))) > 19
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
  if (found$rise > 1e-5 && !excused && !climbs_to_ratio(problem, found$likeliest)) {
    return("HIGHER POINT")
  }
  if (any(found$excess > 1e-5)) return("ESCAPE")
  if (any(vapply(limits, is.null, NA))) "refused" else "sound"
}
