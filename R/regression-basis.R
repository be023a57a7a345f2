# The same regression with orthogonal columns. An adjusted or Wald interval of a function takes its
# derivatives by differences in each coefficient. If those are almost perfectly correlated, as with
# a calendar year and its square, nothing is left of the derivatives when they are combined.

# Differences lose about 1e-5 of an interval's width where the correlations have this rcond().
least_rcond <- 1e-4

# A fit whose columns are each predictor's own times its `basis`, or else the fit as it is.
with_orthogonal_columns <- function(fit) {
  model <- fit$model
  if (!is_regression(model) || fit$status != "interior") return(fit)
  free <- which(!is.na(fit$se) & is.na(fixed_or_free(model)))
  correlation <- matrix(fit$correlation, length(fit$se))[free, free]
  if (length(free) < 2 || rcond(correlation) > least_rcond) return(fit)
  owners <- coefficient_owners(model$regression)
  for (k in unique(owners[free][duplicated(owners[free])])) {
    predictor <- model$regression$predictors[[k]]
    own <- which(owners == k) %in% free
    x <- columns_in_use(model, predictor)[, own]
    predictor$basis <- diag(length(own))
    predictor$basis[own, own] <- backsolve(qr.R(qr(x, tol = 0)), diag(sqrt(nrow(x)), sum(own)))
    model$regression$predictors[[k]] <- in_basis(predictor, predictor$basis, length(model$x))
  }
  unless_other_maximum(model, fit)
}

in_basis <- function(design, basis, count) {
  if (is.null(basis)) return(design)
  x <- matrix_of(design, count)
  design$x <- `colnames<-`(x %*% basis, colnames(x))
  design
}

# The coefficients of the user's own columns, from those of with_orthogonal_columns().
from_basis <- function(coefficients, model) {
  predictors <- model[["regression"]]$predictors
  for (k in which(lengths(lapply(predictors, `[[`, "basis")) > 0)) {
    own <- coefficient_owners(model$regression) == k
    coefficients[own] <- predictors[[k]]$basis %*% coefficients[own]
  }
  coefficients
}

# A fit to just the rows whose predictors are finite, if the rest add nothing to the likelihood, and
# otherwise the fit as it is. Where a first level has only zeros, every coefficient of its factor is
# infinite, and yet this has the other levels' predictors and their standard errors.
without_certain_rows <- function(fit) {
  if (length(fit$limit$directions) == 0) return(fit)
  model <- fit$model
  is_finite <- is.finite(cpp_regression_parameters(fit, NULL, TRUE)[, 1])
  model$weights <- is_finite * if (is.null(model$weights)) 1 else model$weights
  unless_other_maximum(model, fit)
}

# The fit of a model that should be another way to write `fit`.
unless_other_maximum <- function(model, fit) {
  again <- tryCatch(fit_regression(model), yudo_error = function(e) NULL)
  is_same <- !is.null(again) && isTRUE(all.equal(again$loglik, fit$loglik, tolerance = 1e-6))
  if (is_same) again else fit
}
