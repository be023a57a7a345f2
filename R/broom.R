#' Results as data frames, with broom
#'
#' Methods for `tidy()`, `glance()` and `augment()`, which are registered when broom or generics
#' loads. `tidy()` also takes a comparison, a table from [anova()][anova.yudo_fit], a bootstrap, a
#' profile and a confidence region.
#'
#' @inheritParams mle_boot
#' @param x A fit.
#' @param conf.int A flag: whether to add the limits from [confint.yudo_fit()].
#' @param conf.level A number: their confidence level.
#' @param conf.method `NULL`, or a string: the `method` of [confint.yudo_fit()].
#' @param data `NULL`, or a data frame with a row for each row that was given to the fit.
#' @param newdata `NULL`, or other values at which to give `.density` and `.cdf`: a numeric vector,
#'   or a data frame of one column.
#' @param ... For `tidy()` of a fit, the `side` of [confint.yudo_fit()]. Others are ignored, as
#'   those generics require.
#' @return `tidy()` gives a data frame with a row for each free parameter: `term`, `estimate`,
#'   `std.error` and, if asked, `conf.low` and `conf.high`. `glance()` gives one row: `family`,
#'   `logLik`, `AIC`, `BIC`, `df`, `nobs` and `status`. `augment()` gives `data`, or else the
#'   values, with `.density`, `.cdf` and `.resid` from [residuals()], which are `NA` for a row that
#'   was left out. For truncated data all three are within the row's own window, and for `newdata`
#'   within the window that spans them all.
#'
#'   `tidy()` of a comparison has its columns, with `logLik` for `loglik`. `tidy()` of an `anova()`
#'   has `term`, which names the model, `npar`, `logLik`, `df`, `statistic` and `p.value`.
#' @examplesIf requireNamespace("generics")
#' fit <- mle_gamma(precip)
#' generics::tidy(fit, conf.int = TRUE)
#' generics::glance(fit)
#' head(generics::augment(fit))
#' generics::tidy(anova(mle_exponential(precip), fit))
#' @seealso [fit_sandwich] for the sandwich and lmtest packages, and [regression_ecosystem] for
#'   fits with a formula.
#' @family fitting
#' @name fit_ecosystem
NULL

# nolint start: object_name_linter.

#' @rdname fit_ecosystem
#' @exportS3Method generics::tidy
tidy.yudo_fit <- function(x, conf.int = FALSE, conf.level = 0.95, conf.method = NULL, ...) {
  limits <- tidy_limits(x, conf.int, conf.level, conf.method, list(...)$side)
  table_of_estimates(coef(x), standard_errors(x), limits)
}

#' @rdname fit_ecosystem
#' @exportS3Method generics::glance
glance.yudo_fit <- function(x, ...) {
  list2DF(list(
    family = model_spec(x$model)$name, logLik = x$loglik,
    AIC = stats::AIC(x), BIC = stats::BIC(x), df = attr(logLik(x), "df"), nobs = x$nobs,
    status = x$status
  ))
}

#' @rdname fit_ecosystem
#' @exportS3Method generics::augment
augment.yudo_fit <- function(x, data = NULL, newdata = NULL, ..., seed = NULL) {
  model <- check_fit_to_data(x, "residuals", "x")$model
  rows <- model_rows(model)
  if (!is.null(newdata)) {
    if (!is.null(data)) abort_input("Give `data` or `newdata`, but not both.")
    at <- check_doubles(newdata, "newdata", model$units)
    columns <- within_windows(distribution_at_size(x, NULL), at, min(rows$lower), max(rows$upper))
    if (!is.data.frame(newdata)) newdata <- data.frame(x = newdata)
    newdata[names(columns)] <- columns
    return(newdata)
  }
  if (is.null(data)) {
    data <- data.frame(x = model$x)
    if (!is.null(model$right)) data <- data.frame(left = model$x, right = model$right)
    for (name in intersect(c("size", "weights"), names(model))) data[[name]] <- model[[name]]
  }
  check_class(data, "data", "data.frame", "data.frame()")
  check_length(seq_len(nrow(data)), "data", length(model$x))
  position <- match(seq_len(nrow(data)), rows$row)
  exact <- ifelse(rows$from == rows$to, rows$from, NA_real_)
  columns <- within_windows(distribution(x), exact, rows$lower, rows$upper)
  data[names(columns)] <- lapply(columns, `[`, position)
  data$.resid <- residuals(x, seed = seed)[position]
  data
}

#' @exportS3Method generics::tidy
tidy.yudo_anova <- function(x, ...) {
  table <- plain_table(x, c(
    Parameters = "npar", Df = "df", Chisq = "statistic", `Pr(>Chisq)` = "p.value"
  ))
  table$term <- attr(x, "models")[as.integer(rownames(x))]
  table[order(names(table) != "term")]
}

#' @exportS3Method generics::tidy
tidy.yudo_comparison <- function(x, ...) plain_table(x, c(loglik = "logLik"))

#' @exportS3Method generics::tidy
tidy.yudo_profile <- function(x, ...) plain_table(x, c(parameter = "term"))

#' @exportS3Method generics::tidy
tidy.yudo_region <- function(x, ...) plain_table(x)

#' @exportS3Method generics::tidy
tidy.yudo_boot <- function(x, conf.int = FALSE, conf.level = 0.95, ...) {
  limits <- if (check_flag(conf.int, "conf.int")) confint(x, level = conf.level)
  table_of_estimates(coef(x), sqrt(diag(vcov(x))), limits)
}

#' @exportS3Method generics::tidy
tidy.yudo_sampling <- function(x, ...) {
  table <- summary(x)
  data.frame(term = rownames(table), table, row.names = NULL)
}

# nolint end

tidy_limits <- function(fit, wanted, level, method, side) {
  if (check_flag(wanted, "conf.int")) {
    do.call(confint, c(list(fit, level = level), method = method, side = side))
  }
}

table_of_estimates <- function(estimate, se, limits) {
  table <- list(
    term = as.character(names(estimate)), estimate = unname(estimate), std.error = unname(se)
  )
  if (!is.null(limits)) {
    table <- c(table, list(conf.low = unname(limits[, 1]), conf.high = unname(limits[, 2])))
  }
  list2DF(table)
}

# A data frame without yudo's class and attributes. `new_names` are named by the old ones.
plain_table <- function(x, new_names = NULL) {
  table <- list2DF(lapply(x, identity))
  renamed <- names(table) %in% names(new_names)
  names(table)[renamed] <- new_names[names(table)[renamed]]
  table
}
