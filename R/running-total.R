#' The running total of an integral
#'
#' The curve under an integral, and the area under it so far, as data. For a density over its whole
#' support the running total is the cumulative distribution function. For a likelihood it is not: it
#' ends wherever the integral does.
#'
#' The totals are as accurate as the integral, however few the points. For the trapezoid rule they
#' are that rule's own partial sums.
#'
#' @param x A finite integral from [integrate_density()], over one observation, or from
#'   [integrate_likelihood()], over at most three parameters.
#' @param at A numeric vector of points. By default there are about 200, which cover nearly all the
#'   area; or the counts; or the points of the trapezoid rule.
#' @param parm A string: the variable to run along, with any others integrated out. The default is
#'   the first.
#' @param ... Nothing: a misspelt argument is an error.
#' @return A data frame: the variable, the `height` of the curve, the `total` up to and including
#'   that point, and `log_height` and `log_total`, which stay right where those underflow.
#' @examples
#' running_total(integrate_density(distribution("binomial", prob = 0.5, size = 10)))
#'
#' area <- integrate_likelihood(likelihood(5, "binomial", size = 10))
#' running_total(area, at = c(0.25, 0.5, 1))
#' @family integrals
#' @export
running_total <- function(x, at = NULL, parm = NULL, ...) {
  check_no_dots(...)
  check_class(x, "x", "yudo_integral", "integrate_density() or integrate_likelihood()")
  check_has_curve(x)
  check_integrand_unchanged(x)
  which <- if (is.null(parm)) 1L else match(check_choice(parm, "parm", x$over), x$over)
  if (!is.null(at)) {
    if (x$method == "trapezoid") abort_input("The trapezoid rule has its own points: omit `at`.")
    at <- check_limits(at, "at", x$problem$distribution$units)
  }
  switch(x$method,
    trapezoid = trapezoid_sums(x$problem, x$points),
    sum = running_sum(x$problem, at),
    running_integral(x, which, at)
  )
}

check_has_curve <- function(x) {
  reason <- if (x$diverges) {
    "diverges. Give it finite `lower` and `upper` limits"
  } else if (x$log_value == -Inf) {
    "is 0"
  } else if (is.null(x$problem$index)) {
    "is over several observations. Use n = 1"
  } else if (!length(x$over) %in% seq_len(most_by_quadrature)) {
    paste("is over", length(x$over), "variables, and not 1, 2 or 3")
  }
  if (!is.null(reason)) abort_input("`x` has no running total, since it ", reason, ".")
}

new_running_total <- function(name, at, log_height, log_total) {
  columns <- list(at, exp(log_height), exp(log_total), log_height, log_total)
  list2DF(stats::setNames(columns, c(name, "height", "total", "log_height", "log_total")))
}

running_integral <- function(x, which, at) {
  problem <- x$problem
  if (is.null(at)) at <- covering_points(problem, which)
  share <- cpp_marginal(problem, which, at, invert = FALSE, lower = TRUE)
  heights <- cpp_log_marginal(problem, which, at)
  new_running_total(x$over[which], at, heights, x$log_value + log(share))
}

# Evenly spaced points over nearly all the area, or the whole range if that is not much wider, with
# more wherever the area is. A heavy tail is cut short, since it would squeeze the peak to a line.
covering_points <- function(problem, which) {
  probs <- c(1e-5, seq(0.005, 0.995, length.out = 50), 1 - 1e-5)
  quantiles <- cpp_marginal(problem, which, probs, invert = TRUE, lower = TRUE)
  body <- quantiles[c(3, 50)]
  ends <- c(max(quantiles[1], body[1] - diff(body)), min(quantiles[52], body[2] + diff(body)))
  limits <- c(problem$lower[which], problem$upper[which])
  near <- abs(limits - ends) < diff(ends) * if (all(is.finite(limits))) 2 else 0.3
  ends[near] <- limits[near]
  inside <- quantiles[quantiles > ends[1] & quantiles < ends[2]]
  sort(unique(c(seq(ends[1], ends[2], length.out = 151), inside)))
}

running_sum <- function(problem, at) {
  d <- problem$distribution
  if (is.null(at)) at <- covering_counts(d, ceiling(problem$lower), floor(problem$upper))
  totals <- vapply(pmin(at, problem$upper), function(k) {
    cpp_sum_mass(d, problem$lower, k)$log_value
  }, 0)
  heights <- replace(density(d, at, log = TRUE), at < problem$lower | at > problem$upper, -Inf)
  new_running_total("x", at, heights, totals)
}

covering_counts <- function(d, first, last) {
  if (last - first <= 60) return(seq(first, last))
  # The point beyond which the sum holds a given share of the total, by bisection.
  total <- cpp_sum_mass(d, first, last)$log_value
  count_at <- function(share) {
    short <- function(y) cpp_sum_mass(d, first, first + expm1(y))$log_value - total - log(share)
    if (short(0) >= 0) return(first)
    first + expm1(stats::uniroot(function(y) sign(short(y)), c(0, 700), tol = 1e-9)$root)
  }
  ends <- if (is.finite(first)) c(count_at(1e-6), count_at(1 - 1e-6)) else c(-100, 100)
  if (ends[1] - first < diff(ends) / 4) ends[1] <- first
  unique(round(seq(ends[1], ends[2], length.out = 201)))
}
