#' Integrate a density over the data
#'
#' The total of a density, or of a mass function, over one observation or several. It is computed
#' from the density alone, by the same means as [integrate_likelihood()]: the 1 is a result.
#'
#' A density is integrated by quadrature in logs, to a relative error of about 1e-9 or better. A
#' mass function is summed term by term for 4,096 terms around its median and from each end; beyond
#' those, where it is smooth, the Euler-Maclaurin formula turns the sum into an integral.
#'
#' The joint density of `n` independent observations is a product, so its integral over a box is the
#' product of one integral for each distinct side, and any `n` costs about the same. A multivariate
#' normal density is integrated over all its variables at once.
#'
#' @inheritParams integrate_likelihood
#' @param d A [distribution()].
#' @param n The number of independent observations: a whole number from 1 to 10,000.
#' @param lower,upper Numeric vectors of limits: one for all the observations, or one for each. For
#'   a multivariate normal, one for all its variables or one for each. Counts include both limits.
#' @inherit integrate_likelihood return
#' @examples
#' d <- distribution("normal", mean = 170, var = 25)
#' integrate_density(d)
#' integrate_density(d, n = 2)
#' integrate_density(d, lower = 160, upper = 180)
#' integrate_density(distribution("binomial", prob = 0.5, size = 10), lower = 1)
#' @family integrals
#' @export
integrate_density <- function(d, n = 1, lower = -Inf, upper = Inf, ...,
                              method = c("auto", "trapezoid"), points = 101) {
  check_no_dots(...)
  check_distribution(d, "d")
  n <- check_count(n, "n", least = 1, most = 1e4)
  if (is_mvnormal(d$family)) {
    integral <- integrate_mvnormal(d, n, lower, upper)
    return(by_chosen_method(integral, method, points, !missing(points)))
  }
  check_sizes(d, n, "n")
  over <- if (n == 1) "x" else paste0("x", seq_len(n))
  lower <- check_sides(lower, "lower", over, d$units)
  upper <- check_sides(upper, "upper", over, d$units)
  check_box(lower, upper, over)

  size <- rep_len(if (is.null(d$size)) 0 else d$size, n)
  side <- paste(match(lower, lower), match(upper, upper), match(size, size))
  distinct <- which(!duplicated(side))
  factors <- lapply(distinct, function(i) {
    if (!is.null(d$size)) d$size <- size[i]
    integrate_one(d, lower[i], upper[i])
  })
  integral <- factors[[1]]
  if (n > 1) {
    problem <- list(distribution = d, over = over, lower = lower, upper = upper)
    integral <- multiply(factors, tabulate(match(side, side[distinct])), problem)
  }
  integral$draws <- NULL
  by_chosen_method(integral, method, points, !missing(points))
}

check_sides <- function(limits, name, over, unit = NULL) {
  limits <- check_limits(limits, name, unit)
  if (length(limits) != 1 && length(limits) != length(over)) {
    abort_input(
      "`", name, "` has ", length(limits), " values, but must have 1",
      if (length(over) > 1) paste(" or", length(over)), "."
    )
  }
  rep_len(limits, length(over))
}

integrate_one <- function(d, lower, upper) {
  if (isTRUE(family_spec(d$family)$circular)) return(integrate_arc(d, lower, upper))
  integrate_within(d, lower, upper, cpp_support(d))
}

integrate_within <- function(d, lower, upper, support) {
  problem <- list(
    distribution = d, over = "x", index = 1L, power = 1,
    lower = min(max(lower, support[1]), upper), upper = max(min(upper, support[2]), lower)
  )
  if (family_spec(d$family)$discrete) {
    ends <- round_near_counts(c(lower, upper))
    return(new_integral(cpp_sum_mass(d, ends[1], ends[2]), "sum", problem))
  }
  integral <- integrate_problem(problem)
  if (isTRUE(family_spec(d$family)$mass_at_zero) && lower <= 0 && upper >= 0) {
    integral$value <- integral$value + cdf(d, 0)
    integral$log_value <- log(integral$value)
  }
  if (integral$diverges && !calls_r(d$family)) {
    abort("numeric", "Too much of the mass of ", format(d), " is beyond the range of doubles.")
  }
  integral
}

# The product of integrals, each raised to a power.
multiply <- function(factors, powers, problem) {
  logs <- vapply(factors, `[[`, 0, "log_value")
  found <- list(
    log_value = if (any(logs == -Inf)) -Inf else sum(powers * logs),
    rel_error = sum(powers * vapply(factors, `[[`, 0, "rel_error")),
    direction = unlist(lapply(factors, `[[`, "direction"))[1]
  )
  new_integral(found, factors[[1]]$method, problem)
}

# What integrate_problem() takes, for one observation.
mvnormal_problem <- function(d, lower, upper) {
  variables <- names(d$parameters$mean)
  count <- length(d$parameters$mean)
  over <- if (is.null(variables)) paste0("x", seq_len(count)) else variables
  sides <- function(limits, name) {
    values <- check_sides(limits, name, over)
    given <- rep_len(seq_along(limits), count)
    if (!is.null(names(limits))) {
      given <- match_columns(names(limits), length(limits), over, count, name)
    }
    vapply(seq_len(count), function(j) {
      own <- unit_of(if (is.list(limits)) limits[[given[j]]] else limits)
      convert_unit(values[given[j]], own, d$units[[j]], name)
    }, 0)
  }
  problem <- list(
    distribution = d, over = over, index = seq_len(count), power = rep(1, count),
    lower = sides(lower, "lower"), upper = sides(upper, "upper")
  )
  check_box(problem$lower, problem$upper, over)
  problem
}

integrate_mvnormal <- function(d, n, lower, upper) {
  problem <- mvnormal_problem(d, lower, upper)
  one <- integrate_problem(problem)
  one$draws <- NULL
  if (n == 1) return(one)
  over <- paste0(problem$over, "[", rep(seq_len(n), each = length(problem$over)), "]")
  joint <- c(list(distribution = d, over = over), lapply(problem[c("lower", "upper")], rep, n))
  multiply(list(one), n, joint)
}
