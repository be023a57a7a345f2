# The probability-paper panel of plot.yudo_fit(). Its vertical coordinate is the quantile of a
# standard distribution, and its ticks are labelled with the probabilities.

papers <- list(
  normal = function(p) stats::qnorm(p),
  minimum = function(p) log(-log1p(-p)),
  maximum = function(p) -log(-log(p)),
  logistic = function(p) stats::qlogis(p),
  exponential = function(p) -log1p(-p),
  uniform = function(p) p
)

paper_title <- function(paper, scale) {
  is_log <- scale == "log"
  switch(paper,
    normal = if (is_log) gettext("Lognormal paper") else gettext("Normal paper"),
    minimum = if (is_log) gettext("Weibull paper") else gettext("Gumbel paper for minima"),
    maximum = if (is_log) gettext("Frechet paper") else gettext("Gumbel paper"),
    logistic = if (is_log) gettext("Log-logistic paper") else gettext("Logistic paper"),
    exponential = if (is_log) gettext("Pareto paper") else gettext("Exponential paper"),
    gettext("Probability paper")
  )
}

# The `paper` and the `scale` of values on which the first fit is most nearly a straight line.
straightest_paper <- function(scene) {
  p <- stats::ppoints(99)
  q <- scene$distributions[[1]]$quantile(p)
  p <- p[is.finite(q)]
  q <- q[is.finite(q)]
  scales <- c("linear", if (!scene$discrete && all(c(q, scene$positions$x) > 0)) "log")
  if (!is.null(scene$log)) scales <- scene$axis$scale
  choices <- expand.grid(scale = scales, paper = names(papers), stringsAsFactors = FALSE)
  if (length(unique(q)) < 3) return(choices[1, ])
  bend <- mapply(function(scale, paper) {
    x <- axis_forward(list(scale = scale), q)
    1 - stats::cor(x / max(abs(x)), papers[[paper]](p))
  }, choices$scale, choices$paper)
  # Of two that are both straight, as for the exponential, the first is the usual one.
  choices[c(which.min(pmax(bend, 1e-10)), 1)[1], ]
}

probability_panel <- function(scene) {
  chosen <- if (is.null(scene[["paper"]])) straightest_paper(scene) else scene[["paper"]]
  reduced <- papers[[chosen$paper]]
  at <- scene$positions
  censored <- censoring_points(scene$fits[[1]]$model)
  axis <- paper_value_axis(scene, c(at$x, censored, scene$paper_values), chosen$scale)
  curves <- fit_layers(scene, "line", function(d, fit) {
    x <- curve_points(d, axis)
    x <- x[x >= d$support[1] & x <= d$support[2]]
    list(x = x, y = reduced(d$cdf(x)))
  })
  reached <- scene$distributions[[1]]$cdf(axis$limits)
  shown <- range(at$p, pmin(pmax(reached, min(at$p, 0.05) / 2), 1 - min(1 - at$p, 0.05) / 2))
  height <- new_axis(reduced(shown), gettext("Cumulative probability (%)"))
  height$paper <- chosen$paper
  band <- function_band(scene, "cdf", axis, reduced)
  data <- list(x = at$x, y = reduced(at$p))
  points <- new_layer("points", "data", data, plot_colours$data, label = data_label(scene))
  rug <- rug_layer(censored, height)
  notes <- c(band$note, if (!is.null(rug)) gettext("ticks: censored values"))
  layers <- c(band$layers, rug, curves, points)
  new_picture(layers, axis, height, paper_title(chosen$paper, chosen$scale), notes)
}

paper_value_axis <- function(scene, values, scale) {
  if (scale == "log") values <- values[values > 0]
  if (length(unique(values)) < 2) {
    values <- c(values, scene$distributions[[1]]$quantile(c(0.05, 0.95)))
    values <- values[is.finite(values) & (values > 0 | scale != "log")]
  }
  axis <- new_axis(range(values), scene$axis$title, scale, whole = scene$discrete)
  axis$limits <- axis_value(axis, c(-0.05, 1.05))
  axis
}

# The limits of the rows that are known only to lie above or below one.
censoring_points <- function(model) {
  if (!is_censored(model)) return(NULL)
  limits <- cpp_censoring_limits(model)
  limits[spread_ranks(length(limits), 300)]
}

# Short ticks along the foot of a panel.
rug_layer <- function(x, height) {
  if (length(x) == 0) return(NULL)
  y <- axis_value(height, c(-0.04, -0.01, NA))
  new_layer("line", "censored", list(x = rep(x, each = 3), y = y), plot_colours$guide, lwd = 1)
}

# The ticks on probability paper, named by their labels: round percentages, the roundest
# first, as long as they keep their distance.
paper_ticks <- function(axis) {
  powers <- 10^-(2:9)
  others <- c(0.05, 0.2, 0.3, 0.02, 0.005)
  p <- c(0.5, 0.1, 0.9, rbind(powers, 1 - powers), rbind(others, 1 - others))
  at <- papers[[axis$paper]](p)
  share <- axis_share(axis, at)
  kept <- integer()
  for (k in which(share > -0.03 & share < 1.03)) {
    if (all(abs(share[k] - share[kept]) > 0.07)) kept <- c(kept, k)
  }
  kept <- kept[order(p[kept])]
  stats::setNames(at[kept], format_each(100 * p[kept], 10, scientific = 4))
}

# The limits of an axis of probability paper, from two probabilities.
paper_limits <- function(axis, limits, name) {
  reject_first(limits, limits <= 0 | limits >= 1, name, "a probability here is between 0 and 1")
  papers[[axis$paper]](limits)
}
