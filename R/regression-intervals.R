# Intervals at the rows of a regression. ?predict.yudo_regression describes them.

limits_at_rows <- function(fit, rows, quantity, confidence) {
  count <- rows$count * if (isTRUE(quantity$by_row)) 1 else length(quantity$at)
  check_interval_count(fit, count, confidence)
  fit <- centred_fit(fit)
  rows <- in_bases(rows, fit$bases)
  limits <- cpp_regression_quantity_limits(fit, rows, quantity, confidence)
  if (model_spec(fit$model)$discrete && endsWith(quantity$type, "quantile")) return(limits)
  with_limiting_wald(limits, fit, rows, confidence, function(moved) {
    cpp_regression_quantities(fit, moved, quantity)
  })
}

# The core has no Wald limits at a boundary, so these are the limiting model's. A value that is at
# an end of its range there, such as a mean of 0, has none.
with_limiting_wald <- function(limits, fit, rows, confidence, value_at) {
  if (confidence$method != "wald" || is.null(fit$limit)) return(limits)
  se <- sqrt(delta_variance(fit, rows, value_at))
  se[is.na(se) | se == 0] <- NA
  z <- stats::qnorm(limit_probabilities(confidence))
  for (k in which(is.finite(z))) limits[[c("lower", "upper")[k]]] <- value_at(rows) + z[k] * se
  limits
}

check_interval_count <- function(fit, count, confidence) {
  rows <- length(fit$model$x)
  most <- min(1000, max(10, 1e7 %/% rows))
  if (count > most && confidence$method != "wald") {
    abort_input(
      "That is ", count_of(count, "interval"), ", each of which takes many passes over the data. ",
      "For a fit to ", count_of(rows, "row"), " one call gives at most ", format_count(most),
      ". Ask for fewer with `newdata`, or use method = \"wald\"."
    )
  }
}

# A parameter's limits are those of its predictor, through the inverse of the link.
predictor_limits <- function(fit, rows, k, link, confidence) {
  fit <- centred_fit(fit)
  rows <- in_bases(rows, fit$bases)
  on_link <- function(confidence) {
    limits <- cpp_regression_predictor_limits(fit, rows, k, confidence)
    with_limiting_wald(limits, fit, rows, confidence, function(moved) {
      cpp_regression_parameters(fit, moved, TRUE)[, k]
    })
  }
  if (link) return(on_link(confidence))
  inverse <- link_functions(fit$model$regression$predictors[[k]], fit$model$family)$linkinv
  falls <- inverse(1) < inverse(0)
  limits <- on_link(if (falls) mirrored(confidence) else confidence)
  limits[if (falls) c("upper", "lower") else c("lower", "upper")] <- lapply(limits[1:2], inverse)
  limits
}

# The help page gives the formula. It takes the normal score of a limit to be linear in the
# predictors, and those to be normal.
prediction_limits <- function(fit, rows, given, confidence) {
  fit <- centred_fit(fit)
  rows <- in_bases(rows, fit$bases)
  at_rows <- function(type, at, rows) {
    cpp_regression_quantities(fit, rows, list(type = type, at = at, by_row = TRUE, given = given))
  }
  limits <- Map(function(p, side) {
    tail <- if (side < 0) c("quantile", "cdf") else c("upper_quantile", "survival")
    p <- rep(if (side < 0) p else 1 - p, rows$count)
    plain <- at_rows(tail[1], p, rows)
    if (any(p == 0)) return(plain)
    # Each tail of a count is taken with the count itself, so that it is not 0.
    inner <- plain - (side > 0 && model_spec(fit$model)$discrete)
    v <- delta_variance(fit, rows, function(moved) stats::qnorm(at_rows(tail[2], inner, moved)))
    v[!is.finite(v)] <- 0
    at_rows(tail[1], stats::pnorm(widened_score(p, v, fit)), rows)
  }, limit_probabilities(confidence), c(-1, 1))
  list(lower = limits[[1]], upper = limits[[2]], method = rep(confidence$method, rows$count))
}

# The normal score of `p`, moved outwards for the variance `v` of its estimate. Of that, z^2 / 2n
# comes from a normal spread, for which Student's t allows exactly.
widened_score <- function(p, v, fit) {
  z <- stats::qnorm(p)
  owners <- coefficient_owners(fit$model$regression)[free_index(fit$model)]
  if (all(owners == 1)) return(z * sqrt(1 + v))
  n <- fit$nobs
  df <- max(n - sum(owners == 1), 1)
  stats::qt(p, df) * sqrt(n / df * (1 + pmax(v - z^2 / (2 * n), 0)))
}

# The variance of each entry of value_at(rows), from central differences in the predictors. The
# entries for one row come together.
delta_variance <- function(fit, rows, value_at) {
  covariance <- known_covariance(fit)
  owners <- coefficient_owners(fit$model$regression)
  gradient <- lapply(seq_along(rows$predictors), function(k) {
    x <- matrix_of(rows$predictors[[k]], rows$count)
    step <- 0.01 * sqrt(pmax(rowSums(x %*% covariance[owners == k, owners == k] * x), 0))
    change <- value_at(with_shift(rows, k, step)) - value_at(with_shift(rows, k, -step))
    row <- rep(seq_len(rows$count), each = length(change) / max(rows$count, 1))
    x[row, , drop = FALSE] * ifelse(step[row] > 0, change / (2 * step[row]), 0)
  })
  gradient <- do.call(cbind, gradient)
  pmax(rowSums(gradient %*% covariance * gradient), 0)
}

#' @export
estimate_quantity.yudo_regression <- function(fit, quantity, confidence, newdata, size) { # nolint
  rows <- with_trials(rows_asked(fit, newdata), fit, newdata, size)
  found <- list(estimate = cpp_regression_quantities(fit, rows, quantity))
  if (!is.null(confidence)) {
    limits <- limits_at_rows(fit, rows, quantity, confidence)
    found <- c(found, with_finite_means(limits, fit, quantity, confidence, newdata, size))
  }
  each <- length(quantity$at)
  if (!is.null(newdata)) found$row <- rep(rows$used, each = each)
  found
}

# function_interval() of the family's parameters, in each row of `newdata`.
function_intervals_by_row <- function(fit, fun, newdata, confidence) {
  if (!is_regression(check_fit(fit, "profile")$model)) check_no_newdata(newdata)
  at <- function_of_parameters(fun, family_spec(fit$model$family))
  predictors <- fit$model$regression$predictors
  value_in <- function(fit, row) {
    values <- cpp_regression_parameters(fit, row, FALSE)^(1 / vapply(predictors, `[[`, 1, "power"))
    at(replace(fit$model$regression$fixed, vapply(predictors, `[[`, 1, "parameter"), values))
  }
  rows <- rows_asked(fit, newdata)
  check_interval_count(fit, rows$count, confidence)
  each <- lapply(rows$used, function(k) rows_asked(fit, lapply(check_data(newdata), take_rows, k)))
  fit <- centred_fit(fit)
  found <- lapply(lapply(each, in_bases, fit$bases), function(row) {
    of_all <- function(.all) value_in(list(model = fit$model, estimate = .all), row)
    table <- function_interval(
      fit, of_all, confidence$level, side = confidence$side, method = confidence$method
    )
    if (fit$status == "boundary") table$estimate <- value_in(fit, row)
    limits <- c(table, method = c(attr(table, "method"), confidence$method)[1])
    with_limiting_wald(limits, fit, row, confidence, function(moved) value_in(fit, moved))
  })
  estimate <- vapply(found, `[[`, 1, "estimate")
  interval_table(list(row = rows$used, estimate = estimate), join_limits(found), confidence)
}
