#' Quantiles, predictions, simulations and residuals from a fit
#'
#' The methods of R's generics that use the fitted distribution. For a boundary fit, that is the
#' limiting distribution at the boundary.
#'
#' `quantile()`, `density()`, [cdf()] and `predict()` describe the whole distribution, as
#' [distribution()] gives it, even if the data were truncated, unless `given` is a window. So do
#' [mean()][moments], `median()` and [moments()]. `simulate()` and `residuals()` describe the rows
#' of data, each with its own size and within its own truncation window.
#'
#' The hazard keeps its digits in far tails, where the density and the survival probability are both
#' 0 in doubles. Past an end of the support that the parameters set, a probability still has an
#' interval, but the limits of a density or a hazard are `NA`.
#'
#' A quantile residual is `qnorm(F(x))`, where F is the cumulative distribution function. If the
#' model is true, the residuals are standard normal. For a count or a censored value, F(x) is drawn
#' uniformly from the range of probabilities that the value covers (Dunn and Smyth), so such
#' residuals are random. A value at an end of the support has an infinite residual.
#'
#' @inheritParams quantile_interval
#' @inheritParams mle_boot
#' @param x,object A fit of a family, built in or custom.
#' @param probs A numeric vector of probabilities.
#' @param at,q Numeric vectors of values.
#' @param lower.tail A flag: `FALSE` if the probabilities are those of lying above a value.
#' @param log,log.p A flag: whether to give the logarithm.
#' @param names A flag: whether to name the quantiles, as [stats::quantile()] does.
#' @param newdata A numeric vector of values, or for `type = "quantile"` of probabilities. By
#'   default the values that were fitted, with `NA` for censored ones.
#' @param type A string. For `predict()`: `"density"`, `"cdf"`, `"survival"`, `"hazard"`,
#'   `"cumhaz"` or `"quantile"`. The hazard of a count is P(X = x | X >= x), and the cumulative
#'   hazard is always -log P(X > x). For a [mixture_family()] also `"membership"`: a matrix of the
#'   probability that each value, censored or not, came from each component. For `residuals()`:
#'   `"quantile"`.
#' @param interval A string: `"none"`, or `"confidence"` for limits as well.
#' @param nsim A whole number of samples: at most 1e7, with at most 1e9 values in all.
#' @return `simulate()` gives a data frame with a column for each sample and a row for each
#'   observation, so three for a weight of 3; fractional weights are refused. Its values are never
#'   censored. With `interval = "confidence"`, `predict()` gives a data frame with the columns
#'   `estimate`, `lower` and `upper`. The others give a numeric vector. `residuals()` has one entry
#'   for each row of the data that is in use, whatever its weight.
#' @examples
#' fit <- mle_weibull(precip)
#' quantile(fit, c(0.1, 0.5))
#' predict(fit, c(20, 60), type = "survival", interval = "confidence")
#' head(simulate(fit, 3, seed = 1))
#' qqnorm(residuals(fit))
#' @family fitting
#' @name fit_generics
NULL

#' @rdname fit_generics
#' @export
quantile.yudo_fit <- function(x, probs = seq(0, 1, 0.25), lower.tail = TRUE, names = TRUE, ...,
                              given = NULL, size = NULL) {
  check_no_dots(...)
  named_quantiles(single_distribution(x, "quantiles", size, given), probs, lower.tail, names)
}

named_quantiles <- function(d, probs, lower_tail, names) {
  probs <- check_probabilities(probs, "probs")
  values <- quantile(d, probs, lower_tail)
  if (check_flag(names, "names")) names(values) <- sprintf("%.7g%%", 100 * probs)
  values
}

#' @rdname fit_generics
#' @export
density.yudo_fit <- function(x, at, log = FALSE, ..., given = NULL, size = NULL) {
  check_no_dots(...)
  density(distribution(x, size = size, given = given), at, log)
}

#' @rdname fit_generics
#' @export
cdf.yudo_fit <- function(x, q, lower.tail = TRUE, log.p = FALSE, ..., given = NULL, # nolint
                         size = NULL) {
  check_no_dots(...)
  cdf(distribution(x, size = size, given = given), q, lower.tail, log.p)
}

#' @rdname fit_generics
#' @importFrom stats predict
#' @export
predict.yudo_fit <- function(object, newdata = NULL,
                             type = c(
                               "density", "cdf", "survival", "hazard", "cumhaz", "quantile",
                               "membership"
                             ),
                             interval = c("none", "confidence"), level = 0.95, ..., given = NULL,
                             size = NULL, side = "both", method = "adjusted") {
  check_no_dots(...)
  types <- c("density", "cdf", "survival", "hazard", "cumhaz", "quantile", "membership")
  type <- check_choice(type, "type", types)
  has_limits <- check_choice(interval, "interval", c("none", "confidence")) == "confidence"
  model <- check_fit_to_data(object, "predictions", "object")$model
  if (type == "membership") {
    if (has_limits || !is.null(given)) abort_input("Memberships take no `interval` and no `given`.")
    return(predict_membership(object, newdata, size))
  }
  if (is.null(newdata)) {
    if (type == "quantile") abort_input("Give the probabilities of the quantiles as `newdata`.")
    rows <- model_rows(model)
    newdata <- ifelse(rows$from == rows$to, rows$from, NA_real_)
    if (is.null(size) && length(model$size) > 1) size <- rows$size
  }
  at <- if (type != "quantile") {
    check_doubles(newdata, "newdata", model$units)
  } else {
    (if (has_limits) check_inner_probabilities else check_probabilities)(newdata, "newdata")
  }
  quantity <- new_quantity(type, at, check_given(given, model$units))
  if (has_limits) {
    confidence <- check_confidence(level, side, method)
    return(quantity_table(object, quantity, confidence, NULL, NULL, size))
  }
  unused <- c("level", "side", "method")[!c(missing(level), missing(side), missing(method))]
  refuse_unused(unused[1], length(unused) > 0, "`interval` is not \"confidence\"")
  estimate_quantity(object, quantity, NULL, NULL, size)$estimate
}

# The `.density` and the `.cdf` of a distribution at each value, within the window from `lower` to
# `upper`, which may differ by value.
within_windows <- function(d, at, lower, upper) {
  if (all(lower == -Inf, upper == Inf)) return(list(.density = density(d, at), .cdf = cdf(d, at)))
  before <- rep_len(lower, length(at))
  upper <- rep_len(upper, length(at))
  spec <- family_spec(d$family)
  if (spec$discrete) before <- ceiling(round_near_counts(before)) - 1
  before[!spec$discrete & before <= spec$support[1]] <- -Inf
  log_tail <- function(q, is_lower) cdf(d, q, is_lower, log.p = TRUE)
  # Each probability is a difference of the tail that is small there, which keeps its digits.
  log_mass_to <- function(q) {
    above <- log_tail(before, FALSE)
    below <- log_tail(q, TRUE)
    rest <- ifelse(above < below, log_tail(q, FALSE), log_tail(before, TRUE))
    outer <- pmin(above, below)
    ifelse(outer == -Inf, -Inf, outer + log(-expm1(pmin(rest - outer, 0))))
  }
  log_mass <- log_mass_to(upper)
  list(
    .density = exp(density(d, at, log = TRUE) - log_mass) * (at >= lower & at <= upper),
    .cdf = exp(log_mass_to(pmin(at, upper)) - log_mass)
  )
}

#' @rdname fit_generics
#' @export
simulate.yudo_fit <- function(object, nsim = 1, seed = NULL, ...) {
  check_no_dots(...)
  check_fit_to_data(object, "simulation", "object")
  object <- check_whole_weights(object, most = largest_result)
  simulate_samples(nsim, object$nobs, seed, function(nsim) {
    samples <- cpp_simulate_fit(object, nsim, random_seed())
    d <- fitted_distribution(object)
    for (sample in samples) check_computed(sample, d, "quantile")
    samples
  })
}

# The data frame that stats::simulate() gives, from the list draw(nsim). A sample has `size` values.
simulate_samples <- function(nsim, size, seed, draw) {
  nsim <- check_count(nsim, "nsim", least = 1, most = min(1e7, largest_result %/% size))
  state <- if (is.null(seed)) generator_state() else structure(seed, kind = as.list(RNGkind()))
  samples <- with_seed(seed, draw(nsim))
  attributes(samples) <- list(
    names = sprintf("sim_%d", seq_len(nsim)), class = "data.frame",
    row.names = .set_row_names(NROW(samples[[1]])), seed = state
  )
  samples
}

#' @rdname fit_generics
#' @importFrom stats residuals
#' @export
residuals.yudo_fit <- function(object, type = "quantile", seed = NULL, ...) {
  check_no_dots(...)
  check_choice(type, "type", "quantile")
  check_fit_to_data(object, "residuals", "object")
  check_computed(with_seed(seed, cpp_residuals(object)), fitted_distribution(object), "cdf")
}
