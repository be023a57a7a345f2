# The return-level panel of plot.yudo_fit().

return_level_panel <- function(scene) {
  fit <- scene$fits[[1]]
  whole <- observed_distribution(distribution(fit))
  at <- scene$positions
  # The data were seen through a window, and return periods are those of the whole distribution.
  if (is_truncated(fit$model)) at$p <- whole$cdf(scene$distributions[[1]]$quantile(at$p))
  observed <- data.frame(x = 1 / (1 - at$p), y = at$x)
  axis <- period_axis(scene$periods, observed$x)
  observed <- observed[observed$x >= axis$limits[1] & observed$x <= axis$limits[2], ]
  periods <- axis_grid(axis, 200)
  curves <- fit_layers(scene, "line", function(d, fit) {
    list(x = periods, y = observed_distribution(distribution(fit))$quantile(1 - 1 / periods))
  })
  estimate <- curves$fit$data$y
  limits <- return_level_limits(fit, periods, estimate, scene$level)
  band <- if (!is.null(limits$lower)) {
    band_layer("band", periods, limits$lower, limits$upper, scene$style$col[1])
  }
  height <- quantile_axis(scene, c(observed$y, estimate))
  height$title <- gettext("Return level")
  if (!is.null(band)) height$limits <- widen_towards(height, band$band$data$y)
  note <- if (is.null(band)) limits$note else band_note(scene, band, limits$note)
  points <- new_layer("points", "data", observed, plot_colours$data, label = data_label(scene))
  new_picture(c(band, points, curves), axis, height, gettext("Return levels"), note)
}

period_axis <- function(periods, observed) {
  if (is.null(periods)) periods <- c(1.1, 10^min(12, ceiling(log10(max(100, 2 * observed)))))
  periods <- check_doubles(periods, "periods")
  bad <- is.na(periods) | periods <= 1 | periods > 1e12
  reject_first(periods, bad, "periods", "a return period is above 1 and at most 1e12")
  if (length(unique(periods)) < 2) abort_input("`periods` must have two or more different values.")
  new_axis(range(periods), gettext("Return period"), "log")
}

# The `lower` and `upper` limits at each period, if there are any, and a `note` on them.
return_level_limits <- function(fit, periods, estimate, level) {
  tryCatch(
    {
      limits <- band_limits(fit, 1 - 1 / periods, estimate, level)
      note <- gettextf("%s%% profile-likelihood band", format(100 * level))
      list(lower = limits[, 1], upper = limits[, 2], note = note)
    },
    yudo_error = function(e) list(note = gettextf("no band: %s", reason_of(e)))
  )
}

# The limits of quantile_interval() at many increasing probabilities, as two columns. Some are
# computed, and between those the log of a limit's distance from the estimate is interpolated. Each
# gap is halved until interpolation predicts its middle to 2%, which leaves an error of about 0.5%.
band_limits <- function(fit, probs, estimate, level) {
  exact <- function(at) as.matrix(quantile_interval(fit, probs[at], level)[c("lower", "upper")])
  count <- length(probs)
  if (model_spec(fit$model)$discrete || count < 20) return(exact(seq_len(count)))
  known <- round(seq(1, count, length.out = if (length(fit$model$x) > 2e4) 3 else 9))
  limits <- matrix(NA_real_, count, 2)
  limits[known, ] <- exact(known)
  gaps <- cbind(known[-length(known)], known[-1])
  while (nrow(gaps <- gaps[gaps[, 2] - gaps[, 1] > 1, , drop = FALSE]) > 0) {
    middle <- (gaps[, 1] + gaps[, 2]) %/% 2
    guess <- fill_limits(limits, estimate)[middle, , drop = FALSE]
    found <- limits[middle, ] <- exact(middle)
    size <- pmin(abs(found), abs(found - estimate[middle]))
    agrees <- guess == found | is.finite(found) & abs(guess - found) <= 0.02 * size
    # A limit can become infinite anywhere in a gap that has one infinite end.
    alike <- is.finite(limits[gaps[, 1], ]) == is.finite(limits[gaps[, 2], ])
    open <- rowSums(agrees & alike, na.rm = TRUE) < 2
    gaps <- rbind(cbind(gaps[open, 1], middle[open]), cbind(middle[open], gaps[open, 2]))
  }
  fill_limits(limits, estimate)
}

fill_limits <- function(limits, estimate) {
  known <- which(!is.na(limits[, 1]))
  for (k in 1:2) {
    distance <- pmin(pmax(log(abs(limits[known, k] - estimate[known])), -1e3), 1e3)
    between <- estimate + c(-1, 1)[k] * exp(stats::approx(known, distance, seq_along(estimate))$y)
    # A limit that is the same at both ends of a gap, as an end of the support is, stays there.
    step <- function(f) {
      stats::approx(known, seq_along(known), seq_along(estimate), "constant", f = f)$y
    }
    before <- limits[known[step(0)], k]
    limits[, k] <- ifelse(before == limits[known[step(1)], k], before, between)
  }
  limits
}

# The limits of an axis, moved out towards these values, but at most by its own length.
widen_towards <- function(axis, values) {
  axis_value(axis, pmin(pmax(range(0, 1, axis_share(axis, values), na.rm = TRUE), -0.3), 2))
}
