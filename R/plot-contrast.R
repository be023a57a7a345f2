#' Both readings of one formula, in one picture
#'
#' With the parameters fixed, f(x | theta) is a density, whose total over x is 1. With the data
#' fixed, it is a likelihood, whose total over the parameter need not be 1. `plot_contrast()` draws
#' both, with their totals and the one number that they share.
#'
#' **A sample**, from a likelihood or a fit, is drawn in two panels. The first has the density, with
#' a dot for each observation: the product of their heights is the joint density. The second has the
#' likelihood of the whole sample, with a dot at that same number. A censored observation's factor
#' is an area and not a height, and a truncated density is scaled up to a total of 1 in its window.
#' Where rows differ in their sizes or windows, the curve is their average and each dot has its own
#' height. Of more than 200 rows a selection is drawn, but all are in the numbers. Weights are
#' frequencies, so a row of weight 2 gives two factors.
#'
#' **One observation** is drawn as a map of f(x | theta) over the data and the parameter. Above it
#' is the slice that is a density, and beside it the slice that is a likelihood.
#'
#' The totals are computed as by [integrate_density()] and [integrate_likelihood()]. They are over
#' the whole range, and not only the part that is drawn.
#'
#' @section Defaults:
#' For a likelihood or a fit, a parameter that is not given is at its maximum-likelihood estimate
#' or, if there is none, at a starting value. For a family, it is 0 if it may have either sign, 0.5
#' if it is a probability and 2 if it is positive, or the `start` of a custom family; but if `x` is
#' given, the varied parameter is at its estimate.
#'
#' With no data, the observation is the median. For some families, such as the normal and the
#' Poisson, one observation always gives a total of 1 or of infinity. If `over` is not given either,
#' those get a sample of a few quantiles instead, or else another parameter is varied.
#'
#' @param family A string from [families()], a [custom_family()], a [distribution()], a
#'   [likelihood()] or a fit.
#' @param x One number: the observation. It takes the place of the data of a likelihood or a fit.
#' @param ... Parameters by name, one number each, in any parameterisation; and
#'   [style arguments][yudo_plot_style] such as `col`, `lwd`, `main` and `xlab`. Here `xlim` is the
#'   range of the data and `ylim` that of the parameter. `autoplot()` takes only style arguments.
#' @param size A number of trials, by default 10, or the negative binomial's parameter of that name.
#' @param over A string: the parameter to vary. By default it is the first that is free (but `mu`
#'   for a negative binomial and `max` for a uniform) or, for a family, the only one not given. Two
#'   names give the contours of the likelihood, and its total over both.
#' @param plot A flag: `FALSE` draws nothing, for use with `ggplot2::autoplot()`.
#' @param object The result of `plot_contrast()`.
#' @return A list of class `yudo_contrast`, invisible if it was drawn. It has the
#'   [plot data][yudo_plot_style] of the `density`, the `likelihood` and, for one observation, the
#'   `map`; the `point` that is marked; the shared `value` and its `log_value`; and the two
#'   integrals, `total_over_data` and `total_over_parameter`.
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' plot_contrast(L, mean = 170, var = 25)
#' plot_contrast(L, over = c("mean", "var"), plot = FALSE)
#'
#' plot_contrast("binomial", x = 5, size = 10)
#' plot_contrast(distribution("gamma", shape = 3, rate = 1), x = 2, over = "scale")
#' @seealso [explore_likelihood()] puts this picture on a page with sliders.
#' @family plots
#' @export
plot_contrast <- function(family = "binomial", x = NULL, ..., size = NULL, over = NULL,
                          plot = TRUE) {
  if (!is.null(x) && !(is_number(x) && is.finite(x))) {
    abort_input(
      "`x` is ", describe_value(x), ", but must be one finite number: one observation. For a ",
      "sample, use plot_contrast(likelihood(x, family))."
    )
  }
  check_flag(plot, "plot")
  dots <- split_style(list(...))
  case <- contrast_case(family, x, dots$rest, size, over)
  ranges <- c(if (length(case$over) == 2) list(NULL), list(dots$style$ylim))
  contrast <- restyle_contrast(new_contrast(case, dots$style$xlim, ranges), dots$style)
  if (!plot) return(contrast)
  draw_picture(contrast_page(contrast))
  invisible(contrast)
}

#' @rdname plot_contrast
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_contrast <- function(object, ...) { # nolint: object_name_linter.
  style <- plot_style(...)
  contrast <- restyle_contrast(object, style)
  panels <- contrast[intersect(c("density", "likelihood", "map"), names(contrast))]
  layout <- rbind(seq_along(panels))
  as_ggplot(new_page(panels, contrast$main, contrast$notes, layout))
}

#' @export
print.yudo_contrast <- function(x, ...) {
  writeLines(c(
    as.character(x$main), as.character(x$notes), paste0("  ", contrast_statements(x))
  ))
  invisible(x)
}

# The shared number and the two totals, as sentences.
contrast_statements <- function(contrast) {
  c(
    gettextf(
      "At %s, both readings give %s.", format_point(contrast$point),
      format_from_log(contrast$log_value)
    ),
    gettextf("As a density, its total over x is %s.", total_as_text(contrast$total_over_data)),
    gettextf(
      "As a likelihood, its total over %s is %s.", toString(contrast$total_over_parameter$over),
      total_as_text(contrast$total_over_parameter)
    )
  )
}

# `ylim` is the range of the parameter, wherever that is drawn.
restyle_contrast <- function(contrast, style) {
  names <- intersect(c("map", "density", "likelihood"), names(contrast))
  if (!is.null(style$ylim)) {
    for (name in setdiff(names, "density")) {
      contrast[[name]][[if (is.null(contrast[[name]]$key)) "x" else "y"]]$limits <- style$ylim
    }
  }
  style$ylim <- NULL
  page <- restyle(new_page(contrast[names], contrast$main, contrast$notes), style)
  contrast[c(names, "main", "notes")] <- c(page$panels, page[c("main", "notes")])
  contrast
}

# Beside a map, each slice shares one of its axes.
contrast_page <- function(contrast) {
  panels <- unclass(contrast)[c("density", "likelihood")]
  if (is.null(contrast$map)) return(new_page(panels, contrast$main, contrast$notes, rbind(1:2)))
  panels$density$x$shared <- panels$likelihood$x$shared <- TRUE
  panels$likelihood <- on_its_side(panels$likelihood)
  new_page(
    c(panels, list(map = contrast$map)), contrast$main, contrast$notes, rbind(c(1, 0), c(3, 2)),
    widths = c(1.4, 1), heights = c(1, 1.5)
  )
}

on_its_side <- function(picture) {
  picture[c("x", "y")] <- picture[c("y", "x")]
  picture$layers <- lapply(picture$layers, function(layer) {
    layer$data[c("x", "y")] <- layer$data[c("y", "x")]
    layer
  })
  picture
}
