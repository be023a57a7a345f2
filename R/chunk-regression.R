# Chunks that stand for `data`. The coreset is some of their rows, as they were read, so the usual
# code finds the levels, the contrasts and the aliased columns in it. Later passes code each chunk
# as they would `newdata`. The `settings` have the `recipe`, and the `columns` that it reads.

chunked_regression <- function(recipe) {
  frame <- data_of(recipe)
  check_chunk_arguments(recipe)
  used <- unlist(lapply(c(recipe$formulas[1], recipe$by_row), variables_in))
  used <- c(used, unlist(lapply(recipe$formulas[-1], function(each) variables_in(each[[3]]))))
  settings <- list(recipe = without_data(recipe), columns = intersect(names(frame), used))
  scan <- scan_chunks(chunks_behind(frame), settings, reduce_regression, pool_regressions)
  check_follows_from_row_twice(scan$whole, settings)
  rows <- with_levels(scan$whole$rows, scan$levels)
  model <- regression_model(recipe, rows)
  if (scan$whole$reduction > 0) {
    weights <- scan$whole$factors * if (is.null(model$weights)) 1 else model$weights
    model$weights <- weights * (scan$totals[["nobs"]] / sum(weights))
  }
  model$regression[c("rows", "count")] <- list(NULL, 0)
  response <- evaluate_response(recipe, rows)[[1]]
  if (is.factor(response)) settings$successes <- as.character(unique(response[model$x == 1]))
  model <- as_chunked(model, chunks_behind(frame), settings, scan)
  model$chunks$rows <- rows
  hold_aliased(model, cpp_aliased(model))
}

check_chunk_arguments <- function(recipe) {
  columns <- names(data_of(recipe))
  if (!any(variables_in(recipe$formulas[[1]][[2]]) %in% columns)) {
    evaluate_response(recipe)
    abort_input("With data_chunks(), the response must come from their columns.")
  }
  for (name in names(recipe$by_row)) {
    given <- recipe$by_row[[name]]
    if (is.language(given) && any(variables_in(given) %in% columns)) next
    if (!is.language(given) && length(given) == 1 + (name == "truncation")) next
    abort_input("With data_chunks(), `", name, "` for each row must come from their columns.")
  }
}

# A worker has no use for the frame, which holds `read` and whatever that refers to.
without_data <- function(recipe) {
  variables <- as.list(recipe$env, all.names = TRUE)
  variables[[as.character(recipe$data)]] <- NULL
  recipe$env <- list2env(variables, parent = parent.env(recipe$env))
  recipe$formulas <- lapply(recipe$formulas, `environment<-`, recipe$env)
  recipe$data <- NULL
  recipe
}

# As read_regression(), or NULL if the frame is empty. A chunk may lack one outcome of a factor, so
# the `successes` are named. Until they are known, the first level serves.
read_chunk <- function(frame, settings) {
  if (NROW(frame[[1]]) == 0) return(NULL)
  outcomes <- function(y, name, rows) {
    if (!is.factor(y)) return(as_outcomes(y, name, rows))
    successes <- if (is.null(settings$successes)) levels(y)[1] else settings$successes
    as.integer(levels(y) %in% successes)[y]
  }
  read <- read_regression(settings$recipe, frame, outcomes)
  if (!is.null(read$given$subset) && !is.logical(read$given$subset)) {
    abort_input("With data_chunks(), `subset` must be a condition, and not the numbers of rows.")
  }
  read
}

# A database gives a column of integer64 only in the chunks whose values need it.
columns_of_chunk <- function(chunk, settings) {
  columns <- as.list(check_chunk_frame(chunk, settings$columns))[settings$columns]
  lapply(columns, function(values) if (inherits(values, "integer64")) as.double(values) else values)
}

checksum_of <- function(frame) cpp_checksum(frame, NROW(frame[[1]]))

reduce_regression <- function(chunk, k, settings) {
  frame <- columns_of_chunk(chunk, settings)
  part <- list(checksum = checksum_of(frame))
  read <- read_chunk(frame, settings)
  if (is.null(read)) return(part)
  part$levels <- lapply(Filter(is.factor, frame), levels)
  omitted <- length(read$regression$omitted)
  if (!has_row_in_use(read$model)) return(c(part, list(totals = totals_of(read$model, 0, omitted))))
  part <- c(part, sample_rows(read, frame, settings$quota, k))
  totals <- totals_of(read$model, part$nobs, omitted)
  c(part, list(totals = totals, kinds = vapply(frame, column_kind, "")))
}

column_kind <- function(values) {
  if (is.logical(values) && all(is.na(values))) return(NA_character_)
  if (is.character(values) || is.factor(values)) return("text")
  kind <- if (is.numeric(values) && !is.object(values)) "numeric" else class(values)[1]
  paste(c(kind, if (is_numbers(values)) unit_of(values)), collapse = " in ")
}

# The coreset of a frame that has been read, whose rows may have `factors` of their weights already.
sample_rows <- function(read, frame, quota, stream, factors = NULL) {
  model <- with_predictors(read, design_for_leverage)
  if (!is.null(factors)) model$weights <- factors * if (is.null(model$weights)) 1 else model$weights
  # With so many rows for each coefficient, the chance of losing the rank is about exp(-20).
  quota <- max(quota, 40 * check_coefficient_limit(model))
  found <- reading_data(cpp_sample_rows(model, quota, stream), model, frame)
  values <- values_by_row(read)
  in_use <- read$regression$rows
  # The first row of each level is kept even if its weight is 0, as the level then is in memory.
  labels <- Filter(function(each) is.factor(each) || is.character(each), values)
  firsts <- unlist(lapply(labels, function(each) which(!duplicated(take_rows(each, in_use)))))
  extra <- setdiff(firsts, found$positions)
  order <- order(c(found$positions, extra))
  positions <- c(found$positions, extra)[order]
  own <- c(found$factors, rep(1, length(extra)))[order]
  if (!is.null(factors)) own <- own * factors[positions]
  rows <- if (is.null(in_use)) positions else in_use[positions]
  list(
    rows = as_model_frame(lapply(frame, take_rows, rows), NULL, length(rows)),
    values = lapply(values, comparable, rows), factors = own, count = length(rows),
    quota = quota, reduction = found$reduction, nobs = found$nobs
  )
}

# Leverage is the same under any coding. A factor with one level in these rows is a constant.
design_for_leverage <- function(covariates, rows, count, contrasts) {
  covariates$variables <- lapply(covariates$variables, function(values) {
    if (!is.factor(values) && !is.character(values)) return(values)
    if (is.character(values)) values <- factor(values)
    is_constant <- sum(tabulate(take_rows(values, rows), nlevels(values)) > 0) < 2
    if (is_constant) as.integer(values) else values
  })
  new_design(covariates, rows, count, contrasts)
}

# All that the recipe computes for each row.
values_by_row <- function(read) {
  covariates <- unlist(lapply(read$covariates, `[[`, "variables"), recursive = FALSE)
  is_computed <- vapply(read$regression$recipe$by_row, is.language, NA)
  c(read$response, covariates, read$given[is_computed])
}

comparable <- function(values, rows) {
  values <- take_rows(values, rows)
  if (is.factor(values)) as.character(values) else unlist(unclass(values), use.names = FALSE)
}

pool_regressions <- function(parts, stream, settings) {
  frame <- bind_frames(lapply(parts, `[[`, "rows"))
  read <- read_chunk(frame, settings)
  check_follows_from_row(values_by_row(read), parts)
  part <- sample_rows(read, frame, coreset_rows, stream, unlist(lapply(parts, `[[`, "factors")))
  part$reduction <- max(part$reduction, vapply(parts, `[[`, 1L, "reduction"))
  part
}

# rbind() drops the contrasts of a factor, and the class of a matrix such as a Surv object.
bind_frames <- function(frames) {
  frame <- do.call(rbind, c(frames, make.row.names = FALSE))
  for (name in names(frame)) {
    first <- frames[[1]][[name]]
    if (is.matrix(first)) {
      kept <- attributes(first)[!names(attributes(first)) %in% c("dim", "dimnames")]
      attributes(frame[[name]]) <- c(list(dim = dim(frame[[name]])), kept)
      dimnames(frame[[name]]) <- list(NULL, colnames(first))
    } else if (is.factor(first) && identical(levels(first), levels(frame[[name]]))) {
      attr(frame[[name]], "contrasts") <- attr(first, "contrasts")
    }
  }
  frame
}

# A chunk with no row in use adds none to the coreset, but has its say in the order of the levels.
with_levels <- function(frame, levels) {
  for (name in intersect(names(levels), names(Filter(is.factor, frame)))) {
    all <- union(levels[[name]], levels(frame[[name]]))
    if (identical(all, levels(frame[[name]]))) next
    frame[[name]] <- factor(frame[[name]], all, exclude = NULL)
  }
  frame
}

# A value such as duplicated(id) depends on rows so few that the coreset would seldom have them.
check_follows_from_row_twice <- function(part, settings) {
  read <- read_chunk(bind_frames(list(part$rows, part$rows)), settings)
  check_follows_from_row(values_by_row(read), list(part, part))
}

# A value that depends on other rows differs between a row's own chunk and the pooled coreset.
check_follows_from_row <- function(pooled, parts) {
  ends <- cumsum(vapply(parts, `[[`, 1, "count"))
  for (k in seq_along(parts)) {
    rows <- seq(to = ends[k], length.out = parts[[k]]$count)
    for (name in names(pooled)) {
      own <- c(parts[[k]]$values[[name]])
      now <- c(comparable(pooled[[name]], rows))
      if (is.logical(own) && is.numeric(now)) own <- as.double(own)
      if (isTRUE(all.equal(own, now, tolerance = 1e-12, check.attributes = FALSE))) next
      abort(
        c("input", "chunk"), "`", name, "` depends on the other rows, so each chunk would give it ",
        "another meaning. Write it so that it follows from its own row, as I(x - 50), ",
        "poly(x, 2, raw = TRUE) and Surv(time, status == 2) do."
      )
    }
  }
}

# For a later pass. NULL if the chunk has no row in use.
regression_of_chunk <- function(chunk, model, k) {
  frame <- columns_of_chunk(chunk, model$chunks$settings)
  check_not_changed(checksum_of(frame), model, k)
  regression_of_frame(frame, model)
}

# Each pass computes the terms again, from functions and variables that the user may have changed.
check_same_terms <- function(model) {
  values_of <- function(model) {
    list(model$x, model$right, lapply(model$regression$predictors, `[`, c("x", "offset")))
  }
  numbers <- function(model) as.double(unlist(values_of(model), use.names = FALSE))
  again <- regression_of_frame(as.list(model$chunks$rows), model)
  if (!isTRUE(all.equal(numbers(again), numbers(model), tolerance = 1e-12))) {
    abort(
      c("input", "chunk"), "The formulas no longer give the values that were fitted, so a ",
      "function or a variable in them has changed. Fit the model again."
    )
  }
}

regression_of_frame <- function(frame, model) {
  read <- read_chunk(frame, model$chunks$settings)
  if (is.null(read) || !has_row_in_use(read$model)) return(NULL)
  own <- read$model
  own$regression <- model$regression
  own$regression$predictors <- Map(function(predictor, covariates) {
    variables <- lapply(covariates$variables, take_rows, read$regression$rows)
    with_rows(predictor, variables, length(own$x))
  }, model$regression$predictors, read$covariates)
  own
}

# A fitted predictor over other rows.
with_rows <- function(predictor, variables, count) {
  for (name in names(variables)) {
    variables[[name]] <- coded_as_fitted(variables[[name]], name, predictor)
  }
  columns <- design_columns(predictor$terms, variables, count, predictor$contrasts)
  predictor$x <- columns[["x"]]
  predictor$offset <- columns$offset
  predictor
}

# Two fits to the same chunks, as fits to the rows of one coreset. That has the rank of the larger
# model's columns, so it shows whether the smaller is nested in it. NULL if it lacks a variable.
on_one_coreset <- function(small, large) {
  if (!is_chunked(small$model) || !is_chunked(large$model)) {
    abort_input("To compare two regressions, fit both to data_chunks(), or neither.")
  }
  check_same_data(have_same_data(small$model, large$model))
  base <- if (is_regression(large$model)) large$model else small$model
  rows <- base$chunks$rows
  fields <- c("x", "right", "weights", "size", "lower", "upper")
  fits <- lapply(list(small = small, large = large), function(fit) {
    model <- fit$model
    if (!all(covariate_names(model) %in% names(rows))) return(NULL)
    model[c(fields, "chunks", "summary")] <- NULL
    model <- c(model, base[intersect(fields, names(base))])
    if (is_regression(model)) {
      model$regression$predictors <- lapply(model$regression$predictors, function(predictor) {
        with_rows(predictor, new_variables(predictor, rows, nrow(rows)), nrow(rows))
      })
    }
    `[[<-`(fit, "model", model)
  })
  if (all(lengths(fits) > 0)) fits
}

# The condition on a chunk's rows under which this model uses them.
rows_in_use_of <- function(model) {
  recipe <- model$regression$recipe
  if (!recipe$na.rm) return(recipe$by_row$subset)
  variables <- lapply(model$regression$predictors, function(predictor) {
    as.list(attr(predictor$terms, "variables"))[-1]
  })
  complete <- as.call(c(quote(stats::complete.cases), unlist(variables)))
  if (length(complete) == 1) return(recipe$by_row$subset)
  if (is.null(recipe$by_row$subset)) complete else call("&", recipe$by_row$subset, complete)
}
