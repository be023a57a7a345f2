#' @export
format.yudo_integral <- function(x, digits = 7, ...) {
  digits <- check_digits(digits)
  if (x$method == "importance sampling") digits <- min(digits, 4)
  # The log's own rounding leaves fewer digits the larger it is.
  if (is.finite(x$log_value)) digits <- max(1, min(digits, floor(15 - log10(abs(x$log_value)))))
  format_from_log(x$log_value, digits)
}

#' @export
print.yudo_integral <- function(x, digits = getOption("digits"), ...) {
  cat(describe_integrand(x), ": ", format(x, digits = digits), "\n", sep = "")
  print_region(x$problem)
  if (x$diverges) {
    cat("It diverges as ", x$direction, ".\n", sep = "")
  } else if (x$method != "point") {
    sampled <- x$method == "importance sampling"
    method <- if (is.null(x$points)) x$method else paste("trapezoid rule on", x$points, "points")
    # Digits of the log below the error, such as the 2e-16 of a total of 1, are noise.
    log_value <- round(x$log_value, if (sampled) 4 else 9)
    cat(
      "Log: ", format(log_value, digits = min(15, digits + 3)), "; relative ",
      if (sampled) "standard ", "error ", format(x$rel_error, digits = 2), " (", method, ")\n",
      sep = ""
    )
  }
  invisible(x)
}

has_prior <- function(problem) !is.null(problem$priors) || !is.null(problem$joint_prior)

describe_integrand <- function(x) {
  problem <- x$problem
  if (is.null(problem$model)) {
    joint <- if (is.null(problem$index)) "joint "
    what <- if (x$method == "sum") c("Sum", "mass") else c("Integral", "density")
    return(paste0(what[1], " of the ", joint, what[2], " of ", format(problem$distribution)))
  }
  name <- model_spec(problem$model)$name
  if (x$method == "point") return(paste("The", name, "likelihood at one point"))
  paste0("Integral of the ", name, " likelihood", if (has_prior(problem)) " times the prior")
}

print_region <- function(problem) {
  ends <- lapply(problem[c("lower", "upper")], format_each)
  ranges <- paste(problem$over, "from", ends$lower, "to", ends$upper)
  if (length(ranges) > 6) ranges <- c(ranges[1:3], "...", ranges[length(ranges)])
  if (length(problem$over) > 0) cat("Over: ", toString(ranges), "\n", sep = "")
  print_held(problem$model)
  if (!is.null(problem$joint_prior)) cat("Prior: a function, read as a log density\n")
  for (at in seq_along(problem$priors)) {
    law <- problem$priors[[at]]
    cat("Prior: ", prior_name(problem, at), " ~ ", if (is.null(law)) "flat" else format(law), "\n",
      sep = ""
    )
  }
}

# The spelling in which a variable's prior is a density.
prior_name <- function(problem, at) {
  if (problem$prior_power[at] == 1) return(problem$over[at])
  setdiff(spellings_of(model_spec(problem$model), problem$index[at]), problem$over[at])
}
