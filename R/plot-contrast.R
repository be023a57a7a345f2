#' Both readings of one formula, in one picture
#'
#' Draws f(x | theta), for one observation, as a map over the data and one parameter. Above it is
#' the slice with the parameter held: a density, whose total over x is 1. Beside it is the slice
#' with the data held: a likelihood, whose total over the parameter need not be 1. The slices cross
#' at one value, which is the same number under both readings.
#'
#' The totals come from [integrate_density()] and [integrate_likelihood()], and are over the whole
#' range, not only the part drawn. The second is with respect to the spelling in `over`.
#'
#' A parameter that is not given is 0 if it may have either sign, 0.5 if it is a probability and 2
#' if it is positive, or the `start` of a custom family. If `x` is given and the varied parameter
#' is not, that one is at its maximum-likelihood estimate.
#'
#' @param family A string from [families()], or a [custom_family()]; a [distribution()]; or a fit or
#'   a [likelihood()], which gives its fitted law and its middle observation.
#' @param x One number: the observation that is held. By default the median.
#' @param ... Parameters by name, one number each, in either spelling.
#' @param size A number of trials, by default 10, or the negative binomial's parameter of that name.
#' @param over A string: the parameter to vary, in either spelling. By default the only one that is
#'   not given, or else the first (but `mu` for a negative binomial, and `max` for a uniform).
#' @param xlim,ylim Two numbers each: the ranges of the data and of the parameter.
#' @param main A title: a string or an expression.
#' @return Invisibly, a list: the plot data (see [plot.yudo_distribution()]) of the `map`, the
#'   `density` and the `likelihood`; the `point` where the slices cross and the `value` there; and
#'   the two integrals, `total_over_data` and `total_over_parameter`.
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
  source <- contrast_source(family)
  spec <- family_spec(source$family)
  if ("size" %in% spec$parameters) {
    values$size <- size
    size <- NULL
  }
  if (spec$sized && is.null(size)) size <- c(source$size, 10)[1]
  if (!is.null(size)) size <- check_count(check_trials(size, spec), "size", most = 2^53)
  point <- cpp_check_point(values, spec, "plot_contrast()")
  open <- is.na(point) & is.null(source$parameters)
  over <- varied_parameter(over, spec, open, names(values))
  varied <- match_parameters(over, spec, "`over`")
  defaults <- if (is.null(source$parameters)) plain_parameters(spec, x) else source$parameters
  point[is.na(point)] <- defaults[is.na(point)]
  law <- new_distribution(source$family, point, size)
  estimated <- !is.null(x) && open[varied$index]
  x <- as.double(c(x, source$x))[1]
  if (is.na(x)) x <- typical_value(check_is_law(law))
  L <- likelihood(x, source$family, size = size, fixed = as.list(point[-varied$index]))
  land <- new_landscape(model_of(L), over)
  if (estimated && identical(land$fit$status, "interior")) law <- fitted_distribution(land$fit)
  list(law = check_is_law(law), x = x, model = model_of(L), land = land, varied = varied)
}

varied_parameter <- function(over, spec, open, given) {
  if (is.null(over)) {
    if (sum(open) == 1) return(spec$parameters[open])
    first <- c(which(spec$parameters %in% c("mu", "max")), 1)[1]
    over <- c(intersect(given, spellings_of(spec, first)), spec$parameters[first])[1]
  }
  if (!is_string(over)) {
    abort_input("`over` is ", describe_value(over), ", but must name one parameter.")
  }
  over
}

# The `family`, and whatever the object says of the `parameters`, the `size` and `x`.
contrast_source <- function(object) {
  model <- if (inherits(object, c("yudo_fit", "yudo_likelihood"))) model_of(object)
  source <- if (inherits(object, "yudo_distribution")) object else model
  if (is.null(source)) source <- list(family = check_family(object))
  if (is_mvnormal(source$family) || !is.null(model) && is.null(model$x)) {
    abort_input("plot_contrast() needs a family of one variable.")
  }
  if (is.null(model)) return(source)
  rows <- model_rows(model)
  rows <- rows[rows$from == rows$to, ]
  row <- rows[order(rows$from)[ceiling(nrow(rows) / 2)], ]
  unknown <- rep(NA_real_, length(model_spec(model)$parameters))
  estimate <- tryCatch(unname(cpp_fit(model)$estimate), yudo_error_no_mle = function(e) unknown)
  list(
    family = model$family, parameters = finite_point(model, estimate, FALSE), x = row$from,
    size = if (!is.null(model$size)) c(row$size, model$size)[1]
  )
}

plain_parameters <- function(spec, x = NULL) {
  if (!is.null(spec$start)) return(spec$start)
  values <- ifelse(spec$lower == -Inf, 0, ifelse(spec$upper == 1, 0.5, 2))
  # The ends of a support leave room for the observation.
  values[spec$parameters == "min"] <- min(values[spec$parameters == "min"], pmin(x / 2, 2 * x), 2)
  replace(values, spec$parameters == "max", max(2, 2 * x))
}

# The median or, of a count that is mostly 0, a value with more to show.
typical_value <- function(law) {
  q <- quantile(law, c(0.4, 0.5, 0.6, 0.9))
  if (family_spec(law$family)$discrete) return(max(q[2], min(1, q[4])))
  signif(q[2], min(15, max(2, ceiling(log10(abs(q[2]) / (q[3] - q[1]))) + 1, na.rm = TRUE)))
}

contrast_pictures <- function(case, xlim, ylim) {
  law <- case$law
  over <- case$land$names
  theta <- law$parameters[[case$varied$index]]^case$varied$power
  seen <- seen_law(law)
  value <- density(law, case$x)
  crossing <- function(at) new_layer("mark", "crossing", list(x = at, y = value), plot_colours$mark)
  held <- function(at, name, axis) paste0("Hold ", format_peak(at, name, diff(axis$limits)), ": a ")

  across <- contrast_data_axis(seen, case$x, xlim)
  if (is.null(ylim)) ylim <- contrast_range(case$land, theta)
  field <- likelihood_field(case$land, list(check_axis_limits(ylim, "ylim")), 201)
  up <- field$axes[[1]]

  curve <- density_curve(seen, across)
  over_data <- new_picture(
    c(mass_or_area(curve, seen$discrete, plot_colours$density), crossing(case$x)), across,
    density_axis(list(curve), seen, across),
    paste0(held(theta, over, up), if (seen$discrete) "mass function" else "density")
  )
  curve <- data.frame(x = field$grid[[1]], y = exp(as.vector(field$logs)))
  over_parameter <- new_picture(
    c(area_layers("likelihood", curve$x, curve$y, plot_colours$likelihood), crossing(theta)), up,
    utils::modifyList(density_axis(list(curve), seen, up), list(title = "Likelihood")),
    paste0(held(case$x, "x", across), "likelihood")
  )
  tops <- c(over_data$y$limits[2], over_parameter$y$limits[2])
  total <- integrate_likelihood(new_likelihood(case$model), over = over)
  name <- family_spec(law$family)$name
  list(
    main = paste0("One formula, two readings: ", name, " f(x | ", over, ")"),
    notes = c(
      if (!is.null(law$size)) paste("size =", format_count(law$size)), held_note(case$model),
      if (abs(total$log_value) < 1e-6) "the likelihood's total is 1 here, but need not be"
    ),
    map = contrast_map(case, seen, across, up, theta, min(1.5 * max(tops), 2.5 * tops[2])),
    density = over_data, likelihood = over_parameter,
    point = stats::setNames(c(case$x, theta), c("x", over)), value = value,
    total_over_data = integrate_density(law), total_over_parameter = total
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
  if (!identical(land$fit$status, "interior") && theta > land$lower) land$centre <- theta
  land$peaked <- TRUE
  ends <- range(landscape_box(land, depth = 3.5), theta)
  if (diff(ends) > 0.3 * (land$upper - land$lower)) return(c(land$lower, land$upper))
  tidy_range(ends, utils::modifyList(land, list(centre = theta)), 1)
}

contrast_map <- function(case, seen, across, up, theta, top) {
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
  margin <- 1e-6 * diff(up$limits)
  inside <- pmin(pmax(y, case$land$lower + margin), case$land$upper - margin)
  logs <- vapply(respell(inside, 1 / case$varied$power), function(value) {
    law <- case$law
    law$parameters[[case$varied$index]] <- value
    tryCatch(density(check_is_law(law), at, log = TRUE), yudo_error = function(e) at - Inf)
  }, x)
  # The colours are spent on the heights that the slices have. The last takes all that is higher.
  key <- height_key(min(max(logs), log(top)), FALSE, paste0("f(x | ", up$title, ")"))
  if (max(logs) > max(key$levels)) key$labels[length(key$labels)] <- "more"
  cut <- function(name, x, y, col) {
    line <- list(x = x, y = y)
    halo <- new_layer("line", "halo", line, "white", lwd = 5)
    c(halo, new_layer("line", name, line, col, lwd = 3))
  }
  layers <- c(
    level_layers(list(x = x, y = y, logs = logs), key),
    cut("density", across$limits, theta, plot_colours$density),
    cut("likelihood", case$x, up$limits, plot_colours$likelihood),
    new_layer("mark", "crossing", list(x = case$x, y = theta), plot_colours$mark)
  )
  new_picture(layers, utils::modifyList(across, list(title = "x, the data")), up, key = key)
}
