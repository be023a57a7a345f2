# Axes, titles and labels in base graphics. Text is measured, never counted, so that it fits in any
# language and at any size. A `cell` is as for draw_in_region().

has_text <- function(text) is.expression(text) || any(nzchar(text))

# Upright numbers if they fit in the margin beside the title, and otherwise along the axis.
draw_axis <- function(side, axis, cell) {
  at <- graphics::axTicks(side)
  if (axis$whole && sum(at == round(at)) > 0) at <- at[at == round(at)]
  if (isTRUE(axis$shared)) return(graphics::axis(side, at, FALSE, col = plot_colours$guide))
  exponent <- if (side == 2 && axis$scale == "linear") tick_exponent(at) else 0
  labels <- format_ticks(at / 10^exponent)
  if (!is.null(own_ticks(axis))) {
    at <- own_ticks(axis)
    labels <- names(at)
    exponent <- 0
  }
  size <- graphics::par("cex.axis")
  line <- 1.1 + size
  upright <- TRUE
  if (side == 2) {
    width <- max(0, graphics::strwidth(labels, "inches", cex = size)) / line_height()
    margin <- (graphics::par("plt")[1] - cell[1]) * graphics::par("fin")[1] / line_height()
    upright <- width + 1.9 + 0.4 * (exponent != 0) <= margin
    if (upright) line <- max(line, width + 0.8)
  } else {
    reach <- graphics::strwidth(labels, "figure", cex = size) / 2
    centre <- graphics::grconvertX(at, to = "nfc")
    labels[centre - reach < cell[1] | centre + reach > cell[2]] <- ""
  }
  graphics::axis(side, at, labels, las = as.integer(upright), col = plot_colours$guide)
  title <- scaled_title(axis_title(axis), exponent)
  # Beside a short axis, the power of ten goes above it, and leaves the title its room.
  if (exponent != 0 && 0.75 * graphics::strwidth(title, "inches") > room_on_side(side, cell)) {
    title <- axis_title(axis)
    graphics::mtext(
      scaled_title("", exponent), 3, -0.3, adj = 0, cex = 0.8 * size * graphics::par("cex")
    )
  }
  draw_margin_text(title, side, line, graphics::par("cex.lab"), cell = cell)
}

# The title of an axis, which says so if the axis is logarithmic.
axis_title <- function(axis) {
  title <- axis$title
  if (axis$scale != "log" || !has_text(title)) return(title)
  if (is.character(title)) return(gettextf("%s (log scale)", title))
  as.expression(bquote(.(title[[1]]) ~ (.(gettext("log scale")))))
}

# The power of ten that is taken out of very small or very large numbers, to keep them short.
tick_exponent <- function(at) {
  top <- floor(log10(max(abs(at), 0)) + 1e-9)
  if (is.finite(top) && (top < -3 || top >= 6)) top else 0
}

scaled_title <- function(title, exponent) {
  if (is.null(exponent) || exponent == 0) return(title)
  if (is.expression(title)) title <- title[[1]]
  as.expression(bquote(.(c(title, "")[[1]]) ~ ("" %*% 10^.(format(exponent)))))
}

# With as many digits as tell the ticks apart, which axis() does not give beyond seven.
format_ticks <- function(at) {
  if (length(at) < 2) return(format(at))
  gaps <- abs(diff(at))
  if (max(gaps) > 1.5 * min(gaps)) return(format_uneven_ticks(at))
  at[abs(at) < 1e-10 * min(gaps)] <- 0
  digits <- digits_to_resolve(max(abs(at)), min(gaps), least = 1)
  text <- format(at, digits = digits, trim = TRUE, scientific = 2)
  sub("^0[.0]*e[+]00$", "0", text)
}

format_uneven_ticks <- function(at) format_each(at, 12, scientific = 1)

# The title, and under it the notes on one line or two, in what room there is above the panel.
draw_titles <- function(picture, cell = c(0, 1, 0, 1), title_size = 0.95) {
  room <- (cell[4] - graphics::par("plt")[4]) * graphics::par("fin")[2] / line_height()
  notes <- wrap_notes(picture$notes, room_on_side(3, cell) / 0.72)
  size <- c(0, 0.9, 0.72)[length(notes) + 1]
  lines <- 0.3 + 1.05 * size * rev(seq_along(notes) - 1)
  draw_margin_text(notes, 3, lines, size, col = plot_colours$data, cell = cell)
  line <- min(max(0.6, 0.4 + 1.05 * size * length(notes)), room - 1.1)
  draw_margin_text(
    picture$main, 3, line, title_size * graphics::par("cex.main"), font = 2, cell = cell,
    col = c(picture$main_col, graphics::par("col.main"))[1]
  )
}

# The notes joined in one line or, if that is wider than `inches`, in two of about equal width.
# Japanese has no spaces, and may be broken after any of its characters.
wrap_notes <- function(notes, inches) {
  if (!is.character(notes)) return(notes)
  notes <- notes[nzchar(notes)]
  if (length(notes) == 0) return(NULL)
  text <- paste(notes, collapse = "; ")
  if (graphics::strwidth(text, "inches") <= inches) return(text)
  letters <- strsplit(text, "")[[1]]
  reached <- cumsum(graphics::strwidth(letters, "inches"))
  longest <- pmax(reached, max(reached) - reached)
  breaks <- which(letters == ";" & longest <= inches)
  if (length(breaks) == 0) breaks <- which(letters == ":" & longest <= inches)
  if (length(breaks) == 0) breaks <- which(letters == " " | nchar(letters, "width") > 1)
  if (length(breaks) == 0) return(text)
  at <- breaks[which.min(longest[breaks])]
  trimws(substring(text, c(1, at + 1), c(at, length(letters))))
}

# The longest text, in inches, that can be centred on a side of the panel.
room_on_side <- function(side, cell = c(0, 1, 0, 1)) {
  along <- if (side %in% c(1, 3)) 1 else 2
  centre <- mean(graphics::par("plt")[2 * along - 1:0])
  1.92 * min(abs(cell[2 * along - 1:0] - centre)) * graphics::par("fin")[along]
}

# Text centred on a side of the panel, made smaller if it would run out of the cell.
draw_margin_text <- function(text, side, line, size = 1, font = 1, ..., cell = c(0, 1, 0, 1)) {
  if (!has_text(text)) return(invisible())
  width <- max(graphics::strwidth(text, "inches", font = font))
  size <- min(size, room_on_side(side, cell) / width)
  graphics::mtext(text, side, line, cex = size * graphics::par("cex"), font = font, las = 0, ...)
}

# Text on a white ground, centred on a point as nearly as the panel allows.
draw_label <- function(x, y, text, size = 0.9) {
  at <- c(graphics::grconvertX(x, to = "inches"), graphics::grconvertY(y, to = "inches"))
  low <- c(graphics::grconvertX(0, "npc", "inches"), graphics::grconvertY(0, "npc", "inches"))
  high <- low + graphics::par("pin")
  gap <- 0.08 * graphics::par("cex")
  needed <- c(graphics::strwidth(text, "inches"), graphics::strheight(text, "inches"))
  size <- min(size, (graphics::par("pin") * c(1, 0.16) - c(2 * gap, 0)) / needed)
  extent <- gap + c(
    graphics::strwidth(text, "inches", cex = size), graphics::strheight(text, "inches", cex = size)
  )
  corner <- pmax(low + gap / 2, pmin(high - extent - gap / 2, at - extent / 2))
  x <- graphics::grconvertX(corner[1] + extent[1] * c(0, 0.5, 1), "inches")
  y <- graphics::grconvertY(corner[2] + extent[2] * c(0, 0.5, 1), "inches")
  graphics::rect(x[1], y[1], x[3], y[3], col = "white", border = NA)
  graphics::text(x[2], y[2], text, col = plot_colours$mark, cex = size)
}
