# Hands a picture or a page (see plot-picture.R) to ggplot2. The panels of a page are facets.

as_ggplot <- function(picture, style = list()) {
  picture <- restyle(picture, style)
  panels <- panels_of(picture)
  first <- panels[[1]]
  titled <- if (is_page(picture)) picture else first
  names <- make.unique(ifelse(nzchar(names_or_blanks(panels)), names(panels), "panel"))
  geoms <- lapply(seq_along(panels), function(k) {
    facet <- if (is_page(picture)) factor(names[k], names)
    lapply(unname(panels[[k]]$layers), as_geom, panels[[k]], facet)
  })
  geoms <- unlist(geoms, recursive = FALSE)
  key <- Find(Negate(is.null), lapply(panels, `[[`, "key"))
  plot <- ggplot2::ggplot() + geoms + list(
    legend_scale(do.call(c, lapply(unname(panels), `[[`, "layers"))),
    if (is.null(key)) ggplot2::theme(legend.position = "bottom") else key_scale(key),
    if (is_page(picture)) page_facets(picture, names) else panel_scales(first),
    ggplot2::labs(
      x = common_title(panels, "x"), y = common_title(panels, "y"), title = titled$main,
      subtitle = notes_as_lines(titled$notes, 70),
      caption = if (is_page(picture)) panel_notes(panels)
    )
  )
  class(plot) <- c("yudo_ggplot", class(plot))
  plot
}

panel_scales <- function(picture) {
  list(
    axis_scale("x", picture$x), axis_scale("y", picture$y),
    ggplot2::coord_cartesian(picture$x$limits, picture$y$limits)
  )
}

# The title of this axis, if every panel has the same.
common_title <- function(panels, side) {
  titles <- unique(lapply(panels, function(panel) axis_title(panel[[side]])))
  if (length(titles) == 1) titles[[1]]
}

# The notes in lines of about `width` characters.
notes_as_lines <- function(notes, width) {
  if (!has_text(notes)) return(NULL)
  if (!is.character(notes)) return(notes)
  lines <- Reduce(function(lines, note) {
    longer <- paste(lines[length(lines)], note, sep = "; ")
    if (nchar(longer, "width") > width) c(lines, note) else c(lines[-length(lines)], longer)
  }, notes)
  paste(strwrap(lines, width + 10), collapse = "\n")
}

as_geom <- function(layer, picture, facet) {
  data <- visible_data(layer, picture)
  data$panel <- facet
  columns <- list(x = quote(x), y = quote(y))
  style <- list(colour = layer$col)
  if (is_in_legend(layer)) {
    columns$colour <- layer$label
    style <- NULL
  }
  stroke <- list(linetype = layer$lty, linewidth = layer$lwd / 2.5)
  geom <- function(draw, columns, ...) {
    made <- do.call(draw, c(list(do.call(ggplot2::aes, columns), data, na.rm = TRUE), ...))
    made$yudo_kind <- layer$kind
    made
  }
  switch(layer$kind,
    line = geom(ggplot2::geom_path, columns, style, stroke),
    points = geom(
      ggplot2::geom_point, columns, style, shape = point_shape(layer), size = 2 * point_size(layer)
    ),
    mark = geom(
      ggplot2::geom_point, columns, shape = 21, fill = layer$col, colour = "white", size = 3
    ),
    text = geom(
      ggplot2::geom_label, c(columns, label = quote(text)), label.size = NA,
      hjust = axis_share(picture$x, data$x), vjust = axis_share(picture$y, data$y)
    ),
    bars = {
      data$y_start <- 0
      corners <- lapply(c(xmin = "x", xmax = "x_end", ymin = "y_start", ymax = "y"), as.name)
      geom(ggplot2::geom_rect, corners, style, stroke, fill = layer$fill)
    },
    polygon = {
      columns$subgroup <- quote(ring)
      in_key <- layer$fill %in% picture$key$colours
      if (in_key) columns$fill <- layer$fill
      geom(ggplot2::geom_polygon, columns, style, stroke, if (!in_key) list(fill = layer$fill))
    }
  )
}

is_in_legend <- function(layer) !is.null(layer$label) && layer$kind %in% c("line", "points")

legend_scale <- function(layers) {
  layers <- Filter(is_in_legend, unname(layers))
  if (length(layers) == 0) return(NULL)
  labels <- vapply(layers, `[[`, "", "label")
  layers <- layers[!duplicated(labels)]
  labels <- unique(labels)
  is_line <- vapply(layers, `[[`, "", "kind") == "line"
  glyphs <- list(
    linetype = is_line * vapply(layers, `[[`, 0, "lty"),
    shape = ifelse(is_line, NA, vapply(layers, point_shape, 0))
  )
  columns <- if (sum(nchar(labels, "width") + 5) > 70) 1 + (max(nchar(labels, "width")) <= 30)
  ggplot2::scale_colour_manual(
    NULL, values = stats::setNames(vapply(layers, `[[`, "", "col"), labels), breaks = labels,
    guide = ggplot2::guide_legend(override.aes = glyphs, ncol = columns, keyheight = 0.6)
  )
}

key_scale <- function(key) {
  ggplot2::scale_fill_identity(
    scaled_title(key$title, key$exponent), limits = rev(key$colours), labels = rev(key_bands(key)),
    guide = ggplot2::guide_legend(keyheight = 0.6)
  )
}

axis_scale <- function(side, axis) {
  settings <- list(expand = ggplot2::expansion(if (axis$tight) 0 else 0.04))
  settings$labels <- function(at) replace(at, !is.na(at), format_ticks(at[!is.na(at)]))
  if (!is.null(own_ticks(axis))) {
    settings[c("breaks", "labels")] <- list(unname(own_ticks(axis)), names(own_ticks(axis)))
    settings["minor_breaks"] <- list(NULL)
  } else if (axis$scale == "log") {
    settings$trans <- "log10"
  } else {
    # ggplot2's own breaks are not round on an axis shorter than 1e-14.
    settings$breaks <- function(limits) {
      at <- pretty(limits)
      if (axis$whole) unique(round(at)) else at
    }
  }
  do.call(if (side == "x") ggplot2::scale_x_continuous else ggplot2::scale_y_continuous, settings)
}

# facet_wrap(), but with each panel's own limits and, where it has one, its logarithmic axis. A
# transformation that the user adds is applied to every panel instead.
page_facets <- function(page, names) {
  panels <- page$panels
  columns <- ncol(if (is.null(page$layout)) panel_grid(length(panels)) else page$layout)
  has_key <- any(lengths(lapply(panels, `[[`, "key")) > 0)
  width <- (if (has_key) 56 else 96) / columns
  strips <- stats::setNames(vapply(panels, strip_text, "", panels, width), names)
  wrap <- ggplot2::facet_wrap(
    "panel", ncol = columns, scales = "free", labeller = ggplot2::as_labeller(strips), drop = FALSE
  )
  scales_for <- function(side, common) {
    lapply(unname(panels), function(panel) {
      axis <- panel[[side]]
      own <- is_identity(common)
      scale <- if (own) axis_scale(side, axis) else common$clone()
      limits <- axis$limits
      if (needs_positive(scale)) limits <- positive_limits(limits)
      scale$limits <- sort(scale$transform(limits))
      scale$oob <- function(x, ...) x
      scale$yudo_transforms <- own
      scale
    })
  }
  ggplot2::ggproto(NULL, wrap,
    init_scales = function(layout, x_scale = NULL, y_scale = NULL, params) {
      common <- Filter(Negate(is.null), list(x = x_scale, y = y_scale))
      Map(scales_for, names(common), common)
    },
    finish_data = function(data, layout, x_scales, y_scales, params) {
      for (k in seq_along(panels)) {
        rows <- data$PANEL == k
        for (scale in Filter(function(scale) scale$yudo_transforms, c(x_scales[k], y_scales[k]))) {
          for (column in intersect(scale$aesthetics, names(data))) {
            values <- data[[column]][rows]
            if (needs_positive(scale)) values <- pmax(values, 1e-300)
            data[[column]][rows] <- scale$transform(values)
          }
        }
      }
      data
    }
  )
}

# A facet has no axis titles of its own, so its strip names the axes that are not common to all.
strip_text <- function(panel, panels, width) {
  own <- vapply(c("y", "x"), function(side) is.null(common_title(panels, side)), NA)
  titles <- vapply(panel[c("y", "x")], function(axis) toString(axis_title(axis)), "")
  axes <- paste0(c("y: ", "x: "), titles)[own & nzchar(titles)]
  title <- strwrap(as.character(panel$main), width + 3)
  paste(c(title, notes_as_lines(axes, width)), collapse = "\n")
}

# The notes of all the panels, each after its panel's title.
panel_notes <- function(panels) {
  notes <- lapply(panels, function(panel) {
    if (!has_text(panel$notes)) return(NULL)
    paste(c(as.character(panel$main), paste(panel$notes, collapse = "; ")), collapse = ": ")
  })
  notes_as_lines(unique(unlist(notes)), 90)
}

is_identity <- function(scale) identical(as.double(scale$transform(c(2, 10))), c(2, 10))

needs_positive <- function(scale) !is.finite(suppressWarnings(scale$transform(-1)))

# What a logarithmic axis can show of these limits.
positive_limits <- function(limits) {
  if (limits[2] <= 0) c(0.1, 1) else c(if (limits[1] > 0) limits[1] else limits[2] / 100, limits[2])
}

# A picture may reach 0 and below, which a logarithmic scale that the user adds cannot. That part is
# moved out of sight before ggplot2 would warn of it. Sizes come from the final theme.
#' @exportS3Method ggplot2::ggplot_build
ggplot_build.yudo_ggplot <- function(plot, ...) { # nolint: object_name_linter.
  for (side in c("x", "y")) {
    scale <- plot$scales$get_scales(side)
    if (is.null(scale) || scale$is_discrete() || !needs_positive(scale)) next
    limits <- plot$coordinates$limits
    if (length(limits[[side]]) == 2 && !anyNA(limits[[side]])) {
      limits[[side]] <- positive_limits(limits[[side]])
      plot$coordinates <- with_fields(plot$coordinates, limits = limits)
    }
    plot$layers <- lapply(plot$layers, positive_layer, side)
  }
  points <- c(plot$theme$text$size, ggplot2::theme_get()$text$size)[1]
  plot$layers <- lapply(plot$layers, sized_layer, points)
  class(plot) <- setdiff(class(plot), "yudo_ggplot")
  ggplot2::ggplot_build(plot, ...)
}

# Labels follow the size of the type, in `points`. Large type needs heavier lines and dots too.
sized_layer <- function(layer, points) {
  if (is.null(layer$yudo_kind)) return(layer)
  style <- layer$aes_params
  sizes <- intersect(c("size", "linewidth"), names(style))
  style[sizes] <- lapply(style[sizes], `*`, max(1, points / 14))
  if (layer$yudo_kind == "text") style$size <- 0.85 * points / ggplot2::.pt
  with_fields(layer, aes_params = style)
}

positive_layer <- function(layer, side) {
  if (is.null(layer$yudo_kind)) return(layer)
  data <- layer$data
  columns <- intersect(paste0(side, c("", "_start", "_end")), names(data))
  values <- unlist(data[columns])
  least <- max(1e-6 * min(values[values > 0], 1, na.rm = TRUE), 1e-305)
  data[columns] <- lapply(data[columns], pmax, least)
  with_fields(layer, data = data)
}

# A changed copy of a ggproto object, which would otherwise change in the user's plot too.
with_fields <- function(object, ...) ggplot2::ggproto(NULL, object, ...)
