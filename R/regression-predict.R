#' Predictions, residuals and simulations from a regression
#'
#' A regression gives a distribution for each row of covariates. `predict()` gives one quantity of
#' each, and [distribution()] gives the whole of one. [quantile_interval()], [mean_interval()] and
#' the other interval functions take `newdata` too.
#'
#' @section Types:
#' | `type` | gives |
#' | --- | --- |
#' | `"mean"` | the mean, which is `Inf` or `NaN` where it does not exist |
#' | `"response"` | the same, but for one trial unless `size` is given, as for a [glm()] |
#' | `"link"` | the value of a predictor, with its offset |
#' | `"parameters"` | a data frame of the family's parameters, or the one that `parameter` names |
#' | `"quantile"` | the quantile at the probability `at` |
#' | `"cdf"`, `"survival"`, `"density"` | P(X <= at), P(X > at), and the density or mass there |
#' | `"hazard"`, `"cumhaz"` | the hazard at `at`, and minus the log of the survival |
#'
#' They describe the whole distribution, even if the data were truncated. At a boundary they are the
#' limits, so a level whose counts are all 0 has the mean 0. A row with a missing covariate gives
#' `NA`. A row whose prediction depends on an aliased coefficient gives a warning.
#'
#' @section Intervals:
#' A confidence interval is for the quantity, and is found as in [confint.yudo_fit()]. Each adjusted
#' or profile interval takes many passes over the data. So one call gives at most 1,000 of them, and
#' for a fit to n rows at most 1e7 / n, but always 10. `method = "wald"` has no such limit. At a
#' boundary its limits are those of the limiting model, and are `NA` for a value that is at an end
#' of its range there, such as the mean of a level whose counts are all 0.
#'
#' A prediction interval is for a new value. Its limits are quantiles of the fitted distribution,
#' moved outwards to allow for the error in the coefficients. A limit with the normal score z moves
#' to the score `z * sqrt(1 + v)`, where v is the variance of that score by the delta method. If the
#' family has other free parameters, whose estimates understate the spread, Student's t stands in
#' for z and for the spread's part of v. It has n - p degrees of freedom, for the p coefficients of
#' the first predictor, and is multiplied by `sqrt(n / (n - p))`. For a normal model the result is
#' that of [predict.lm()]. A predictor at infinity counts as known.
#'
#' @section Residuals and simulations:
#' These are as in [fit_generics], with each row's own distribution. `fitted()` and `residuals()`
#' have an entry for each row in use, and the residual of a row with weight 0 is `NA`.
#'
#' @inheritParams confint.yudo_fit
#' @inheritParams fit_generics
#' @param object A [regression].
#' @param newdata A data frame with the covariates, or `NULL` for the rows that were fitted.
#' @param type A string: for `predict()` one from the table, and for `residuals()` `"quantile"` or
#'   `"response"`, which is the value less its mean and is `NA` for a censored value.
#' @param at A numeric vector, with one number for all the rows or one for each. If there is only
#'   one row, it may have any length.
#' @param interval A string: `"none"`, `"confidence"` or `"prediction"`.
#' @param size A numeric vector of trials, looked up in `newdata` first. By default they are found
#'   there as they were in the data, or are the same as in every row of the data.
#' @param parameter `NULL` for the first predictor, or a string that names another's parameter.
#' @param given `NULL`, or `c(lower, upper)`: a window in which the value is given to lie.
#' @return `predict()` gives a vector or, with an interval, a data frame of `estimate`, `lower` and
#'   `upper`. `simulate()` gives a data frame, and the others numeric vectors.
#' @examples
#' fit <- mle_gamma(dist ~ log(speed), data = cars)
#' new <- data.frame(speed = c(10, 20))
#' predict(fit, new, interval = "confidence")
#' predict(fit, new, interval = "prediction")
#' predict(fit, new, type = "survival", at = 50)
#' distribution(fit, new[1, , drop = FALSE])
#' @family regressions
#' @export
predict.yudo_regression <- function(object, newdata = NULL, type = "mean", at = NULL,
                                    interval = "none", level = 0.95, ..., size = NULL,
                                    parameter = NULL, given = NULL, side = "both",
                                    method = "adjusted") {
  check_no_dots(...)
  check_fit(object, "predictions", "object")
  type <- check_choice(type, "type", c(names(prediction_types), "response"))
  interval <- check_choice(interval, "interval", c("none", "confidence", "prediction"))
  confidence <- if (interval != "none") check_confidence(level, side, method)
  rows <- regression_rows(object, newdata)
  if (any(all.vars(substitute(size)) %in% names(newdata))) {
    size <- evaluate_argument(substitute(size), newdata, parent.frame())
  }
  if (type == "response") {
    if (is.null(size) && model_spec(object$model)$sized) size <- 1
    type <- "mean"
  }
  check_prediction_arguments(type, at, interval, parameter, given)
  if (type %in% c("link", "parameters")) {
    return(predict_parameters(object, rows, type == "link", parameter, confidence))
  }
  rows <- with_trials(rows, object, newdata, size)
  quantity <- quantity_by_row(type, at, given, rows, object$model$units)
  found <- list(estimate = cpp_regression_quantities(object, rows, quantity))
  if (interval == "confidence") {
    limits <- limits_at_rows(object, rows, quantity, confidence)
    found <- c(found, with_finite_means(limits, object, quantity, confidence, newdata, size))
  } else if (interval == "prediction") {
    if (rows$count != length(found$estimate)) abort_input("Give one value of `at` for each row.")
    found <- c(found, prediction_limits(object, rows, quantity$given, confidence))
  }
  as_prediction(found, rows, confidence)
}

# Whether each needs `at`.
prediction_types <- c(
  mean = FALSE, link = FALSE, parameters = FALSE, quantile = TRUE, cdf = TRUE, survival = TRUE,
  hazard = TRUE, cumhaz = TRUE, density = TRUE
)

check_prediction_arguments <- function(type, at, interval, parameter, given) {
  reason <- paste0("`type` is \"", type, "\"")
  of_parameters <- type %in% c("link", "parameters")
  if (prediction_types[[type]] && is.null(at)) abort_input("Give `at`, since ", reason, ".")
  refuse_unused("at", !prediction_types[[type]] && !is.null(at), reason)
  refuse_unused("parameter", !of_parameters && !is.null(parameter), reason)
  refuse_unused("given", of_parameters && !is.null(given), reason)
  if (interval == "prediction" && !type %in% c("mean", "quantile")) {
    abort_input("A prediction interval is for a new value, but ", reason, ". Use \"confidence\".")
  }
}

# A quantity's `at` is the same for every row, unless `by_row` says that it has one value for each.
quantity_by_row <- function(type, at, given, rows, units) {
  at <- switch(type,
    mean = Inf, quantile = check_probabilities(at, "at"), check_doubles(at, "at", units)
  )
  by_row <- rows$given != 1 && length(check_length(at, "at", rows$given, allow_one = TRUE)) != 1
  list(
    type = type, at = if (by_row) at[rows$used] else at, by_row = by_row,
    given = check_given(given, units)
  )
}

# From a list of `estimate` and any limits, at the rows that were used.
as_prediction <- function(found, rows, confidence) {
  found <- lapply(found, at_given_rows, rows)
  if (is.null(confidence)) return(found$estimate)
  found$method <- replace(found$method, is.na(found$method), confidence$method)
  interval_table(found["estimate"], found, confidence)
}

predict_parameters <- function(fit, rows, link, parameter, confidence) {
  values <- cpp_regression_parameters(fit, rows, link)
  if (!link && is.null(parameter) && is.null(confidence)) {
    return(parameter_table(fit$model, at_given_rows(values, rows)))
  }
  k <- predictor_index(fit$model, parameter)
  found <- list(estimate = values[, k])
  if (!is.null(confidence)) {
    check_interval_count(fit, rows$count, confidence)
    found <- c(found, predictor_limits(fit, rows, k, link, confidence))
  }
  as_prediction(found, rows, confidence)
}

# In the family's order, with the fixed parameters.
parameter_table <- function(model, values) {
  regression <- model$regression
  columns <- lapply(regression$fixed, rep, nrow(values))
  names(columns) <- family_spec(model$family)$parameters
  for (k in seq_along(regression$predictors)) {
    predictor <- regression$predictors[[k]]
    columns[[predictor$parameter]] <- values[, k]
    names(columns)[predictor$parameter] <- predictor$name
  }
  list2DF(columns)
}

# The complete rows of `newdata`, which only a regression with no covariates can do without.
rows_asked <- function(fit, newdata) {
  if (is.null(newdata)) {
    needed <- covariate_names(fit$model)
    if (length(needed) > 0) {
      abort_input(
        "A regression has a distribution for each value of ", enumerate(needed), ". Say which is ",
        "meant with `newdata`, in distribution(), predict() or an interval function."
      )
    }
    newdata <- list()
  }
  rows <- regression_rows(fit, newdata)
  if (rows$count < rows$given) {
    row <- setdiff(seq_len(rows$given), rows$used)[1]
    abort_input("Row ", row, " of `newdata` has a missing covariate.")
  }
  rows
}

regression_distribution <- function(fit, newdata = NULL, size = NULL) {
  rows <- rows_asked(fit, newdata)
  if (rows$count != 1) {
    abort_input("`newdata` has ", count_of(rows$count, "row"), ", but a distribution is for one.")
  }
  rows <- with_trials(rows, fit, newdata, size)
  found <- cpp_regression_distribution(fit, rows)
  trials <- if (family_spec(found$family)$sized) rows$size
  d <- new_distribution(found$family, found$parameters, trials)
  d$units <- fit$model$units
  default_parameterisation(d)
}

#' @rdname predict.yudo_regression
#' @export
fitted.yudo_regression <- function(object, ...) predict(object)

#' @rdname predict.yudo_regression
#' @export
residuals.yudo_regression <- function(object, type = "quantile", seed = NULL, ...) {
  check_no_dots(...)
  model <- check_fit(object, "residuals", "object")$model
  rows <- model_rows(model)
  values <- if (check_choice(type, "type", c("quantile", "response")) == "quantile") {
    with_seed(seed, cpp_regression_residuals(object))
  } else {
    ifelse(rows$from == rows$to, rows$from, NA) - predict(object)[rows$row]
  }
  replace(rep(NA_real_, length(model$x)), rows$row, values)
}

#' @rdname predict.yudo_regression
#' @export
simulate.yudo_regression <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  object <- check_whole_weights(check_fit(object, "simulation", "object"), most = largest_result)
  simulate_samples(nsim, object$nobs, seed, function(nsim) {
    cpp_regression_simulate(object, nsim, random_seed())
  })
}
