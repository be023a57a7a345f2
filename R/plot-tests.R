#' The likelihood-ratio, Wald and score tests, drawn on the log-likelihood
#'
#' Each of the three classical tests measures how far the null values lie from the maximum. The
#' likelihood-ratio test looks at the drop in the log-likelihood, the Wald test at the distance
#' along the parameter's axis, and the score test at the slope at the null values.
#'
#' | test | statistic |
#' | --- | --- |
#' | likelihood ratio | twice the drop from the maximum |
#' | Wald | the squared distance, divided by the variance from [vcov()] |
#' | score | the squared slope, divided by the information at the null values |
#'
#' Each is compared with a chi-squared distribution, with one degree of freedom for each null value.
#' The Wald statistic is twice the drop of the dashed parabola, and depends on the parameterisation.
#' For a log-likelihood that is itself a parabola, all three are equal.
#'
#' Parameters that are not in `null` are maximised over, so the curve is then the profile
#' log-likelihood. With several null values, it follows the straight line from them to their
#' estimates.
#'
#' A statistic that does not exist is `NA`: the Wald statistic needs a standard error, and the score
#' statistic a smooth log-likelihood. There are no p-values for a null value at an end of its range,
#' or for an end of the support, where the chi-squared distribution does not apply.
#'
#' @param L A [likelihood()], or a fit.
#' @param null A named list, or a named numeric vector: one value for each parameter that is tested,
#'   in any parameterisation.
#' @param ... [Style arguments][yudo_plot_style], such as `col`, `lwd`, `main` and `xlim`.
#' @param information A string: the score test's information, `"fisher"` (the expected information)
#'   or `"observed"`. The observed information is also used where the Fisher information is not
#'   known: for censored data, for a [custom_likelihood()], and for more than 2,000 different sizes
#'   or truncation windows, or a million possible counts. The picture then says so.
#' @inheritParams plot_contrast
#' @param object The result of `plot_tests()`.
#' @return A list of class `yudo_tests`, invisible if it was drawn: `tests` is a data frame with
#'   the `statistic`, `df` and `p_value` of the rows `likelihood_ratio`, `wald` and `score`;
#'   `information` is the one that was used; and `panels` has the [plot data][yudo_plot_style].
#' @examples
#' plot_tests(likelihood(8, "binomial", size = 10), list(prob = 0.5))
#' plot_tests(likelihood(ten_heights, "normal"), list(mean = 170), plot = FALSE)
#' @family plots
#' @export
plot_tests <- function(L, null, ..., information = c("fisher", "observed"), plot = TRUE) {
  style <- plot_style(...)
  check_flag(plot, "plot")
  information <- check_choice(information, "information", c("fisher", "observed"))
  check_likelihood(L)
  model <- model_of(likelihood(L)) # A fit's own model does not have the number of observations.
  if (missing(null)) abort_missing("null")
  if (!(is.list(null) || is.numeric(null)) || length(null) == 0) {
    abort_input(
      "`null` is ", describe_value(null), ", but must be a named list of values, such as list(",
      model_spec(model)$parameters[1], " = 0.5)."
    )
  }
  model <- reparameterise(model, names(null))
  found <- three_tests(model, as.list(null), information)
  page <- restyle(tests_page(model, found, style$xlim), style)
  result <- c(page, found[c("tests", "information")], list(format = format_version))
  class(result) <- "yudo_tests"
  if (!plot) return(result)
  # The first panel's vertical axis serves all three.
  for (k in 2:3) page$panels[[k]]$y$shared <- TRUE
  draw_picture(page)
  invisible(result)
}

#' @rdname plot_tests
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_tests <- function(object, ...) { # nolint: object_name_linter.
  style <- plot_style(...)
  as_ggplot(unclass(object), style)
}

#' @export
print.yudo_tests <- function(x, digits = 4, ...) {
  writeLines(c(as.character(x$main), ""))
  table <- x$tests
  dimnames(table) <- list(
    c(gettext("Likelihood ratio"), gettext("Wald"), gettext("Score")),
    c(gettext("Statistic"), gettext("df"), gettext("p-value"))
  )
  print(table, digits = check_digits(digits))
  if (identical(x$information, "observed")) {
    writeLines(gettext("The score test uses the observed information."))
  }
  invisible(x)
}

# A panel for each test, on the same curve. `found` comes from three_tests().
tests_page <- function(model, found, xlim) {
  if (!all(is.finite(found$estimate))) {
    abort(
      "no_mle", "The likelihood is greatest at ", format_point(found$estimate), ", so there is no ",
      "maximum to draw the tests from."
    )
  }
  plotted <- plotted_likelihood(model, names(found$null), profile = TRUE)
  path <- tests_path(plotted, found, xlim)
  statistic <- found$tests$statistic
  depth <- max(1.5, 0.7 * statistic[1], min(0.55 * statistic[2], statistic[1]), na.rm = TRUE)
  title <- if (plotted$profiled) gettext("Profile log-likelihood") else gettext("Log-likelihood")
  height <- new_axis(found$maximum + c(-1, 0.1) * depth, title)
  curve <- list(x = path$x, y = path$logs)
  ends <- list(x = c(path$null, path$peak), y = c(found$at_null, found$maximum))
  panel <- function(layers, main, notes, k) {
    layers <- c(
      new_layer("line", "likelihood", curve, plot_colours$likelihood),
      guide_layer("null", path$null, c(-Inf, found$maximum), lty = 3),
      if (!is.na(statistic[k])) layers, new_layer("mark", "ends", ends, plot_colours$mark)
    )
    new_picture(layers, path$axis, height, main, notes, main_col = plot_colours$density)
  }
  titles <- test_titles(found)
  panels <- Map(panel, test_layers(found, path, depth), titles$main, titles$notes, 1:3)
  notes <- c(
    model_notes(model), gettext("the dots are the null value and the maximum"),
    if (is.na(found$tests$p_value[1])) gettext("the chi-squared distribution does not apply")
  )
  new_page(panels, gettextf("Three tests of %s", format_point(found$null)), notes, rbind(1:3))
}

# What each test measures: the drop, the distance under its parabola, and the tangent.
test_layers <- function(found, path, depth) {
  line <- function(name, x, y, lty = 1, lwd = 4) {
    new_layer("line", name, list(x = x, y = y), plot_colours$density, lty = lty, lwd = lwd)
  }
  top <- found$maximum
  both <- c(path$null, path$peak)
  parabola <- top - found$tests$statistic[2] / 2 * ((path$x - path$peak) / diff(both))^2
  slope <- sum(found$slope * path$direction)
  # The tangent is short, whether it is flat or steep.
  steps <- c(-1, 1) * min(0.25 * diff(path$axis$limits), 0.25 * depth / abs(slope))
  list(
    likelihood_ratio = c(
      guide_layer("at_null", both, found$at_null, lty = 3),
      line("drop", path$peak, c(found$at_null, top))
    ),
    wald = c(
      if (diff(both) != 0) line("parabola", path$x, parabola, lty = 2, lwd = 1.5),
      line("distance", both, top)
    ),
    score = line("tangent", path$null + steps, found$at_null + slope * steps)
  )
}

test_titles <- function(found) {
  tests <- found$tests
  names <- c(gettext("Likelihood ratio"), gettext("Wald"), gettext("Score"))
  measures <- ifelse(
    is.na(tests$statistic), c("", gettext("no standard error"), gettext("not defined here")),
    c(gettext("the drop"), gettext("the distance"), gettext("the slope"))
  )
  p <- ifelse(tests$p_value < 1e-300, "p < 1e-300", paste("p =", format_each(tests$p_value, 3)))
  p[is.na(p)] <- ""
  notes <- Map(c, measures, p, USE.NAMES = FALSE)
  if (identical(found$information, "observed")) {
    notes[[3]] <- c(notes[[3]], gettext("observed information"))
  }
  list(main = paste(names, format_each(tests$statistic, 3)), notes = notes)
}

# The straight line through the null values and their estimates: its `axis`, the places of the
# `null` and the `peak` on it, the change in each parameter for one unit (`direction`), and the
# `logs` of the likelihood at `x`.
tests_path <- function(plotted, found, xlim) {
  path <- if (length(found$null) == 1) {
    list(null = found$null[[1]], peak = found$estimate[[1]], origin = 0, direction = 1)
  } else {
    list(null = 0, peak = 1, origin = found$null, direction = found$estimate - found$null)
  }
  title <- gettext("null (0) to estimate (1)")
  ends <- c(-0.5, 2)
  if (length(found$null) == 1) {
    title <- plotted$names
    ends <- path$peak + c(-1.4, 0.9) * (path$peak - path$null)
    ends <- range(ends, support_interval(plotted$fit, exp(-1.5), title), finite = TRUE)
    ends <- pmin(pmax(ends, plotted$lower), plotted$upper)
  }
  path$axis <- new_axis(if (is.null(xlim)) ends else xlim, title)
  count <- max(15, min(201, floor(2e8 / plotted$cost)))
  path$x <- sort(unique(c(axis_grid(path$axis, count), path$null, path$peak)))
  path$logs <- plotted$logs(t(path$origin + outer(path$direction, path$x)))
  path
}
