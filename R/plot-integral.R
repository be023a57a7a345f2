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
#' @param main,xlab Titles: each a string or an expression.
#' @param ... Nothing: a misspelt argument is an error.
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
  if (is.null(xlim)) xlim <- range(running[[1]]) + if (counts) c(-0.5, 0.5) else 0
  pictures <- integral_pictures(x, running, new_axis(xlim, names(running)[1], whole = counts))
  curve <- restyle(pictures$curve, main = main)
  total <- restyle(pictures$total, xlab = xlab)
  local_par(mar = c(2.2, 4.6, 3.2, 1.2), panels = matrix(1:2))
  draw_panel(curve)
  graphics::par(mar = c(3.8, 4.6, 1.6, 1.2))
  draw_panel(total)
  invisible(running)
}

integral_pictures <- function(x, running, axis) {
  at <- running[[1]]
  col <- if (is.null(x$problem$model)) plot_colours$density else plot_colours$likelihood
  words <- integral_words(x, axis$title)
  by_count <- axis$whole && all(diff(at) == 1)
  upward <- function(top, title, scaled) {
    new_axis(c(0, max(top, 1e-300)), scaled_title(title, scaled$exponent), tight = TRUE)
  }
  heights <- scale_from_logs(without_poles(running$log_height, at))
  curve <- new_picture(
    mass_or_area(data.frame(x = at, y = heights$values), by_count, col),
    utils::modifyList(axis, list(title = NULL)),
    upward(1.06 * max(heights$values), words$height, heights), words$main, words$notes
  )
  totals <- scale_from_logs(c(x$log_value, running$log_total))
  value <- totals$values[1]
  path <- list(x = at, y = totals$values[-1])
  text <- paste("total =", format(x, digits = 3))
  label <- list(x = axis_value(axis, 0.1), y = 1.15 * value, text = text, size = 1.05)
  layers <- c(
    guide_layer("value", c(-Inf, Inf), value, lty = 2),
    new_layer("line", "total", if (by_count) staircase(path$x, path$y) else path, col),
    if (by_count && length(at) <= 40) new_layer("points", "steps", path, col),
    new_layer("text", "label", label)
  )
  list(curve = curve, total = new_picture(layers, axis, upward(1.3 * value, words$total, totals)))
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
    height = height, main = main, notes = c(source, notes),
    total = if (x$method == "sum") "Running sum" else "Running integral"
  )
}
