# The coefficients of a regression. One that is aliased is held at 0 in the model, and shown as NA.

# The positions of the coefficients that coef() shows: all but those that the user fixed.
shown_index <- function(model) {
  if (is.null(model$held)) return(seq_along(model$regression$coefficients))
  sort(c(free_index(model), model$regression$aliased))
}

# The fit as the methods for any fit need it, if they are to show its aliased coefficients.
with_aliased_shown <- function(fit) {
  aliased <- fit$model$regression$aliased
  if (is.null(aliased)) return(fit)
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
