#' @rdname normalize_likelihood
#' @export
summary.yudo_normalized <- function(object, level = 0.95, ...) {
  check_no_dots(...)
  if (!is_number(level) || level <= 0 || level > 1 - 1e-12) {
    abort_input("`level` is ", describe_value(level), ", but must be one number between 0 and 1.")
  }
  rows <- lapply(seq_along(object$over), function(at) {
    limits <- quantile(object, c((1 - level) / 2, 0.5, (1 + level) / 2), object$over[at])
    moment <- if (is.null(object$draws)) integrated_moment else weighted_moment
    # About the median, the variance loses at most one bit to cancellation.
    origin <- snap_to_end(limits[2], range_of_variable(object$integral$problem, at))
    first <- moment(object, at, origin, 1)
    second <- if (is.na(first)) NA_real_ else moment(object, at, origin, 2)
    data.frame(
      mean = origin + first, sd = second * sqrt(1 - (first / second)^2),
      lower = limits[1], median = limits[2], upper = limits[3]
    )
  })
  table <- do.call(rbind, rows)
  rownames(table) <- object$over
  structure(table, level = level, class = c("yudo_normalized_summary", "data.frame"))
}

#' @export
print.yudo_normalized_summary <- function(x, digits = max(3, getOption("digits") - 2), ...) {
  digits <- check_digits(digits)
  # A distribution that is narrow for its place needs more digits to show its spread.
  needed <- digits_to_resolve(x$median, x$upper - x$lower, least = digits)
  print(as.data.frame(x), digits = max(digits, needed))
  if (!is.null(attr(x, "level"))) {
    cat("lower to upper is the central ", 100 * attr(x, "level"), "% interval.\n", sep = "")
  }
  if (anyNA(x)) cat("NA: the tail is so heavy that this moment does not exist, or may not.\n")
  invisible(x)
}

# A pole can draw the median so close to an end that no doubles are left to integrate between them.
snap_to_end <- function(x, ends) {
  c(ends[is.finite(ends) & abs(x - ends) < pmax(1e-200, 1e-12 * abs(ends))], x)[1]
}

# The mean of x - origin or, for order 2, its root mean square. NA if there is none.
integrated_moment <- function(object, at, origin, order) {
  problem <- object$integral$problem
  problem$order <- replace(numeric(length(object$over)), at, order)
  problem$origin <- rep(origin, length(object$over))
  sides <- list(within_limits(problem, at, upper = origin), within_limits(problem, at, origin))
  logs <- tryCatch(vapply(sides, log_area_of_part, 0), yudo_error_numeric = function(e) Inf)
  logs <- logs - object$integral$log_value
  if (any(logs == Inf)) return(NA_real_)
  if (order == 1) diff(exp(logs)) else exp(max(logs) / 2) * sqrt(sum(exp(logs - max(logs))))
}

log_area_of_part <- function(problem) integrate_problem(problem)$log_value
