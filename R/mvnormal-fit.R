# The multivariate normal's fit, and what the methods that all fits share need of it.

fit_mvnormal <- function(model) {
  fit <- model$moments[c("mean", "sigma")]
  fixed <- model$fixed
  if (!is.null(fixed)) {
    fit[names(fixed)] <- fixed
    if (is.null(fixed$sigma)) fit$sigma <- fit$sigma + tcrossprod(model$moments$mean - fit$mean)
  }
  loglik <- cpp_mvnormal_log_likelihood(fit, model$moments)
  if (is.na(loglik)) abort_singular(fit, model)
  fit <- c(fit, list(
    loglik = loglik, nobs = model$nobs, status = "interior", model = model, format = format_version
  ))
  class(fit) <- c("yudo_mvnormal_fit", "yudo_fit")
  fit
}

# The fit with the `estimate` and `se` of each entry, which can run to millions.
with_entries <- function(fit) {
  sd <- sqrt(diag(fit$sigma))
  scales <- tcrossprod(sd)
  se <- list(mean = sd, sigma = scales * sqrt(1 + (fit$sigma / scales)^2))
  spec <- mvnormal_spec(fit$model)
  fit$estimate <- entries_of(fit, spec)
  fit$se <- replace(entries_of(se, spec) / sqrt(fit$nobs), !is.na(fit$model$held), NA)
  fit
}

abort_singular <- function(estimate, model) {
  tiny <- which(diag(estimate$sigma) < .Machine$double.xmin)
  constant <- vapply(tiny, function(j) all(model$x[, j] == estimate$mean[j]), TRUE)
  if (!all(constant)) {
    where <- name_columns(tiny[!constant], colnames(model$x))
    abort("numeric", "The variance of ", where, " is too small for a double. Rescale it.")
  }
  dependent <- if (length(tiny) > 0) tiny else dependent_columns(estimate)
  state <- if (length(tiny) > 0) "constant" else "linearly dependent"
  few_rows <- (if (is_chunked(model)) model$nobs else nrow(model$x)) <= ncol(model$x)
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

# The limits of the parameters at `index`.
mvnormal_limits <- function(fit, index, confidence) {
  spec <- mvnormal_spec(fit$model)
  join_limits(lapply(index, function(k) {
    i <- spec$row[k]
    j <- spec$column[k]
    if (!is.na(j) && i != j) return(covariance_limits(fit, c(i, j), confidence))
    # Two rows have the column's moments, which are all that its likelihood depends on.
    centre <- fit$model$moments$mean[[i]]
    rows <- c(-1, 1) * sqrt(fit$model$moments$sigma[i, i])
    whole <- list(mean = fit$mean[[i]] - centre, var = fit$sigma[i, i])
    fixed <- whole[c("mean", "sigma") %in% names(fit$model$fixed)]
    column <- mle_normal(rows, weights = rep(fit$nobs / 2, 2), fixed = fixed)
    if (!is.na(j)) return(parameter_limits(column, "var", confidence))
    limits <- parameter_limits(column, "mean", confidence)
    replace(limits, c("lower", "upper"), list(centre + limits$lower, centre + limits$upper))
  }))
}

# In units of the pair's fitted sds, their covariance is (u - v) / 2, where u and v are the
# variances of their sum and difference over root 2. By symmetry those two stay uncorrelated along
# the profile, so they count as two normal samples.
covariance_limits <- function(fit, pair, confidence) {
  scale <- prod(sqrt(diag(fit$sigma)[pair]))
  r <- fit$sigma[pair[1], pair[2]] / scale
  loglik <- function(u, v) -fit$nobs / 2 * (log(u) + (1 + r) / u + log(v) + (1 - r) / v)
  halves <- mle_fit(custom_likelihood(loglik, start = c(u = 1 + r, v = 1 - r), lower = 0))
  limits <- cpp_function_interval(halves, confidence, function(theta) (theta[1] - theta[2]) / 2)
  replace(limits, 1:2, list(scale * limits$lower, scale * limits$upper))
}

#' @rdname mle_mvnormal
#' @export
simulate.yudo_mvnormal_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  rows <- check_whole_weights(object)$nobs
  simulate_samples(nsim, rows * length(object$mean), seed, function(nsim) {
    replicate(nsim, simulate(fitted_distribution(object), rows), simplify = FALSE)
  })
}

#' @export
print.yudo_mvnormal_fit <- function(x, digits = 5, ...) {
  digits <- check_digits(digits)
  print_heading(x)
  means <- lapply(with_entries(x)[c("estimate", "se")], `[`, seq_along(x$mean))
  print_estimates(cbind(means$estimate, means$se), digits)
  if (is.null(x$model$fixed$sigma)) {
    writeLines(gettext("Covariance (sigma), with divisor n:"))
  } else {
    writeLines(gettext("Covariance (sigma):"))
  }
  print(x$sigma, digits = digits)
  cat("\n")
  print_fixed(x$model)
  print_logs(gettext("Log-likelihood"), x$loglik, digits)
  invisible(x)
}
