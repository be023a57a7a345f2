# Draws a picture (see plot-picture.R) in base graphics.

draw_picture <- function(picture) {
  force(picture) # A refusal must not open a device.
  local_par(mar = margins_with_key(picture$key))
  draw_panel(picture)
  invisible(picture)
}

# Several pictures on one page, under one heading.
draw_pictures <- function(pictures, heading, subheading) {
  panels <- panel_grid(length(pictures))
  local_par(panels = panels, mar = c(3.6, 4.4, 3.2, 1), oma = c(0, 0, 2.8, 0), cex = 0.8)
  for (picture in pictures) draw_panel(picture)
  draw_heading(heading, subheading)
  invisible(pictures)
}

panel_grid <- function(count) {
  columns <- if (count > 4) 3 else 2
  t(matrix(seq_len(columns * ceiling(count / columns)), columns))
}

draw_heading <- function(heading, subheading) {
  draw <- function(text, line, size, font) {
    width <- graphics::strwidth(text, "inches", font = font)
    size <- min(size, 0.97 * graphics::par("din")[1] / width) * graphics::par("cex")
    graphics::mtext(text, 3, line, outer = TRUE, cex = size, font = font)
  }
  draw(heading, 1.2, 1.35, 2)
  draw(subheading, 0, 1.05, 1)
}

draw_panel <- function(picture) {
  axes <- picture[c("x", "y")]
  style <- ifelse(c(axes$x$tight, axes$y$tight), "i", "r")
  graphics::plot.new()
  graphics::plot.window(
    on_device(axes$x, axes$x$limits), on_device(axes$y, axes$y$limits),
    log = paste(names(axes)[c(axes$x$scale, axes$y$scale) == "log"], collapse = ""),
    xaxs = style[1], yaxs = style[2]
  )
  layers <- lapply(picture$layers, function(layer) {
    layer$data <- visible_data(layer, picture)
    for (column in intersect(names(layer$data), c("x", "x_end", "y"))) {
      layer$data[[column]] <- on_device(axes[[substr(column, 1, 1)]], layer$data[[column]])
    }
    layer
  })
  for (side in 1:2) draw_picture_axis(side, axes[[side]])
  graphics::box(bty = if (is.null(picture$key)) "l" else "o", col = plot_colours$guide)
  for (layer in layers) draw_layer(layer)
  draw_titles(picture$main, picture$notes)
  draw_legend(layers)
  draw_key(picture$key)
}

# Base graphics has its own logarithmic axes, but no others.
on_device <- function(axis, x) if (axis$scale == "asinh") axis_forward(axis, x) else x

draw_picture_axis <- function(side, axis) {
  if (isTRUE(axis$shared)) return(graphics::axis(side, labels = FALSE, col = plot_colours$guide))
  if (axis$scale != "asinh") return(draw_axis(side, axis$title, axis$whole))
  ticks <- asinh_ticks(axis)
  draw_axis(side, axis$title, at = on_device(axis, ticks), labels = format_uneven_ticks(ticks))
}

draw_layer <- function(layer) {
  data <- layer$data
  switch(layer$kind,
    line = graphics::lines(data$x, data$y, col = layer$col, lty = layer$lty, lwd = layer$lwd),
    points = graphics::points(
      data$x, data$y, col = layer$col, pch = point_shape(layer), cex = point_size(layer)
    ),
    bars = graphics::rect(data$x, 0, data$x_end, data$y, col = layer$fill, border = layer$col),
    polygon = {
      path <- join_paths(split(data[c("x", "y")], data$ring))
      graphics::polypath(path$x, path$y, col = layer$fill, border = NA, rule = "evenodd")
    },
    text = draw_label(data$x, data$y, data$text, c(data$size, 0.9)[1]),
    mark = draw_mark(data$x, data$y, layer$col)
  )
}

# Series differ in shape as their lines do in dashes, so that colour is never the only clue.
point_shape <- function(layer) c(16, 17, 4, 15, 18, 1)[layer$lty]

point_size <- function(layer) if (nrow(layer$data) > 150) 0.6 else 0.9

# Several paths as one, with NA between them.
join_paths <- function(paths) {
  join <- function(column) unlist(lapply(paths, function(p) c(NA, p[[column]])), FALSE, FALSE)[-1]
  list(x = as.double(join("x")), y = as.double(join("y")))
}

draw_legend <- function(layers) {
  shown <- Filter(function(layer) !is.null(layer$label), layers)
  if (length(shown) == 0) return(invisible())
  field <- function(name) unlist(lapply(shown, `[[`, name), use.names = FALSE)
  kind <- field("kind")
  filled <- kind %in% c("bars", "polygon")
  width <- max(graphics::strwidth(field("label"), "inches")) + 3 * graphics::par("csi")
  height <- (length(shown) + 1) * graphics::par("csi")
  room <- graphics::par("pin") * c(0.75, 0.5) / c(width, height)
  show <- function(corner, ...) {
    graphics::legend(
      corner, legend = field("label"), col = ifelse(filled, plot_colours$guide, field("col")),
      lty = ifelse(kind == "line", field("lty"), 0), lwd = ifelse(kind == "line", field("lwd"), 1),
      pch = ifelse(filled, 22, ifelse(kind == "points", vapply(shown, point_shape, 0), NA)),
      pt.bg = field("fill"), pt.cex = ifelse(filled, 1.7, 1), cex = min(0.9, room), bg = "white",
      box.col = NA, inset = 0.015, ...
    )
  }
  corners <- c("topright", "topleft", "bottomright", "bottomleft")
  if (!"level" %in% names(layers)) corners <- append(corners, c("top", "right"), after = 3)
  ink <- lapply(layers[names(layers) != "level"], ink_of)
  covered <- vapply(corners, function(at) count_covered(show(at, plot = FALSE)$rect, ink), 0)
  show(corners[which.min(covered)])
}

# Points that stand for what a layer draws, in the units of par("usr").
ink_of <- function(layer) {
  x <- layer$data$x
  y <- layer$data$y
  if (layer$kind == "bars") {
    x <- rep(c(x, layer$data$x_end), 8)
    y <- as.vector(outer(c(y, y), 1:8 / 8))
  }
  if (graphics::par("xlog")) x <- log10(x)
  if (graphics::par("ylog")) y <- log10(y)
  if (layer$kind == "text") x <- x + -3:3 / 5 * graphics::strwidth(layer$data$text, cex = 0.9)
  list(x = x, y = y)
}

count_covered <- function(box, ink) {
  sum(vapply(ink, function(p) {
    inside <- p$x >= box$left & p$x <= box$left + box$w & p$y <= box$top & p$y >= box$top - box$h
    mean(inside & !is.na(inside))
  }, 0))
}

# A key has `colours`, one more `labels` for their edges, and a `title`. It goes in the right
# margin, so that the picture still takes one place in the user's layout.
margins_with_key <- function(key) {
  margins <- graphics::par("mar")
  if (!is.null(key)) margins[4] <- max(margins[4], key_label_width(key) + 3.3)
  margins
}

key_label_width <- function(key) 0.36 * max(nchar(key$labels))

draw_key <- function(key) {
  if (is.null(key)) return(invisible())
  edge <- graphics::grconvertX(1, "npc", "inches")
  x <- graphics::grconvertX(edge + c(0.6, 1.4, 1.6) * graphics::par("csi"), "inches")
  y <- graphics::grconvertY(seq(0.03, 0.97, length.out = length(key$labels)), "npc")
  graphics::rect(x[1], y[-length(y)], x[2], y[-1], col = key$colours, border = "white", xpd = NA)
  every <- ceiling(0.9 * length(y) * graphics::par("csi") / graphics::par("pin")[2])
  shown <- seq(length(y), 1, by = -every)
  graphics::text(x[3], y[shown], key$labels[shown], adj = 0, cex = 0.8, xpd = NA)
  draw_margin_text(key$title, 4, key_label_width(key) + 1.9, size = 0.9)
}
