#' Plot a multivariate normal distribution
#'
#' Draws the contours of the density of two of the variables, with any others integrated out. Each
#' ellipse holds a stated probability. A fit also shows its data, or 2,000 evenly chosen rows.
#'
#' @inheritSection yudo_plot_style Plot data
#' @inheritParams plot.yudo_distribution
#' @param x A multivariate normal [distribution()], or a fit from [mle_mvnormal()].
#' @param over Two variables: a character vector of names, or a numeric vector of positions.
#' @return The plot data, invisibly.
#' @examples
#' plot(mle_mvnormal(cars))
#' plot(mle_mvnormal(trees), over = c("Girth", "Volume"))
#' @family plots
#' @export
plot.yudo_mvnormal <- function(x, ..., over = 1:2) {
  style <- plot_style(...)
  draw_picture(mvnormal_picture(x, over), style)
}

#' @rdname plot.yudo_mvnormal
#' @export
plot.yudo_mvnormal_fit <- plot.yudo_mvnormal

mvnormal_picture <- function(x, over = 1:2) {
  parameters <- (if (inherits(x, "yudo_fit")) fitted_distribution(x) else x)$parameters
  mean <- parameters$mean
  names <- if (is.null(names(mean))) paste0("x", seq_along(mean)) else names(mean)
  pair <- if (is.character(over)) match(over, names) else check_doubles(over, "over")
  if (length(pair) != 2 || !all(pair %in% seq_along(mean)) || pair[1] == pair[2]) {
    abort_input("A plot needs two variables in `over`, from ", enumerate(names), ".")
  }
  probs <- c(0.99, 0.95, 0.75, 0.5, 0.25)
  colours <- height_colours(length(probs) + 3)[seq_along(probs) + 1]
  angle <- seq(0, 2 * pi, length.out = 181)
  unit <- crossprod(chol(parameters$sigma[pair, pair]), rbind(cos(angle), sin(angle)))
  layers <- do.call(c, lapply(seq_along(probs), function(k) {
    edge <- mean[pair] + sqrt(stats::qchisq(probs[k], 2)) * unit
    new_layer("polygon", "level", list(x = edge[1, ], y = edge[2, ], ring = 1), fill = colours[k])
  }))
  data <- x$model$x
  if (NROW(data) > 0) {
    rows <- unique(round(seq(1, nrow(data), length.out = 2000)))
    points <- list(x = data[rows, pair[1]], y = data[rows, pair[2]])
    layers <- c(layers, new_layer("points", "data", points, plot_colours$mark))
  }
  axes <- Map(function(column, title) {
    new_axis(range(lapply(layers, function(layer) layer$data[[column]])), title)
  }, c("x", "y"), names[pair])
  key <- list(
    colours = colours, labels = paste0(100 * c(probs, 0), "%"),
    bands = paste0(100 * probs, "%"), title = gettext("Probability inside the ellipse")
  )
  notes <- c(
    if (!is.null(data)) describe_data(x$model, x$nobs),
    if (length(mean) > 2) gettextf("2 of %s variables", format_count(length(mean)))
  )
  new_picture(layers, axes$x, axes$y, gettext("Multivariate normal density"), notes, key)
}
