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
  model <- hold(model, values[lengths(values) == 1])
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
  held <- held_values(model)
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

# The `axes`, the `grid` along them, the `logs` on it, and the `maximum` if it lies inside.
likelihood_field <- function(land, ranges, count) {
  box <- landscape_box(land)
  axes <- grid <- stats::setNames(ranges, land$names)
  for (k in seq_along(ranges)) {
    given <- ranges[[k]]
    on_log <- is.null(given) && wants_log_axis(box[, k], land, k)
    limits <- if (is.null(given)) box[, k] else range(given)
    axes[[k]] <- new_axis(limits, land$names[k], if (on_log) "log" else "linear", tight = TRUE)
    if (length(given) <= 2) grid[[k]] <- grid_through_peak(axes[[k]], count, land, box[, k], k)
  }
  logs <- landscape_grid(land, grid, exact = any(lengths(ranges) > 2))
  logs[logs == Inf] <- max(logs[logs < Inf], -Inf)
  if (all(logs == -Inf)) abort_input("The likelihood is 0 all over these ranges. Choose others.")
  field <- list(axes = axes, grid = grid, logs = logs, top = land$fit$loglik)
  if (!land$peaked) return(field)
  limits <- vapply(axes, `[[`, c(0, 0), "limits")
  text <- format_peak(land$centre, land$names, limits[2, ] - limits[1, ])
  if (all(land$centre >= limits[1, ] & land$centre <= limits[2, ])) {
    at <- stats::setNames(land$centre, land$names)
    field$maximum <- list(at = at, log = field$top, text = text)
    if (all(lengths(ranges) == 0) && ridge_leaves(field)) field$note <- "the ridge runs on outside"
  } else {
    field$note <- paste0("the maximum (", text, ") is outside the picture")
  }
  field
}

ridge_leaves <- function(field) {
  logs <- field$logs
  if (ncol(logs) == 1) return(FALSE)
  sides <- list(logs[1, ], logs[nrow(logs), ], logs[, 1], logs[, ncol(logs)])
  sum(vapply(sides, max, 0) > field$top - 0.5) >= 2
}

# An even grid with a line through the maximum, and more lines near it if the peak is narrow.
grid_through_peak <- function(axis, count, land, ends, k) {
  grid <- axis_grid(axis, count)
  limits <- axis$limits
  if (diff(ends) < 0.2 * diff(limits)) grid <- c(grid, axis_grid(new_axis(ends, NULL), count %/% 2))
  centre <- land$centre[k]
  if (land$peaked && centre > limits[1] && centre < limits[2]) {
    nearest <- which.min(abs(grid - centre))
    grid <- c(grid[-nearest], centre, limits)
  }
  # An end that is not a value of the parameter is approached from inside.
  inward <- (grid == land$lower[k]) - (grid == land$upper[k])
  if (!land$closed[k]) grid <- grid + inward * diff(limits) / count / 4
  sort(unique(grid[grid >= limits[1] & grid <= limits[2]]))
}

# Each estimate gets enough digits to place it on its axis.
format_peak <- function(centre, names, widths) {
  digits <- pmin(15, pmax(4, ceiling(log10(abs(centre) / widths)) + 2))
  toString(paste(names, "=", mapply(format, centre, digits = digits)))
}

# "maximum 1.22e-13 at mean = 173.3, var = 22.41", on two lines.
maximum_label <- function(maximum, log) {
  value <- if (log) format(round(maximum$log, 2), digits = 15) else format_from_log(maximum$log)
  paste0("maximum ", value, " at\n", maximum$text)
}

# The dot at (`x`, `y`), and its label at (`text_x`, `text_y`).
maximum_layers <- function(x, y, text_x, text_y, text) {
  c(
    new_layer("text", "label", list(x = text_x, y = text_y, text = text)),
    new_layer("mark", "maximum", list(x = x, y = y), plot_colours$mark)
  )
}

curve_picture <- function(field, log, title) {
  x <- field$grid[[1]]
  logs <- c(field$logs, field$maximum$log)
  col <- plot_colours$likelihood
  if (log) {
    y <- logs
    # A plunge at an end of the range would flatten the rest.
    limits <- c(stats::quantile(y[is.finite(y)], 0.01, names = FALSE), max(y))
    height <- new_axis(limits + c(0, 0.2) * diff(limits), title)
    layers <- new_layer("line", "likelihood", list(x = x, y = y[seq_along(x)]), col)
  } else {
    scaled <- scale_from_logs(logs)
    y <- scaled$values
    height <- new_axis(c(0, 1.25 * max(y)), scaled_title(title, scaled$exponent), tight = TRUE)
    layers <- area_layers("likelihood", x, y[seq_along(x)], col)
  }
  if (!is.null(field$maximum)) {
    at <- field$maximum$at[[1]]
    top <- y[length(y)]
    stem <- list(x = at, y = c(-Inf, top))
    layers <- c(
      layers, new_layer("line", "stem", stem, plot_colours$guide, lty = 3, lwd = 1),
      maximum_layers(at, top, at, axis_value(height, 0.95), maximum_label(field$maximum, log))
    )
  }
  new_picture(layers, field$axes[[1]], height)
}

field_key <- function(field, log, title) height_key(c(field$logs, field$maximum$log), log, title)

map_picture <- function(field, layers, key) {
  new_picture(layers, field$axes[[1]], field$axes[[2]], key = key)
}

contour_picture <- function(field, log, title, level) {
  key <- field_key(field, log, title)
  map <- list(x = field$grid[[1]], y = field$grid[[2]], logs = field$logs)
  regions <- lapply(seq_along(level), function(k) {
    paths <- trace_level(map, field$top - profile_drop(level[k], 2))
    new_layer(
      "line", "region", join_paths(paths), plot_colours$likelihood, lty = series_style(k)$lty[k],
      label = paste0(100 * level[k], "% confidence")
    )
  })
  mark <- if (!is.null(field$maximum)) maximum_on_map(field, log)
  map_picture(field, c(level_layers(map, key), do.call(c, regions), mark), key)
}

# The label goes to an empty corner, so that it hides nothing, and a line leads to it.
maximum_on_map <- function(field, log) {
  at <- unname(field$maximum$at)
  on_top <- axis_share(field$axes[[2]], at[2]) < 0.75
  corners <- field$logs[c(1, nrow(field$logs)), if (on_top) ncol(field$logs) else 1]
  x <- axis_value(field$axes[[1]], if (corners[1] < corners[2]) 0.2 else 0.8)
  y <- axis_value(field$axes[[2]], if (on_top) 0.93 else 0.07)
  leader <- list(x = c(at[1], x), y = c(at[2], y))
  c(
    new_layer("line", "leader", leader, plot_colours$guide, lwd = 1),
    maximum_layers(at[1], at[2], x, y, maximum_label(field$maximum, log))
  )
}
