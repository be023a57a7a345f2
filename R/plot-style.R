# What every picture shares: colours, panels, axes and labels.

# Okabe and Ito's colours, which stay distinct under each kind of colour blindness.
plot_colours <- list(
  density = "#0072B2", likelihood = "#D55E00", mark = "black", data = "grey25", bars = "grey85",
  guide = "grey50"
)

# Colours and line types for `count` curves in one panel. No two have both the same.
series_style <- function(count) {
  colours <- c("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "black")
  list(col = rep_len(colours, count), lty = rep_len(c(1, 2, 4, 5, 6, 3), count))
}

# From light to dark, in even steps of lightness.
height_colours <- function(count) grDevices::hcl.colors(count, "YlGnBu", rev = TRUE)

# A colour mixed with white. Not every device can draw a transparent one.
tint <- function(colour, strength = 0.2) {
  grDevices::rgb(t(1 - strength * (1 - grDevices::col2rgb(colour) / 255)))
}

# Sets par() until the function that calls this returns. `panels` is a matrix for layout(), with
# its `widths` and `heights`; without it the picture takes the next place in the user's own layout.
local_par <- function(..., panels = NULL, widths = rep(1, ncol(panels)),
                      heights = rep(1, nrow(panels)), frame = parent.frame()) {
  settings <- utils::modifyList(list(las = 1, mgp = c(2.4, 0.6, 0), tcl = -0.3), list(...))
  # A change of layout resets `cex` and `mex`, so they go back after it.
  layout <- if (!is.null(panels)) c("mfrow", "cex", "mex", "mar")
  before <- graphics::par(unique(c(layout, names(settings))))
  do.call(on.exit, list(bquote(graphics::par(.(before))), add = TRUE, after = FALSE), envir = frame)
  if (!is.null(panels)) graphics::layout(panels, widths, heights)
  graphics::par(settings)
  invisible()
}

# Upright numbers if they fit in the margin beside the title, and otherwise along the axis.
draw_axis <- function(side, title = NULL, whole = FALSE, at = graphics::axTicks(side),
                      labels = format_ticks(at)) {
  if (whole) at <- at[at == round(at)]
  line <- 2.2
  upright <- TRUE
  if (side %in% c(2, 4)) {
    width <- max(0, graphics::strwidth(labels, "inches")) / graphics::par("csi")
    upright <- width + (if (is.null(title)) 0.8 else 2) <= graphics::par("mar")[side]
    if (upright) line <- max(line, width + 1)
  }
  if (side == 1) {
    reach <- graphics::strwidth(labels, "figure") / 2
    labels[abs(graphics::grconvertX(at, to = "nfc") - 0.5) + reach > 0.5] <- ""
  }
  graphics::axis(side, at, labels, las = as.integer(upright), col = plot_colours$guide)
  draw_margin_text(title, side, line)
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

# The `notes` are joined, on one line or two.
draw_titles <- function(main, notes = NULL) {
  if (is.character(notes) && length(notes) > 0) {
    notes <- paste(notes, collapse = "; ")
    if (0.75 * graphics::strwidth(notes, "inches") > room_on_side(3)) {
      notes <- strwrap(notes, nchar(notes) / 2 + 12)
      notes <- c(notes[1], paste(notes[-1], collapse = " "))
    }
  }
  size <- c(0.9, 0.75)[length(notes)]
  lines <- c(0.8, 1.5, 1.9)[length(notes) + 1]
  draw_margin_text(main, 3, lines, size = 1.15, font = 2)
  lines <- if (length(notes) == 2) c(1, 0.2) else 0.4
  draw_margin_text(notes, 3, lines, size, col = plot_colours$data)
}

# The longest text, in inches, that can be centred on a side of the panel.
room_on_side <- function(side) {
  along <- if (side %in% c(1, 3)) 1 else 2
  centre <- mean(graphics::par("plt")[2 * along - 1:0])
  1.9 * min(centre, 1 - centre) * graphics::par("fin")[along]
}

# Text centred on a side of the panel, made smaller if it would run off the figure.
draw_margin_text <- function(text, side, line, size = 1, font = 1, ...) {
  if (length(text) == 0) return(invisible())
  size <- min(size, room_on_side(side) / max(graphics::strwidth(text, "inches", font = font)))
  graphics::mtext(text, side, line, cex = size * graphics::par("cex"), font = font, las = 0, ...)
}

# Text on a white ground, centred on a point as nearly as the panel allows.
draw_label <- function(x, y, text, size = 0.9) {
  at <- c(graphics::grconvertX(x, to = "inches"), graphics::grconvertY(y, to = "inches"))
  low <- c(graphics::grconvertX(0, "npc", "inches"), graphics::grconvertY(0, "npc", "inches"))
  high <- low + graphics::par("pin")
  gap <- 0.08 * graphics::par("cex")
  size <- min(size, (high[1] - low[1] - 2 * gap) / graphics::strwidth(text, "inches"))
  extent <- gap + c(
    graphics::strwidth(text, "inches", cex = size), graphics::strheight(text, "inches", cex = size)
  )
  corner <- pmax(low + gap / 2, pmin(high - extent - gap / 2, at - extent / 2))
  x <- graphics::grconvertX(corner[1] + extent[1] * c(0, 0.5, 1), "inches")
  y <- graphics::grconvertY(corner[2] + extent[2] * c(0, 0.5, 1), "inches")
  graphics::rect(x[1], y[1], x[3], y[3], col = "white", border = NA)
  graphics::text(x[2], y[2], text, col = plot_colours$mark, cex = size)
}

# A dot that shows on any ground.
draw_mark <- function(x, y, col = plot_colours$mark) {
  graphics::points(x, y, pch = 21, bg = col, col = "white", cex = 1.5, lwd = 1.5, xpd = NA)
}

# exp(logs) as `values` times 10^`exponent`, so that a curve has its shape even if it underflows.
scale_from_logs <- function(logs) {
  top <- max(logs[is.finite(logs)], -Inf) / log(10)
  exponent <- if (is.finite(top) && (top < -3 || top >= 5)) floor(top) else 0
  list(values = exp(logs - exponent * log(10)), exponent = exponent)
}

# The axis title for such values.
scaled_title <- function(title, exponent) {
  if (exponent == 0) return(title)
  as.expression(bquote(.(title) ~ ("" %*% 10^.(format(exponent, scientific = FALSE)))))
}
