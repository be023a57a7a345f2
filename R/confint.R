#' Confidence intervals for the parameters of a fit
#'
#' Profile-likelihood intervals by default, or Wald intervals on request.
#'
#' @section Method:
#' The profile log-likelihood of a quantity is the highest log-likelihood among the parameters that
#' give it each value. The interval spans the values at which the profile is within
#' `qchisq(level, 1) / 2` of the fit's log-likelihood. Those parameters, the likelihood region, may
#' lie in several separate parts, and the interval then spans them all. Each limit is a root, found
#' to about 7 digits. Censoring, truncation, weights and fixed parameters are those of the fit.
#'
#' Where the profile never falls to the cutoff, the limit is the end of the range, which may be
#' infinite. So at a boundary the interval is one-sided. If the search finds a maximum that is
#' higher than the fit, as it may for a custom model with a poor `start`, it stops with a
#' `yudo_error_numeric` that gives the place.
#'
#' The likelihoods of `t`, `gev` and `gpd` are usually unbounded, so their fit is a local maximum.
#' The region takes in every other local maximum and bounded edge above the cutoff, but not a spike
#' that stands apart from those. Where a `shape` below -1 makes the likelihood unbounded, the region
#' stops at -1, and a `shape` that reaches -1 has the lower limit `-Inf`.
#'
#' The cutoff is the same for every parameter. For an end of a uniform or the minimum of a Pareto,
#' the likelihood-ratio statistic has about 2 degrees of freedom and not 1, so the 95% interval
#' covers about 85% of the time. For 95% there, ask for `level = pchisq(qchisq(0.95, 2), 1)`.
#'
#' The Wald interval is the estimate plus or minus `qnorm((1 + level) / 2)` standard errors, in the
#' parameterisation asked for. It can leave the parameter's range, and is `NA` with no standard
#' error.
#'
#' @inheritParams fit_methods
#' @param object A fit.
#' @param level A number from 0.001 up to, but not including, 1: the confidence level.
#' @param method A string: `"profile"` or `"wald"`.
#' @param ... Nothing: a misspelt argument is an error.
#' @return A matrix with a row for each parameter, and the lower and upper limits as its columns.
#' @examples
#' fit <- mle_gamma(precip)
#' confint(fit)
#' confint(fit, "scale", level = 0.9)
#' confint(fit, method = "wald")
#'
#' # These counts are not overdispersed, so `size` has no upper limit.
#' confint(mle_negative_binomial(c(2, 3, 3, 4, 2, 3)))
#' @family intervals
#' @importFrom stats confint
#' @export
confint.yudo_fit <- function(object, parm = NULL, level = 0.95, method = c("profile", "wald"),
                             ...) {
  check_no_dots(...)
  level <- check_level(level)
  if (check_choice(method, "method", c("profile", "wald")) == "wald") {
    return(wald_limits(object, parm, level))
  }
  if (is_mvnormal(object$model$family)) {
    chosen <- select_parameters(object, parm)
    return(name_limits(mvnormal_limits(object, chosen$index, level), chosen$name, level))
  }
  if (needs_other(object, parm)) return(confint_across(object, parm, level))
  chosen <- select_parameters(check_fit(object, "profile", "object"), parm)
  limits <- cpp_parameter_intervals(object, profile_drop(level), chosen$index)
  limits <- matrix(limits, ncol = 2, byrow = TRUE)^chosen$power
  limits[chosen$power < 0, ] <- limits[chosen$power < 0, 2:1]
  name_limits(limits, chosen$name, level)
}

# How far the log-likelihood falls at the edge of a region in `dimensions` quantities.
profile_drop <- function(level, dimensions = 1) stats::qchisq(level, dimensions) / 2

wald_limits <- function(fit, parm, level) {
  estimate <- coef(fit, parm)
  margin <- stats::qnorm((1 + level) / 2) * standard_errors(fit, parm)
  name_limits(cbind(estimate - margin, estimate + margin), names(estimate), level)
}

# The names that stats::confint() gives.
name_limits <- function(limits, names, level) {
  percent <- format(50 * c(1 - level, 1 + level), trim = TRUE, scientific = FALSE, digits = 3)
  dimnames(limits) <- list(names, paste(percent, "%"))
  limits
}
