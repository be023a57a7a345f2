#' The multivariate normal
#'
#' `mle_mvnormal()` fits a mean vector and a covariance matrix to the rows of a matrix, as
#' `mle_fit(x, "mvnormal")` does. `distribution("mvnormal", mean = , sigma = )` makes the
#' distribution, for `density()`, `simulate()`, [joint_density()] and [integrate_density()].
#' `likelihood(x, "mvnormal")` is a function of one `mean` vector and one `sigma` matrix.
#'
#' With k variables, `mean` is a numeric vector of length k, and `sigma` a symmetric, positive
#' definite k by k matrix. The density at x is `exp(-q / 2) / sqrt(det(2 * pi * sigma))`, where q is
#' `mahalanobis(x, mean, sigma)`.
#'
#' The estimates are the weighted mean and the covariance with divisor n. They take one pass over
#' the data, in centred blocks, so a large offset costs no digits. If some combination of columns is
#' constant, to within rounding error, the covariance is singular and there is no maximum: the
#' `yudo_error_no_mle` names those columns.
#'
#' Standard errors are exact for the observed Fisher information: the variance of a mean is
#' `sigma[i, i] / n`, and that of `sigma[i, j]` is
#' `(sigma[i, i] * sigma[j, j] + sigma[i, j]^2) / n`.
#' `confint()` profiles each entry in the model of its own one or two columns, which is the same as
#' profiling it in the whole.
#'
#' Anything that needs a single ordered variable is refused with a `yudo_error_input`: censoring,
#' truncation, `cdf()`, `quantile()`, `predict()`, residuals, tests of fit and the bootstrap. So are
#' `update()`, `profile()`, and grids, derivatives and integrals of the likelihood.
#'
#' @param x For `mle_mvnormal()`, a numeric matrix or data frame with a row for each observation and
#'   at most 2,000 columns. Otherwise a distribution.
#' @param ... For `mle_mvnormal()`, `weights`, `fixed` and `na.rm`, as in [mle_fit()]. `fixed` may
#'   give the whole of `mean`, of `sigma`, or both. The methods take nothing here.
#' @param at A numeric matrix or data frame with a column for each variable, or a vector: one point.
#'   If both it and the distribution name the variables, they are matched by name.
#' @param object A distribution, or a fit.
#' @param log A flag: whether to give the logarithm.
#' @param nsim A whole number of rows or, from a fit, of samples: at most 1e9 values in all.
#' @inheritParams distribution
#' @return `mle_mvnormal()` gives a fit, with the fields `mean` and `sigma`, for the methods in
#'   [fit_methods]. `coef()` has the means, such as `mean[a]`, and then the lower triangle of the
#'   covariance, such as `sigma[b,a]`; `vcov()` covers at most 5,000 of them at once. `density()`
#'   gives a value for each row. `simulate()` gives a matrix of `nsim` rows from a distribution, and
#'   from a fit a data frame of `nsim` samples, each a matrix.
#' @examples
#' fit <- mle_mvnormal(trees)
#' fit
#' confint(fit, "sigma[Volume,Girth]")
#'
#' d <- distribution("mvnormal", mean = c(0, 0), sigma = rbind(c(1, 0.8), c(0.8, 1)))
#' density(d, c(1, 1))
#' integrate_density(d)
#' likelihood(simulate(d, 10, seed = 1), "mvnormal")(mean = c(0, 0), sigma = diag(2), log = TRUE)
#' @seealso [plot.yudo_mvnormal()]
#' @family fitting
#' @order 1
#' @export
mle_mvnormal <- function(x, ...) {
  if (missing(...) && !missing(x) && is.matrix(x)) return(fit_mvnormal(mvnormal_model(x)))
  fit_as("mvnormal", x, ...)
}

most_variables <- 2000

is_mvnormal <- function(family) is.character(family) && isTRUE(family == "mvnormal")

abort_multivariate <- function() {
  abort_input(
    "This is for families of one variable, and not for the multivariate normal. See ?mle_mvnormal ",
    "for what that can do, or choose one column and the normal family."
  )
}

mvnormal_outline <- list(
  name = "mvnormal", parameters = c("mean", "sigma"), second_spelling = c("", ""), power = c(1, 1)
)

mvnormal_distribution <- function(values, size) {
  if (!is.null(size)) abort_input("`size` is a number of trials, which mvnormal does not have.")
  variables <- names(values[["mean"]])
  if (is.null(variables)) variables <- colnames(values[["sigma"]])
  count <- max(1, length(values[["mean"]]))
  check_count(count, "the length of `mean`", least = 1, most = most_variables)
  new_mvnormal(check_mvnormal_point(values, "distribution()", variables, count, c("mean", "sigma")))
}

new_mvnormal <- function(parameters) {
  d <- new_distribution("mvnormal", parameters)
  class(d) <- c("yudo_mvnormal", class(d))
  d
}

#' @rdname mle_mvnormal
#' @export
density.yudo_mvnormal <- function(x, at, log = FALSE, ...) {
  check_no_dots(...)
  cpp_mvnormal_density(x$parameters, check_rows(at, "at", x), check_flag(log, "log"))
}

#' @rdname mle_mvnormal
#' @export
simulate.yudo_mvnormal <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  mean <- object$parameters$mean
  nsim <- check_count(nsim, "nsim", most = largest_result %/% length(mean))
  seed <- random_seed(seed)
  x <- cpp_mvnormal_simulate(object$parameters, nsim * length(mean), seed)
  dim(x) <- c(nsim, length(mean))
  colnames(x) <- names(mean)
  x
}

#' @export
cdf.yudo_mvnormal <- function(x, ...) { # nolint: object_name_linter.
  abort_input("For the probability of a box under a multivariate normal, use integrate_density().")
}

#' @export
quantile.yudo_mvnormal <- function(x, ...) abort_multivariate()

#' @export
format.yudo_mvnormal <- function(x, ...) {
  paste0("mvnormal(", count_of(length(x$parameters$mean), "variable"), ")")
}

#' @export
print.yudo_mvnormal <- function(x, digits = getOption("digits"), ...) {
  NextMethod()
  for (name in names(x$parameters)) {
    cat("\n", name, ":\n", sep = "")
    print(x$parameters[[name]], digits = digits)
  }
  invisible(x)
}
