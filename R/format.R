# Numbers as text, for printing, plots and messages, under any options(OutDec, scipen).

has_decimal_comma <- function() getOption("OutDec") == ","

format_count <- function(n) {
  format(n, big.mark = if (has_decimal_comma()) " " else ",", scientific = 10)
}

# "1 value", "2 values". It is for error messages, which are not translated.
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

# exp(log_value) as text, such as "3.1e-4512", for one value. Past about 1e22 the exponent is
# written whatever `scipen` says, since a double has no such number of digits to show.
format_from_log <- function(log_value, digits = 3) {
  if (!is.finite(log_value) || abs(log_value) < 50) return(format(exp(log_value), digits = digits))
  if (abs(log_value) < 700) return(format(exp(log_value), digits = digits, scientific = TRUE))
  exponent <- floor(log_value / log(10))
  mantissa <- signif(exp(log_value - exponent * log(10)), digits)
  carry <- mantissa >= 10
  mantissa <- format(mantissa / 10^carry, digits = digits, scientific = FALSE)
  sprintf("%se%+.0f", mantissa, exponent + carry)
}

# A total as text, from its log. Whether it is 1 is the point of the lesson, so it gets the digits
# that tell it from 1, unless the difference is within the error of the quadrature.
format_total <- function(log_value, digits = 3, rel_error = 0) {
  gap <- abs(expm1(log_value))
  noise <- min(max(rel_error, 1e-9, na.rm = TRUE), 1e-6)
  if (isTRUE(gap > noise) && signif(exp(log_value), digits) == 1) {
    digits <- ceiling(-log10(gap)) + 1
  }
  format_from_log(log_value, digits)
}

describe_range <- function(lower, upper, closed) {
  paste0(
    if (closed && is.finite(lower)) "[" else "(", lower, if (has_decimal_comma()) "; " else ", ",
    upper, if (closed && is.finite(upper)) "]" else ")"
  )
}
