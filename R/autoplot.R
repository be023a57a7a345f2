#' The same pictures with ggplot2
#'
#' Methods for [ggplot2::autoplot()]. Each draws the picture of the matching `plot()` method as a
#' ggplot, to which you can add titles, themes, scales and layers in the units of the data. Only a
#' surface has no ggplot.
#'
#' Several panels become facets, each with its own axes. A layer that you add appears in all of
#' them, unless its data have a factor `panel` that names one: a `type`, or a parameter.
#'
#' A logarithmic scale that you add shows the part of the picture that is positive. It moves the
#' curves without rescaling them, whereas `log = "x"` draws the density of the logarithm.
#'
#' @param object What the matching `plot()` method takes, or the result of [plot_likelihoods()] or
#'   [plot_threshold()].
#' @param ... [Style arguments][yudo_plot_style], and whatever else the `plot()` method takes there.
#' @param type,log,over,level,profile,mark,periods,per_year,best,parm As for the `plot()` method. A
#'   fit has only the `"density"` panel by default, and groups of censored data the `"survival"`.
#' @return A ggplot.
#' @examplesIf requireNamespace("ggplot2", quietly = TRUE)
#' ggplot2::autoplot(mle_gev(Nile), type = c("density", "qq"))
#' ggplot2::autoplot(likelihood(ten_heights, "normal")) + ggplot2::labs(x = "Mean height (cm)")
#' ggplot2::autoplot(integrate_likelihood(likelihood(5, "binomial", size = 10)))
#' @family plots
#' @name yudo_autoplot
NULL

# lintr does not know these for methods, since their generic is not imported.
# nolint start: object_name_linter.

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_distribution <- function(object, ..., type = "density", log = NULL) {
  style <- plot_style(...)
  as_ggplot(distribution_picture(object, type, log, style$xlim), style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_likelihood <- function(object, ..., over = NULL, type = NULL, log = FALSE,
                                     level = 0.95, profile = !missing(level) && !is.null(level),
                                     mark = TRUE) {
  dots <- split_style(list(...))
  if (!is.null(type)) type <- check_choice(type, "type", c("curve", "contour"))
  picture <- likelihood_picture(
    object, dots$rest, over, type, log, if (!missing(level)) as.list(level), profile,
    dots$style$xlim, dots$style$ylim, mark
  )
  as_ggplot(picture, dots$style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_fit <- function(object, ..., type = "density", log = NULL, periods = NULL,
                              per_year = NULL, level = 0.95) {
  dots <- split_style(c(if (!missing(object)) list(object), list(...)))
  if (is_drawn_as_likelihood(dots, names(match.call()))) {
    return(autoplot.yudo_likelihood(likelihood(object), ...))
  }
  if (missing(level)) level <- NULL
  settings <- list(log = log, periods = periods, per_year = per_year, level = level)
  as_ggplot(fit_page(dots, type, !missing(type), settings), dots$style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_groups <- function(object, ...) {
  with_grouped_fits(autoplot.yudo_fit, object, list(...))
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_comparison <- function(object, ..., best = 4) {
  with_best_fits(ggplot2::autoplot, object, best, list(...))
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_mvnormal <- function(object, ..., over = 1:2) {
  style <- plot_style(...)
  as_ggplot(mvnormal_picture(object, over), style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_mvnormal_fit <- autoplot.yudo_mvnormal

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_integral <- function(object, ..., parm = NULL, type = c("curve", "total")) {
  style <- plot_style(...)
  as_ggplot(integral_page(object, parm, style$xlim, type), style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_normalized <- function(object, ..., parm = NULL) {
  style <- plot_style(...)
  as_ggplot(posterior_page(object, parm, style$xlim), style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_profile <- function(object, ...) {
  style <- plot_style(...)
  as_ggplot(profile_page(object), style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_region <- function(object, ...) {
  style <- plot_style(...)
  as_ggplot(region_picture(object, style), style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_boot <- function(object, parm = NULL, level = 0.95, ...) {
  style <- plot_style(...)
  as_ggplot(boot_page(object, parm, level), style)
}

#' @rdname yudo_autoplot
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_picture <- function(object, ...) {
  style <- plot_style(...)
  as_ggplot(object, style)
}

# nolint end
