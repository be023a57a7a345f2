# Draws a page (see plot-picture.R) inside one figure of base graphics. Each panel is a plot region
# of that figure, and layout() is never called, so a page can stand beside another plot.

draw_page <- function(page) {
  grid <- page_grid(page)
  notes <- wrap_notes(page$notes, graphics::par("fin")[1] / 0.75)
  heading <- 1.5 * has_text(page$main) + 1.1 * length(notes) + 0.3
  # The least panel is 7 lines wide and 4.5 high, inside its margins.
  least <- function(sizes, lines) lines * sum(sizes) / min(sizes)
  margins <- c(sum(grid$left, grid$right), sum(grid$top, grid$bottom, heading))
  if (length(page$panels) > 2) graphics::par(cex = 0.85 * graphics::par("cex"))
  shrink_type(margins + c(least(grid$widths, 7), least(grid$heights, 4.5)))
  line <- line_height() / graphics::par("fin")
  across <- divide(grid$widths, grid$left * line[1], grid$right * line[1], 1)
  down <- divide(grid$heights, grid$top * line[2], grid$bottom * line[2], 1 - heading * line[2])
  up <- 1 - heading * line[2] - down
  graphics::par(plt = c(0, 1, 0, 1 - heading * line[2]))
  draw_margin_text(page$main, 3, heading - 1.5, graphics::par("cex.main") + 0.1, font = 2)
  draw_margin_text(notes, 3, 0.1 + rev(seq_along(notes) - 1), 0.95, col = plot_colours$data)
  for (k in seq_along(page$panels)) {
    columns <- range(col(grid$layout)[grid$layout == k])
    rows <- range(row(grid$layout)[grid$layout == k])
    edges <- function(start, end) {
      c(across[columns[1], start], across[columns[2], end], up[rows[2], end], up[rows[1], start])
    }
    graphics::par(plt = edges("start", "end"))
    draw_in_region(page$panels[[k]], edges("outer_start", "outer_end"), title_size = 0.87)
  }
}

# The `layout` with its `widths` and `heights`, and the margins of each row and column in lines.
page_grid <- function(page) {
  layout <- page$layout
  if (is.null(layout)) layout <- panel_grid(length(page$panels), graphics::par("fin"))
  needed <- vapply(page$panels, needed_margins, numeric(4))
  margins <- function(side, place, outermost) {
    at <- vapply(seq_along(page$panels), function(k) outermost(place[layout == k]), 0)
    vapply(seq_len(max(place)), function(i) max(0, needed[side, at == i]), 0)
  }
  list(
    layout = layout, widths = rep_len(c(page$widths, 1), ncol(layout)),
    heights = rep_len(c(page$heights, 1), nrow(layout)),
    bottom = margins(1, row(layout), max), left = margins(2, col(layout), min),
    top = margins(3, row(layout), min), right = margins(4, col(layout), max)
  )
}

# The grid that gives `count` panels the most room in a figure of this `size`.
panel_grid <- function(count, size = c(7, 5)) {
  columns <- seq_len(count)
  rows <- ceiling(count / columns)
  best <- which.max(pmin(size[1] / columns, 1.1 * size[2] / rows))
  cells <- seq_len(best * rows[best])
  matrix(cells * (cells <= count), ncol = best, byrow = TRUE)
}

# Cuts a `total` length into panels in proportion to `sizes`, with margins `before` and `after`.
divide <- function(sizes, before, after, total) {
  sizes <- sizes / sum(sizes) * (total - sum(before, after))
  ends <- cumsum(before + sizes + after)
  cbind(
    outer_start = ends - after - sizes - before, start = ends - after - sizes, end = ends - after,
    outer_end = ends
  )
}
