# Which parameter each formula drives, and through which link.

# "" if the family has none.
main_parameter <- function(spec) {
  if (is.null(spec$main_parameter)) spec$parameters[1] else spec$main_parameter
}

# A list: the `family`, in the parameterisation that the arguments name; the values of its `fixed`
# parameters, also as they were `typed`; and the fixed `coefficients`. For each other parameter it
# has one of the `predictors`, as yet with no design, and in `formulas` the position of its formula
# in the recipe, or NA.
plan_predictors <- function(model, recipe) {
  is_usual <- is.character(model$family) && length(recipe$formulas) == 1 &&
    is.null(recipe$fixed) && is.null(recipe$link) && !is_constant(recipe$formulas[[1]])
  if (!is_usual) return(new_plan(model, recipe))
  if (is.null(usual_plans[[model$family]])) usual_plans[[model$family]] <- new_plan(model, recipe)
  usual_plans[[model$family]]
}

# The plan of a main formula alone depends only on the family, and takes as long as a small fit.
usual_plans <- new.env(parent = emptyenv())

new_plan <- function(model, recipe) {
  formulas <- recipe$formulas
  spec <- family_spec(model$family)
  fixed <- split_fixed(recipe$fixed, spec, formulas)
  named <- vapply(formulas[-1], function(formula) as.character(formula[[2]]), "")
  main <- driven_parameter(spec, formulas[[1]], named, names(fixed$parameters))
  named <- c(main[nzchar(main)], named)
  link <- check_link_names(recipe$link, main)
  plain <- reparameterise(model, c(named, names(fixed$parameters), names(link)))
  if (length(fixed$parameters) > 0) plain <- fix_parameters(plain, fixed$parameters)
  spec <- family_spec(plain$family)
  values <- fixed_or_free(plain)
  matched <- match_formulas(named, spec, values)
  linked <- if (!is.null(link)) match_free(names(link), plain, "`link`", FALSE, TRUE)$index
  free <- unique.default(c(if (nzchar(main)) matched$index[1], which(is.na(values))))
  if (length(free) == 0) abort_input("`fixed` leaves the formula no parameter to fit.")
  at <- match(free, matched$index)
  positions <- at + !nzchar(main)
  predictors <- lapply(seq_along(free), function(k) {
    name <- if (is.na(at[k])) spec$parameters[free[k]] else named[at[k]]
    varies <- !is.na(at[k]) && !is_constant(formulas[[positions[k]]])
    if (varies && !spec$regular[free[k]]) abort_irregular(name, spec)
    c(
      list(
        parameter = as.double(free[k]), name = name, main = k == 1 && nzchar(main),
        power = if (is.na(at[k])) 1 else matched$power[at[k]]
      ),
      choose_link(link[linked == free[k]], name, spec$lower[free[k]], spec$upper[free[k]])
    )
  })
  list(
    family = plain$family, fixed = unname(values), coefficients = fixed$coefficients,
    typed = if (!is.null(plain$held)) fixed_as_typed(plain), predictors = predictors,
    formulas = positions
  )
}

is_constant <- function(formula) identical(formula[[3]], 1) || identical(formula[[3]], 1L)

# A name that a covariate shares with a parameter means the covariate's coefficient.
split_fixed <- function(fixed, spec, formulas) {
  if (is.null(fixed)) return(NULL)
  if (!is.list(fixed) && !is.numeric(fixed)) {
    abort_input("`fixed` is ", describe_value(fixed), ", but must be a named list of values.")
  }
  fixed <- as.list(fixed)
  names <- setdiff(parameter_names(spec), all.vars(formulas[[1]][[3]]))
  is_parameter <- names_or_blanks(fixed) %in% names
  list(parameters = fixed[is_parameter], coefficients = fixed[!is_parameter])
}

# The parameter of the main formula. `y ~ 1` drives none if the other arguments rule that one out.
driven_parameter <- function(spec, formula, named, fixed) {
  main <- main_parameter(spec)
  if (!nzchar(main)) {
    if (is_constant(formula)) return("")
    abort_input(
      "The ", spec$name, " family has no parameter that simply moves its values, so the main ",
      "formula must be `", deparse1(formula[[2]]), " ~ 1`. Name the parameter in a second ",
      "formula, such as `", spec$parameters[1], " ~ ", deparse1(formula[[3]]), "`."
    )
  }
  others <- c(named, fixed)
  if (length(others) == 0 || !is_constant(formula)) return(main)
  home <- parameterisation_with(spec, c(main, others[others %in% parameter_names(spec)]))
  if (is.null(home)) return("")
  if (any(fixed %in% own_names(home, match_parameters(main, home, "`x`")$index))) "" else main
}

match_formulas <- function(named, spec, fixed) {
  matched <- match_parameters(named, spec, "the formulas", distinct = FALSE)
  twice <- anyDuplicated.default(matched$index)
  if (twice > 0) {
    names <- unique(named[matched$index == matched$index[twice]])
    abort_input(
      "There are two formulas for the parameter ", enumerate(names, "or"), ". Give it one.",
      if (main_parameter(spec) %in% names) " The main formula is already its own."
    )
  }
  if (!all(is.na(fixed[matched$index]))) {
    abort_input(
      "`", named[!is.na(fixed[matched$index])][1], "` has a formula, so it cannot be in `fixed`. ",
      "Fix its coefficients, or leave out the formula."
    )
  }
  matched
}

abort_irregular <- function(name, spec) {
  abort_input(
    "The ", spec$name, " likelihood is not smooth in `", name, "`, so that parameter cannot have ",
    "covariates or an offset."
  )
}

# One link with no name is for the main parameter.
check_link_names <- function(link, main) {
  if (length(link) == 0) return(NULL)
  if (is.list(link) && !is.object(link)) link <- unlist(link)
  if (!is.character(link)) {
    abort_input("`link` is ", describe_value(link), ", but must be like c(prob = \"probit\").")
  }
  if (length(link) == 1 && is.null(names(link))) names(link) <- main
  if (is.null(names(link))) names(link) <- character(length(link))
  link
}

# The `link` for a parameter with this range, and the `label` of the predictor.
choose_link <- function(asked, name, lower, upper) {
  bounds <- is.finite(lower) + is.finite(upper)
  choices <- switch(bounds + 1, "identity", "log", c("logit", "probit", "cloglog"))
  link <- choices[1]
  if (length(asked) > 0) link <- check_choice(asked[[1]], paste0("link[\"", name, "\"]"), choices)
  if (bounds == 0) return(list(link = link, label = name))
  if (bounds == 1 && lower != 0) {
    name <- if (lower == -Inf) {
      paste(upper, "-", name)
    } else {
      paste(name, if (lower > 0) "-" else "+", abs(lower))
    }
  }
  list(link = link, label = sprintf("%s(%s)", link, name))
}

# The functions `linkfun` and `linkinv`, between a predictor and the parameter's power.
link_functions <- function(predictor, family) {
  spec <- family_spec(family)
  ends <- c(spec$lower[predictor$parameter], spec$upper[predictor$parameter])
  origin <- c(ends[is.finite(ends)], 0)[1]
  width <- if (all(is.finite(ends))) diff(ends) else if (is.finite(ends[2])) -1 else 1
  link <- stats::make.link(predictor$link)
  # Those of make.link() stop short of the ends of the range.
  inverse <- switch(predictor$link,
    identity = identity, log = exp, logit = stats::plogis, probit = stats::pnorm,
    cloglog = function(eta) -expm1(-exp(eta))
  )
  list(
    linkfun = function(mu) link$linkfun((mu - origin) / width),
    linkinv = function(eta) origin + width * inverse(eta),
    mu.eta = function(eta) width * link$mu.eta(eta), valideta = link$valideta,
    name = predictor$link
  )
}
