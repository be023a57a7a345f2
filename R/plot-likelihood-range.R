# The default ranges of the axes of a plotted_likelihood().

# The default range of each parameter, as the columns of a matrix: a box around the region within
# `depth` of the centre's log-likelihood. A positive parameter moves by factors.
default_ranges <- function(plotted, depth = 5.5) {
  count <- length(plotted$centre)
  by_factor <- plotted$lower == 0 & plotted$upper == Inf & plotted$centre > 0
  move <- function(steps) {
    steps[, by_factor] <- t(plotted$centre * expm1(t(steps)))[, by_factor]
    t(plotted$centre + t(steps))
  }
  top <- plotted$logs(rbind(plotted$centre))
  fall <- function(steps) top - plotted$logs(move(steps))
  guess <- ifelse(by_factor | plotted$centre == 0, 0.1, 0.01 * abs(plotted$centre))
  axes <- rbind(diag(count), -diag(count))
  most <- rep(ifelse(by_factor, log(1000), Inf), 2)
  reach <- matrix(distance_to_fall(fall, axes, rep(guess, 2), most, depth), count)
  # A tail that falls like a power would squeeze the peak to a line, so it is cut short.
  if (plotted$peaked && (count == 1 || !all(plotted$regular))) {
    reach <- pmin(reach, 8 * distance_to_fall(fall, axes, rep(guess, 2), most, log(2)))
  }
  # Along a flat side, go as far as along the other.
  reach[reach == Inf] <- NA
  size <- pmax(reach[, 1], reach[, 2], na.rm = TRUE)
  size <- ifelse(is.na(size) | size < 1e-14 * abs(plotted$centre) * !by_factor, 10 * guess, size)
  steps <- axes * ifelse(is.na(c(reach)), size, c(reach))
  if (count == 2 && all(plotted$regular)) {
    rays <- ridge_directions(fall, size)
    steps <- rbind(steps, rays * distance_to_fall(fall, rays, 1, 2.5, depth))
  }
  # A likelihood that hardly falls as a scale grows must not crush its peak against the axis.
  factors <- if (is.null(plotted$fit)) c(0.2, 12) else c(1e-3, if (plotted$peaked) 8 else 100)
  steps[, by_factor] <- pmin(pmax(steps[, by_factor], log(factors[1])), log(factors[2]))
  box <- apply(move(steps), 2, range)
  vapply(seq_len(count), function(k) tidy_range(box[, k], plotted, k), c(0, 0))
}

# How many of each row of `directions` it takes to fall by `depth`, to within 3%, or `most`.
distance_to_fall <- function(fall, directions, guess, most, depth) {
  count <- nrow(directions)
  most <- rep_len(most, count)
  near <- numeric(count)
  far <- rep(Inf, count)
  at <- pmin(rep_len(guess, count), most)
  for (round in 1:60) {
    open <- which(far > 1.03 * near & near < pmin(most, 1e150) & far > 1e-300)
    if (length(open) == 0) break
    within <- fall(directions[open, , drop = FALSE] * at[open]) < depth
    within <- within & !is.na(within)
    near[open[within]] <- at[open[within]]
    far[open[!within]] <- at[open[!within]]
    at <- ifelse(far == Inf, pmin(most, near * 2^round), sqrt(near) * sqrt(far))
    at[near == 0] <- far[near == 0] / 2^round
  }
  ifelse(far == Inf, most, near)
}

# Steps to twelve points on the ellipse that the curvature at the centre suggests. A ridge is
# followed only as far as leaves it wide enough to see.
ridge_directions <- function(fall, size) {
  corners <- fall(0.01 * cbind(c(1, -1, 1, -1) * size[1], c(1, -1, -1, 1) * size[2]))
  along <- sum(corners[1:2])
  across <- sum(corners[3:4])
  total <- across + along
  ratio <- if (is.finite(total) && total > 0) (across - along) / total else 0
  stretch <- 1 / sqrt(pmax(1 + c(-1, 1) * max(-1, min(1, ratio)), 0.015))
  angle <- pi / 6 * 0:11
  ellipse <- cbind(cos(angle) * stretch[1], sin(angle) * stretch[2]) %*% rbind(c(1, 1), c(-1, 1))
  t(t(ellipse) * size / sqrt(2))
}

# With room on both sides of the centre, and out to an end of the parameter's range if that is near.
tidy_range <- function(ends, plotted, k) {
  bounds <- c(plotted$lower[k], plotted$upper[k])
  ends <- pmin(pmax(ends, bounds[1]), bounds[2])
  if (wants_log_axis(ends, plotted, k)) return(ends)
  width <- max(diff(ends), 1e-13 * abs(plotted$centre[k]), 1e-300)
  ends <- range(ends, plotted$centre[k] + c(-0.12, 0.12) * width)
  # With no maximum the likelihood may be infinite there.
  near <- (ends - bounds) * c(1, -1) < if (is.null(plotted$fit)) 0 else 0.15 * width
  ends[near] <- bounds[near]
  ends
}

wants_log_axis <- function(ends, plotted, k) {
  positive <- plotted$lower[k] == 0 && plotted$upper[k] == Inf && ends[1] > 0
  positive && !plotted$peaked && ends[2] > (if (is.null(plotted$fit)) 10 else 50) * ends[1]
}
