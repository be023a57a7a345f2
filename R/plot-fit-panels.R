# The panels of plot.yudo_fit(), each a picture made from a fit_scene().

# A layer for each fit, whose data are `make(law, fit)`.
fit_layers <- function(scene, kind, make) {
  several <- length(scene$fits) > 1
  layers <- lapply(seq_along(scene$fits), function(k) {
    label <- if (several) names(scene$fits)[k] else if (scene$estimate$method != "Data") "Fit"
    new_layer(
      kind, "fit", make(scene$laws[[k]], scene$fits[[k]]), scene$style$col[k],
      lty = scene$style$lty[k], label = if (several || kind == "line") label
    )
  })
  do.call(c, layers)
}

data_label <- function(scene) if (scene$estimate$method != "Data") scene$estimate$method

data_outside_note <- function(scene) {
  steps <- scene$estimate$steps
  if (scene$estimate$method == "Data") {
    outside_note(function(q) empirical_cdf(steps, q), scene$axis, "of the data")
  }
}

density_panel <- function(scene) {
  axis <- scene$axis
  by_count <- scene$discrete && diff(axis$limits) <= 60
  bars <- if (by_count) count_bars(scene) else histogram_bars(scene)
  if (nrow(bars) > 0) axis$limits <- range(axis$limits, bars$x, bars$x_end)
  fitted <- fit_layers(scene, "line", function(law, fit) density_curve(law, axis))
  visible <- bars$x_end - bars$x > 1 | !scene$discrete | diff(axis$limits) <= 150
  height <- density_axis(lapply(fitted, `[[`, "data"), scene$laws[[1]], axis, bars$y[visible])
  layers <- c(
    new_layer("bars", "data", bars, "grey60", plot_colours$bars, label = data_label(scene)),
    if (by_count) masses_as_points(fitted) else fitted
  )
  # Room for a legend.
  if (!is.null(data_label(scene))) height$limits <- 1.2 * height$limits
  title <- if (scene$discrete) "Probabilities" else "Density"
  new_picture(layers, axis, height, title, c(data_outside_note(scene), height$note))
}

# Masses are points, with thin lines between them only to lead the eye.
masses_as_points <- function(lines) {
  thin <- lapply(lines, utils::modifyList, list(lwd = 1, label = NULL))
  names(thin) <- rep("guide", length(thin))
  c(thin, lapply(lines, utils::modifyList, list(kind = "points")))
}

count_bars <- function(scene) {
  first <- ceiling(scene$axis$limits[1])
  counts <- seq(first, max(first, scene$axis$limits[2]))
  mass <- diff(empirical_cdf(scene$estimate$steps, c(counts[1] - 1, counts)))
  data.frame(x = counts - 0.4, x_end = counts + 0.4, y = mass)
}

histogram_bars <- function(scene) {
  steps <- scene$estimate$steps
  breaks <- histogram_breaks(scene)
  breaks <- breaks[is.finite(axis_forward(scene$axis, breaks))]
  if (length(breaks) < 2) return(data.frame(x = 0, x_end = 0, y = 0)[0, ])
  reached <- empirical_cdf(steps, if (scene$discrete) floor(breaks) else breaks)
  # The first bar includes its left end.
  on_edge <- match(breaks[1], steps$to)
  if (isTRUE(steps$from[on_edge] == breaks[1])) reached[1] <- c(0, steps$cdf)[on_edge]
  height <- diff(reached) / diff(axis_forward(scene$axis, breaks))
  data.frame(x = breaks[-length(breaks)], x_end = breaks[-1], y = height)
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
  support <- range(lapply(scene$laws, `[[`, "support")) + c(-0.5, 0.5) * scene$discrete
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

tail_panel <- function(scene, type) {
  steps <- scene$estimate$steps
  shown <- spread_ranks(nrow(steps), 1000)
  x <- c(-Inf, rbind(steps$from[shown], steps$to[shown]), Inf)
  y <- c(0, rbind(c(0, steps$cdf)[shown], steps$cdf[shown]), 1)
  # The line stops where the data do: at the last follow-up, or at a detection limit.
  known <- !(x == Inf & steps$to[nrow(steps)] == Inf | x == -Inf & steps$from[1] == -Inf)
  data <- list(x = x[known], y = if (type == "survival") 1 - y[known] else y[known])
  layers <- c(
    new_layer("line", "data", data, plot_colours$data, lwd = 1.3, label = data_label(scene)),
    fit_layers(scene, "line", function(law, fit) cdf_curve(law, scene$axis, type))
  )
  title <- if (type == "cdf") "Distribution function" else "Survival function"
  new_picture(layers, scene$axis, probability_axis(type), title, data_outside_note(scene))
}

band_note <- function(scene, band, text = "95% pointwise band") {
  if (!is.null(band)) paste0(text, if (length(scene$fits) > 1) paste(" for", names(scene$fits)[1]))
}

diagonal_layer <- function(axis) {
  new_layer("line", "diagonal", list(x = axis$limits, y = axis$limits), plot_colours$guide, lwd = 1)
}

qq_panel <- function(scene) {
  at <- scene$positions
  points <- fit_layers(scene, "points", function(law, fit) list(x = law$quantile(at$p), y = at$x))
  sure <- at[!is.na(at$lower), ]
  edges <- lapply(sure[c("p", "lower", "upper")], scene$laws[[1]]$quantile)
  band <- band_layer("band", edges$p, edges$lower, edges$upper, scene$style$col[1])
  axis <- quantile_axis(scene, c(at$x, points$fit$data$x, if (nrow(at) < 2) scene$axis$limits))
  titled <- function(title) utils::modifyList(axis, list(title = title))
  new_picture(
    c(band, diagonal_layer(axis), points), titled("Fitted quantile"),
    titled(paste(c(data_label(scene), "Observed")[1], "quantile")), "Q-Q plot",
    band_note(scene, band)
  )
}

# An axis that shows all these values, and still leaves room for the middle half of the data.
quantile_axis <- function(scene, values) {
  limits <- range(values[is.finite(values)])
  if (scene$discrete && diff(limits) < 2) limits <- limits + c(-1, 1)
  quartiles <- scene$laws[[1]]$quantile(c(0.25, 0.5, 0.75))
  spread <- max(quartiles[3] - quartiles[1], 5 * scene$discrete)
  crowded <- is.null(scene$log) && spread > 0 && diff(limits) > 30 * spread
  if (limits[1] > 0 && (scene$axis$scale == "log" || crowded && quartiles[2] < 10 * spread)) {
    return(new_axis(limits, NULL, "log"))
  }
  if (!crowded) return(new_axis(limits, NULL, whole = scene$discrete))
  unit <- 10^floor(log10(spread))
  new_axis(limits, NULL, "asinh", centre = round(quartiles[2] / unit / 10) * unit * 10, unit = unit)
}

pp_panel <- function(scene) {
  at <- scene$positions
  # The cdf of a count is compared at the top of its jump.
  observed <- if (scene$discrete) empirical_cdf(scene$estimate$steps, at$x) else at$p
  points <- fit_layers(scene, "points", function(law, fit) {
    unique(data.frame(x = law$cdf(at$x), y = observed))
  })
  sure <- at[!is.na(at$lower), ]
  band <- band_layer("band", sure$p, sure$lower, sure$upper, scene$style$col[1])
  if (!is.null(band)) band$band$data[c("x", "y")] <- band$band$data[c("y", "x")]
  new_picture(
    c(band, diagonal_layer(new_axis(0:1, NULL)), points), new_axis(0:1, "Fitted probability"),
    new_axis(0:1, paste(c(data_label(scene), "Observed")[1], "probability")), "P-P plot",
    band_note(scene, band)
  )
}
