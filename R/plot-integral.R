#' Plot an integral, or a normalised likelihood
#'
#' An integral is drawn as its curve, or its bars, above its running total, which ends at a line
#' labelled with the value. With several parameters the curve is that of one, with the others
#' integrated out.
#'
#' A normalised likelihood is drawn with its prior and its likelihood, in a panel for each
#' parameter. The prior and the posterior are densities; the likelihood is not, and is scaled to the
#' height of the posterior. It is averaged over the other parameters' priors or, with a prior
#' function or more than three parameters, sliced at their medians. A flat prior, or a prior
#' function, is scaled too.
#'
#' @param x An integral, as for [running_total()], or a result of [normalize_likelihood()].
#' @param parm The variable to draw: a string, by default the first. For a normalised likelihood, a
#'   character vector, by default the first six.
#' @param xlim Two numbers: the range to draw. The default covers nearly all the area.
#' @param main,xlab Strings that replace the title and the label of the horizontal axis.
#' @param ... Nothing.
#' @return What was drawn, invisibly: the [running_total()], or a list with a data frame of the
#'   three curves for each parameter.
#' @examples
#' plot(integrate_density(distribution("binomial", prob = 0.5, size = 10)))
#'
#' coin <- likelihood(5, "binomial", size = 10)
#' plot(integrate_likelihood(coin))
#'
#' sceptic <- list(prob = distribution("beta", shape1 = 3, shape2 = 9))
#' plot(normalize_likelihood(coin, prior = sceptic))
#' @family integrals
#' @export
plot.yudo_integral <- function(x, parm = NULL, xlim = NULL, main = NULL, xlab = NULL, ...) {
  check_no_dots(...)
  counts <- x$method == "sum"
  at <- if (!is.null(xlim)) points_across(check_axis_limits(xlim, "xlim"), counts)
  running <- running_total(x, if (x$method != "trapezoid") at, parm)
  at <- running[[1]]
  if (is.null(xlim)) xlim <- range(at) + if (counts) c(-0.5, 0.5) else 0
  colour <- if (is.null(x$problem$model)) plot_colours$density else plot_colours$likelihood
  words <- integral_words(x, names(running)[1])
  local_par(mar = c(2.2, 4.6, 3.2, 1.2), panels = matrix(1:2))

  heights <- scale_from_logs(without_poles(running$log_height, at))
  new_panel(xlim, c(0, 1.06 * max(heights$values, 1e-300)), NULL,
    scaled_title(words$height, heights$exponent), if (is.null(main)) words$main else main,
    words$subtitle,
    yaxs = "i", whole_x = counts
  )
  as_bars <- counts && all(diff(at) == 1)
  (if (as_bars) draw_count_bars else draw_area)(at, heights$values, colour)

  graphics::par(mar = c(3.8, 4.6, 1.6, 1.2))
  totals <- scale_from_logs(c(x$log_value, running$log_total))
  value <- totals$values[1]
  new_panel(xlim, c(0, 1.25 * value), if (is.null(xlab)) names(running)[1] else xlab,
    scaled_title(words$total, totals$exponent),
    yaxs = "i", whole_x = counts
  )
  graphics::abline(h = value, lty = 2, col = plot_colours$data)
  graphics::lines(at, totals$values[-1], type = if (as_bars) "s" else "l", col = colour, lwd = 2)
  if (as_bars && length(at) <= 40) graphics::points(at, totals$values[-1], pch = 19, col = colour)
  draw_label(xlim[1], value, paste("total =", format(x, digits = 3)), size = 1.05)
  invisible(running)
}

points_across <- function(limits, counts = FALSE) {
  at <- seq(limits[1], limits[2], length.out = 301)
  if (counts) unique(round(at)) else at
}

# An infinite peak at an end is cut down, since it would flatten the rest of the curve.
without_poles <- function(logs, at) {
  logs[is.na(logs)] <- -Inf
  if (all(logs < Inf)) return(logs)
  inner <- abs(at - mean(range(at))) < 0.495 * diff(range(at)) & logs < Inf
  pmin(logs, max(logs[inner]) + log(1.5))
}

draw_count_bars <- function(at, heights, colour) {
  border <- if (length(at) <= 60) colour else NA
  graphics::rect(at - 0.4, 0, at + 0.4, heights, col = tint(colour, 0.5), border = border)
}

integral_words <- function(x, name) {
  problem <- x$problem
  others <- setdiff(x$over, name)
  notes <- if (length(others) > 0) paste(enumerate(others, quote = ""), "integrated out")
  if (x$method == "trapezoid") notes <- paste("trapezoid rule on", x$points, "points")
  if (is.null(problem$model)) {
    height <- if (x$method == "sum") "Probability" else "Density"
    main <- paste(height, "over the data")
    source <- format(problem$distribution, digits = 4)
  } else {
    height <- if (has_prior(problem)) "Likelihood \u00d7 prior" else "Likelihood"
    main <- paste(height, "over", name)
    source <- paste(model_spec(problem$model)$name, "model")
  }
  list(
    height = height, main = main, subtitle = paste(c(source, notes), collapse = "; "),
    total = if (x$method == "sum") "Running sum" else "Running integral"
  )
}

#' @rdname plot.yudo_integral
#' @export
plot.yudo_normalized <- function(x, parm = NULL, xlim = NULL, main = NULL, xlab = NULL, ...) {
  check_no_dots(...)
  if (length(parm) == 0) parm <- utils::head(x$over, 6)
  parm <- vapply(parm, check_choice, "", "parm", x$over)
  xlim <- check_axis_limits(xlim, "xlim")
  columns <- if (length(parm) == 4) 2 else min(length(parm), 3)
  cells <- seq_len(columns * ceiling(length(parm) / columns))
  panels <- if (length(parm) > 1) matrix(cells, ncol = columns, byrow = TRUE)
  local_par(mar = c(3.8, 4.6, 2.6, 1.2), panels = panels)
  medians <- as.vector(quantile(x, 0.5))
  curves <- lapply(parm, function(name) {
    logs <- posterior_curves(x, match(name, x$over), xlim, medians)
    draw_posterior(
      logs, if (is.null(xlab)) name else xlab,
      if (is.null(main)) paste("Posterior of", name) else main
    )
    data.frame(stats::setNames(logs[1], name), exp(logs[-1]))
  })
  invisible(curves)
}

# The logs of the three curves. Those that are not densities are scaled to the posterior.
posterior_curves <- function(x, which, xlim, medians) {
  problem <- x$integral$problem
  body <- quantile(x, c(0.001, 0.1, 0.9, 0.999), x$over[which])
  if (is.null(xlim)) xlim <- posterior_window(problem, which, body)
  at <- sort(c(points_across(xlim), seq(body[2], body[3], length.out = 50)))
  at <- at[at >= xlim[1] & at <= xlim[2]]
  posterior <- without_poles(if (is.null(x$draws)) {
    cpp_log_marginal(problem, which, at) - x$integral$log_value
  } else {
    log(smoothed_draws(x$draws, which, at, (body[3] - body[2]) / 16))
  }, at)
  scaled <- function(logs, share = 1) {
    logs <- without_poles(logs, at)
    logs - max(logs, -1e300) + max(posterior) + log(share)
  }
  slice <- matrix(medians, length(medians), length(at))
  slice[which, ] <- at
  bare <- problem
  bare$joint_prior <- NULL
  if (!is.null(problem$priors)) bare$priors[which] <- list(NULL)
  sliced <- !is.null(problem$joint_prior) || !is.null(x$draws)
  likelihood <- if (sliced) cpp_log_integrand(bare, slice) else cpp_log_marginal(bare, which, at)

  law <- problem$priors[[which]]
  prior <- if (!is.null(law)) {
    without_poles(log_respelt_density(function(y) density(law, y, log = TRUE), at,
      power = 1 / problem$prior_power[which]
    ), at)
  } else if (!is.null(problem$joint_prior)) {
    scaled(apply(slice, 2, log_joint_prior, spec = problem$joint_prior), 0.5)
  } else {
    scaled(numeric(length(at)), 0.1)
  }
  curves <- data.frame(at, prior, likelihood = scaled(likelihood), posterior)
  structure(curves, prior_label = if (is.null(law)) {
    if (is.null(problem$joint_prior)) "prior (flat)" else "prior (scaled)"
  })
}

# The body of the posterior, widened to take in the likelihood's peak and the prior's if they are
# not too far off.
posterior_window <- function(problem, which, body) {
  width <- body[3] - body[2]
  ends <- c(max(body[1], body[2] - 3 * width), min(body[4], body[3] + 3 * width))
  peaks <- respell(cpp_start(problem$model)[problem$index[which]], problem$power[which])
  law <- problem$priors[[which]]
  if (!is.null(law)) peaks <- c(peaks, respell(quantile(law, 0.5), 1 / problem$prior_power[which]))
  peaks <- peaks[abs(peaks - mean(body[2:3])) < 6 * width]
  ends <- range(ends, peaks - width, peaks + width) + c(-0.3, 0.3) * width
  pmin(pmax(ends, problem$lower[which]), problem$upper[which])
}

smoothed_draws <- function(draws, which, at, bandwidth) {
  weights <- draw_weights(draws)
  smooth <- density(draws$x[, which], bandwidth, weights = weights, from = min(at), to = max(at))
  stats::approx(smooth$x, smooth$y, at, rule = 2)$y
}

draw_posterior <- function(logs, xlab, main) {
  top <- max(logs$posterior)
  scaled <- scale_from_logs(pmin(as.matrix(logs[-1]), top + log(1.1)))
  heights <- exp(as.matrix(logs[-1]) - scaled$exponent * log(10))
  legend_share <- min(0.5, 3.6 * graphics::par("csi") / graphics::par("pin")[2])
  new_panel(range(logs$at), c(0, max(scaled$values) / (1 - legend_share)), xlab,
    scaled_title("Density", scaled$exponent), main,
    yaxs = "i"
  )
  colours <- c(plot_colours$data, plot_colours$likelihood, plot_colours$density)
  types <- c(3, 2, 1)
  draw_area(logs$at, heights[, 3], colours[3])
  graphics::matlines(logs$at, heights[, 1:2], col = colours, lty = types, lwd = 2)
  on_right <- logs$at[which.max(logs$posterior)] < mean(range(logs$at))
  graphics::legend(if (on_right) "topright" else "topleft",
    c(c(attr(logs, "prior_label"), "prior")[1], "likelihood (scaled)", "posterior"),
    col = colours, lty = types, lwd = 2, bty = "n", cex = 0.85
  )
}
