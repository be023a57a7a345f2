#' A distribution: the parameters fixed, the data free to vary
#'
#' `distribution()` makes one distribution of a family, or takes the one that a fit found. Its total
#' over the data is 1: see [integrate_density()]. [likelihood()] is the other reading of the same
#' formula. `density()` gives the density or mass function, `cdf()` the cumulative distribution
#' function, and `quantile()` its inverse.
#'
#' Densities, both tails and quantiles are good to about 12 digits, far tails included, and their
#' logs stay finite where they themselves underflow. A distribution whose spread is a small share of
#' its centre loses the digits that rounding the value would lose. The quantile of a count is the
#' least value whose lower tail reaches the probability, and the quantiles at 0 and 1 are the least
#' and greatest values that can occur. A missing value in `at`, `q` or `probs` gives a missing
#' result. As in [dbinom()] and [pbinom()], a count may be off by rounding error, like `0.29 * 100`.
#'
#' If the fitted data or the parameters had a unit, values that have a unit are converted to it: see
#' [data_classes].
#'
#' `cdf()` works on yudo's objects and on those of the distributional and posterior packages,
#' whichever of the packages is attached last. distributional also has a `likelihood()` of its own:
#' if it masks this package's, write `yudo::likelihood()`.
#'
#' Draws come from yudo's own generator, started from R's. So [set.seed()] fixes them, whatever the
#' number of threads, but they are not the draws of [rnorm()] and its kin.
#'
#' @param family A string, one of [families()]; a [custom_family()]; or a fit, a distribution or
#'   the result of [mle_compare()] (see [model_averaging]).
#' @param ... For `distribution()`, each of the family's parameters by name: one number, in any
#'   parameterisation. For a [regression], `newdata`: one row of covariates. The methods take
#'   nothing here.
#' @param given `NULL`, or a numeric vector `c(lower, upper)`: the distribution is then that of the
#'   values in this window, both ends included. Without it, that of a truncated fit is the whole
#'   distribution, with the part that could not be seen.
#' @param size A number of trials, or a vector with one for each value that the distribution will
#'   be asked about: for the binomial and the beta-binomial. For the two negative binomial families,
#'   their parameter of that name.
#' @param x,object,d A distribution. For `joint_density()`, `x` is a numeric vector of independent
#'   observations.
#' @param at,q Numeric vectors of values.
#' @param probs A numeric vector of probabilities.
#' @param log,log.p A flag: whether to give the logarithm.
#' @param lower.tail A flag: `TRUE` for P(X <= q), `FALSE` for P(X > q).
#' @param nsim A whole number of draws, at most 1e9.
#' @param seed `NULL` to draw from R's generator as it stands, or a whole number for [set.seed()],
#'   after which the generator is put back.
#' @return `distribution()` gives a list of class `yudo_distribution`, with the `family` and its
#'   `parameters`. `joint_density()` gives one number, the product of the densities. The others
#'   give a numeric vector.
#' @examples
#' d <- distribution("normal", mean = 170, var = 25)
#' density(d, ten_heights)
#' joint_density(d, ten_heights)
#' cdf(d, 400, lower.tail = FALSE, log.p = TRUE)
#' quantile(d, c(0.025, 0.975))
#' simulate(d, 5, seed = 1)
#' distribution(mle_normal(ten_heights))
#' quantile(distribution(d, given = c(175, Inf)), 0.5)
#' @seealso [mle_family] for the formulas, [mle_mvnormal()] for several variables, and
#'   [plot.yudo_distribution()].
#' @family distributions
#' @export
distribution <- function(family, ..., size = NULL, given = NULL) {
  if (!is.null(given)) return(with_window(distribution(family, ..., size = size), given))
  if (!missing(family) && inherits(family, c("yudo_fit", "yudo_comparison", "yudo_distribution"))) {
    return(distribution_in(family, ..., size = size))
  }
  family <- check_family(family)
  values <- list(...)
  if (is_mvnormal(family)) return(mvnormal_distribution(values, size))
  for (value in values) {
    if (is.object(value) && has_unit(value)) return(distribution_with_unit(family, values, size))
  }
  univariate_distribution(family, values, size)
}

# The distribution that an object stands for.
distribution_in <- function(x, newdata = NULL, ..., size) {
  check_no_dots(...)
  if (inherits(x, "yudo_comparison")) return(distribution_of_comparison(x, newdata, size))
  if (inherits(x, "yudo_regression")) return(regression_distribution(x, newdata, size))
  check_no_newdata(newdata)
  if (inherits(x, "yudo_fit")) return(distribution_of_fit(check_unchanged(x), size))
  if (!is.null(size)) x$size <- check_trials(size, family_spec(x$family))
  x
}

distribution_with_unit <- function(family, values, size) {
  unit <- unit_of_parameters(values)
  d <- univariate_distribution(family, parameters_in_unit(values, unit), size)
  d$units <- unit
  d
}

univariate_distribution <- function(family, values, size) {
  spec <- family_spec(family)
  if (any(spec$parameters == "size")) {
    values$size <- size
    size <- NULL
  }
  # Most calls name the default parameters in order, and need no conversion.
  usual <- identical(names(values), spec$parameters)
  parameters <- (if (usual) cpp_check_point else default_point)(values, spec, "distribution()")
  if (anyNA(parameters)) {
    absent <- spec$parameters[is.na(parameters)]
    abort_input("The ", spec$name, " family needs ", enumerate(absent), ".")
  }
  if (spec$sized || !is.null(size)) size <- check_trials(size, spec)
  d <- check_has_support(new_distribution(family, parameters, size))
  if (!usual && !all(names(values) %in% spec$parameters)) d$given <- vapply(values, as.double, 0)
  d
}

# A distribution may also have the `units` of its values, its parameters as they were `given`, the
# `window` that its values are confined to, and the `components` of which it is the average.
new_distribution <- function(family, parameters, size = NULL) {
  d <- list(family = family, parameters = parameters, size = size, format = format_version)
  class(d) <- "yudo_distribution"
  d
}

check_trials <- function(size, spec) {
  size <- check_size(size, spec, max(1, NROW(size)))
  if (any(size != floor(size), na.rm = TRUE)) size <- round_near_counts(size)
  whole <- !is.na(size) & size >= 0 & size <= 2^53 & size == floor(size)
  reject_first(size, !whole, "size", "a number of trials is a whole number from 0 to 2^53")
  size
}

check_has_support <- function(d) {
  if (is.list(d$family)) check_mixture_weights(d)
  support <- cpp_support(d)
  if (support[1] == Inf || (support[1] >= support[2] && !family_spec(d$family)$discrete)) {
    abort_input("With ", format_point(d$parameters), " no value is possible.")
  }
  d
}

# The fitted distribution, for the given numbers of trials or else for those of the rows in use.
distribution_of_fit <- function(fit, size) {
  d <- fitted_distribution(fit)
  if (is.null(d)) abort_input("This fit is of a custom likelihood, which has no distribution.")
  if (is.list(d$family) || endsWith(d$family, ")")) d <- default_parameterisation(d)
  if (!is.null(fit$model$units)) d$units <- fit$model$units
  if (!is.null(size)) size <- check_trials(size, family_spec(fit$model$family))
  if (is.null(d$size)) return(d)
  if (is.null(size)) size <- if (length(d$size) == 1) round(d$size) else model_rows(fit$model)$size
  d$size <- if (all(size == size[1])) size[1] else size
  d
}

# A distribution that has a size for each value must be asked about just so many.
check_sizes <- function(d, count, name) {
  if (length(d$size) > 1 && length(d$size) != count) {
    abort_input(
      "This distribution has ", length(d$size), " sizes, one for each value, but `", name,
      "` asks for ", format_count(count), ". Give distribution() one `size`."
    )
  }
}

#' @rdname distribution
#' @importFrom stats density
#' @export
density.yudo_distribution <- function(x, at, log = FALSE, ...) {
  if (...length() > 0) check_no_dots(...)
  if (missing(at)) abort_missing("at")
  if (is.object(at)) at <- check_doubles(at, "at", x$units)
  cpp_density(x, at, log)
}

#' @rdname distribution
#' @export
cdf.yudo_distribution <- function(x, q, lower.tail = TRUE, log.p = FALSE, ...) { # nolint
  if (...length() > 0) check_no_dots(...)
  if (missing(q)) abort_missing("q")
  if (is.object(q)) q <- check_doubles(q, "q", x$units)
  cpp_cdf(x, q, lower.tail, log.p)
}

#' @rdname distribution
#' @importFrom stats quantile
#' @export
quantile.yudo_distribution <- function(x, probs = seq(0, 1, 0.25), lower.tail = TRUE, ...) {
  if (...length() > 0) check_no_dots(...)
  cpp_quantile(x, probs, lower.tail)
}

#' @rdname distribution
#' @importFrom stats simulate
#' @export
simulate.yudo_distribution <- function(object, nsim = 1, seed = NULL, ...) {
  if (...length() > 0) check_no_dots(...)
  cpp_simulate(object, nsim, random_seed(seed))
}

#' @rdname distribution
#' @export
joint_density <- function(d, x, log = FALSE, ...) {
  if (!missing(...)) check_no_dots(...)
  if (missing(d) || !inherits(d, "yudo_distribution")) check_distribution(d, "d")
  if (missing(x)) abort_missing("x")
  if (is.object(x) && !is_mvnormal(d$family)) x <- check_doubles(x, "x", d$units)
  total <- if (inherits(d, "yudo_mvnormal")) NA else cpp_log_joint_density(d, x)
  if (!is.finite(total)) total <- log_joint_by_terms(d, x)
  if (check_flag(log, "log")) total else exp(total)
}

# For a matrix of rows, and to find out why a total is not finite.
log_joint_by_terms <- function(d, x) {
  x <- if (is_mvnormal(d$family)) check_rows(x, "x", d) else check_doubles(x, "x")
  if (length(x) == 0) abort_input("`x` has no values.")
  reject_first(x, !is.finite(x), "x", "observations must be finite numbers")
  logs <- density(d, x, log = TRUE)
  # One impossible value makes the sample impossible, even beside an infinite density.
  if (min(logs) == -Inf) -Inf else sum(logs)
}

#' @export
format.yudo_distribution <- function(x, digits = 7, ...) {
  name <- family_spec(x$family)$name
  if (name == "point_mass") return(gettextf("point mass at %s", format_count(x$parameters[[1]])))
  size <- if (length(x$size) == 1) format_count(x$size) else gettext("one for each value")
  trials <- if (!is.null(x$size)) paste(", size =", size)
  shown <- if (is.null(x$given)) x$parameters else x$given
  if (is.list(x$family)) shown <- c(shown, threshold = x$family[["threshold"]])
  text <- paste0(name, "(", format_point(shown, check_digits(digits)), trials, ")")
  window <- if (is.null(x$components)) x$window else x$components[[1]]$window
  if (is.null(window)) text else gettextf("%s within %s", text, describe_window(window, digits))
}

#' @export
print.yudo_distribution <- function(x, digits = getOption("digits"), ...) {
  writeLines(gettextf("Distribution: %s", format(x, digits = digits)))
  writeLines(sprintf("  %s", vapply(x$components, format, "", digits = digits)))
  invisible(x)
}
