#' @rdname quantile_interval
#' @export
return_level <- function(fit, period, per_year = 1, level = 0.95, ..., given = NULL,
                         newdata = NULL, size = NULL, side = "both", method = "adjusted") {
  check_no_dots(...)
  model <- reported_model(fit, "return levels")
  period <- check_doubles(period, "period")
  chance <- 1 / (period * check_per_year(per_year))
  check_periods(period, chance, model, "period")
  quantity <- new_quantity("upper_quantile", chance, check_given(given, model$units))
  confidence <- check_confidence(level, side, method)
  if (is.null(model$threshold)) {
    return(quantity_table(fit, quantity, confidence, list(period = period), newdata, size))
  }
  if (inherits(fit, "yudo_likelihood")) fit <- mle_fit(fit)
  if (!is.null(quantity$given)) {
    abort_input("With a `threshold`, return levels are those of all the values. Leave out `given`.")
  }
  found <- levels_above_threshold(fit, model, newdata, size)(chance, confidence)
  if (confidence$side != "upper") found$lower[which(found$lower == model$threshold)] <- -Inf
  table_of_quantity(found, list(period = period), confidence)
}

check_per_year <- function(per_year) {
  if (!is_number(per_year) || per_year <= 0 || per_year == Inf) {
    abort_input("`per_year` is ", describe_value(per_year), ", but must be one positive number.")
  }
  as.double(per_year)
}

# `chance` is that of one observation's passing the level of each period.
check_periods <- function(period, chance, model, name) {
  rule <- "a return period spans more than 1 observation, and at most 1e12"
  reject_first(period, is.na(chance) | chance >= 1 | chance < 1e-12, name, rule)
  too_short <- chance >= passing_share(model)
  if (!any(too_short)) return(invisible())
  least <- format(period[1] * chance[1] / passing_share(model), digits = 4)
  reject_first(period, too_short, name, paste0(
    "the threshold itself is passed once in ", least, " years, and the fit says nothing of lower ",
    "levels. `per_year` counts all the observations"
  ))
}

# The share of all the observations that a fit's distribution describes.
passing_share <- function(model) {
  if (is.null(model$threshold)) return(1)
  min(1, (if (is_chunked(model)) model$nobs else cpp_overview(model)$weight) / model$total)
}

# A function that gives what estimate_quantity() does, for the level that each observation passes
# with some `chance`.
levels_above_threshold <- function(fit, model, newdata = NULL, size = NULL) {
  share <- passing_share(model)
  is_plain <- inherits(fit, "yudo_fit") && !is_regression(model) && !is_truncated(model)
  everything <- if (is_plain && share < 1) fit_with_passing_share(model)
  function(chance, confidence) {
    above <- new_quantity("upper_quantile", chance / share)
    if (is.null(everything)) {
      found <- estimate_quantity(fit, above, confidence, newdata, size)
      if (share < 1) found$note <- gettext("The rate of passing the threshold is taken as known.")
      return(found)
    }
    found <- estimate_quantity(everything, new_quantity("upper_quantile", chance), confidence)
    found[c("lower", "upper")] <- lapply(found[c("lower", "upper")], `+`, model$threshold)
    found$estimate <- estimate_quantity(fit, above, NULL, newdata, size)$estimate
    found
  }
}

# The excess over the threshold is 0 for the observations that do not pass it. That is a hurdle
# model, whose likelihood is the fit's times a binomial one for the share.
fit_with_passing_share <- function(model) {
  fit <- function(...) mle_fit(..., hurdle_family("gpd"), fixed = as.list(fixed_values(model)))
  if (is_chunked(model)) return(fit(chunks_of_excesses(model)))
  found <- excesses_of(model)
  fit(found$data, weights = found$weights)
}

excesses_of <- function(model) {
  rows <- model_rows(model)
  excess <- lapply(rows[c("from", "to")], function(x) c(0, pmax(x - model$threshold, 0)))
  data <- if (is_censored(model)) data.frame(left = excess$from, right = excess$to) else excess$to
  list(data = data, weights = c(model$total - sum(rows$weight), rows$weight))
}

# Chunks with no formula have no weights, so each 0 is a row.
chunks_of_excesses <- function(model) {
  source <- model$chunks$source
  read <- function(k) {
    own <- model_of_chunk(source$read(source$ids[[k]]), model$chunks$settings)
    check_not_changed(fingerprint_of(own), model, k)
    found <- excesses_of(own)
    take_rows(found$data, rep(seq_along(found$weights), found$weights))
  }
  data_chunks(seq_along(source$ids), read, source$cluster)
}
