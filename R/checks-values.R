# Checks of vectors and matrices of numbers, which work as those of R/checks.R do.

# A vector of numbers with no attributes, converted to `unit` if it has a unit of its own. A plain
# vector is not copied, and its integers stay integers.
check_values <- function(x, name, allow_logical = FALSE, unit = NULL) {
  if (missing(x)) abort_missing(name)
  if (is.numeric(x) && is.null(attributes(x))) return(x)
  if (is.data.frame(x) && length(x) == 1) return(check_values(x[[1]], name, allow_logical, unit))
  if (is.logical(x) && (allow_logical || all(is.na(x)))) storage.mode(x) <- "integer"
  problem <- why_not_values(x)
  if (!is.null(problem)) abort_input("`", name, "` must be a vector of numbers, but ", problem)
  as_numbers(x, name, unit)
}

check_doubles <- function(x, name, unit = NULL) as.double(check_values(x, name, unit = unit))

is_numbers <- function(x) is.numeric(x) || inherits(x, "difftime")

# Only its class knows what an object's stored numbers mean: a lubridate period keeps its minutes in
# an attribute, and an SPSS column has codes for missing values. So the object is asked.
as_numbers <- function(x, name, unit = NULL) {
  if (!is.object(x) || identical(class(x), "ts")) return(`attributes<-`(x, NULL))
  load_methods_of(x, name)
  if (inherits(x, "integer64")) return(from_integer64(x, name))
  values <- tryCatch(as.vector(as.double(x)), error = function(e) {
    abort_input("`", name, "` is ", describe_value(x), ", for which as.double() fails.")
  })
  unknown <- which(is.na(x))
  if (length(unknown) > 0) values[unknown] <- NA
  convert_unit(values, unit_of(x), unit, name)
}

# An object from readRDS() can arrive before the package that has its methods is loaded.
load_methods_of <- function(x, name) {
  packages <- c(integer64 = "bit64", haven_labelled = "haven", Period = "lubridate")
  for (class in intersect(class(x), names(packages))) {
    require_package(packages[[class]], name, class)
  }
}

require_package <- function(package, name, class) {
  if (!requireNamespace(package, quietly = TRUE)) {
    abort_input("`", name, "` is of class ", class, ", which needs the package ", package, ".")
  }
}

holds_fits <- function(x) is_fit(x) || is.list(x) && length(x) > 0 && is_fit(x[[1]])

why_not_values <- function(x) {
  if (is.factor(x)) {
    paste(
      "is a factor. If its labels are the numbers, use as.numeric(as.character(x)). If they are",
      "two outcomes, make a flag with a comparison such as x == \"yes\"."
    )
  } else if (is.character(x)) {
    "is text. Convert it with as.numeric(), or to a flag with a comparison such as x == \"yes\"."
  } else if (inherits(x, "formula")) {
    "is a formula, which cannot be used here."
  } else if (holds_fits(x)) {
    "is a fit, or a list of them. To rank fits, use AIC()."
  } else if (inherits(x, "Surv")) {
    "is a Surv object, which cannot be used here."
  } else if (is.table(x)) {
    "is a table. Give its labels as the values and its counts as `weights`."
  } else if (inherits(x, "grouped_df")) {
    "is a grouped data frame. Choose one column, or fit each group with mle_by()."
  } else if (length(dim(x)) > 1 && prod(dim(x)[-1]) != 1) {
    paste("has", prod(dim(x)[-1]), "columns. Choose one, or see ?mle_by and ?mle_mvnormal.")
  } else if (!is_numbers(x)) {
    convertible <- is.atomic(x) && length(x) > 0
    paste0("is ", describe_value(x), ".", if (convertible) " Convert it with as.numeric().")
  }
}

# These are stored as the bits of a double, and only bit64 can read them.
from_integer64 <- function(x, name) {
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

# A numeric matrix, not copied if it is one already. A vector is one column. Columns that have a
# unit are converted to `units`, which come from column_units().
check_matrix <- function(x, name, units = NULL) {
  if (missing(x)) abort_missing(name)
  if (is.matrix(x) && is.numeric(x) && !is.object(x)) return(x)
  if (is.data.frame(x)) return(matrix_of_columns(x, name, units))
  if (length(dim(x)) != 2) return(matrix(check_values(x, name, unit = units[[1]])))
  matrix_of_numbers(x, name, units)
}

matrix_of_numbers <- function(x, name, units) {
  if (!is_numbers(x) || inherits(x, c("Surv", "integer64", "table"))) {
    kind <- if (is.object(x)) describe_value(x) else paste("of type", typeof(x))
    abort_input("`", name, "` must be a matrix of numbers, but is ", kind, ".")
  }
  values <- matrix(as_numbers(x, name), nrow(x), ncol(x), dimnames = dimnames(x))
  if (is.null(units)) return(values)
  for (j in seq_len(ncol(x))) {
    values[, j] <- convert_unit(values[, j], unit_of(x), column_unit(units, colnames(x), j), name)
  }
  values
}

matrix_of_columns <- function(x, name, units) {
  if (inherits(x, "grouped_df")) {
    abort_input(
      "`", name, "` is a grouped data frame, whose grouping columns would be read as data. Use ",
      "dplyr::ungroup(), and choose the columns."
    )
  }
  columns <- lapply(seq_along(x), function(j) {
    check_values(x[[j]], paste0(name, "$", names(x)[j]), unit = column_unit(units, names(x), j))
  })
  values <- as.double(unlist(columns, use.names = FALSE))
  matrix(values, nrow(x), length(x), dimnames = list(NULL, names(x)))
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

check_limits <- function(limits, name, unit = NULL) {
  if (is.list(limits) && all(lengths(limits) == 1)) {
    limits <- vapply(limits, check_doubles, 0, name, unit)
  }
  limits <- check_doubles(limits, name, unit)
  reject_first(limits, is.na(limits), name, "a limit is a number. Use -Inf or Inf for none")
  limits
}

# As in stats::dpois(), a count may be off by rounding error, like 0.29 * 100.
round_near_counts <- function(x) {
  whole <- round(x)
  near <- which(x > 0 & abs(x - whole) <= pmin(1e-7 * pmax(x, 1), 1e-3))
  replace(x, near, whole[near])
}
