#' Durations, units, labelled columns and grouped data frames
#'
#' How yudo reads data that are more than a plain vector of numbers. These rules hold for every
#' argument that takes data, such as `x`, `truncation`, `weights`, `size`, `fixed` and `newdata`.
#'
#' @section Values and missing values:
#' The values are those that [as.double()] gives, and a value is missing where [is.na()] says so.
#' So a lubridate period is read as its whole length in seconds, and a code that an SPSS file
#' declares as missing is missing. Factors, text and dates are refused.
#'
#' `survival::Surv()` reads its times before yudo sees them. A `Surv` object made from periods is
#' refused, since it holds only their seconds. Give `Surv()` both of its times in one unit.
#'
#' @section Units:
#' Estimates and other results are plain numbers in the unit of `x`: the unit of a `difftime` or of
#' a vector from the units package, and seconds for hms and lubridate. Any other argument that has a
#' unit is converted to that one, or is refused if it cannot be. A plain number is taken to be in
#' that unit already.
#'
#' @section Counts:
#' As in [dpois()], a count may differ from a whole number by rounding error, up to about 1e-7 of
#' its size. It is then read as that whole number.
#'
#' @section Grouped data frames:
#' [mle_by()] fits each group of a data frame from `dplyr::group_by()`. The other functions make one
#' fit, as [lm()] does, and refuse a data frame whose grouping columns they would read as data.
#'
#' @examples
#' waits <- as.difftime(c(2, 3, 7), units = "days")
#' fit <- mle_exponential(waits, truncation = as.difftime(c(24, Inf), units = "hours"))
#' coef(fit)
#' cdf(fit, as.difftime(1, units = "weeks"))
#' @family fitting
#' @name data_classes
NULL
