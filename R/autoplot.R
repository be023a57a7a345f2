#' The same pictures with ggplot2
#'
#' Methods for [ggplot2::autoplot()]. Each draws the plot data of the matching `plot()` method as a
#' ggplot of one panel, to which you can add titles, themes and layers. Surfaces, integrals and
#' [plot_contrast()] have no ggplot.
#'
#' @param object A distribution, a likelihood, a fit or the result of [mle_compare()].
#' @param ... For a likelihood, parameters by name, and for a fit, more fits: as in `plot()`. For a
#'   comparison, the other arguments of the method for a fit.
#' @param type A string: the one panel to draw, from those of the `plot()` method.
#' @param log For a likelihood, a flag: whether to draw its logarithm. Otherwise a string: `"x"` for
#'   a logarithmic axis of values, `""` for an even one, or `NULL` to choose.
#' @param over A character vector of the one or two parameters to draw. For a multivariate normal,
#'   two variables, by name or position.
#' @param level A number: the confidence level of the return levels. For a likelihood, a numeric
#'   vector of levels for the regions, or `NULL`.
#' @param xlim,ylim Limits of the axes: each two numbers.
#' @inheritParams plot.yudo_likelihood
#' @inheritParams plot.yudo_fit
#' @return A ggplot.
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' ggplot2::autoplot(mle_gev(Nile), type = "qq")
#' ggplot2::autoplot(likelihood(ten_heights, "normal")) + ggplot2::labs(x = "Mean height (cm)")
#' @family plots
#' @name yudo_autoplot
NULL

# lintr does not know these for methods, since their generic is not imported.
# nolint start: object_name_linter.

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_distribution <- function(object, ..., type = "density", log = NULL, col = NULL,
                                       xlim = NULL) {
  check_no_dots(...)
  as_ggplot(distribution_picture(object, type, log, col, xlim))
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_likelihood <- function(object, ..., over = NULL, type = NULL, log = FALSE,
                                     level = 0.95, profile = !missing(level) && !is.null(level),
                                     xlim = NULL, ylim = NULL) {
  if (!is.null(type)) type <- check_choice(type, "type", c("curve", "contour"))
  as_ggplot(likelihood_picture(object, list(...), over, type, log, level, profile, xlim, ylim))
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_fit <- function(object, ..., type = "density", log = NULL, periods = NULL,
                              level = 0.95, col = NULL, xlim = NULL) {
  if (!has_distribution(object) && nargs() == 1) {
    return(autoplot.yudo_likelihood(likelihood(object)))
  }
  fits <- check_fits(list(object, ...), names(formals(autoplot.yudo_fit)))
  as_ggplot(fit_picture(fits, type, log, periods, level, col, xlim))
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_comparison <- function(object, ..., best = 4) {
  with_best_fits(autoplot.yudo_fit, object, best, list(...))
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_mvnormal <- function(object, ..., over = 1:2) {
  check_no_dots(...)
  as_ggplot(mvnormal_picture(object, over))
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_mvnormal_fit <- autoplot.yudo_mvnormal

#' @rdname profile.yudo_fit
#' @param object As `x`, for `ggplot2::autoplot()`, which draws a region or the first profile.
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_profile <- function(object, ...) {
  check_no_dots(...)
  as_ggplot(profile_pictures(object)[[1]])
}

#' @rdname profile.yudo_fit
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_region <- function(object, ...) {
  check_no_dots(...)
  as_ggplot(region_picture(object))
}

#' @rdname mle_boot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_boot <- function(object, parm = 1, level = 0.95, ...) {
  check_no_dots(...)
  check_count(length(parm), "length(parm)", least = 1, most = 1)
  picture <- boot_pictures(object, parm, level)[[1]]
  picture$notes <- c(picture$notes, failure_note(object))
  as_ggplot(picture)
}

# nolint end

as_ggplot <- function(picture) {
  layers <- unname(picture$layers)
  in_legend <- Filter(function(layer) !is.null(layer$label) && layer$kind != "bars", layers)
  colours <- unlist(lapply(in_legend, function(layer) stats::setNames(layer$col, layer$label)))
  notes <- if (length(picture$notes) > 0) strwrap(paste(picture$notes, collapse = "; "), 80)
  ggplot2::ggplot() +
    lapply(layers, as_geom, picture) +
    list(
      if (length(colours) > 0) {
        ggplot2::scale_colour_manual(NULL, values = colours, breaks = names(colours))
      },
      if (!is.null(picture$key)) key_scale(picture$key),
      axis_scale(ggplot2::scale_x_continuous, picture$x),
      axis_scale(ggplot2::scale_y_continuous, picture$y),
      ggplot2::coord_cartesian(picture$x$limits, picture$y$limits),
      ggplot2::labs(
        x = picture$x$title, y = picture$y$title, title = picture$main,
        subtitle = if (length(notes) > 0) paste(notes, collapse = "\n")
      )
    )
}

as_geom <- function(layer, picture) {
  data <- visible_data(layer, picture)
  columns <- list(x = quote(x), y = quote(y))
  style <- list(colour = layer$col)
  if (!is.null(layer$label) && layer$kind != "bars") {
    columns$colour <- layer$label
    style <- NULL
  }
  geom <- function(draw, columns, ...) {
    mapping <- do.call(ggplot2::aes, columns)
    do.call(draw, c(list(mapping, data, na.rm = TRUE), ...))
  }
  switch(layer$kind,
    line = geom(
      ggplot2::geom_path, columns, style, linetype = layer$lty, linewidth = layer$lwd / 2.5
    ),
    points = geom(
      ggplot2::geom_point, columns, style, shape = point_shape(layer), size = 2 * point_size(layer)
    ),
    mark = geom(
      ggplot2::geom_point, columns, shape = 21, fill = layer$col, colour = "white", size = 3
    ),
    text = geom(
      ggplot2::geom_label, c(columns, label = quote(text)), size = 3,
      hjust = axis_share(picture$x, data$x), vjust = axis_share(picture$y, data$y)
    ),
    bars = geom(
      ggplot2::geom_rect, list(xmin = quote(x), xmax = quote(x_end), ymin = 0, ymax = quote(y)),
      style, fill = layer$fill
    ),
    polygon = {
      columns$subgroup <- quote(ring)
      if (is.null(picture$key)) return(geom(ggplot2::geom_polygon, columns, fill = layer$fill))
      geom(ggplot2::geom_polygon, c(columns, fill = layer$fill))
    }
  )
}

key_scale <- function(key) {
  bands <- paste(key$labels[-length(key$labels)], "to", key$labels[-1])
  ggplot2::scale_fill_identity(
    key$title, guide = "legend", limits = rev(key$colours), labels = rev(bands)
  )
}

axis_scale <- function(scale, axis) {
  settings <- list(expand = ggplot2::expansion(if (axis$tight) 0 else 0.04))
  settings$labels <- function(at) replace(at, !is.na(at), format_ticks(at[!is.na(at)]))
  if (axis$whole) settings$breaks <- function(limits) unique(round(pretty(limits)))
  if (axis$scale == "log") settings$trans <- "log10"
  if (axis$scale == "asinh") {
    settings$breaks <- asinh_ticks(axis)
    settings$trans <- scales::trans_new(
      "asinh", function(x) axis_forward(axis, x), function(u) axis_inverse(axis, u)
    )
  }
  do.call(scale, settings)
}
