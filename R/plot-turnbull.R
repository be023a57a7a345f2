# The estimate of plot-empirical.R for data with any kind of censoring, from rows_as_cells().

# Turnbull (1976). survival::survfit() has this estimate only for data that are not truncated.
turnbull <- function(cells) {
  # Mass can lie only between a place where it starts to favour a row and the next where it stops.
  starts <- sort(unique(c(cells$first, cells$exit + 1)))
  stops <- sort(unique(c(cells$last, cells$entry - 1)))
  last <- stops[findInterval(starts, stops, left.open = TRUE) + 1]
  inner <- !is.na(last) & !duplicated(last, fromLast = TRUE)
  first <- starts[inner]
  last <- last[inner]
  span <- function(from, to) {
    list(below = findInterval(from - 1, last), upto = findInterval(to, last))
  }
  value <- span(cells$first, cells$last)
  window <- span(cells$entry, cells$exit)
  mass <- self_consistent_mass(value, window, cells$weight, length(last))
  kept <- mass > 1e-3 * min(min(cells$weight) / sum(cells$weight), 1 / length(mass))
  cdf <- cumsum(mass[kept]) / sum(mass[kept])
  renumber <- function(ends) lapply(ends, function(k) c(0, cumsum(kept))[k + 1])
  variance <- turnbull_variance(renumber(value), renumber(window), cells$weight, cdf)
  n <- pmin(sum(cells$weight), cdf * (1 - cdf) / variance)
  # It leaps from step to step, which would make a saw of the band.
  known <- which(n > 0)
  if (length(known) > 3) n[known] <- exp(stats::lowess(cdf[known], log(n[known]), 0.4)$y)
  list(method = "Turnbull", steps = cell_steps(cells, first[kept], last[kept], cdf, n))
}

# A function of the masses, giving for each the sum of weight / probability over the rows whose span
# includes it. A span is the masses after `below`, as far as `upto`.
span_totals <- function(span, weight, count) {
  key <- span$below * (count + 1) + span$upto
  weight <- as.vector(rowsum(weight, match(key, unique(key))))
  span <- lapply(span, `[`, !duplicated(key))
  ends <- c(span$below, span$upto)
  order <- order(ends)
  passed <- findInterval(seq_len(count) - 1, ends[order])
  function(mass) {
    cdf <- c(0, cumsum(mass))
    ratio <- weight / pmax(cdf[span$upto + 1] - cdf[span$below + 1], 1e-12)
    pmax(0, c(0, cumsum(c(ratio, -ratio)[order]))[passed + 1])
  }
}

# At the maximum each mass gains as much from the values as it loses to the windows.
self_consistent_mass <- function(value, window, weight, count) {
  gain <- span_totals(value, weight, count)
  loss <- span_totals(window, weight, count)
  mass <- rep(1 / count, count)
  for (step in seq_len(max(100, min(5000, 1e7 / length(weight))))) {
    before <- mass
    mass <- mass * gain(mass) / pmax(loss(mass), 1e-300)
    mass <- mass / sum(mass)
    if (sum(abs(mass - before)) < 1e-7) break
  }
  mass
}

# The variance of the cdf at each step, from the observed information of those values.
turnbull_variance <- function(value, window, weight, cdf) {
  count <- length(cdf)
  information_from <- function(span) {
    curvature <- weight / pmax(c(0, cdf)[span$upto + 1] - c(0, cdf)[span$below + 1], 1e-12)^2
    place <- span$below * (count + 1) + span$upto + 1
    links <- matrix(0, count + 1, count + 1)
    links[unique(place)] <- rowsum(curvature, place, reorder = FALSE)
    diag(links) <- 0
    diag(rowSums(links) + colSums(links), count + 1) - links - t(links)
  }
  free <- seq_len(count)[-1]
  information <- (information_from(value) - information_from(window))[free, free, drop = FALSE]
  c(tryCatch(diag(chol2inv(chol(information))), error = function(e) rep(NA, count - 1)), NA)
}
