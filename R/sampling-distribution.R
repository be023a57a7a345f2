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
#' @param ... Nothing: a misspelt argument is an error.
#' @param fixed A named list of parameters that the fits take as known, as in [mle_fit()].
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
  if (family_spec(d$family)$name == "point_mass") {
    abort_input("`d` is a point mass, which has no parameter to estimate.")
  }
  if (missing(n)) abort_missing("n")
  n <- check_count(n, "n", least = 1, most = largest_sample)
  check_sizes(d, n, "n")
  # The resampler reads only the rows' sizes and weights, so any possible value will do for `x`.
  rows <- max(1, length(d$size))
  x <- quantile(d, rep(0.5, rows))
  model <- new_model(x, d$family, d$size, rep(n / rows, rows), NULL, fixed, FALSE)
  if (length(free_index(model)) == 0) {
    abort_input("Every parameter is fixed, so there is nothing to estimate.")
  }
  truth <- list(model = model, law = d, estimate = d$parameters, se = d$parameters * NA, nobs = n)
  estimates <- refit_replicates(truth, "parametric", times, seed)
  class(estimates) <- c("yudo_sampling", class(estimates))
  estimates
}

#' @rdname sampling_distribution
#' @export
summary.yudo_sampling <- function(object, parm = NULL, ...) {
  check_no_dots(...)
  model <- object$fit$model
  if (is.null(parm)) parm <- spellings_of(model_spec(model), free_index(model))
  columns <- lapply(replicates_of(object, parm), function(values) values[!is.na(values)])
  true <- select_parameters(object$fit, parm)$estimate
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

describe_samples <- function(estimates) {
  gettextf(
    "%s samples of size %s from %s", format_count(length(estimates$status)),
    format_count(estimates$fit$nobs), format(estimates$fit$law)
  )
}
