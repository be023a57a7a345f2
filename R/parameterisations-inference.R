# Estimates, intervals and bootstrap replicates for names from any of a family's parameterisations,
# whichever one the fit is in.

# Whether `parm` has a name from another parameterisation than the fit's own.
needs_other <- function(fit, parm) {
  is.character(parm) && has_other_names(model_spec(.subset2(fit, "model")), parm)
}

# The estimates of any parameters of a fit, with their standard errors and correlations.
delta_method <- function(fit, names) {
  read <- parameter_reader(model_spec(fit$model), names)
  free <- free_index(fit$model)
  # Column k is the change in each of `names` for one standard error of free parameter k.
  steps <- vapply(free, function(k) {
    if (!is.na(fit$se[k])) return(c(read(fit$estimate, along = k, step = fit$se[k])))
    ifelse(read(fit$estimate, along = k) %in% 0, 0, NA_real_)
  }, numeric(length(names)))
  steps <- matrix(steps, nrow = length(names))
  units <- apply(abs(steps), 1, max, 0) # so that no square overflows
  steps <- steps / units
  among_free <- matrix(fit$correlation, length(fit$estimate))[free, free, drop = FALSE]
  covariance <- steps %*% tcrossprod(replace(among_free, is.na(among_free), 0), steps)
  spread <- sqrt(diag(covariance))
  correlation <- covariance / tcrossprod(spread)
  diag(correlation) <- spread / spread
  dimnames(correlation) <- list(names, names)
  list(
    estimate = c(read(fit$estimate)), se = nan_as_na(units * spread),
    correlation = nan_as_na(correlation)
  )
}

nan_as_na <- function(x) replace(x, is.nan(x), NA)

# What coef() and vcov() give for names from any parameterisations, in any mixture.
estimates_across <- function(fit, parm) {
  check_across(parm, fit$model)
  found <- delta_method(reparameterise(fit, parm), parm)
  for (k in if (fit$status == "boundary") seq_along(parm)) {
    alone <- delta_method(reparameterise(fit, parm[k]), parm[k])
    found$estimate[k] <- alone$estimate
    found$se[k] <- alone$se
    found$correlation[k, k] <- alone$correlation
  }
  found$estimate <- stats::setNames(found$estimate, parm)
  found
}

# What confint() gives for such names. A parameter that shares no parameterisation with the fixed
# ones is a function of the free ones.
limits_across <- function(fit, parm, confidence) {
  check_across(parm, fit$model)
  parts <- lapply(parm, function(name) {
    own <- reparameterise(fit, name)
    spec <- model_spec(own$model)
    if (!has_other_names(spec, name)) return(parameter_limits(own, name, confidence))
    read <- parameter_reader(spec, name)
    limits <- cpp_function_interval(own, confidence, function(theta) read(theta)[[1]])
    range <- parameter_range(own$model, name)
    replace(limits, 1:2, list(max(limits$lower, range[1]), min(limits$upper, range[2])))
  })
  c(list(name = parm), join_limits(parts))
}

# The replicates of such names, a column for each. Where a replicate at a boundary has lost one, as
# the shapes (Inf, Inf) have lost their mean, the same samples are fitted again.
replicates_across <- function(boot, parm) {
  fit <- boot$fit
  check_across(parm, fit$model)
  values <- parameter_reader(model_spec(fit$model), parm)(boot$estimates)
  for (name in parm[colSums(is.na(values) & boot$status != "failed") > 0]) {
    model <- reparameterise(fit$model, name)
    if (identical(model$family, fit$model$family)) next
    if (is.null(boot$seed)) {
      abort_input("This bootstrap has no `", name, "` for some replicates. Run mle_boot() again.")
    }
    found <- refit_again(boot, model)$estimates
    values[, parm == name] <- found[, match(name, colnames(found))]
  }
  stats::setNames(lapply(seq_along(parm), function(k) unname(values[, k])), parm)
}

# Refuses the names that are unknown or fixed.
check_across <- function(parm, model) {
  own <- parm[!parm %in% model_spec(model)$other_names]
  match_free(own, model, "`parm`", every = FALSE)
  if (length(free_index(model)) == 0) abort_input("Every parameter is fixed, so `parm` is too.")
}
