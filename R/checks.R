# Each check returns the cleaned value, or signals a yudo_error_input that names the argument.

# The most values that one call returns: 8 GB of them.
largest_result <- 1e9

check_flag <- function(x, name) {
  if (!is.logical(x) || length(x) != 1 || is.na(x)) {
    abort_input("`", name, "` is ", describe_value(x), ", but must be TRUE or FALSE.")
  }
  x
}

is_number <- function(x) is.numeric(x) && length(x) == 1 && !inherits(x, "integer64") && !is.na(x)

check_count <- function(x, name, least = 0, most = largest_result) {
  if (!is_number(x) || x != floor(x) || x < least || x > most) {
    abort_input(
      "`", name, "` is ", describe_value(x), ", but must be one whole number from ", least, " to ",
      format(most, big.mark = ",", scientific = FALSE), "."
    )
  }
  as.double(x)
}

# One of `choices`, in any letter case. The whole vector, as a default, gives the first.
check_choice <- function(x, name, choices) {
  if (identical(x, choices)) return(choices[1])
  found <- if (is_string(x)) match(tolower(x), tolower(choices)) else NA
  if (is.na(found)) {
    abort_input(
      "`", name, "` is ", describe_value(x), ", but must be ", enumerate(choices, "or", "\""), "."
    )
  }
  choices[found]
}

is_string <- function(x) is.character(x) && length(x) == 1 && !is.na(x) && validEnc(x)

check_class <- function(x, name, class, maker) {
  if (missing(x)) abort_input("`", name, "` is missing. Give it the result of ", maker, ".")
  if (!inherits(x, class)) {
    abort_input("`", name, "` is ", describe_value(x), ", but must come from ", maker, ".")
  }
  x
}

# Refuses whatever reached the `...` of the function that calls this.
check_no_dots <- function(...) {
  if (...length() == 0) return(invisible())
  known <- setdiff(names(formals(sys.function(sys.parent()))), "...")
  name <- ...names()[1]
  if (is.null(name) || is.na(name) || name == "") {
    abort_input("An argument has no name, or is one too many. Choose from ", enumerate(known), ".")
  }
  hint <- suggestion(name, known)
  if (hint == "" && "fixed" %in% known) {
    hint <- " No start values are needed, and a parameter is held with `fixed`."
  }
  abort_input("There is no argument `", name, "` here. Choose from ", enumerate(known), ".", hint)
}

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
      "`", name, "` has ", length(x), " values for ", rows, " rows of data, so row ",
      min(length(x), rows) + 1, " has no match. Give ", if (allow_one) "one for all, or ",
      "one for each."
    )
  }
  x
}
