# A quantity is a number that is reported about a distribution: a list of its `type`, the values
# `at` which it is wanted, and the window that the value is `given` to lie in, or NULL. The types
# are those of src/families/quantity.h. For the mean, `at` is the limit.

new_quantity <- function(type, at, given = NULL) {
  list(type = type, at = as.double(at), given = given)
}

# NULL for the whole line, or the two ends.
check_given <- function(given, unit = NULL) {
  if (is.null(given)) return(NULL)
  if (length(given) != 2 || !is.null(dim(given))) {
    abort_input("`given` must be c(lower, upper). Use -Inf or Inf for an open end.")
  }
  ends <- vapply(truncation_ends(given), check_doubles, 0, "given", unit, USE.NAMES = FALSE)
  ends[is.na(ends)] <- c(-Inf, Inf)[is.na(ends)]
  if (ends[1] > ends[2]) abort_input("`given` has lower above upper.")
  if (ends[1] > -Inf || ends[2] < Inf) ends
}

# The distribution, given that the value lies in a window.
with_window <- function(d, given) {
  given <- check_given(given, d$units)
  if (is.null(given)) return(d)
  if (is_mvnormal(d$family)) abort_input("`given` is for a distribution of one variable.")
  if (!is.null(d$components)) return(average_within(d, given))
  window <- c(max(given[1], d$window[1]), min(given[2], d$window[2]))
  if (!has_mass_in(d, window)) {
    abort_input(
      "`given` is from ", describe_value(given[1]), " to ", describe_value(given[2]), ", where ",
      format(d), " has no probability."
    )
  }
  d$window <- window
  d
}

has_mass_in <- function(d, window) {
  d$window <- NULL
  everything <- new_quantity("cdf", rep(Inf, max(1, length(d$size))), window)
  window[1] <= window[2] && !anyNA(cpp_quantity(d, everything))
}

# The values of a quantity. NaN is left only where there is no such number.
quantity_of <- function(d, quantity) {
  d <- with_window(d, quantity$given)
  quantity$given <- NULL
  values <- cpp_quantity(d, quantity)
  if (!anyNA(values)) return(values)
  values[is.na(quantity$at)] <- quantity$at[is.na(quantity$at)]
  if (quantity$type == "hazard") return(values)
  if (!quantity$type %in% c("mean", "tail_mean")) {
    return(check_computed(values, d, quantity$type, quantity$at))
  }
  if (all(is.na(values) == is.na(quantity$at)) || is.nan(cpp_distribution_moments(d)[1])) {
    return(values)
  }
  abort("numeric", "A mean of ", format(d), " cannot be computed to 8 digits.")
}

check_limit <- function(limit, unit) {
  limit <- check_doubles(limit, "limit", unit)
  if (length(limit) == 0) abort_input("`limit` has no values. Use Inf for the mean itself.")
  reject_first(limit, is.na(limit) | limit == -Inf, "limit", "a limit is a number, or Inf")
  limit
}

# The one distribution that a distribution, a fit or a comparison stands for.
single_distribution <- function(x, task, size, given) {
  if (inherits(x, "yudo_fit")) check_fit_to_data(x, task, "x")
  if (inherits(x, "yudo_mvnormal")) {
    abort_input("`x` has several variables. Its means and covariances are in its `parameters`.")
  }
  check_one_size(distribution(x, size = size, given = given))
}

#' The mean, the median and the moments
#'
#' Summaries of a distribution, of the one that a fit found, or of the average of the candidates in
#' a comparison. [mean_interval()] gives the mean with its confidence interval.
#'
#' Moments come from closed forms where those are short, and otherwise from a quadrature or a sum
#' that is good to at least 9 digits. That serves a [custom_family()] too, and finds out whether its
#' tails are too heavy for a moment to exist. If a moment can be neither computed nor seen to
#' diverge, there is a `yudo_error_numeric`.
#'
#' A moment that is infinite is `Inf` or `-Inf`. One that has no value is `NaN`: the mean of a
#' Cauchy distribution, which diverges on both sides, or a skewness or kurtosis where the standard
#' deviation is infinite or 0. A share that never fails makes the mean infinite, but `limit` still
#' gives a restricted mean.
#'
#' For a truncated fit these describe the whole distribution, with the part that could not be seen.
#' Give the window as `given` to describe only the values that could.
#'
#' @inheritParams quantile_interval
#' @param x A [distribution()], a fit, or the result of [mle_compare()].
#' @param object A [distribution()].
#' @param limit A numeric vector. The mean is that of the smaller of the value and each limit: the
#'   restricted mean of a lifetime, or the limited expected value of a loss.
#' @param na.rm Ignored, since a distribution has no missing values.
#' @param ... Nothing: a misspelt argument is an error.
#' @return `mean()` gives a number for each limit, and `median()` one number. `moments()` gives the
#'   named vector `mean`, `sd`, `skewness` and `excess_kurtosis`. `summary()` gives those, and then
#'   the quartiles with the ends of the support.
#' @examples
#' d <- distribution("gamma", shape = 4, rate = 2)
#' moments(d)
#' summary(d)
#' mean(d, limit = 3)
#' mean(d, given = c(3, Inf))
#'
#' moments(distribution("pareto", shape = 1.5, min = 1))
#' mean(mle_weibull(precip))
#' @family distributions
#' @export
moments <- function(x, ...) UseMethod("moments")

#' @export
moments.default <- function(x, ...) check_distribution(x, "x")

#' @rdname moments
#' @export
moments.yudo_distribution <- function(x, ..., given = NULL, size = NULL) {
  check_no_dots(...)
  values <- cpp_distribution_moments(single_distribution(x, "moments", size, given))
  names(values) <- c("mean", "sd", "skewness", "excess_kurtosis")
  values
}

#' @rdname moments
#' @export
moments.yudo_fit <- moments.yudo_distribution

#' @export
moments.yudo_comparison <- moments.yudo_distribution

#' @rdname moments
#' @export
mean.yudo_distribution <- function(x, na.rm = FALSE, ..., limit = Inf, given = NULL, size = NULL) {
  check_no_dots(...)
  check_flag(na.rm, "na.rm")
  d <- single_distribution(x, "mean", size, given)
  quantity_of(d, new_quantity("mean", if (missing(limit)) limit else check_limit(limit, d$units)))
}

#' @rdname moments
#' @export
mean.yudo_fit <- mean.yudo_distribution

#' @export
mean.yudo_comparison <- mean.yudo_distribution

#' @rdname moments
#' @importFrom stats median
#' @export
median.yudo_distribution <- function(x, na.rm = FALSE, ..., given = NULL, size = NULL) {
  check_no_dots(...)
  quantile(single_distribution(x, "median", size, given), 0.5)
}

#' @rdname moments
#' @export
median.yudo_fit <- median.yudo_distribution

#' @export
median.yudo_comparison <- median.yudo_distribution

#' @export
median.yudo_normalized <- function(x, na.rm = FALSE, ...) quantile(x, 0.5, ...)

#' @rdname moments
#' @export
summary.yudo_distribution <- function(object, ..., given = NULL, size = NULL) {
  check_no_dots(...)
  d <- single_distribution(object, "summary", size, given)
  c(moments(d), named_quantiles(d, 0:4 / 4, TRUE, TRUE))
}
