# A regression's model is that of R/model.R for the rows in use, with the field `regression`:
#   coefficients  the name of each, in the order of coef(). `held` is over these.
#   fixed         for each parameter of the family its fixed value, or NA if it has a predictor.
#   predictors    the main one first. Each is a design (R/regression-design.R), which gives
#                 link(parameter^power), with the parameter's `name` and position, and a `label`.
#   recipe        see R/regression-recipe.R.
#   rows, count   the positions of the rows in use, absent if that is all, and how many were given.
#   omitted       the rows of the subset that `na.rm` left out.
#   aliased       the coefficients that are held at 0 because the others can stand for them.

is_regression <- function(model) !is.null(model[["regression"]])

regression_model <- function(recipe, data = data_of(recipe)) {
  check_takes_formula(recipe$family)
  if (!is.null(chunks_behind(data))) return(chunked_regression(recipe))
  read <- read_regression(recipe, data)
  if (length(read$model$x) == 0) {
    why <- if (read$regression$count > 0) " after `subset` and `na.rm`"
    abort_input("There are no rows to fit", why, ".")
  }
  if (!is.null(recipe$threshold)) check_some_pass(read$model)
  if (!is.null(recipe$contrasts)) check_contrasts(recipe$contrasts, read$covariates)
  model <- with_predictors(read, new_design, recipe$contrasts)
  check_coefficient_count(fix_coefficients(model, read$plan$coefficients))
}

# All that follows from each row by itself: the `model` of the response at the rows in use; the
# first fields of `regression`; the `plan`; and at all the rows, the `response`, the `covariates` of
# each predictor and the row_arguments that were `given`.
read_regression <- function(recipe, data, outcomes = as_outcomes) {
  given <- recipe$by_row
  for (name in names(given)) given[[name]] <- evaluate_argument(given[[name]], data, recipe$env)
  response <- evaluate_response(recipe, data)
  count <- NROW(response[[1]])
  rows <- if (!is.null(given$subset)) check_subset(given$subset, count)
  model <- response_model(response, recipe, given, rows, outcomes)
  plan <- plan_predictors(model, recipe)
  covariates <- lapply(recipe$formulas[plan$formulas], read_covariates, data, count)
  regression <- list(recipe = recipe, count = count, fixed = plan$fixed, typed = plan$typed)
  if (recipe$na.rm) {
    regression$omitted <- omitted_among(rows, model, covariates)
    if (!is.null(regression$omitted)) rows <- take_rows(seq_len(count), rows)[-regression$omitted]
    model$skip_missing <- NULL
  }
  regression$rows <- rows
  if (!is.null(rows)) model <- lapply(model, at_rows_in_use, rows, count)
  model$family <- plan$family
  resolution <- if (!is.null(given$resolution)) at_rows_in_use(given$resolution, rows, count)
  list(
    model = apply_resolution_and_threshold(model, resolution, recipe$threshold), plan = plan,
    regression = regression, response = response, covariates = covariates, given = given
  )
}

# The model, with each predictor's design from a function like new_design().
with_predictors <- function(read, design, contrasts = NULL) {
  model <- read$model
  predictors <- read$plan$predictors
  for (k in seq_along(predictors)) {
    own <- design(read$covariates[[k]], read$regression$rows, length(model$x), contrasts)
    predictors[[k]] <- c(predictors[[k]], own)
  }
  model$regression <- c(
    read$regression, list(predictors = predictors, coefficients = coefficient_names(predictors))
  )
  model
}

# The positions among `rows` of those with a missing value, as stats::na.omit() records them.
omitted_among <- function(rows, model, covariates) {
  variables <- unlist(lapply(covariates, `[[`, "variables"), recursive = FALSE)
  incomplete <- c(omitted_rows(model), incomplete_rows(variables))
  if (length(incomplete) == 0) return(NULL)
  omitted <- if (is.null(rows)) sort(unique(incomplete)) else which(rows %in% incomplete)
  if (length(omitted) > 0) `class<-`(omitted, "omit")
}

check_takes_formula <- function(family) {
  if (is_mvnormal(family)) abort_input("The multivariate normal takes no formula.")
  if (has_mixture(family)) abort_input("A mixture takes no formula. Give the values as `x`.")
}

evaluate_argument <- function(expression, data, env) {
  evaluated(eval(expression, data, env), paste0("`", deparse1(expression), "`"))
}

# A list of one, named as the formula writes it.
evaluate_response <- function(recipe, data = data_of(recipe)) {
  evaluate_variables(call("list", recipe$formulas[[1]][[2]]), data, recipe$env)
}

# Positions. As in subset(), a row whose flag is missing is left out.
check_subset <- function(subset, count) {
  if (is.logical(subset)) return(which(rep_len(check_length(subset, "subset", count, TRUE), count)))
  subset <- check_values(subset, "subset")
  bad <- is.na(subset) | abs(subset) > count | subset != floor(subset)
  reject_first(subset, bad, "subset", paste("the data have", count_of(count, "row")))
  evaluated(seq_len(count)[subset], "`subset`")
}

check_contrasts <- function(contrasts, covariates) {
  if (!is.list(contrasts) || !all(nzchar(names_or_blanks(contrasts)))) {
    abort_input("`contrasts` must be a list named by factor, such as list(g = \"contr.sum\").")
  }
  known <- unlist(lapply(covariates, function(each) names(each$variables)))
  unknown <- setdiff(names(contrasts), known)
  if (length(unknown) > 0) {
    abort_input("`contrasts` names `", unknown[1], "`, which is in no formula.")
  }
}

# The model of the response at all the rows.
response_model <- function(response, recipe, given, rows, outcomes) {
  spec <- family_spec(recipe$family)
  y <- response[[1]]
  if (is.matrix(y) && looks_like_intervals(y)) y <- as.data.frame(y)
  size <- given$size
  if (spec$sized && is_successes_and_failures(y)) {
    if (!is.null(size)) abort_input("Give `size` or cbind(successes, failures), but not both.")
    y <- check_matrix(y, names(response))
    size <- y[, 1] + y[, 2]
    y <- y[, 1]
  } else if (is.null(size) && (spec$sized || spec$discrete && spec$support[2] == 1)) {
    y <- outcomes(y, names(response), rows)
    if (spec$sized) size <- 1
  }
  naming_response(
    new_model(y, recipe$family, size, given$weights, given$truncation, NULL, recipe$na.rm),
    names(response)
  )
}

is_successes_and_failures <- function(y) {
  is.matrix(y) && ncol(y) == 2 && !inherits(y, "Surv") && !looks_like_intervals(y)
}

# The results of single trials. A factor's first level is the failure, as in glm().
as_outcomes <- function(y, name, rows) {
  if (is.factor(y)) {
    levels <- if (nlevels(y) > 2) levels(droplevels(take_rows(y, rows))) else levels(y)
    if (length(levels) != 2) {
      abort_input("The response `", name, "` has ", count_of(length(levels), "level"), ", not 2.")
    }
    return(as.integer(y == levels[2]))
  }
  if (is.character(y)) {
    abort_input(
      "The response `", name, "` is text. Make it a flag, or a factor whose second level is the ",
      "success."
    )
  }
  if (is.numeric(y) && max(take_rows(y, rows), 0, na.rm = TRUE) > 1) {
    abort_input(
      "The response `", name, "` has values above 1. Give `size`, the number of trials, to a ",
      "binomial family, or write cbind(successes, failures)."
    )
  }
  y
}

# The checks of a sample call it `x`, which in a formula is more likely to be a covariate.
naming_response <- function(value, name, note = NULL) {
  withCallingHandlers(value, yudo_error_input = function(e) {
    abort_input(gsub("`x`", paste0("`", name, "`"), conditionMessage(e), fixed = TRUE), note)
  })
}

# Anything but a number for each row stays as it is.
at_rows_in_use <- function(x, rows, count) {
  if (!is.null(rows) && is_numbers(x) && length(x) == count) x[rows] else x
}

coefficient_names <- function(predictors) {
  names <- character()
  for (predictor in predictors) {
    own <- column_names(predictor)
    names <- c(names, if (predictor$main) own else sprintf("%s~%s", predictor$label, own))
  }
  if (anyDuplicated.default(names) > 0) make.unique(names) else names
}

# For each coefficient, the position of its predictor.
coefficient_owners <- function(regression) {
  widths <- lengths(lapply(regression$predictors, column_names))
  rep(seq_along(widths), widths)
}

fix_coefficients <- function(model, fixed) {
  if (length(fixed) == 0) return(model)
  spec <- regression_spec(model)
  unknown <- setdiff(names(fixed), c(spec$parameters, ""))
  if (length(unknown) > 0) {
    choices <- c(parameter_names(family_spec(model$family)), spec$parameters)
    abort_input(
      "`", unknown[1], "` in `fixed` is neither a parameter of the ", spec$name, " family nor a ",
      "coefficient.", suggestion(unknown[1], choices)
    )
  }
  point <- cpp_check_point(fixed, spec, "`fixed`")
  model$held <- replace(point, is.na(point), fixed_or_free(model)[is.na(point)])
  model$regression$aliased <- Filter(function(k) is.na(point[k]), model$regression$aliased)
  model
}

check_coefficient_limit <- function(model) {
  count <- length(model$regression$coefficients)
  if (count > most_coefficients) {
    abort_input(
      "The formulas have ", format_count(count), " coefficients, but a regression can have at ",
      "most ", format_count(most_coefficients), "."
    )
  }
  count
}

check_coefficient_count <- function(model) {
  free <- check_coefficient_limit(model) - sum(!is.na(model$held))
  rows <- length(model$x)
  if (free > rows && free > sum(model$weights, na.rm = TRUE)) {
    abort_input(
      "The formulas have more coefficients than the data have rows: ", free, " for ", rows, "."
    )
  }
  model
}

# The parameters of a regression's likelihood are its coefficients, each on the whole line.
regression_spec <- function(model) {
  family <- family_spec(model$family)
  regression <- model$regression
  count <- length(regression$coefficients)
  regular <- rep(TRUE, count)
  if (!all(family$regular)) {
    parameters <- vapply(regression$predictors, `[[`, 1, "parameter")
    regular <- family$regular[parameters][coefficient_owners(regression)]
  }
  list(
    name = family$name, parameters = regression$coefficients, lower = rep(-Inf, count),
    upper = rep(Inf, count), closed = logical(count), regular = regular,
    second_spelling = character(count), power = rep(1, count), support = family$support,
    includes_ends = family$includes_ends, moving_support = family$moving_support,
    discrete = family$discrete, sized = family$sized
  )
}

# The model with further parameters or coefficients fixed.
fix_regression <- function(model, fixed) {
  recipe <- model$regression$recipe
  kept <- as.list(recipe$fixed)
  recipe$fixed <- c(kept[!names(kept) %in% names(fixed)], as.list(fixed))
  if (all(names(fixed) %in% model$regression$coefficients)) {
    model$regression$recipe <- recipe
    return(fix_coefficients(model, as.list(fixed)))
  }
  again <- regression_model(recipe)
  if (is.null(model$nobs)) again else with_checked_data(again)
}

# The value of a call to the core, which is the first to read the data. If it finds fault with them,
# the message gets the names and row numbers that the user knows.
reading_data <- function(value, model, data = data_of(model$regression$recipe)) {
  if (!is.null(model[["chunks"]])) return(value) # the first pass has checked each chunk
  withCallingHandlers(value, yudo_error_input = function(e) {
    regression <- model$regression
    for (predictor in regression$predictors) {
      check_finite(variables_of(predictor, regression$recipe, data), regression$rows)
    }
    note <- if (!is.null(regression$rows)) " Rows are counted after `subset` and `na.rm`."
    naming_response(stop(e), response_name(model), note)
  })
}

response_name <- function(model) deparse1(model$regression$recipe$formulas[[1]][[2]])

# A predictor's variables at all the rows that were given.
variables_of <- function(predictor, recipe, data = data_of(recipe)) {
  terms <- predictor$terms
  evaluate_variables(attr(terms, "predvars"), data, recipe$env, written = attr(terms, "variables"))
}

hold_aliased <- function(model, aliased) {
  if (!any(aliased)) return(model)
  model$held <- stats::setNames(fixed_or_free(model), model$regression$coefficients)
  model$held[aliased] <- 0
  model$regression$aliased <- union(model$regression$aliased, which(aliased))
  model
}

fit_regression <- function(model) {
  fit <- reading_data(cpp_fit(model), model)
  if (!is.null(fit$aliased)) {
    fit$model <- hold_aliased(model, fit$aliased)
    fit$estimate[fit$aliased] <- 0
  }
  fit$call <- call_of(model$regression$recipe)
  fit$na.action <- model$regression$omitted
  class(fit) <- c("yudo_regression", "yudo_fit")
  fit
}

# What a likelihood needs to know of its data.
with_checked_data <- function(model) {
  if (is_chunked(model)) return(model)
  if (!is_regression(model)) return(c(model, cpp_summarise(model)))
  model$nobs <- reading_data(cpp_summarise(model)$nobs, model)
  hold_aliased(model, reading_data(cpp_aliased(model), model))
}
