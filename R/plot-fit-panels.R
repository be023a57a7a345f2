# The panels of plot.yudo_fit(), each a picture made from a fit_scene().

# A layer for each fit, whose data are `make(law, fit)`.
fit_layers <- function(scene, kind, make) {
  several <- length(scene$fits) > 1
  layers <- lapply(seq_along(scene$fits), function(k) {
    label <- if (several) names(scene$fits)[k] else if (scene$estimate$method != "Data") "Fit"
    new_layer(
      kind, "fit", make(scene$laws[[k]], scene$fits[[k]]), scene$style$col[k],
      lty = scene$style$lty[k], label = if (several || kind == "line") label
    )
  })
  do.call(c, layers)
}

data_label <- function(scene) if (scene$estimate$method != "Data") scene$estimate$method

data_outside_note <- function(scene) {
  steps <- scene$estimate$steps
  if (scene$estimate$method == "Data") {
    outside_note(function(q) empirical_cdf(steps, q), scene$axis, "of the data")
  }
}

density_panel <- function(scene) {
  axis <- scene$axis
  by_count <- scene$discrete && diff(axis$limits) <= 60
  bars <- if (by_count) count_bars(scene) else histogram_bars(scene)
  if (nrow(bars) > 0) axis$limits <- range(axis$limits, bars$x, bars$x_end)
  fitted <- fit_layers(scene, "line", function(law, fit) density_curve(law, axis))
  visible <- bars$x_end - bars$x > 1 | !scene$discrete | diff(axis$limits) <= 150
  height <- density_axis(lapply(fitted, `[[`, "data"), scene$laws[[1]], axis, bars$y[visible])
  layers <- c(
    new_layer("bars", "data", bars, "grey60", plot_colours$bars, label = data_label(scene)),
    if (by_count) masses_as_points(fitted) else fitted
  )
  # Room for a legend.
  if (!is.null(data_label(scene))) height$limits <- 1.2 * height$limits
  title <- if (scene$discrete) "Probabilities" else "Density"
  new_picture(layers, axis, height, title, c(data_outside_note(scene), height$note))
}

# Masses are points, with thin lines between them only to lead the eye.
masses_as_points <- function(lines) {
  thin <- lapply(lines, utils::modifyList, list(lwd = 1, label = NULL))
  names(thin) <- rep("guide", length(thin))
  c(thin, lapply(lines, utils::modifyList, list(kind = "points")))
}

tail_panel <- function(scene, type) {
  steps <- scene$estimate$steps
  shown <- spread_ranks(nrow(steps), 1000)
  x <- c(-Inf, rbind(steps$from[shown], steps$to[shown]), Inf)
  y <- c(0, rbind(c(0, steps$cdf)[shown], steps$cdf[shown]), 1)
  # The line stops where the data do: at the last follow-up, or at a detection limit.
  known <- !(x == Inf & steps$to[nrow(steps)] == Inf | x == -Inf & steps$from[1] == -Inf)
  data <- list(x = x[known], y = if (type == "survival") 1 - y[known] else y[known])
  layers <- c(
    new_layer("line", "data", data, plot_colours$data, lwd = 1.3, label = data_label(scene)),
    fit_layers(scene, "line", function(law, fit) cdf_curve(law, scene$axis, type))
  )
  title <- if (type == "cdf") "Distribution function" else "Survival function"
  new_picture(layers, scene$axis, probability_axis(type), title, data_outside_note(scene))
}

band_note <- function(scene, band, text = "95% pointwise band") {
  if (!is.null(band)) paste0(text, if (length(scene$fits) > 1) paste(" for", names(scene$fits)[1]))
}

diagonal_layer <- function(axis) {
  new_layer("line", "diagonal", list(x = axis$limits, y = axis$limits), plot_colours$guide, lwd = 1)
}

qq_panel <- function(scene) {
  at <- scene$positions
  points <- fit_layers(scene, "points", function(law, fit) list(x = law$quantile(at$p), y = at$x))
  sure <- at[!is.na(at$lower), ]
  edges <- lapply(sure[c("p", "lower", "upper")], scene$laws[[1]]$quantile)
  band <- band_layer("band", edges$p, edges$lower, edges$upper, scene$style$col[1])
  axis <- quantile_axis(scene, c(at$x, points$fit$data$x, if (nrow(at) < 2) scene$axis$limits))
  titled <- function(title) utils::modifyList(axis, list(title = title))
  new_picture(
    c(band, diagonal_layer(axis), points), titled("Fitted quantile"),
    titled(paste(c(data_label(scene), "Observed")[1], "quantile")), "Q-Q plot",
    band_note(scene, band)
  )
}

# An axis that shows all these values, and still leaves room for the middle half of the data.
quantile_axis <- function(scene, values) {
  limits <- range(values[is.finite(values)])
  if (scene$discrete && diff(limits) < 2) limits <- limits + c(-1, 1)
  quartiles <- scene$laws[[1]]$quantile(c(0.25, 0.5, 0.75))
  spread <- max(quartiles[3] - quartiles[1], 5 * scene$discrete)
  crowded <- is.null(scene$log) && spread > 0 && diff(limits) > 30 * spread
  if (limits[1] > 0 && (scene$axis$scale == "log" || crowded && quartiles[2] < 10 * spread)) {
    return(new_axis(limits, NULL, "log"))
  }
  if (!crowded) return(new_axis(limits, NULL, whole = scene$discrete))
  unit <- 10^floor(log10(spread))
  new_axis(limits, NULL, "asinh", centre = round(quartiles[2] / unit / 10) * unit * 10, unit = unit)
}

pp_panel <- function(scene) {
  at <- scene$positions
  # The cdf of a count is compared at the top of its jump.
  observed <- if (scene$discrete) empirical_cdf(scene$estimate$steps, at$x) else at$p
  points <- fit_layers(scene, "points", function(law, fit) {
    unique(data.frame(x = law$cdf(at$x), y = observed))
  })
  sure <- at[!is.na(at$lower), ]
  band <- band_layer("band", sure$p, sure$lower, sure$upper, scene$style$col[1])
  if (!is.null(band)) band$band$data[c("x", "y")] <- band$band$data[c("y", "x")]
  new_picture(
    c(band, diagonal_layer(new_axis(0:1, NULL)), points), new_axis(0:1, "Fitted probability"),
    new_axis(0:1, paste(c(data_label(scene), "Observed")[1], "probability")), "P-P plot",
    band_note(scene, band)
  )
}
