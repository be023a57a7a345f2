#' Integrate a likelihood over its parameters
#'
#' The total of a likelihood over its parameters need not be 1: it can be smaller, larger or
#' infinite, and it depends on the parameterisation (see [families()]). With a proper prior it is
#' the marginal likelihood, or evidence, of the model.
#'
#' The integral is that of L(theta) p(theta) over the variables in `over`, where the prior p is 1
#' for a parameter that has none. A prior is never rescaled: whatever part of it lies outside the
#' parameter's range or the limits is lost. All the work is done in logs, so 1e-1000000 is no harder
#' than 0.09.
#'
#' @section Up to three parameters:
#' Each range is cut at kinks and between separate peaks, and mapped to the line by a log or a
#' logit. The peak is found, and the trapezoid rule is applied in t, where the mapped variable is
#' peak + width * sinh(t), with the step halved until the sum settles. Several parameters are
#' nested. The aim is a relative error of 1e-9 for one or two parameters and 1e-7 for three.
#' `rel_error` estimates the error reached, including the rounding of the log-likelihood; beyond
#' 1e-6 plus that rounding there is no result, but a `yudo_error_numeric`.
#'
#' The peaks and kinks of built-in families and priors are known. Those of your own likelihood or
#' prior function are searched for: from `start`, from a fit's estimates, and from some thousands of
#' scattered points. No search can prove that there is not one more peak, too narrow to leave a
#' trace around it, and the printout says so. Such a function may give NaN, or fail, where the
#' integrand is negligible, but nowhere else.
#'
#' @section From 4 to 25 parameters:
#' Adaptive importance sampling, from a mixture of normal distributions and a Student t that is
#' fitted to the integrand, runs until `rel_error`, here a standard error, is at most 0.001.
#' [set.seed()] fixes the result. It is refused with a `yudo_error_numeric` if the search finds a
#' second peak, such as one with a mixture's labels exchanged, if the tail of the weights is too
#' heavy for them to have a variance, or if five million draws would not be enough.
#'
#' @section Divergence:
#' Each tail is judged by the slope of the log integrand far out, never by its height, both along
#' slices and with the inner parameters integrated out. A tail that is level or rises makes the
#' integral diverge, which is a result. Where the slope does not settle, convergence is undecided,
#' which is a `yudo_error_numeric`.
#'
#' Tied values can make an integral diverge even under a proper prior, because some likelihoods are
#' unbounded. Three ties are enough for a `t` likelihood, if the priors allow small `df` and stay
#' positive as the scale falls to 0. Ties at the greatest value of a `gev` or `gpd` sample do it at
#' shapes of -2 or a little above, and ties at the least value at large shapes. If the ties come
#' from rounding, give the values as intervals. Otherwise limit the parameters, as with
#' `lower = c(shape = -1)`. A spike with a finite area is included, unless it is too narrow for
#' doubles and large enough to matter, which is a `yudo_error_numeric`.
#'
#' @param L A [likelihood()], or a fit. The integral is over all its free parameters; give the
#'   others in `fixed`. If none is free, the result is its one value.
#' @param over A character vector that names each free parameter, in the parameterisation to
#'   integrate over. The default is the one that `prior` or else a limit uses, and otherwise the
#'   family's first.
#' @param lower,upper Named numeric vectors of limits. The default is each parameter's whole range.
#'   A limit may name a power of a variable, such as `var` for `sd`, or, if only one parameter is
#'   free, that of any parameterisation.
#' @param prior `NULL`; or a named list of continuous [distribution()] objects, each a density for
#'   the parameter that names it; or a function that gives one log density, with respect to the
#'   variables in `over`, which it takes by name or as one named vector. It need not be proper. A
#'   function that gives a density in place of its log is a `yudo_error_input`.
#' @param ... Nothing: the arguments after it must be named in full.
#' @param method A string: `"auto"`, or `"trapezoid"` for the classroom rule on evenly spaced
#'   points, which needs one variable with finite limits. Its `rel_error` is then its distance from
#'   the true value.
#' @param points A whole number of points for the trapezoid rule, from 2 to 1e7.
#' @return A list of class `yudo_integral`, with the `value`, its `log_value`, its `rel_error`,
#'   whether it `diverges` and if so in which `direction`, the `method`, and the variables that it
#'   was taken `over`. It prints from `log_value`, so a `value` that underflows still shows.
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' integrate_likelihood(L, over = c("mean", "var"))
#' integrate_likelihood(L, over = c("mean", "sd"))
#' integrate_likelihood(likelihood(ten_heights[1:3], "normal"), over = c("mean", "var"))
#'
#' coin <- likelihood(5, "binomial", size = 10)
#' integrate_likelihood(coin, method = "trapezoid", points = 101)
#' integrate_likelihood(coin, prior = list(prob = distribution("beta", shape1 = 2, shape2 = 2)))
#' integrate_likelihood(coin, prior = function(prob) dbeta(prob, 2, 2, log = TRUE))
#' @seealso `vignette("evidence")`
#' @family integrals
#' @export
integrate_likelihood <- function(L, over = NULL, lower = NULL, upper = NULL, prior = NULL, ...,
                                 method = c("auto", "trapezoid"), points = 101) {
  if (...length() > 0) check_no_dots(...)
  integral <- integrate_problem(problem_from(L, over, lower, upper, prior))
  integral$draws <- NULL
  if (missing(method) && missing(points)) return(integral)
  by_chosen_method(integral, method, points, !missing(points))
}

most_by_quadrature <- 3

problem_from <- function(L, over = NULL, lower = NULL, upper = NULL, prior = NULL, ...) {
  if (...length() > 0) check_no_dots(...)
  problem <- new_problem(check_likelihood(L), over, lower, upper, prior)
  if (is.function(prior)) check_prior_in_logs(problem)
  # The fit of a user's model may have found a peak to which its start does not lead.
  if (inherits(L, "yudo_fit") && calls_r(problem$model$family)) problem$estimate <- L$estimate
  problem
}

# Whether any part of the integrand is a user's function, whose peaks can only be searched for.
peaks_were_searched <- function(problem) {
  parts <- c(list(problem$model, problem$distribution), problem$priors)
  is_custom <- vapply(parts, function(part) calls_r(part$family), NA)
  length(problem$over) > 0 && (any(is_custom) || !is.null(problem$joint_prior))
}

# Tails are probed at values such as 1e87, where a sound function may fail, as chol() would. So its
# error stands only if the integral cannot be had without the points at which it fails.
integrate_problem <- function(problem) {
  if (is.null(problem$joint_prior) && !is_custom_likelihood(problem$model)) {
    return(integrate_strictly(problem))
  }
  tryCatch(integrate_strictly(problem), yudo_error_input = function(failure) {
    if (is_time_limit(failure)) stop(failure)
    tryCatch(integrate_strictly(forgiving(problem)), yudo_error_numeric = function(e) stop(failure))
  })
}

integrate_strictly <- function(problem) {
  count <- length(problem$over)
  sampled <- count > most_by_quadrature
  found <- cpp_integrate(problem, if (sampled) random_seed() else 0)
  method <- if (sampled) "importance sampling" else if (count > 0) "quadrature" else "point"
  integral <- new_integral(found, method, problem)
  if (sampled) {
    x <- matrix(found$draws, ncol = count, byrow = TRUE, dimnames = list(NULL, problem$over))
    integral$draws <- list(x = x, log_weights = found$log_weights)
  }
  if (count > 0 && (!is.null(problem$joint_prior) || calls_r(problem$model$family))) {
    x <- cpp_typical_point(problem)
    integral$checkpoint <- list(x = x, log_value = cpp_log_integrand(problem, x))
  }
  integral
}

# A user's function may read variables that have changed since its integral was computed. The
# result has no checkpoint, so that it may be reparameterised and is not checked again.
check_integrand_unchanged <- function(integral) {
  before <- integral$checkpoint
  if (is.null(before)) return(integral)
  now <- cpp_log_integrand(integral$problem, before$x)
  if (!isTRUE(all.equal(before$log_value, now, tolerance = 1e-10))) {
    abort_input(
      "The model's or the prior's function no longer gives the values that were integrated. Data ",
      "or other variables that it reads have changed. Restore them, or integrate again."
    )
  }
  integral$checkpoint <- NULL
  integral
}

new_integral <- function(found, method, problem) {
  diverges <- found$log_value == Inf
  integral <- list(
    value = exp(found$log_value), log_value = found$log_value,
    rel_error = if (diverges) NA_real_ else found$rel_error, diverges = diverges,
    direction = if (diverges) found$direction, method = method, over = problem$over,
    problem = problem, format = format_version
  )
  class(integral) <- "yudo_integral"
  integral
}

# The same problem, in which an error in a user's function counts as NaN.
forgiving <- function(problem) {
  forgive <- function(f) {
    force(f)
    function(...) tryCatch(f(...), error = function(e) if (is_time_limit(e)) stop(e) else NaN)
  }
  if (is_custom_likelihood(problem$model)) {
    problem$model$family$loglik$f <- forgive(problem$model$family$loglik$f)
  }
  if (!is.null(problem$joint_prior)) {
    problem$joint_prior$prior$f <- forgive(problem$joint_prior$prior$f)
  }
  problem
}

# The error from setTimeLimit() comes from within a user's function, but is no failure of it.
is_time_limit <- function(error) {
  messages <- paste("reached", c("elapsed", "CPU"), "time limit")
  any(endsWith(conditionMessage(error), gettext(messages, domain = "R")))
}
