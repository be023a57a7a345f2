#' The multivariate normal
#'
#' `mle_mvnormal()` fits a mean vector and a covariance matrix to the rows of a matrix, as
#' `mle_fit(x, "mvnormal")` does. `distribution("mvnormal", mean = , sigma = )` makes the law, for
#' `density()`, `simulate()`, [joint_density()] and [integrate_density()]. `likelihood(x,
#' "mvnormal")` is a function of one `mean` vector and one `sigma` matrix.
#'
#' The estimates are the weighted mean and the covariance with divisor n. They take one pass over
#' the data, in centred blocks, so a large offset costs no digits. If some combination of columns is
#' constant, to within rounding error, the covariance is singular and there is no maximum: the
#' `yudo_error_no_mle` names those columns.
#'
#' Standard errors are exact for the observed information: the variance of a mean is
#' `sigma[i, i] / n`, and that of `sigma[i, j]` is
#' `(sigma[i, i] * sigma[j, j] + sigma[i, j]^2) / n`.
#' `confint()` profiles each entry in the model of its own one or two columns, which is the same as
#' profiling it in the whole.
#'
#' What needs a single ordered variable is refused with a `yudo_error_input`: censoring, truncation,
#' `cdf()`, `quantile()`, residuals, tests of fit and the bootstrap. So are grids, derivatives and
#' integrals of the likelihood.
#'
#' @param x For `mle_mvnormal()`, a numeric matrix or data frame with a row for each observation and
#'   at most 2,000 columns. Otherwise a distribution.
#' @param ... For `mle_mvnormal()`, `weights`, `fixed` and `na.rm`, as in [mle_fit()]. `fixed` may
#'   hold the whole of `mean`, of `sigma`, or both. The methods take nothing here.
#' @param at A numeric matrix or data frame with a column for each variable, or a vector: one point.
#'   If both it and the law name the variables, they are matched by name.
#' @param object A distribution, or a fit.
#' @param log A flag: whether to give the logarithm.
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
#' @family fitting
#' @export
mle_mvnormal <- function(x, ...) mle_fit(x, "mvnormal", ...)

most_variables <- 2000

is_mvnormal <- function(family) is.character(family) && family == "mvnormal"

abort_multivariate <- function() {
  abort_input(
    "This is for families of one variable, and not for the multivariate normal. See ?mle_mvnormal ",
    "for what that can do, or choose one column and the normal family."
  )
}

# A numeric matrix, not copied if it is one already. A vector is one column.
check_matrix <- function(x, name) {
  if (missing(x)) abort_missing(name)
  if (is.data.frame(x)) {
    values <- unlist(Map(check_values, x, paste0(name, "$", names(x))), use.names = FALSE)
    return(matrix(as.double(values), nrow(x), length(x), dimnames = list(NULL, names(x))))
  }
  if (length(dim(x)) != 2) return(matrix(check_values(x, name)))
  if (!is.numeric(x) || inherits(x, c("Surv", "integer64", "table"))) {
    kind <- if (is.object(x)) describe_value(x) else paste("of type", typeof(x))
    abort_input("`", name, "` must be a matrix of numbers, but is ", kind, ".")
  }
  if (is.object(x)) matrix(as.vector(x), nrow(x), ncol(x), dimnames = dimnames(x)) else x
}

# Where each of the `count` variables is among the `given` ones: by name if both sides have names.
match_columns <- function(given, given_count, variables, count, name) {
  if (given_count != count) {
    abort_input("`", name, "` is for ", given_count, " variables, but there are ", count, ".")
  }
  if (is.null(given) || is.null(variables) || identical(given, variables)) return(seq_len(count))
  position <- match(variables, given)
  if (anyNA(position) || anyDuplicated(position)) {
    abort_input(
      "`", name, "` names the variables ", enumerate(given), ", but they are ",
      enumerate(variables), ". Use those names, or none."
    )
  }
  position
}

check_mean <- function(mean, variables, count) {
  values <- check_doubles(mean, "mean")
  reject_first(values, !is.finite(values), "mean", "it must be finite")
  values <- values[match_columns(names(mean), length(values), variables, count, "mean")]
  stats::setNames(values, variables)
}

check_sigma <- function(sigma, variables, count) {
  sigma <- check_matrix(sigma, "sigma")
  if (nrow(sigma) != ncol(sigma)) {
    abort_input("`sigma` is ", nrow(sigma), " by ", ncol(sigma), ", but must be a square matrix.")
  }
  reject_first(sigma, !is.finite(sigma), "sigma", "it must be finite")
  scales <- tcrossprod(sqrt(abs(diag(sigma))))
  reject_first(sigma, abs(sigma - t(sigma)) > 1e-10 * scales, "sigma", "it must be symmetric")
  position <- match_columns(colnames(sigma), ncol(sigma), variables, count, "sigma")
  sigma <- (sigma / 2 + t(sigma) / 2)[position, position, drop = FALSE]
  dimnames(sigma) <- if (!is.null(variables)) list(variables, variables)
  dependent <- dependent_columns(list(mean = numeric(count), sigma = sigma))
  if (length(dependent) > 0) {
    where <- name_columns(dependent, variables)
    abort_input("`sigma` must be positive definite, but is not so in ", where, ".")
  }
  sigma
}

dependent_columns <- function(parameters) cpp_mvnormal_dependent(parameters) + 1

name_columns <- function(index, variables) {
  named <- !is.null(variables) && all(nzchar(variables[index]))
  listed <- if (named) enumerate(variables[index]) else enumerate(index, quote = "")
  paste(if (length(index) == 1) "column" else "columns", listed)
}

# The `values` of exactly the parameters `needed`, or of any if that is NULL, in the usual order.
check_mvnormal_point <- function(values, argument, variables, count, needed = NULL) {
  if (length(values) > 0) match_parameters(names(values), mvnormal_outline, argument)
  absent <- setdiff(needed, names(values))
  if (length(absent) > 0) abort_input("Give ", enumerate(absent), " in ", argument, ".")
  held <- if (!is.null(needed)) setdiff(names(values), needed)
  if (length(held) > 0) abort_input("`", held[1], "` in ", argument, " is held by `fixed`.")
  checks <- list(mean = check_mean, sigma = check_sigma)
  given <- intersect(names(checks), names(values))
  Map(function(check, value) check(value, variables, count), checks[given], values[given])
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
  law <- new_distribution("mvnormal", parameters)
  class(law) <- c("yudo_mvnormal", class(law))
  law
}

check_rows <- function(x, name, law) {
  if (missing(x)) abort_missing(name)
  mean <- law$parameters$mean
  if (length(dim(x)) < 2 && length(mean) > 1) {
    x <- matrix(check_values(x, name), 1, dimnames = list(NULL, names(x)))
  }
  x <- check_matrix(x, name)
  position <- match_columns(colnames(x), ncol(x), names(mean), length(mean), name)
  if (is.unsorted(position)) x <- x[, position, drop = FALSE]
  if (!is.double(x)) storage.mode(x) <- "double"
  x
}

#' @rdname mle_mvnormal
#' @export
density.yudo_mvnormal <- function(x, at, log = FALSE, ...) {
  check_no_dots(...)
  logs <- cpp_mvnormal_log_density(x$parameters, check_rows(at, "at", x))
  logs[is.na(logs)] <- NA
  if (check_flag(log, "log")) logs else exp(logs)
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
  count <- length(x$parameters$mean)
  paste0("mvnormal(", count, if (count == 1) " variable)" else " variables)")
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

# What integrate_problem() takes, for one observation.
mvnormal_problem <- function(d, lower, upper) {
  variables <- names(d$parameters$mean)
  count <- length(d$parameters$mean)
  over <- if (is.null(variables)) paste0("x", seq_len(count)) else variables
  sides <- function(limits, name) {
    values <- check_sides(limits, name, over)
    if (is.null(names(limits))) return(values)
    values[match_columns(names(limits), length(limits), over, count, name)]
  }
  problem <- list(
    distribution = d, over = over, index = seq_len(count), power = rep(1, count),
    lower = sides(lower, "lower"), upper = sides(upper, "upper")
  )
  check_box(problem$lower, problem$upper, over)
  problem
}

integrate_mvnormal <- function(d, n, lower, upper) {
  problem <- mvnormal_problem(d, lower, upper)
  one <- integrate_problem(problem)
  one$draws <- NULL
  if (n == 1) return(one)
  over <- paste0(problem$over, "[", rep(seq_len(n), each = length(problem$over)), "]")
  joint <- c(list(distribution = d, over = over), lapply(problem[c("lower", "upper")], rep, n))
  multiply(list(one), n, joint)
}
