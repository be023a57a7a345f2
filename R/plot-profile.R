#' Plot profiles, confidence regions and bootstrap replicates
#'
#' A profile is drawn in a panel for each parameter, with the cutoff that gives its
#' profile-likelihood interval. Confidence regions are drawn over the contours of the likelihood.
#' A bootstrap is drawn as a histogram for each parameter, with its [confint()] limits.
#'
#' @inheritSection yudo_plot_style Plot data
#' @inheritParams plot.yudo_distribution
#' @param x The result of [profile()][profile.yudo_fit], [confidence_region()] or [mle_boot()].
#' @param parm A character vector of free parameters, or a numeric vector of their positions. By
#'   default all.
#' @param level One number between 0 and 1: the confidence level.
#' @return The plot data of a region, or a list of them named by parameter, invisibly.
#' @examples
#' fit <- mle_gamma(precip)
#' plot(profile(fit))
#' plot(confidence_region(fit, level = c(0.5, 0.95)))
#' plot(mle_boot(fit, 500, seed = 1), col = "purple")
#' @family plots
#' @export
plot.yudo_profile <- function(x, ...) {
  style <- plot_style(...)
  draw_picture(profile_page(x), style)
}

profile_page <- function(x) {
  fit <- fit_behind(x, c("parameter", "value", "deviance"))
  level <- attr(x, "level")
  panels <- lapply(stats::setNames(nm = unique(x$parameter)), function(name) {
    limits <- confint(fit, name, level, method = "profile")
    profile_picture(x[x$parameter == name, ], coef(fit, name), limits, level)
  })
  parameter_page(panels, gettext("Profile likelihood of the %s model"), fit)
}

fit_behind <- function(table, columns) {
  if (is.null(attr(table, "fit")) || !all(columns %in% names(table)) || nrow(table) < 2) {
    abort_input("`x` has lost rows or columns that the picture needs. Plot the whole result.")
  }
  attr(table, "fit")
}

# `heading` has a place for the name of the fit's family.
parameter_page <- function(panels, heading, fit, note = NULL) {
  notes <- c(fit_notes(fit), note)
  new_page(panels, sprintf(heading, family_label(model_spec(fit$model)$name)), notes)
}

# Logarithmic where the values are positive and far from even.
parameter_axis <- function(values, name) {
  limits <- range(values, finite = TRUE)
  new_axis(limits, name, if (limits[1] > 0 && limits[2] > 20 * limits[1]) "log" else "linear")
}

# "95%: 3.42 to 6.37", with enough digits to tell the two apart.
format_limits <- function(limits, level) {
  digits <- digits_to_resolve(max(abs(limits)), diff(limits), least = 3)
  limits <- format_each(limits, digits)
  gettextf("%s%%: %s to %s", format(100 * level), limits[1], limits[2])
}

profile_picture <- function(curve, estimate, limits, level) {
  cutoff <- -profile_drop(level)
  height <- -curve$deviance / 2
  axis <- parameter_axis(curve$value, curve$parameter[1])
  is_shown <- function(at) !is.na(at) & at >= axis$limits[1] & at <= axis$limits[2]
  crossings <- limits[is_shown(limits)]
  stems <- rep(c(-Inf, cutoff, NA), length(crossings))
  peak <- unname(estimate[is_shown(estimate)])
  label <- gettextf("%s%% cutoff", format(100 * level))
  layers <- c(
    guide_layer("cutoff", axis$limits, cutoff, lty = 2, label),
    guide_layer("limits", rep(crossings, each = 3), stems, lty = 3),
    new_layer("line", "profile", list(x = curve$value, y = height), plot_colours$likelihood),
    new_layer("mark", "maximum", list(x = peak, y = 0 * peak), plot_colours$mark)
  )
  vertical <- new_axis(c(1.7, -0.2) * cutoff, gettext("Relative log-likelihood"))
  new_picture(layers, axis, vertical, main = format_limits(c(limits), level))
}

#' @rdname plot.yudo_profile
#' @export
plot.yudo_region <- function(x, ...) {
  style <- plot_style(...)
  draw_picture(region_picture(x, style), style)
}

region_picture <- function(x, style) {
  fit <- fit_behind(x, "level")
  levels <- unique(x[[3]])
  axes <- lapply(stats::setNames(nm = names(x)[1:2]), function(name) {
    region_axis(x[[name]], name, fit, max(levels))
  })
  for (k in 1:2) {
    limits <- style[[c("xlim", "ylim")[k]]]
    if (!is.null(limits)) axes[[k]] <- new_axis(limits, NULL)
  }
  grids <- lapply(axes, function(axis) axis_grid(axis, if (axis$scale == "log") 61 else 2))
  picture <- likelihood_picture(
    likelihood(fit), grids, over = names(axes), type = "contour", log = FALSE, levels = list(),
    profile = TRUE, xlim = NULL, ylim = NULL
  )
  picture$x$scale <- axes[[1]]$scale
  picture$y$scale <- axes[[2]]$scale
  outlines <- lapply(seq_along(levels), function(k) {
    rows <- which(x[[3]] == levels[k])
    corners <- list(x = x[[1]][c(rows, rows[1])], y = x[[2]][c(rows, rows[1])])
    region_layer(corners, levels[k], k)
  })
  is_map <- names(picture$layers) == "level"
  picture$layers <- c(picture$layers[is_map], do.call(c, outlines), picture$layers[!is_map])
  picture
}

# Leaves room about the outline, but stops short of it on a side where the region is open.
region_axis <- function(values, name, fit, level) {
  spec <- model_spec(fit$model)
  chosen <- select_parameters(fit, name)
  ends <- sort(c(spec$lower[chosen$index], spec$upper[chosen$index])^chosen$power)
  inner <- values[values > ends[1] & values < ends[2]]
  if (length(unique(inner)) < 2) abort_input("The data do not bound `", name, "`: see confint().")
  axis <- parameter_axis(inner, name)
  if (spec$closed[chosen$index]) axis$scale <- "linear"
  is_open <- c(confint(fit, name, stats::pchisq(stats::qchisq(level, 2), 1), "profile")) == ends
  even <- axis_forward(axis, axis$limits)
  wider <- axis_inverse(axis, even + c(-1, 1) * ifelse(is_open, -0.02, 0.3) * diff(even))
  halfway <- (axis$limits + ends) / 2
  axis$limits <- ifelse(wider > ends[1] & wider < ends[2], wider, halfway)
  axis
}
