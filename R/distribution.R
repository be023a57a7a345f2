#' A distribution: the parameters held, the data free to vary
#'
#' `distribution()` makes one law of a family, or takes the law that a fit found. Its total over
#' the data is 1: see [integrate_density()]. [likelihood()] is the other reading of the same
#' formula.
#'
#' Densities, both tails and quantiles are good to about 12 digits, far tails included, and their
#' logs stay finite where they themselves underflow. A law whose spread is a small share of its
#' centre loses the digits that rounding the value would lose. The quantile of a count is the least
#' value whose lower tail reaches the probability, and the quantiles at 0 and 1 are the least and
#' greatest values that the law can give. A missing value in `at`, `q` or `probs` gives a missing
#' result.
#'
#' Draws come from yudo's own generator, started from R's. So [set.seed()] fixes them, whatever the
#' number of threads, but they are not the draws of [rnorm()] and its kin.
#'
#' @param family A string, one of [families()]; a [custom_family()]; or a fit.
#' @param ... For `distribution()`, each of the family's parameters by name: one number, in either
#'   spelling. The methods take nothing here.
#' @param size A number of trials, or a vector with one for each value that the law will be asked
#'   about: for the binomial and the beta-binomial. For the two negative binomial families, their
#'   parameter of that name.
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
#' @seealso [mle_family] for the formulas, [mle_mvnormal()] for several variables, and
#'   [plot.yudo_distribution()].
#' @family distributions
#' @export
distribution <- function(family, ..., size = NULL) {
  if (!missing(family) && inherits(family, "yudo_fit")) {
    check_no_dots(...)
    return(fitted_law(family, size))
  }
  family <- check_family(family)
  values <- list(...)
  if (is_mvnormal(family)) return(mvnormal_distribution(values, size))
  spec <- family_spec(family)
  if ("size" %in% spec$parameters) {
    values$size <- size
    size <- NULL
  }
  parameters <- cpp_check_point(values, spec, "distribution()")
  if (anyNA(parameters)) {
    absent <- spec$parameters[is.na(parameters)]
    abort_input("The ", spec$name, " family needs ", enumerate(absent), ".")
  }
  if (spec$sized || !is.null(size)) size <- check_trials(size, spec)
  check_is_law(new_distribution(family, parameters, size))
}

new_distribution <- function(family, parameters, size = NULL) {
  law <- list(family = family, parameters = parameters, size = size, format = format_version)
  class(law) <- "yudo_distribution"
  law
}

check_trials <- function(size, spec) {
  size <- check_size(size, spec, max(1, NROW(size)))
  whole <- !is.na(size) & size >= 0 & size <= 2^53 & size == floor(size)
  reject_first(size, !whole, "size", "a number of trials is a whole number from 0 to 2^53")
  size
}

check_is_law <- function(law) {
  support <- cpp_support(law)
  if (support[1] == Inf || (support[1] >= support[2] && !family_spec(law$family)$discrete)) {
    abort_input("With ", format_point(law$parameters), " no value is possible.")
  }
  law
}

fitted_law <- function(fit, size) {
  law <- fitted_distribution(fit)
  if (is.null(law)) abort_input("This fit is of a custom likelihood, which has no distribution.")
  if (!is.null(size)) size <- check_trials(size, family_spec(fit$model$family))
  if (is.null(law$size)) return(law)
  if (is.null(size)) {
    size <- if (length(law$size) == 1) law$size else model_rows(fit$model)$size
  }
  law$size <- if (all(size == size[1])) size[1] else size
  law
}

# A law that has a size for each value must be asked about just so many.
check_sizes <- function(law, count, name) {
  if (length(law$size) > 1 && length(law$size) != count) {
    abort_input(
      "This distribution has ", length(law$size), " sizes, one for each value, but `", name,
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
  cpp_density(x, at, log)
}

#' @rdname distribution
#' @export
cdf <- function(x, ...) UseMethod("cdf")

#' @rdname distribution
#' @export
cdf.yudo_distribution <- function(x, q, lower.tail = TRUE, log.p = FALSE, ...) {
  if (...length() > 0) check_no_dots(...)
  if (missing(q)) abort_missing("q")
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
  if (name == "point_mass") return(paste("point mass at", format_count(x$parameters[[1]])))
  size <- if (length(x$size) == 1) format_count(x$size) else "one for each value"
  trials <- if (!is.null(x$size)) paste(", size =", size)
  paste0(name, "(", format_point(x$parameters, check_digits(digits)), trials, ")")
}

#' @export
print.yudo_distribution <- function(x, digits = getOption("digits"), ...) {
  cat("Distribution: ", format(x, digits = digits), "\n", sep = "")
  invisible(x)
}
