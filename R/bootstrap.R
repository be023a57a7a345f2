#' Bootstrap a fit
#'
#' Draws many new samples like the data and fits each, in threaded C++. [set.seed()] fixes the
#' result for any number of threads. A long interactive run shows a progress bar.
#'
#' @section The new samples:
#' The nonparametric bootstrap draws whole rows with replacement, with their censoring, sizes and
#' truncation windows. A row of weight 3 is three rows, the order of the rows does not matter, and
#' fractional weights are refused. Fixed parameters stay fixed.
#'
#' The parametric bootstrap draws a value for each row from the fitted distribution, with that row's
#' size and inside its truncation window, for up to 1e8 rows. It then censors the values as the data
#' were censored:
#' * With censoring on one side, a censored row keeps its limit. An exact row draws one, beyond its
#'   value, from the product-limit estimate of the limits (the conditional bootstrap).
#' * With intervals that do not overlap, such as classes or two detection limits, a value that falls
#'   in one is recorded as that interval.
#' * Other intervals do not show how a new value would have been recorded, and are refused.
#'
#' @section Failed replicates:
#' A replicate with no maximum keeps its row, with `NA` estimates and the reason. `print()` and
#' `plot()` count such rows, and `confint()` says how many it had to leave out.
#'
#' @inheritParams confint.yudo_fit
#' @param fit A fit of a family, built in or custom.
#' @param times A whole number of replicates, from 1 to 1e7.
#' @param type A string: `"parametric"` or `"nonparametric"`. By default parametric, unless the data
#'   are censored.
#' @param seed `NULL` to draw from R's generator as it stands, or a whole number for [set.seed()],
#'   after which the generator is put back.
#' @param x The result of `mle_boot()`.
#' @param row.names,optional Ignored, as is `...` in `as.data.frame()` and `print()`.
#' @return A list of class `yudo_boot`. `as.data.frame()` gives a row for each replicate: the free
#'   parameters, `status` (`"interior"`, `"boundary"` or `"failed"`) and `reason`.
#'   [confint()][confint.yudo_boot] gives the intervals, and [plot()][plot.yudo_boot] a histogram
#'   for each parameter.
#' @examples
#' boot <- mle_boot(mle_weibull(precip), 500, seed = 1)
#' boot
#' confint(boot, level = 0.9)
#' plot(boot)
#'
#' # Any function of the parameters has its replicates too.
#' quantile(with(as.data.frame(boot), qweibull(0.1, shape, scale)), c(0.025, 0.975))
#' @seealso [sampling_distribution()] draws the samples from a known distribution.
#' @family intervals
#' @order 1
#' @export
mle_boot <- function(fit, times = 1000, type = NULL, ..., seed = NULL) {
  check_no_dots(...)
  check_fit_to_data(fit, "bootstrap")
  if (is.null(type)) type <- if (is_censored(fit$model)) "nonparametric" else "parametric"
  type <- check_choice(type, "type", c("parametric", "nonparametric"))
  fit <- check_whole_weights(fit, most = if (type == "parametric") largest_sample else 2^53)
  refit_replicates(fit, type, times, seed)
}

refit_replicates <- function(fit, type, times, seed) {
  bootstrap <- if (is_regression(fit$model)) cpp_regression_bootstrap else cpp_bootstrap
  run <- function(plan) c(bootstrap(fit, plan, type == "parametric"), seed = plan$seed)
  found <- run_replicates(times, seed, run)
  structure(
    c(
      list(fit = fit, type = type), read_replicates(found, names(fit$estimate)),
      list(reasons = found$reasons, seed = found$seed, format = format_version)
    ),
    class = "yudo_boot"
  )
}

# The core gives each replicate's estimates, their standard errors, and whether it is at a boundary.
read_replicates <- function(found, names) {
  count <- length(names)
  values <- matrix(found$values, ncol = 2 * count + 1, byrow = TRUE)
  status <- c("interior", "boundary")[values[, ncol(values)] + 1]
  status[found$failed] <- "failed"
  columns <- function(at) matrix(values[, at], nrow(values), dimnames = list(NULL, names))
  list(estimates = columns(seq_len(count)), se = columns(count + seq_len(count)), status = status)
}

# The same samples, fitted in another parameterisation.
refit_again <- function(boot, model) {
  plan <- list(times = length(boot$status), seed = boot$seed, report = function(done) NULL)
  again <- replace(boot$fit, c("model", "law"), list(model, fitted_distribution(boot$fit)))
  found <- cpp_bootstrap(again, plan, boot$type == "parametric")
  read_replicates(found, model_spec(model)$parameters)
}

# Calls run() with the plan that the core follows. A bar appears once a run proves to be long.
run_replicates <- function(times, seed, run, show_progress = interactive()) {
  times <- check_count(times, "times", least = 1, most = 1e7)
  started <- proc.time()[["elapsed"]]
  bar <- NULL
  on.exit(if (!is.null(bar)) close(bar))
  report <- function(done) {
    if (!show_progress || proc.time()[["elapsed"]] - started < 1) return()
    if (is.null(bar)) bar <<- utils::txtProgressBar(max = times, style = 3, file = stderr())
    utils::setTxtProgressBar(bar, done)
  }
  found <- run(list(times = times, seed = random_seed(seed), report = report))
  if (!is.null(bar)) report(times)
  found
}

# A column for each parameter of `parm`.
replicates_of <- function(boot, parm = NULL) {
  if (needs_other(boot$fit, parm)) return(replicates_across(boot, parm))
  chosen <- select_parameters(boot$fit, parm)
  columns <- Map(function(index, power) boot$estimates[, index]^power, chosen$index, chosen$power)
  stats::setNames(lapply(columns, unname), chosen$name)
}

#' @rdname mle_boot
#' @export
as.data.frame.yudo_boot <- function(x, row.names = NULL, optional = FALSE, ...) { # nolint
  replicates_table(x, NULL)
}

replicates_table <- function(boot, parm) {
  reason <- rep(NA_character_, length(boot$status))
  reason[boot$status == "failed"] <- boot$reasons
  columns <- c(replicates_of(boot, parm), list(status = boot$status, reason = reason))
  list2DF(stats::setNames(columns, make.unique(names(columns))))
}

failure_note <- function(boot) {
  gettextf(
    "%s of %s replicates failed.", format_count(length(boot$reasons)),
    format_count(length(boot$status))
  )
}

#' @rdname mle_boot
#' @param digits A whole number of significant digits to print.
#' @export
print.yudo_boot <- function(x, digits = 5, ...) {
  digits <- check_digits(digits)
  heading <- if (x$type == "parametric") {
    gettext("Parametric bootstrap of the %s fit to %s")
  } else {
    gettext("Nonparametric bootstrap of the %s fit to %s")
  }
  family <- family_label(model_spec(x$fit$model)$name)
  cat(sprintf(heading, family, describe_data(x$fit$model, x$fit$nobs)), "\n\n", sep = "")
  columns <- replicates_of(x)
  confidence <- check_confidence(0.95, "both", "adjusted")
  limits <- join_limits(Map(function(name, values) {
    none <- function(e) list(lower = NA, upper = NA, method = "none")
    tryCatch(bootstrap_limits(x, name, values, confidence), yudo_error = none)
  }, names(columns), columns))
  table <- interval_matrix(names(columns), limits, confidence)
  table <- cbind(coef(x$fit, complete = FALSE), vapply(columns, replicate_sd, 0), table)
  colnames(table)[1:2] <- c(gettext("Estimate"), gettext("Std. error"))
  print(table, digits = digits)
  writeLines(strwrap(likelihood_note(names(columns)[limits$method == "likelihood"])))
  print_failures(x)
  invisible(x)
}

replicate_sd <- function(values) {
  if (any(is.infinite(values))) Inf else stats::sd(values, na.rm = TRUE)
}

# How many replicates failed or reached a boundary, and the three commonest reasons for failing.
print_failures <- function(boot) {
  count <- sum(boot$status == "boundary")
  at_boundary <- if (count > 0) gettextf("%s reached a boundary.", format_count(count))
  writeLines(c("", paste(c(failure_note(boot), at_boundary), collapse = " ")))
  counts <- utils::head(sort(table(boot$reasons), decreasing = TRUE), 3)
  writeLines(strwrap(sprintf("%d: %s", counts, names(counts)), indent = 2, exdent = 4))
  if (sum(counts) < length(boot$reasons)) {
    cat("  ", gettext("as.data.frame() has the other reasons."), "\n", sep = "")
  }
}
