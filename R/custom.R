#' A family of your own
#'
#' Makes a family from R functions in the style of [dgamma()], [pgamma()] and [qgamma()]. It can be
#' used wherever a family's name can, with weights, held parameters, censoring and truncation.
#'
#' Each function takes a vector of values first, and then one number for each parameter, by name.
#' It gives one result for each value, and must not depend on their order: for covariates, use
#' [custom_likelihood()]. If it has the arguments `log`, `lower.tail` or `log.p` they are used,
#' which keeps far tails from underflowing.
#'
#' With no `cdf`, tails come from the density: by adaptive quadrature in logs, to about 10 digits,
#' or for counts by adding up at most 1e7 terms. A density whose integral is not within 1e-6 of 1
#' then gives an error. With no `quantile`, the tails are inverted. Both are slower than a formula.
#'
#' @inheritSection custom_likelihood How your functions are used
#' @param name A string, for printing.
#' @param density A function: the density, or for counts the probability of each.
#' @param cdf,quantile Functions, or `NULL`: the distribution function and its inverse.
#' @param start A named numeric vector or list with one number for each parameter, from which the
#'   search begins. It names the parameters and sets their order. Names that yudo's functions use
#'   beside parameters are refused: `x`, `family` (or a start of it, such as `f`), `size`,
#'   `weights`, `truncation`, `fixed`, `na.rm`, `log`, `lower.tail`, `log.p`, `L`, `likelihood`
#'   and `log_likelihood`.
#' @inheritParams custom_likelihood
#' @param support A numeric vector `c(lower, upper)`: the range of the data, ends included. By
#'   default the whole line, or 0 upwards for counts.
#' @param discrete A flag: whether the values are whole numbers.
#' @return A list of class `yudo_family`.
#' @examples
#' gompertz <- custom_family(
#'   "gompertz",
#'   density = function(x, shape, rate) rate * exp(shape * x - rate / shape * expm1(shape * x)),
#'   cdf = function(q, shape, rate) -expm1(-rate / shape * expm1(shape * q)),
#'   start = c(shape = 1, rate = 1), lower = c(shape = 0, rate = 0), support = c(0, Inf)
#' )
#' ages <- simulate(distribution(gompertz, shape = 0.1, rate = 0.001), 200, seed = 1)
#' fit <- mle_fit(ages[ages >= 20], gompertz, truncation = c(20, Inf))
#' fit
#' quantile(distribution(fit), 0.5)
#' @family custom models
#' @export
custom_family <- function(name, density, cdf = NULL, quantile = NULL, start, lower = NULL,
                          upper = NULL, support = NULL, discrete = FALSE, ...) {
  check_no_dots(...)
  if (missing(name) || !is_string(name) || !nzchar(name)) {
    abort_input("`name` must be one string, such as \"gompertz\".")
  }
  taken <- c(
    "x", substring("family", 1, 1:6), "size", "weights", "truncation", "fixed", "na.rm",
    "lower.tail", "log.p"
  )
  spec <- custom_spec(name, start, lower, upper, taken)
  spec$discrete <- check_flag(discrete, "discrete")
  spec$support <- check_support(support, discrete)
  spec$density <- check_function(density, "density", spec$parameters)
  if (!is.null(cdf)) spec$cdf <- check_function(cdf, "cdf", spec$parameters)
  if (!is.null(quantile)) spec$quantile <- check_function(quantile, "quantile", spec$parameters)
  class(spec) <- "yudo_family"
  spec
}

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
#' The maximum is a local one: where there may be several, as in a mixture, try several starts.
#'
#' A likelihood that rises towards a bound, or that does not identify some parameters, gives a
#' `yudo_error_no_mle` that names them. One whose top is a kink or a jump gives a
#' `yudo_error_numeric`.
#'
#' A saved model keeps your functions with their environments, as R does: not the global one.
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

#' @export
print.yudo_family <- function(x, ...) {
  ranges <- mapply(describe_range, x$lower, x$upper, closed = TRUE)
  cat(
    "Custom family: ", x$name, "\nParameters: ", toString(paste(x$parameters, "in", ranges)),
    "\nSupport: ", if (x$discrete) "whole numbers in ",
    describe_range(x$support[1], x$support[2], closed = TRUE),
    "\nFunctions given: ", toString(intersect(c("density", "cdf", "quantile"), names(x))), "\n",
    sep = ""
  )
  invisible(x)
}

# The fields that R/families.R describes, and the `start`. No parameter may have a `taken` name.
custom_spec <- function(name, start, lower, upper, taken = NULL) {
  if (missing(start)) abort_input("`start` is missing. Give a named number for each parameter.")
  start <- check_named_numbers(start, "start")
  count <- check_count(length(start), "the number of parameters in `start`", least = 1, most = 1000)
  clash <- names(start)[names(start) %in% c(taken, "log", "L", "likelihood", "log_likelihood")]
  if (length(clash) > 0) {
    abort_input(
      "`start` has a parameter `", clash[1], "`, but that name collides with an argument or a ",
      "result of yudo's own functions. Rename it."
    )
  }
  spec <- list(
    name = name, parameters = names(start), start = unname(start), closed = rep(TRUE, count),
    regular = rep(TRUE, count), second_spelling = character(count), power = rep(1, count),
    support = c(-Inf, Inf), includes_ends = TRUE, moving_support = FALSE, discrete = FALSE,
    sized = FALSE, format = cpp_format()
  )
  spec$lower <- check_bounds(lower, "lower", spec, -Inf)
  spec$upper <- check_bounds(upper, "upper", spec, Inf)
  outside <- which(!(spec$lower < start & start < spec$upper))[1]
  if (!is.na(outside)) {
    abort_input(
      "`start` has ", format_point(start[outside], 15), ", but it must lie strictly between its ",
      "`lower` and `upper` bounds, ", spec$lower[outside], " and ", spec$upper[outside], "."
    )
  }
  spec
}

check_named_numbers <- function(x, argument) {
  names <- names(x)
  if (!(is.list(x) || is.atomic(x)) || is.null(names) || anyNA(names) || !all(nzchar(names))) {
    abort_input("`", argument, "` must be numbers named by parameter, such as c(rate = 1).")
  }
  if (anyDuplicated(names)) {
    abort_input("`", argument, "` names `", names[anyDuplicated(names)], "` twice. Give it once.")
  }
  bad <- which(!vapply(x, is_number, TRUE))[1]
  if (!is.na(bad)) {
    abort_input(
      "`", names[bad], "` in `", argument, "` is ", describe_value(x[[bad]]),
      ", but must be one number."
    )
  }
  vapply(x, as.double, 1)
}

check_bounds <- function(bounds, argument, spec, open) {
  if (is_number(bounds) && is.null(names(bounds))) open <- as.double(bounds)
  all <- rep(open, length(spec$parameters))
  if (is.null(bounds) || is_number(bounds) && is.null(names(bounds))) return(all)
  bounds <- check_named_numbers(bounds, argument)
  all[match_parameters(names(bounds), spec, paste0("`", argument, "`"))$index] <- bounds
  all
}

check_support <- function(support, discrete) {
  if (is.null(support)) return(c(if (discrete) 0 else -Inf, Inf))
  support <- check_doubles(support, "support")
  if (length(support) != 2 || !isTRUE(support[1] < support[2])) {
    abort_input("`support` must be c(lower, upper), with lower below upper, such as c(0, Inf).")
  }
  if (discrete) {
    reject_first(support, support != floor(support), "support", "counts are whole numbers")
  }
  support
}

# The form that R/custom-calls.R describes. A flag that the body never reads does not count.
check_function <- function(f, role, parameters) {
  if (missing(f)) abort_missing(role)
  if (!is.function(f) || is.null(args(f))) {
    abort_input("`", role, "` is ", describe_value(f), ", but must be a function.")
  }
  arguments <- names(formals(args(f)))
  if (role != "loglik" && !identical(arguments[1], "...")) arguments <- arguments[-1]
  unknown <- setdiff(parameters, arguments)
  if (length(unknown) > 0 && !"..." %in% arguments) {
    abort_input(
      "`start` has a parameter `", unknown[1], "`, but `", role, "` has no such argument",
      if (role != "loglik") " after its first, which takes the values", ".",
      suggestion(unknown[1], arguments)
    )
  }
  flags <- c("log", "lower.tail", "log.p")
  takes <- flags %in% arguments & flags %in% all.vars(body(f))
  c(list(f = f), stats::setNames(as.list(takes), flags))
}
