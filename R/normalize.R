#' Normalise a likelihood
#'
#' Divides a likelihood, times any prior, by its integral, which makes it a density over the
#' parameters. With a prior this is the posterior distribution; without one it is the posterior
#' under a prior that is flat in the variables of `over`.
#'
#' For up to three parameters each method works by quadrature, when it is called. A marginal
#' cumulative distribution function is tabulated as piecewise polynomials, as accurate as the
#' integral. A tail area below 1e-6 is integrated directly, so that it keeps its digits. Quantiles
#' beyond a probability of 1e-15 are refused. Means and standard deviations are integrals of their
#' own, and are `NA` where those diverge or cannot be decided.
#'
#' Draws are independent. One parameter is drawn by inverting its distribution function. Each
#' further one is drawn from its distribution given those before, which is interpolated from a fine
#' grid, to within about 1% of its spread.
#'
#' With four or more parameters the object keeps 50,000 weighted draws from importance sampling. The
#' joint density is exact but for the integral's error; all else is estimated from the draws, with
#' quantiles down to a probability of 1e-5, and `simulate()` resamples them.
#'
#' @param L A [likelihood()] or a fit; or a result of [integrate_likelihood()].
#' @param ... For `normalize_likelihood()`: `over`, `lower`, `upper` and `prior`, as for
#'   [integrate_likelihood()]. For `density()`: in place of `at`, each variable by name.
#' @param x,object A normalised likelihood.
#' @param at A numeric vector, for one variable or with `parm`. For the joint density of several, a
#'   data frame, matrix or list with a named column for each.
#' @param parm A string: the parameter, in any parameterisation, whose marginal distribution is
#'   wanted. It is not needed if there is only one.
#' @param q A numeric vector of values of one parameter.
#' @inheritParams distribution
#' @param nsim A whole number of draws, at most 1e7.
#' @param level One number between 0 and 1: the probability of the central interval.
#' @return `normalize_likelihood()` gives a list of class `yudo_normalized`, whose `integral` is the
#'   divisor. A divergent integral is a `yudo_error_input`. `density()`, `cdf()` and `quantile()`
#'   give a numeric vector; for several parameters without `parm`, `quantile()` gives a matrix with
#'   a column for each. `simulate()` gives a vector for one parameter and a data frame for several.
#'   `summary()` gives a data frame with a row for each parameter: `mean`, `sd`, `lower`, `median`
#'   and `upper`.
#' @examples
#' coin <- normalize_likelihood(likelihood(5, "binomial", size = 10))
#' density(coin, 0.3)
#' dbeta(0.3, 6, 6)
#' summary(coin)
#'
#' heights <- normalize_likelihood(
#'   likelihood(ten_heights, "normal"),
#'   prior = list(mean = distribution("normal", mean = 170, sd = 10))
#' )
#' quantile(heights, c(0.05, 0.95), parm = "sd")
#' cdf(heights, 175, parm = "mean")
#' simulate(heights, 3, seed = 1)
#' @family integrals
#' @order 1
#' @export
normalize_likelihood <- function(L, ...) {
  is_integral <- !missing(L) && inherits(L, "yudo_integral") && !is.null(L$problem$model)
  if (is_integral) check_no_dots(...)
  integral <- integrate_problem(if (is_integral) L$problem else problem_from(L, ...))
  if (length(integral$over) == 0) {
    abort_input("Every parameter of `L` is fixed, so none has a distribution.")
  }
  if (integral$diverges) {
    abort_input(
      "This likelihood cannot be normalised, since its integral diverges as ", integral$direction,
      ". Limit that parameter with `lower` and `upper`, or give it a proper `prior` that keeps it ",
      "from there."
    )
  }
  if (integral$log_value == -Inf) {
    abort_input("This likelihood cannot be normalised, since it is 0 all over the region given.")
  }
  draws <- integral$draws
  integral$draws <- NULL
  structure(
    list(integral = integral, over = integral$over, draws = draws, format = format_version),
    class = "yudo_normalized"
  )
}

check_parameter_values <- function(values, name, x) {
  unit <- x$integral$problem$model$units
  if (!is.null(unit) && has_unit(values)) values <- parameter_in_unit(values, unit, name)
  check_doubles(values, name)
}

# The `position` of the variable that `parm` names, and the `power` of it that `parm` is.
choose_variable <- function(x, parm) {
  if (is.null(parm) && length(x$over) == 1) parm <- x$over
  if (!is_string(parm)) {
    abort_input("`parm` must name one parameter, from ", enumerate(x$over, "or", "\""), ".")
  }
  match_variables(parm, x$integral$problem, "`parm`")
}

#' @rdname normalize_likelihood
#' @export
density.yudo_normalized <- function(x, at, parm = NULL, log = FALSE, ...) {
  # R gives a variable such as `a` or `p` to the argument whose name starts so.
  written <- intersect(names(match.call(function(...) NULL)), setdiff(x$over, c("at", "parm")))
  taken <- c("at", "parm", "log")[pmatch(written, c("at", "parm", "log"))]
  if (!all(is.na(taken))) {
    strays <- stats::setNames(mget(taken[!is.na(taken)]), written[!is.na(taken)])
    return(density(x, at = c(strays, list(...)), log = if ("log" %in% taken) FALSE else log))
  }
  check_flag(log, "log")
  if (missing(at) && ...length() > 0) at <- list(...) else check_no_dots(...)
  if (missing(at)) abort_missing("at")
  check_integrand_unchanged(x$integral)
  x <- reparameterise(x, if (is.null(parm)) c(colnames(at), if (is.list(at)) names(at)) else parm)
  is_marginal <- !is.null(parm) || (length(x$over) == 1 && !is.list(at))
  logs <- if (is_marginal) {
    log_marginal_density(x, check_parameter_values(at, "at", x), choose_variable(x, parm))
  } else {
    log_joint_density(x, at)
  }
  if (log) logs else exp(logs)
}

log_marginal_density <- function(x, at, variable) {
  if (!is.null(x$draws)) {
    abort_input("With four or more parameters only the joint density is known. Omit `parm`.")
  }
  log_marginal <- function(y) cpp_log_marginal(x$integral$problem, variable$position, y)
  logs <- log_power_density(log_marginal, at, variable$power)
  check_density_known(logs, is.na(at))
  logs - x$integral$log_value
}

# The log density of y^power, given that of y.
log_power_density <- function(log_density, at, power) {
  if (power == 1) return(log_density(at))
  stretch <- (1 / power - 1) * log(pmax(at, 0)) - log(abs(power))
  ifelse(at > 0 & at < Inf, log_density(raise(at, 1 / power)) + stretch, -Inf)
}

log_joint_density <- function(x, at) {
  if (is.matrix(at)) at <- as.data.frame(at)
  if (length(at) != length(x$over) || !setequal(names(at), x$over)) {
    abort_input(
      "`at` must have one named column for each of ", enumerate(x$over), ". For the density of ",
      "one parameter, give `parm`."
    )
  }
  columns <- Map(check_parameter_values, as.list(at)[x$over], x$over, list(x))
  points <- do.call(rbind, unname(lapply(columns, rep_len, cpp_common_length(columns))))
  logs <- cpp_log_integrand(x$integral$problem, points)
  check_density_known(logs, colSums(is.na(points)) > 0)
  logs - x$integral$log_value
}

check_density_known <- function(logs, is_missing) {
  failed <- which(is.na(logs) & !is_missing)
  if (length(failed) > 0) {
    abort("numeric", "The density could not be computed at point ", failed[1], " of `at`.")
  }
}

#' @rdname normalize_likelihood
#' @export
cdf.yudo_normalized <- function(x, q, parm = NULL, # nolint: object_name_linter.
                                lower.tail = TRUE, log.p = FALSE, ...) {
  check_no_dots(...)
  x$integral <- check_integrand_unchanged(x$integral)
  x <- reparameterise(x, parm)
  variable <- choose_variable(x, parm)
  at <- variable$position
  q <- raise(check_parameter_values(q, "q", x), 1 / variable$power)
  lower <- check_flag(lower.tail, "lower.tail") == (variable$power > 0)
  check_flag(log.p, "log.p")
  if (!is.null(x$draws)) {
    p <- weighted_cdf(x$draws, at, q, lower)
    return(if (log.p) log(p) else p)
  }
  problem <- x$integral$problem
  logs <- log(cpp_marginal(problem, at, q, invert = FALSE, lower = lower))
  for (i in which(logs < log(1e-6))) {
    part <- within_limits(problem, at, if (lower) -Inf else q[i], if (lower) q[i] else Inf)
    logs[i] <- log_area_of_part(part) - x$integral$log_value
  }
  # The log of a probability near 1 has the digits of the other tail.
  near_one <- if (log.p) which(logs > -1e-3)
  if (length(near_one) > 0) logs[near_one] <- log1p(-cdf(x, q[near_one], x$over[at], !lower))
  if (log.p) logs else exp(logs)
}

#' @rdname normalize_likelihood
#' @export
quantile.yudo_normalized <- function(x, probs = seq(0, 1, 0.25), parm = NULL, lower.tail = TRUE,
                                     ...) {
  check_no_dots(...)
  x$integral <- check_integrand_unchanged(x$integral)
  x <- reparameterise(x, parm)
  probs <- check_probabilities(probs, "probs")
  if (is.null(parm) && length(x$over) > 1) {
    columns <- lapply(x$over, function(name) quantile(x, probs, name, lower.tail))
    return(matrix(unlist(columns), ncol = length(x$over), dimnames = list(NULL, x$over)))
  }
  variable <- choose_variable(x, parm)
  lower <- check_flag(lower.tail, "lower.tail") == (variable$power > 0)
  least <- if (is.null(x$draws)) 1e-15 else 1e-5
  too_far <- probs > 0 & probs < 1 & pmin(probs, 1 - probs) < least
  reject_first(probs, too_far, "probs", paste("quantiles are known only to a tail area of", least))
  found <- if (is.null(x$draws)) {
    cpp_marginal(x$integral$problem, variable$position, probs, invert = TRUE, lower = lower)
  } else {
    weighted_quantile(x, variable$position, if (lower) probs else 1 - probs)
  }
  raise(found, variable$power)
}

#' @rdname normalize_likelihood
#' @export
simulate.yudo_normalized <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  check_integrand_unchanged(object$integral)
  nsim <- check_count(nsim, "nsim", most = 1e7)
  count <- length(object$over)
  draws <- if (is.null(object$draws)) {
    cpp_draw_jointly(object$integral$problem, with_seed(seed, stats::rnorm(nsim * count)))
  } else {
    weights <- draw_weights(object$draws)
    object$draws$x[with_seed(seed, sample.int(length(weights), nsim, TRUE, weights)), ]
  }
  if (count == 1) return(draws)
  as.data.frame(matrix(draws, nsim, count, dimnames = list(NULL, object$over)))
}

#' @export
print.yudo_normalized <- function(x, digits = getOption("digits"), ...) {
  problem <- x$integral$problem
  template <- if (has_prior(problem)) {
    gettext("The %s likelihood times the prior, divided by its integral, %s")
  } else {
    gettext("The %s likelihood, divided by its integral, %s")
  }
  family <- family_label(model_spec(problem$model)$name)
  writeLines(sprintf(template, family, format(x$integral, digits = digits)))
  print_region(problem)
  writeLines(strwrap(peak_note(problem)))
  invisible(x)
}
