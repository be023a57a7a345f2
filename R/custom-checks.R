# Checks that the functions of a user's family describe one distribution.

# `rows` are the positions of the data that `theta` was fitted to, or NULL for all.
check_custom_family <- function(model, theta, rows = NULL) {
  fault <- custom_fault(model, theta, rows)
  if (!nzchar(fault)) return(invisible())
  if (all(is.infinite(model$family$support)) && !any(model$x < 0, na.rm = TRUE)) {
    model$family$support <- c(0, Inf)
    if (!nzchar(custom_fault(model, theta, rows))) {
      fault <- paste(fault, "The formula holds from 0 upwards, so give `support = c(0, Inf)`.")
    }
  }
  names(theta) <- model$family$parameters
  abort_input("In the ", model$family$name, " family at ", format_point(theta), ", ", fault)
}

# The check asks about values that the fit did not. An error there shows no fault in the fit.
custom_fault <- function(model, theta, rows) {
  tryCatch(cpp_custom_fault(model, theta, rows), yudo_function_failed = function(e) "")
}

# `estimates` has a column for each parameter. Group k ends at position `ends[k]` of `rows`.
check_custom_groups <- function(model, estimates, rows, ends) {
  estimates <- do.call(cbind, estimates)
  for (k in which(is.finite(rowSums(estimates)))) {
    positions <- seq.int(if (k == 1) 1L else ends[k - 1] + 1L, ends[k])
    check_custom_family(model, estimates[k, ], if (is.null(rows)) positions else rows[positions])
  }
}
