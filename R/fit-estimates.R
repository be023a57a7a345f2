#' Estimates, standard errors and the log-likelihood of a fit
#'
#' The methods of R's usual generics for a fit. [AIC()] and [BIC()] work through `logLik()`, whose
#' degrees of freedom are the number of free parameters, at a boundary too.
#'
#' The covariance is the inverse of the observed Fisher information, carried to another
#' parameterisation by the delta method. It is `NA` for a parameter that is on a boundary, or in
#' which the likelihood is not smooth. At a boundary, a parameter that no longer matters has the
#' estimate `NA`.
#'
#' A generic that has no meaning for a fit, such as [deviance()], gives an error that says what to
#' use instead. The same holds for yudo's other objects.
#'
#' @param object,x A fit.
#' @param parm A character vector of free parameters, in any parameterisation, or a numeric vector
#'   of their positions. By default, all of them in the family's default parameterisation. For the
#'   multivariate normal, `"mean"` and `"sigma"` stand for all their entries.
#' @param digits A whole number of significant digits to print, from 1 to 22.
#' @param ... Ignored, so that other packages can pass arguments such as `complete`.
#' @return `coef()` gives a named vector, `vcov()` a matrix, `logLik()` an object of class `logLik`
#'   and `nobs()` the total weight of the rows. `df.residual()` is that total less the number of
#'   free parameters. `weights()` gives the weights of the rows that are not missing, or `NULL` if
#'   there are none, and [na.action()] the rows that `na.rm` left out. `sigma()` gives the `sd` of a
#'   normal fit, whose divisor is n. `summary()` gives a list with the `coefficients`, their
#'   `correlation`, `loglik`, `AIC` and `BIC`.
#' @examples
#' fit <- mle_normal(ten_heights)
#' coef(fit)
#' coef(fit, "var")
#' vcov(fit, c("mean", "var"))
#' c(AIC(fit), BIC(fit), nobs(fit))
#' summary(fit)
#' @seealso [confint.yudo_fit()], [plot.yudo_fit()], [gof_test()]
#' @family fitting
#' @name fit_methods
NULL

# The `name`, `index`, `power`, `estimate` and `se` of each parameter that `parm` asks for.
select_parameters <- function(fit, parm) {
  if (is.null(fit$estimate)) fit <- with_entries(fit)
  chosen <- match_parm(parm, fit$model)
  first <- c(fit$estimate[chosen$index], use.names = FALSE)
  chosen$estimate <- first^chosen$power
  se <- c(fit$se[chosen$index], use.names = FALSE)
  second <- chosen$power != 1
  if (any(second)) se[second] <- abs(chosen$power * chosen$estimate * (se / first))[second]
  chosen$se <- se
  chosen
}

match_parm <- function(parm, model) {
  if (is.null(parm)) {
    index <- free_index(model)
    return(list(name = free_names(model), index = index, power = rep(1, length(index))))
  }
  if (is.numeric(parm)) {
    free <- free_names(model)
    rule <- paste("the fit has", count_of(length(free), "free parameter"))
    reject_first(parm, !parm %in% seq_along(free), "parm", rule)
    parm <- free[parm]
  }
  if (is_mvnormal(model$family) && is.character(parm)) parm <- expand_blocks(parm, model)
  c(list(name = parm), match_free(parm, model, "`parm`", every = FALSE))
}

correlation_of <- function(fit, chosen) {
  correlation <- if (is_mvnormal(fit$model$family)) {
    mvnormal_correlation(fit, chosen$index)
  } else {
    all <- matrix(fit$correlation, length(fit$estimate))
    all[chosen$index, chosen$index, drop = FALSE] * tcrossprod(sign(chosen$power))
  }
  dimnames(correlation) <- list(chosen$name, chosen$name)
  correlation
}

#' @rdname fit_methods
#' @importFrom stats coef
#' @export
coef.yudo_fit <- function(object, parm = NULL, ...) {
  if (is.null(object$estimate)) object <- with_entries(object)
  if (is.null(parm)) return(object$estimate[free_index(object$model)])
  if (needs_other(object, parm)) return(estimates_across(object, parm)$estimate)
  chosen <- select_parameters(object, parm)
  stats::setNames(chosen$estimate, chosen$name)
}

#' @rdname fit_methods
#' @importFrom stats vcov
#' @export
vcov.yudo_fit <- function(object, parm = NULL, ...) {
  if (needs_other(object, parm)) {
    found <- estimates_across(object, parm)
    return(found$correlation * tcrossprod(found$se))
  }
  chosen <- select_parameters(object, parm)
  correlation_of(object, chosen) * tcrossprod(chosen$se)
}

#' @rdname fit_methods
#' @importFrom stats logLik
#' @export
logLik.yudo_fit <- function(object, ...) {
  loglik <- object$loglik
  df <- length(free_index(object$model))
  attributes(loglik) <- list(df = df, nobs = object$nobs, class = "logLik")
  loglik
}

#' @rdname fit_methods
#' @importFrom stats nobs
#' @export
nobs.yudo_fit <- function(object, ...) object$nobs

#' @rdname fit_methods
#' @importFrom stats df.residual
#' @export
df.residual.yudo_fit <- function(object, ...) object$nobs - length(free_index(object$model))

#' @importFrom stats extractAIC
#' @export
extractAIC.yudo_fit <- function(fit, scale = 0, k = 2, ...) {
  c(length(free_index(fit$model)), stats::AIC(fit, k = k))
}

#' @rdname fit_methods
#' @importFrom stats weights
#' @export
weights.yudo_fit <- function(object, ...) {
  if (is_chunked(object$model) && !object$model$chunks$notes$weighted) return(NULL)
  omitted <- omitted_rows(check_has_rows(object$model))
  if (is.null(omitted)) object$model$weights else object$model$weights[-omitted]
}

#' @rdname fit_methods
#' @importFrom stats sigma
#' @export
sigma.yudo_fit <- function(object, ...) {
  if (is_mvnormal(object$model$family)) return(sqrt(diag(object$sigma)))
  if (!identical(object$model$family, "normal")) {
    abort_input(
      "sigma() is the standard deviation of a normal model, but this fit is of the ",
      model_spec(object$model)$name, " model. Use coef() for its parameters."
    )
  }
  object$estimate[["sd"]]
}

#' @rdname fit_methods
#' @export
summary.yudo_fit <- function(object, ...) {
  structure(
    list(
      fit = object,
      coefficients = coefficient_table(object),
      correlation = correlation_of(object, select_parameters(object, NULL)),
      loglik = object$loglik,
      AIC = stats::AIC(object),
      BIC = stats::BIC(object)
    ),
    class = "yudo_fit_summary"
  )
}

coefficient_table <- function(fit) {
  chosen <- select_parameters(fit, own_names(model_spec(fit$model), free_index(fit$model)))
  table <- cbind(Estimate = chosen$estimate, `Std. error` = chosen$se)
  rownames(table) <- chosen$name
  table
}

standard_errors <- function(fit, parm = NULL) {
  if (needs_other(fit, parm)) estimates_across(fit, parm)$se else select_parameters(fit, parm)$se
}

#' @export
coef.yudo_fit_summary <- function(object, ...) object$coefficients

#' @export
coef.yudo_boot <- function(object, parm = NULL, ...) coef(object$fit, parm, complete = FALSE)

#' @export
vcov.yudo_boot <- function(object, parm = NULL, ...) {
  stats::cov(do.call(cbind, replicates_of(object, parm)), use = "pairwise.complete.obs")
}

# The limits are found from the fit, and not read off the profile's few points.
#' @export
confint.yudo_profile <- function(object, parm = NULL, level = 0.95, ...) {
  check_no_dots(...)
  profiled <- unique(object[["parameter"]])
  if (is.null(profiled) || is.null(attr(object, "fit"))) {
    abort_input("`object` must be rows from profile(), with all their columns.")
  }
  if (is.numeric(parm)) {
    rule <- paste("the profile has", count_of(length(profiled), "parameter"))
    reject_first(parm, !parm %in% seq_along(profiled), "parm", rule)
    parm <- profiled[parm]
  }
  confint(attr(object, "fit"), if (is.null(parm)) profiled else parm, level, method = "profile")
}
