# The curve and the contours of plot.yudo_likelihood(), each a picture of a likelihood_field().

# "maximum 1.22e-13 at mean = 173.3, var = 22.41", on two lines.
maximum_label <- function(maximum, log) {
  value <- if (log) format(round(maximum$log, 2), digits = 15) else format_from_log(maximum$log)
  paste0("maximum ", value, " at\n", maximum$text)
}

# The dot at (`x`, `y`), and its label at (`text_x`, `text_y`).
maximum_layers <- function(x, y, text_x, text_y, text) {
  c(
    new_layer("text", "label", list(x = text_x, y = text_y, text = text)),
    new_layer("mark", "maximum", list(x = x, y = y), plot_colours$mark)
  )
}

curve_picture <- function(field, log, title) {
  x <- field$grid[[1]]
  logs <- c(field$logs, field$maximum$log)
  col <- plot_colours$likelihood
  if (log) {
    y <- logs
    # A plunge at an end of the range would flatten the rest.
    limits <- c(stats::quantile(y[is.finite(y)], 0.01, names = FALSE), max(y))
    height <- new_axis(limits + c(0, 0.2) * diff(limits), title)
    layers <- new_layer("line", "likelihood", list(x = x, y = y[seq_along(x)]), col)
  } else {
    scaled <- scale_from_logs(logs)
    y <- scaled$values
    height <- new_axis(c(0, 1.25 * max(y)), scaled_title(title, scaled$exponent), tight = TRUE)
    layers <- area_layers("likelihood", x, y[seq_along(x)], col)
  }
  if (!is.null(field$maximum)) {
    at <- field$maximum$at[[1]]
    top <- y[length(y)]
    stem <- list(x = at, y = c(-Inf, top))
    layers <- c(
      layers, new_layer("line", "stem", stem, plot_colours$guide, lty = 3, lwd = 1),
      maximum_layers(at, top, at, axis_value(height, 0.95), maximum_label(field$maximum, log))
    )
  }
  new_picture(layers, field$axes[[1]], height)
}

field_key <- function(field, log, title) height_key(c(field$logs, field$maximum$log), log, title)

map_picture <- function(field, layers, key) {
  new_picture(layers, field$axes[[1]], field$axes[[2]], key = key)
}

contour_picture <- function(field, log, title, level) {
  key <- field_key(field, log, title)
  map <- list(x = field$grid[[1]], y = field$grid[[2]], logs = field$logs)
  regions <- lapply(seq_along(level), function(k) {
    paths <- trace_level(map, field$top - profile_drop(level[k], 2))
    new_layer(
      "line", "region", join_paths(paths), plot_colours$likelihood, lty = series_style(k)$lty[k],
      label = paste0(100 * level[k], "% confidence")
    )
  })
  mark <- if (!is.null(field$maximum)) maximum_on_map(field, log)
  map_picture(field, c(level_layers(map, key), do.call(c, regions), mark), key)
}

# The label goes to an empty corner, so that it hides nothing, and a line leads to it.
maximum_on_map <- function(field, log) {
  at <- unname(field$maximum$at)
  on_top <- axis_share(field$axes[[2]], at[2]) < 0.75
  corners <- field$logs[c(1, nrow(field$logs)), if (on_top) ncol(field$logs) else 1]
  x <- axis_value(field$axes[[1]], if (corners[1] < corners[2]) 0.2 else 0.8)
  y <- axis_value(field$axes[[2]], if (on_top) 0.93 else 0.07)
  leader <- list(x = c(at[1], x), y = c(at[2], y))
  c(
    new_layer("line", "leader", leader, plot_colours$guide, lwd = 1),
    maximum_layers(at[1], at[2], x, y, maximum_label(field$maximum, log))
  )
}
