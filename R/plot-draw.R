# Draws a picture or a page (see plot-picture.R) in base graphics. Either takes one place in the
# user's layout. The settings of par() are put back, but the coordinates stay those of the last
# panel, since R keeps its map from coordinates to the figure when the margins change.

draw_picture <- function(picture, style = list()) {
  picture <- restyle(picture, style) # A refusal must not open a device.
  in_next_figure(function(margins) {
    if (is_page(picture)) return(draw_page(picture))
    panel <- panels_of(picture)[[1]]
    fit_margins(panel, margins)
    draw_in_region(panel)
  })
  invisible(if (is.null(picture$panels)) picture else picture$panels)
}

# Starts a figure, and calls `draw` with the user's margins.
in_next_figure <- function(draw) {
  before <- graphics::par(c("cex", "mar", "mgp", "tcl", "xpd"))
  on.exit(graphics::par(before))
  graphics::par(mar = rep(0, 4), mgp = c(2.4, 0.6, 0), tcl = -0.3, xpd = FALSE)
  graphics::plot.new()
  draw(before$mar)
  panel <- panel_edges()
  graphics::par(before)
  on.exit()
  if (isFALSE(before$xpd)) do.call(graphics::clip, panel)
}

panel_edges <- function() {
  as.list(c(graphics::grconvertX(0:1, "npc"), graphics::grconvertY(0:1, "npc")))
}

# A line of the margin, in inches.
line_height <- function() {
  settings <- graphics::par(c("cin", "cex", "mex"))
  settings$cin[2] * settings$cex * settings$mex
}

# Large type needs heavier lines.
device_width <- function(lwd) lwd * max(1, graphics::par("ps") / 12)

# The user's margins, with room for a key. Where large type would leave the panel too small, they
# shrink to what the picture needs, and after that the type does.
fit_margins <- function(picture, margins) {
  needed <- needed_margins(picture)
  if (!is.null(picture$key)) margins[4] <- max(margins[4], needed[4])
  inside <- function(margins) {
    graphics::par("fin") / line_height() - margins[2:1] - margins[4:3]
  }
  if (any(inside(margins) < c(10, 9))) margins <- needed
  shrink_type(needed[2:1] + needed[4:3] + c(8, 6))
  graphics::par(mar = margins)
}

# Makes the type small enough for the figure to be this many `lines` wide and high.
shrink_type <- function(lines) {
  graphics::par(cex = graphics::par("cex") * min(1, graphics::par("fin") / line_height() / lines))
}

# In lines, in the order of par("mar").
needed_margins <- function(picture) {
  top <- 0.7 + 1.2 * has_text(picture$main) + 1.1 * has_text(picture$notes)
  ticks <- pretty(picture$y$limits)
  exponent <- tick_exponent(ticks)
  labels <- c(format_ticks(ticks / 10^exponent), names(own_ticks(picture$y)))
  left <- 2.1 + 0.5 * (min(6, max(nchar(labels))) + (exponent != 0))
  right <- if (is.null(picture$key)) 1 else key_label_width(picture$key) + 3.3
  shared <- c(isTRUE(picture$x$shared), isTRUE(picture$y$shared))
  c(ifelse(shared, 0.7, c(3.3, max(3.3, left))), top, right)
}

# Draws one panel in the present plot region. Its titles stay within `cell`: the left, right, bottom
# and top of its part of the figure, as shares.
draw_in_region <- function(picture, cell = c(0, 1, 0, 1), title_size = 0.95) {
  axes <- picture[c("x", "y")]
  style <- ifelse(c(axes$x$tight, axes$y$tight), "i", "r")
  graphics::par(xlog = FALSE, ylog = FALSE) # An earlier panel of the figure may have set them.
  graphics::plot.window(
    axes$x$limits, axes$y$limits, xaxs = style[1], yaxs = style[2],
    log = paste(names(axes)[c(axes$x$scale, axes$y$scale) == "log"], collapse = "")
  )
  layers <- lapply(picture$layers, function(layer) {
    layer$data <- visible_data(layer, picture)
    layer$lwd <- device_width(layer$lwd)
    layer
  })
  for (side in 1:2) draw_axis(side, axes[[side]], cell)
  graphics::box(bty = if (is.null(picture$key)) "l" else "o", col = plot_colours$guide)
  edges <- panel_edges()
  for (layer in layers) {
    do.call(graphics::clip, edges)
    draw_layer(layer)
  }
  draw_titles(picture, cell, title_size)
  draw_legend(layers)
  draw_key(picture$key, cell)
}

draw_layer <- function(layer) {
  data <- layer$data
  switch(layer$kind,
    line = graphics::lines(data$x, data$y, col = layer$col, lty = layer$lty, lwd = layer$lwd),
    points = graphics::points(
      data$x, data$y, col = layer$col, pch = point_shape(layer), cex = point_size(layer)
    ),
    bars = graphics::rect(
      data$x, 0, data$x_end, data$y, col = layer$fill, border = layer$col, lty = layer$lty,
      lwd = layer$lwd
    ),
    polygon = {
      rings <- lapply(unique(data$ring), function(ring) lapply(data, `[`, data$ring == ring))
      path <- join_paths(rings)
      graphics::polypath(
        path$x, path$y, col = layer$fill, border = layer$col, lty = layer$lty, lwd = layer$lwd,
        rule = "evenodd"
      )
    },
    text = draw_label(data$x, data$y, data$text, c(data$size, 0.9)[1]),
    mark = draw_mark(data$x, data$y, layer$col)
  )
}

# Series differ in shape as their lines do in dashes, so that colour is never the only clue.
point_shape <- function(layer) c(16, 17, 4, 15, 18, 1)[max(1, layer$lty)]

point_size <- function(layer) if (nrow(layer$data) > 150) 0.6 else 0.9

# Several paths as one, with NA between them.
join_paths <- function(paths) {
  join <- function(column) unlist(lapply(paths, function(p) c(NA, p[[column]])), FALSE, FALSE)[-1]
  list(x = as.double(join("x")), y = as.double(join("y")))
}

# The legend takes the emptiest corner, and is made smaller if that keeps it clear of the layers.
draw_legend <- function(layers) {
  shown <- Filter(function(layer) !is.null(layer$label), layers)
  if (length(shown) == 0) return(invisible())
  field <- function(name) unlist(lapply(shown, `[[`, name), use.names = FALSE)
  kind <- field("kind")
  filled <- kind %in% c("bars", "polygon")
  width <- max(graphics::strwidth(field("label"), "inches")) + 3 * line_height()
  height <- (length(shown) + 1) * line_height()
  room <- graphics::par("pin") * c(0.75, 0.5) / c(width, height)
  on_map <- "level" %in% names(layers)
  show <- function(corner, size, ...) {
    graphics::legend(
      corner, legend = field("label"), col = ifelse(filled, plot_colours$guide, field("col")),
      lty = ifelse(kind == "line", field("lty"), 0), lwd = ifelse(kind == "line", field("lwd"), 1),
      pch = ifelse(filled, 22, ifelse(kind == "points", vapply(shown, point_shape, 0), NA)),
      pt.bg = field("fill"), pt.cex = ifelse(filled, 1.7, 1),
      cex = min(room, max(0.6, size * min(0.9, room))),
      bty = if (on_map) "o" else "n", bg = "white", box.col = NA, inset = 0.015 * on_map, ...
    )
  }
  ink <- lapply(layers[names(layers) != "level"], ink_of)
  place <- emptiest_place(show("topright", 1, plot = FALSE)$rect, ink, corners_only = on_map)
  show(place$corner, place$size)
}

# The `corner` and relative `size` at which a box like this covers the least ink.
emptiest_place <- function(box, ink, corners_only) {
  across <- c(topright = 1, topleft = 0, bottomright = 1, bottomleft = 0, top = 0.5, bottom = 0.5)
  up <- c(1, 1, 0, 0, 1, 0)
  usr <- graphics::par("usr")
  best <- list(covered = Inf)
  for (size in c(1, 0.85, 0.7)) {
    for (k in seq_len(if (corners_only) 4 else 6)) {
      moved <- list(w = size * box$w, h = size * box$h)
      moved$left <- usr[1] + across[[k]] * (usr[2] - usr[1] - moved$w)
      moved$top <- usr[4] - (1 - up[k]) * (usr[4] - usr[3] - moved$h)
      covered <- count_covered(moved, ink)
      place <- list(covered = covered, corner = names(across)[k], size = size)
      if (covered < best$covered) best <- place
      if (covered == 0) return(best)
    }
  }
  best
}

# Points that stand for what a layer draws, in the units of par("usr").
ink_of <- function(layer) {
  x <- layer$data$x
  y <- layer$data$y
  if (layer$kind == "bars") {
    x <- rep(c(x, layer$data$x_end), 8)
    y <- as.vector(outer(c(y, y), 1:8 / 8))
  }
  if (layer$kind == "line" && length(x) < 20) {
    between <- function(ends) c(outer(ends[-1], 0:9 / 9) + outer(ends[-length(ends)], 9:0 / 9))
    x <- between(x)
    y <- between(y)
  }
  if (graphics::par("xlog")) x <- log10(x)
  if (graphics::par("ylog")) y <- log10(y)
  if (layer$kind == "text") {
    x <- rep(x + -3:3 / 5 * graphics::strwidth(layer$data$text, cex = 0.9), 3)
    y <- rep(y + -1:1 / 2 * graphics::strheight(layer$data$text, cex = 0.9), each = 7)
  }
  list(x = x, y = y)
}

count_covered <- function(box, ink) {
  sum(vapply(ink, function(p) {
    inside <- p$x >= box$left & p$x <= box$left + box$w & p$y <= box$top & p$y >= box$top - box$h
    sum(inside, na.rm = TRUE) / max(1, length(inside))
  }, 0))
}

# A key has `colours`, one more `labels` for their edges, a `title`, and perhaps the `exponent` of a
# power of ten by which the labels are to be multiplied, and names for the `bands` of colour. It
# goes in the right margin.
key_label_width <- function(key) 0.38 * max(nchar(key$labels, "width"))

draw_key <- function(key, cell = c(0, 1, 0, 1)) {
  if (is.null(key)) return(invisible())
  edge <- graphics::grconvertX(1, "npc", "inches")
  x <- graphics::grconvertX(edge + c(0.6, 1.4, 1.6) * line_height(), "inches")
  y <- graphics::grconvertY(seq(0.03, 0.97, length.out = length(key$labels)), "npc")
  graphics::rect(x[1], y[-length(y)], x[2], y[-1], col = key$colours, border = "white", xpd = NA)
  every <- ceiling(0.8 * length(y) * line_height() / graphics::par("pin")[2])
  shown <- seq(length(y), 1, by = -every)
  graphics::text(x[3], y[shown], key$labels[shown], adj = 0, cex = 0.8, xpd = NA)
  title <- scaled_title(key$title, key$exponent)
  draw_margin_text(title, 4, key_label_width(key) + 1.9, size = 0.9, cell = cell)
}

# A dot that shows on any ground.
draw_mark <- function(x, y, col = plot_colours$mark) {
  graphics::points(x, y, pch = 21, bg = col, col = "white", cex = 1.5, lwd = 1.5, xpd = NA)
}
