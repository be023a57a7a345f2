# Fits to different data in one picture. Each panel is made for every group on common axes, and
# those are laid over one another with a colour for each group.

#' @rdname plot.yudo_fit
#' @export
plot.yudo_groups <- function(x, ...) with_grouped_fits(plot.yudo_fit, x, list(...))

with_grouped_fits <- function(method, table, arguments) {
  if (nrow(table) > most_groups) {
    abort_input(
      "The table has ", format_count(nrow(table)), " groups, but one picture holds ", most_groups,
      " at most. Choose some rows."
    )
  }
  fits <- Filter(is_fit, grouped_fits(table))
  if (length(fits) == 0) abort_input("No group has a fit to draw.")
  fits <- Map(function(fit, name) structure(fit, group = name), fits, names(fits))
  do.call(method, c(unname(fits), arguments), quote = TRUE)
}

most_groups <- 12

are_groups <- function(fits) {
  same <- vapply(fits[-1], function(fit) have_same_data(fit$model, fits[[1]]$model), NA)
  !all(same) || !is.null(attr(fits[[1]], "group"))
}

# Each group's own label, or else the name of its variable, or else its number.
group_labels <- function(fits) {
  for (name in c("group", "variable")) {
    labels <- unlist(lapply(fits, attr, name), use.names = FALSE)
    if (length(labels) == length(fits) && !anyDuplicated(labels)) return(labels)
  }
  gettextf("Group %d", seq_along(fits))
}

# For each fit, a scene of its own with the axes and the paper of them all.
group_scenes <- function(fits, settings) {
  scene_of <- function(k, log) scene_with(fits[k], replace(settings, "log", list(log)))
  scenes <- lapply(seq_along(fits), scene_of, settings$log)
  scales <- vapply(scenes, function(scene) scene$axis$scale, "")
  if (any(scales != scales[1])) scenes <- lapply(seq_along(fits), scene_of, "")
  shared <- list(
    axis = widest_axis(lapply(scenes, `[[`, "axis")), variable = common_variable(fits),
    has_band = !is.null(settings$level), paper = straightest_paper(scenes[[1]])
  )
  shared$axis$title <- c(shared$variable, "x")[1]
  values <- unlist(lapply(scenes, function(scene) scene$positions$x))
  if (any(values <= 0)) shared$paper$scale <- "linear"
  shared$paper_values <- values
  lapply(scenes, replace, names(shared), shared)
}

widest_axis <- function(axes) {
  axis <- axes[[1]]
  axis$limits <- range(lapply(axes, `[[`, "limits"))
  if (axis$limits[1] <= 0) axis$scale <- "linear"
  axis
}

group_panel <- function(type, scenes) {
  panels <- lapply(scenes, function(scene) fit_panel(type, scene))
  style <- series_style(length(scenes))
  layers <- lapply(seq_along(scenes), function(k) {
    own <- panels[[k]]$layers
    if (!scenes[[k]]$has_band) own$band <- NULL
    group_layers(own, type, names(scenes[[k]]$fits), style$col[k], style$lty[k])
  })
  layers <- do.call(c, layers)
  height <- widest_axis(lapply(panels, `[[`, "y"))
  if (type %in% c("density", "hazard")) {
    curves <- lapply(layers[names(layers) == "fit"], `[[`, "data")
    first <- scenes[[1]]
    height <- density_axis(curves, first$distributions[[1]], first$axis)
    if (type == "hazard") height <- hazard_axis(curves, first$axis)
    height$limits <- 1.15 * height$limits
  }
  band <- if ("band" %in% names(layers)) {
    gettextf("dotted: %s%% bands", format(100 * scenes[[1]]$level))
  }
  across <- if (type == "density") scenes[[1]]$axis else widest_axis(lapply(panels, `[[`, "x"))
  new_picture(layers, across, height, panels[[1]]$main, c(band, height$note))
}

# One group's layers in its own colour. Histograms and filled bands would hide one another.
group_layers <- function(layers, type, label, col, lty) {
  hidden <- c("censored", if (type %in% c("density", "hazard")) "data")
  layers <- layers[!names(layers) %in% hidden]
  Map(function(layer, name) {
    if (name == "diagonal") return(layer)
    layer[c("col", "fill", "label")] <- list(col, NA, if (name == "fit") label)
    if (name == "fit" || layer$kind == "points") layer$lty <- lty
    if (name == "data") layer$lwd <- 1
    if (name == "band") layer$lty <- 3
    layer
  }, layers, names(layers))
}

groups_page <- function(fits, type, settings) {
  units <- unique(Filter(Negate(is.null), lapply(fits, function(fit) fit$model$units)))
  if (length(units) > 1) abort_input("The fits have different units, so they share no axis.")
  if (length(fits) > most_groups) abort_input("One picture holds ", most_groups, " groups at most.")
  panels <- lapply(stats::setNames(nm = type), group_panel, group_scenes(fits, settings))
  panels[-1] <- lapply(panels[-1], without_fit_labels)
  families <- unique(vapply(fits, function(fit) family_label(model_spec(fit$model)$name), ""))
  new_page(panels, gettextf("Fits by group: %s", toString(families)))
}
