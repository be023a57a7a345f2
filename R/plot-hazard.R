# The hazard of a distribution, and the hazard panel of plot.yudo_fit().

hazard_panel <- function(scene) {
  axis <- scene$axis
  curves <- fit_layers(scene, "line", function(d, fit) hazard_curve(d, axis))
  band <- function_band(scene, "hazard", axis, log, exp)
  steps <- empirical_hazard(scene)
  data <- new_layer("line", "data", steps, plot_colours$data, lwd = 1.3, label = data_label(scene))
  height <- hazard_axis(lapply(curves, `[[`, "data"), axis, steps$y)
  highest <- widen_towards(height, band$layers$band$data$y)[2]
  height$limits[2] <- min(highest, 1.3 * height$limits[2])
  notes <- c(band$note, if (!is.null(data)) gettext("steps: from the data"), height$note)
  new_picture(c(band$layers, data, curves), axis, height, gettext("Hazard"), notes)
}

hazard_curve <- function(dist, axis) {
  x <- curve_points(dist, axis)
  y <- dist$hazard(x)
  inside <- !is.na(y) & x >= dist$support[1]
  list2DF(list(x = x[inside], y = y[inside]))
}

# It cuts a pole that would flatten all the rest.
hazard_axis <- function(curves, axis, steps = NULL) {
  curves <- lapply(curves, function(curve) list2DF(list(x = curve$x, y = pmin(curve$y, 1e300))))
  height <- density_axis(curves, list(discrete = FALSE), axis, steps[!is.na(steps)])
  height$title <- gettext("Hazard")
  height
}

# The hazard of the data, averaged over stretches that hold equal shares of the failures. It is the
# rise in the cumulative hazard over the stretch's length.
empirical_hazard <- function(scene) {
  steps <- scene$estimate$steps
  steps <- list2DF(lapply(steps[c("from", "to", "cdf")], `[`, is.finite(steps$to) & steps$cdf < 1))
  allow_interrupt()
  count <- min(15, floor(sqrt(nrow(steps))))
  if (count < 2) return(list(x = NULL, y = NULL))
  ends <- unique(empirical_quantile(steps, max(steps$cdf) * seq_len(count) / count * (1 - 1e-12)))
  start <- max(scene$distributions[[1]]$support[1] - scene$discrete, scene$axis$limits[1])
  breaks <- c(if (start < ends[1]) start, ends)
  rate <- -diff(log1p(-empirical_cdf(steps, breaks))) / diff(breaks)
  if (scene$discrete) rate <- -expm1(-rate)
  breaks <- breaks + 0.5 * scene$discrete
  list(x = c(rbind(breaks[-length(breaks)], breaks[-1])), y = rep(rate, each = 2))
}
