# Intervals for a regression whose columns are nearly collinear, as a timestamp is with the
# intercept. The fit keeps its digits, but a sum over its coefficients or their covariances does
# not. So the intervals are those of the same model, with each such column less its regression on
# the earlier ones.

# That model's fit, or else the fit as it is. The new one has `bases`: for each predictor, NULL or
# the matrix by which its columns were multiplied.
centred_fit <- function(fit) {
  pivot <- least_pivot(fit)
  if (pivot > 1e-7) return(fit)
  model <- fit$model
  bases <- lapply(seq_along(model$regression$predictors), centring_basis, model)
  if (all(lengths(bases) == 0)) return(fit)
  model$regression$predictors <- in_bases(regression_rows(fit, NULL), bases)$predictors
  again <- tryCatch(fit_regression(model), yudo_error = function(e) NULL)
  is_same <- isTRUE(all.equal(again$loglik, fit$loglik, tolerance = 1e-6))
  if (!is_same || least_pivot(again) <= 10 * pivot) return(fit)
  again$bases <- bases
  again
}

# The least share of an estimate's variance that the earlier estimates do not explain.
least_pivot <- function(fit) {
  uncertainty <- limiting_uncertainty(fit)
  known <- which(uncertainty$se > 0)
  if (length(known) < 2) return(1)
  correlation <- matrix(uncertainty$correlation, length(uncertainty$se))[known, known]
  tryCatch(min(diag(chol(correlation)))^2, error = function(e) 0)
}

centring_basis <- function(k, model) {
  own <- which(coefficient_owners(model$regression) == k)
  free <- which(own %in% free_index(model))
  if (length(free) < 2) return(NULL)
  x <- columns_in_use(model, model$regression$predictors[[k]])[, free]
  root <- qr.R(qr(x, tol = 0))
  collinear <- diag(root)^2 < 1e-6 * colSums(root^2)
  if (!any(collinear)) return(NULL)
  basis <- diag(length(own))
  basis[free, free[collinear]] <- backsolve(root / diag(root), diag(length(free)))[, collinear]
  basis
}

in_bases <- function(rows, bases) {
  for (k in which(lengths(bases) > 0)) {
    x <- matrix_of(rows$predictors[[k]], rows$count)
    x[] <- x %*% bases[[k]]
    rows$predictors[[k]]$x <- x
  }
  rows
}

# A coefficient of the fit is a linear function of those of the centred fit.
coefficient_limits <- function(fit, chosen, confidence) {
  centred <- if (fit$status == "interior") centred_fit(fit)
  if (is.null(centred$bases)) return(chosen_limits(fit, chosen, confidence))
  owners <- coefficient_owners(fit$model$regression)
  limits <- lapply(chosen$index, function(i) {
    own <- which(owners == owners[i])
    weights <- centred$bases[[owners[i]]][own == i, ]
    if (sum(weights != 0) < 2) return(cpp_parameter_intervals(centred, confidence, i))
    cpp_function_interval(centred, confidence, function(b) sum(weights * b[own]))
  })
  c(chosen["name"], join_limits(limits))
}
