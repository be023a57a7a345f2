# Numbers, points and data as text, for printing, plots and messages.

format_count <- function(n) format(n, big.mark = ",", scientific = 10)

# "1 value", "2 values"
count_of <- function(n, noun) {
  count <- format_count(n)
  paste0(count, " ", noun, if (count != "1") "s")
}

# Each value by itself, where format() would give them all one width. `digits` may vary too.
format_each <- function(values, digits = 7, ...) {
  as.character(Map(format, values, digits = digits, ...))
}

# The significant digits that place a value within a hundredth of `width`; `least` if unknown.
digits_to_resolve <- function(value, width, least) {
  pmin(15, pmax(least, ceiling(log10(abs(value) / width)) + 2, na.rm = TRUE))
}

# Text such as "mean = 170, sd = 5".
format_point <- function(point, digits = 7) {
  toString(paste(names(point), "=", format_each(point, digits)))
}

# exp(log_value) as text, such as "3.1e-4512", for one value.
format_from_log <- function(log_value, digits = 3) {
  if (!is.finite(log_value) || abs(log_value) < 700) return(format(exp(log_value), digits = digits))
  exponent <- floor(log_value / log(10))
  mantissa <- signif(exp(log_value - exponent * log(10)), digits)
  carry <- mantissa >= 10
  sprintf("%se%+.0f", format(mantissa / 10^carry, digits = digits), exponent + carry)
}

describe_range <- function(lower, upper, closed) {
  paste0(
    if (closed && is.finite(lower)) "[" else "(", lower, ", ", upper,
    if (closed && is.finite(upper)) "]" else ")"
  )
}

# "10 observations (3 censored, truncated)"
describe_data <- function(model, nobs) {
  if (is.na(nobs)) return("an unstated number of observations")
  notes <- NULL
  if (is_censored(model)) {
    rows <- model_rows(model)
    notes <- paste(format_count(sum(rows$weight[rows$from != rows$to])), "censored")
  }
  notes <- c(notes, if (is_truncated(model)) "truncated", if (!is.null(model$weights)) "weighted")
  paste0(count_of(nobs, "observation"), if (length(notes) > 0) paste0(" (", toString(notes), ")"))
}

print_held <- function(model) {
  held <- fixed_values(model)
  if (length(held) > 0) cat("Held: ", format_point(held), "\n", sep = "")
}
