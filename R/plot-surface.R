# A likelihood as a shaded surface. It is drawn in the unit cube, where no scale can upset persp(),
# and gets axes of its own, because persp() prints its titles over its numbers.

draw_surface <- function(picture, view) {
  view <- check_doubles(view, "view")
  if (length(view) != 2 || !all(is.finite(view))) {
    abort_input("`view` must be two angles in degrees, such as c(35, 25).")
  }
  key <- picture$key
  height <- surface_height(picture)
  x <- axis_share(picture$x, picture$grid[[1]])
  y <- axis_share(picture$y, picture$grid[[2]])
  z <- pmax(axis_share(height, height$of(picture$log_likelihood)), 0)
  margins <- margins_with_key(key)
  local_par(mar = c(2.2, 2.6 + key_label_width(key), margins[3], margins[4]))
  colours <- facet_colours(picture$log_likelihood, key)
  projection <- graphics::persp(
    x, y, z, xlim = 0:1, ylim = 0:1, zlim = c(0, 1.2), theta = view[1], phi = view[2], d = 3,
    expand = 0.8, col = colours, border = if (max(dim(z)) > 80) colours else shade(colours),
    lwd = 0.5, box = FALSE
  )
  project <- function(points) grDevices::trans3d(points[, 1], points[, 2], points[, 3], projection)
  axes <- list(picture$x, picture$y, height)
  for (k in 1:3) {
    ticks <- surface_ticks(axes[[k]])
    at <- axis_share(axes[[k]], ticks)
    draw_cube_axis(project, k, at, format_ticks(ticks), axes[[k]]$title)
  }
  peak <- picture$maximum
  if (!is.null(peak)) {
    at <- project(cbind(
      axis_share(picture$x, peak$at[[1]]), axis_share(picture$y, peak$at[[2]]),
      axis_share(height, height$of(peak$log))
    ))
    corner <- list(x = graphics::grconvertX(0.85, "npc"), y = graphics::grconvertY(0.96, "npc"))
    graphics::lines(Map(c, at, corner), col = plot_colours$guide)
    draw_label(corner$x, corner$y, maximum_label(peak, picture$log))
    draw_mark(at$x, at$y, plot_colours$likelihood)
  }
  draw_titles(picture$main, picture$notes)
  draw_key(key)
  invisible(picture)
}

shade <- function(colours) grDevices::rgb(t(0.8 * grDevices::col2rgb(colours) / 255))

# The vertical axis, with the function `of` that takes logs to heights.
surface_height <- function(picture) {
  logs <- c(picture$log_likelihood, picture$maximum$log)
  if (picture$log) return(c(new_axis(range(logs, finite = TRUE), picture$key$title), of = identity))
  scaled <- scale_from_logs(max(logs))
  of <- function(logs) exp(logs - scaled$exponent * log(10))
  c(new_axis(c(0, scaled$values), picture$key$title), of = of)
}

# Each facet has the key's colour for the mean height of its corners.
facet_colours <- function(logs, key) {
  rows <- nrow(logs)
  columns <- ncol(logs)
  middle <- (logs[-1, -1] + logs[-1, -columns] + logs[-rows, -1] + logs[-rows, -columns]) / 4
  key$colours[findInterval(middle, key$levels, all.inside = TRUE)]
}

surface_ticks <- function(axis) {
  ticks <- pretty(axis_forward(axis, axis$limits), 4)
  if (max(nchar(format_ticks(ticks))) > 7) ticks <- ticks[c(FALSE, TRUE)]
  if (axis$scale == "log") ticks <- 10^unique(round(ticks))
  ticks[ticks >= axis$limits[1] & ticks <= axis$limits[2]]
}

# Axis `k` goes on the nearer of its two bottom edges or, for the height, on the leftmost edge.
draw_cube_axis <- function(project, k, at, labels, title) {
  edges <- list(
    rbind(c(0.5, 0, 0), c(0.5, 1, 0)), rbind(c(0, 0.5, 0), c(1, 0.5, 0)),
    cbind(c(0, 0, 1, 1), c(0, 1, 0, 1), 0.5)
  )[[k]]
  middle <- edges[which.min(project(edges)[[if (k == 3) "x" else "y"]]), ]
  along <- function(at) {
    points <- matrix(middle, length(at), 3, byrow = TRUE)
    points[, k] <- at
    xy <- project(points)
    cbind(graphics::grconvertX(xy$x, to = "inches"), graphics::grconvertY(xy$y, to = "inches"))
  }
  ends <- along(0:1)
  direction <- (ends[2, ] - ends[1, ]) / sqrt(sum((ends[2, ] - ends[1, ])^2))
  outward <- c(direction[2], -direction[1])
  if (outward[if (k == 3) 1 else 2] > 0) outward <- -outward
  line <- graphics::par("csi")
  beside <- function(points, inches) {
    list(
      x = graphics::grconvertX(points[, 1] + inches * outward[1], "inches"),
      y = graphics::grconvertY(points[, 2] + inches * outward[2], "inches")
    )
  }
  graphics::lines(beside(ends, 0), col = plot_colours$data, xpd = NA)
  # How far a number reaches from its own centre, across the axis and along it.
  half <- c(max(graphics::strwidth(labels, "inches", cex = 0.8), 0), 0.6 * line) / 2
  across <- sum(abs(outward) * half)
  if (length(at) > 0) {
    from <- beside(along(at), 0)
    to <- beside(along(at), 0.25 * line)
    graphics::segments(from$x, from$y, to$x, to$y, col = plot_colours$data, xpd = NA)
    graphics::text(beside(along(at), 0.45 * line + across), labels = labels, cex = 0.8, xpd = NA)
  }
  angle <- atan(direction[2] / direction[1]) * 180 / pi
  graphics::text(
    beside(along(0.5), 1.2 * line + 2 * across), labels = title, xpd = NA, cex = 0.95,
    srt = if (k == 3) angle %% 180 else angle
  )
}
