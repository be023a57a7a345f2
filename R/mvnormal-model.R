# A multivariate normal model holds the rows in use, `x`, with their `weights`; their `moments`; and
# the parameters that are `fixed`. For the methods that all fits share, its parameters are the
# entries of the mean and of the covariance's lower triangle, and `held` is over those.
mvnormal_model <- function(x, weights = NULL, fixed = NULL, skip_missing = FALSE) {
  units <- if (!missing(x)) column_units(x)
  x <- check_matrix(x, "x")
  if (length(x) == 0 || dim(x)[2] > most_variables) {
    check_count(ncol(x), "the number of columns in `x`", least = 1, most = most_variables)
    abort_input("`x` has no rows.")
  }
  if (!is.double(x)) storage.mode(x) <- "double"
  model <- list(family = "mvnormal", x = x)
  model$units <- units
  if (!is.null(weights)) model$weights <- check_weights(weights, nrow(x))
  check_flag(skip_missing, "na.rm")
  model <- with_moments(model, skip_missing)
  if (is.null(fixed)) model else fix_parameters(model, fixed)
}

check_plain_rows <- function(x, size, truncation) {
  if (!is.null(size) || !is.null(truncation) || !missing(x) && inherits(x, "Surv")) {
    abort_input("The mvnormal family takes no `size`, no `truncation` and no censored values.")
  }
}

# Clean data are read once. Anything amiss shows in the moments, and is then looked for.
with_moments <- function(model, skip_missing) {
  weights <- model$weights
  moments <- if (is.null(weights) || isTRUE(min(weights) > 0)) cpp_moments(model$x, weights)
  if (is.null(moments) || !is.finite(sum(moments$mean, moments$nobs))) {
    model <- rows_in_use(model, skip_missing)
    moments <- cpp_moments(model$x, model$weights)
  }
  if (!all(is.finite(moments$sigma))) {
    abort("numeric", "The covariance of `x` is too large for a double. Rescale the columns.")
  }
  c(model, list(moments = moments, nobs = moments$nobs))
}

rows_in_use <- function(model, skip_missing) {
  check_well_formed(model)
  weights <- if (is.null(model$weights)) rep(1, nrow(model$x)) else model$weights
  counted <- is.na(weights) | weights > 0
  missing <- is.na(weights) | !stats::complete.cases(model$x)
  if (!skip_missing) {
    rule <- "every row must be known. Use `na.rm = TRUE` to leave such rows out"
    reject_first(weights, is.na(weights), "weights", rule)
    reject_cell(model$x, is.na(model$x) & counted, rule)
  }
  used <- counted & !missing
  reject_cell(model$x, is.infinite(model$x) & used, "values must be finite")
  if (!any(used)) abort_input("`x` has no rows left: every one is missing or has `weights` of 0.")
  model$x <- model$x[used, , drop = FALSE]
  model$weights <- model$weights[used]
  model
}

reject_cell <- function(x, bad, rule) {
  if (!any(bad)) return(invisible())
  row <- which(rowSums(bad) > 0)[1]
  column <- which(bad[row, ])[1]
  abort_input(
    "`x` has the value ", x[row, column], " in row ", row, ", ", name_columns(column, colnames(x)),
    ", but ", rule, "."
  )
}

fix_mvnormal <- function(model, fixed) {
  count <- ncol(model$x)
  point <- check_mvnormal_point(fixed, "`fixed`", colnames(model$x), count)
  model$fixed[names(point)] <- point
  whole <- list(mean = rep(NA_real_, count), sigma = matrix(NA_real_, count, count))
  whole[names(model$fixed)] <- model$fixed
  model$held <- entries_of(whole, mvnormal_spec(model))
  model
}

# Each parameter's `row` and `column` in the covariance. The column of a mean is NA.
mvnormal_spec <- function(model) {
  count <- ncol(model$x)
  given <- if (is.null(colnames(model$x))) character(count) else colnames(model$x)
  labels <- make.unique(as.character(ifelse(nzchar(given), given, seq_len(count))))
  row <- sequence(count:1, from = seq_len(count))
  column <- rep.int(seq_len(count), count:1)
  names <- c(sprintf("mean[%s]", labels), sprintf("sigma[%s,%s]", labels[row], labels[column]))
  list(
    name = "mvnormal", parameters = names, second_spelling = character(length(names)),
    power = rep(1, length(names)), row = c(seq_len(count), row), column = c(rep(NA, count), column)
  )
}

# The names in `parm`, with "mean" and "sigma" replaced by those of their entries.
expand_blocks <- function(parm, model) {
  entries <- mvnormal_spec(model)$parameters
  expand <- function(name) {
    if (name %in% c("mean", "sigma")) entries[startsWith(entries, name)] else name
  }
  as.character(unlist(lapply(parm, expand)))
}

entries_of <- function(parameters, spec) {
  sigma <- parameters$sigma
  stats::setNames(c(parameters$mean, sigma[lower.tri(sigma, diag = TRUE)]), spec$parameters)
}

free_blocks <- function(model) setdiff(c("mean", "sigma"), names(model$fixed))

mvnormal_likelihood_at <- function(model, values, log) {
  free <- free_blocks(model)
  if (length(free) == 1 && length(values) == 1 && is.null(names(values))) names(values) <- free
  point <- check_mvnormal_point(values, "the call", colnames(model$x), ncol(model$x), free)
  loglik <- cpp_mvnormal_log_likelihood(c(point, model$fixed), model$moments)
  if (check_flag(log, "log")) loglik else exp(loglik)
}
