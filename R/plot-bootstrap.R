#' @rdname plot.yudo_profile
#' @export
plot.yudo_boot <- function(x, parm = NULL, level = 0.95, ...) {
  style <- plot_style(...)
  draw_picture(boot_page(x, parm, level), style)
}

boot_page <- function(boot, parm, level) {
  columns <- replicates_of(boot, parm)
  if (length(columns) == 0) abort_input("Every parameter is fixed, so there is nothing to draw.")
  level <- check_level(level)
  panels <- lapply(stats::setNames(nm = names(columns)), function(name) {
    limits <- drawn_limits(boot, name, level)
    replicates_picture(columns[[name]], coef(boot$fit, name), limits, level)
  })
  counts <- format_count(c(length(boot$reasons), length(boot$status)))
  failed <- gettextf("%s of %s replicates failed", trimws(counts[1]), counts[2])
  parameter_page(panels, gettext("Bootstrap of the %s model"), boot$fit, failed)
}

# Those of confint(), or none where the bootstrap has no interval.
drawn_limits <- function(boot, name, level) {
  tryCatch(suppressMessages(confint(boot, name, level))[1, ], yudo_error = function(e) NULL)
}

replicates_picture <- function(values, estimate, limits, level) {
  finite <- values[is.finite(values)]
  axis <- parameter_axis(if (length(finite) > 0) finite else 0:1, names(estimate))
  # A logarithmic axis hides skew, so it is kept for a very long tail.
  if (!isTRUE(max(finite, 0) > 20 * stats::median(finite))) axis$scale <- "linear"
  ends <- axis_forward(axis, axis$limits)
  breaks <- seq(ends[1], ends[2], length.out = 31)
  counts <- tabulate(findInterval(axis_forward(axis, finite), breaks, all.inside = TRUE), 30)
  edges <- axis_inverse(axis, breaks)
  axis$limits <- range(axis$limits, limits[is.finite(limits) & (axis$scale != "log" | limits > 0)])
  bars <- list(x = edges[-31], x_end = edges[-1], y = counts)
  upright <- function(name, at, lty, label) {
    if (is.null(at)) return(NULL)
    at <- unname(at[is.finite(at)])
    heights <- rep(c(0, 1.03 * max(counts, 1), NA), length(at))
    path <- list(x = rep(at, each = 3), y = heights)
    new_layer("line", name, path, plot_colours$likelihood, lty = lty, label = label)
  }
  layers <- c(
    new_layer("bars", "replicates", bars, "grey60", plot_colours$bars),
    upright("estimate", estimate, lty = 1, gettext("estimate")),
    upright("limits", limits, lty = 2, gettextf("%s%% confidence interval", format(100 * level)))
  )
  at_edge <- sum(is.infinite(values))
  height <- new_axis(c(0, 1.35 * max(counts, 1)), gettext("Replicates"), tight = TRUE, whole = TRUE)
  note <- if (at_edge > 0) gettextf("%s infinite replicates are not shown", format_count(at_edge))
  title <- if (!is.null(limits)) format_limits(unname(limits), level)
  new_picture(layers, axis, height, title, note)
}
