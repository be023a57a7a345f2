#' Plot a likelihood
#'
#' Draws a curve over one parameter, or contours or a shaded surface over two, with the maximum
#' marked and labelled. Everything is computed in logs, so the picture is right even where the
#' likelihood underflows: the axis or the key then shows it relative to its greatest value.
#'
#' The default ranges enclose the values within a factor of about 250 of the maximum. They stop at 8
#' times a positive estimate, cut a heavy tail short, and follow a narrow ridge only as far as
#' leaves it visible. If there is no maximum, or it is at an infinite boundary, a note under the
#' title says so.
#'
#' A confidence interval or region is where the log-likelihood is within `qchisq(level, k) / 2` of
#' its maximum, for `k` parameters drawn. There is none on a slice, or for a parameter that is not
#' regular, such as an end of a uniform distribution.
#'
#' Of more than two free parameters, those named are drawn, or else the first two. The others stay
#' at their estimates or, with `profile`, are maximised over at each point.
#'
#' Where each value is costly, as with a large sample or a profile, the log-likelihood is found on a
#' coarser grid and interpolated by splines. A grid that you give is always evaluated in full.
#'
#' @inheritSection yudo_plot_style Plot data
#' @param x A [likelihood()].
#' @param ... Free parameters by name, in any parameterisation, each a numeric vector: two values
#'   are a range to draw, more (at most 2,000) are the grid, and one fixes the parameter there. Also
#'   [style arguments][yudo_plot_style], such as `col`, `lwd`, `main`, `xlab`, `zlab` and `xlim`.
#' @param over A character vector of the one or two parameters to draw, in the order of the axes.
#' @param type A string: `"curve"` for one parameter, and `"contour"` (the default) or `"surface"`
#'   for two.
#' @param log A flag: whether to draw the log-likelihood.
#' @param level A numeric vector of confidence levels, or `NULL`. Contours show the regions, and a
#'   curve shows the intervals if `level` is given.
#' @param profile A flag: whether to maximise over the free parameters that are not drawn. By
#'   default, only if `level` is given.
#' @param mark A flag: whether to mark and label the maximum.
#' @param view Two numbers: the angles `theta` and `phi` of [persp()], from which a surface is seen.
#' @return The plot data, invisibly, with also the `grid` of the parameters, the `log_likelihood` on
#'   it, and the `maximum` if it is marked. A surface also has its vertical axis `z`, and the
#'   `projection` that [trans3d()] needs.
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' plot(L)
#' plot(L, mean = c(165, 185), var = c(1, 60), type = "surface")
#' plot(L, var = 25, log = TRUE)
#' plot(likelihood(Nile, "gev"), over = c("scale", "shape"), level = c(0.5, 0.95))
#' @family plots
#' @export
plot.yudo_likelihood <- function(x, ..., over = NULL, type = NULL, log = FALSE, level = 0.95,
                                 profile = !missing(level) && !is.null(level), mark = TRUE,
                                 view = c(35, 25)) {
  dots <- split_style(list(...))
  picture <- likelihood_picture(
    x, dots$rest, over, type, log, if (!missing(level)) as.list(level), profile, dots$style$xlim,
    dots$style$ylim, mark
  )
  if (picture$type == "surface") return(draw_surface(picture, dots$style, view))
  refuse_unused("view", !missing(view), "this is not a surface")
  picture <- draw_picture(picture, dots$style)
  remember_axes(picture)
  invisible(picture)
}

# `levels` is a list of the confidence levels that were asked for, or NULL for the default.
likelihood_picture <- function(L, values, over, type, log, levels, profile, xlim, ylim,
                               mark = TRUE) {
  if (!is.null(type)) type <- check_choice(type, "type", c("curve", "contour", "surface"))
  chosen <- choose_drawn(L, values, over, type)
  model <- chosen$model
  names <- chosen$names
  if (is.null(type)) type <- c("curve", "contour")[length(names)]
  plotted <- plotted_likelihood(model, names, check_flag(profile, "profile"))
  level <- drawn_levels(levels, plotted, type)
  ranges <- drawn_ranges(chosen, list(xlim, ylim))
  count <- c(curve = 401, contour = 121, surface = 55)[[type]]
  gridded <- gridded_likelihood(plotted, ranges, count, linear = type == "surface")
  if (!check_flag(mark, "mark")) gridded$maximum <- NULL
  if (calls_r(model$family) && (mark || !is.null(level))) check_highest(plotted, gridded)
  title <- likelihood_title(check_flag(log, "log"), plotted$profiled)
  picture <- switch(type,
    curve = curve_picture(gridded, log, title, level),
    contour = contour_picture(gridded, log, title, level),
    surface = surface_picture(gridded, log, title)
  )
  picture$main <- gettextf("%s of the %s model", title, family_label(model_spec(model)$name))
  picture$notes <- c(
    model_notes(model), plotted$notes, gridded$note, picture$notes, picture$y$note, picture$key$note
  )
  c(picture, list(
    type = type, log = log, profiled = plotted$profiled, grid = gridded$grid,
    log_likelihood = gridded$logs, maximum = gridded$maximum
  ))
}

likelihood_title <- function(log, profiled) {
  if (profiled) {
    if (log) gettext("Profile log-likelihood") else gettext("Profile likelihood")
  } else {
    if (log) gettext("Log-likelihood") else gettext("Likelihood")
  }
}

drawn_levels <- function(levels, plotted, type) {
  reason <- if (type == "surface") {
    "a surface shows no confidence region"
  } else if (is.null(plotted$fit)) {
    "this likelihood has no maximum"
  } else if (plotted$sliced) {
    "a slice has no confidence region. Use `profile = TRUE`"
  } else if (!all(plotted$regular)) {
    "the chi-squared cutoff does not hold for an end of the support. See confint()"
  }
  if (is.null(levels)) return(if (type == "contour" && is.null(reason)) 0.95)
  if (length(levels) == 0) return(NULL)
  level <- check_level(unlist(levels), several = TRUE)
  refuse_unused("level", !is.null(reason), reason)
  level
}

# The `model` with single values fixed, the `names` of the parameters to draw, and their `ranges`.
choose_drawn <- function(L, values, over, type) {
  chosen <- with_plot_values(check_likelihood(L, "x"), values, over)
  c(chosen, list(names = drawn_parameters(chosen$model, names(chosen$ranges), over, type)))
}

with_plot_values <- function(model, values, over) {
  model <- reparameterise(model, c(over, names(values)))
  values <- check_plot_values(values, model)
  single <- lengths(values) == 1
  list(model = fix_parameters(model, values[single]), ranges = values[!single])
}

# For each drawn parameter, the range given under its name, or else the `limits` of its axis.
drawn_ranges <- function(chosen, limits) {
  ranges <- limits[seq_along(chosen$names)]
  for (k in match(names(chosen$ranges), chosen$names)) {
    refuse_unused(c("xlim", "ylim")[k], !is.null(ranges[[k]]), "that parameter's range is given")
    ranges[[k]] <- chosen$ranges[[chosen$names[k]]]
  }
  ranges
}

check_plot_values <- function(values, model) {
  spec <- model_spec(model)
  # A range may run to an end that is not itself a value of the parameter.
  spec$closed[] <- TRUE
  values <- cpp_check_parameters(name_values(values, model), spec, model$held, "the plot", FALSE)
  for (name in names(values)) {
    given <- values[[name]]
    check_count(length(given), paste0("length(", name, ")"), least = 1, most = 2000)
    if (length(given) > 1 && all(given == given[1])) {
      abort_input("`", name, "` has one value many times. Give a range, or one value to fix it.")
    }
    values[[name]] <- sort(unique(given))
  }
  values
}

drawn_parameters <- function(model, ranged, over, type) {
  free <- free_names(model)
  if (length(free) == 0) abort_input("Every parameter is fixed, so there is nothing to draw.")
  if (!is.null(over)) match_free(over, model, "`over`", every = FALSE)
  names <- union(over, ranged)
  wanted <- if (is.null(type)) min(2, length(free)) else if (type == "curve") 1 else 2
  if (is.null(over) || !is.null(type)) {
    named <- match_parameters(as.character(names), model_spec(model), "the plot")$index
    rest <- free[!free_index(model) %in% named]
    names <- c(names, utils::head(rest, max(0, wanted - length(names))))
  }
  if (!length(names) %in% if (is.null(type)) 1:2 else wanted) {
    abort_input(
      "A curve is over one parameter, and contours or a surface over two, but here there ",
      if (length(names) == 1) "is " else "are ", length(names), ". Choose them with `over`."
    )
  }
  names
}
