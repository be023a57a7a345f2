#' Both readings of one formula, in one picture
#'
#' Draws f(x | theta), for one observation, as a map over the data and one parameter. Above it is the
#' slice with the parameter held: a density, whose total over x is 1. Beside it is the slice with the
#' data held: a likelihood, whose total over the parameter need not be 1. The slices cross at one
#' value, which is the same number under both readings.
#'
#' The totals come from [integrate_density()] and [integrate_likelihood()], and are over the whole
#' range, not only the part drawn. The second is with respect to the spelling in `over`.
#'
#' A parameter that is not given is 0 if it may have either sign, 0.5 if it is a probability and 2 if
#' it is positive, or the `start` of a custom family. If `x` is given and the varied parameter is
#' not, that one is at its maximum-likelihood estimate.
#'
#' @param family A string from [families()], or a [custom_family()]; a [distribution()]; or a fit or
#'   a [likelihood()], which gives its fitted law and its middle observation.
#' @param x One number: the observation that is held. By default the median.
#' @param ... Parameters by name, one number each, in either spelling.
#' @param size A number of trials, by default 10, or the negative binomial's parameter of that name.
#' @param over A string: the parameter to vary, in either spelling. By default the only one that is
#'   not given, or else the first.
#' @param xlim,ylim Two numbers each: the ranges of the data and of the parameter.
#' @param main A title: a string or an expression.
#' @return Invisibly, a list: the plot data (see [plot.yudo_distribution()]) of the `map`, the
#'   `density` and the `likelihood`; the `point` where the slices cross and the `value` there; and the
#'   two integrals, `total_over_data` and `total_over_parameter`.
#' @examples
#' plot_contrast("binomial", x = 5, size = 10)
#' plot_contrast("exponential", x = 2)
#' plot_contrast(distribution("gamma", shape = 3, rate = 1), x = 2, over = "scale")
#' @family plots
#' @export
plot_contrast <- function(family = "binomial", x = NULL, ..., size = NULL, over = NULL, xlim = NULL,
                          ylim = NULL, main = NULL) {
  if (!is.null(x) && !(is_number(x) && is.finite(x))) {
    abort_input("`x` is ", describe_value(x), ", but must be one finite number: one observation.")
  }
  contrast <- contrast_pictures(contrast_case(family, x, list(...), size, over), xlim, ylim)
  if (!is.null(main)) contrast$main <- check_title(main, "main")
  draw_contrast(contrast)
}

# The `law`, the observation `x`, and the `model` in which only the parameter `over` is free.
contrast_case <- function(family, x, values, size, over) {
  known <- if (inherits(family, c("yudo_distribution", "yudo_fit", "yudo_likelihood"))) contrast_source(family)
  family <- if (is.null(known)) check_family(family) else known$family
  spec <- family_spec(family)
  if ("size" %in% spec$parameters) {
    values$size <- size
    size <- NULL
  }
  if (spec$sized && is.null(size)) size <- c(known$size, 10)[1]
  if (!is.null(size)) size <- check_count(check_trials(size, spec), "size", most = 2^53)
  point <- check_point(values, spec, "plot_contrast()")
  absent <- is.na(point)
  if (is.null(over)) over <- if (sum(absent) == 1 && is.null(known)) spec$parameters[absent] else spelling_given(spec, names(values))
  if (!is_string(over)) abort_input("`over` is ", describe_value(over), ", but must name one parameter.")
  varied <- match_parameters(over, spec, "`over`")
  point[absent] <- (if (is.null(known)) plain_parameters(spec) else known$parameters)[absent]
  law <- check_is_law(new_distribution(family, point, size))
  estimated <- !is.null(x) && absent[varied$index] && is.null(known)
  x <- as.double(c(x, known$x, typical_value(law))[1])
  model <- model_of(likelihood(x, family, size = size, fixed = as.list(point[-varied$index])))
  land <- new_landscape(model, over)
  if (estimated && identical(land$fit$status, "interior")) law <- land$fit$law
  list(law = law, x = x, model = model, land = land, varied = varied)
}

# The first parameter, as the user spelt it.
spelling_given <- function(spec, given) c(intersect(given, spellings_of(spec, 1)), spec$parameters)[1]

contrast_source <- function(object) {
  if (inherits(object, "yudo_mvnormal") || !inherits(object, "yudo_distribution") && is.null(model_of(object)$x)) {
    abort_input("plot_contrast() needs a family of one variable.")
  }
  if (inherits(object, "yudo_distribution")) return(object)
  model <- model_of(object)
  rows <- model_rows(model)
  rows <- rows[rows$from == rows$to, ]
  row <- rows[order(rows$from)[ceiling(nrow(rows) / 2)], ]
  fit <- tryCatch(cpp_fit(model), yudo_error_no_mle = function(e) NULL)
  estimate <- if (is.null(fit)) rep(NA, length(model_spec(model)$parameters)) else unname(fit$estimate)
  size <- if (!is.null(model$size)) c(row$size, model$size)[1]
  list(family = model$family, parameters = finite_point(model, estimate, FALSE), size = size, x = row$from)
}

plain_parameters <- function(spec) {
  if (!is.null(spec$start)) return(spec$start)
  values <- ifelse(spec$lower == -Inf, 0, ifelse(spec$upper == 1, 0.5, 2))
  replace(values, spec$parameters == "max", 2)
}

# The median or, of a count that is mostly 0, a value with more to show.
typical_value <- function(law) {
  if (family_spec(law$family)$discrete) max(quantile(law, 0.5), min(1, quantile(law, 0.9))) else signif(quantile(law, 0.5), digits_to_place(law))
}

digits_to_place <- function(law) {
  q <- quantile(law, c(0.4, 0.5, 0.6))
  min(15, max(2, ceiling(log10(abs(q[2]) / (q[3] - q[1]))) + 1, na.rm = TRUE))
}

contrast_pictures <- function(case, xlim, ylim) {
  law <- case$law
  land <- case$land
  theta <- law$parameters[[case$varied$index]]^case$varied$power
  seen <- seen_law(law)
  across <- contrast_data_axis(seen, case$x, xlim)
  if (is.null(ylim)) ylim <- contrast_range(land, theta)
  field <- likelihood_field(land, list(check_axis_limits(ylim, "ylim")), 201)
  up <- field$axes[[1]]
  value <- density(law, case$x)
  curve <- density_curve(seen, across)
  slice <- data.frame(x = field$grid[[1]], y = exp(as.vector(field$logs)))
  crossing <- function(at) new_layer("mark", "crossing", list(x = at, y = value), plot_colours$mark)
  held <- format_peak(theta, land$names, diff(up$limits))
  observed <- format_peak(case$x, "x", diff(across$limits))
  height <- density_axis(list(curve), seen, across)
  list(
    main = paste0("One formula, two readings: ", family_spec(law$family)$name, " f(x | ", land$names, ")"),
    notes = c(if (!is.null(law$size)) paste("size =", format_count(law$size)), context_notes(case$model)[-1]),
    map = contrast_map(case, seen, across, up, theta, max(height$limits, value[is.finite(value)])),
    density = new_picture(
      c(mass_or_area(curve, seen$discrete, plot_colours$density), crossing(case$x)), across, height,
      paste0("Hold ", held, ": a ", if (seen$discrete) "mass function" else "density")
    ),
    likelihood = new_picture(
      c(area_layers("likelihood", slice$x, slice$y, plot_colours$likelihood), crossing(theta)), up,
      utils::modifyList(density_axis(list(slice), list(discrete = FALSE), up), list(title = "Likelihood")),
      paste0("Hold ", observed, ": a likelihood")
    ),
    point = stats::setNames(c(case$x, theta), c("x", land$names)), value = value,
    total_over_data = integrate_density(law),
    total_over_parameter = integrate_likelihood(new_likelihood(case$model), over = land$names)
  )
}

contrast_data_axis <- function(seen, x, xlim) {
  axis <- value_axis(seen$quantile, seen, "", xlim, skew = Inf)
  if (is.null(xlim)) {
    room <- if (seen$discrete) ceiling(0.05 * diff(axis$limits)) + 0.5 else 0.1 * diff(axis$limits)
    ends <- seen$support + c(-0.5, 0.5) * seen$discrete
    wanted <- range(axis$limits, pmin(pmax(x + c(-1, 1) * room, min(ends[1], x)), max(ends[2], x)))
    axis$limits <- if (seen$discrete && diff(ends) <= 41) ends else wanted
  }
  utils::modifyList(axis, list(tight = TRUE))
}

# One observation says little, so the likelihood is followed less far down than a sample's.
contrast_range <- function(land, theta) {
  if (land$upper - land$lower <= 1 && diff(landscape_box(land)[, 1]) > 0.3) return(c(land$lower, land$upper))
  if (!land$peaked || is.null(land$fit) || land$fit$status != "interior") land$centre <- if (theta > land$lower) theta else land$centre
  land$peaked <- TRUE
  ends <- range(landscape_box(land, depth = 4)[, 1], theta)
  tidy_range(ends, utils::modifyList(land, list(centre = theta)), 1)
}

contrast_map <- function(case, seen, across, up, theta, slice_top) {
  x <- at <- axis_grid(across, 201)
  if (seen$discrete) {
    at <- round(x)
    if (diff(across$limits) <= 100) {
      # Each count is a column of one colour.
      at <- rep(seq(ceiling(across$limits[1]), max(across$limits)), each = 2)
      x <- at + c(-0.499, 0.499)
    }
  }
  y <- axis_grid(up, 201)
  inside <- pmin(pmax(y, case$land$lower + 1e-6 * diff(up$limits)), case$land$upper - 1e-6 * diff(up$limits))
  logs <- vapply(to_first_spelling(inside, case$varied$power), function(value) {
    law <- case$law
    law$parameters[[case$varied$index]] <- value
    tryCatch(density(check_is_law(law), at, log = TRUE), yudo_error = function(e) rep(-Inf, length(at)))
  }, x)
  # The colours are spent on the heights that the slices have. The last takes all that is higher.
  top <- min(max(logs), log(1.5 * slice_top))
  key <- height_key(top, FALSE, paste0("f(x | ", up$title, ")"))
  if (max(logs) > max(key$levels)) key$labels[length(key$labels)] <- "more"
  cut <- function(name, x, y, col) {
    line <- list(x = x, y = y)
    c(new_layer("line", "halo", line, "white", lwd = 5), new_layer("line", name, line, col, lwd = 3))
  }
  layers <- c(
    level_layers(list(x = x, y = y, logs = logs), key),
    cut("density", across$limits, theta, plot_colours$density),
    cut("likelihood", case$x, up$limits, plot_colours$likelihood),
    new_layer("mark", "crossing", list(x = case$x, y = theta), plot_colours$mark)
  )
  new_picture(layers, utils::modifyList(across, list(title = "x, the data")), up, key = key)
}

draw_contrast <- function(contrast) {
  local_par(
    panels = rbind(c(1, 4), c(2, 3)), widths = c(1.75, 1), heights = c(1, 1.6), mar = c(1.8, 4.4, 3, 1),
    oma = c(0, 0, 2.8, 0), cex = 0.95 * min(1, graphics::par("din") / c(7, 5.5))
  )
  slice <- function(picture, total, col) {
    draw_panel(utils::modifyList(picture, list(main = NULL)))
    draw_margin_text(picture$main, 3, 1.6, col = col)
    draw_margin_text(describe_total(total), 3, 0.35, size = 1.15, font = 2, col = col)
  }
  density <- contrast$density
  density$x$title <- NULL
  slice(density, contrast$total_over_data, plot_colours$density)
  graphics::par(mar = c(3.6, 4.4, 3, 1))
  draw_panel(utils::modifyList(contrast$map, list(key = NULL)))
  graphics::par(mar = c(3.6, 3, 3, 1.2))
  likelihood <- on_its_side(contrast$likelihood)
  likelihood$y$title <- NULL
  slice(likelihood, contrast$total_over_parameter, plot_colours$likelihood)
  draw_contrast_key(contrast)
  draw_heading(contrast$main, paste(contrast$notes, collapse = "; "))
  invisible(contrast)
}

describe_total <- function(total) {
  paste0("total over ", total$over, " = ", if (total$diverges) "infinity" else format(total, digits = 3))
}

on_its_side <- function(picture) {
  picture[c("x", "y")] <- picture[c("y", "x")]
  picture$layers <- lapply(picture$layers, function(layer) {
    layer$data[c("x", "y")] <- layer$data[c("y", "x")]
    layer
  })
  picture
}

# The free corner holds the map's key, and the value where the slices cross.
draw_contrast_key <- function(contrast) {
  key <- contrast$map$key
  graphics::par(mar = c(1.8, 3, 3, 1.2))
  graphics::plot.new()
  graphics::plot.window(0:1, 0:1, xaxs = "i", yaxs = "i")
  edges <- seq(0, 1, length.out = length(key$labels))
  graphics::rect(edges[-length(edges)], 0.72, edges[-1], 0.95, col = key$colours, border = "white")
  shown <- c(1, ceiling(length(edges) / 2), length(edges))
  graphics::text(edges[shown], 0.72, key$labels[shown], pos = 1, cex = 0.85, xpd = NA)
  draw_margin_text(key$title, 3, 0.1)
  draw_mark(0.03, 0.12)
  graphics::text(0.05, 0.12, paste(format(contrast$value, digits = 3), "in both readings"), pos = 4, cex = 0.9, xpd = NA)
}
