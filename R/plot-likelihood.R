#' Plot a likelihood
#'
#' Draws a curve over one parameter, or contours or a shaded surface over two, with the maximum
#' marked and labelled. Everything is computed in logs, so the picture is right even where the
#' likelihood underflows: the axis or the key then carries a power of ten.
#'
#' The default ranges enclose the values within a factor of about 250 of the maximum. They stop at 8
#' times a positive estimate, and follow a narrow ridge only as far as leaves it visible. If there
#' is no maximum, or it is at an infinite edge, a note under the title says so.
#'
#' The confidence region is where the log-likelihood is within `qchisq(level, 2) / 2` of its
#' maximum. It is left out where that is not a confidence region: on a slice, and for a parameter
#' that is not regular, such as an end of a uniform.
#'
#' Of more than two free parameters, those named are drawn, or else the first two. The others stay
#' at their estimates or, with `profile`, are maximised over at each point.
#'
#' Where each value is costly, as with a large sample or a profile, the log-likelihood is found on a
#' coarser grid and interpolated by splines. A grid that you give is always evaluated in full.
#'
#' @inheritSection plot.yudo_distribution Plot data
#' @inheritParams plot.yudo_distribution
#' @param x A [likelihood()].
#' @param ... Free parameters by name, in either spelling, each a numeric vector: two values are a
#'   range to draw, more (at most 2,000) are the grid, and one holds the parameter there.
#' @param over A character vector of the one or two parameters to draw, in either spelling and in
#'   the order of the axes.
#' @param type A string: `"curve"` for one parameter, and `"contour"` (the default) or `"surface"`
#'   for two.
#' @param log A flag: whether to draw the log-likelihood.
#' @param level A numeric vector of confidence levels for the regions on contours, or `NULL`.
#' @param profile A flag: whether to maximise over the free parameters that are not drawn. By
#'   default, only if `level` is given.
#' @param mark A flag: whether to mark and label the maximum.
#' @param view Two numbers: the angles `theta` and `phi` of [persp()], from which a surface is seen.
#' @return The plot data, invisibly, with also the `grid` of the parameters, the `log_likelihood` on
#'   it, and the `maximum` if it is marked.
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
                                 view = c(35, 25), main = NULL, xlab = NULL, ylab = NULL,
                                 xlim = NULL, ylim = NULL) {
  picture <- likelihood_picture(x, list(...), over, type, log, level, profile, xlim, ylim)
  picture <- restyle(picture, main, xlab, ylab)
  if (!check_flag(mark, "mark")) {
    picture$layers[c("stem", "leader", "label", "maximum")] <- picture$maximum <- NULL
  }
  if (picture$type == "surface") draw_surface(picture, view) else draw_picture(picture)
}

likelihood_picture <- function(L, values, over, type, log, level, profile, xlim, ylim) {
  model <- check_likelihood(L, "x")
  values <- check_plot_values(values, model)
  model <- fix_parameters(model, values[lengths(values) == 1])
  values <- values[lengths(values) > 1]
  if (!is.null(type)) type <- check_choice(type, "type", c("curve", "contour", "surface"))
  names <- drawn_parameters(model, names(values), over, type)
  if (is.null(type)) type <- c("curve", "contour")[length(names)]
  if (!is.null(level)) level <- check_level(level, several = TRUE)
  land <- new_landscape(model, names, check_flag(profile, "profile"))
  ranges <- list(check_axis_limits(xlim, "xlim"), check_axis_limits(ylim, "ylim"))
  ranges <- ranges[seq_along(names)]
  ranges[match(names(values), names)] <- values
  field <- likelihood_field(land, ranges, c(curve = 401, contour = 121, surface = 55)[[type]])
  title <- if (check_flag(log, "log")) "Log-likelihood" else "Likelihood"
  if (land$profiled) title <- paste("Profile", tolower(title))
  has_regions <- !is.null(land$fit) && !land$sliced && all(land$regular)
  picture <- switch(type,
    curve = restyle(curve_picture(field, log, title), ylim = ylim),
    contour = contour_picture(field, log, title, if (has_regions) level),
    surface = map_picture(field, NULL, field_key(field, log, title))
  )
  picture$main <- paste0(title, " of the ", model_spec(model)$name, " model")
  data <- if (!is.null(model$x)) describe_data(model, model$nobs)
  picture$notes <- c(data, held_note(model), land$notes, field$note)
  c(picture, list(
    type = type, log = log, grid = field$grid, log_likelihood = field$logs, maximum = field$maximum
  ))
}

held_note <- function(model) {
  held <- fixed_values(model)
  if (length(held) > 0) paste("held:", format_point(held, 4))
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
      abort_input("`", name, "` has one value many times. Give a range, or one value to hold it.")
    }
    values[[name]] <- sort(unique(given))
  }
  values
}

drawn_parameters <- function(model, ranged, over, type) {
  free <- free_names(model)
  if (length(free) == 0) abort_input("Every parameter is held, so there is nothing to draw.")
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
