# A brute-force profile of a threshold, with likelihoods made of R's own functions.

# Each gives the highest log-likelihood of each column of a matrix of positive values.
column_maxima <- list(
  lognormal = function(y) {
    logs <- log(y)
    variance <- colMeans(sweep(logs, 2, colMeans(logs))^2)
    -nrow(y) / 2 * (log(2 * pi * variance) + 1) - colSums(logs)
  },
  gamma = function(y) {
    mean <- rep(colMeans(y), each = nrow(y))
    gap <- -colMeans(log(y / mean))
    shape <- exp(bisect_each(function(u) u - digamma(exp(u)) - gap, ncol(y)))
    shape <- rep(shape, each = nrow(y))
    colSums(matrix(stats::dgamma(y, shape, shape / mean, log = TRUE), nrow(y)))
  },
  weibull = function(y) {
    logs <- sweep(log(y), 2, log(y[which.max(y[, 1]), ]))
    powers <- function(u) exp(logs * rep(exp(u), each = nrow(y)))
    score <- function(u) {
      p <- powers(u)
      exp(-u) + colMeans(logs) - colSums(p * logs) / colSums(p)
    }
    u <- bisect_each(score, ncol(y))
    nrow(y) * (u - log(colMeans(powers(u))) - 1) + exp(u) * colSums(logs) - colSums(log(y))
  }
)

# The root of each of `count` falling functions.
bisect_each <- function(f, count) {
  u <- rep(8, count)
  for (step in 16 / 2^(1:24)) u <- u + step * sign(f(u))
  u
}

# The highest local maximum of the profile, or of its limit if it is still rising far from the
# data. -Inf if it has neither.
brute_force_threshold <- function(x, base) {
  above <- x - min(x)
  at <- seq(log(min(above[above > 0])) - 9, log(max(above)) + 7, by = 0.1)
  profile <- function(at) column_maxima[[base]](outer(above, exp(at), `+`))
  values <- profile(at)
  peaks <- which(diff(sign(diff(values))) < 0) + 1
  tops <- vapply(peaks, function(i) max(profile(at[i] + seq(-0.1, 0.1, by = 0.004))), 0)
  last <- length(at)
  c(peak = max(tops, -Inf), far = if (values[last] > values[last - 1]) values[last] else -Inf)
}

# Small samples, most of which no family with a threshold describes.
awkward_sample <- function(seed) {
  set.seed(seed)
  n <- sample(c(4:12, 15, 20, 30, 60), 1)
  x <- switch(
    sample(7, 1),
    stats::rweibull(n, stats::runif(1, 0.7, 5)),
    stats::rlnorm(n, 0, stats::runif(1, 0.1, 2.5)),
    stats::rnorm(n),
    stats::rt(n, 2),
    stats::runif(n),
    stats::rnorm(n, 4 * (stats::runif(n) < 0.3)),
    round(stats::rgamma(n, 3), 1)
  )
  (x + sample(c(0, -50, 1000), 1)) * 10^sample(-3:3, 1)
}

# "interior", "boundary" or "no_mle" if the fit is at least as high as the brute force finds, and
# has no maximum only where that finds none. Otherwise a fault, in capitals.
threshold_outcome <- function(x, family) {
  found <- if (family == "pearson3") {
    both <- cbind(brute_force_threshold(x, "gamma"), brute_force_threshold(-x, "gamma"))
    c(peak = max(both["peak", ]), far = min(both["far", ]))
  } else {
    brute_force_threshold(x, sub("3", "", family))
  }
  fit <- tryCatch(mle_fit(x, family), yudo_error = identity)
  if (inherits(fit, "yudo_error_no_mle")) return(if (max(found) == -Inf) "no_mle" else "MISSED")
  if (inherits(fit, "yudo_error")) return("FAILED")
  if (fit$loglik < max(found) - 1e-6) return("LOWER")
  if (fit$loglik > max(found) + 0.05) "HIGHER" else fit$status
}
