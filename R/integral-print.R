# How an integral prints.

#' @export
format.yudo_integral <- function(x, digits = 7, ...) {
  digits <- check_digits(digits)
  if (x$method == "importance sampling") digits <- min(digits, 4)
  # The log's own rounding leaves fewer digits the larger it is.
  if (is.finite(x$log_value)) digits <- max(1, min(digits, floor(15 - log10(abs(x$log_value)))))
  format_total(x$log_value, digits, x$rel_error)
}

#' @export
print.yudo_integral <- function(x, digits = getOption("digits"), ...) {
  cat(describe_integrand(x), ": ", format(x, digits = digits), "\n", sep = "")
  print_region(x$problem)
  if (x$diverges) {
    writeLines(gettextf("It diverges as %s.", x$direction))
  } else if (x$method != "point") {
    writeLines(c(describe_accuracy(x, digits), strwrap(peak_note(x$problem))))
  }
  invisible(x)
}

describe_accuracy <- function(x, digits) {
  sampled <- x$method == "importance sampling"
  # Digits of the log below the error, such as the 2e-16 of a total of 1, are noise.
  log_value <- format(round(x$log_value, if (sampled) 4 else 9), digits = min(15, digits + 3))
  error <- format(x$rel_error, digits = 2)
  if (sampled) {
    return(gettextf("Log: %s; relative standard error %s (importance sampling)", log_value, error))
  }
  method <- switch(x$method,
    trapezoid = gettextf("trapezoid rule on %s points", format_count(x$points)),
    quadrature = gettext("quadrature"),
    sum = gettext("sum"),
    x$method
  )
  gettextf("Log: %s; relative error %s (%s)", log_value, error, method)
}

# A user's function is known only at the points where it was called.
peak_note <- function(problem) {
  if (peaks_were_searched(as_stated(problem))) {
    gettext("Other peaks of your function were searched for, not proved absent.")
  }
}

# The problem as the user gave it, before any change of variables.
as_stated <- function(problem) if (is.null(problem$stated)) problem else problem$stated

has_prior <- function(problem) {
  problem <- as_stated(problem)
  !is.null(problem$priors) || !is.null(problem$joint_prior)
}

describe_integrand <- function(x) {
  problem <- x$problem
  if (is.null(problem$model)) return(describe_density(x))
  family <- family_label(model_spec(problem$model)$name)
  if (x$method == "point") {
    gettextf("The %s likelihood at one point", family)
  } else if (has_prior(problem)) {
    gettextf("Integral of the %s likelihood times the prior", family)
  } else {
    gettextf("Integral of the %s likelihood", family)
  }
}

describe_density <- function(x) {
  joint <- is.null(x$problem$index)
  template <- if (x$method == "sum") {
    if (joint) gettext("Sum of the joint mass of %s") else gettext("Sum of the mass of %s")
  } else if (joint) {
    gettext("Integral of the joint density of %s")
  } else {
    gettext("Integral of the density of %s")
  }
  sprintf(template, format(x$problem$distribution))
}

print_region <- function(problem) {
  ends <- lapply(problem[c("lower", "upper")], format_each)
  ranges <- gettextf("%s from %s to %s", problem$over, ends$lower, ends$upper)
  is_joint <- is.null(problem$model) && length(ranges) > 3
  if (is_joint && all(lengths(lapply(ends, unique)) == 1)) {
    variables <- toString(c(problem$over[1], "...", problem$over[length(ranges)]))
    ranges <- gettextf("%s, each from %s to %s", variables, ends$lower[1], ends$upper[1])
  }
  if (length(ranges) > 6) ranges <- c(ranges[1:3], "...", ranges[length(ranges)])
  if (length(problem$over) > 0) writeLines(gettextf("Over: %s", toString(ranges)))
  print_fixed(problem$model)
  print_priors(as_stated(problem))
}

print_priors <- function(problem) {
  if (!is.null(problem$joint_prior)) writeLines(gettext("Prior: a function, read as a log density"))
  for (at in seq_along(problem$priors)) {
    prior <- problem$priors[[at]]
    text <- if (is.null(prior)) gettext("flat") else format(prior)
    writeLines(gettextf("Prior: %s ~ %s", prior_name(problem, at), text))
  }
}

# The name of the parameter in which a variable's prior is a density.
prior_name <- function(problem, at) {
  if (problem$prior_power[at] == 1) return(problem$over[at])
  setdiff(own_names(model_spec(problem$model), problem$index[at]), problem$over[at])
}
