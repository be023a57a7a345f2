# The coefficients of a regression. One that is aliased is held at 0 in the model, and shown as NA.

# The positions of the coefficients that coef() shows: all but those that the user fixed.
shown_index <- function(model) {
  if (is.null(model$held)) return(seq_along(model$regression$coefficients))
  sort(c(free_index(model), model$regression$aliased))
}

# The fit as the methods for any fit need it, if they are to show its aliased coefficients.
with_aliased_shown <- function(fit) {
  aliased <- fit$model$regression$aliased
  if (length(aliased) == 0) return(fit)
  fit$model$held[aliased] <- fit$estimate[aliased] <- fit$se[aliased] <- NA
  fit
}

#' @export
coef.yudo_regression <- function(object, parm = NULL, complete = TRUE, ...) {
  coef.yudo_fit(if (check_flag(complete, "complete")) with_aliased_shown(object) else object, parm)
}

#' @export
vcov.yudo_regression <- function(object, parm = NULL, complete = TRUE, ...) {
  vcov.yudo_fit(if (check_flag(complete, "complete")) with_aliased_shown(object) else object, parm)
}

#' Summaries of a regression
#'
#' `summary()` gives the Wald test of each coefficient against 0, as it does for a [glm()]. The
#' standard errors come from the observed information. With few rows or few events, the intervals of
#' [confint()][confint.yudo_fit] and the tests of [drop1()][regression_terms] are more accurate.
#'
#' The methods in [fit_methods] work too, with the coefficients as the parameters. `deviance()` is
#' minus twice the log-likelihood. It differs from that of a `glm()` by the term for the saturated
#' model, which most families lack. `sigma()` is the `sd` of a normal regression in which that is
#' constant. Its divisor is n.
#'
#' @param object A [regression].
#' @param ... Ignored.
#' @return `summary()` gives a list with the `coefficients`, their `correlation`, `loglik`, `AIC`
#'   and `BIC`. The others give a number.
#' @examples
#' summary(mle_negative_binomial(breaks ~ wool + tension, data = warpbreaks))
#' @family regressions
#' @export
summary.yudo_regression <- function(object, ...) {
  summary <- summary.yudo_fit(object)
  summary$coefficients <- tests_of_zero(object)
  class(summary) <- c("yudo_regression_summary", class(summary))
  summary
}

tests_of_zero <- function(fit) {
  table <- coefficient_table(fit)
  z <- table[, 1] / table[, 2]
  table <- cbind(table, z, 2 * stats::pnorm(-abs(z)))
  colnames(table) <- c("Estimate", "Std. Error", "z value", "Pr(>|z|)")
  table
}

#' @rdname summary.yudo_regression
#' @export
deviance.yudo_regression <- function(object, ...) -2 * object$loglik

#' @rdname summary.yudo_regression
#' @export
sigma.yudo_regression <- function(object, ...) {
  sd <- if (identical(object$model$family, "normal")) {
    parameters <- predict(object, type = "parameters")
    unique(parameters[[2]]^if (names(parameters)[2] == "var") 0.5 else 1)
  }
  if (length(sd) != 1) {
    abort_input(
      "sigma() is the standard deviation of a normal regression in which that is constant. Use ",
      "predict(type = \"parameters\") for each row's parameters."
    )
  }
  sd
}

#' @export
confint.yudo_regression <- function(object, parm = NULL, level = 0.95, ...) {
  asked <- match_parm(parm, with_aliased_shown(object)$model)
  known <- !asked$index %in% object$model$regression$aliased
  limits <- confint.yudo_fit(object, asked$name[known], level, ...)
  if (all(known)) return(limits)
  limits <- limits[match(asked$name, asked$name[known]), , drop = FALSE]
  rownames(limits) <- asked$name
  limits
}

# The `se` and `correlation` of the coefficients. At a boundary they are those of the limiting
# model, where a finite sum of infinite coefficients has a variance too.
limiting_uncertainty <- function(fit) if (is.null(fit$limit)) fit else fit$limit

# Their covariance, with 0 for any that is fixed or has no part in that model.
known_covariance <- function(fit) {
  known <- limiting_uncertainty(fit)
  covariance <- matrix(known$correlation, length(known$se)) * tcrossprod(known$se)
  replace(covariance, is.na(covariance), 0)
}

# For a predictor's aliased columns, combinations of all its columns that are 0 in the data.
null_vectors <- function(model, k) {
  own <- which(coefficient_owners(model$regression) == k)
  aliased <- own %in% model$regression$aliased
  vectors <- diag(length(own))[, aliased, drop = FALSE]
  free <- own %in% free_index(model)
  if (any(aliased) && any(free)) {
    x <- columns_in_use(model, model$regression$predictors[[k]])
    vectors[free, ] <- -qr.coef(qr(x[, free, drop = FALSE], tol = 0), x[, aliased, drop = FALSE])
  }
  vectors
}

# A model matrix without its rows of weight 0.
columns_in_use <- function(model, design) {
  x <- matrix_of(design, length(model$x))
  if (is.null(model$weights)) x else x[model$weights > 0, , drop = FALSE]
}
