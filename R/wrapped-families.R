# A wrapped family is stored as its spec (see R/families.R), which adds how it is made: the name of
# the `wrapper`, the stored families that are its `bases`, and any options in `...`. The core reads
# only those, refuses a base that does not suit the wrapper, and describes the result.
wrap_family <- function(wrapper, bases, ...) {
  made <- list(wrapper = wrapper, bases = bases, ...)
  spec <- c(cpp_describe_family(made), made, format = format_version)
  if (length(bases) == 1) {
    base <- family_spec(bases[[1]])
    spec$key <- base$key
    spec$other_names <- base$other_names
  }
  class(spec) <- c("yudo_wrapped_family", "yudo_family")
  spec
}

# The `family` argument of a wrapper, in the form that objects store.
check_base <- function(family) {
  family <- check_family(family)
  if (is_mvnormal(family)) abort_input("`family` is mvnormal, but must be of one variable.")
  family
}

is_wrapped <- function(family) inherits(family, "yudo_wrapped_family")

# The parameters of each of a wrapped family's bases, from its own.
base_parameters <- function(family, theta) {
  if (is_mixture(family)) return(component_parameters(family, theta))
  names <- family_spec(family$bases[[1]])$parameters
  list(stats::setNames(as.double(theta)[seq_along(names)], names))
}

# The families and likelihoods written in R that a stored family is, or is made from.
custom_parts <- function(family) {
  if (!is_wrapped(family)) return(if (is.list(family)) list(family))
  unique(unlist(lapply(family$bases, custom_parts), recursive = FALSE))
}

calls_r <- function(family) is.list(family) && length(custom_parts(family)) > 0

#' @export
print.yudo_wrapped_family <- function(x, ...) {
  writeLines(c(
    gettextf("Family: %s", x$name),
    gettextf("Parameters: %s", paste(describe_parameterisations(x), collapse = "; ")),
    gettextf("Support: %s", describe_support(x))
  ))
  invisible(x)
}

# Families are matched by name, which a custom one may share with any other.
have_same_custom_parts <- function(a, b) identical(custom_parts(a$family), custom_parts(b$family))
