#' The sampling distribution of the maximum-likelihood estimates
#'
#' Draws many samples from a known distribution and fits its family to each. Since the true
#' parameters are known, the estimates show their own bias and standard error.
#'
#' This is the parametric bootstrap of [mle_boot()], with the true distribution in the place of a
#' fitted one, and its result works wherever that of `mle_boot()` does. A sample with no maximum
#' keeps its row, with `NA` estimates, and is left out of the summaries.
#'
#' Bias depends on the parameterisation: the estimate of a normal `var` is too small on average by
#' `var / n`, and that of `sd` by another share. So both are printed.
#'
#' @inheritParams mle_boot
#' @param d A [distribution()] of one variable.
#' @param n A whole number of observations in each sample, from 1 to 1e8.
#' @param times A whole number of samples, from 1 to 1e7.
#' @param ... For the pictures, [style arguments][yudo_plot_style]. Otherwise nothing.
#' @param fixed A named list of parameters that the fits take as known, as in [mle_fit()].
#' @param parm A character vector of free parameters, in any parameterisation.
#' @param level A number: the share of the estimates that the picture's title gives the range of.
#' @param object,x The result of `sampling_distribution()`.
#' @return A list of classes `yudo_sampling` and `yudo_boot`. `summary()` gives the matrix that is
#'   printed, with a row for each parameter: the `true` value, the `mean` of the estimates, their
#'   `bias`, the simulation's standard error in that bias (`bias_se`), and the estimates' standard
#'   deviation (`se`). `as.data.frame()` gives the estimates, `confint()` their central range, and
#'   `plot()` their histograms with the true values marked.
#' @examples
#' estimates <- sampling_distribution(distribution("normal", mean = 170, var = 25), 10, seed = 1)
#' estimates
#' plot(estimates, "var")
#' @family intervals
#' @export
sampling_distribution <- function(d, n, times = 1000, ..., fixed = NULL, seed = NULL) {
  check_no_dots(...)
  check_class(d, "d", "yudo_distribution", "distribution()")
  spec <- family_spec(d$family)
  if (spec$name == "point_mass") abort_input("`d` is a point mass, with nothing to estimate.")
  if (!is.null(d$components)) abort_input("`d` is an average of fits, and not of one family.")
  if (missing(n)) abort_missing("n")
  n <- check_count(n, "n", least = 1, most = largest_sample)
  check_sizes(d, n, "n")
  # The resampler reads only the rows' sizes and weights, so any possible value will do for `x`.
  rows <- max(1, length(d$size))
  x <- quantile(d, rep(0.5, rows))
  if (!spec$discrete && any(x %in% spec$support)) {
    abort("numeric", "Most values of ", format(d), " round to ", x[1], ", and cannot be fitted.")
  }
  model <- new_model(x, d$family, d$size, rep(n / rows, rows), d$window, fixed, FALSE)
  if (length(free_index(model)) == 0) {
    abort_input("Every parameter is fixed, so there is nothing to estimate.")
  }
  # The truth takes the place of the fit that a bootstrap starts from.
  true <- reparameterise(d, model_spec(model)$parameters)$parameters
  truth <- list(model = model, law = d, estimate = true, se = true * NA, nobs = n)
  estimates <- refit_replicates(truth, "parametric", times, seed)
  class(estimates) <- c("yudo_sampling", class(estimates))
  estimates
}

#' @rdname sampling_distribution
#' @export
summary.yudo_sampling <- function(object, parm = NULL, ...) {
  check_no_dots(...)
  model <- object$fit$model
  spec <- model_spec(model)
  if (is.null(parm)) parm <- union(own_names(spec, free_index(model)), names_as_typed(object))
  columns <- lapply(replicates_of(object, parm), function(values) values[!is.na(values)])
  true <- if (needs_other(object$fit, parm)) {
    c(parameter_reader(spec, parm)(object$fit$estimate))
  } else {
    select_parameters(object$fit, parm)$estimate
  }
  mean <- vapply(columns, mean, 0)
  se <- vapply(columns, replicate_sd, 0)
  cbind(true, mean, bias = mean - true, bias_se = se / sqrt(lengths(columns)), se)
}

#' @rdname sampling_distribution
#' @export
print.yudo_sampling <- function(x, digits = 4, ...) {
  digits <- check_digits(digits)
  writeLines(c(
    gettext("Sampling distribution of the maximum-likelihood estimates"), describe_samples(x)
  ))
  print_fixed(x$fit$model)
  cat("\n")
  table <- summary(x)
  colnames(table) <- c(
    gettext("True value"), gettext("Mean estimate"), gettext("Bias"),
    gettext("Monte Carlo error"), gettext("Std. error")
  )
  print(table, digits = digits)
  print_failures(x)
  invisible(x)
}

#' @rdname sampling_distribution
#' @export
as.data.frame.yudo_sampling <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint
  replicates_table(x, union(free_names(x$fit$model), names_as_typed(x)))
}

# The free parameters, under the names that the distribution was given.
names_as_typed <- function(estimates) {
  given <- names(estimates$fit$law$given)
  model <- reparameterise(estimates$fit$model, given)
  preferred_names(model_spec(model), given)[free_index(model)]
}

describe_samples <- function(estimates) {
  gettextf(
    "%s samples of size %s from %s", format_count(length(estimates$status)),
    format_count(estimates$fit$nobs), format(estimates$fit$law)
  )
}

#' @rdname sampling_distribution
#' @export
plot.yudo_sampling <- function(x, parm = NULL, level = 0.95, ...) {
  style <- plot_style(...)
  draw_picture(sampling_page(x, parm, level), style)
}

#' @rdname sampling_distribution
#' @exportS3Method ggplot2::autoplot
autoplot.yudo_sampling <- function(object, parm = NULL, level = 0.95, ...) { # nolint
  style <- plot_style(...)
  as_ggplot(sampling_page(object, parm, level), style)
}

# The bootstrap's histograms, but with lines at the true value and at the mean of the estimates.
sampling_page <- function(estimates, parm, level) {
  if (is.null(parm)) parm <- names_as_typed(estimates)
  columns <- replicates_of(estimates, parm)
  table <- summary(estimates, parm)
  limits <- percentile_limits(columns, check_level(level))
  panels <- lapply(stats::setNames(nm = names(columns)), function(name) {
    true <- stats::setNames(table[name, "true"], name)
    picture <- replicates_picture(columns[[name]], true, limits[name, ], level)
    picture$x$limits <- range(picture$x$limits, true[picture$x$scale != "log" | true > 0])
    picture$y$limits[2] <- 1.5 * max(picture$layers$replicates$data$y, 1)
    flag <- function(layer, at, share, col, lty, format) {
      if (!is.finite(at)) return(NULL)
      y <- axis_value(picture$y, share)
      digits <- digits_to_resolve(at, diff(picture$x$limits), least = 3)
      text <- sprintf(format, format_each(at, digits))
      c(
        new_layer("line", layer, list(x = at, y = c(0, y)), col, lty = lty, lwd = 3),
        new_layer("text", "label", list(x = at, y = y, text = text))
      )
    }
    picture$layers <- c(
      picture$layers["replicates"],
      flag("true", true[[1]], 0.94, plot_colours$density, 1, gettext("true value %s")),
      flag("mean", table[name, "mean"], 0.78, plot_colours$likelihood, 2, gettext("average %s"))
    )
    picture$y$title <- gettext("Samples")
    picture$notes <- c(picture$main, picture$notes)
    picture$main <- gettextf("bias %s", format(table[name, "bias"], digits = 3))
    picture
  })
  notes <- c(
    describe_samples(estimates), describe_fixed(estimates$fit$model, 4),
    if (length(estimates$reasons) > 0) failure_note(estimates)
  )
  new_page(panels, gettext("Sampling distribution of the estimates"), notes)
}
