# The layout of plot_contrast().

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

draw_panel <- function(picture) {
  graphics::plot.new()
  draw_in_region(picture)
}

draw_heading <- function(heading, subheading) {
  graphics::mtext(heading, 3, 1.2, outer = TRUE, cex = 1.2 * graphics::par("cex"), font = 2)
  graphics::mtext(subheading, 3, 0, outer = TRUE, cex = graphics::par("cex"))
}

# exp(logs) as `values` times 10^`exponent`, so that a curve has its shape even if it underflows.
scale_from_logs <- function(logs) {
  top <- max(logs[is.finite(logs)], -Inf) / log(10)
  exponent <- if (is.finite(top) && (top < -3 || top >= 5)) floor(top) else 0
  list(values = exp(logs - exponent * log(10)), exponent = exponent)
}
