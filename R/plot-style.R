#' Style a plot, and add to it
#'
#' Every `plot()` and [autoplot][yudo_autoplot] method takes the arguments below, by name. One that
#' would have no effect on the picture is an error.
#'
#' | argument | sets |
#' | --- | --- |
#' | `col` | the colours of the curves, in order; for contours or a surface, those of the heights |
#' | `lwd`, `lty` | the widths and types of the curves, or else of the other lines and outlines |
#' | `main`, `sub` | the title and the notes under it: a string or an expression, or `""` for none |
#' | `xlab`, `ylab` | the titles of the axes |
#' | `zlab` | the title of the colour key, and of the height of a surface |
#' | `xlim`, `ylim`, `zlim` | the limits of the axes, each two numbers; `zlim` is for a surface |
#'
#' With several panels, a title or a pair of limits applies to the first panel, and to every other
#' that has the same quantity on that axis. `xlab` and `ylab` may also have one title for each
#' panel.
#'
#' The size of the type follows `par(cex)` and the device's `pointsize`, and shrinks only where it
#' would not fit. Lines are heavier with a large `pointsize`. The default colours suit colour-blind
#' readers.
#'
#' @section Adding to a plot:
#' A plot takes one place in a layout such as `par(mfrow = c(1, 2))`, however many panels it has,
#' and leaves [par()] as it was. Its coordinates are the units of the data, so [points()], [lines()]
#' and [abline()] land where they should, as do layers added to a ggplot. With several panels, they
#' go to the last. A vertical axis may show a power of ten in its title, which changes only how its
#' numbers are written.
#'
#' Heights below about 1e-300 cannot be drawn as they are. They are divided by the greatest, and the
#' axis then says "relative".
#'
#' To add to a surface, give its `projection` to [trans3d()].
#'
#' @section Plot data:
#' Each `plot()` method of a distribution, a likelihood or a fit returns, invisibly, what it drew: a
#' list with the axes `x` and `y` (each with its `limits`, `title` and `scale`), `main`, `notes`,
#' and named `layers`, each with a data frame `data`. [autoplot][yudo_autoplot] draws the same data
#' with ggplot2.
#'
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' plot(L, var = 25, col = "purple", lwd = 4, xlab = "Mean height (cm)")
#' points(170, L(mean = 170, var = 25), pch = 19)
#'
#' surface <- plot(L, mean = c(165, 185), var = c(1, 60), type = "surface", zlab = "L")
#' points(trans3d(170, 25, L(mean = 170, var = 25), surface$projection), pch = 19, col = "red")
#' @family plots
#' @name yudo_plot_style
NULL

style_names <- c("col", "lwd", "lty", "main", "sub", "xlab", "ylab", "zlab", "xlim", "ylim", "zlim")

# The checked style from the `...` of the method that calls this. Anything else there is refused.
plot_style <- function(...) {
  dots <- split_style(list(...))
  if (length(dots$rest) == 0) return(dots$style)
  known <- union(setdiff(names(formals(sys.function(sys.parent()))), "..."), style_names)
  name <- names_or_blanks(dots$rest)[1]
  if (name == "") {
    abort_input("An argument has no name, or is one too many. Choose from ", enumerate(known), ".")
  }
  abort_input(
    "There is no argument `", name, "` here. Choose from ", enumerate(known), ".",
    suggestion(name, known)
  )
}

# The checked `style` among these arguments, and the `rest`.
split_style <- function(arguments) {
  is_style <- names_or_blanks(arguments) %in% style_names
  style <- Filter(Negate(is.null), arguments[is_style])
  twice <- names(style)[duplicated(names(style))]
  if (length(twice) > 0) abort_input("`", twice[1], "` is given twice.")
  check <- function(value, name) {
    switch(name,
      col = check_colours(value),
      lwd = check_line_widths(value),
      lty = check_line_types(value),
      xlim = , ylim = , zlim = check_axis_limits(value, name),
      check_title(value, name, several = name %in% c("xlab", "ylab"))
    )
  }
  list(style = Map(check, style, names(style)), rest = arguments[!is_style])
}

check_axis_limits <- function(limits, name, positive = FALSE) {
  if (is.null(limits)) return(NULL)
  limits <- check_doubles(limits, name)
  if (length(limits) != 2 || !all(is.finite(limits)) || limits[1] >= limits[2]) {
    abort_input("`", name, "` must be two finite numbers, the smaller first.")
  }
  reject_first(limits, positive & limits <= 0, name, "a logarithmic axis is positive")
  limits
}

check_title <- function(title, name, several = FALSE) {
  if (is.language(title)) title <- as.expression(title)
  is_text <- is.expression(title) || is.character(title) && !anyNA(title) && all(validEnc(title))
  if (!is_text || length(title) == 0 || length(title) > 1 && !several) {
    abort_input("`", name, "` is ", describe_value(title), ", but must be a string or expression.")
  }
  title
}

check_colours <- function(col) {
  known <- is.atomic(col) && length(col) > 0 && !inherits(try(tint(col), TRUE), "try-error")
  if (!known) abort_input("`col` is ", describe_value(col), ", but must be colours.")
  if (is.character(col)) col else grDevices::adjustcolor(col)
}

check_line_widths <- function(lwd) {
  if (!is.numeric(lwd) || length(lwd) == 0 || !all(is.finite(lwd) & lwd > 0)) {
    abort_input("`lwd` is ", describe_value(lwd), ", but must be positive numbers.")
  }
  lwd
}

check_line_types <- function(lty) {
  types <- c("solid", "dashed", "dotted", "dotdash", "longdash", "twodash")
  found <- if (is.atomic(lty)) match(lty, if (is.character(lty)) types else seq_along(types))
  if (length(found) == 0 || anyNA(found)) {
    abort_input("`lty` must be numbers from 1 to 6, or ", enumerate(types, "or", "\""), ".")
  }
  found
}

# Refuses an argument that would change nothing. `reason` completes the sentence.
refuse_unused <- function(name, given, reason) {
  if (given) abort_input("`", name, "` would have no effect, since ", reason, ".")
}

# The picture or page with the user's `style` in place of its own.
restyle <- function(picture, style) {
  panels <- restyle_lines(panels_of(picture), style)
  has_key <- !vapply(panels, function(panel) is.null(panel$key), NA)
  refuse_unused("zlab", !is.null(style$zlab) && !any(has_key), "this picture has no third axis")
  refuse_unused("zlim", !is.null(style$zlim) && is.null(picture$z), "this is not a surface")
  for (k in which(has_key & !is.null(style$zlab))) panels[[k]]$key$title <- style$zlab
  if (!is.null(style$col)) {
    panels <- if (all(has_key)) lapply(panels, recolour_map, style$col) else recolour(panels, style)
  }
  for (side in c("x", "y", if (!is.null(picture$z)) "z")) {
    panels <- restyle_axes(panels, side, style)
  }
  retitle <- function(titled) {
    if (!is.null(style$main)) titled$main <- style$main
    if (!is.null(style$sub)) titled$notes <- style$sub
    titled
  }
  if (is.null(picture$panels)) return(retitle(panels[[1]]))
  picture$panels <- if (is_page(picture)) panels else lapply(panels, retitle)
  retitle(picture)
}

restyle_axes <- function(panels, side, style) {
  label <- paste0(side, "lab")
  titles <- style[[label]]
  if (length(titles) > 1 && length(titles) != length(panels)) {
    abort_input("`", label, "` must have one title, or one for each panel.")
  }
  first <- panels[[1]][[side]]$title
  for (k in seq_along(panels)) {
    axis <- panels[[k]][[side]]
    alike <- identical(axis$title, first)
    if (length(titles) > 1 || alike && length(titles) == 1) {
      axis$title <- titles[min(k, length(titles))]
    }
    limits <- if (alike) style[[paste0(side, "lim")]]
    if (!is.null(limits)) {
      axis$limits <- check_axis_limits(limits, paste0(side, "lim"), axis$scale == "log")
      if (!is.null(axis$paper)) axis$limits <- paper_limits(axis, limits, paste0(side, "lim"))
    }
    panels[[k]][[side]] <- axis
  }
  panels
}

# A series is all that is drawn in one colour other than a grey. These are their colours, in order.
series_colours <- function(panels) {
  colours <- unique(unlist(lapply(panels, function(panel) lapply(panel$layers, `[[`, "col"))))
  colours <- as.character(colours[!is.na(colours)])
  colours[apply(grDevices::col2rgb(colours), 2, function(rgb) any(rgb != rgb[1]))]
}

change_layers <- function(panels, change) {
  lapply(panels, function(panel) {
    panel$layers <- lapply(panel$layers, change)
    panel
  })
}

recolour <- function(panels, style) {
  old <- series_colours(panels)
  refuse_unused("col", length(old) == 0, "this picture has nothing in colour")
  new <- rep_len(style$col, length(old))
  swap <- function(colour) {
    at <- match(colour, c(old, tint(old)))
    if (is.na(at)) colour else c(new, tint(new))[at]
  }
  panels <- lapply(panels, function(panel) {
    if (!is.null(panel$main_col)) panel$main_col <- swap(panel$main_col)
    panel
  })
  change_layers(panels, function(layer) {
    layer[c("col", "fill")] <- lapply(layer[c("col", "fill")], swap)
    layer
  })
}

# One colour gives the heights its tints, and several give a ramp through them.
recolour_map <- function(picture, col) {
  old <- picture$key$colours
  new <- grDevices::colorRampPalette(c(if (length(col) == 1) tint(col, 0.06), col))(length(old))
  picture$key$colours <- new
  change_layers(list(picture), function(layer) {
    if (layer$fill %in% old) layer$fill <- new[match(layer$fill, old)]
    layer
  })[[1]]
}

# Widths and types go to the curves of each series or, in a panel with none, to all its lines.
restyle_lines <- function(panels, style) {
  settings <- style[intersect(c("lwd", "lty"), names(style))]
  if (length(settings) == 0) return(panels)
  series <- series_colours(panels)
  lapply(panels, function(panel) {
    kinds <- vapply(panel$layers, `[[`, "", "kind")
    place <- vapply(panel$layers, function(layer) match(layer$col, series), 0)
    chosen <- kinds == "line" & !is.na(place)
    if (!any(chosen)) chosen <- kinds %in% c("line", "bars") | names(kinds) == "level"
    for (k in which(chosen)) {
      pick <- function(values) values[(max(place[k], 1, na.rm = TRUE) - 1) %% length(values) + 1]
      panel$layers[[k]][names(settings)] <- lapply(settings, pick)
      if (is.na(panel$layers[[k]]$col)) panel$layers[[k]]$col <- plot_colours$data
    }
    panel
  })
}
