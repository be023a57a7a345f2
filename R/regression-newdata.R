# The rows at which a regression is asked for something, in the form that the core reads: their
# `count`, and the `x` and `offset` of each of the `predictors`. A row of `newdata` with a missing
# covariate is left out, so `given` counts them all and `used` has the positions of the rest.

regression_rows <- function(fit, newdata) {
  model <- fit$model
  predictors <- model$regression$predictors
  count <- length(model$x)
  if (is.null(newdata)) {
    check_has_rows(model)
    return(list(count = count, predictors = predictors, given = count, used = seq_len(count)))
  }
  newdata <- check_newdata(newdata, model)
  count <- if (is.data.frame(newdata)) nrow(newdata) else max(vapply(newdata, NROW, 1), 1)
  variables <- lapply(predictors, new_variables, newdata, count)
  used <- setdiff(seq_len(count), unlist(lapply(variables, incomplete_rows)))
  designs <- Map(function(predictor, variables) {
    if (length(used) < count) variables <- lapply(variables, take_rows, used)
    design_columns(predictor$terms, variables, length(used), predictor$contrasts)
  }, predictors, variables)
  rows <- list(count = length(used), predictors = designs, given = count, used = used)
  warn_if_undetermined(model, rows)
  rows
}

# A variable that the fit took from its formula's environment must not stand in for a missing one.
check_newdata <- function(newdata, model) {
  if (is.atomic(newdata) && is.null(dim(newdata))) {
    abort_input(
      "`newdata` is ", describe_value(newdata), ", but for a regression it must be a data frame ",
      "of covariates. Give values or probabilities as `at`."
    )
  }
  newdata <- check_data(newdata, "newdata")
  absent <- setdiff(covariate_names(model), names(newdata))
  if (length(absent) > 0) {
    abort_input("`newdata` has no column `", absent[1], "`.", suggestion(absent[1], names(newdata)))
  }
  newdata
}

# A predictor's variables in new rows, coded as they were in the data.
new_variables <- function(predictor, newdata, count) {
  terms <- predictor$terms
  variables <- evaluate_variables(
    attr(terms, "predvars"), newdata, environment(terms), count, attr(terms, "variables")
  )
  for (name in names(variables)) {
    variables[[name]] <- coded_as_fitted(variables[[name]], name, predictor)
  }
  check_finite(variables, missing = TRUE)
  variables
}

coded_as_fitted <- function(values, name, predictor) {
  levels <- predictor$xlevels[[name]]
  if (!is.null(levels)) {
    codes <- if (is.factor(values) && !anyNA(levels)) {
      match(levels(values), levels)[values]
    } else {
      match(as.character(values), levels)
    }
    coded <- structure(codes, levels = levels, class = "factor")
    if (!anyNA(codes)) return(coded)
    unseen <- which(is.na(coded) & !is.na(values))[1]
    if (is.na(unseen)) return(coded)
    abort_input(
      "`", name, "` has the level ", describe_value(as.character(values[unseen])), " in row ",
      unseen, " of `newdata`, but the fit has seen only ",
      enumerate(c(utils::head(levels, 10), if (length(levels) > 10) "..."), quote = "\""), "."
    )
  }
  fitted <- c(predictor$kinds[[name]], "numeric")[1]
  if (kind_of(values, name) != fitted && !(is.logical(values) && all(is.na(values)))) {
    abort_input(
      "`", name, "` is ", kind_of(values, name), " in `newdata`, but was ", fitted, " in the data."
    )
  }
  if (is.logical(values) && fitted != "a flag") storage.mode(values) <- "double"
  as_plain(values, name, predictor$units[[name]])
}

# Where a new row breaks the relation that made a column aliased, its prediction depends on which
# column was dropped.
warn_if_undetermined <- function(model, rows) {
  regression <- model$regression
  for (k in unique(coefficient_owners(regression)[regression$aliased])) {
    x <- matrix_of(rows$predictors[[k]], rows$count)
    vectors <- null_vectors(model, k)
    sizes <- apply(abs(rbind(x, columns_in_use(model, regression$predictors[[k]]))), 2, max)
    broken <- which(colSums(t(abs(x %*% vectors)) > 1e-6 * c(sizes %*% abs(vectors))) > 0)
    if (length(broken) > 0) {
      note <- paste0(
        "The data do not determine the prediction in row ", rows$used[broken[1]], " of `newdata`, ",
        "which depends on an aliased coefficient. That is taken to be 0."
      )
      warning(note, call. = FALSE, domain = NA)
    }
  }
}

# The rows with their numbers of trials, if the family has them. `size` may be an expression.
with_trials <- function(rows, fit, newdata, size = NULL) {
  spec <- model_spec(fit$model)
  if (!spec$sized && is.null(size)) return(rows)
  if (is.null(size)) size <- default_trials(fit$model, newdata, rows$given)
  size <- check_size(size, spec, rows$given)
  size <- round_near_counts(if (length(size) > 1) size[rows$used] else size)
  whole <- size >= 0 & size < 2^53 & size == floor(size)
  reject_first(size, is.na(whole) | !whole, "size", "a number of trials is a whole number from 0")
  rows$size <- size
  rows
}

# As the data gave them, if `newdata` has the same columns, and otherwise the data's only number.
default_trials <- function(model, newdata, rows) {
  if (is.null(newdata) && rows == length(model$x)) return(model$size)
  recipe <- model$regression$recipe
  response <- recipe$formulas[[1]][[2]]
  written <- if (is_call_to(response, "cbind")) call("rowSums", response) else recipe$by_row$size
  needed <- variables_in(written)
  if (length(needed) > 0 && all(needed %in% names(newdata))) {
    return(evaluate_argument(written, newdata, recipe$env))
  }
  size <- unique(model$size)
  if (length(size) == 1) return(size)
  abort_input(
    "The rows of the data have different numbers of trials. Say how many are meant with `size`, ",
    "which is 1 for the probability of a success."
  )
}

# Values at the rows that were used, with NA for the rest.
at_given_rows <- function(values, rows) {
  if (rows$count == rows$given) return(values)
  take_rows(values, match(seq_len(rows$given), rows$used))
}

# The rows with the values of one predictor moved.
with_shift <- function(rows, k, shift) {
  offset <- rows$predictors[[k]]$offset
  rows$predictors[[k]]$offset <- rep_len(shift, rows$count) + if (is.null(offset)) 0 else offset
  rows
}
