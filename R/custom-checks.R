# Checks that the functions of a user's family describe one distribution.

# `rows` are the positions of the data that `theta` was fitted to, or NULL for all.
check_custom_family <- function(model, theta, rows = NULL) {
  # The check asks about values that the fit did not. An error there shows no fault in the fit.
  fault <- tryCatch(cpp_custom_fault(model, theta, rows), yudo_function_failed = function(e) "")
  if (nzchar(fault)) {
    names(theta) <- model$family$parameters
    abort_input("In the ", model$family$name, " family at ", format_point(theta), ", ", fault)
  }
}

# `estimates` has a column for each parameter. Group k ends at position `ends[k]` of `rows`.
check_custom_groups <- function(model, estimates, rows, ends) {
  estimates <- do.call(cbind, estimates)
  for (k in which(is.finite(rowSums(estimates)))) {
    positions <- seq.int(if (k == 1) 1L else ends[k - 1] + 1L, ends[k])
    check_custom_family(model, estimates[k, ], if (is.null(rows)) positions else rows[positions])
  }
}
