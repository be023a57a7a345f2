#' Plot a regression
#'
#' Draws the data with fitted quantile curves, the quantile residuals, or the survival curves of
#' chosen covariates.
#'
#' @section The panels:
#' | `type` | shows |
#' | --- | --- |
#' | `"quantiles"` | the response against the one covariate, with the fitted quantiles at `probs` |
#' | `"residuals"` | the quantile residuals against the first predictor, with a smooth curve |
#' | `"qq"`, `"pp"`, `"density"`, `"cdf"` | the residuals against the standard normal distribution |
#' | `"survival"`, `"hazard"` | that fitted curve for each row of `newdata` |
#'
#' A formula with no covariates, such as `Surv(time, status) ~ 1`, has the `"survival"`, `"hazard"`,
#' `"probability"` and `"return_level"` panels of [plot.yudo_fit()], with their arguments.
#'
#' If the model is true, [quantile residuals][predict.yudo_regression] are standard normal and show
#' no pattern. Those of counts and of censored values are random.
#'
#' The curves are those of the whole distribution, even if the data were truncated. A censored value
#' is drawn in grey at its limit, or in the middle of its interval. With trials, the response is the
#' share of successes. Its quantiles need one number of trials above 1, so otherwise the curve is
#' the mean, as it is for a Bernoulli response. Of a large sample, 5,000 rows are drawn.
#'
#' @inheritSection yudo_plot_style Plot data
#' @param x,object A [regression].
#' @param ... More regressions of the same data, whose names go in the legend, and
#'   [style arguments][yudo_plot_style].
#' @param type A character vector of panels. By default it is `"survival"` if there is `newdata`,
#'   `"quantiles"` if the formulas have just one covariate, and otherwise `"residuals"` and `"qq"`.
#' @param newdata `NULL`, or a data frame of covariates with one to eight rows, for the `"survival"`
#'   and `"hazard"` panels. It may be left out if the one covariate has at most eight values.
#' @param level `NULL`, or a number between 0 and 1: the level of a pointwise confidence band about
#'   each survival or hazard curve.
#' @param probs A numeric vector of probabilities, strictly between 0 and 1.
#' @param log `NULL` to let the data choose, or a string that names the logarithmic axes of the
#'   `"quantiles"` panel: `""`, `"x"`, `"y"` or `"xy"`.
#' @param seed `NULL`, or a whole number that fixes the random residuals.
#' @return `plot()` gives the plot data, invisibly, and `autoplot()` a ggplot.
#' @examples
#' fit <- mle_gamma(dist ~ log(speed), data = cars)
#' plot(fit)
#' plot(fit, type = c("residuals", "qq"))
#' plot(fit, newdata = data.frame(speed = c(10, 20)))
#' @family regressions
#' @family plots
#' @export
plot.yudo_regression <- function(x, ..., type = NULL, probs = c(0.05, 0.5, 0.95), log = NULL,
                                 seed = NULL, newdata = NULL, level = NULL) {
  dots <- split_style(list(...))
  page <- regression_page(x, dots, type, probs, log, seed, newdata, level)
  panels <- draw_picture(page, dots$style)
  invisible(if (length(panels) == 1) panels[[1]] else panels)
}

#' @rdname plot.yudo_regression
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_regression <- function(object, ..., type = NULL, probs = c(0.05, 0.5, 0.95), # nolint
                                     log = NULL, seed = NULL, newdata = NULL, level = NULL) {
  dots <- split_style(list(...))
  as_ggplot(regression_page(object, dots, type, probs, log, seed, newdata, level), dots$style)
}

residual_panel_types <- c("residuals", "qq", "pp", "density", "cdf")
row_panel_types <- c("survival", "hazard")
regression_panel_types <- c("quantiles", residual_panel_types, row_panel_types)

most_points <- 5000

regression_page <- function(fit, dots, type, probs, log, seed, newdata, level) {
  is_of_one <- any(type %in% c(row_panel_types, "probability", "return_level"))
  if (is_of_one && is.null(newdata) && has_no_covariates(fit)) {
    return(page_without_covariates(fit, dots, type, list(log = log, level = level)))
  }
  arguments <- c("type", "probs", "log", "seed", "newdata", "level", style_names)
  fits <- check_fits(c(list(fit), dots$rest), arguments, class = "yudo_regression")
  covariate <- sole_covariate(fits)
  type <- check_regression_panels(type, covariate, newdata)
  refuse_unused("log", !is.null(log) && !"quantiles" %in% type, "no quantile curves are drawn")
  has_rows <- any(type %in% row_panel_types)
  refuse_unused("newdata", !is.null(newdata) && !has_rows, "no survival or hazard curve is drawn")
  refuse_unused("level", !is.null(level) && !has_rows, "no survival or hazard curve is drawn")
  residuals <- if (any(type %in% residual_panel_types)) lapply(fits, stats::residuals, seed = seed)
  panels <- lapply(stats::setNames(nm = type), function(each) {
    switch(each,
      quantiles = quantile_curves_panel(fits, covariate, probs, log, dots$style$xlim),
      survival = ,
      hazard = row_curves_panel(each, fits, curve_rows(newdata, covariate), dots$style$xlim, level),
      residuals = residuals_panel(fits, residuals),
      normal_scores_panel(each, fits, residuals)
    )
  })
  title <- if (length(fits) > 1) fits_title(fits) else gettextf("%s regression", names(fits))
  data <- describe_data(fit$model, fit$nobs)
  new_page(panels, title, c(data, if (length(fits) == 1) describe_fixed(fit$model, 4)))
}

check_regression_panels <- function(type, covariate, newdata) {
  if (is.null(type) && !is.null(newdata)) type <- "survival"
  if (is.null(type)) type <- if (is.null(covariate)) c("residuals", "qq") else "quantiles"
  if (length(type) == 0 || length(type) > 6) abort_input("Give one to six panels in `type`.")
  vapply(type, check_choice, "", "type", regression_panel_types, USE.NAMES = FALSE)
}

has_no_covariates <- function(fit) {
  inherits(fit, "yudo_regression") && length(covariate_names(fit$model)) == 0 &&
    is.null(fit$model$held) && length(fit$estimate) == length(fit$model$regression$predictors)
}

# Such regressions are fits of one distribution, and are drawn as those.
page_without_covariates <- function(fit, dots, type, settings) {
  is_setting <- names_or_blanks(dots$rest) %in% fit_page_arguments
  settings <- c(settings, dots$rest[is_setting])
  dots$rest <- lapply(c(list(fit), dots$rest[!is_setting]), function(each) {
    if (!has_no_covariates(each)) return(each)
    model <- check_has_rows(each$model)
    fixed <- stats::setNames(model$regression$fixed, family_spec(model$family)$parameters)
    model$regression <- NULL
    if (!all(is.na(fixed))) model$held <- fixed
    with_variable(fit_model(model), response_title(each$model))
  })
  fit_page(dots, type, TRUE, settings)
}

# A data frame of the one variable that all the fits' formulas read, or NULL.
sole_covariate <- function(fits) {
  names <- unique(unlist(lapply(fits, function(fit) covariate_names(fit$model))))
  if (length(names) != 1) return(NULL)
  table <- covariate_table(Find(function(fit) length(covariate_names(fit$model)) > 0, fits)$model)
  if (is.null(dim(table[[1]]))) table
}

# The rows in use, or some that are evenly spread through them.
drawn_rows <- function(model) {
  rows <- model_rows(model)
  rows[unique(round(seq(1, nrow(rows), length.out = most_points))), ]
}

quantile_curves_panel <- function(fits, covariate, probs, log, xlim) {
  if (is.null(covariate)) {
    abort_input(
      "Quantile curves need formulas with just one covariate between them. Draw the residuals, or ",
      "the results of predict()."
    )
  }
  probs <- check_doubles(probs, "probs")
  check_count(length(probs), "the number of `probs`", least = 1, most = 20)
  rule <- "a curve needs a probability strictly between 0 and 1"
  reject_first(probs, is.na(probs) | probs <= 0 | probs >= 1, "probs", rule)
  if (!is.null(log)) log <- check_choice(log, "log", c("", "x", "y", "xy", "yx"))
  model <- fits[[1]]$model
  along <- covariate_axis(covariate, fits, log, xlim)
  rows <- drawn_rows(model)
  spec <- model_spec(model)
  is_binary <- spec$discrete && spec$support[2] == 1
  trials <- if (spec$sized) unique(model_rows(model)$size) else if (is_binary) 1
  y <- observed_values(rows, spec) / if (spec$sized) rows$size else 1
  exact <- rows$from == rows$to
  x <- along$position[rows$row]
  if (!is.null(trials) && (length(trials) > 1 || trials == 1)) probs <- NULL
  curves <- quantile_curves(fits, along, probs, trials)
  layers <- c(
    new_layer("points", "data", list(x = x[exact], y = y[exact]), plot_colours$data),
    new_layer(
      "points", "censored", list(x = x[!exact], y = y[!exact]), "grey70",
      label = gettext("Censored")
    ),
    curves
  )
  heights <- unlist(lapply(curves, function(layer) layer$data$y))
  title <- if (is.null(trials)) response_title(model) else gettext("Share of successes")
  note <- gettextf("quantiles at %s", toString(paste0(format_each(100 * probs), "%")))
  new_picture(
    layers, along$axis, response_axis(y, heights, title, log), NULL,
    if (is.null(probs)) gettext("curve: the mean") else note
  )
}

# "time", for Surv(time, status).
response_title <- function(model) {
  response <- model$regression$recipe$formulas[[1]][[2]]
  is_censoring <- length(response) == 3 && grepl("Surv$", deparse1(response[[1]]))
  deparse1(if (is_censoring) response[[2]] else response)
}

observed_values <- function(rows, spec) {
  from <- ifelse(rows$from <= spec$support[1] & rows$to < Inf, rows$to, rows$from)
  to <- ifelse(rows$to == Inf, from, rows$to)
  from / 2 + to / 2
}

# The `axis`, each row's `position` on it, and the values at which to predict, as `newdata` and as
# the positions `at`. Groups are set side by side, and each has a level line.
covariate_axis <- function(covariate, fits, log, xlim) {
  values <- covariate[[1]]
  name <- names(covariate)
  has_groups <- function(fit) {
    any(unlist(lapply(fit$model$regression$predictors, `[[`, "kinds")) == "a factor")
  }
  if (is.logical(values) || any(vapply(fits, has_groups, NA))) {
    groups <- sort(unique(values))
    axis <- new_axis(c(0.5, length(groups) + 0.5), name, whole = TRUE)
    axis$ticks <- stats::setNames(seq_along(groups), as.character(groups))
    spread <- 0.4 * ((seq_along(values) * (sqrt(5) - 1) / 2) %% 1 - 0.5)
    return(list(
      axis = axis, position = match(values, groups) + spread,
      newdata = stats::setNames(list(rep(groups, each = 3)), name),
      at = rep(seq_along(groups), each = 3) + c(-0.35, 0.35, NA)
    ))
  }
  position <- as.double(values)
  limits <- if (is.null(xlim)) range(position, finite = TRUE) else xlim
  axis <- new_axis(limits, name, axis_scale_for(log, "x", limits))
  at <- axis_grid(axis, 200)
  like_values <- function(x) {
    kept <- attributes(if (inherits(values, "POSIXlt")) as.POSIXct(values) else values)
    `attributes<-`(x, kept[intersect(names(kept), c("class", "units", "tzone"))])
  }
  if (inherits(values, c("Date", "POSIXt"))) {
    ticks <- pretty(like_values(limits))
    axis$ticks <- stats::setNames(as.double(ticks), attr(ticks, "labels"))
  }
  newdata <- if (inherits(values, c("Date", "POSIXt")) || has_unit(values)) like_values(at) else at
  list(axis = axis, position = position, newdata = stats::setNames(list(newdata), name), at = at)
}

axis_scale_for <- function(log, side, limits) {
  if (!any(grepl(side, log))) return("linear")
  if (limits[1] <= 0) abort_input("`log` names the ", side, " axis, whose values are not positive.")
  "log"
}

# With no `probs`, the mean of one trial.
quantile_curves <- function(fits, along, probs, trials) {
  style <- series_style(length(fits))
  middle <- which.min(abs(c(probs, 1)[seq_len(max(1, length(probs)))] - 0.5))
  layers <- list()
  for (k in seq_along(fits)) {
    curve <- function(...) predict(fits[[k]], along$newdata, ...)
    for (j in seq_len(max(1, length(probs)))) {
      y <- if (is.null(probs)) curve("response") else curve("quantile", probs[j]) / c(trials, 1)[1]
      layers <- c(layers, new_layer(
        "line", if (j == middle) "fit" else "quantile", list(x = along$at, y = y), style$col[k],
        lty = if (j == middle) 1 else 2, lwd = if (j == middle) 2 else 1.3,
        label = if (length(fits) > 1 && j == middle) names(fits)[k]
      ))
    }
  }
  layers
}

# It shows the data, and the curves as far as half as much again.
response_axis <- function(y, heights, title, log) {
  y <- y[is.finite(y)]
  if (is.null(log) && min(y) > 0 && max(y, heights, na.rm = TRUE) > 100 * min(y)) log <- "y"
  axis <- new_axis(range(y), title, axis_scale_for(log, "y", range(y)))
  reach <- axis_value(axis, c(-0.5, 1.5))
  heights <- pmin(pmax(heights, reach[1]), reach[2])
  new_axis(range(y, heights, na.rm = TRUE), title, axis$scale)
}

# The covariates for which a curve is drawn.
curve_rows <- function(newdata, covariate) {
  if (is.null(newdata) && !is.null(covariate)) {
    newdata <- list2DF(lapply(covariate, function(values) sort(unique(values))))
  }
  if (!is.data.frame(newdata) || !nrow(newdata) %in% 1:8) {
    abort_input("Say which curves to draw with `newdata`, a data frame of one to eight rows.")
  }
  newdata
}

row_curves_panel <- function(type, fits, newdata, xlim, level) {
  if (length(fits) > 1) abort_input("A \"", type, "\" panel shows one regression only.")
  fit <- fits[[1]]
  spec <- model_spec(fit$model)
  if (spec$sized) abort_input("A \"", type, "\" panel is not drawn for a family with trials.")
  rows_asked(fit, newdata)
  limits <- check_axis_limits(xlim, "xlim", positive = FALSE)
  if (is.null(limits)) {
    values <- observed_values(drawn_rows(fit$model), spec)
    limits <- range(values, if (spec$support[1] == 0) 0, finite = TRUE)
  }
  axis <- new_axis(limits, response_title(fit$model), whole = spec$discrete)
  shown <- lapply(as.list(newdata)[covariate_names(fit$model)], function(values) {
    vapply(seq_len(nrow(newdata)), function(i) toString(format(take_rows(values, i))), "")
  })
  shown <- Filter(function(values) nrow(newdata) == 1 || any(values != values[1]), shown)
  style <- series_style(nrow(newdata))
  layers <- lapply(seq_len(nrow(newdata)), function(i) {
    dist <- observed_distribution(distribution(fit, newdata[i, , drop = FALSE]))
    curve <- if (type == "hazard") hazard_curve(dist, axis) else cdf_curve(dist, axis, type)
    label <- if (length(shown) > 0) toString(paste(names(shown), "=", lapply(shown, `[`, i)))
    new_layer("line", "fit", curve, style$col[i], lty = style$lty[i], label = label)
  })
  layers <- do.call(c, layers)
  curves <- lapply(layers, `[[`, "data")
  height <- if (type == "hazard") hazard_axis(curves, axis) else probability_axis(type)
  bands <- if (!is.null(level)) {
    lapply(seq_len(nrow(newdata)), function(i) {
      row_band(type, fit, newdata[i, , drop = FALSE], axis, level, style$col[i])
    })
  }
  layers <- c(do.call(c, lapply(bands, `[[`, "layers")), layers)
  notes <- c(height$note, unique(unlist(lapply(bands, `[[`, "note"))))
  new_picture(layers, axis, height, NULL, notes)
}

row_band <- function(type, fit, row, axis, level, col) {
  scene <- list(
    fits = list(fit), newdata = row, is_one_distribution = TRUE, style = list(col = col),
    discrete = model_spec(fit$model)$discrete, level = check_level(level)
  )
  links <- if (type == "hazard") list(log, exp) else list(stats::qlogis, stats::plogis)
  band <- function_band(scene, type, axis, links[[1]], links[[2]])
  list(layers = group_layers(band$layers, type, NULL, col, 1), note = band$note)
}

residuals_panel <- function(fits, residuals) {
  model <- fits[[1]]$model
  drawn <- drawn_rows(model)$row
  x <- predict(fits[[1]], type = "link")[drawn]
  style <- series_style(length(fits))
  layers <- list()
  for (k in seq_along(fits)) {
    y <- residuals[[k]][drawn]
    shown <- is.finite(x) & is.finite(y)
    points <- list(x = x[shown], y = y[shown])
    col <- if (length(fits) > 1) tint(style$col[k], 0.5) else plot_colours$guide
    smooth <- if (length(unique(points$x)) > 1) stats::lowess(points, iter = 0)
    layers <- c(
      new_layer("points", "data", points, col), layers,
      if (!is.null(smooth)) {
        new_layer("line", "fit", smooth, style$col[k], label = if (length(fits) > 1) names(fits)[k])
      }
    )
  }
  limits <- if (any(is.finite(x))) range(x, finite = TRUE) else c(-1, 1)
  predictor <- model$regression$predictors[[1]]$label
  heights <- range(-2, 2, unlist(lapply(residuals, `[`, drawn)), finite = TRUE)
  new_picture(
    c(guide_layer("zero", limits, 0, lty = 2), layers),
    new_axis(limits, gettextf("Fitted %s", predictor)),
    new_axis(heights, gettext("Quantile residual")), gettext("Residuals")
  )
}

# A panel of plot.yudo_fit(), for the residuals as a sample from the standard normal distribution.
normal_scores_panel <- function(type, fits, residuals) {
  style <- series_style(length(fits))
  panels <- lapply(seq_along(fits), function(k) {
    finite <- is.finite(residuals[[k]])
    standard <- mle_normal(
      residuals[[k]][finite], weights = fits[[k]]$model$weights[finite],
      fixed = list(mean = 0, sd = 1)
    )
    scene <- fit_scene(list(standard), "", NULL, 0.95, NULL)
    scene$style$col <- style$col[k]
    fit_panel(type, scene)
  })
  panel <- panels[[1]]
  if (length(fits) > 1) {
    if (!type %in% c("qq", "pp")) abort_input("A \"", type, "\" panel shows one regression only.")
    own <- Map(function(each, name) replace(each$layers$fit, "label", name), panels, names(fits))
    names(own) <- rep("fit", length(own))
    panel$layers <- c(panel$layers[names(panel$layers) != "fit"], own)
  }
  if (type != "pp") {
    panel[[if (type == "qq") "y" else "x"]]$title <- gettext("Quantile residual")
    if (type == "qq") panel$x$title <- gettext("Normal quantile")
  }
  panel
}
