# Checks that the functions of a user's family describe one distribution.

# `rows` are the positions of the data that `theta` was fitted to, or NULL for all.
check_custom_family <- function(model, theta, rows = NULL) {
  if (is_wrapped(model$family)) return(check_custom_bases(model, theta, rows))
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

# The same for the custom families inside a wrapped one, at the values that each could have given.
check_custom_bases <- function(model, theta, rows) {
  x <- if (is.null(rows)) model$x else model$x[rows]
  parameters <- base_parameters(model$family, theta)
  for (i in which(vapply(model$family$bases, calls_r, NA))) {
    base <- model$family$bases[[i]]
    inside <- x[which(x > base$support[1] & x < base$support[2])]
    if (base$discrete) inside <- round(inside)
    if (length(inside) > 0) check_custom_family(list(family = base, x = inside), parameters[[i]])
  }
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
