#' Plot a distribution
#'
#' Draws the density, the masses of a count, either tail, or the hazard.
#'
#' The picture spans the quantiles from 0.001 to 0.999, and a near end of the support. A heavy tail
#' is cut five interquartile ranges beyond the quartile, and an infinite peak is cut too: a note
#' under the title says so. On a logarithmic axis the curve is the density of `log10(x)`, so that
#' areas are still probabilities. With a `size` for each value, it is the average of their
#' distributions.
#'
#' @inheritSection yudo_plot_style Plot data
#' @param x A [distribution()].
#' @param ... [Style arguments][yudo_plot_style], such as `col`, `lwd`, `main`, `xlab` and `xlim`.
#' @param type A string: `"density"`, `"cdf"`, `"survival"` (the upper tail) or `"hazard"`.
#' @param log `"x"` for a logarithmic axis of values, `""` for a linear one, or `NULL` to choose.
#' @return The plot data, invisibly.
#' @examples
#' plot(distribution("normal", mean = 170, var = 25))
#' plot(distribution("gamma", shape = 0.5, rate = 1))
#' plot(distribution("binomial", prob = 0.5, size = 10), type = "cdf")
#' @family plots
#' @export
plot.yudo_distribution <- function(x, ..., type = c("density", "cdf", "survival", "hazard"),
                                   log = NULL) {
  style <- plot_style(...)
  draw_picture(distribution_picture(x, type, log, style$xlim), style)
}

distribution_picture <- function(d, type, log, xlim) {
  type <- check_choice(type, "type", c("density", "cdf", "survival", "hazard"))
  col <- plot_colours$density
  dist <- observed_distribution(d)
  # Some of the probability may lie at infinity, as when a share never fails.
  finite <- if (dist$quantile(0.999) == Inf) dist$cdf(1e300) else 1
  axis <- value_axis(function(p) dist$quantile(p * finite), dist, log, xlim, skew = 1000)
  if (type == "density") {
    curve <- density_curve(dist, axis)
    height <- density_axis(list(curve), dist, axis)
    height$note <- c(height$note, zero_note(dist))
    layers <- c(mass_or_area(curve, dist$discrete, col), component_layers(dist, axis, "grey15"))
  } else if (type == "hazard") {
    curve <- hazard_curve(dist, axis)
    height <- hazard_axis(list(curve), axis)
    kind <- if (dist$discrete && nrow(curve) <= 80) "points" else "line"
    layers <- new_layer(kind, type, curve, col)
  } else {
    height <- probability_axis(type)
    layers <- new_layer("line", type, cdf_curve(dist, axis, type), col)
  }
  outside <- outside_note(dist$cdf, axis, gettext("%s%% of the probability lies outside"))
  notes <- c(outside, height$note)
  new_picture(layers, axis, height, distribution_title(d), notes)
}

# With enough digits to place the distribution on its axis.
distribution_title <- function(d) {
  # So many estimates would be too small to read.
  if (has_mixture(d$family) && length(d$parameters) > 3) return(d$family$name)
  q <- if (length(d$size) <= 1) quantile(d, c(0.25, 0.75)) else 0:1
  format(d, digits = if (q[2] > q[1]) digits_to_resolve(q[1], diff(q), least = 4) else 4)
}

# The parts of a mixture's density, which add up to it.
component_layers <- function(dist, axis, col) {
  layers <- Map(function(component, is_first) {
    dist$density <- component
    new_layer(
      "line", "component", density_curve(dist, axis), col,
      lty = 2, lwd = 1.2, label = if (is_first) gettext("Components")
    )
  }, dist$components, seq_along(dist$components) == 1)
  do.call(c, layers)
}

# A mass at 0 has no height on the scale of a density.
zero_note <- function(dist) {
  if (!isTRUE(dist$mass_at_zero)) return(NULL)
  gettextf("%s%% of the probability is at 0", format(100 * dist$cdf(0), digits = 3))
}

mass_or_area <- function(curve, discrete, col) {
  if (!discrete || nrow(curve) > 80) return(area_layers("density", curve$x, curve$y, col))
  bars <- list(x = curve$x - 0.4, x_end = curve$x + 0.4, y = curve$y)
  new_layer("bars", "density", bars, col, fill = col)
}

# The axis for values whose quantile function is `quantile_at`, distributed as `dist`. It is
# logarithmic if the upper tail reaches more than `skew` times as far as the median.
value_axis <- function(quantile_at, dist, log, xlim, skew, tail = 0.001) {
  probs <- c(tail, 0.25, 0.5, 0.75, 0.99, 1 - tail)
  # A heap of zeros must not hide the other counts.
  zeros <- if (dist$discrete) mean(quantile_at(stats::ppoints(2000)) == 0) else 0
  if (zeros < 1) probs[-1] <- zeros + (1 - zeros) * probs[-1]
  q <- pmin(pmax(quantile_at(probs), -1e307), 1e307)
  can_log <- !dist$discrete && dist$support[1] >= 0 && q[3] > 0
  if (is.null(log)) {
    log <- if (can_log && q[5] - q[1] > skew * (q[3] - q[1]) && !isTRUE(xlim[1] <= 0)) "x" else ""
  }
  is_log <- check_choice(log, "log", c("", "x")) == "x"
  if (is_log && !can_log) {
    abort_input("`log` is \"x\", but a logarithmic axis needs a positive, continuous variable.")
  }
  limits <- check_axis_limits(xlim, "xlim", positive = is_log)
  if (is.null(limits)) {
    limits <- if (is_log) pmax(q[c(1, 6)], q[3] * 1e-100, 1e-307) else central_range(q, dist)
  }
  new_axis(limits, "x", if (is_log) "log" else "linear", whole = dist$discrete)
}

central_range <- function(q, dist) {
  spread <- max(q[4] - q[2], if (dist$discrete) 8)
  if (spread == 0) spread <- Inf
  limits <- q[c(1, 6)]
  heavy <- abs(limits - q[c(2, 4)]) > 10 * spread
  limits[heavy] <- (q[c(2, 4)] + c(-5, 5) * spread)[heavy]
  near <- abs(dist$support - limits) <= max(0.2 * diff(limits), if (dist$discrete) 3)
  limits[near] <- dist$support[near]
  if (dist$discrete && q[1] == 0) limits[1] <- 0
  if (dist$discrete) return(limits + c(-0.5, 0.5) + c(0, 2) * (limits[1] == limits[2]))
  if (limits[1] == limits[2]) dist$quantile(c(0.001, 0.999)) else limits
}

outside_note <- function(cdf_at, axis, template) {
  share <- 1 - diff(cdf_at(axis$limits - c(1e-15 * abs(axis$limits[1]), 0)))
  if (isTRUE(share >= 0.005)) sprintf(template, format(100 * share, digits = 2))
}

# Values at which to draw a distribution: even along the axis, and closer where its mass is.
curve_points <- function(dist, axis) {
  limits <- axis$limits
  if (dist$discrete) {
    limits <- c(ceiling(max(limits[1], dist$support[1])), floor(limits[2]))
    if (diff(limits) <= 150) return(seq(limits[1], max(limits)))
  }
  at <- c(axis_grid(axis, 401), limits, dist$quantile(stats::ppoints(150)), dist$support)
  if (dist$discrete) at <- c(round(at), 1)
  sort(unique(at[at >= limits[1] & at <= limits[2]]))
}

density_curve <- function(dist, axis) {
  x <- curve_points(dist, axis)
  # An end of the support is approached from inside, where the density has its limit.
  nudge <- if (dist$discrete) 0 else pmax(1e-12 * diff(axis$limits), 4e-16 * abs(x))
  inward <- (x == dist$support[1]) - (x == dist$support[2])
  y <- dist$density(x + if (axis$scale == "log") 0 else inward * nudge)
  list2DF(list(x = x, y = if (axis$scale == "log") y * x * log(10) else y))
}

# The vertical axis for these curves and `bars`. It cuts a peak that would flatten all the rest.
density_axis <- function(curves, dist, axis, bars = NULL) {
  peak <- max(0, bars, unlist(lapply(curves, `[[`, "y")), na.rm = TRUE)
  bulk <- max(0, bars, vapply(curves, bulk_height, 0, axis))
  cut <- peak > 2 * bulk && bulk > 0
  top <- if (cut) 1.4 * bulk else if (peak > 0 && is.finite(peak)) 1.08 * peak else 1
  title <- if (axis$scale == "log") gettext("Density of log10(x)") else gettext("Density")
  height <- new_axis(c(0, top), if (dist$discrete) gettext("Probability") else title, tight = TRUE)
  if (cut && dist$discrete) height$note <- gettextf("the peak is %s", format(peak, digits = 2))
  if (cut && !dist$discrete) height$note <- gettext("the peak is cut")
  height
}

# The greatest height that a curve keeps up over a visible width.
bulk_height <- function(curve, axis) {
  if (nrow(curve) <= 151) return(max(curve$y, 0, na.rm = TRUE))
  even <- stats::approx(curve$x, curve$y, axis_grid(axis, 201), rule = 2)$y
  sort(even, decreasing = TRUE)[min(4, length(even))]
}

probability_axis <- function(type) {
  new_axis(c(0, 1), if (type == "survival") "P(X > x)" else expression(P(X <= x)))
}

cdf_curve <- function(dist, axis, type) {
  x <- sort(unique(c(axis$limits, curve_points(dist, axis))))
  y <- dist$cdf(x)
  if (type == "survival") y <- 1 - y
  if (dist$discrete && length(x) <= 153) staircase(x, y) else list(x = x, y = y)
}
