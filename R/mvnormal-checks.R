# Checks of the multivariate normal's parameters and rows.

# Where each of the `count` variables is among the `given` ones: by name if both sides have names.
match_columns <- function(given, given_count, variables, count, name) {
  if (given_count != count) {
    abort_input("`", name, "` is for ", count_of(given_count, "variable"), ", and not ", count, ".")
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
  fixed <- if (!is.null(needed)) setdiff(names(values), needed)
  if (length(fixed) > 0) abort_input("`", fixed[1], "` in ", argument, " is set by `fixed`.")
  checks <- list(mean = check_mean, sigma = check_sigma)
  given <- intersect(names(checks), names(values))
  Map(function(check, value) check(value, variables, count), checks[given], values[given])
}

check_rows <- function(x, name, d) {
  if (missing(x)) abort_missing(name)
  mean <- d$parameters$mean
  if (length(dim(x)) < 2 && length(mean) > 1) {
    x <- with_unit(matrix(check_values(x, name), 1, dimnames = list(NULL, names(x))), unit_of(x))
  }
  x <- check_matrix(x, name, d$units)
  position <- match_columns(colnames(x), ncol(x), names(mean), length(mean), name)
  if (is.unsorted(position)) x <- x[, position, drop = FALSE]
  if (!is.double(x)) storage.mode(x) <- "double"
  x
}
