#' Test the terms of a regression
#'
#' Likelihood-ratio tests of the terms in one formula, each from a new fit to the same rows.
#' `drop1()` leaves out each term in turn, and `add1()` adds each. [step()] uses them to choose the
#' terms of the main formula. `anova()` of one regression adds its terms in order.
#'
#' `anova()` of several fits, with or without formulas, tests each against the next larger one as
#' [anova.yudo_fit()] does. Each of the smaller fit's predictors must be one that the larger can
#' make, in the same family or in one that contains it. A test at an edge of the family, such as a
#' Poisson against a negative binomial, is refused if the parameter at that edge has covariates,
#' since those have no meaning in the smaller model.
#'
#' @inheritParams update.yudo_regression
#' @param object A [regression].
#' @param scope A formula, or a character vector of terms. By default `drop1()` takes every term
#'   that is part of no interaction. It never drops one that has a fixed coefficient.
#' @param test A string: `"Chisq"` or `"LRT"`, which are the same test, or except for `anova()`,
#'   `"none"`.
#' @param k A number: the penalty for each coefficient in the column `AIC`.
#' @param ... For `anova()`, more fits. Otherwise ignored.
#' @return A data frame of class `anova`, with a row for each term.
#' @examples
#' fit <- mle_poisson(breaks ~ wool + tension, data = warpbreaks)
#' drop1(fit, test = "LRT")
#' add1(fit, ~ wool * tension, test = "LRT")
#' anova(fit, update(fit, family = "negative_binomial"))
#' formula(step(mle_normal(mpg ~ wt + hp + drat, data = mtcars), trace = 0))
#' @family regressions
#' @name regression_terms
NULL

#' @rdname regression_terms
#' @importFrom stats drop1
#' @export
drop1.yudo_regression <- function(object, scope, ..., test = "none", k = 2, parameter = NULL) {
  terms <- stats::terms(object, parameter = parameter)
  labels <- attr(terms, "term.labels")
  if (missing(scope)) {
    scope <- stats::drop.scope(terms)
  } else if (!is.character(scope)) {
    scope <- attr(stats::terms(updated_terms(terms, scope)), "term.labels")
  }
  unknown <- setdiff(scope, labels)
  if (length(unknown) > 0) abort_input("`", unknown[1], "` in `scope` is not a term of the fit.")
  scope <- setdiff(scope, fixed_terms(object$model, parameter))
  fits <- lapply(scope, function(term) refit_with(object, parameter, "-", term))
  terms_table(object, stats::setNames(fits, scope), -1, test, k, "Single term deletions")
}

#' @rdname regression_terms
#' @importFrom stats add1
#' @export
add1.yudo_regression <- function(object, scope, ..., test = "none", k = 2, parameter = NULL) {
  if (missing(scope)) abort_missing("scope")
  caller <- if (is_formula(scope)) environment(scope) else users_frame(sys.parent())
  if (!is.character(scope)) {
    terms <- stats::terms(object, parameter = parameter)
    scope <- evaluated(stats::add.scope(terms, updated_terms(terms, scope)), "`scope`")
  }
  if (length(scope) == 0) abort_input("`scope` has no term that can be added.")
  fits <- lapply(scope, function(term) refit_with(object, parameter, "+", term, caller))
  terms_table(object, stats::setNames(fits, scope), 1, test, k, "Single term additions")
}

updated_terms <- function(terms, scope) {
  evaluated(stats::update.formula(stats::formula(terms), scope), "`scope`")
}

fixed_terms <- function(model, parameter) {
  k <- predictor_index(model, parameter)
  predictor <- model$regression$predictors[[k]]
  own <- which(coefficient_owners(model$regression) == k)
  fixed <- !own %in% shown_index(model)
  if (!any(fixed)) return(NULL)
  attr(predictor$terms, "term.labels")[attr(matrix_of(predictor, length(model$x)), "assign")[fixed]]
}

# A fit to the same rows, with the terms that have these labels added or removed.
refit_with <- function(fit, parameter, operator, labels, caller = NULL) {
  right <- quote(.)
  for (label in labels) right <- call(operator, right, evaluated(str2lang(label), "`scope`"))
  predictor <- predictor_of(fit$model, parameter)
  left <- if (is.null(parameter) || predictor$main) quote(.) else as.name(predictor$name)
  regression <- fit$model$regression
  recipe <- regression$recipe
  recipe$by_row$subset <- if (is_chunked(fit$model)) rows_in_use_of(fit$model) else regression$rows
  if (is.null(caller)) caller <- parent.env(recipe$env)
  recipe <- revise(recipe, list(stats::as.formula(call("~", left, right), caller)), caller)
  model <- regression_model(recipe)
  same <- if (is_chunked(model)) have_same_data else function(a, b) length(a$x) == length(b$x)
  if (!same(model, fit$model)) {
    abort_input(
      "`", labels[1], "` is missing in some of the fit's rows, so the two fits would be to ",
      "different data. Leave those rows out with `subset`."
    )
  }
  fit_model(model)
}

count_free <- function(fit) length(free_index(fit$model))

# As drop1() and add1() give it. `direction` is 1 if the `others` are the larger.
terms_table <- function(fit, others, direction, test, k, title) {
  test <- check_choice(test, "test", c("none", "Chisq", "LRT"))
  if (!is_number(k)) abort_input("`k` is ", describe_value(k), ", but must be one number.")
  fits <- c(list(`<none>` = fit), others)
  counts <- vapply(fits, count_free, 1)
  logs <- vapply(fits, `[[`, 1, "loglik")
  table <- data.frame(Df = c(NA, direction * (counts[-1] - counts[1])), AIC = k * counts - 2 * logs)
  rownames(table) <- names(fits)
  if (test != "none") {
    table$LRT <- c(NA, pmax(0, 2 * direction * (logs[-1] - logs[1])))
    table$`Pr(>Chi)` <- chi_squared_p(table$LRT, table$Df)
  }
  heading <- c(title, "\nModel:", describe_model(fit))
  structure(table, heading = heading, class = c("anova", "data.frame"))
}

chi_squared_p <- function(statistic, df) {
  stats::pchisq(statistic, replace(df, df <= 0, NA), lower.tail = FALSE)
}

#' @rdname regression_terms
#' @export
anova.yudo_regression <- function(object, ..., test = "Chisq", parameter = NULL) {
  if (...length() > 0) return(anova.yudo_fit(object, ..., test = test))
  check_choice(test, "test", c("Chisq", "LRT"))
  labels <- attr(stats::terms(object, parameter = parameter), "term.labels")
  labels <- setdiff(labels, fixed_terms(object$model, parameter))
  fits <- lapply(seq_along(labels), function(k) {
    refit_with(object, parameter, "-", labels[k:length(labels)])
  })
  fits <- c(fits, list(object))
  table <- data.frame(
    Parameters = vapply(fits, count_free, 1), logLik = vapply(fits, `[[`, 1, "loglik"),
    row.names = c("NULL", labels)
  )
  table$Df <- c(NA, diff(table$Parameters))
  table$Chisq <- c(NA, pmax(0, 2 * diff(table$logLik)))
  table$`Pr(>Chisq)` <- chi_squared_p(table$Chisq, table$Df)
  heading <- c(
    "Likelihood-ratio tests of terms, added in order\n", paste("Model:", describe_model(object)), ""
  )
  class(table) <- c("yudo_anova", "anova", "data.frame")
  structure(table, heading = heading, models = rownames(table))
}
