#' Formulas, frames and changes of a regression
#'
#' R's usual functions for a model with a formula. A regression holds its own data, so they need
#' none of the variables that made it. `update()` looks for a new variable in the fit's `data`
#' first, and then where it is called.
#'
#' @param object,x,formula A [regression].
#' @param parameter `NULL` for the main formula, or a string: the parameter whose formula is meant.
#' @param ... For `update()`, formulas. One with a parameter on its left changes that parameter's
#'   formula, and any other changes the main one. A `.` stands for what was there, as in
#'   `. ~ . + age` or `shape ~ . - sex`. The other functions ignore it.
#' @param family,data,subset,size,weights,truncation,resolution,threshold As for [mle_fit()]. Each
#'   replaces the fit's own, and `NULL` removes it. `model.matrix()` takes other rows as `data`.
#' @param fixed,link,contrasts,na.rm Likewise.
#' @param evaluate A flag: `FALSE` gives a call that would make the new fit.
#' @return `update()` gives a fit. The others give what they do for a [glm()], at the rows in use.
#'   The model frame has the variables of all the formulas.
#' @examples
#' fit <- mle_normal(mpg ~ wt, data = mtcars)
#' larger <- update(fit, . ~ . + hp, sd ~ wt)
#' formula(larger, parameter = "sd")
#' update(fit, family = "gamma", subset = cyl > 4)
#' head(model.matrix(larger))
#' @family regressions
#' @export
update.yudo_regression <- function(object, ..., family, data, subset, size, weights, truncation,
                                   resolution, threshold, fixed, link, contrasts, na.rm,
                                   evaluate = TRUE) {
  frame <- environment()
  given <- Filter(
    function(name) !eval(call("missing", as.name(name)), frame),
    c("family", "data", row_arguments, whole_arguments)
  )
  recipe <- check_fit(object, "update", "object")$model$regression$recipe
  if (!missing(family)) recipe <- with_family(recipe, check_family(family))
  rows <- if (missing(data)) data_of(recipe) else check_data(evaluated(data, "`data`"))
  written <- lapply(stats::setNames(nm = given), function(name) {
    eval(call("substitute", as.name(name)), frame)
  })
  recipe$by_row[given] <- NULL
  recipe$by_row <- c(recipe$by_row, row_expressions(written, frame, rows))
  for (name in intersect(given, whole_arguments)) recipe[[name]] <- frame[[name]]
  check_flag(recipe$na.rm, "na.rm")
  recipe <- revise(
    recipe, evaluated(list(...), "an argument in `...`"), users_frame(sys.parent()), rows,
    if (missing(data)) recipe$data else written$data
  )
  if (check_flag(evaluate, "evaluate")) return(fit_model(regression_model(recipe)))
  call <- call_of(recipe)
  call[[1]] <- quote(yudo::mle_fit)
  call("evalq", call, recipe$env)
}

# The frame with this number or, if it is that of step(), the one from which that was called.
users_frame <- function(number) {
  if (number > 0 && identical(sys.function(number), stats::step)) number <- sys.parents()[number]
  sys.frame(number)
}

# A formula such as `shape ~ 1` says nothing that another family must honour.
with_family <- function(recipe, family) {
  check_takes_formula(family)
  spec <- family_spec(family)
  is_kept <- function(formula) {
    !is_constant(formula) || as.character(formula[[2]]) %in% parameter_names(spec)
  }
  recipe$formulas <- c(recipe$formulas[1], Filter(is_kept, recipe$formulas[-1]))
  if (!spec$sized) recipe$by_row$size <- NULL
  recipe$family <- family
  recipe
}

# The recipe with its formulas changed. New variables come from a change's own environment, or else
# from `caller`.
revise <- function(recipe, changes, caller, data = data_of(recipe), data_name = recipe$data) {
  force(data)
  formulas <- recipe$formulas
  for (k in seq_along(changes)) {
    change <- check_change(changes[[k]], names_or_blanks(changes)[k], caller)
    if (!is.null(environment(change))) caller <- environment(change)
    formulas <- with_change(formulas, change, family_spec(recipe$family), names(changes)[k])
  }
  known <- list2env(as.list(recipe$env, all.names = TRUE), parent = caller)
  recipe$formulas <- lapply(formulas, `environment<-`, known)
  recipe$data <- NULL
  recipe <- with_own_variables(recipe, data, data_name)
  if (length(changes) > 0 && is.list(recipe$contrasts)) {
    in_use <- lapply(recipe$formulas, function(f) frame_names(attr(stats::terms(f), "variables")))
    recipe$contrasts <- recipe$contrasts[names(recipe$contrasts) %in% unlist(in_use)]
  }
  recipe
}

main_formula_arguments <- c("x", "formula", "formula.")

check_change <- function(change, name, caller) {
  # step() gives its changes as text.
  if (is_string(change) && grepl("~", change, fixed = TRUE)) {
    change <- evaluated(stats::as.formula(change, caller), "the formula")
  }
  if (!is_formula(change)) abort_extra_argument(change, name)
  if (name %in% c("", main_formula_arguments)) change else check_other_formula(change, name)
}

with_change <- function(formulas, change, spec, argument) {
  left_of <- function(formula) if (length(formula) == 3) deparse1(formula[[2]]) else "."
  lefts <- vapply(formulas, left_of, "")
  left <- left_of(change)
  is_main <- any(argument %in% main_formula_arguments) || !left %in% parameter_names(spec)
  if (!is_main && left == main_parameter(spec) && !left %in% lefts) {
    change[[2]] <- quote(.)
    is_main <- TRUE
  }
  at <- if (is_main) 1 else match(left, lefts, nomatch = length(formulas) + 1)
  old <- if (at > length(formulas)) call("~", change[[2]], 1) else formulas[[at]]
  formulas[[at]] <- evaluated(stats::update.formula(old, change), "the formula")
  formulas
}

# The position of a parameter's predictor. NULL is the first.
predictor_index <- function(model, parameter) {
  if (is.null(parameter)) return(1L)
  names <- predictor_names(model)
  match(check_choice(parameter, "parameter", names), names)
}

predictor_names <- function(model) vapply(model$regression$predictors, `[[`, "", "name")

predictor_of <- function(model, parameter) {
  model$regression$predictors[[predictor_index(model, parameter)]]
}

#' @rdname update.yudo_regression
#' @export
formula.yudo_regression <- function(x, ..., parameter = NULL) {
  formula <- x$model$regression$recipe$formulas[[1]]
  predictor <- predictor_of(x$model, parameter)
  if (is.null(parameter) || predictor$main) return(formula)
  formula[[2]] <- as.name(predictor$name)
  formula[[3]] <- predictor$terms[[2]]
  formula
}

#' @rdname update.yudo_regression
#' @export
terms.yudo_regression <- function(x, ..., parameter = NULL) {
  predictor <- predictor_of(x$model, parameter)
  if (!is.null(parameter) && !predictor$main) return(predictor$terms)
  terms <- stats::terms(stats::formula(x))
  evaluated <- if (predictor$main) as.list(attr(predictor$terms, "predvars"))[-1]
  attr(terms, "predvars") <- as.call(c(quote(list), terms[[2]], evaluated))
  terms
}

#' @rdname update.yudo_regression
#' @export
model.frame.yudo_regression <- function(formula, ...) {
  model <- check_has_rows(formula$model)
  regression <- model$regression
  variables <- evaluate_response(regression$recipe)
  for (predictor in regression$predictors) {
    own <- variables_of(predictor, regression$recipe)
    variables[names(own)] <- own
  }
  variables <- lapply(variables, function(values) {
    values <- take_rows(values, regression$rows)
    if (is.factor(values) && !all(levels(values) %in% values)) droplevels(values) else values
  })
  variables <- c(variables, if (!is.null(model$weights)) list(`(weights)` = model$weights))
  terms <- stats::terms(formula)
  attr(terms, "dataClasses") <- vapply(variables, stats::.MFclass, "") # nolint: object_name.
  structure(
    as_model_frame(variables, terms, length(model$x)),
    row.names = row_labels(model), na.action = regression$omitted
  )
}

# The names of the rows in use, as the data have them.
row_labels <- function(model) {
  regression <- model$regression
  labels <- attr(data_of(regression$recipe), "row.names")
  if (length(labels) != regression$count) labels <- seq_len(regression$count)
  labels <- take_rows(labels, regression$rows)
  if (anyDuplicated(labels) > 0) make.unique(as.character(labels)) else labels
}

#' @rdname update.yudo_regression
#' @export
model.matrix.yudo_regression <- function(object, data = NULL, ..., parameter = NULL) {
  if (!is.null(data)) {
    rows <- regression_rows(object, data)
    x <- matrix_of(rows$predictors[[predictor_index(object$model, parameter)]], rows$count)
    return(`rownames<-`(x, attr(data, "row.names")[rows$used]))
  }
  x <- matrix_of(predictor_of(check_has_rows(object$model), parameter), length(object$model$x))
  rownames(x) <- row_labels(object$model)
  x
}

# The variables, as they were given, that the formulas read from each row.
covariates_given <- function(model, predictors = model$regression$predictors) {
  regression <- model$regression
  data <- data_of(regression$recipe)
  names <- unique(unlist(lapply(predictors, function(each) variables_in(each$terms[[2]]))))
  values <- lapply(stats::setNames(nm = names), function(name) {
    if (name %in% names(data)) data[[name]] else regression$recipe$env[[name]]
  })
  Filter(function(each) !is.function(each) && NROW(each) == regression$count, values)
}

covariate_names <- function(model) names(covariates_given(model))

# The same as a data frame of the rows in use.
covariate_table <- function(model, predictors = model$regression$predictors) {
  values <- covariates_given(check_has_rows(model), predictors)
  as_model_frame(lapply(values, take_rows, model$regression$rows), NULL, length(model$x))
}
