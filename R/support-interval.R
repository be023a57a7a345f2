#' Support intervals
#'
#' The values of each parameter whose likelihood is at least a given share of the maximum. No value
#' in the 1/8 support interval is more than eight times less likely than the estimate.
#'
#' With several free parameters, the likelihood of each one is its profile likelihood, which is
#' maximised over the others. The limits are found as [confint.yudo_fit()] finds those of a profile
#' interval, and with no adjustment: `ratio = exp(-qchisq(level, 1) / 2)` gives the profile interval
#' of that confidence level. So 1/8 corresponds to 95.9%, and 1/32 to 99.2%. Where the likelihood
#' never falls so low, the limit is the end of the parameter's range.
#'
#' @param L A [likelihood()], or a fit.
#' @param ratio A number from 1e-10 to 0.999999: the least share of the maximum.
#' @param parm A character vector of free parameters, in any parameterisation, or a numeric vector
#'   of their positions. By default all of them.
#' @param ... Nothing: a misspelt argument is an error.
#' @return A matrix with a row for each parameter, and the columns `lower` and `upper`.
#' @examples
#' support_interval(likelihood(5, "binomial", size = 10))
#' support_interval(likelihood(ten_heights, "normal"), 1 / 32, c("mean", "var"))
#' @family intervals
#' @export
support_interval <- function(L, ratio = 1 / 8, parm = NULL, ...) {
  check_no_dots(...)
  check_class(L, "L", c("yudo_likelihood", "yudo_fit"), "likelihood()")
  if (!is_number(ratio) || ratio < 1e-10 || ratio > 0.999999) {
    abort_input(
      "`ratio` is ", describe_value(ratio), ", but must be one number from 1e-10 to 0.999999, ",
      "such as 1/8."
    )
  }
  fit <- if (is.function(L)) mle_fit(L) else L
  limits <- confint(fit, parm, stats::pchisq(-2 * log(ratio), 1), method = "profile")
  colnames(limits) <- c("lower", "upper")
  limits
}
