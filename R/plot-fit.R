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
#' The band of a Q-Q or P-P plot holds each point with probability `level` if the first fit is the
#' true distribution, since an order statistic has a beta distribution. It takes no account of the
#' fitting, so it is only a guide: [gof_test()] is a test.
#'
#' The band of the return levels is the first fit's [quantile_interval()],
#' found at some periods and interpolated. The delta method takes its place, and a note says so,
#' for over 20,000 continuous values, where the two agree, and for a custom family with no
#' `quantile`, whose profiles are slow. If so large a fit has no standard errors, the band has the
#' width of that for about 2,000 of its rows, weighted to stand for them all.
#'
#' @section Kinds of data:
#' Right-censored data, with or without delayed entry, are shown by the Kaplan-Meier estimate of
#' [survival::survfit()], and other censored data by Turnbull's estimate, which is `survfit()`'s
#' where that has one. Their variances set the width of the bands. A truncated fit is drawn within
#' its window, but its return levels are those of the whole distribution. Where sizes, or the
#' windows of exact values, differ by row, the fit is averaged over the rows. A boundary fit is
#' drawn as its limiting distribution.
#'
#' Of a large sample, about 1,000 order statistics are drawn, the extremes among them. Heavy tails
#' get a logarithmic axis or, if they are not positive, are cut short with a note.
#'
#' @inheritSection yudo_plot_style Plot data
#' @inheritParams plot.yudo_distribution
#' @param x A fit, or the result of [mle_compare()].
#' @param ... For a fit, more fits to the same data, whose names go in the legend, and
#'   [style arguments][yudo_plot_style], such as `col` with a colour for each fit, or `xlab` to name
#'   the values. For a comparison, the other arguments of the method for a fit.
#' @param type A character vector of panels, from the table below.
#' @param periods A numeric vector of return periods above 1, whose range the return levels span.
#' @param level One number between 0 and 1: the confidence level of the bands.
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
                          periods = NULL, level = 0.95) {
  dots <- split_style(list(...))
  if (is_drawn_as_likelihood(x, dots, names(match.call()))) return(plot(likelihood(x), ...))
  page <- fit_page(x, dots, type, log, periods, if (!missing(level)) level)
  panels <- draw_picture(page, dots$style)
  invisible(if (length(panels) == 1) panels[[1]] else panels)
}

# A fit of a custom likelihood has no distribution to set against data.
is_drawn_as_likelihood <- function(fit, dots, given) {
  !has_distribution(fit) && length(dots$rest) == 0 &&
    !any(c("type", "log", "periods", "level") %in% given)
}

fit_page <- function(fit, dots, type, log, periods, level) {
  fits <- check_fits(c(list(fit), dots$rest), c("type", "log", "periods", "level", style_names))
  if (length(type) == 0 || length(type) > 6) abort_input("Give one to six panels in `type`.")
  type <- vapply(type, check_choice, "", "type", fit_panel_types, USE.NAMES = FALSE)
  lacks <- function(...) !any(c(...) %in% type)
  refuse_unused("periods", !is.null(periods) && lacks("return_level"), "no return level is drawn")
  refuse_unused("level", !is.null(level) && lacks("qq", "pp", "return_level"), "no band is drawn")
  refuse_unused("log", !is.null(log) && all(type == "pp"), "a P-P plot has no axis of values")
  xlim <- if (type[1] %in% c("density", "cdf", "survival")) dots$style$xlim
  scene <- fit_scene(fits, log, periods, if (is.null(level)) 0.95 else level, xlim)
  panels <- lapply(stats::setNames(nm = type), fit_panel, scene)
  panels[-1] <- lapply(panels[-1], without_fit_labels)
  notes <- if (length(fits) == 1) fit_notes(fit) else describe_data(fit$model, fit$nobs)
  new_page(panels, fits_title(fits), notes)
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
      abort_input("Fit ", k, " has no distribution of one variable to draw. Plot its likelihood().")
    }
    check_unchanged(fit)
    if (!have_same_data(fit$model, fits[[1]]$model)) {
      abort_input("Fit ", k, " is to other data than the first, so they cannot share a picture.")
    }
    if (model_spec(fit$model)$discrete != model_spec(fits[[1]]$model)$discrete) {
      abort_input("Fit ", k, " and the first are a mass and a density, which share no axis.")
    }
  }
  families <- vapply(fits, function(fit) model_spec(fit$model)$name, "")
  labels <- ifelse(nzchar(given) & given != families, given, vapply(families, family_label, ""))
  stats::setNames(fits, make.unique(labels, " "))
}

abort_not_a_fit <- function(value, name, arguments) {
  abort_input(
    if (nzchar(name)) paste0("`", name, "`") else "An argument with no name", " is ",
    describe_value(value), ", but must be another fit. The other arguments are ",
    enumerate(arguments), ".", if (nzchar(name)) suggestion(name, arguments)
  )
}

fits_title <- function(fits) {
  if (length(fits) > 1) return(gettextf("%s fits compared", format_count(length(fits))))
  fit <- fits[[1]]
  d <- fitted_distribution(fit)
  if (fit$status == "boundary") {
    return(gettextf("%s at its boundary: %s", names(fits), distribution_title(d)))
  }
  typed <- names(fit$model$typed)
  if (length(typed) > 0) d$given <- as_named(fit$estimate, model_spec(fit$model), typed)
  distribution_title(d)
}

# One legend of the fits serves a page. Each panel still names its own kind of data.
without_fit_labels <- function(picture) {
  for (k in which(names(picture$layers) == "fit")) picture$layers[[k]]["label"] <- list(NULL)
  picture
}

fit_panel_types <- c("density", "cdf", "survival", "qq", "pp", "return_level")

fit_panel <- function(type, scene) {
  switch(type,
    density = density_panel(scene),
    cdf = tail_panel(scene, "cdf"),
    survival = tail_panel(scene, "survival"),
    qq = qq_panel(scene),
    pp = pp_panel(scene),
    return_level = return_level_panel(scene)
  )
}

# What the panels share: the estimate from the data, each fit's distribution, and the x axis.
fit_scene <- function(fits, log, periods, level, xlim) {
  model <- fits[[1]]$model
  rows <- model_rows(model)
  estimate <- empirical_distribution(rows, model_spec(model)$discrete)
  distributions <- lapply(fits, function(fit) {
    if (!is.null(fit$model$size)) rows <- model_rows(fit$model)
    if (estimate$method != "Data") {
      # These estimates undo each row's truncation, as far as any row could be seen.
      rows$lower <- min(rows$lower)
      rows$upper <- max(rows$upper)
    }
    observed_distribution(fitted_distribution(fit), rows)
  })
  # Mass below a detection limit is still inside the support.
  least <- min(vapply(distributions, function(d) d$support[1] - d$discrete, 0))
  if (estimate$steps$from[1] == -Inf) estimate$steps$from[1] <- least
  style <- series_style(length(fits))
  level <- check_level(level)
  scene <- list(
    fits = fits, distributions = distributions, style = style, estimate = estimate, log = log,
    n = fits[[1]]$nobs, discrete = distributions[[1]]$discrete, periods = periods, level = level,
    positions = plotting_positions(estimate, all(rows$weight == round(rows$weight)), level)
  )
  c(scene, list(axis = data_axis(scene, xlim)))
}

# The range of the data, without far outliers, and with some room for the fitted tails.
data_axis <- function(scene, xlim) {
  steps <- scene$estimate$steps
  dist <- scene$distributions[[1]]
  dist$support <- range(lapply(scene$distributions, `[[`, "support"))
  if (steps$from[1] > 0) dist$support[1] <- max(0, dist$support[1])
  log <- if (is.null(scene$log) && steps$to[1] <= 0) "" else scene$log
  quantile_at <- function(p) {
    q <- empirical_quantile(steps, p)
    if (dist$discrete) return(q)
    spare <- if (max(q) > min(q)) 0.25 * (max(q) - min(q)) else Inf
    wanted <- pmin(pmax(dist$quantile(c(0.02, 0.98)), min(q) - spare), max(q) + spare)
    replace(q, c(1, length(q)), range(q, wanted))
  }
  value_axis(quantile_at, dist, log, xlim, skew = 25, tail = 2e-4)
}
