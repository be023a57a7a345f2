# The return-level panel of plot.yudo_fit().

return_level_panel <- function(scene) {
  fit <- scene$fits[[1]]
  per_year <- if (is.null(scene$per_year)) 1 else check_per_year(scene$per_year)
  # How many of the values that the fit describes there are in a year.
  rate <- per_year * passing_share(fit$model)
  whole <- observed_distribution(distribution(fit))
  at <- scene$positions
  # The data were seen through a window, and return periods are those of the whole distribution.
  if (is_truncated(fit$model)) at$p <- whole$cdf(scene$distributions[[1]]$quantile(at$p))
  observed <- data.frame(x = 1 / ((1 - at$p) * rate), y = at$x)
  axis <- period_axis(scene, observed$x, per_year, rate)
  observed <- observed[observed$x >= axis$limits[1] & observed$x <= axis$limits[2], ]
  periods <- axis_grid(axis, 200)
  curves <- fit_layers(scene, "line", function(d, fit) {
    below <- pmax(0, 1 - 1 / (periods * per_year * passing_share(fit$model)))
    list(x = periods, y = observed_distribution(distribution(fit))$quantile(below))
  })
  estimate <- curves$fit$data$y
  limits <- if (!isFALSE(scene$has_band)) {
    return_level_band(fit, 1 / (periods * per_year), estimate, scene$level)
  }
  band <- if (!is.null(limits$lower)) {
    band_layer("band", periods, limits$lower, limits$upper, scene$style$col[1])
  }
  height <- quantile_axis(scene, c(observed$y, estimate))
  height$title <- of_variable(gettext("Return level"), scene)
  if (!is.null(band)) height$limits <- widen_towards(height, band$band$data$y)
  notes <- c(
    if (is.null(band)) limits$note else band_note(scene, band, limits$note),
    if (is_truncated(fit$model)) gettext("of the whole distribution")
  )
  points <- new_layer("points", "data", observed, plot_colours$data, label = data_label(scene))
  new_picture(c(band, points, curves), axis, height, gettext("Return levels"), notes)
}

period_axis <- function(scene, observed, per_year, rate) {
  periods <- scene$periods
  if (is.null(periods)) {
    longest <- 10^ceiling(log10(max(100, 2 * observed, 10 / rate)))
    periods <- c(1.1 / rate, min(longest, 0.999e12 / per_year))
  }
  periods <- check_doubles(periods, "periods")
  check_periods(periods, 1 / (periods * per_year), scene$fits[[1]]$model, "periods")
  if (length(unique(periods)) < 2) abort_input("`periods` must have two or more different values.")
  title <- gettext("Return period")
  if (!is.null(scene$per_year)) title <- gettext("Return period in years")
  new_axis(range(periods), title, "log")
}

# `chance` is that of one observation's passing each level.
return_level_band <- function(fit, chance, estimate, level) {
  levels_at <- function(chance, confidence) {
    estimate_quantity(fit, new_quantity("upper_quantile", chance), confidence)
  }
  if (!is.null(fit$model$threshold)) levels_at <- levels_above_threshold(fit, fit$model)
  interval <- function(at, confidence) levels_at(chance[at], confidence)
  confidence_band(fit, interval, estimate, level, is_smooth = !model_spec(fit$model)$discrete)
}

# The limits of an axis, moved out towards these values, but at most by its own length.
widen_towards <- function(axis, values) {
  axis_value(axis, pmin(pmax(range(0, 1, axis_share(axis, values), na.rm = TRUE), -0.3), 2))
}
