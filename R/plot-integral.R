#' Plot an integral, or a normalised likelihood
#'
#' An integral is drawn as its curve, or its bars, above its running total, which ends at a line
#' labelled with the value. The two panels take one place in a layout, so that two integrals can
#' stand side by side. With several parameters the curve is that of one, with the others integrated
#' out.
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
#' @param ... Other [style arguments][yudo_plot_style], such as `col`, `lwd`, `ylab` and `ylim`.
#' @param type A character vector of the panels to draw: `"curve"`, `"total"` or both.
#' @return What was drawn, invisibly: the [running_total()], or a list with a data frame of the
#'   three curves for each parameter.
#' @examples
#' coin <- likelihood(5, "binomial", size = 10)
#' before <- par(mfrow = c(1, 2))
#' plot(integrate_density(distribution("binomial", prob = 0.5, size = 10)))
#' plot(integrate_likelihood(coin))
#' par(before)
#'
#' sceptic <- list(prob = distribution("beta", shape1 = 3, shape2 = 9))
#' plot(normalize_likelihood(coin, prior = sceptic))
#' @family integrals
#' @export
plot.yudo_integral <- function(x, parm = NULL, xlim = NULL, main = NULL, xlab = NULL, ...,
                               type = c("curve", "total")) {
  style <- plot_style(xlim = xlim, main = main, xlab = xlab, ...)
  page <- integral_page(x, parm, style$xlim, type)
  draw_picture(page, style)
  invisible(page$running)
}

integral_page <- function(x, parm, xlim, type) {
  if (length(type) == 0) abort_input("`type` must be \"curve\", \"total\" or both.")
  type <- unique(vapply(type, check_choice, "", "type", c("curve", "total")))
  counts <- x$method == "sum"
  at <- if (!is.null(xlim)) points_across(xlim, counts)
  running <- running_total(x, if (x$method != "trapezoid") at, parm)
  if (is.null(xlim)) xlim <- range(running[[1]]) + if (counts) c(-0.5, 0.5) else 0
  axis <- new_axis(xlim, names(running)[1], whole = counts)
  words <- integral_words(x, axis$title)
  panels <- list(
    curve = integrand_picture(x, running, axis, words$height),
    total = running_total_picture(x, running, axis, words$total)
  )[type]
  if (length(panels) == 2) panels[[1]]$x$shared <- TRUE
  page <- new_page(panels, words$main, words$notes, layout = matrix(seq_along(panels)))
  c(page, list(running = running))
}

integral_colour <- function(x) {
  if (is.null(x$problem$model)) plot_colours$density else plot_colours$likelihood
}

is_by_count <- function(running, axis) axis$whole && all(diff(running[[1]]) == 1)

integrand_picture <- function(x, running, axis, title) {
  logs <- without_poles(running$log_height, running[[1]])
  height <- height_axis(logs, title)
  curve <- data.frame(x = running[[1]], y = exp(logs - height$shift))
  layers <- mass_or_area(curve, is_by_count(running, axis), integral_colour(x))
  new_picture(layers, axis, height, notes = height$note)
}

running_total_picture <- function(x, running, axis, title) {
  col <- integral_colour(x)
  by_count <- is_by_count(running, axis)
  height <- height_axis(x$log_value, title, headroom = 1.35)
  value <- exp(x$log_value - height$shift)
  path <- list(x = running[[1]], y = exp(running$log_total - height$shift))
  text <- gettextf("total = %s", format(x, digits = 3))
  label <- list(x = axis_value(axis, 0.1), y = 1.19 * value, text = text, size = 1.05)
  layers <- c(
    new_layer("text", "label", label),
    guide_layer("value", c(-Inf, Inf), value, lty = 2),
    new_layer("line", "total", if (by_count) staircase(path$x, path$y) else path, col),
    if (by_count && nrow(running) <= 40) new_layer("points", "steps", path, col)
  )
  new_picture(layers, axis, height, notes = height$note)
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
  model <- x$problem$model
  others <- setdiff(x$over, name)
  is_sum <- x$method == "sum"
  if (is.null(model)) {
    height <- if (is_sum) gettext("Probability") else gettext("Density")
    main <- if (is_sum) gettext("Probability over the data") else gettext("Density over the data")
    source <- format(x$problem$distribution, digits = 4)
  } else {
    height <- gettext("Likelihood")
    if (has_prior(x$problem)) height <- paste(height, "\u00d7", gettext("prior"))
    main <- gettextf("%s over %s", height, name)
    source <- c(gettextf("%s model", family_label(model_spec(model)$name)), model_notes(model))
  }
  notes <- c(
    source, if (length(others) > 0) gettextf("%s integrated out", toString(others)),
    if (x$method == "trapezoid") gettextf("trapezoid rule on %s points", format_count(x$points))
  )
  total <- if (is_sum) gettext("Running sum") else gettext("Running integral")
  list(height = height, main = main, notes = notes, total = total)
}
