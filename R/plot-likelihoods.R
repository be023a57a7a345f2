#' Several likelihoods on one pair of axes
#'
#' `plot_likelihoods()` draws likelihoods of the same parameter together, to show, for example, how
#' the curve sharpens as the sample grows. `lines()` adds a likelihood to the current plot.
#'
#' The likelihoods of different samples differ in height by many powers of ten, so by default each
#' is divided by its own maximum.
#'
#' After `plot()` of a likelihood or `plot_likelihoods()`, `lines()` takes the parameter, the scale
#' and the choice of profile from that plot. On any other plot it draws the likelihood's own values.
#' Each added curve has a new colour, unless you give `col`.
#'
#' @inheritSection yudo_plot_style Plot data
#' @param ... Likelihoods or fits, or one list of them, whose names go in the legend; parameters by
#'   name, as in [plot.yudo_likelihood()], with a range for the one to draw or a value to fix
#'   another; and [style arguments][yudo_plot_style]. `lines()` takes such parameters, and `col`,
#'   `lwd` and `lty`.
#' @param relative A flag: whether to divide each likelihood by its maximum.
#' @param over A string: the parameter to draw. By default the first that is free in all.
#' @param log A flag: whether to draw log-likelihoods.
#' @param profile A flag: whether to maximise over any other free parameters. Otherwise they stay at
#'   their estimates.
#' @param plot A flag: whether to draw the picture, and not only return it.
#' @param x A [likelihood()].
#' @return Invisibly, the plot data or, from `lines()`, a data frame of the points `x` and `y`. For
#'   a ggplot, give `autoplot()` the result of `plot_likelihoods(..., plot = FALSE)`.
#' @examples
#' plot_likelihoods(likelihood(5, "binomial", size = 10), likelihood(50, "binomial", size = 100))
#' lines(likelihood(20, "binomial", size = 25), col = "purple")
#'
#' # The likelihood principle: 3 successes in 12 trials, and 9 failures before the third success.
#' plot_likelihoods(
#'   binomial = likelihood(3, "binomial", size = 12),
#'   `negative binomial` = likelihood(9, "negative_binomial", fixed = list(size = 3))
#' )
#' @family plots
#' @export
plot_likelihoods <- function(..., relative = TRUE, over = NULL, log = FALSE, profile = TRUE,
                             plot = TRUE) {
  dots <- split_style(list(...))
  scale <- list(
    relative = check_flag(relative, "relative"), log = check_flag(log, "log"),
    profiled = check_flag(profile, "profile")
  )
  is_value <- vapply(dots$rest, is.numeric, NA) & nzchar(names_or_blanks(dots$rest))
  models <- check_likelihoods(dots$rest[!is_value])
  picture <- likelihoods_picture(models, dots$rest[is_value], over, scale, dots$style$xlim)
  picture <- structure(restyle(picture, dots$style), class = "yudo_picture")
  if (check_flag(plot, "plot")) remember_axes(draw_picture(picture))
  invisible(picture)
}

# The models, named for the legend.
check_likelihoods <- function(likelihoods) {
  first <- if (length(likelihoods) == 1) likelihoods[[1]]
  if (is.list(first) && !is.object(first)) likelihoods <- first
  if (length(likelihoods) == 0) abort_input("Give at least one likelihood to draw.")
  given <- names_or_blanks(likelihoods)
  arguments <- ifelse(nzchar(given), given, paste0("..", seq_along(given)))
  Map(check_likelihood, likelihoods, arguments)
  models <- lapply(likelihoods, function(L) model_of(likelihood(L)))
  families <- vapply(models, function(model) family_label(model_spec(model)$name), "")
  labels <- vapply(models, function(model) paste(model_notes(model), collapse = "; "), "")
  if (length(unique(families)) > 1) labels <- paste0(families, ": ", labels)
  labels <- ifelse(nzchar(given), given, ifelse(nzchar(labels), labels, families))
  stats::setNames(models, make.unique(labels, " #"))
}

# The names that can be drawn, in any parameterisation that keeps the fixed parameters.
drawable_names <- function(model) {
  names <- union(free_names(model), parameter_names(model_spec(model)))
  Filter(function(name) {
    own <- reparameterise(model, name)
    name %in% own_names(model_spec(own), free_index(own))
  }, names)
}

likelihoods_picture <- function(models, values, over, scale, xlim) {
  if (is.null(over)) {
    drawable <- lapply(models, function(model) {
      drawable_names(with_plot_values(model, values, NULL)$model)
    })
    over <- c(names(values)[lengths(values) > 1], Reduce(intersect, drawable))[1]
  }
  if (!is_string(over)) {
    abort_input("`over` must name one parameter that is free in each of these likelihoods.")
  }
  chosen <- lapply(lapply(models, new_likelihood), choose_drawn, values, over, "curve")
  plotted <- lapply(chosen, function(one) plotted_likelihood(one$model, over, scale$profiled))
  at <- drawn_ranges(chosen[[1]], list(xlim))[[1]]
  if (is.null(at)) at <- range(lapply(plotted, default_ranges))
  curves <- lapply(plotted, likelihood_curve, at, scale$relative)
  logs <- unlist(lapply(curves, `[[`, "logs"))
  profiled <- any(vapply(plotted, `[[`, NA, "profiled"))
  title <- if (!scale$relative) {
    likelihood_title(scale$log, profiled)
  } else if (scale$log) {
    gettext("Relative log-likelihood")
  } else {
    gettext("Relative likelihood")
  }
  # The legend needs room above the curves.
  height <- if (scale$log) log_height_axis(logs, title) else height_axis(logs, title, 1.35)
  if (scale$log && scale$relative) height$limits <- c(max(height$limits[1], -8), 2)
  style <- series_style(length(curves))
  layers <- lapply(seq_along(curves), function(k) {
    y <- if (scale$log) curves[[k]]$logs else exp(curves[[k]]$logs - height$shift)
    new_layer(
      "line", "likelihood", list(x = curves[[k]]$x, y = y), style$col[k], lty = style$lty[k],
      label = names(models)[k]
    )
  })
  fixed <- values[lengths(values) == 1]
  notes <- c(
    if (scale$relative) gettext("each is divided by its maximum"),
    if (length(fixed) > 0) gettextf("fixed: %s", format_point(fixed, 4)),
    unique(unlist(lapply(plotted, `[[`, "notes"))), height$note
  )
  axis <- new_axis(range(at), over, tight = TRUE)
  picture <- new_picture(do.call(c, layers), axis, height, gettext("Likelihoods compared"), notes)
  c(picture, scale, list(type = "curve", over = over))
}

# The points `x` within `range`, or a given grid, and the `logs` of the likelihood there.
likelihood_curve <- function(plotted, range, relative) {
  if (length(range) == 2) range <- pmin(pmax(range, plotted$lower), plotted$upper)
  gridded <- gridded_likelihood(plotted, list(range), 401)
  logs <- as.vector(gridded$logs)
  list(x = gridded$grid[[1]], logs = if (relative) logs - max(logs, gridded$top) else logs)
}

# What the axes of the last likelihood drawn on each device stand for.
likelihood_axes <- new.env(parent = emptyenv())

remember_axes <- function(picture) {
  force(picture)
  likelihood_axes[[format(grDevices::dev.cur())]] <- list(
    usr = graphics::par("usr"), over = c(picture$over, names(picture$grid)), log = picture$log,
    relative = isTRUE(picture$relative), profiled = picture$profiled, shift = picture$y$shift,
    colours = series_colours(list(picture))
  )
}

# The same, if that plot is still the current one, and otherwise plain axes.
current_axes <- function() {
  if (grDevices::dev.cur() == 1) abort_input("There is no plot to add to. Call plot() first.")
  axes <- likelihood_axes[[format(grDevices::dev.cur())]]
  if (identical(axes$usr, graphics::par("usr"))) return(axes)
  list(usr = graphics::par("usr"), log = FALSE, relative = FALSE, profiled = FALSE, shift = 0)
}

#' @rdname plot_likelihoods
#' @importFrom graphics lines
#' @export
lines.yudo_likelihood <- function(x, ..., relative = NULL, over = NULL, log = NULL,
                                  profile = NULL) {
  dots <- split_style(list(...))
  for (name in setdiff(names(dots$style), c("col", "lwd", "lty"))) {
    refuse_unused(name, TRUE, "lines() only adds a curve")
  }
  axes <- current_axes()
  if (length(axes$over) == 2) abort_input("lines() adds a curve, but this plot shows contours.")
  flag <- function(value, name, default) if (is.null(value)) default else check_flag(value, name)
  relative <- flag(relative, "relative", axes$relative)
  chosen <- choose_drawn(x, dots$rest, if (is.null(over)) axes$over else over, "curve")
  plotted <- plotted_likelihood(chosen$model, chosen$names, flag(profile, "profile", axes$profiled))
  across <- new_axis(graphics::par("usr")[1:2], NULL)
  range <- if (graphics::par("xlog")) 10^axis_grid(across, 401) else sort(across$limits)
  curve <- likelihood_curve(plotted, c(chosen$ranges, list(range))[[1]], relative)
  shift <- if (relative) 0 else axes$shift
  y <- if (flag(log, "log", axes$log)) curve$logs else exp(curve$logs - shift)
  unused <- setdiff(series_style(length(axes$colours) + 1)$col, axes$colours)
  style <- utils::modifyList(list(col = unused[1], lwd = 2, lty = 1), dots$style)
  axes$colours <- c(axes$colours, style$col[1])
  likelihood_axes[[format(grDevices::dev.cur())]] <- axes
  # Devices cannot clip a line that runs very far outside.
  usr <- graphics::par("usr")[3:4]
  reach <- range(usr + c(-10, 10) * diff(usr))
  shown <- if (graphics::par("ylog")) y else pmin(pmax(y, reach[1]), reach[2])
  lwd <- device_width(style$lwd)
  graphics::lines(curve$x, shown, col = style$col, lwd = lwd, lty = style$lty)
  invisible(data.frame(x = curve$x, y = y))
}
