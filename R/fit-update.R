#' Fit again with some arguments changed
#'
#' A fit holds its own data, so `update()` does not need the variables that made it, and works in
#' another session.
#'
#' @param object A fit.
#' @param ... Any of `x`, `family`, `size`, `weights`, `truncation`, `fixed` and `na.rm`, by name,
#'   as for [mle_fit()]. Each replaces the fit's own, and `NULL` removes it. With a new `x`, give
#'   again whichever of `size`, `weights` and `truncation` had a value for each row. For a custom
#'   likelihood, only `fixed`.
#' @return A fit.
#' @examples
#' fit <- mle_weibull(precip)
#' update(fit, family = "gamma")
#' update(fit, fixed = list(shape = 3))
#' update(fit, x = precip[precip > 10], truncation = c(10, Inf))
#' @family fitting
#' @importFrom stats update
#' @export
update.yudo_fit <- function(object, ...) {
  changes <- list(...)
  model <- check_fit(object, "update", "object")$model
  allowed <- if (has_distribution(object)) setdiff(names(formals(mle_fit)), "...") else "fixed"
  given <- names_or_blanks(changes)
  wrong <- given[!given %in% allowed | duplicated(given)]
  if (length(wrong) > 0) {
    abort_input(
      "Name each change once, from ", enumerate(allowed, "or"), ".",
      if (nzchar(wrong[1])) paste0(" It has `", wrong[1], "`.", suggestion(wrong[1], allowed))
    )
  }
  if (!has_distribution(object)) {
    model$held <- NULL
    if (!"fixed" %in% given) return(object)
    return(cpp_fit(if (is.null(changes$fixed)) model else fix_parameters(model, changes$fixed)))
  }
  arguments <- arguments_of(model)
  by_row <- c(
    size = length(model$size) > 1, weights = !is.null(model$weights),
    truncation = NROW(arguments$truncation) > 1
  )
  stale <- setdiff(names(which(by_row)), given)
  if ("x" %in% given && length(stale) > 0) {
    abort_input("The fit has `", stale[1], "` for each row of its own `x`. Give it again, or NULL.")
  }
  if ("family" %in% given && !family_spec(check_family(changes$family))$sized) {
    arguments$size <- NULL
  }
  arguments[given] <- changes
  do.call(mle_fit, arguments, quote = TRUE)
}

# Arguments with which mle_fit() would make this model.
arguments_of <- function(model) {
  list(
    x = if (is.null(model$right)) model$x else list2DF(list(left = model$x, right = model$right)),
    family = model$family,
    size = model$size,
    weights = model$weights,
    truncation = if (!is.null(model$lower)) cbind(model$lower, model$upper),
    fixed = if (!is.null(model$held)) as.list(fixed_values(model)),
    na.rm = isTRUE(model$skip_missing)
  )
}
