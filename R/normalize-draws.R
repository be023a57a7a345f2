# A normalised likelihood of four or more parameters, from its weighted draws.

draw_weights <- function(draws) {
  weights <- exp(draws$log_weights - max(draws$log_weights))
  weights / sum(weights)
}

# One variable's draws in order, with the weight at or below each.
sorted_draws <- function(draws, at) {
  weights <- draw_weights(draws)
  kept <- intersect(order(draws$x[, at]), which(weights > 0))
  list(x = draws$x[kept, at], below = pmin(cumsum(weights[kept]), 1))
}

weighted_cdf <- function(draws, at, q, lower) {
  sorted <- sorted_draws(draws, at)
  below <- c(0, sorted$below)[findInterval(q, sorted$x) + 1]
  if (lower) below else 1 - below
}

weighted_quantile <- function(object, at, probs) {
  sorted <- sorted_draws(object$draws, at)
  found <- sorted$x[pmin(findInterval(probs, sorted$below) + 1, length(sorted$x))]
  ends <- range_of_variable(object$integral$problem, at)
  found[probs %in% 0] <- ends[1]
  found[probs %in% 1] <- ends[2]
  found
}

# As integrated_moment(). A mean of terms whose tail has a shape near 1 does not exist.
weighted_moment <- function(object, at, origin, order) {
  deviations <- object$draws$x[, at] - origin
  log_terms <- object$draws$log_weights + order * log(abs(deviations))
  if (!isTRUE(cpp_tail_shape(log_terms) < 0.7)) return(NA_real_)
  weights <- draw_weights(object$draws)
  sum((weights * deviations^order)[weights > 0])^(1 / order)
}

smoothed_draws <- function(draws, which, at, bandwidth) {
  weights <- draw_weights(draws)
  smooth <- density(draws$x[, which], bandwidth, weights = weights, from = min(at), to = max(at))
  stats::approx(smooth$x, smooth$y, at, rule = 2)$y
}
