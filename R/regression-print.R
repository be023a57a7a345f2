# How a regression and its summary print.

#' @export
print.yudo_regression <- function(x, digits = 5, ...) {
  digits <- check_digits(digits)
  print_regression_heading(x)
  print_estimates(coefficient_table(with_aliased_shown(x)), digits)
  print_regression_notes(x)
  print_logs(gettext("Log-likelihood"), x$loglik, digits)
  invisible(x)
}

#' @export
print.yudo_regression_summary <- function(x, digits = 5, ...) {
  digits <- check_digits(digits)
  print_regression_heading(x$fit)
  table <- tests_of_zero(with_aliased_shown(x$fit))
  colnames(table)[1:3] <- c(gettext("Estimate"), gettext("Std. Error"), gettext("z value"))
  if (nrow(table) > 0) {
    writeLines(gettext("Coefficients:"))
    # printCoefmat() needs a finite estimate, from which to choose its digits.
    if (any(is.finite(table[, 1]))) stats::printCoefmat(table, digits, ...) else print(table)
    cat("\n")
  }
  print_regression_notes(x$fit)
  print_logs(gettext("Log-likelihood"), x$loglik, digits)
  print_logs(c("AIC", "BIC"), c(x$AIC, x$BIC), digits)
  invisible(x)
}

print_regression_heading <- function(fit) {
  family <- family_label(model_spec(fit$model)$name)
  data <- describe_data(fit$model, fit$nobs)
  writeLines(c(
    gettextf("Maximum-likelihood fit of the %s regression of %s", family, response_name(fit$model)),
    gettextf("Data: %s", data), describe_predictors(fit$model), ""
  ))
}

# "log(scale) ~ age + sex", for each predictor.
describe_predictors <- function(model) {
  unlist(lapply(model$regression$predictors, function(predictor) {
    strwrap(paste(predictor$label, "~", deparse1(predictor$terms[[2]])), indent = 2, exdent = 6)
  }))
}

logit_note <- function(model) {
  if (identical(model$family, "logistic") && length(model$x) > 0 && all(model$x %in% 0:1)) {
    gettext("This fits the logistic distribution. For a logistic regression, use mle_bernoulli().")
  }
}

print_regression_notes <- function(fit) {
  print_fixed(fit$model)
  regression <- fit$model$regression
  aliased <- regression$coefficients[regression$aliased]
  omitted <- if (is_chunked(fit$model)) fit$model$chunks$notes$omitted else length(fit$na.action)
  writeLines(strwrap(c(
    if (length(aliased) > 0) {
      gettextf("Aliased, since other columns can stand for them: %s.", toString(aliased))
    },
    if (omitted > 0) gettextf("Rows left out for missing values: %s.", format_count(omitted)),
    irregular_note(fit),
    if (fit$status == "boundary") gettextf("Boundary fit (%s).", fit$edge),
    if (anyNA(fit$estimate)) gettext("A coefficient that is NA makes no difference there."),
    logit_note(fit$model),
    higher_edge_note(fit)
  )))
}
