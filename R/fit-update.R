#' Fit again with some arguments changed
#'
#' A fit holds its own data, so `update()` does not need the variables that made it, and works in
#' another session.
#'
#' @param object A fit.
#' @param ... Any arguments of the fit, such as `x`, `family`, `fixed` or `threshold`, by name,
#'   as for [mle_fit()]. Each replaces the fit's own, and `NULL` removes it. Delayed entry belongs
#'   to `x`, so a change of `truncation` keeps it. With a new `x`, give again whichever of `size`,
#'   `weights` and `truncation` had a value for each row. For a custom likelihood, only `fixed`.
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
  if (!is_mvnormal(object$model$family)) check_fit(object, "update", "object")
  model <- object$model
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
    return(fit_model(if (is.null(changes$fixed)) model else fix_parameters(model, changes$fixed)))
  }
  arguments <- arguments_of(model)
  if ("family" %in% given) {
    family <- check_family(changes$family)
    if (is_mvnormal(family) || !family_spec(family)$sized) arguments$size <- NULL
  }
  if ("x" %in% given) check_still_apply(arguments[!names(arguments) %in% given], model, changes$x)
  arguments[given] <- changes
  do.call(mle_fit, arguments, quote = TRUE)
}

# The arguments that are `kept` must mean the same for the new data `x` as they did for the old.
check_still_apply <- function(kept, model, x) {
  by_row <- c(
    size = length(kept$size) > 1, weights = !is.null(kept$weights),
    truncation = NROW(kept$truncation) > 1, resolution = length(kept$resolution) > 1
  )
  if (any(by_row)) {
    abort_input(
      "The fit has `", names(which(by_row))[1], "` for each row of its own `x`. Give it again, or ",
      "NULL."
    )
  }
  if (is.null(kept$fixed) || is.null(model$units)) return(invisible())
  unit <- if (is_mvnormal(model$family)) {
    column_units(x)
  } else {
    read_observations(x, model_spec(model))$units
  }
  if (!is.null(unit) && !identical(unit, model$units)) {
    abort_input("The new `x` has other units than the fit's own. Give `fixed` again, or NULL.")
  }
}

# Arguments with which mle_fit() would make this model.
arguments_of <- function(model) {
  if (is_mvnormal(model$family)) {
    return(list(
      x = if (is_chunked(model)) model$chunks$source else with_column_units(model$x, model$units),
      family = "mvnormal", weights = model$weights, fixed = model$fixed,
      na.rm = isTRUE(model$chunks$settings$na.rm)
    ))
  }
  fixed <- if (!is.null(model$held)) as.list(fixed_as_typed(model))
  if (is_chunked(model)) {
    return(c(list(x = model$chunks$source, fixed = fixed), model$chunks$settings))
  }
  model <- with_entry_apart(as_given(model))
  list(
    x = observations_of(model),
    family = default_family(model),
    size = model$size,
    weights = model$weights,
    truncation = truncation_of(model),
    fixed = fixed,
    na.rm = isTRUE(model$skip_missing),
    resolution = model$resolution,
    threshold = model$threshold
  )
}
