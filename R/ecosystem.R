#' Fits in broom, sandwich, lmtest and dplyr
#'
#' Methods for other packages' generics, which are registered when those packages load.
#' `lmtest::lrtest()` and `lmtest::coeftest()` work through [logLik()], [coef()] and [vcov()].
#' `lmtest::waldtest()` takes a held parameter to be 0, whatever its value: use [anova()].
#'
#' `estfun()` gives each observation's score, exactly for a built-in family, and `bread()` the
#' covariance times the number of those rows, so `sandwich::sandwich()` gives the covariance that
#' holds if the family is wrong. A row of weight 3 appears three times, up to 1e8 rows in all. If
#' any weight is a fraction, each row appears once, times the square root of its weight, which gives
#' the same sandwich. Both need an interior fit whose free parameters are all regular.
#'
#' @inheritParams mle_boot
#' @param x A fit.
#' @param conf.int A flag: whether to add the limits from [confint.yudo_fit()].
#' @param conf.level A number: their confidence level.
#' @param conf.method A string: `"profile"` or `"wald"`.
#' @param data `NULL`, or a data frame with a row for each row that was given to the fit.
#' @param newdata `NULL`, or other values at which to give `.density` and `.cdf`: a numeric vector,
#'   or a data frame of one column.
#' @param ... Ignored, as those generics require.
#' @return `tidy()` gives a data frame with a row for each free parameter: `term`, `estimate`,
#'   `std.error` and, if asked, `conf.low` and `conf.high`. `glance()` gives one row: `family`,
#'   `logLik`, `AIC`, `BIC`, `df`, `nobs` and `status`. `augment()` gives `data`, or else the
#'   values, with `.density` and `.cdf` from [predict()] and `.resid` from [residuals()], which are
#'   `NA` for a row that was left out. `estfun()` and `bread()` give matrices.
#' @examplesIf requireNamespace("generics") && requireNamespace("sandwich")
#' fit <- mle_gamma(precip)
#' generics::tidy(fit, conf.int = TRUE)
#' generics::glance(fit)
#' head(generics::augment(fit))
#' sandwich::sandwich(fit)
#' @family fitting
#' @name fit_ecosystem
NULL

# nolint start: object_name_linter.

#' @rdname fit_ecosystem
#' @exportS3Method generics::tidy
tidy.yudo_fit <- function(x, conf.int = FALSE, conf.level = 0.95, conf.method = "profile", ...) {
  estimate <- coef(x)
  table <- list(
    term = as.character(names(estimate)), estimate = unname(estimate),
    std.error = unname(standard_errors(x))
  )
  if (check_flag(conf.int, "conf.int")) {
    limits <- unname(confint(x, level = conf.level, method = conf.method))
    table <- c(table, list(conf.low = limits[, 1], conf.high = limits[, 2]))
  }
  list2DF(table)
}

#' @rdname fit_ecosystem
#' @exportS3Method generics::glance
glance.yudo_fit <- function(x, ...) {
  family <- x$model$family
  list2DF(list(
    family = if (is.character(family)) family else family$name, logLik = x$loglik,
    AIC = stats::AIC(x), BIC = stats::BIC(x), df = attr(logLik(x), "df"), nobs = x$nobs,
    status = x$status
  ))
}

#' @rdname fit_ecosystem
#' @exportS3Method generics::augment
augment.yudo_fit <- function(x, data = NULL, newdata = NULL, ..., seed = NULL) {
  model <- check_fit_to_data(x, "residuals", "x")$model
  if (!is.null(newdata)) {
    if (!is.null(data)) abort_input("Give `data` or `newdata`, but not both.")
    columns <- list(.density = predict(x, newdata), .cdf = predict(x, newdata, "cdf"))
    return(cbind(if (is.data.frame(newdata)) newdata else data.frame(x = newdata), columns))
  }
  if (is.null(data)) {
    data <- arguments_of(model)$x
    if (!is.data.frame(data)) data <- data.frame(x = data)
    for (name in intersect(c("size", "weights"), names(model))) data[[name]] <- model[[name]]
  }
  check_class(data, "data", "data.frame", "data.frame()")
  check_length(seq_len(nrow(data)), "data", length(model$x))
  position <- match(seq_len(nrow(data)), model_rows(model)$row)
  data$.density <- predict(x)[position]
  data$.cdf <- predict(x, type = "cdf")[position]
  data$.resid <- residuals(x, seed = seed)[position]
  data
}

#' @rdname fit_ecosystem
#' @exportS3Method sandwich::estfun
estfun.yudo_fit <- function(x, ...) {
  layout <- score_layout(x)
  free <- free_index(x$model)
  scores <- vapply(free, function(index) {
    rep.int(cpp_row_scores(x, index, x$se[[index]]) * layout$factor, layout$repeats)
  }, numeric(sum(layout$repeats)))
  matrix(scores, ncol = length(free), dimnames = list(NULL, free_names(x$model)))
}

#' @rdname fit_ecosystem
#' @exportS3Method sandwich::bread
bread.yudo_fit <- function(x, ...) sum(score_layout(x)$repeats) * vcov(x)

# nolint end

# How often estfun() repeats each row's score, and the factor that it puts on it.
score_layout <- function(fit) {
  se <- standard_errors(check_fit_to_data(fit, "score for each row", "x"))
  if (fit$status == "boundary" || anyNA(se) || length(se) == 0) {
    abort_input(
      "A sandwich needs an interior fit whose free parameters all have standard errors. Hold the ",
      "others with `fixed`, or use mle_boot(type = \"nonparametric\")."
    )
  }
  weights <- model_rows(fit$model)$weight
  if (all(weights == floor(weights)) && fit$nobs <= largest_sample) {
    return(list(repeats = weights, factor = 1))
  }
  list(repeats = rep(1, length(weights)), factor = sqrt(weights))
}
