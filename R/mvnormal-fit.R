# A multivariate normal model holds the rows in use, `x`, with their `weights`; their `moments`; and
# the parameters that are `fixed`. For the methods that all fits share, its parameters are the
# entries of the mean and of the covariance's lower triangle, and `held` is over those.
mvnormal_model <- function(x, size, weights, truncation, fixed, skip_missing) {
  if (!is.null(size) || !is.null(truncation) || !missing(x) && inherits(x, "Surv")) {
    abort_input("The mvnormal family takes no `size`, no `truncation` and no censored values.")
  }
  x <- check_matrix(x, "x")
  check_count(ncol(x), "the number of columns in `x`", least = 1, most = most_variables)
  if (nrow(x) == 0) abort_input("`x` has no rows.")
  if (!is.double(x)) storage.mode(x) <- "double"
  model <- list(family = "mvnormal", x = x)
  if (!is.null(weights)) model$weights <- check_weights(weights, nrow(x))
  check_flag(skip_missing, "na.rm")

  # Clean data are read once. Anything amiss shows in the moments, and is then looked for.
  moments <- if (isTRUE(min(model$weights, 1) > 0)) cpp_moments(x, model$weights)
  if (is.null(moments) || !is.finite(sum(moments$mean, moments$nobs))) {
    model <- rows_in_use(model, skip_missing)
    moments <- cpp_moments(model$x, model$weights)
  }
  if (!all(is.finite(moments$sigma))) {
    abort("numeric", "The covariance of `x` is too large for a double. Rescale the columns.")
  }
  names(moments$mean) <- colnames(x)
  moments$sigma <- matrix(moments$sigma, ncol(x))
  if (!is.null(colnames(x))) dimnames(moments$sigma) <- list(colnames(x), colnames(x))
  model$moments <- moments
  model$nobs <- moments$nobs
  if (is.null(fixed)) model else hold(model, fixed)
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

hold_mvnormal <- function(model, fixed) {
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

fit_mvnormal <- function(model) {
  estimate <- model$moments[c("mean", "sigma")]
  estimate[names(model$fixed)] <- model$fixed
  if (is.null(model$fixed$sigma)) {
    estimate$sigma <- estimate$sigma + tcrossprod(model$moments$mean - estimate$mean)
    check_not_singular(estimate, model)
  }
  sd <- sqrt(diag(estimate$sigma))
  scales <- tcrossprod(sd)
  se <- list(mean = sd, sigma = scales * sqrt(1 + (estimate$sigma / scales)^2))
  spec <- mvnormal_spec(model)
  fit <- c(estimate, list(
    estimate = entries_of(estimate, spec), se = entries_of(se, spec) / sqrt(model$nobs),
    loglik = cpp_mvnormal_log_likelihood(estimate, model$moments), nobs = model$nobs,
    status = "interior", law = new_mvnormal(estimate), model = model, format = cpp_format()
  ))
  fit$se[!is.na(model$held)] <- NA
  class(fit) <- c("yudo_mvnormal_fit", "yudo_fit")
  fit
}

check_not_singular <- function(estimate, model) {
  tiny <- which(diag(estimate$sigma) < .Machine$double.xmin)
  constant <- vapply(tiny, function(j) all(model$x[, j] == estimate$mean[j]), TRUE)
  if (!all(constant)) {
    where <- name_columns(tiny[!constant], colnames(model$x))
    abort("numeric", "The variance of ", where, " is too small for a double. Rescale it.")
  }
  dependent <- if (length(tiny) > 0) tiny else dependent_columns(estimate)
  if (length(dependent) == 0) return(invisible())
  state <- if (length(tiny) > 0) "constant" else "linearly dependent"
  few_rows <- nrow(model$x) <= ncol(model$x)
  abort(
    "no_mle", "The likelihood has no maximum: the covariance is singular, because ",
    name_columns(dependent, colnames(model$x)), if (length(dependent) == 1) " is " else " are ",
    state, ". ", if (few_rows) "There must be more rows than columns." else "Leave one out."
  )
}

# Of the estimates at `index`, by Isserlis's theorem. Means are independent of covariances.
mvnormal_correlation <- function(fit, index) {
  check_count(length(index), "the number of parameters asked for", most = 5000)
  spec <- mvnormal_spec(fit$model)
  r <- unname(stats::cov2cor(fit$sigma))
  i <- spec$row[index]
  j <- spec$column[index]
  is_mean <- is.na(j)
  result <- r[i, i, drop = FALSE] * r[j, j] + r[i, j] * r[j, i]
  result[is.na(result)] <- 0
  result[is_mean, is_mean] <- r[i[is_mean], i[is_mean]]
  result / sqrt(tcrossprod(diag(result)))
}

# Profile limits for the parameters at `index`, as a matrix with a row for each.
mvnormal_limits <- function(fit, index, level) {
  spec <- mvnormal_spec(fit$model)
  t(vapply(index, function(k) {
    i <- spec$row[k]
    j <- spec$column[k]
    if (!is.na(j) && i != j) return(covariance_limits(fit, c(i, j), level))
    whole <- list(mean = fit$mean[[i]], var = fit$sigma[i, i])
    fixed <- whole[c("mean", "sigma") %in% names(fit$model$fixed)]
    column <- mle_normal(fit$model$x[, i], weights = fit$model$weights, fixed = fixed)
    c(confint(column, if (is.na(j)) "mean" else "var", level))
  }, c(0, 0)))
}

# In units of the pair's fitted sds, their covariance is (u - v) / 2, where u and v are the
# variances of their sum and difference over root 2. By symmetry those two stay uncorrelated along
# the profile, so they count as two normal samples.
covariance_limits <- function(fit, pair, level) {
  scale <- prod(sqrt(diag(fit$sigma)[pair]))
  r <- fit$sigma[pair[1], pair[2]] / scale
  loglik <- function(u, v) -fit$nobs / 2 * (log(u) + (1 + r) / u + log(v) + (1 - r) / v)
  halves <- mle_fit(custom_likelihood(loglik, start = c(u = 1 + r, v = 1 - r), lower = 0))
  limits <- function_interval(halves, function(u, v) (u - v) / 2, level)
  scale * c(limits$lower, limits$upper)
}

#' @rdname mle_mvnormal
#' @export
simulate.yudo_mvnormal_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  rows <- check_whole_weights(object)$nobs
  simulate_samples(nsim, rows * length(object$mean), seed, function(nsim) {
    replicate(nsim, simulate(object$law, rows), simplify = FALSE)
  })
}

#' @export
print.yudo_mvnormal_fit <- function(x, digits = 5, ...) {
  check_count(digits, "digits", least = 1, most = 15)
  print_heading(x)
  means <- seq_along(x$mean)
  print_estimates(cbind(Estimate = x$estimate[means], `Std. error` = x$se[means]), digits)
  cat("Covariance (sigma)", if (is.null(x$model$fixed$sigma)) ", with divisor n", ":\n", sep = "")
  print(x$sigma, digits = digits)
  cat("\n")
  print_held(x$model)
  cat("Log-likelihood: ", format(x$loglik, digits = digits + 2), "\n", sep = "")
  invisible(x)
}
