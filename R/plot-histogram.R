# The bars of the data in the density panel of plot.yudo_fit().

count_bars <- function(scene) {
  first <- ceiling(scene$axis$limits[1])
  counts <- seq(first, max(first, scene$axis$limits[2]))
  mass <- diff(empirical_cdf(scene$estimate$steps, c(counts[1] - 1, counts)))
  list2DF(list(x = counts - 0.4, x_end = counts + 0.4, y = mass))
}

histogram_bars <- function(scene) {
  steps <- scene$estimate$steps
  breaks <- histogram_breaks(scene)
  breaks <- breaks[is.finite(axis_forward(scene$axis, breaks))]
  if (length(breaks) < 2) return(data.frame(x = 0, x_end = 0, y = 0)[0, ])
  reached <- empirical_cdf(steps, if (scene$discrete) floor(breaks) else breaks)
  # The first bar includes its left end, unless that is a mass at 0.
  is_mass <- isTRUE(scene$distributions[[1]]$mass_at_zero) && breaks[1] <= 0
  on_edge <- if (is_mass) NA_integer_ else match(breaks[1], steps$to)
  if (isTRUE(steps$from[on_edge] == breaks[1])) reached[1] <- c(0, steps$cdf)[on_edge]
  height <- diff(reached) / diff(axis_forward(scene$axis, breaks))
  list2DF(list(x = breaks[-length(breaks)], x_end = breaks[-1], y = height))
}

histogram_breaks <- function(scene) {
  steps <- scene$estimate$steps
  axis <- scene$axis
  ends <- axis_forward(axis, axis$limits)
  # Grouped data keep their own bins.
  if (nrow(steps) <= 30 && all(steps$from < steps$to, steps$from[-1] == steps$to[-nrow(steps)])) {
    return(c(steps$from[1], steps$to) + 0.5 * scene$discrete)
  }
  # The finer of Rice's rule and Freedman and Diaconis's, on what the data resolve.
  middle <- diff(axis_forward(axis, empirical_quantile(steps, c(0.25, 0.75))))
  per_root <- if (isTRUE(middle > 0)) max(2, min(6, diff(ends) / (2 * middle))) else 2
  count <- min(60, max(5, per_root * min(scene$n, nrow(steps)^2)^(1 / 3)))
  if (scene$estimate$method != "Data") count <- min(count, max(4, nrow(steps) / 2))
  grain <- if (scene$discrete) 1 else if (axis$scale == "linear") rounding_of(steps$to) else 0
  if (grain > 0) {
    # Each bar holds equally many of the values that can occur.
    width <- grain * max(1, round(diff(ends) / count / grain))
    start <- steps$to[1] + grain * (ceiling((ends[1] - steps$to[1]) / grain) - 0.5)
    breaks <- start + width * 0:ceiling((ends[2] - start) / width)
    # Zeros may be a heap of their own.
    if (scene$discrete && breaks[1] < 0) breaks <- c(-0.5, breaks + 1)
  } else {
    breaks <- axis_grid(axis, round(count) + 1)
  }
  support <- range(lapply(scene$distributions, `[[`, "support")) + c(-0.5, 0.5) * scene$discrete
  resolved_breaks(pmin(pmax(breaks, support[1]), support[2]), steps)
}

# The step to which the values were rounded, or 0 if it is too fine to matter.
rounding_of <- function(values) {
  values <- values[is.finite(values)]
  if (length(values) < 5 || length(values) > 500) return(0)
  gaps <- diff(values) / min(diff(values))
  if (max(gaps) < 1000 && all(abs(gaps - round(gaps)) < 1e-6)) min(diff(values)) else 0
}

# No break stays inside an interval whose mass the data cannot divide.
resolved_breaks <- function(breaks, steps) {
  step <- pmin(nrow(steps), findInterval(breaks, steps$to) + 1)
  inside <- breaks > steps$from[step] & breaks < steps$to[step]
  to_start <- seq_along(breaks) == 1 | steps$to[step] == Inf
  breaks[inside] <- ifelse(to_start, steps$from[step], steps$to[step])[inside]
  sort(unique(breaks))
}
