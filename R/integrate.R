#' Integrate a likelihood over its parameters
#'
#' The total of a likelihood over its parameters need not be 1: it can be smaller, larger or
#' infinite, and it depends on how the parameters are spelt. With a proper prior it is the marginal
#' likelihood, or evidence, of the model.
#'
#' The integral is that of L(theta) p(theta) over the variables in `over`, where the prior p is 1
#' for a parameter that has none. A prior is never rescaled: whatever part of it lies outside the
#' parameter's range or the limits is lost. All the work is done in logs, so 1e-1000000 is no harder
#' than 0.09.
#'
#' @section Up to three parameters:
#' Each range is cut at kinks and between separate peaks, and mapped to the line by a log or a
#' logit. The peak is found, and the trapezoid rule is applied in t, where the mapped variable is
#' peak + width * sinh(t), with the step halved until the sum settles. Several parameters are
#' nested. The aim is a relative error of 1e-9 for one or two parameters and 1e-7 for three.
#' `rel_error` estimates the error reached, including the rounding of the log-likelihood; beyond
#' 1e-6 plus that rounding there is no result, but a `yudo_error_numeric`.
#'
#' The peaks and kinks of built-in families and priors are known. Those of a custom likelihood or a
#' prior function are searched for, which can miss a narrow peak that leaves no trace around it,
#' though never the one that `start` leads to.
#' Such a function may give NaN, or fail, where the integrand is negligible, but nowhere else.
#'
#' @section From 4 to 25 parameters:
#' Adaptive importance sampling, from a mixture of normal laws and a Student t that is fitted to the
#' integrand, runs until `rel_error`, here a standard error, is at most 0.001. [set.seed()] fixes
#' the result. It is refused with a `yudo_error_numeric` if climbs from 12 scattered starts find a
#' second peak, if the tail of the weights is too heavy for them to have a variance, or if five
#' million draws would not be enough.
#'
#' @section Divergence:
#' Each tail is judged by the slope of the log integrand far out, never by its height, both along
#' slices and with the inner parameters integrated out. A tail that is level or rises makes the
#' integral diverge, which is a result. Where the slope does not settle, convergence is undecided,
#' which is a `yudo_error_numeric`. Ties at the greatest value of a `gev` or `gpd` sample make its
#' integral diverge at shapes of -2 or a little above, under any prior that allows them:
#' `lower = c(shape = -1)` is the usual remedy.
#'
#' @param L A [likelihood()], or a fit. The integral is over all its free parameters; hold the
#'   others with `fixed`. If none is free, the result is its one value.
#' @param over A character vector that names each free parameter, in the spelling to integrate over.
#'   The default is the spelling that `prior` or else a limit uses, and otherwise the first.
#' @param lower,upper Named numeric vectors of limits, in either spelling. The default is each
#'   parameter's whole range.
#' @param prior `NULL`; or a named list of continuous [distribution()] objects, each a density in
#'   the spelling that names it; or a function that gives one log density, with respect to the
#'   variables in `over`, which it takes by name or as one named vector.
#' @param ... Nothing: the arguments after it must be named in full.
#' @param method `"auto"`, or `"trapezoid"` for the classroom rule on evenly spaced points, which
#'   needs one variable with finite limits. Its `rel_error` is then its distance from the true
#'   value.
#' @param points The number of points for the trapezoid rule, from 2 to 1e7.
#' @return A list of class `yudo_integral`, with the `value`, its `log_value`, its `rel_error`,
#'   whether it `diverges` and if so in which `direction`, the `method`, and the variables that it
#'   was taken `over`. It prints from `log_value`, so a `value` that underflows still shows.
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' integrate_likelihood(L, over = c("mean", "var"))
#' integrate_likelihood(L, over = c("mean", "sd"))
#' integrate_likelihood(likelihood(ten_heights[1:3], "normal"), over = c("mean", "var"))
#'
#' coin <- likelihood(5, "binomial", size = 10)
#' integrate_likelihood(coin, method = "trapezoid", points = 101)
#' integrate_likelihood(coin, prior = list(prob = distribution("beta", shape1 = 2, shape2 = 2)))
#' integrate_likelihood(coin, prior = function(prob) dbeta(prob, 2, 2, log = TRUE))
#' @family integrals
#' @export
integrate_likelihood <- function(L, over = NULL, lower = NULL, upper = NULL, prior = NULL, ...,
                                 method = c("auto", "trapezoid"), points = 101) {
  if (...length() > 0) check_no_dots(...)
  integral <- integrate_problem(new_problem(check_likelihood(L), over, lower, upper, prior))
  integral$draws <- NULL
  if (missing(method) && missing(points)) return(integral)
  by_chosen_method(integral, method, points, !missing(points))
}

most_by_quadrature <- 3

# Tails are probed at values such as 1e87, where a sound function may fail, as chol() would. So its
# error stands only if the integral cannot be had without the points at which it fails.
integrate_problem <- function(problem) {
  if (is.null(problem$joint_prior) && !is_custom_likelihood(problem$model)) {
    return(integrate_strictly(problem))
  }
  tryCatch(integrate_strictly(problem), yudo_error_input = function(failure) {
    if (is_time_limit(failure)) stop(failure)
    tryCatch(integrate_strictly(forgiving(problem)), yudo_error_numeric = function(e) stop(failure))
  })
}

integrate_strictly <- function(problem) {
  count <- length(problem$over)
  sampled <- count > most_by_quadrature
  found <- cpp_integrate(problem, if (sampled) random_seed() else 0)
  method <- if (sampled) "importance sampling" else if (count > 0) "quadrature" else "point"
  integral <- new_integral(found, method, problem)
  if (sampled) {
    x <- matrix(found$draws, ncol = count, byrow = TRUE, dimnames = list(NULL, problem$over))
    integral$draws <- list(x = x, log_weights = found$log_weights)
  }
  integral
}

new_integral <- function(found, method, problem) {
  diverges <- found$log_value == Inf
  integral <- list(
    value = exp(found$log_value), log_value = found$log_value,
    rel_error = if (diverges) NA_real_ else found$rel_error, diverges = diverges,
    direction = if (diverges) found$direction, method = method, over = problem$over,
    problem = problem, format = cpp_format()
  )
  class(integral) <- "yudo_integral"
  integral
}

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
  check_class(d, "d", "yudo_distribution", "distribution()")
  n <- check_count(n, "n", least = 1, most = 1e4)
  if (is_mvnormal(d$family)) {
    integral <- integrate_mvnormal(d, n, lower, upper)
    return(by_chosen_method(integral, method, points, !missing(points)))
  }
  check_sizes(d, n, "n")
  over <- if (n == 1) "x" else paste0("x", seq_len(n))
  lower <- check_sides(lower, "lower", over)
  upper <- check_sides(upper, "upper", over)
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

check_sides <- function(limits, name, over) {
  limits <- check_limits(limits, name)
  if (length(limits) != 1 && length(limits) != length(over)) {
    abort_input(
      "`", name, "` has ", length(limits), " values, but must have 1",
      if (length(over) > 1) paste(" or", length(over)), "."
    )
  }
  rep_len(limits, length(over))
}

integrate_one <- function(d, lower, upper) {
  support <- cpp_support(d)
  problem <- list(
    distribution = d, over = "x", index = 1L, power = 1,
    lower = min(max(lower, support[1]), upper), upper = max(min(upper, support[2]), lower)
  )
  if (family_spec(d$family)$discrete) {
    return(new_integral(cpp_sum_mass(d, lower, upper), "sum", problem))
  }
  integral <- integrate_problem(problem)
  if (integral$diverges && is.character(d$family)) {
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
