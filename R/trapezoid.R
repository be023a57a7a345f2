# The classroom trapezoid rule, which integrate_density() and integrate_likelihood() offer.

# The integral as it stands, or redone by the trapezoid rule.
by_chosen_method <- function(integral, method, points, has_points) {
  if (check_choice(method, "method", c("auto", "trapezoid")) == "auto") {
    if (has_points) abort_input("`points` is for method = \"trapezoid\" only.")
    return(integral)
  }
  points <- check_count(points, "points", least = 2, most = 1e7)
  problem <- integral$problem
  if (length(integral$over) != 1 || integral$method == "sum") {
    abort_input("The trapezoid rule is for one continuous variable.")
  }
  if (!is.finite(problem$upper - problem$lower)) {
    abort_input("The trapezoid rule needs finite `lower` and `upper` for `", problem$over, "`.")
  }
  if (!is.finite(integral$log_value)) return(integral)
  log_value <- trapezoid_sums(problem, points)$log_total[points]
  error <- abs(expm1(log_value - integral$log_value)) + integral$rel_error
  integral <- new_integral(list(log_value = log_value, rel_error = error), "trapezoid", problem)
  integral$points <- points
  integral
}

trapezoid_sums <- function(problem, points) {
  at <- seq(problem$lower, problem$upper, length.out = points)
  logs <- cpp_log_marginal(problem, 1L, at)
  unusable <- which(is.na(logs) | logs == Inf)[1]
  if (!is.na(unusable)) {
    abort(
      "numeric", "The trapezoid rule needs a finite integrand, but at ", problem$over, " = ",
      at[unusable], " it is ", exp(logs[unusable]), ". Use method = \"auto\"."
    )
  }
  top <- max(logs, -.Machine$double.xmax)
  heights <- exp(logs - top)
  step <- (problem$upper - problem$lower) / (points - 1)
  sums <- c(0, cumsum(heights[-1] + heights[-points])) * step / 2
  new_running_total(problem$over, at, logs, top + log(sums))
}
