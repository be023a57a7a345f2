# Parameters by name, in either spelling. The core sees only the first spelling.

spellings_of <- function(spec, index = seq_along(spec$parameters)) {
  second <- spec$second_spelling[index]
  c(spec$parameters[index], second[nzchar(second)])
}

# For each name, its parameter's `index`, and the `power` of the first spelling that it is.
match_parameters <- function(names, spec, argument, distinct = TRUE) {
  if (!is.character(names) || anyNA(names) || !all(nzchar(names))) {
    abort_input("Name each parameter in ", argument, ", from ", enumerate(spellings_of(spec)), ".")
  }
  index <- match(names, spec$parameters)
  power <- rep(1, length(names))
  second <- is.na(index)
  if (any(second)) {
    index[second] <- match(names[second], spec$second_spelling)
    if (anyNA(index)) abort_unknown_parameter(names[is.na(index)][1], spec, argument)
    power[second] <- spec$power[index[second]]
  }
  if (distinct && length(index) > 1 && anyDuplicated(index)) {
    twice <- names[index == index[anyDuplicated(index)]]
    abort_input(enumerate(twice), " in ", argument, " are one parameter. Give it once.")
  }
  list(index = index, power = power)
}

abort_unknown_parameter <- function(name, spec, argument) {
  abort_input(
    "`", name, "` in ", argument, " is not a parameter of the ", spec$name, " model, which has ",
    enumerate(spellings_of(spec)), ".", suggestion(name, spellings_of(spec))
  )
}

# Values of parameter `index`, spelt as `name`, which must lie in its range.
check_parameter_values <- function(values, name, spec, index, closed = spec$closed[index]) {
  values <- check_doubles(values, name)
  lower <- spec$lower[index]
  upper <- spec$upper[index]
  if (length(values) > 0 && !isTRUE(min(values) > lower && max(values) < upper)) {
    at_end <- closed & is.finite(values) & (values == lower | values == upper)
    inside <- !is.na(values) & (values > lower & values < upper | at_end)
    rule <- paste("it must lie in", describe_range(lower, upper, closed))
    reject_first(values, !inside, name, rule)
  }
  values
}

to_first_spelling <- function(values, power) if (power == 1) values else values^(1 / power)

# A named list of single values as a vector over all the parameters, with NA for those not given.
check_point <- function(values, spec, argument) {
  point <- rep(NA_real_, length(spec$parameters))
  names(point) <- spec$parameters
  if (length(values) == 0) return(point)
  matched <- match_parameters(names(values), spec, argument)
  for (k in seq_along(values)) {
    name <- names(values)[k]
    value <- check_parameter_values(values[[k]], name, spec, matched$index[k])
    if (length(value) != 1) {
      abort_input("`", name, "` in ", argument, " has ", length(value), " values, but must have 1.")
    }
    first <- to_first_spelling(value, matched$power[k])
    if (is.infinite(first)) reject_first(value, TRUE, name, "its reciprocal must be finite too")
    point[matched$index[k]] <- first
  }
  point
}

# Gives text such as "mean = 170, sd = 5".
format_point <- function(point, digits = 7) {
  toString(paste(names(point), "=", vapply(point, format, "", digits = digits)))
}
