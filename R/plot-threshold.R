#' Choose a threshold for the generalised Pareto distribution
#'
#' Draws three quantities against the threshold, each with its pointwise confidence band. Above a
#' threshold that is high enough for [mle_gpd()], the first is a straight line and the other two are
#' level. Choose the lowest threshold from which that holds within the bands.
#'
#' | `type` | shows |
#' | --- | --- |
#' | `"mean_excess"` | the mean amount by which the values above the threshold pass it |
#' | `"shape"` | the `shape` fitted above the threshold |
#' | `"scale"` | the modified scale, `scale - shape * threshold` |
#'
#' The band of the mean excess is Student's interval. The others are those of [confint()] and
#' [function_interval()]. A threshold at which there is no fit, or no interval, leaves a gap.
#'
#' @inheritParams mle_fit
#' @param x A numeric vector of all the observations.
#' @param thresholds A numeric vector of 2 to 200 thresholds, each with at least 3 values above it.
#'   By default 25 are spread evenly from the median, or from the 5,000th greatest value if that is
#'   higher, to the level that about 15 values pass.
#' @param ... [Style arguments][yudo_plot_style].
#' @param type A character vector of panels, from the table below.
#' @param level One number between 0 and 1: the confidence level of the bands.
#' @param plot A flag: `FALSE` to draw nothing, as when the result goes to
#'   [autoplot()][yudo_autoplot].
#' @return The picture, invisibly. Its `table` is a data frame with a row for each `threshold`: the
#'   number `above` it, and each quantity with its `_lower` and `_upper` limits.
#' @examples
#' loss <- -diff(log(EuStockMarkets[, "DAX"]))
#' plot_threshold(loss, seq(0.005, 0.02, length.out = 8))
#' @family plots
#' @export
plot_threshold <- function(x, thresholds = NULL, ..., type = c("mean_excess", "shape", "scale"),
                           level = 0.95, na.rm = FALSE, plot = TRUE) {
  style <- plot_style(...)
  if (missing(x)) abort_missing("x")
  variable <- cpp_variable_name(substitute(x))
  if (length(type) == 0) abort_input("Give at least one panel in `type`.")
  type <- unique(vapply(type, check_choice, "", "type", c("mean_excess", "shape", "scale")))
  model <- new_model(x, "normal", NULL, NULL, NULL, NULL, na.rm)
  if (is_censored(model)) abort_input("`x` has censored values, which have no known excess.")
  cpp_summarise(model)
  values <- cpp_exact_values(model)
  values <- rep.int(values$x, diff(c(0, values$total)))
  thresholds <- check_thresholds(thresholds, values, model$units)
  table <- threshold_table(values, thresholds, type, check_level(level))
  title <- gettext("Threshold")
  if (!is.null(variable)) title <- gettextf("Threshold of %s", variable)
  panels <- lapply(stats::setNames(nm = type), threshold_panel, table, title)
  notes <- c(
    gettextf("%s%% pointwise bands", format(100 * level)),
    gettextf(
      "from %s to %s values above the threshold",
      format_count(table$above[1]), format_count(table$above[nrow(table)])
    )
  )
  page <- new_page(panels, gettext("Choice of threshold"), notes)
  page <- structure(c(restyle(page, style), list(table = table)), class = "yudo_picture")
  if (check_flag(plot, "plot")) draw_picture(page)
  invisible(page)
}

# `values` are sorted.
check_thresholds <- function(thresholds, values, unit) {
  n <- length(values)
  if (is.null(thresholds)) {
    # The highest lies just below its 15 values, however many of them are tied.
    ends <- if (n >= 20) values[c(max(ceiling(n / 2), n - 5000), n - min(15, n %/% 4) + 1)]
    ends[2] <- max(-Inf, values[values < ends[2]])
    if (!isTRUE(ends[1] < ends[2])) {
      abort_input("`x` has too few different values in its upper half to choose a threshold from.")
    }
    return(seq(ends[1], ends[2], length.out = 25))
  }
  thresholds <- check_doubles(thresholds, "thresholds", unit)
  too_high <- !is.finite(thresholds) | n - findInterval(thresholds, values) < 3
  reject_first(thresholds, too_high, "thresholds", "a threshold has at least 3 values above it")
  thresholds <- sort(unique(thresholds))
  if (!length(thresholds) %in% 2:200) abort_input("Give 2 to 200 different `thresholds`.")
  thresholds
}

threshold_table <- function(values, thresholds, type, level) {
  rows <- lapply(thresholds, function(threshold) {
    excess <- values[values > threshold] - threshold
    fit <- if (any(type != "mean_excess")) tryCatch(mle_gpd(excess), yudo_error = function(e) NULL)
    found <- lapply(type, function(each) {
      if (each == "mean_excess") return(mean_with_limits(excess, level))
      fun <- function(scale, shape) if (each == "shape") shape else scale - shape * threshold
      gpd_limits(fit, fun, each == "shape", level)
    })
    c(threshold, length(excess), unlist(found))
  })
  table <- as.data.frame(do.call(rbind, rows))
  names(table) <- c("threshold", "above", paste0(rep(type, each = 3), c("", "_lower", "_upper")))
  table
}

mean_with_limits <- function(x, level) {
  margin <- stats::qt((1 + level) / 2, length(x) - 1) * stats::sd(x) / sqrt(length(x))
  mean(x) + c(0, -margin, margin)
}

gpd_limits <- function(fit, fun, is_shape, level) {
  if (is.null(fit)) return(rep(NA_real_, 3))
  limits <- tryCatch(
    if (is_shape) confint(fit, "shape", level) else function_interval(fit, fun, level)[-1],
    yudo_error = function(e) c(NA, NA)
  )
  unname(c(do.call(fun, as.list(coef(fit))), unlist(limits)))
}

threshold_panel <- function(type, table, title) {
  x <- table$threshold
  y <- table[[type]]
  limits <- table[paste0(type, c("_lower", "_upper"))]
  known <- stats::complete.cases(limits)
  runs <- split(which(known), cumsum(!known)[known])
  col <- plot_colours$density
  bands <- lapply(unname(runs), function(k) {
    band_layer("band", x[k], limits[k, 1], limits[k, 2], col)
  })
  name <- switch(type,
    mean_excess = gettext("Mean excess"), shape = gettext("Shape"), gettext("Modified scale")
  )
  # The widest of the limits would flatten the estimates.
  usual <- lapply(limits, function(limit) stats::quantile(limit[is.finite(limit)], c(0.15, 0.85)))
  shown <- c(y, unlist(usual))
  height <- new_axis(if (any(is.finite(shown))) range(shown, finite = TRUE) else 0:1, name)
  layers <- c(
    do.call(c, bands), new_layer("line", "estimate", list(x = x, y = y), col),
    new_layer("points", "thresholds", list(x = x, y = y), col)
  )
  new_picture(layers, new_axis(range(x), title), height)
}
