# A picture is plain data: two axes, some layers and titles. A page is several pictures under one
# heading. The plot-*.R files compute them, restyle() applies the user's colours, titles and limits,
# draw_picture() draws either in base graphics, and as_ggplot() hands the same one to ggplot2.
# Layers are always in the units of the data, so that what a user adds lands in the right place.

# `notes` are short phrases under the title. `main_col` colours the title.
new_picture <- function(layers, x, y, main = NULL, notes = NULL, key = NULL, main_col = NULL) {
  list(
    layers = layers[lengths(layers) > 0], x = x, y = y, main = main, notes = notes, key = key,
    main_col = main_col
  )
}

# `layout`, `widths` and `heights` are as for layout(), with 0 for an empty cell. Without them the
# grid suits the shape of the figure. A page of one panel is that picture under the page's heading.
new_page <- function(panels, main = NULL, notes = NULL, layout = NULL, widths = NULL,
                     heights = NULL) {
  if (length(panels) > 12) abort_input("A page holds 12 panels at most. Choose some with `parm`.")
  if (length(panels) == 1 && !is.null(main)) {
    panels[[1]]$notes <- c(panels[[1]]$main, notes, panels[[1]]$notes)
    panels[[1]]$main <- main
  }
  list(
    panels = panels, main = main, notes = notes, layout = layout, widths = widths, heights = heights
  )
}

panels_of <- function(picture) if (is.null(picture$panels)) list(picture) else picture$panels

is_page <- function(picture) length(picture$panels) > 1

# `scale` is "linear" or "log". A `tight` axis ends at its limits, and a `whole` one has ticks only
# at whole numbers. A `shared` one has no numbers or title, since a neighbouring panel shows them.
# An axis may also be given `ticks`, named by their labels, or the name of a probability `paper`.
new_axis <- function(limits, title, scale = "linear", tight = FALSE, whole = FALSE,
                     shared = FALSE) {
  limits <- unname(limits)
  if (limits[2] - limits[1] <= 1e-14 * abs(limits[1])) {
    limits <- limits + c(-1, 1) * if (limits[1] == 0) 1 else 1e-13 * abs(limits[1])
  }
  list(limits = limits, title = title, scale = scale, tight = tight, whole = whole, shared = shared)
}

# NULL if the ticks are the usual ones.
own_ticks <- function(axis) if (is.null(axis$paper)) axis$ticks else paper_ticks(axis)

# An axis from 0 for the heights exp(`logs`), which are drawn as exp(logs - axis$shift). The shift
# is 0 unless they are beyond the range of a double. Then they are relative to the greatest, the
# title says so, and the axis has a `note` for the picture.
height_axis <- function(logs, title, headroom = 1.06) {
  top <- if (any(is.finite(logs))) max(logs[is.finite(logs)]) else 0
  shift <- if (abs(top) > 690) top else 0
  if (shift != 0) title <- gettextf("%s (relative)", title)
  axis <- new_axis(c(0, headroom * exp(top - shift)), title, tight = TRUE)
  note <- if (shift != 0) gettextf("a relative height of 1 is %s", format_from_log(top))
  c(axis, list(shift = shift, note = note))
}

# `kind` is "line", "points", "mark", "text" (with `text` and perhaps `size`), "polygon" (with
# `ring`, where an inner ring is a hole) or "bars" (from `x` to `x_end`). `label` puts the layer in
# the legend.
new_layer <- function(kind, name, data, col = NA, fill = NA, lty = 1,
                      lwd = if (kind == "line") 2 else 1, label = NULL) {
  rows <- if (all(lengths(data) > 0)) max(lengths(data)) else 0
  data <- list2DF(lapply(data, rep_len, rows))
  if (kind == "polygon" && anyNA(data)) data <- data[!is.na(data$x) & !is.na(data$y), ]
  if (nrow(data) < if (kind == "polygon") 3 else 1) return(NULL)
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

guide_layer <- function(name, x, y, lty, label = NULL) {
  new_layer("line", name, list(x = x, y = y), plot_colours$data, lty = lty, lwd = 1, label = label)
}

# A function that jumps to y[i] at x[i], as the points of a line.
staircase <- function(x, y) list(x = rep(x, each = 2)[-1], y = rep(y, each = 2)[-2 * length(y)])

# To and from the coordinate in which an axis is even.
axis_forward <- function(axis, x) if (axis$scale == "log") log10(pmax(x, 0)) else x

axis_inverse <- function(axis, u) if (axis$scale == "log") 10^u else u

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

# A layer's data with far and infinite values brought near the panel, where devices can clip them.
visible_data <- function(layer, picture) {
  data <- as.list(layer$data)
  for (column in intersect(names(data), c("x", "x_end", "y"))) {
    axis <- picture[[substr(column, 1, 1)]]
    reach <- range(axis_value(axis, c(-0.5, 1.5)), axis$limits, finite = TRUE)
    if (axis$scale == "log") reach[1] <- max(reach[1], 5e-324)
    data[[column]] <- pmin.int(pmax.int(data[[column]], reach[1]), reach[2])
  }
  list2DF(data)
}
