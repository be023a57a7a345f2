#' Plot fits against their data
#'
#' Draws one fit, several fits to the same data, the best of an [mle_compare()], or the fits of
#' several groups.
#'
#' @section The panels:
#' | `type` | shows |
#' | --- | --- |
#' | `"density"` | the fitted density over a histogram, or the fitted masses over the counts |
#' | `"cdf"`, `"survival"` | the fitted lower or upper tail over that of the data |
#' | `"qq"` | the data against the fitted quantiles |
#' | `"pp"` | the cdf of the data against the fitted cdf |
#' | `"probability"` | the data and the fit on probability paper |
#' | `"hazard"` | the fitted hazard, over that of the data in steps |
#' | `"return_level"` | the [return_level()] against the return period |
#'
#' The band of a Q-Q or P-P plot holds each point with probability `level` if the first fit is the
#' true distribution, since an order statistic has a beta distribution. It takes no account of the
#' fitting, so it is only a guide: [gof_test()] is a test.
#'
#' The other bands are the first fit's pointwise confidence intervals, as [predict()][fit_generics]
#' and [return_level()] give them by default. They are found at some points, and interpolated to
#' about 0.5%. For a family written in R, whose intervals can be slow, the `"survival"` panel has
#' one only if you give `level`. Rows with different sizes or windows have no one distribution, and
#' so no band.
#'
#' The probability paper is the usual one on which the first fit is straightest: Weibull paper for a
#' Weibull, and lognormal paper for a lognormal. Its vertical coordinate, for whatever you add, is
#' the standard quantile, such as `qnorm(p)`. Its `ylim` is two probabilities.
#'
#' An axis of values has the name of the variable, where the call shows one: `precip`, `d$time` or
#' `Surv(time, status)`. The fit keeps it as its attribute `variable`.
#'
#' @section Groups:
#' Fits to different data, or the rows of an [mle_by()], are overlaid with a colour for each: at
#' most 12. By default the panel is `"survival"` for censored data, and otherwise they are
#' `"density"` and `"cdf"`. If you give `level`, each group's band is drawn as a dotted outline.
#'
#' @section Kinds of data:
#' Right-censored data, with or without delayed entry, are shown by the Kaplan-Meier estimate, and
#' other censored data by Turnbull's estimate. Both agree with [survival::survfit()], where that has
#' one. Their variances set the width of the bands. A truncated fit is drawn within
#' its window, but its return levels are those of the whole distribution. Where sizes, or the
#' windows of exact values, differ by row, the fit is averaged over the rows. A boundary fit is
#' drawn as its limiting distribution.
#'
#' Of a large sample, about 1,000 order statistics are drawn, the extremes among them. Heavy tails
#' get a logarithmic axis or, if they are not positive, are cut short with a note.
#'
#' @inheritSection yudo_plot_style Plot data
#' @inheritParams plot.yudo_distribution
#' @param x A fit, or the result of [mle_compare()] or [mle_by()].
#' @param ... For a fit, more fits, whose names go in the legend, and
#'   [style arguments][yudo_plot_style], such as `col` with a colour for each fit, or `xlab` to name
#'   the values. For a table, the other arguments of the method for a fit.
#' @param type A character vector of panels, from the table below.
#' @param periods A numeric vector of return periods, whose range the return levels span.
#' @param per_year As for [return_level()]. Without it, the periods are in observations.
#' @param level One number between 0 and 1: the confidence level of the bands.
#' @param best A whole number: how many of the best fits to draw.
#' @return The plot data of the one panel, or a list of them named by `type`, invisibly.
#' @examples
#' fit <- mle_gev(Nile)
#' plot(fit)
#' plot(fit, type = "return_level")
#' plot(mle_gamma(rivers), mle_lognormal(rivers), type = "density", xlab = "Length (miles)")
#' plot(mle_weibull(rivers), type = c("probability", "hazard"))
#' plot(mle_by(chickwts$weight, chickwts$feed, "gamma"), type = "density")
#' plot(mle_compare(precip, c("normal", "gamma", "weibull")))
#' @family plots
#' @export
plot.yudo_fit <- function(x, ..., type = c("density", "cdf", "qq", "pp"), log = NULL,
                          periods = NULL, per_year = NULL, level = 0.95) {
  dots <- split_style(c(if (!missing(x)) list(x), list(...)))
  if (is_drawn_as_likelihood(dots, names(match.call()))) return(plot(likelihood(x), ...))
  if (missing(level)) level <- NULL
  settings <- list(log = log, periods = periods, per_year = per_year, level = level)
  panels <- draw_picture(fit_page(dots, type, !missing(type), settings), dots$style)
  invisible(if (length(panels) == 1) panels[[1]] else panels)
}

fit_page_arguments <- c("type", "log", "periods", "per_year", "level")

# A fit of a custom likelihood has no distribution to set against data.
is_drawn_as_likelihood <- function(dots, given) {
  length(dots$rest) == 1 && !has_distribution(dots$rest[[1]]) && !any(fit_page_arguments %in% given)
}

# `dots` has the fits, and `settings` the other arguments, each NULL unless it was given.
fit_page <- function(dots, type, is_chosen, settings) {
  fits <- check_fits(dots$rest, c(fit_page_arguments, style_names), may_differ = TRUE)
  by_group <- are_groups(fits)
  if (by_group && !is_chosen) {
    censored <- any(vapply(fits, function(fit) is_censored(fit$model), NA))
    type <- if (censored) "survival" else intersect(type, c("density", "cdf"))
  }
  type <- check_panels(type, settings)
  settings$xlim <- if (type[1] %in% c("density", "cdf", "survival", "hazard")) dots$style$xlim
  if (by_group) return(groups_page(fits, type, settings))
  panels <- lapply(stats::setNames(nm = type), fit_panel, scene_with(fits, settings))
  panels[-1] <- lapply(panels[-1], without_fit_labels)
  fit <- fits[[1]]
  notes <- if (length(fits) == 1) fit_notes(fit) else describe_data(fit$model, fit$nobs)
  new_page(panels, fits_title(fits), notes)
}

check_panels <- function(type, settings) {
  if (length(type) == 0 || length(type) > 8) abort_input("Give one to eight panels in `type`.")
  type <- vapply(type, check_choice, "", "type", fit_panel_types, USE.NAMES = FALSE)
  unused <- function(name, is_unused, reason) {
    refuse_unused(name, !is.null(settings[[name]]) && is_unused, reason)
  }
  unused("periods", !"return_level" %in% type, "no return level is drawn")
  unused("per_year", !"return_level" %in% type, "no return level is drawn")
  unused("level", all(type %in% c("density", "cdf")), "no band is drawn")
  unused("log", all(type == "pp"), "a P-P plot has no axis of values")
  type
}

scene_with <- function(fits, settings) {
  level <- if (is.null(settings$level)) 0.95 else settings$level
  scene <- fit_scene(fits, settings$log, settings$periods, level, settings$xlim)
  c(scene, list(per_year = settings$per_year, wants_bands = !is.null(settings$level)))
}

#' @rdname plot.yudo_fit
#' @export
plot.yudo_comparison <- function(x, ..., best = 4) with_best_fits(plot, x, best, list(...))

# Calls `method` on the fits of the first rows, which the user may have sorted or chosen.
with_best_fits <- function(method, comparison, best, arguments) {
  fits <- Filter(is.list, attr(comparison, "fits")[comparison$family])
  if (length(fits) == 0) abort_input("The comparison holds no fit to draw.")
  fits <- utils::head(fits, check_count(best, "best", least = 1))
  do.call(method, c(unname(fits[1]), fits[-1], arguments), quote = TRUE)
}

# The fits, named for the legend. Unless they `may_differ`, they are to the same data.
check_fits <- function(fits, arguments, class = "yudo_fit", may_differ = FALSE) {
  given <- names_or_blanks(fits)
  for (k in seq_along(fits)) {
    fit <- fits[[k]]
    if (!inherits(fit, "yudo_fit")) abort_not_a_fit(fit, given[k], setdiff(arguments, "..."))
    if (inherits(fit, "yudo_regression") != (class == "yudo_regression")) {
      abort_input("Of fit ", k, " and the first, only one has a formula, so they share no picture.")
    }
    if (!has_distribution(fit) || inherits(fit, "yudo_mvnormal_fit")) {
      abort_input("Fit ", k, " has no distribution of one variable to draw. Plot its likelihood().")
    }
    check_unchanged(fit)
    if (!may_differ && !have_same_data(fit$model, fits[[1]]$model)) {
      abort_input("Fit ", k, " is to other data than the first, so they cannot share a picture.")
    }
    if (model_spec(fit$model)$discrete != model_spec(fits[[1]]$model)$discrete) {
      abort_input("Fit ", k, " and the first are a mass and a density, which share no axis.")
    }
  }
  families <- vapply(fits, function(fit) model_spec(fit$model)$name, "")
  labels <- ifelse(nzchar(given) & given != families, given, vapply(families, family_label, ""))
  if (may_differ && are_groups(fits)) labels <- ifelse(nzchar(given), given, group_labels(fits))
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

fit_panel_types <- c(
  "density", "cdf", "survival", "qq", "pp", "probability", "hazard", "return_level"
)

fit_panel <- function(type, scene) {
  switch(type,
    density = density_panel(scene),
    cdf = tail_panel(scene, "cdf"),
    survival = tail_panel(scene, "survival"),
    qq = qq_panel(scene),
    pp = pp_panel(scene),
    probability = probability_panel(scene),
    hazard = hazard_panel(scene),
    return_level = return_level_panel(scene)
  )
}

# What the panels share: the estimate from the data, each fit's distribution, and the x axis.
fit_scene <- function(fits, log, periods, level, xlim) {
  model <- fits[[1]]$model
  spec <- model_spec(model)
  if (isTRUE(spec$circular)) model <- model_on_turn(model, fitted_distribution(fits[[1]]))
  overview <- cpp_overview(model)
  estimate <- empirical_distribution(model, overview)
  window <- c(overview$lower[1], overview$upper[2])
  # The estimates for censored data undo each row's truncation, as far as any row could be seen.
  has_windows <- estimate$method == "Data" &&
    any(overview$lower != window[1], overview$upper != window[2])
  distributions <- lapply(fits, function(fit) {
    observed_distribution(fitted_distribution(fit), sizes_and_windows(fit, window, has_windows))
  })
  # Mass below a detection limit is still inside the support.
  least <- min(vapply(distributions, function(d) d$support[1] - d$discrete, 0))
  if (estimate$steps$from[1] == -Inf) estimate$steps$from[1] <- least
  style <- series_style(length(fits))
  level <- check_level(level)
  scene <- list(
    fits = fits, distributions = distributions, style = style, estimate = estimate, log = log,
    n = fits[[1]]$nobs, discrete = distributions[[1]]$discrete, periods = periods, level = level,
    positions = plotting_positions(estimate, overview$has_whole_weights, level)
  )
  # The window that the data are drawn within, and whether every row has that distribution.
  scene$given <- check_given(window)
  scene$is_one_distribution <- !has_windows && !overview$sizes_differ
  scene$variable <- common_variable(fits)
  scene$axis <- data_axis(scene, xlim)
  if (!is.null(scene$variable)) scene$axis$title <- scene$variable
  scene
}

# Rows for observed_distribution(). They all get the one `window`, unless they keep their `own`.
sizes_and_windows <- function(fit, window, own) {
  size <- fit$model$size
  rows <- if (own || length(size) > 1) {
    model_rows(fit$model)
  } else {
    data.frame(size = round(c(size, NA)[1]), weight = 1)
  }
  if (!own) rows[c("lower", "upper")] <- as.list(window)
  rows
}

# The name that the fits' variables share, or NULL.
common_variable <- function(fits) {
  names <- unique(unlist(lapply(fits, attr, "variable")))
  if (is_string(names)) names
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
