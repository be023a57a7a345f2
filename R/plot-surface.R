# A likelihood as a shaded surface. It is drawn in the unit cube, where no scale can upset persp(),
# and gets axes of its own, because persp() prints its titles over its numbers.

surface_picture <- function(gridded, log, title) {
  logs <- c(gridded$logs, gridded$maximum$log)
  picture <- map_picture(gridded, NULL, likelihood_key(gridded, log, title))
  picture$z <- if (log) new_axis(range(logs, finite = TRUE), title) else height_axis(logs, title, 1)
  picture
}

draw_surface <- function(picture, style, view) {
  view <- check_doubles(view, "view")
  if (length(view) != 2 || !all(is.finite(view))) {
    abort_input("`view` must be two angles in degrees, such as c(35, 25).")
  }
  picture <- restyle(picture, style)
  in_next_figure(function(margins) {
    needed <- c(1.8, 2.6 + key_label_width(picture$key), needed_margins(picture)[3:4])
    shrink_type(needed[2:1] + needed[4:3] + c(12, 11))
    graphics::par(mar = needed, new = TRUE)
    cube <- draw_facets(picture, style, view)
    picture$projection <<- into_cube(picture) %*% cube
    draw_cube_axes(picture, cube)
    draw_surface_maximum(picture, cube)
    draw_titles(picture)
    draw_key(picture$key)
  })
  invisible(picture)
}

# Heights in the units of the vertical axis.
surface_heights <- function(picture, logs) if (picture$log) logs else exp(logs - picture$z$shift)

# The matrix that takes a row (x, y, z, 1) in the units of the data into the unit cube.
into_cube <- function(picture) {
  limits <- vapply(picture[c("x", "y", "z")], `[[`, c(0, 0), "limits", USE.NAMES = FALSE)
  widths <- limits[2, ] - limits[1, ]
  cbind(rbind(diag(1 / widths), -limits[1, ] / widths), c(0, 0, 0, 1))
}

# Gives the projection of the unit cube. What is above the vertical axis is left out.
draw_facets <- function(picture, style, view) {
  z <- pmax(axis_share(picture$z, surface_heights(picture, picture$log_likelihood)), 0)
  z[z > 1 + 1e-9] <- NA
  colours <- facet_colours(picture$log_likelihood, picture$key)
  has_mesh <- max(dim(z)) <= 80 || !is.null(c(style$lwd, style$lty))
  graphics::persp(
    axis_share(picture$x, picture$grid[[1]]), axis_share(picture$y, picture$grid[[2]]), z,
    xlim = 0:1, ylim = 0:1, zlim = c(0, 1.2), theta = view[1], phi = view[2], d = 3, expand = 0.8,
    col = colours, border = if (has_mesh) shade(colours) else colours, lwd = c(style$lwd, 0.5)[1],
    lty = c(style$lty, 1)[1], box = FALSE
  )
}

draw_cube_axes <- function(picture, cube) {
  project <- function(points) grDevices::trans3d(points[, 1], points[, 2], points[, 3], cube)
  for (k in 1:3) {
    axis <- picture[[c("x", "y", "z")[k]]]
    exponent <- if (k == 3) tick_exponent(axis$limits) else 0
    ticks <- surface_ticks(axis$limits / 10^exponent)
    at <- axis_share(axis, ticks * 10^exponent)
    draw_cube_axis(project, k, at, format_ticks(ticks), scaled_title(axis$title, exponent))
  }
}

draw_surface_maximum <- function(picture, cube) {
  peak <- picture$maximum
  if (is.null(peak)) return(invisible())
  height <- axis_share(picture$z, surface_heights(picture, peak$log))
  if (height < 0 || height > 1 + 1e-9) return(invisible())
  at <- grDevices::trans3d(
    axis_share(picture$x, peak$at[[1]]), axis_share(picture$y, peak$at[[2]]), height, cube
  )
  corner <- list(x = graphics::grconvertX(0.85, "npc"), y = graphics::grconvertY(0.96, "npc"))
  graphics::lines(Map(c, at, corner), col = plot_colours$guide)
  draw_label(corner$x, corner$y, maximum_label(peak, picture$log))
  draw_mark(at$x, at$y, plot_colours$likelihood)
}

shade <- function(colours) grDevices::rgb(t(0.8 * grDevices::col2rgb(colours) / 255))

# Each facet has the key's colour for the mean height of its corners.
facet_colours <- function(logs, key) {
  rows <- nrow(logs)
  columns <- ncol(logs)
  middle <- (logs[-1, -1] + logs[-1, -columns] + logs[-rows, -1] + logs[-rows, -columns]) / 4
  key$colours[findInterval(middle, key$levels, all.inside = TRUE)]
}

surface_ticks <- function(limits) {
  ticks <- pretty(limits, if (graphics::par("pin")[2] < 16 * line_height()) 3 else 4)
  if (max(nchar(format_ticks(ticks))) > 7) ticks <- ticks[c(FALSE, TRUE)]
  ticks[ticks >= limits[1] & ticks <= limits[2]]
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
  line <- line_height()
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
