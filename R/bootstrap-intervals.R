#' Bootstrap confidence intervals
#'
#' Studentised intervals by default, or percentile or normal ones on request.
#'
#' @section Method:
#' With `method = "adjusted"`, the error in each replicate's estimate is divided by that replicate's
#' own standard error. The quantiles of those ratios then take the place of normal ones (the
#' bootstrap-t). All this is done on the parameter's link scale, such as the log of a positive one,
#' so the limits stay in its range. From a parametric bootstrap the result is exact, but for the
#' error of simulation, for any location and scale. It covers a normal variance from ten values 95%
#' of the time, where the percentile interval covers it 82% of the time.
#'
#' A replicate whose parameter is at a boundary has no such ratio. If the fit has none, or such
#' replicates are more than a fifth of the share that a limit may miss, the row is that of
#' [confint.yudo_fit()] instead. A message says so, and the attribute `method` has `"likelihood"`
#' for that row.
#'
#' `"percentile"` gives the quantiles of the replicates themselves. `"wald"` gives the estimate plus
#' or minus so many of their standard deviations.
#'
#' @section Where a bootstrap cannot work:
#' These are errors of class `yudo_error_input`. [confint.yudo_fit()] has an interval for each.
#' * The replicates do not vary, as when every count is 0. By default a regression's infinite
#'   coefficient gets the likelihood's interval instead, so that the others keep theirs.
#' * The bootstrap is nonparametric, and the parameter is an end of the support, which no resample
#'   can pass.
#'
#' @inheritParams confint.yudo_fit
#' @param object The result of [mle_boot()]. For that of [sampling_distribution()], the limits are
#'   the central range of the estimates.
#' @param method A string: `"adjusted"`, `"percentile"` or `"wald"`.
#' @return A matrix with a row for each parameter, and the lower and upper limits as its columns.
#' @examples
#' boot <- mle_boot(mle_normal(ten_heights), seed = 1)
#' confint(boot, "var")
#' confint(boot, "var", method = "percentile")
#' @family intervals
#' @export
confint.yudo_boot <- function(object, parm = NULL, level = 0.95, ..., side = "both",
                              method = "adjusted") {
  check_no_dots(...)
  confidence <- check_confidence(level, side, method, c("adjusted", "percentile", "wald"))
  columns <- replicates_of(object, parm)
  parts <- Map(bootstrap_limits, list(object), names(columns), columns, list(confidence))
  limits <- join_limits(parts)
  notes <- c(
    if (length(object$reasons) > 0) {
      paste(failure_note(object), gettext("The intervals leave them out."))
    },
    likelihood_note(names(columns)[limits$method == "likelihood"])
  )
  for (note in notes) message(note, domain = NA)
  interval_matrix(names(columns), limits, confidence)
}

#' @rdname confint.yudo_boot
#' @export
confint.yudo_sampling <- function(object, parm = NULL, level = 0.95, ...) {
  check_no_dots(...)
  limits <- percentile_limits(replicates_of(object, parm), check_level(level))
  if (length(object$reasons) > 0) {
    message(paste(failure_note(object), gettext("The intervals leave them out.")), domain = NA)
  }
  limits
}

likelihood_note <- function(names) {
  if (length(names) == 0) return(NULL)
  gettextf(
    "Too many replicates have no standard error, so the likelihood gives the interval of: %s.",
    toString(names)
  )
}

# The central range of each column, as a matrix.
percentile_limits <- function(columns, level) {
  confidence <- list(level = level, side = "both", method = "percentile")
  limits <- join_limits(lapply(columns, replicate_quantiles, confidence))
  interval_matrix(names(columns), limits, confidence)
}

replicate_quantiles <- function(values, confidence, type = 7) {
  probs <- limit_probabilities(confidence)
  limits <- stats::quantile(values, probs, na.rm = TRUE, names = FALSE, type = type)
  list(lower = limits[1], upper = limits[2])
}

# The `lower`, `upper` and `method` of one parameter, whose replicates are `values`.
bootstrap_limits <- function(boot, name, values, confidence) {
  fit <- boot$fit
  is_at_edge <- is_regression(fit$model) && !is.finite(coef(fit, name))
  if (!is_at_edge || confidence$method != "adjusted") {
    check_can_bootstrap(boot, name, values, confidence$method)
  }
  if (confidence$method == "wald") {
    return(normal_limits(coef(fit, name), replicate_sd(values), fit$model, confidence))
  }
  limits <- if (confidence$method == "percentile") {
    replicate_quantiles(values, confidence)
  } else {
    studentised_limits(boot, name, confidence)
  }
  if (is.null(limits)) {
    return(replace(parameter_limits(fit, name, confidence), "method", "likelihood"))
  }
  if (isTRUE(limits$lower == limits$upper)) refuse_bootstrap(name, "hardly any replicates differ")
  with_open_side(limits, name, fit$model, confidence)
}

check_can_bootstrap <- function(boot, name, values, method) {
  values <- values[!is.na(values)]
  if (length(values) == 0) {
    why <- if (length(boot$reasons) > 0) paste(failure_note(boot), boot$reasons[[1]], "")
    refuse_bootstrap(name, "no replicate has an estimate of it", why)
  }
  if (all(values == values[1])) refuse_bootstrap(name, "every replicate has the same estimate")
  model <- boot$fit$model
  if (method == "wald" && coef(boot$fit, name) %in% c(NA, parameter_range(model, name))) {
    refuse_bootstrap(name, "the fit is at a boundary")
  }
  spec <- model_spec(model)
  is_end <- isTRUE(spec$moving_support) && name %in% spec$parameters[!spec$regular]
  if (is_end && boot$type == "nonparametric") {
    refuse_bootstrap(name, "it is an end of the support, and no resample goes beyond the data")
  }
}

refuse_bootstrap <- function(name, reason, detail = NULL) {
  abort_input(
    "The bootstrap has no interval for `", name, "`, because ", reason, ". ", detail,
    "Use confint() on the fit itself."
  )
}

# NULL if too many replicates cannot be studentised.
studentised_limits <- function(boot, name, confidence) {
  boot <- with_spreads(boot, name)
  if (is.null(boot)) return(NULL)
  fit <- boot$fit
  chosen <- match_parm(name, fit$model)
  if (chosen$power < 0) confidence <- mirrored(confidence)
  index <- chosen$index
  link <- link_of_range(parameter_range(fit$model, names(fit$estimate)[index]))
  estimate <- fit$estimate[[index]]
  used <- boot$status != "failed"
  values <- boot$estimates[used, index]
  spreads <- boot[["se"]][used, index] * link$slope(values)
  ratios <- (link$to(values) - link$to(estimate)) / spreads
  spread <- if (is_regression(fit$model)) fit$se[[index]] else cpp_spreads(fit)[index]
  miss <- (1 - confidence$level) / if (confidence$side == "both") 2 else 1
  if (is.na(spread) || mean(!is.finite(ratios)) > miss / 5) return(NULL)
  # Of B replicates, the (B + 1) p-th has a new one below it with chance p.
  ratios <- unlist(replicate_quantiles(ratios[is.finite(ratios)], mirrored(confidence), type = 6))
  limits <- link$from(link$to(estimate) - rev(ratios) * spread * link$slope(estimate))^chosen$power
  list(lower = min(limits), upper = max(limits))
}

# The bootstrap in the parameterisation that has `name`, with its replicates' standard errors. For
# another parameterisation, or one saved without them, the same samples are fitted again.
with_spreads <- function(boot, name) {
  if (!needs_other(boot$fit, name) && !is.null(boot[["se"]])) return(boot)
  fit <- reparameterise(boot$fit, name)
  if (needs_other(fit, name) || is.null(boot$seed) || is_regression(fit$model)) return(NULL)
  replace(boot, c("fit", "estimates", "se", "status"), c(list(fit), refit_again(boot, fit$model)))
}

# The identity on the line, the log of the distance from a single bound, and the logit between two.
link_of_range <- function(range) {
  lower <- range[[1]]
  upper <- range[[2]]
  if (all(is.infinite(range))) return(list(to = identity, from = identity, slope = function(x) 1))
  log_gap <- function(x, end) if (is.finite(end)) log(abs(x - end)) else 0
  list(
    to = function(x) log_gap(x, lower) - log_gap(x, upper),
    from = function(u) {
      if (upper == Inf) return(lower + exp(u))
      if (lower == -Inf) upper - exp(-u) else lower + (upper - lower) * stats::plogis(u)
    },
    slope = function(x) 1 / (x - lower) + 1 / (upper - x)
  )
}
