#' @rdname mle_boot
#' @export
plot.yudo_boot <- function(x, parm = NULL, level = 0.95, ..., main = NULL) {
  check_no_dots(...)
  pictures <- boot_pictures(x, parm, level)
  draw_by_parameter(pictures, "Bootstrap", x$fit, main, sub(".$", "", failure_note(x)))
}

boot_pictures <- function(boot, parm, level) {
  columns <- replicates_of(boot, parm)
  if (length(columns) == 0) abort_input("Every parameter is held, so there is nothing to draw.")
  limits <- percentile_limits(columns, check_level(level))
  lapply(stats::setNames(nm = names(columns)), function(name) {
    replicates_picture(columns[[name]], coef(boot$fit, name), limits[name, ], level)
  })
}

replicates_picture <- function(values, estimate, limits, level) {
  finite <- values[is.finite(values)]
  axis <- parameter_axis(if (length(finite) > 0) finite else 0:1, names(estimate))
  ends <- axis_forward(axis, axis$limits)
  breaks <- seq(ends[1], ends[2], length.out = 31)
  counts <- tabulate(findInterval(axis_forward(axis, finite), breaks, all.inside = TRUE), 30)
  edges <- axis_inverse(axis, breaks)
  bars <- list(x = edges[-31], x_end = edges[-1], y = counts)
  upright <- function(name, at, lty) {
    at <- unname(at[is.finite(at)])
    heights <- rep(c(0, Inf, NA), length(at))
    path <- list(x = rep(at, each = 3), y = heights)
    new_layer("line", name, path, plot_colours$likelihood, lty = lty)
  }
  layers <- c(
    new_layer("bars", "replicates", bars, "white", plot_colours$bars),
    upright("estimate", estimate, lty = 1), upright("limits", limits, lty = 2)
  )
  at_edge <- sum(is.infinite(values))
  new_picture(
    layers, axis, new_axis(c(0, 1.05 * max(counts, 1)), "Replicates", tight = TRUE, whole = TRUE),
    main = format_limits(unname(limits), level),
    notes = if (at_edge > 0) paste(format_count(at_edge), "infinite replicates are not shown")
  )
}
