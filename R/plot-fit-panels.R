# The panels of plot.yudo_fit(), each a picture made from a fit_scene().

# A layer for each fit, whose data are `make(d, fit)`, with `d` its observed distribution.
fit_layers <- function(scene, kind, make) {
  allow_interrupt()
  several <- length(scene$fits) > 1
  layers <- lapply(seq_along(scene$fits), function(k) {
    label <- if (!is.null(data_label(scene))) gettext("Fit")
    if (several) label <- names(scene$fits)[k]
    new_layer(
      kind, "fit", make(scene$distributions[[k]], scene$fits[[k]]), scene$style$col[k],
      lty = scene$style$lty[k], label = if (several || kind == "line") label
    )
  })
  do.call(c, layers)
}

data_label <- function(scene) {
  switch(scene$estimate$method,
    `Kaplan-Meier` = gettext("Kaplan-Meier"), Turnbull = gettext("Turnbull")
  )
}

data_outside_note <- function(scene) {
  steps <- scene$estimate$steps
  if (scene$estimate$method == "Data") {
    template <- gettext("%s%% of the data lies outside")
    # A mass at 0 has a note of its own.
    zeros <- if (isTRUE(scene$distributions[[1]]$mass_at_zero)) empirical_cdf(steps, 0) else 0
    outside_note(function(q) empirical_cdf(steps, q) - zeros * (q == 0), scene$axis, template)
  }
}

density_panel <- function(scene) {
  axis <- scene$axis
  by_count <- scene$discrete && diff(axis$limits) <= 60
  bars <- if (by_count) count_bars(scene) else histogram_bars(scene)
  if (nrow(bars) > 0) axis$limits <- range(axis$limits, bars$x, bars$x_end)
  fitted <- fit_layers(scene, "line", function(d, fit) density_curve(d, axis))
  visible <- bars$x_end - bars$x > 1 | !scene$discrete | diff(axis$limits) <= 150
  curves <- lapply(fitted, `[[`, "data")
  height <- density_axis(curves, scene$distributions[[1]], axis, bars$y[visible])
  layers <- c(
    new_layer("bars", "data", bars, "grey60", plot_colours$bars, label = data_label(scene)),
    if (by_count) masses_as_points(fitted) else fitted
  )
  if (length(scene$fits) == 1) {
    layers <- c(layers, component_layers(scene$distributions[[1]], axis, scene$style$col[1]))
    height$note <- c(height$note, zero_note(scene$distributions[[1]]))
  }
  # Room for a legend.
  if (!is.null(c(data_label(scene), layers$component))) height$limits <- 1.2 * height$limits
  title <- if (scene$discrete) gettext("Probabilities") else gettext("Density")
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
  y <- c(0, rbind(c(0, steps$cdf[shown - 1]), steps$cdf[shown]), 1)
  # The line stops where the data do: at the last follow-up, or at a detection limit.
  known <- !(x == Inf & steps$to[nrow(steps)] == Inf | x == -Inf & steps$from[1] == -Inf)
  data <- list(x = x[known], y = if (type == "survival") 1 - y[known] else y[known])
  is_quick <- !calls_r(scene$fits[[1]]$model$family)
  band <- if (type == "survival" && (is_quick || isTRUE(scene$wants_bands))) {
    function_band(scene, type, scene$axis, stats::qlogis, stats::plogis)
  }
  layers <- c(
    band$layers,
    new_layer("line", "data", data, plot_colours$data, lwd = 1.3, label = data_label(scene)),
    fit_layers(scene, "line", function(d, fit) cdf_curve(d, scene$axis, type))
  )
  title <- switch(type,
    cdf = gettext("Cumulative distribution function"), survival = gettext("Survival function")
  )
  notes <- c(band$note, data_outside_note(scene))
  new_picture(layers, scene$axis, probability_axis(type), title, notes)
}

band_note <- function(scene, band, text = NULL) {
  if (is.null(band)) return(NULL)
  if (is.null(text)) text <- gettextf("%s%% pointwise band", format(100 * scene$level))
  if (length(scene$fits) > 1) gettextf("%s for %s", text, names(scene$fits)[1]) else text
}

of_variable <- function(title, scene) {
  if (is.null(scene$variable)) title else gettextf("%s of %s", title, scene$variable)
}

diagonal_layer <- function(axis) {
  path <- list(x = axis_grid(axis, 50), y = axis_grid(axis, 50))
  new_layer("line", "diagonal", path, plot_colours$guide, lwd = 1)
}

qq_panel <- function(scene) {
  at <- scene$positions
  points <- fit_layers(scene, "points", function(d, fit) list(x = d$quantile(at$p), y = at$x))
  sure <- at[!is.na(at$lower), ]
  edges <- lapply(sure[c("p", "lower", "upper")], scene$distributions[[1]]$quantile)
  band <- band_layer("band", edges$p, edges$lower, edges$upper, scene$style$col[1])
  axis <- quantile_axis(scene, c(at$x, points$fit$data$x, if (nrow(at) < 2) scene$axis$limits))
  if (axis$scale == "linear" && is_crowded(scene, axis$limits)) {
    middle <- fitted_middle(scene)
    reach <- middle$median + c(-20, 20) * middle$spread
    inner <- c(max(axis$limits[1], reach[1]), min(axis$limits[2], reach[2]))
    if (inner[1] < inner[2]) axis$limits <- inner
  }
  titled <- function(title) utils::modifyList(axis, list(title = of_variable(title, scene)))
  observed <- gettext("Observed quantile")
  if (!is.null(data_label(scene))) observed <- gettextf("%s quantile", data_label(scene))
  outside <- if (any(at$x < axis$limits[1] | at$x > axis$limits[2])) {
    extremes <- format_each(range(at$x), 3)
    gettextf("the data run from %s to %s", extremes[1], extremes[2])
  }
  new_picture(
    c(band, diagonal_layer(axis), points), titled(gettext("Fitted quantile")), titled(observed),
    gettext("Q-Q plot"), c(gettext("line: perfect fit"), band_note(scene, band), outside)
  )
}

# The `median` of the first fit, and the `spread` of its middle half.
fitted_middle <- function(scene) {
  quartiles <- scene$distributions[[1]]$quantile(c(0.25, 0.5, 0.75))
  list(median = quartiles[2], spread = max(quartiles[3] - quartiles[1], 5 * scene$discrete))
}

# Whether an axis with these limits would squeeze the middle half of the values to a dot.
is_crowded <- function(scene, limits) {
  spread <- fitted_middle(scene)$spread
  is.null(scene$log) && isTRUE(spread > 0 && diff(limits) > 30 * spread)
}

# An axis that shows all these values. It is logarithmic if that leaves more room for their middle.
quantile_axis <- function(scene, values) {
  limits <- range(values[is.finite(values)])
  if (scene$discrete && diff(limits) < 2) limits <- limits + c(-1, 1)
  middle <- fitted_middle(scene)
  skewed <- is_crowded(scene, limits) && middle$median < 10 * middle$spread
  if (limits[1] > 0 && (scene$axis$scale == "log" || skewed)) return(new_axis(limits, NULL, "log"))
  new_axis(limits, NULL, whole = scene$discrete)
}

pp_panel <- function(scene) {
  at <- scene$positions
  # The cdf of a count is compared at the top of its jump.
  observed <- if (scene$discrete) empirical_cdf(scene$estimate$steps, at$x) else at$p
  points <- fit_layers(scene, "points", function(d, fit) {
    distinct <- !scene$discrete | !duplicated(at$x)
    list(x = d$cdf(at$x[distinct]), y = observed[distinct])
  })
  sure <- at[!is.na(at$lower), ]
  band <- band_layer("band", sure$p, sure$lower, sure$upper, scene$style$col[1])
  if (!is.null(band)) band$band$data[c("x", "y")] <- band$band$data[c("y", "x")]
  title <- gettext("Observed probability")
  if (!is.null(data_label(scene))) title <- gettextf("%s probability", data_label(scene))
  fitted <- new_axis(0:1, gettext("Fitted probability"))
  new_picture(
    c(band, diagonal_layer(fitted), points), fitted, new_axis(0:1, title), gettext("P-P plot"),
    c(gettext("line: perfect fit"), band_note(scene, band))
  )
}
