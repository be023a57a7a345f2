#' Confidence intervals for the parameters of a fit
#'
#' Profile-likelihood intervals that are adjusted to keep their level in small samples, on each
#' side. The plain profile and the Wald interval are there on request.
#'
#' @section The profile:
#' The profile log-likelihood of a quantity is the highest log-likelihood among the parameters that
#' give it each value. With `method = "profile"`, the interval spans the values at which the profile
#' is within `qchisq(level, 1) / 2` of the fit's log-likelihood. Those parameters, the likelihood
#' region, may lie in several separate parts, and the interval then spans them all. Each limit is a
#' root, found to about 7 digits. Censoring, truncation, weights and fixed parameters are those of
#' the fit.
#'
#' Where the profile never falls to the cutoff, the limit is the end of the range, which may be
#' infinite. So at a boundary the interval is one-sided. If the search finds a maximum that is
#' higher than the fit, as it may for a custom model with a poor `start`, it stops with a
#' `yudo_error_numeric` that gives the place.
#'
#' The likelihoods of `t`, `gev` and `gpd` are usually unbounded, so their fit is a local maximum.
#' The region takes in every other local maximum and bounded edge above the cutoff, but not a spike
#' that stands apart from those. Where a `shape` below -1 makes the likelihood unbounded, the region
#' stops at -1, and a `shape` that reaches -1 has the lower limit `-Inf`.
#'
#' @section The adjustment:
#' The plain profile takes \eqn{r}, the signed root of the likelihood-ratio statistic, to be
#' standard normal. With few values it is not, and one side of the interval can miss twice as often
#' as it should. `method = "adjusted"` moves each limit along the profile to where the modified root
#' \eqn{r^* = r + \log(q / r) / r}{r* = r + log(q / r) / r} has the normal quantile. The result is
#' close to the exact interval where one is known, such as Student's. An adjustment of under 1% of a
#' standard error may be left out.
#'
#' * An end of the support, such as that of a uniform, has its own calibration. The estimate is then
#'   one limit, and the other takes the whole chance of a miss.
#' * Where the data are as extreme as they can be, with no failures or no successes, the bound is
#'   the exact one. A 95% upper bound on a rate from no events in `n` is about `3 / n`.
#' * A fit can be at an edge where the support gains an end, as a skew normal's is with an infinite
#'   `shape`. That end flatters the fit, so the cutoff is lowered, and the interval is much wider
#'   than the plain one.
#' * Where the fit or the limit is at any other boundary, the adjustment is taken from a regular
#'   point nearby or else from the smaller model at that boundary, and can only widen the interval.
#'   It can also only widen those of `skew_normal`, `exgaussian` and `johnson_su`, whose
#'   information is singular at the normal.
#' * If there is neither, the adjustment has no basis. Nor has it for the location of a
#'   Laplace, or for a [custom_likelihood()], which does not show its rows. The limit is then the
#'   plain profile's, and the result has the attribute `method`, which says `"profile"` for its row.
#'
#' @section The Wald interval:
#' This is the estimate plus or minus `qnorm((1 + level) / 2)` standard errors, on the scale of the
#' quantity asked for. It can leave that quantity's range, and is `NA` with no standard error.
#'
#' @section With no maximum:
#' A [likelihood()] can bound a parameter although it has no maximum, as when no unit has failed
#' yet. `confint()` of the likelihood gives that bound, measured from the height that the likelihood
#' tends to. If there is a maximum, it gives the intervals of the fit.
#'
#' @inheritParams fit_methods
#' @param object A fit, or a [likelihood()].
#' @param level A number from 0.001 up to, but not including, 1: the confidence level.
#' @param method A string: `"adjusted"`, `"profile"` or `"wald"`.
#' @param ... Nothing: a misspelt argument is an error.
#' @param side A string: `"both"`, or `"lower"` or `"upper"` for that bound alone at the given
#'   `level`. The other limit is then the end of the range.
#' @return A matrix with a row for each parameter, and the lower and upper limits as its columns.
#' @references Barndorff-Nielsen, O. E. (1986). Biometrika 73, 307-322. Fraser, D. A. S., Reid, N.
#'   and Wu, J. (1999). Biometrika 86, 249-264. Severini, T. A. (1999). Biometrika 86, 235-247.
#' @examples
#' fit <- mle_normal(ten_heights)
#' confint(fit)
#' t.test(ten_heights)$conf.int
#' confint(fit, "mean", method = "profile")
#' confint(fit, "var", level = 0.9, side = "upper")
#'
#' # No events in 100 trials: the rule of three.
#' confint(mle_binomial(0, size = 100), side = "upper")
#'
#' # Ten units have run for 1,000 hours, and none has failed.
#' running <- data.frame(left = rep(1000, 10), right = Inf)
#' confint(likelihood(running, "weibull", fixed = list(shape = 2)), level = 0.9, side = "lower")
#' @family intervals
#' @importFrom stats confint
#' @export
confint.yudo_fit <- function(object, parm = NULL, level = 0.95,
                             method = c("adjusted", "profile", "wald"), ..., side = "both") {
  check_no_dots(...)
  confidence <- check_confidence(level, side, method)
  limits <- parameter_limits(object, parm, confidence)
  interval_matrix(limits$name, limits, confidence)
}

#' @rdname confint.yudo_fit
#' @export
confint.yudo_likelihood <- function(object, parm = NULL, level = 0.95,
                                    method = c("adjusted", "profile", "wald"), ..., side = "both") {
  check_no_dots(...)
  confidence <- check_confidence(level, side, method)
  fit <- tryCatch(mle_fit(object), yudo_error_no_mle = identity)
  limits <- if (inherits(fit, "yudo_fit")) {
    parameter_limits(fit, parm, confidence)
  } else {
    limits_without_maximum(model_of(object), parm, confidence, fit)
  }
  interval_matrix(limits$name, limits, confidence)
}

# The `name`, `lower`, `upper` and `method` of each parameter's interval.
parameter_limits <- function(fit, parm, confidence) {
  if (confidence$method == "wald") return(wald_limits(fit, parm, confidence))
  if (needs_other(fit, parm)) return(limits_across(fit, parm, confidence))
  if (is_mvnormal(fit$model$family)) {
    chosen <- select_parameters(fit, parm)
    return(c(chosen["name"], mvnormal_limits(fit, chosen$index, confidence)))
  }
  limits_of <- if (is_regression(fit$model)) coefficient_limits else chosen_limits
  limits_of(fit, select_parameters(check_fit(fit, "profile", "object"), parm), confidence)
}

# For parameters of the fit's own parameterisation, each raised to its power.
chosen_limits <- function(fit, chosen, confidence) {
  falls <- chosen$power < 0
  limits <- cpp_parameter_intervals(fit, confidence, chosen$index)
  if (any(falls) && confidence$side != "both") {
    other <- cpp_parameter_intervals(fit, mirrored(confidence), chosen$index[falls])
    limits <- Map(replace, limits, list(falls), other)
  }
  lower <- limits$lower^chosen$power
  upper <- limits$upper^chosen$power
  list(
    name = chosen$name, lower = replace(lower, falls, upper[falls]),
    upper = replace(upper, falls, lower[falls]), method = limits$method
  )
}

# `failure` is the error that says why there is no maximum.
limits_without_maximum <- function(model, parm, confidence, failure) {
  if (is_mvnormal(model$family)) stop(failure)
  if (length(parm) > 1 && needs_other(list(model = model), parm)) {
    parts <- lapply(parm, limits_without_maximum, model = model, confidence, failure)
    return(c(list(name = parm), join_limits(parts)))
  }
  model <- reparameterise(model, parm)
  chosen <- match_parm(parm, model)
  chosen_limits(supremum_as_fit(model, confidence, failure), chosen, confidence)
}

# The height that the likelihood tends to, with the fields of a fit that the core reads.
supremum_as_fit <- function(model, confidence, failure) {
  top <- if (confidence$method != "wald") cpp_supremum(model)
  if (is.null(top)) stop(failure)
  c(top, list(model = model))
}

wald_limits <- function(fit, parm, confidence) {
  estimate <- coef(fit, parm)
  normal_limits(estimate, standard_errors(fit, parm), fit$model, confidence)
}

# The estimates of a model's parameters, by name, plus or minus so many standard errors.
normal_limits <- function(estimate, se, model, confidence) {
  z <- stats::qnorm(limit_probabilities(confidence))
  limits <- list(lower = unname(estimate + z[1] * se), upper = unname(estimate + z[2] * se))
  c(list(name = names(estimate)), with_open_side(limits, names(estimate), model, confidence))
}

# A bound's other limit is the end of the parameter's range.
with_open_side <- function(limits, names, model, confidence) {
  open <- c(both = NA, lower = "upper", upper = "lower")[[confidence$side]]
  if (!is.na(open)) {
    limits[[open]] <- vapply(names, function(name) parameter_range(model, name)[[open]], 0)
  }
  c(limits, list(method = rep(confidence$method, length(names))))
}

parameter_range <- function(model, name) {
  spec <- model_spec(model)
  if (is_mvnormal(model$family)) {
    index <- match_parm(name, model)$index
    is_variance <- isTRUE(spec$row[index] == spec$column[index])
    return(c(lower = if (is_variance) 0 else -Inf, upper = Inf))
  }
  if (has_other_names(spec, name)) spec <- parameterisation_with(spec, name)
  found <- match_parameters(name, spec, "`parm`")
  ends <- c(spec$lower[[found$index]], spec$upper[[found$index]])^found$power
  c(lower = min(ends), upper = max(ends))
}
