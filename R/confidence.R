# What every function that gives an interval shares: its `level`, `side` and `method`, and the form
# of its result. The limits come from src/inference/confidence.h.

check_confidence <- function(level, side, method, methods = c("adjusted", "profile", "wald")) {
  list(
    level = check_level(level), side = check_choice(side, "side", c("both", "lower", "upper")),
    method = check_choice(method, "method", methods)
  )
}

# The probabilities at the lower and the upper limit. The open side of a bound has 0 or 1.
limit_probabilities <- function(confidence) {
  level <- confidence$level
  switch(confidence$side,
    both = c(1 - level, 1 + level) / 2,
    lower = c(1 - level, 1),
    upper = c(0, level)
  )
}

# The same, for a quantity that falls as this one rises.
mirrored <- function(confidence) {
  confidence$side <- c(both = "both", lower = "upper", upper = "lower")[[confidence$side]]
  confidence
}

# How far the log-likelihood falls at the edge of a region in `dimensions` quantities.
profile_drop <- function(level, dimensions = 1) stats::qchisq(level, dimensions) / 2

# `limits` is a list of `lower`, `upper` and `method`, as the core gives it, and `columns` come
# before them.
interval_table <- function(columns, limits, confidence) {
  table <- list2DF(c(columns, limits[c("lower", "upper")]))
  if (all(limits$method == confidence$method)) return(table)
  structure(table, method = limits$method, class = c("yudo_intervals", "data.frame"))
}

# The same as a matrix, with the names that stats::confint() gives.
interval_matrix <- function(names, limits, confidence) {
  percent <- 100 * limit_probabilities(confidence)
  percent <- format(percent, trim = TRUE, scientific = FALSE, digits = 3)
  if (confidence$side != "both") percent <- sub("^(0|100)[.]0+$", "\\1", percent)
  result <- c(limits$lower, limits$upper, numeric())
  result <- matrix(result, ncol = 2, dimnames = list(names, paste(percent, "%")))
  if (any(limits$method != confidence$method)) {
    attr(result, "method") <- stats::setNames(limits$method, names)
    if (confidence$method == "adjusted" && all(limits$method %in% c("adjusted", "profile"))) {
      class(result) <- c("yudo_limits", class(result))
    }
  }
  result
}

# One list of limits from several.
join_limits <- function(parts) {
  fields <- c(lower = "lower", upper = "upper", method = "method")
  lapply(fields, function(field) unlist(lapply(parts, `[[`, field), use.names = FALSE))
}

#' @export
print.yudo_intervals <- function(x, ...) {
  NextMethod()
  print_interval_notes(x)
}

#' @export
print.yudo_limits <- function(x, ...) {
  print(unclass(x)[, , drop = FALSE], ...)
  print_interval_notes(x)
}

print_interval_notes <- function(x) {
  plain <- attr(x, "method") == "profile"
  if (length(plain) == nrow(x) && any(plain)) {
    note <- if (all(plain)) {
      gettext("No adjustment has a basis here, so the limits are those of the plain profile.")
    } else {
      gettextf("The plain profile gives a limit in these rows: %s.", toString(which(plain), 60))
    }
    writeLines(note)
  }
  writeLines(strwrap(attr(x, "note")))
  invisible(x)
}
