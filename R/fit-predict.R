#' Quantiles, predictions, simulations and residuals from a fit
#'
#' The methods of R's generics that use the fitted distribution. For a boundary fit, that is the
#' limiting distribution at the boundary.
#'
#' `quantile()`, `median()`, `density()`, [cdf()] and `predict()` describe the whole distribution,
#' as [distribution()] gives it, even if the data were truncated. `simulate()` and `residuals()`
#' describe the rows of data, each with its own size and within its own truncation window.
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
#' @param na.rm Ignored, since a distribution has no missing values.
#' @param names A flag: whether to name the quantiles, as [stats::quantile()] does.
#' @param newdata A numeric vector of values, or for `type = "quantile"` of probabilities. By
#'   default the values that were fitted, with `NA` for censored ones.
#' @param type A string. For `predict()`: `"density"`, `"cdf"`, `"survival"`, `"hazard"` or
#'   `"quantile"`. The hazard of a count is P(X = x | X >= x). For `residuals()`: `"quantile"`.
#' @param nsim A whole number of samples: at most 1e7, with at most 1e9 values in all.
#' @return `simulate()` gives a data frame with a column for each sample and a row for each
#'   observation, so three for a weight of 3; fractional weights are refused. Its values are never
#'   censored. The others give a numeric vector. `residuals()` has one entry for each row of the
#'   data that is in use, whatever its weight.
#' @examples
#' fit <- mle_weibull(precip)
#' quantile(fit, c(0.1, 0.5))
#' predict(fit, c(20, 60), type = "survival")
#' head(simulate(fit, 3, seed = 1))
#' qqnorm(residuals(fit))
#' @family fitting
#' @name fit_generics
NULL

#' @rdname fit_generics
#' @export
quantile.yudo_fit <- function(x, probs = seq(0, 1, 0.25), lower.tail = TRUE, names = TRUE, ...,
                              size = NULL) {
  check_no_dots(...)
  d <- distribution_at_size(check_fit_to_data(x, "quantiles", "x"), size)
  probs <- check_probabilities(probs, "probs")
  values <- quantile(d, probs, lower.tail)
  if (check_flag(names, "names")) names(values) <- sprintf("%.7g%%", 100 * probs)
  values
}

#' @rdname fit_generics
#' @importFrom stats median
#' @export
median.yudo_fit <- function(x, na.rm = FALSE, ...) quantile(x, 0.5, names = FALSE, ...)

#' @export
median.yudo_distribution <- function(x, na.rm = FALSE, ...) quantile(x, 0.5, ...)

#' @export
median.yudo_normalized <- median.yudo_distribution

#' @rdname fit_generics
#' @export
density.yudo_fit <- function(x, at, log = FALSE, ..., size = NULL) {
  check_no_dots(...)
  density(distribution(x, size = size), at, log)
}

#' @rdname fit_generics
#' @export
cdf.yudo_fit <- function(x, q, lower.tail = TRUE, log.p = FALSE, ..., size = NULL) { # nolint
  check_no_dots(...)
  cdf(distribution(x, size = size), q, lower.tail, log.p)
}

#' @rdname fit_generics
#' @importFrom stats predict
#' @export
predict.yudo_fit <- function(object, newdata = NULL,
                             type = c("density", "cdf", "survival", "hazard", "quantile"), ...,
                             size = NULL) {
  check_no_dots(...)
  type <- check_choice(type, "type", c("density", "cdf", "survival", "hazard", "quantile"))
  check_fit_to_data(object, "predictions", "object")
  if (is.null(newdata)) {
    if (type == "quantile") abort_input("Give the probabilities of the quantiles as `newdata`.")
    rows <- model_rows(object$model)
    newdata <- ifelse(rows$from == rows$to, rows$from, NA_real_)
  } else if (is.null(size)) {
    distribution_at_size(object, size)
  }
  d <- distribution_of_fit(object, size)
  at <- check_doubles(newdata, "newdata", if (type != "quantile") d$units)
  switch(type,
    density = density(d, at),
    cdf = cdf(d, at),
    survival = cdf(d, at, lower.tail = FALSE),
    quantile = quantile(d, check_probabilities(at, "newdata")),
    hazard = hazard(d, at)
  )
}

hazard <- function(d, at) {
  before <- if (family_spec(d$family)$discrete) round_near_counts(at) - 1 else at
  exp(density(d, at, log = TRUE) - cdf(d, before, lower.tail = FALSE, log.p = TRUE))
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
