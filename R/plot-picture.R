# A picture is plain data: two axes, some layers and titles. The plot-*.R files compute pictures,
# draw_picture() draws one in base graphics, and autoplot() hands the same one to ggplot2.

new_picture <- function(layers, x, y, main = NULL, notes = NULL, key = NULL) {
  list(layers = layers[lengths(layers) > 0], x = x, y = y, main = main, notes = notes, key = key)
}

# `scale` is "linear", "log" or "asinh", which is linear within `unit` of `centre` and logarithmic
# beyond. A `tight` axis ends at its limits, and a `whole` one has ticks only at whole numbers.
new_axis <- function(limits, title, scale = "linear", tight = FALSE, whole = FALSE, centre = 0,
                     unit = 1) {
  limits <- unname(limits)
  if (limits[2] - limits[1] <= 1e-14 * abs(limits[1])) {
    limits <- limits + c(-1, 1) * if (limits[1] == 0) 1 else 1e-13 * abs(limits[1])
  }
  list(
    limits = limits, title = title, scale = scale, tight = tight, whole = whole, centre = centre,
    unit = unit
  )
}

# `kind` is "line", "points", "mark", "text" (with `text` and perhaps `size`), "polygon" (with
# `ring`, where an inner ring is a hole) or "bars" (from `x` to `x_end`). `label` puts the layer in
# the legend.
new_layer <- function(kind, name, data, col = NA, fill = NA, lty = 1, lwd = 2, label = NULL) {
  data <- as.data.frame(data)
  if (nrow(data) == 0) return(NULL)
  layer <- list(kind = kind, data = data, col = col, fill = fill, lty = lty, lwd = lwd)
  stats::setNames(list(c(layer, list(label = label))), name)
}

band_layer <- function(name, x, lower, upper, col) {
  outline <- list(x = c(x, rev(x)), y = c(rep_len(lower, length(x)), rev(upper)), ring = 1)
  if (length(x) > 1) new_layer("polygon", name, outline, fill = tint(col))
}

area_layers <- function(name, x, y, col) {
  c(band_layer("area", x, 0, y, col), new_layer("line", name, list(x = x, y = y), col))
}

guide_layer <- function(name, x, y, lty) {
  new_layer("line", name, list(x = x, y = y), plot_colours$data, lty = lty, lwd = 1)
}

# A function that jumps to y[i] at x[i], as the points of a line.
staircase <- function(x, y) list(x = rep(x, each = 2)[-1], y = rep(y, each = 2)[-2 * length(y)])

# To and from the coordinate in which an axis is even.
axis_forward <- function(axis, x) {
  switch(axis$scale, linear = x, log = log10(pmax(x, 0)), asinh((x - axis$centre) / axis$unit))
}

axis_inverse <- function(axis, u) {
  switch(axis$scale, linear = u, log = 10^u, axis$centre + axis$unit * sinh(u))
}

# The value a `share` of the way along an axis, and the share for a value.
axis_value <- function(axis, share) {
  ends <- axis_forward(axis, axis$limits)
  axis_inverse(axis, ends[1] + share * diff(ends))
}

axis_share <- function(axis, x) {
  ends <- axis_forward(axis, axis$limits)
  (axis_forward(axis, x) - ends[1]) / diff(ends)
}

# `count` evenly spaced values that start and end exactly at the limits.
axis_grid <- function(axis, count) {
  unique(c(axis$limits[1], axis_value(axis, seq_len(count - 2) / (count - 1)), axis$limits[2]))
}

asinh_ticks <- function(axis) {
  decades <- max(1, ceiling(log10(max(abs(axis$limits - axis$centre)) / axis$unit)))
  steps <- axis$unit * 10^seq(1, decades, by = ceiling(decades / 4))
  axis$centre + c(-rev(steps), 0, steps)
}

# A layer's data with far and infinite values brought near the panel, where devices can clip them.
visible_data <- function(layer, picture) {
  data <- layer$data
  for (column in intersect(names(data), c("x", "x_end", "y"))) {
    axis <- picture[[substr(column, 1, 1)]]
    reach <- range(axis_value(axis, c(-0.5, 1.5)), axis$limits, finite = TRUE)
    if (axis$scale == "log") reach[1] <- max(reach[1], 5e-324)
    data[[column]] <- pmin(pmax(data[[column]], reach[1]), reach[2])
  }
  data
}

check_axis_limits <- function(limits, name, positive = FALSE) {
  if (is.null(limits)) return(NULL)
  limits <- check_doubles(limits, name)
  if (length(limits) != 2 || !all(is.finite(limits)) || limits[1] >= limits[2]) {
    abort_input("`", name, "` must be two finite numbers, the smaller first.")
  }
  reject_first(limits, positive & limits <= 0, name, "a logarithmic axis is positive")
  limits
}

check_title <- function(title, name) {
  if (is.language(title)) return(as.expression(title))
  if (!is_string(title)) {
    abort_input("`", name, "` is ", describe_value(title), ", but must be a string or expression.")
  }
  title
}

check_colours <- function(col) {
  known <- is.atomic(col) && length(col) > 0 && !inherits(try(tint(col), TRUE), "try-error")
  if (!known) abort_input("`col` is ", describe_value(col), ", but must be colours.")
  col
}

# The picture with the user's titles and limits in place of its own.
restyle <- function(picture, main = NULL, xlab = NULL, ylab = NULL, xlim = NULL, ylim = NULL) {
  if (!is.null(main)) picture$main <- check_title(main, "main")
  if (!is.null(xlab)) picture$x$title <- check_title(xlab, "xlab")
  if (!is.null(ylab)) picture$y$title <- check_title(ylab, "ylab")
  if (!is.null(xlim)) picture$x$limits <- check_axis_limits(xlim, "xlim", picture$x$scale == "log")
  if (!is.null(ylim)) picture$y$limits <- check_axis_limits(ylim, "ylim", picture$y$scale == "log")
  picture
}
