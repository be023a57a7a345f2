#' Quantiles, means and return levels, with their intervals
#'
#' The numbers that go into a report, for any family, built in or custom.
#'
#' | function | gives | for example |
#' | --- | --- | --- |
#' | `quantile_interval()` | quantiles | the B10 life, at `probs = 0.1`; a tolerance limit |
#' | `mean_interval()` | the mean of min(X, `limit`) | the mean life; a restricted mean |
#' | `tail_mean_interval()` | the mean beyond each quantile | the tail value at risk (TVaR) |
#' | `return_level()` | the level passed once in each `period` | the 100-year flood |
#'
#' [predict()][fit_generics] gives probabilities and hazards with intervals, and
#' [function_interval()] any other function of the parameters. [confint.yudo_fit()] describes the
#' methods.
#'
#' @section Means:
#' Where the interval takes in a tail too heavy to have a mean, its limit is infinite. With two such
#' tails, as for a `t` whose `df` may be 1, both limits are. If a share never fails, the mean is
#' infinite, and its lower limit is finite only if that share may be 0: give a `limit`. For a
#' `gompertz`, or a `cure` with covariates, it is then that of the mean of those who fail.
#'
#' A restricted or a tail mean takes a quadrature at each step of the search. If the data are too
#' few for the family, such as a dozen values for three parameters, that can take seconds. If the
#' search does not settle, it stops with a `yudo_error_numeric`.
#'
#' The tail mean is the average of the quantiles above `probs`. For a continuous distribution that
#' is the mean of the values beyond the quantile. For counts it takes in as much of the quantile's
#' own probability as makes up the share `1 - probs`.
#'
#' @section Quantiles:
#' The quantiles of counts, and their limits, are whole numbers; a limit over a million times the
#' estimate is given as infinite. The likelihoods of `t`, `gev`, `johnson_su` and families with a
#' threshold have spikes, where they are unbounded. With about ten values or fewer, the likelihood
#' region may run into one. A quantile can then be anywhere in the support of the distribution at
#' the spike, so one of its limits or both are infinite. For a mean, or with a parameter fixed,
#' there is a `yudo_error_numeric`.
#'
#' @section Return levels:
#' One observation in `period * per_year` passes the return level. So for annual maxima, it is the
#' quantile at `1 - 1 / period`. For a `gpd` fitted with a `threshold`, `per_year` counts all the
#' observations, those below the threshold too. The share that passes the threshold is then one more
#' parameter, and the interval allows for its error. In a regression, or with `truncation`, that
#' share is taken as known, and the result says so. The observations are taken to be independent.
#' The fit says nothing of levels below its threshold, so a lower limit among them is `-Inf`.
#'
#' @section With no failures:
#' Units that are all still running have no fit, but their [likelihood()] can bound a quantile or a
#' mean, as it can a parameter. The estimate is then `NA`. Fix the shape: such data say nothing of
#' it, and the bound is otherwise the end of the range.
#'
#' @section Truncated data:
#' The results for a truncated fit describe the whole distribution, with the part that could not be
#' seen, unless `given` is a window. They print a line that says which. Those for a fit with a
#' `threshold` describe the values above it, apart from its return levels.
#'
#' @inheritSection model_averaging Intervals
#' @inheritParams confint.yudo_fit
#' @param fit A fit of a family, built in or custom; its [likelihood()]; or the result of
#'   [mle_compare()].
#' @param probs A numeric vector of probabilities, strictly between 0 and 1.
#' @param limit A numeric vector of values at which the variable is capped.
#' @param period A numeric vector of return periods, in years.
#' @param per_year A positive number: how many observations there are in a year.
#' @param given `NULL`, or a numeric vector `c(lower, upper)`: the result is then for the values in
#'   that window. As for `truncation`, both ends are included, and `NA` or an infinity is open.
#' @param newdata For a [regression], a data frame of the covariates at which the result is wanted.
#' @param size A number of trials, for the binomial and the beta-binomial. By default that of the
#'   data, which must then have just one.
#' @return A data frame with the columns `estimate`, `lower` and `upper`. Before them comes `prob`,
#'   `period` or, if there are several, `limit`, with a row for each. For a regression those rows
#'   are repeated for each `row` of `newdata`. If any limit could not be adjusted, the attribute
#'   `method` says `"profile"` for its row, and so does the printout.
#' @examples
#' fit <- mle_lognormal(precip)
#' quantile_interval(fit, c(0.1, 0.9))
#' mean_interval(fit, side = "upper")
#' mean_interval(fit, limit = 40)
#' tail_mean_interval(fit, 0.95)
#'
#' # Ten units have run for 1,000 hours, and none has failed: a lower bound on the B10 life.
#' running <- data.frame(left = rep(1000, 10), right = Inf)
#' quantile_interval(likelihood(running, "weibull", fixed = list(shape = 2)), 0.1, side = "lower")
#'
#' return_level(mle_gev(Nile), c(10, 100))
#'
#' # Daily losses of a stock index, with about 260 trading days in a year.
#' loss <- -diff(log(EuStockMarkets[, "DAX"]))
#' return_level(mle_gpd(loss, threshold = 0.015), 10, per_year = 260)
#' @family intervals
#' @export
quantile_interval <- function(fit, probs, level = 0.95, ..., given = NULL, newdata = NULL,
                              size = NULL, side = "both", method = "adjusted") {
  check_no_dots(...)
  confidence <- check_confidence(level, side, method)
  table_by_probs(fit, "quantile", probs, given, confidence, newdata, size)
}

#' @rdname quantile_interval
#' @export
mean_interval <- function(fit, level = 0.95, limit = Inf, ..., given = NULL, newdata = NULL,
                          size = NULL, side = "both", method = "adjusted") {
  check_no_dots(...)
  unit <- reported_model(fit, "mean")$units
  quantity <- new_quantity("mean", check_limit(limit, unit), check_given(given, unit))
  label <- if (length(quantity$at) > 1) list(limit = quantity$at)
  quantity_table(fit, quantity, check_confidence(level, side, method), label, newdata, size)
}

#' @rdname quantile_interval
#' @export
tail_mean_interval <- function(fit, probs, level = 0.95, ..., given = NULL, newdata = NULL,
                               size = NULL, side = "both", method = "adjusted") {
  check_no_dots(...)
  confidence <- check_confidence(level, side, method)
  table_by_probs(fit, "tail_mean", probs, given, confidence, newdata, size)
}

table_by_probs <- function(fit, type, probs, given, confidence, newdata, size) {
  task <- c(quantile = "quantiles", tail_mean = "tail mean")[[type]]
  unit <- reported_model(fit, task)$units
  given <- check_given(given, unit)
  probs <- check_inner_probabilities(probs, "probs")
  quantity <- new_quantity(type, probs, given)
  quantity_table(fit, quantity, confidence, list(prob = probs), newdata, size)
}

check_inner_probabilities <- function(probs, name) {
  probs <- check_doubles(probs, name)
  rule <- "an interval needs a probability strictly between 0 and 1"
  reject_first(probs, is.na(probs) | probs <= 0 | probs >= 1, name, rule)
  probs
}

# The model of a fit or a likelihood or, for its data, that of a comparison's first candidate.
reported_model <- function(fit, task) {
  if (!missing(fit) && inherits(fit, "yudo_likelihood")) {
    model <- model_of(fit)
    if (has_distribution(list(model = model)) && !is_mvnormal(model$family)) return(model)
    fit <- mle_fit(fit)
  }
  if (!missing(fit) && inherits(fit, "yudo_comparison")) fit <- weighted_fits(fit)$fits[[1]]
  check_fit_to_data(fit, task)$model
}

# `label` is a list with the column that tells the values of `at` apart, or NULL.
quantity_table <- function(fit, quantity, confidence, label, newdata, size) {
  found <- estimate_quantity(fit, quantity, confidence, newdata, size)
  found$note <- c(scope_note(reported_model(fit, "intervals"), quantity$given), found$note)
  table_of_quantity(found, label, confidence)
}

table_of_quantity <- function(found, label, confidence) {
  label <- lapply(label, rep_len, length(found$estimate))
  columns <- c(found[intersect("row", names(found))], label, found["estimate"])
  table <- interval_table(columns, found, confidence)
  if (is.null(found$note)) return(table)
  structure(table, note = found$note, class = c("yudo_intervals", "data.frame"))
}

# Which values a result describes, where that may be in doubt.
scope_note <- function(model, given) {
  if (!is.null(given)) {
    gettextf("This describes only the values in the window %s.", describe_window(given))
  } else if (is_truncated(model)) {
    gettext("This describes the whole distribution, not only the truncation window: see `given`.")
  } else if (!is.null(model$threshold)) {
    gettextf("This describes only the values above the threshold, %s.", format(model$threshold))
  }
}

describe_window <- function(window, digits = 7) {
  ends <- format_each(window, digits)
  paste0(if (window[1] > -Inf) "[" else "(", toString(ends), if (window[2] < Inf) "]" else ")")
}

# A list of the `estimate` at each of the quantity's values and, unless `confidence` is NULL, its
# `lower` and `upper` limits and their `method`. A regression repeats them for each `row` of
# `newdata`. There may be a `note` to print.
estimate_quantity <- function(fit, quantity, confidence, newdata = NULL, size = NULL) {
  UseMethod("estimate_quantity")
}

#' @export
estimate_quantity.yudo_fit <- function(fit, quantity, confidence, newdata = NULL, size = NULL) {
  check_no_newdata(newdata)
  d <- if (is.null(size)) distribution_at_size(fit, size) else distribution_of_fit(fit, size)
  if (endsWith(quantity$type, "mean") || !is.null(confidence) && quantity$type == "quantile") {
    check_one_size(d)
  }
  estimate <- list(estimate = quantity_of(d, quantity))
  if (is.null(confidence)) return(estimate)
  # A point mass has no size, but the family that reached it may.
  trials <- d$size
  if (is.null(trials) && model_spec(fit$model)$sized) {
    trials <- as.double(c(size, model_rows(fit$model)$size)[1])
  }
  limits <- cpp_quantity_limits(fit, confidence, quantity, trials)
  c(estimate, with_finite_means(limits, fit, quantity, confidence, NULL, size))
}

# With no maximum there is no estimate, but there may still be a bound.
#' @export
estimate_quantity.yudo_likelihood <- function(fit, quantity, confidence, newdata = NULL,
                                              size = NULL) {
  model <- model_of(fit)
  found <- tryCatch(mle_fit(fit), yudo_error_no_mle = identity)
  if (inherits(found, "yudo_fit")) {
    return(estimate_quantity(found, quantity, confidence, newdata, size))
  }
  if (is_regression(model) || model_spec(model)$sized) stop(found)
  check_no_newdata(newdata)
  top <- supremum_as_fit(model, confidence, found)
  limits <- cpp_quantity_limits(top, confidence, quantity, NULL)
  c(list(estimate = rep(NA_real_, length(quantity$at))), limits)
}

check_no_newdata <- function(newdata) {
  if (!is.null(newdata)) abort_input("`newdata` is for a regression, but this fit has no formula.")
}
