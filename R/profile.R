#' Profile likelihoods and confidence regions
#'
#' `profile()` traces the profile log-likelihood of each parameter. `confidence_region()` traces the
#' joint region of two, with any others profiled out.
#'
#' A profile runs a little beyond the interval of [confint.yudo_fit()], and each of its points is a
#' maximum over the other parameters. A region holds the pairs whose profile log-likelihood is
#' within `qchisq(level, 2) / 2` of the maximum. Each point of its outline is a root, found to at
#' least 7 digits. Where the region is open in the second parameter the outline is at the end of its
#' range, which may be infinite. Where it is open in the first, the outline stops well on the way.
#' A region in several parts has one outline around them all.
#'
#' @inheritParams confint.yudo_fit
#' @param fitted,fit A fit.
#' @param parm A character vector of free parameters, in any parameterisation (see [families()]),
#'   or a numeric vector of their positions. For `profile()` any number, and by default all. For
#'   `confidence_region()` two, and by default the first two.
#' @param level A number from 0.001 up to, but not including, 1: the confidence level. For
#'   `confidence_region()`, one or several.
#' @param points A whole number from 5 to 10,000: the values of each parameter in a profile, or of
#'   the first parameter in an outline.
#' @return `profile()` gives a data frame of class `yudo_profile`, with the columns `parameter`,
#'   `value`, `log_likelihood` and `deviance`, which is the likelihood-ratio statistic.
#'   `confidence_region()` gives one of class `yudo_region`, with the two parameters and `level`:
#'   for each level, the corners of a polygon in order. To draw either, see [plot.yudo_profile()].
#' @examples
#' fit <- mle_gamma(precip)
#' head(profile(fit))
#' plot(profile(fit, c("shape", "scale")))
#' plot(confidence_region(fit, level = c(0.5, 0.95)))
#' @family intervals
#' @order 1
#' @importFrom stats profile
#' @export
profile.yudo_fit <- function(fitted, parm = NULL, level = 0.95, points = 61, ...) {
  check_no_dots(...)
  fitted <- reparameterise(check_fit(fitted, "profile", "fitted"), parm)
  chosen <- select_parameters(fitted, parm)
  if (length(chosen$name) == 0) abort_input("There is no free parameter to profile.")
  drop <- 1.7 * profile_drop(check_level(level))
  points <- check_count(points, "points", least = 5, most = 1e4)
  curves <- lapply(seq_along(chosen$name), function(k) {
    curve <- cpp_profile(fitted, drop, chosen$index[k], points)
    value <- curve$x^chosen$power[k]
    data.frame(parameter = chosen$name[k], value, log_likelihood = curve$y)[order(value), ]
  })
  table <- do.call(rbind, c(curves, make.row.names = FALSE))
  table$deviance <- pmax(0, 2 * (fitted$loglik - table$log_likelihood))
  as_table_of(table, "yudo_profile", fit = fitted, level = level)
}

#' @rdname profile.yudo_fit
#' @export
confidence_region <- function(fit, parm = NULL, level = 0.95, points = 61, ...) {
  check_no_dots(...)
  fit <- reparameterise(check_fit(fit, "profile"), parm)
  free <- free_names(fit$model)
  chosen <- select_parameters(fit, if (is.null(parm)) utils::head(free, 2) else parm)
  if (length(chosen$index) != 2 || anyDuplicated(chosen$index)) {
    abort_input(
      "A region needs two different free parameters in `parm`, but has ",
      length(unique(chosen$index)), ". For one, use confint()."
    )
  }
  points <- check_count(points, "points", least = 5, most = 1e4)
  outlines <- lapply(check_level(level, several = TRUE), function(level) {
    path <- cpp_outline(fit, profile_drop(level, 2), chosen$index[1], chosen$index[2], points)
    columns <- list(path$x^chosen$power[1], path$y^chosen$power[2], rep(level, 2 * points))
    list2DF(stats::setNames(columns, make.unique(c(chosen$name, "level"))))
  })
  as_table_of(do.call(rbind, outlines), "yudo_region", fit = fit)
}

# A data frame of a class of ours, with attributes for its methods.
as_table_of <- function(table, class, ...) {
  structure(table, ..., format = format_version, class = c(class, "data.frame"))
}
