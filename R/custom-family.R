#' A family of your own
#'
#' Makes a family from R functions in the style of [dgamma()], [pgamma()] and [qgamma()]. It can be
#' used wherever a family's name can, with weights, fixed parameters, censoring and truncation.
#'
#' Each function takes a vector of values first, and then one number for each parameter, by name.
#' It gives one result for each value, and must not depend on their order: for covariates, use
#' [custom_likelihood()]. If it has the arguments `log`, `lower.tail` or `log.p` they are used,
#' which keeps far tails from underflowing.
#'
#' A fit checks the functions at its estimate, and stops if they do not describe one distribution:
#' * With no `cdf`, the density must total 1 over `support`, to within 1e-4.
#' * With a `cdf`, the two must agree. That `cdf` may end below 1, for a share that never fails.
#'   Quantiles and draws in that share are `Inf`.
#' * A `quantile` function must invert the cumulative distribution function.
#'
#' A continuous family may have atoms, such as a chance of exactly 0. At an atom, `density` gives
#' its probability and `cdf` jumps by that much. Tails and quantiles then need the `cdf`. A censored
#' value whose `left` is the lower end of `support` is taken to include any atom there.
#'
#' With no `cdf`, tails come from the density: by adaptive quadrature in logs, to about 10 digits,
#' or for counts by adding up at most 1e7 terms. A density whose integral is not within 1e-6 of 1
#' then gives an error. With no `quantile`, the tails are inverted. Both are slower than a formula.
#'
#' @inheritSection custom_likelihood How your functions are used
#' @param name A string, for printing.
#' @param density A function: the density, or for counts the probability of each.
#' @param cdf,quantile Functions, or `NULL`: the cumulative distribution function and its inverse.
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
