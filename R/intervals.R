#' Intervals for functions of the parameters
#'
#' Gives any smooth function of the parameters, with its confidence interval. For quantiles, means
#' and return levels, see [quantile_interval()].
#'
#' The methods are those of [confint.yudo_fit()]. The plain profile interval is the range of the
#' function over the parameters whose log-likelihood is within `qchisq(level, 1) / 2` of the
#' maximum, and the default adjusts its limits for a small sample. A limit is infinite where the
#' profile never falls to the cutoff.
#'
#' The likelihoods of `t`, `gev` and `gpd` have spikes, where they are unbounded. With about ten
#' values or fewer, the region may run into one, and there is then a `yudo_error_numeric`.
#'
#' @inheritParams confint.yudo_fit
#' @param fit A fit.
#' @param fun A function that gives one number. Its arguments are parameters, by name and in any
#'   parameterisation (see [families()]); or it has one argument of any other name, which takes
#'   them all as a named vector. Its warnings are dropped, because the search tries points that may
#'   give `NaN`.
#' @param newdata `NULL`, or for a [regression] a data frame of covariates. `fun` then takes the
#'   family's parameters in each of its rows. Otherwise it takes the regression's coefficients.
#' @return A data frame with the columns `estimate`, `lower` and `upper`. If a limit could not be
#'   adjusted, the attribute `method` says `"profile"`, and so does the printout.
#' @examples
#' # The geometric mean of a lognormal distribution, and its coefficient of variation.
#' fit <- mle_lognormal(precip)
#' function_interval(fit, function(meanlog) exp(meanlog))
#' function_interval(fit, function(sdlog) sqrt(expm1(sdlog^2)))
#' @family intervals
#' @export
function_interval <- function(fit, fun, level = 0.95, ..., newdata = NULL, side = "both",
                              method = "adjusted") {
  check_no_dots(...)
  confidence <- check_confidence(level, side, method)
  if (!is.null(newdata)) return(function_intervals_by_row(fit, fun, newdata, confidence))
  at <- function_of_parameters(fun, model_spec(check_fit(fit, "profile")$model))
  withCallingHandlers(
    {
      limits <- cpp_function_interval(fit, confidence, at)
      estimate <- if (fit$status == "interior") at(fit$estimate) else value_at_edge(at, fit)
    },
    warning = function(w) tryInvokeRestart("muffleWarning"),
    error = function(e) {
      if (inherits(e, "yudo_error") || is_time_limit(e)) return()
      abort_input("`fun` failed: ", conditionMessage(e))
    }
  )
  interval_table(list(estimate = estimate), limits, confidence)
}

# A function such as scale / shape has a limit at an edge where it has no value.
value_at_edge <- function(at, fit) {
  value <- tryCatch(at(fit$estimate), error = function(e) if (is_time_limit(e)) stop(e) else NA)
  if (is.na(value)) at(cpp_anchor(fit, 1e-7)) else value
}

# The user's function, as a function of the vector of all the parameters.
function_of_parameters <- function(fun, spec) {
  if (missing(fun) || !is.function(fun) || is.null(args(fun))) {
    abort_input("`fun` must be a function of the parameters, ", enumerate(spec$parameters), ".")
  }
  arguments <- formals(args(fun))
  known <- names(arguments) %in% parameter_names(spec)
  as_vector <- length(arguments) == 1 && !known && names(arguments) != "..."
  needed <- !nzchar(vapply(arguments, deparse1, "")) & names(arguments) != "..."
  taken <- if (as_vector) character() else as.character(names(arguments)[known | needed])
  if (as_vector || "..." %in% names(arguments)) taken <- union(taken, spec$parameters)
  read <- point_reader(spec, taken, "`fun`")
  function(theta) {
    values <- read(theta)
    result <- if (as_vector) fun(values) else do.call(fun, as.vector(values, "list"))
    if (length(result) != 1 || !is.numeric(result) && !identical(result, NA)) {
      abort_input("`fun` gives a result ", describe_value(result), ", but must give one number.")
    }
    as.double(result)
  }
}
