# Pictures of profiles and confidence regions.

#' @rdname profile.yudo_fit
#' @export
plot.yudo_profile <- function(x, ..., main = NULL) {
  check_no_dots(...)
  draw_by_parameter(profile_pictures(x), "Profile likelihood", attr(x, "fit"), main)
}

profile_pictures <- function(x) {
  fit <- fit_behind(x, c("parameter", "value", "deviance"))
  level <- attr(x, "level")
  lapply(stats::setNames(nm = unique(x$parameter)), function(name) {
    profile_picture(x[x$parameter == name, ], coef(fit, name), confint(fit, name, level), level)
  })
}

fit_behind <- function(table, columns) {
  if (is.null(attr(table, "fit")) || !all(columns %in% names(table)) || nrow(table) < 2) {
    abort_input("`x` has lost rows or columns that the picture needs. Plot the whole result.")
  }
  attr(table, "fit")
}

draw_by_parameter <- function(pictures, title, fit, main, note = NULL) {
  heading <- paste0(title, " of the ", model_spec(fit$model)$name, " model")
  if (!is.null(main)) heading <- check_title(main, "main")
  notes <- c(if (has_distribution(fit)) describe_data(fit$model, fit$nobs), note)
  if (length(pictures) > 12) abort_input("A page holds 12 panels at most. Choose some with `parm`.")
  if (length(pictures) > 1) return(draw_pictures(pictures, heading, paste(notes, collapse = "; ")))
  pictures[[1]]$notes <- c(pictures[[1]]$main, notes)
  pictures[[1]]$main <- heading
  draw_picture(pictures[[1]])
  invisible(pictures)
}

# Logarithmic where the values are positive and far from even.
parameter_axis <- function(values, name) {
  limits <- range(values, finite = TRUE)
  new_axis(limits, name, if (limits[1] > 0 && limits[2] > 20 * limits[1]) "log" else "linear")
}

# "95%: 3.42 to 6.37", with enough digits to tell the two apart.
format_limits <- function(limits, level) {
  digits <- digits_to_resolve(max(abs(limits)), diff(limits), least = 3)
  paste0(100 * level, "%: ", paste(format_each(limits, digits), collapse = " to "))
}

profile_picture <- function(curve, estimate, limits, level) {
  cutoff <- -profile_drop(level)
  height <- -curve$deviance / 2
  axis <- parameter_axis(curve$value, curve$parameter[1])
  is_shown <- function(at) !is.na(at) & at >= axis$limits[1] & at <= axis$limits[2]
  crossings <- limits[is_shown(limits)]
  stems <- rep(c(-Inf, cutoff, NA), length(crossings))
  peak <- unname(estimate[is_shown(estimate)])
  layers <- c(
    guide_layer("cutoff", axis$limits, cutoff, lty = 2),
    guide_layer("limits", rep(crossings, each = 3), stems, lty = 3),
    new_layer("line", "profile", list(x = curve$value, y = height), plot_colours$likelihood),
    new_layer("mark", "maximum", list(x = peak, y = 0 * peak), plot_colours$mark)
  )
  vertical <- new_axis(c(1.7 * cutoff, 0), "Relative log-likelihood")
  new_picture(layers, axis, vertical, main = format_limits(c(limits), level))
}

#' @rdname profile.yudo_fit
#' @export
plot.yudo_region <- function(x, ..., main = NULL, xlab = NULL, ylab = NULL) {
  check_no_dots(...)
  draw_picture(restyle(region_picture(x), main, xlab, ylab))
}

region_picture <- function(x) {
  fit <- fit_behind(x, "level")
  levels <- unique(x[[3]])
  axes <- lapply(stats::setNames(nm = names(x)[1:2]), function(name) {
    region_axis(x[[name]], name, fit, max(levels))
  })
  grids <- lapply(axes, function(axis) axis_grid(axis, if (axis$scale == "log") 61 else 2))
  picture <- likelihood_picture(
    likelihood(fit), grids, over = names(axes), type = "contour", log = FALSE, level = NULL,
    profile = TRUE, xlim = NULL, ylim = NULL
  )
  picture$x$scale <- axes[[1]]$scale
  picture$y$scale <- axes[[2]]$scale
  outlines <- lapply(seq_along(levels), function(k) {
    rows <- which(x[[3]] == levels[k])
    corners <- list(x = x[[1]][c(rows, rows[1])], y = x[[2]][c(rows, rows[1])])
    new_layer(
      "line", "region", corners, plot_colours$likelihood, lty = series_style(k)$lty[k],
      label = paste0(100 * levels[k], "% confidence")
    )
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
  is_open <- c(confint(fit, name, stats::pchisq(stats::qchisq(level, 2), 1))) == ends
  even <- axis_forward(axis, axis$limits)
  wider <- axis_inverse(axis, even + c(-1, 1) * ifelse(is_open, -0.02, 0.3) * diff(even))
  halfway <- (axis$limits + ends) / 2
  axis$limits <- ifelse(wider > ends[1] & wider < ends[2], wider, halfway)
  axis
}
