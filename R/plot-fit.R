#' Plot fits against their data
#'
#' Draws one fit, several fits to the same data, or the best of an [mle_compare()].
#'
#' @section The panels:
#' | `type` | shows |
#' | --- | --- |
#' | `"density"` | the fitted density over a histogram, or the fitted masses over the counts |
#' | `"cdf"`, `"survival"` | the fitted lower or upper tail over that of the data |
#' | `"qq"` | the data against the fitted quantiles |
#' | `"pp"` | the cdf of the data against the fitted cdf |
#' | `"return_level"` | the quantile `1 - 1 / T` against the return period `T`, in observations |
#'
#' The band of a Q-Q or P-P plot holds each point with probability 95% if the first fit is the true
#' law, by the beta law of an order statistic. It takes no account of the fitting, so it is a guide:
#' [gof_test()] is a test. The band of the return levels is the first fit's [quantile_interval()],
#' found at some periods and interpolated. The delta method takes its place, and a note says so,
#' for over 20,000 continuous values, where the two agree, and for a custom family with no
#' `quantile`, whose profiles are slow. If so large a fit has no standard errors, the band has the
#' width of that for about 2,000 of its rows, weighted to stand for them all.
#'
#' @section Kinds of data:
#' Right-censored data, with or without delayed entry, are shown by the Kaplan-Meier estimate of
#' [survival::survfit()], and other censored data by Turnbull's estimate, which is `survfit()`'s
#' where that has one. Their variances set the width of the bands. A truncated fit is drawn within
#' its window, but its return levels are those of the whole law. Where sizes, or the windows of
#' exact values, differ by row, the fit is averaged over the rows. A boundary fit is drawn as the
#' law at its edge.
#'
#' Of a large sample, about 1,000 order statistics are drawn, the extremes among them. Heavy tails
#' get a logarithmic axis or, if they are not positive, one that is logarithmic far from the median.
#'
#' @inheritSection plot.yudo_distribution Plot data
#' @inheritParams plot.yudo_distribution
#' @param x A fit, or the result of [mle_compare()].
#' @param ... For a fit, more fits to the same data, whose names go in the legend. For a comparison,
#'   the other arguments of the method for a fit.
#' @param type A character vector of panels, from the table below.
#' @param periods A numeric vector of return periods above 1, whose range the return levels span.
#' @param level One number between 0 and 1: the confidence level of the return levels.
#' @param col A vector of colours, one for each fit.
#' @param main,xlab,ylab Titles: each a string or an expression. `xlab` names the values.
#' @param xlim,ylim Limits of the axes, each two numbers. With several panels, `xlim` is for the
#'   density and the tails, and `ylab` and `ylim` cannot be given.
#' @param best A whole number: how many of the best fits to draw.
#' @return The plot data of the one panel, or a list of them named by `type`, invisibly.
#' @examples
#' fit <- mle_gev(Nile)
#' plot(fit)
#' plot(fit, type = "return_level")
#' plot(mle_gamma(rivers), mle_lognormal(rivers), type = "density", xlab = "Length (miles)")
#' plot(mle_compare(precip, c("normal", "gamma", "weibull")))
#' @family plots
#' @export
plot.yudo_fit <- function(x, ..., type = c("density", "cdf", "qq", "pp"), log = NULL,
                          periods = NULL, level = 0.95, col = NULL, main = NULL, xlab = NULL,
                          ylab = NULL, xlim = NULL, ylim = NULL) {
  if (!has_distribution(x) && ...length() == 0 && missing(type)) {
    return(plot(likelihood(x), main = main, xlab = xlab, ylab = ylab, xlim = xlim, ylim = ylim))
  }
  fits <- check_fits(list(x, ...), names(formals(plot.yudo_fit)))
  if (length(type) == 1) {
    picture <- fit_picture(fits, type, log, periods, level, col, xlim)
    return(draw_picture(restyle(picture, main, xlab, ylab, ylim = ylim)))
  }
  if (length(type) == 0 || length(type) > 6 || !is.null(c(ylab, ylim))) {
    abort_input("Give one to six panels in `type`, and only one with `ylab` or `ylim`.")
  }
  scene <- fit_scene(fits, log, periods, level, col, xlim)
  if (!is.null(xlab)) scene$axis$title <- check_title(xlab, "xlab")
  pictures <- lapply(stats::setNames(nm = type), fit_panel, scene)
  pictures[-1] <- lapply(pictures[-1], without_fit_labels)
  heading <- if (is.null(main)) fits_title(fits) else check_title(main, "main")
  draw_pictures(pictures, heading, describe_data(x$model, x$nobs))
}

#' @rdname plot.yudo_fit
#' @export
plot.yudo_comparison <- function(x, ..., best = 4) with_best_fits(plot.yudo_fit, x, best, list(...))

# Calls `method` on the fits of the first rows, which the user may have sorted or chosen.
with_best_fits <- function(method, comparison, best, arguments) {
  fits <- Filter(is.list, attr(comparison, "fits")[comparison$family])
  if (length(fits) == 0) abort_input("The comparison holds no fit to draw.")
  fits <- utils::head(fits, check_count(best, "best", least = 1))
  do.call(method, c(unname(fits[1]), fits[-1], arguments), quote = TRUE)
}

# The fits, named for the legend.
check_fits <- function(fits, arguments) {
  given <- names_or_blanks(fits)
  for (k in seq_along(fits)) {
    fit <- fits[[k]]
    if (!inherits(fit, "yudo_fit")) abort_not_a_fit(fit, given[k], setdiff(arguments, "..."))
    if (!has_distribution(fit) || inherits(fit, "yudo_mvnormal_fit")) {
      abort_input("Fit ", k, " has no law of one variable to draw. Plot its likelihood().")
    }
    if (!have_same_data(fit$model, fits[[1]]$model)) {
      abort_input("Fit ", k, " is to other data than the first, so they cannot share a picture.")
    }
    if (model_spec(fit$model)$discrete != model_spec(fits[[1]]$model)$discrete) {
      abort_input("Fit ", k, " and the first are a mass and a density, which share no axis.")
    }
  }
  families <- vapply(fits, function(fit) model_spec(fit$model)$name, "")
  stats::setNames(fits, make.unique(ifelse(nzchar(given), given, families), " "))
}

abort_not_a_fit <- function(value, name, arguments) {
  abort_input(
    if (nzchar(name)) paste0("`", name, "`") else "An argument with no name", " is ",
    describe_value(value), ", but must be another fit. The other arguments are ",
    enumerate(arguments), ".", if (nzchar(name)) suggestion(name, arguments)
  )
}

fits_title <- function(fits) {
  if (length(fits) > 1) return(paste(length(fits), "fits compared"))
  law <- law_title(fitted_distribution(fits[[1]]))
  if (fits[[1]]$status == "boundary") paste0(names(fits), " at its edge: ", law) else law
}

# One legend of the fits serves a page. Each panel still names its own kind of data.
without_fit_labels <- function(picture) {
  for (k in which(names(picture$layers) == "fit")) picture$layers[[k]]["label"] <- list(NULL)
  picture
}

# One panel as a picture that stands alone.
fit_picture <- function(fits, type = "density", log = NULL, periods = NULL, level = 0.95,
                        col = NULL, xlim = NULL) {
  type <- check_choice(type, "type", fit_panel_types)
  of_values <- type %in% c("density", "cdf", "survival")
  picture <- fit_panel(type, fit_scene(fits, log, periods, level, col, if (of_values) xlim))
  picture$notes <- c(
    paste0(picture$main, ", ", describe_data(fits[[1]]$model, fits[[1]]$nobs)), picture$notes
  )
  restyle(picture, main = fits_title(fits), xlim = if (!of_values) xlim)
}

fit_panel_types <- c("density", "cdf", "survival", "qq", "pp", "return_level")

fit_panel <- function(type, scene) {
  switch(check_choice(type, "type", fit_panel_types),
    density = density_panel(scene),
    cdf = tail_panel(scene, "cdf"),
    survival = tail_panel(scene, "survival"),
    qq = qq_panel(scene),
    pp = pp_panel(scene),
    return_level = return_level_panel(scene)
  )
}

# What the panels share: the estimate from the data, each fit's seen law, and the axis of values.
fit_scene <- function(fits, log, periods, level, col, xlim) {
  model <- fits[[1]]$model
  rows <- model_rows(model)
  estimate <- empirical_law(rows, model_spec(model)$discrete)
  laws <- lapply(fits, function(fit) {
    if (!is.null(fit$model$size)) rows <- model_rows(fit$model)
    if (estimate$method != "Data") {
      # These estimates undo each row's truncation, as far as any row could be seen.
      rows$lower <- min(rows$lower)
      rows$upper <- max(rows$upper)
    }
    seen_law(fitted_distribution(fit), rows)
  })
  # Mass below a detection limit is still inside the support.
  least <- min(vapply(laws, function(law) law$support[1] - law$discrete, 0))
  if (estimate$steps$from[1] == -Inf) estimate$steps$from[1] <- least
  style <- series_style(length(fits))
  if (!is.null(col)) style$col <- rep_len(check_colours(col), length(fits))
  scene <- list(
    fits = fits, laws = laws, style = style, estimate = estimate, n = fits[[1]]$nobs,
    discrete = laws[[1]]$discrete, periods = periods, level = check_level(level), log = log,
    positions = plotting_positions(estimate, all(rows$weight == round(rows$weight)))
  )
  c(scene, list(axis = data_axis(scene, xlim)))
}

# The range of the data, without far outliers, and with some room for the fitted tails.
data_axis <- function(scene, xlim) {
  steps <- scene$estimate$steps
  seen <- scene$laws[[1]]
  seen$support <- range(lapply(scene$laws, `[[`, "support"))
  if (steps$from[1] > 0) seen$support[1] <- max(0, seen$support[1])
  log <- if (is.null(scene$log) && steps$to[1] <= 0) "" else scene$log
  quantile_at <- function(p) {
    q <- empirical_quantile(steps, p)
    if (seen$discrete) return(q)
    spare <- if (max(q) > min(q)) 0.25 * (max(q) - min(q)) else Inf
    wanted <- pmin(pmax(seen$quantile(c(0.02, 0.98)), min(q) - spare), max(q) + spare)
    replace(q, c(1, length(q)), range(q, wanted))
  }
  value_axis(quantile_at, seen, log, xlim, skew = 25, tail = 2e-4)
}
