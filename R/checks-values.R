# Checks of vectors and matrices of numbers, which work as those of R/checks.R do.

# A vector of numbers with no attributes. Integers stay as they are, and nothing is copied.
check_values <- function(x, name, allow_logical = FALSE) {
  if (missing(x)) abort_missing(name)
  if (is.numeric(x) && is.null(attributes(x))) return(x)
  if (is.data.frame(x) && length(x) == 1) return(check_values(x[[1]], name, allow_logical))
  if (inherits(x, "integer64")) return(from_integer64(x, name))
  if (is.logical(x) && (allow_logical || all(is.na(x)))) storage.mode(x) <- "integer"
  problem <- why_not_values(x)
  if (!is.null(problem)) abort_input("`", name, "` must be a vector of numbers, but ", problem)
  attributes(x) <- NULL
  x
}

check_doubles <- function(x, name) as.double(check_values(x, name))

why_not_values <- function(x) {
  if (is.factor(x)) {
    "is a factor. If its labels are the numbers, use as.numeric(as.character(x))."
  } else if (is.character(x)) {
    "is text. Convert it with as.numeric()."
  } else if (inherits(x, "Surv")) {
    "is a Surv object, which cannot be used here."
  } else if (is.table(x)) {
    "is a table. Give its labels as the values and its counts as `weights`."
  } else if (length(dim(x)) > 1 && prod(dim(x)[-1]) != 1) {
    paste("has", prod(dim(x)[-1]), "columns. Choose one.")
  } else if (!is.numeric(x)) {
    convertible <- is.atomic(x) && length(x) > 0
    paste0("is ", describe_value(x), ".", if (convertible) " Convert it with as.numeric().")
  }
}

# These are stored as the bits of a double, and only bit64 can read them.
from_integer64 <- function(x, name) {
  if (NCOL(x) > 1 || !requireNamespace("bit64", quietly = TRUE)) {
    abort_input("`", name, "` is of class integer64. Convert it to one column of doubles.")
  }
  values <- as.vector(suppressWarnings(as.double(x)))
  inexact <- which(abs(values) >= 2^53)
  if (length(inexact) > 0) {
    abort_input(
      "`", name, "` has the integer64 value ", as.character(x[inexact[1]]), " at position ",
      inexact[1], ", but a double holds whole numbers exactly only below 2^53. Subtract an offset."
    )
  }
  values
}

# A numeric matrix, not copied if it is one already. A vector is one column.
check_matrix <- function(x, name) {
  if (missing(x)) abort_missing(name)
  if (is.matrix(x) && is.numeric(x) && !is.object(x)) return(x)
  if (is.data.frame(x)) {
    values <- unlist(Map(check_values, x, paste0(name, "$", names(x))), use.names = FALSE)
    return(matrix(as.double(values), nrow(x), length(x), dimnames = list(NULL, names(x))))
  }
  if (length(dim(x)) != 2) return(matrix(check_values(x, name)))
  if (!is.numeric(x) || inherits(x, c("Surv", "integer64", "table"))) {
    kind <- if (is.object(x)) describe_value(x) else paste("of type", typeof(x))
    abort_input("`", name, "` must be a matrix of numbers, but is ", kind, ".")
  }
  matrix(as.vector(x), nrow(x), ncol(x), dimnames = dimnames(x))
}

# Refuses the first value for which `bad` is TRUE.
reject_first <- function(values, bad, name, rule) {
  at <- which(bad)[1]
  if (!is.na(at)) reject_value(values, at, name, rule)
}

reject_value <- function(values, at, name, rule) {
  where <- if (length(values) > 1) paste(" at position", format(at, scientific = FALSE))
  abort_input("`", name, "` has the value ", describe_value(values[at]), where, ", but ", rule, ".")
}

check_probabilities <- function(p, name) {
  p <- check_doubles(p, name)
  if (length(p) > 0 && !isTRUE(min(p) >= 0 && max(p) <= 1)) {
    reject_first(p, p < 0 | p > 1, name, "a probability lies between 0 and 1")
  }
  p
}

check_length <- function(x, name, rows, allow_one = FALSE) {
  if (length(x) != rows && !(allow_one && length(x) == 1)) {
    abort_input(
      "`", name, "` has ", count_of(length(x), "value"), " for ", count_of(rows, "row"),
      " of data, so row ", format_count(min(length(x), rows) + 1), " has no match. Give ",
      if (allow_one) "one for all, or ", "one for each."
    )
  }
  x
}

check_limits <- function(limits, name) {
  if (is.list(limits) && all(vapply(limits, is_number, NA))) limits <- unlist(limits)
  limits <- check_doubles(limits, name)
  reject_first(limits, is.na(limits), name, "a limit is a number. Use -Inf or Inf for none")
  limits
}
