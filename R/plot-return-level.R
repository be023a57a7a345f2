# The return-level panel of plot.yudo_fit().

return_level_panel <- function(scene) {
  fit <- scene$fits[[1]]
  whole <- seen_law(distribution(fit))
  at <- scene$positions
  # The data were seen through a window, and return periods are those of the whole law.
  if (is_truncated(fit$model)) at$p <- whole$cdf(scene$laws[[1]]$quantile(at$p))
  observed <- data.frame(x = 1 / (1 - at$p), y = at$x)
  axis <- period_axis(scene$periods, observed$x)
  observed <- observed[observed$x >= axis$limits[1] & observed$x <= axis$limits[2], ]
  periods <- axis_grid(axis, 200)
  curves <- fit_layers(scene, "line", function(law, fit) {
    list(x = periods, y = seen_law(distribution(fit))$quantile(1 - 1 / periods))
  })
  estimate <- curves$fit$data$y
  limits <- return_level_limits(fit, periods, estimate, scene$level)
  band <- if (!is.null(limits$lower)) {
    band_layer("band", periods, limits$lower, limits$upper, scene$style$col[1])
  }
  height <- quantile_axis(scene, c(observed$y, estimate))
  height$title <- "Return level"
  if (!is.null(band)) height$limits <- widen_towards(height, band$band$data$y)
  note <- if (is.null(band)) limits$note else band_note(scene, band, limits$note)
  points <- new_layer("points", "data", observed, plot_colours$data, label = data_label(scene))
  new_picture(c(band, points, curves), axis, height, "Return levels", note)
}

period_axis <- function(periods, observed) {
  if (is.null(periods)) periods <- c(1.1, 10^min(12, ceiling(log10(max(100, 2 * observed)))))
  periods <- check_doubles(periods, "periods")
  bad <- is.na(periods) | periods <= 1 | periods > 1e12
  reject_first(periods, bad, "periods", "a return period is above 1 and at most 1e12")
  if (length(unique(periods)) < 2) abort_input("`periods` must have two or more different values.")
  new_axis(range(periods), "Return period", "log")
}

# The `lower` and `upper` limits at each period, if there are any, and a `note` on them.
return_level_limits <- function(fit, periods, estimate, level) {
  spec <- model_spec(fit$model)
  large <- length(fit$model$x) > 2e4 && !spec$discrete
  inverted <- !is.character(fit$model$family) && is.null(spec$quantile) && !spec$discrete
  regular <- fit$status == "interior" && !anyNA(vcov(fit))
  if (!regular || !large && !inverted) return(profile_band(fit, periods, estimate, level, large))
  half <- stats::qnorm((1 + level) / 2) * quantile_errors(fit, 1 - 1 / periods)
  note <- paste0(100 * level, "% delta-method band")
  list(lower = estimate - half, upper = estimate + half, note = note)
}

profile_band <- function(fit, periods, estimate, level, thinned) {
  discrete <- model_spec(fit$model)$discrete
  at <- round(seq(1, length(periods), length.out = 14))
  found <- tryCatch(
    quantile_interval(if (thinned) thinned_fit(fit) else fit, 1 - 1 / periods[at], level),
    yudo_error = identity
  )
  if (inherits(found, "yudo_error")) return(list(note = paste("no band:", reason_of(found))))
  between <- function(values, ...) stats::approx(at, values, seq_along(periods), ...)$y
  # A count's limit moves in steps, and takes the outer one. Another's distance grows smoothly.
  limit <- function(values, side) {
    if (discrete) return(between(pmin(values, 1e300), "constant", f = as.double(side > 0)))
    estimate + side * exp(between(log(pmin(pmax(abs(values - found$estimate), 1e-300), 1e300))))
  }
  note <- paste0(100 * level, "% profile-likelihood band", if (thinned) " (thinned data)")
  list(lower = limit(found$lower, -1), upper = limit(found$upper, 1), note = note)
}

# The fit to about 2,000 rows that stand for their neighbours, whose intervals are nearly as wide.
thinned_fit <- function(fit) {
  rows <- model_rows(fit$model)
  order <- order(rows$from == rows$to, rows$to == Inf, rows$from)
  ranks <- spread_ranks(length(order), 2000)
  last <- c((ranks[-1] + ranks[-length(ranks)]) %/% 2, length(order))
  kept <- rows[order[ranks], ]
  update(
    fit,
    x = data.frame(left = kept$from, right = kept$to),
    weights = diff(c(0, cumsum(rows$weight[order])[last])),
    truncation = if (is_truncated(fit$model)) cbind(kept$lower, kept$upper)
  )
}

# The standard errors of a fit's quantiles, from their slopes per standard error of each parameter.
quantile_errors <- function(fit, probs) {
  chosen <- select_parameters(fit, NULL)
  shifted <- function(k, by) {
    law <- fitted_distribution(fit)
    law$parameters[chosen$index[k]] <- chosen$estimate[k] + by * chosen$se[k]
    quantile(law, probs)
  }
  slope <- function(k) (shifted(k, 0.01) - shifted(k, -0.01)) / 0.02
  slopes <- vapply(seq_along(chosen$index), slope, probs)
  unit <- max(abs(slopes), 1e-300)
  unit * sqrt(rowSums((slopes / unit) %*% correlation_of(fit, chosen) * slopes / unit))
}

# The limits of an axis, moved out towards these values, but at most by its own length.
widen_towards <- function(axis, values) {
  axis_value(axis, pmin(pmax(range(0, 1, axis_share(axis, values), na.rm = TRUE), -0.3), 2))
}
