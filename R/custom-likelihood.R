#' A likelihood of your own
#'
#' Makes a [likelihood()] from any R function that gives a log-likelihood. It can be evaluated,
#' maximised by [mle_fit()], profiled, integrated and drawn like any other.
#'
#' @section How your functions are used:
#' They run on the main thread, and only with parameters inside the bounds. `NaN` or `NA` marks a
#' point that the search must avoid, and warnings are dropped. An error stops the call, and comes
#' back as a `yudo_error_input` with its own message and the parameters at which it arose. So does
#' a result of the wrong type or length.
#'
#' Derivatives come from central differences along the principal axes of the curvature, with
#' Richardson extrapolation at the maximum. For a smooth likelihood, estimates and standard errors
#' have at least 6 digits, even if the parameters differ greatly in scale or are highly correlated.
#'
#' If the search from `start` finds no maximum, others are tried from a grid and from random starts,
#' which are the same every time. From a maximum, each parameter is scanned for a higher mode. No
#' search can prove that an R function has no higher peak elsewhere, so the estimate is the highest
#' maximum that was found. One with a flat top, where the Fisher information is singular, has
#' profile intervals but no standard errors.
#'
#' If several starts agree that the likelihood rises towards a bound, or that it does not identify
#' some parameters, the result is a `yudo_error_no_mle` that names them. If they disagree, or the
#' top is a kink or a jump, it is a `yudo_error_numeric`.
#'
#' A fit keeps your functions with their environments, as R does, so they see any later change to
#' the variables that they read, and a saved fit does not take the global ones with it. Before a fit
#' is used again, yudo checks that the functions still give its log-likelihood, and stops if not.
#'
#' @param loglik A function that takes one number for each parameter, by name, and gives one number:
#'   the log-likelihood, not its negative.
#' @param start A named numeric vector or list with one number for each parameter, from which the
#'   search begins. It names the parameters, at most 1000, and sets their order. The names `log`,
#'   `L`, `likelihood` and `log_likelihood` are refused, because yudo's functions use them.
#' @param lower,upper Named numeric vectors or lists: bounds on any of the parameters, in any order.
#'   One number without a name bounds them all. `start` must lie strictly between them.
#' @param nobs The number of observations, or `NULL` if it is unknown. [BIC()] needs it.
#' @param ... Nothing: a misspelt argument is an error.
#' @return A function of class `yudo_likelihood`, as from [likelihood()].
#' @examples
#' L <- custom_likelihood(
#'   function(intercept, slope, sd) {
#'     sum(dnorm(cars$dist, intercept + slope * cars$speed, sd, log = TRUE))
#'   },
#'   start = c(intercept = 0, slope = 0, sd = 1), lower = c(sd = 0), nobs = nrow(cars)
#' )
#' L(intercept = -17, slope = 4, sd = 15, log = TRUE)
#' mle_fit(L)
#' mle_fit(L, fixed = list(intercept = 0))
#' @family custom models
#' @export
custom_likelihood <- function(loglik, start, lower = NULL, upper = NULL, nobs = NULL, ...) {
  check_no_dots(...)
  spec <- custom_spec("custom", start, lower, upper)
  spec$loglik <- check_function(loglik, "loglik", spec$parameters)
  if (!is.null(nobs) && !(is_number(nobs) && nobs > 0 && nobs < Inf)) {
    abort_input("`nobs` is ", describe_value(nobs), ", but must be one positive number, or NULL.")
  }
  new_likelihood(list(family = spec, nobs = if (is.null(nobs)) NA_real_ else as.double(nobs)))
}
