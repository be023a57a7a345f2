# Lays out the pictures of plot_contrast() on one page.

draw_contrast <- function(contrast) {
  local_par(
    panels = rbind(c(1, 4), c(2, 3)), widths = c(1.6, 1), heights = c(1, 1.6),
    mar = c(1.8, 4.4, 3, 1), oma = c(0, 0, 2.8, 0),
    cex = 0.95 * min(1, graphics::par("din") / c(7, 5.5))
  )
  slice <- function(picture, total, col) {
    draw_panel(utils::modifyList(picture, list(main = NULL)))
    draw_margin_text(picture$main, 3, 1.6, col = col)
    draw_margin_text(describe_total(total), 3, 0.35, size = 1.15, font = 2, col = col)
  }
  density <- contrast$density
  density$x$title <- NULL
  slice(density, contrast$total_over_data, plot_colours$density)
  graphics::par(mar = c(3.6, 4.4, 3, 1))
  draw_panel(utils::modifyList(contrast$map, list(key = NULL)))
  graphics::par(mar = c(3.6, 2, 3, 2))
  likelihood <- on_its_side(contrast$likelihood)
  likelihood$y$shared <- TRUE
  slice(likelihood, contrast$total_over_parameter, plot_colours$likelihood)
  draw_contrast_key(contrast)
  draw_heading(contrast$main, paste(contrast$notes, collapse = "; "))
  invisible(contrast)
}

describe_total <- function(total) {
  value <- if (total$diverges) "infinite" else format(total, digits = 3)
  paste("total over", total$over, "is", value)
}

on_its_side <- function(picture) {
  picture[c("x", "y")] <- picture[c("y", "x")]
  picture$layers <- lapply(picture$layers, function(layer) {
    layer$data[c("x", "y")] <- layer$data[c("y", "x")]
    layer
  })
  picture
}

# The free corner holds the map's key, and the value where the slices cross.
draw_contrast_key <- function(contrast) {
  key <- contrast$map$key
  graphics::par(mar = c(1.8, 2, 3, 2))
  graphics::plot.new()
  graphics::plot.window(0:1, 0:1, xaxs = "i", yaxs = "i")
  edges <- seq(0, 1, length.out = length(key$labels))
  graphics::rect(edges[-length(edges)], 0.72, edges[-1], 0.95, col = key$colours, border = "white")
  shown <- c(1, ceiling(length(edges) / 2), length(edges))
  graphics::text(edges[shown], 0.72, key$labels[shown], pos = 1, cex = 0.85, xpd = NA)
  draw_margin_text(key$title, 3, 0.1)
  draw_mark(0.03, 0.12)
  same <- paste(format(contrast$value, digits = 3), "in both readings")
  graphics::text(0.05, 0.12, same, pos = 4, cex = 0.9, xpd = NA)
}
