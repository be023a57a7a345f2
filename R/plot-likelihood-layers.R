# The curve and the contours of plot.yudo_likelihood(), each a picture of a gridded_likelihood().

# "maximum 1.22e-13 at mean = 173.3, var = 22.41", on two lines.
maximum_label <- function(maximum, log) {
  value <- if (log) format(round(maximum$log, 2), digits = 15) else format_from_log(maximum$log)
  paste(gettextf("maximum %s", value), gettextf("at %s", maximum$text), sep = "\n")
}

# The dot at (`x`, `y`), and its label at (`text_x`, `text_y`).
maximum_layers <- function(x, y, text_x, text_y, text) {
  c(
    new_layer("text", "label", list(x = text_x, y = text_y, text = text)),
    new_layer("mark", "maximum", list(x = x, y = y), plot_colours$mark)
  )
}

curve_picture <- function(gridded, log, title, level = NULL) {
  x <- gridded$grid[[1]]
  logs <- as.vector(gridded$logs)
  col <- plot_colours$likelihood
  all <- c(logs, gridded$maximum$log)
  height <- if (log) log_height_axis(all, title) else height_axis(all, title, headroom = 1.3)
  to_height <- function(logs) if (log) logs else exp(logs - height$shift)
  layers <- c(
    if (!log) band_layer("area", x, 0, to_height(logs), col),
    new_layer("line", "likelihood", list(x = x, y = to_height(logs)), col)
  )
  if (!is.null(gridded$maximum)) {
    at <- gridded$maximum$at[[1]]
    top <- to_height(gridded$maximum$log)
    stem <- list(x = at, y = c(-Inf, top))
    layers <- c(
      layers, new_layer("line", "stem", stem, plot_colours$guide, lty = 3, lwd = 1),
      maximum_layers(at, top, at, axis_value(height, 0.95), maximum_label(gridded$maximum, log))
    )
  }
  intervals <- lapply(level, function(level) {
    cutoff <- gridded$top - profile_drop(level)
    interval_layers(x, logs, cutoff, to_height(cutoff), level)
  })
  new_picture(c(layers, do.call(c, intervals)), gridded$axes[[1]], height)
}

# A plunge at an end of the range would flatten the rest, so the lowest values are left out.
log_height_axis <- function(logs, title, headroom = 0.25) {
  logs <- logs[is.finite(logs)]
  limits <- c(stats::quantile(logs, 0.01, names = FALSE), max(logs))
  c(new_axis(limits + c(0, headroom) * diff(limits), title), list(shift = 0))
}

# A labelled line at `height` over each stretch of `x` where `logs` is above the `cutoff`, with a
# drop to the axis wherever it crosses the curve.
interval_layers <- function(x, logs, cutoff, height, level) {
  above <- pmax(logs - cutoff, -1e3)
  if (all(above < 0)) return(NULL)
  before <- which(diff(above >= 0) != 0)
  crossings <- x[before] + diff(x)[before] * above[before] / -diff(above)[before]
  ends <- c(if (above[1] >= 0) -Inf, crossings, if (above[length(x)] >= 0) Inf)
  stretches <- lapply(seq_len(length(ends) / 2), function(k) {
    list(x = rep(ends[2 * k - 1:0], each = 2), y = c(-Inf, height, height, -Inf))
  })
  label <- list(
    x = mean(pmin(pmax(ends[1:2], x[1]), max(x))), y = height,
    text = gettextf("%s%% confidence interval", format(100 * level)), size = 0.8
  )
  c(
    new_layer("line", "interval", join_paths(stretches), plot_colours$data, lty = 2, lwd = 1.5),
    new_layer("text", "level_label", label)
  )
}

likelihood_key <- function(gridded, log, title) {
  height_key(c(gridded$logs, gridded$maximum$log), log, title)
}

map_picture <- function(gridded, layers, key, notes = NULL) {
  new_picture(layers, gridded$axes[[1]], gridded$axes[[2]], notes = notes, key = key)
}

contour_picture <- function(gridded, log, title, level) {
  key <- likelihood_key(gridded, log, title)
  map <- list(x = gridded$grid[[1]], y = gridded$grid[[2]], logs = gridded$logs)
  regions <- lapply(seq_along(level), function(k) {
    paths <- trace_level(map, gridded$top - profile_drop(level[k], 2))
    region_layer(join_paths(paths), level[k], k)
  })
  mark <- if (!is.null(gridded$maximum)) maximum_on_map(gridded, log)
  blank <- if (mean(gridded$logs == -Inf) > 0.05) gettext("blank where the likelihood is 0")
  map_picture(gridded, c(level_layers(map, key), do.call(c, regions), mark), key, blank)
}

region_layer <- function(path, level, place) {
  new_layer(
    "line", "region", path, plot_colours$likelihood, lty = series_style(place)$lty[place],
    label = gettextf("%s%% confidence region", format(100 * level))
  )
}

# The label goes to an empty corner, so that it hides nothing, and a line leads to it.
maximum_on_map <- function(gridded, log) {
  at <- unname(gridded$maximum$at)
  on_top <- axis_share(gridded$axes[[2]], at[2]) < 0.75
  corners <- gridded$logs[c(1, nrow(gridded$logs)), if (on_top) ncol(gridded$logs) else 1]
  x <- axis_value(gridded$axes[[1]], if (corners[1] < corners[2]) 0.2 else 0.8)
  y <- axis_value(gridded$axes[[2]], if (on_top) 0.93 else 0.07)
  leader <- list(x = c(at[1], x), y = c(at[2], y))
  c(
    new_layer("line", "leader", leader, plot_colours$guide, lwd = 1),
    maximum_layers(at[1], at[2], x, y, maximum_label(gridded$maximum, log))
  )
}
