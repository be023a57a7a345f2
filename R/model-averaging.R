#' Average the candidates of a comparison
#'
#' When several families fit about as well, their average leans less on the choice of one.
#' [distribution()] of an [mle_compare()] is the mixture of the fitted distributions, each with its
#' `weight`. `quantile()`, [mean()][moments], `median()` and [moments()] are that mixture's, and
#' [quantile_interval()], [mean_interval()], [tail_mean_interval()] and [return_level()] give
#' intervals.
#'
#' If you choose some rows of the comparison, their weights are scaled to add up to 1. A candidate
#' with a weight below 1e-8 is left out. Any other that has no mean leaves the average without one.
#' With `given`, each candidate is confined to the window before they are averaged.
#'
#' @section Intervals:
#' The interval for a comparison is the model-averaged tail area interval (Fletcher and Turek,
#' 2012). Each candidate gives a one-sided p-value for every value of the quantity, by the `method`
#' asked for. A limit is the value at which the weighted average of those p-values is the chance of
#' a miss on that side. So the interval widens where the candidates disagree, and is that of one
#' candidate if it has all the weight. The limits are good to about 4 digits. A candidate whose
#' profile cannot be followed takes part with its Wald interval, and the result says so.
#'
#' @inheritParams fit_generics
#' @param x The result of [mle_compare()], or some of its rows.
#' @return `quantile()` gives a numeric vector.
#' @examples
#' ranking <- mle_compare(rivers, c("gamma", "lognormal", "loglogistic", "inverse_gamma"))
#' distribution(ranking)
#' quantile(ranking, 0.05)
#' quantile_interval(ranking, 0.05)
#' @family model choice
#' @name model_averaging
#' @export
quantile.yudo_comparison <- function(x, probs = seq(0, 1, 0.25), lower.tail = TRUE, names = TRUE,
                                     ..., given = NULL, size = NULL) {
  check_no_dots(...)
  named_quantiles(single_distribution(x, "quantiles", size, given), probs, lower.tail, names)
}

#' @export
density.yudo_comparison <- density.yudo_fit

#' @export
cdf.yudo_comparison <- cdf.yudo_fit # nolint: object_name_linter.

# The `fits` that count, and their `weights`, which add up to 1.
weighted_fits <- function(comparison) {
  fits <- compared_fits(comparison)
  weights <- comparison[["weight"]]
  if (!is.numeric(weights)) abort_input("To average the candidates, keep the column `weight`.")
  usable <- which(vapply(fits, is_fit, NA) & weights > 0)
  if (length(usable) == 0) abort_input("The comparison holds no fit with any weight to average.")
  usable <- usable[weights[usable] >= 1e-8 * sum(weights[usable])]
  list(fits = fits[usable], weights = weights[usable] / sum(weights[usable]))
}

distribution_of_comparison <- function(comparison, newdata, size) {
  candidates <- weighted_fits(comparison)
  new_average(lapply(candidates$fits, distribution, newdata, size = size), candidates$weights)
}

# A distribution with `components`, whose parameters are their weights. Its `family` is as much of a
# spec as a distribution needs.
new_average <- function(components, weights) {
  if (length(components) == 1) return(components[[1]])
  specs <- lapply(components, function(d) family_spec(d$family))
  size <- Find(Negate(is.null), lapply(components, `[[`, "size"))
  family <- list(
    name = "average", parameters = names(components), discrete = specs[[1]]$discrete,
    sized = !is.null(size), support = range(lapply(specs, `[[`, "support"))
  )
  d <- new_distribution(family, stats::setNames(weights / sum(weights), names(components)), size)
  d$components <- components
  d$units <- components[[1]]$units
  d
}

# A candidate that rules the window out has nothing to say of the values in it.
average_within <- function(d, given) {
  kept <- vapply(d$components, has_mass_in, NA, given)
  kept[1] <- kept[1] || !any(kept)
  new_average(lapply(d$components[kept], with_window, given), d$parameters[kept])
}

#' @export
estimate_quantity.yudo_comparison <- function(fit, quantity, confidence, newdata = NULL, # nolint
                                              size = NULL) {
  candidates <- weighted_fits(fit)
  if (is_regression(candidates$fits[[1]]$model)) {
    rows <- if (is.null(newdata)) list(NULL) else split_rows(newdata)
  } else {
    rows <- list(check_no_newdata(newdata))
  }
  parts <- lapply(rows, averaged_quantity, candidates, quantity, confidence, size)
  join <- function(field) unlist(lapply(parts, `[[`, field), use.names = FALSE)
  found <- lapply(stats::setNames(nm = c("estimate", "lower", "upper", "method")), join)
  if (!is.null(newdata)) found$row <- rep(seq_along(rows), each = length(quantity$at))
  listed <- function(template, field) {
    if (length(join(field)) > 0) sprintf(template, toString(unique(join(field))))
  }
  found$note <- c(
    listed(gettext("These take part with their Wald intervals: %s."), "by_wald"),
    listed(gettext("These have no finite value, and so the average has none: %s."), "not_finite")
  )
  found
}

split_rows <- function(newdata) {
  newdata <- as.data.frame(check_class(newdata, "newdata", c("data.frame", "list"), "data.frame()"))
  lapply(seq_len(nrow(newdata)), function(i) newdata[i, , drop = FALSE])
}

# At one `row` of a regression's covariates, or NULL.
averaged_quantity <- function(row, candidates, quantity, confidence, size) {
  components <- lapply(candidates$fits, distribution, row, size = size)
  check_one_size(components[[1]])
  estimate <- quantity_of(new_average(components, candidates$weights), quantity)
  not_finite <- if (!all(is.finite(estimate)) && is.null(quantity$given)) {
    names(Filter(function(d) !all(is.finite(quantity_of(d, quantity))), components))
  }
  # Lighter candidates could not move a limit's fourth digit.
  heavy <- candidates$weights > 1e-5 * (1 - confidence$level)
  if (!is.null(quantity$given)) heavy <- heavy & vapply(components, has_mass_in, NA, quantity$given)
  candidates <- lapply(candidates, `[`, heavy)
  is_count <- family_spec(components[[1]]$family)$discrete && endsWith(quantity$type, "quantile")
  limits <- lapply(quantity$at, function(at) {
    one <- new_quantity(quantity$type, at, quantity$given)
    limits_of <- function(fit, confidence) estimate_quantity(fit, one, confidence, row, size)
    found <- tail_area_limits(candidates, limits_of, confidence)
    if (is_count) found$lower <- floor(found$lower + 1e-6)
    if (is_count) found$upper <- ceiling(found$upper - 1e-6)
    found
  })
  notes <- list(by_wald = lapply(limits, `[[`, "by_wald"), not_finite = not_finite)
  c(list(estimate = estimate), join_limits(limits), notes)
}
