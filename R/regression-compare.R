# mle_compare() of a formula. The main formula drives each candidate's own main parameter.

# A function that makes a candidate's model, with the formulas and links that it has parameters for.
regression_maker <- function(recipe) {
  function(family, fixed = NULL, above = NULL) {
    own <- parameter_names(family_spec(family))
    is_own <- vapply(recipe$formulas, function(formula) deparse1(formula[[2]]) %in% own, NA)
    recipe$formulas <- recipe$formulas[is_own | seq_along(is_own) == 1]
    recipe$link <- recipe$link[names_or_blanks(recipe$link) %in% c(own, "")]
    recipe[c("fixed", "threshold")] <- list(fixed, above)
    regression_model(with_family(recipe, family))
  }
}

has_trials <- function(recipe) {
  response <- evaluate_response(recipe)[[1]]
  !is.null(recipe$by_row$size) || is.factor(response) || is.logical(response) ||
    is_successes_and_failures(response) ||
    is.numeric(response) && is.null(dim(response)) && !has_chunks(recipe) &&
      all(response %in% c(0, 1, NA))
}

# Whether a family can have the covariates of a model's main formula.
suits_formula <- function(spec, model) {
  if (!is_regression(model) || is_constant(model$regression$recipe$formulas[[1]])) return(TRUE)
  main <- main_parameter(spec)
  if (!nzchar(main)) return(FALSE)
  home <- parameterisation_with(spec, main)
  home$regular[match_parameters(main, home, "`x`")$index]
}

check_formulas_are_used <- function(recipe, families) {
  candidates <- registry$.candidates
  if (!is.null(families)) candidates <- check_candidates(families, NULL, NULL)
  known <- unlist(lapply(candidates, function(family) parameter_names(family_spec(family))))
  named <- c(vapply(recipe$formulas[-1], function(f) deparse1(f[[2]]), ""), names(recipe$link))
  unknown <- setdiff(named, known)
  if (length(unknown) > 0) {
    abort_input(
      "`", unknown[1], "` is not a parameter of any of the families.", suggestion(unknown[1], known)
    )
  }
}

# As have_same_distribution(), in every row.
have_same_predictions <- function(a, b) {
  rows <- a$model$chunks$rows
  tryCatch(
    all(vapply(c(0.001, 0.1, 0.5, 0.9, 0.999), function(p) {
      at <- predict(a, rows, type = "quantile", at = p)
      cdfs <- lapply(list(a, b), predict, rows, type = "cdf", at = at)
      isTRUE(max(abs(cdfs[[1]] - cdfs[[2]])) < 1e-5)
    }, NA)),
    yudo_error = function(e) FALSE
  )
}
