# Units of measurement. A model or a distribution keeps the unit of its data in the field `units`,
# and other values are converted to that unit. A plain number is taken to be in it already.

# The unit in which as.double() gives `x`: a string for a span of time, the units package's own
# description for one of its vectors, and NULL for anything else.
unit_of <- function(x) {
  if (!is.object(x)) return(NULL)
  if (is.data.frame(x)) return(if (length(x) == 1) unit_of(x[[1]]))
  if (inherits(x, c("difftime", "units"))) return(attr(x, "units"))
  if (isS4(x) && inherits(x, c("Period", "Duration", "Interval"))) "secs"
}

# The unit of the first of `values` that has one.
first_unit <- function(values) unit_of(Find(has_unit, values))

has_unit <- function(x) !is.null(unit_of(x))

# A list with the unit of each column of a matrix or data frame, or NULL if none has one.
column_units <- function(x) {
  if (!is.object(x)) return(NULL)
  units <- if (is.data.frame(x)) lapply(x, unit_of) else rep(list(unit_of(x)), NCOL(x))
  if (any(lengths(units) > 0)) stats::setNames(units, colnames(x))
}

# The one of `units` that is for column `j`: by name if both sides have names.
column_unit <- function(units, names, j) {
  if (!is.null(names(units)) && !is.null(names)) j <- match(names[j], names(units))
  units[j][[1]]
}

with_unit <- function(values, unit) {
  if (is.null(unit) || is.null(values)) return(values)
  structure(values, units = unit, class = if (is.character(unit)) "difftime" else "units")
}

with_column_units <- function(x, units) {
  if (is.null(units)) x else list2DF(Map(with_unit, as.data.frame(x), units))
}

# The units that a difftime can have, as the units package names them.
time_symbols <- c(secs = "s", mins = "min", hours = "h", days = "d", weeks = "week")

# Plain numbers, converted from one unit to another.
convert_unit <- function(values, from, to, name) {
  if (is.null(from) || is.null(to) || identical(from, to)) return(values)
  if (is.character(from) && is.character(to)) {
    seconds <- c(secs = 1, mins = 60, hours = 3600, days = 86400, weeks = 604800)
    return(values * seconds[[from]] / seconds[[to]])
  }
  require_package("units", name, "units")
  converted <- tryCatch(
    units::set_units(with_unit(values, as_symbolic(from)), as_symbolic(to), mode = "standard"),
    error = function(e) abort_units(name, from, to)
  )
  # The factors are not exact, and 1.6 m must not come to lie above a value of 160 cm.
  signif(as.double(converted), 15)
}

as_symbolic <- function(unit) {
  if (is.character(unit)) units(units::as_units(time_symbols[[unit]])) else unit
}

abort_units <- function(name, from, to) {
  abort_input(
    "`", name, "` has the unit ", as.character(from), ", but the data have the unit ",
    as.character(to), ". Give it as a plain number on the scale of the data."
  )
}

# A named list of parameter values, with those that carry a unit put on the scale of the data.
parameters_in_unit <- function(values, unit) {
  if (is.null(unit)) return(values)
  values <- as.list(values)
  for (k in which(vapply(values, has_unit, NA))) {
    values[[k]] <- parameter_in_unit(values[[k]], unit, names_or_blanks(values)[k])
  }
  values
}

parameter_in_unit <- function(value, unit, name) {
  own <- unit_of(value)
  if (is.list(unit) && !is.object(unit)) return(check_suits_columns(value, unit, name))
  numbers <- check_doubles(value, name)
  if (is_on_scale_of(own, unit)) return(numbers)
  # Between scales with different zeros, such as Celsius and kelvin, a location and a spread would
  # need different conversions.
  if (convert_unit(0, own, unit, name) != 0) abort_units(name, own, unit)
  convert_unit(numbers, own, unit, name)
}

# A mean or a covariance of several columns has one unit, which must be that of them all.
check_suits_columns <- function(value, units, name) {
  for (unit in units[lengths(units) > 0]) {
    own <- unit_of(value)
    if (!is_on_scale_of(own, unit)) abort_units(name, own, unit)
  }
  value
}

# A variance in cm^2 or a rate in 1/cm is on the scale of data in cm as it stands.
is_on_scale_of <- function(own, unit) all(unit_symbols(own) %in% unit_symbols(unit))

unit_symbols <- function(unit) {
  if (is.character(unit)) time_symbols[[unit]] else c(unit$numerator, unit$denominator)
}

# The unit of a distribution's values, if its parameters show it.
unit_of_parameters <- function(values) {
  unit <- first_unit(values[!names_or_blanks(values) %in% c("rate", "var", "precision")])
  rate <- unit_of(values[["rate"]])
  if (!is.null(unit) || !is.list(rate)) return(unit)
  rate[c("numerator", "denominator")] <- rate[c("denominator", "numerator")]
  rate
}
