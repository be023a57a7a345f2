# A model is a plain list: a `family` and the data, under the names that the core reads. Elements
# that do not apply are absent. `x` is the values or, with `right`, their left ends; `lower` and
# `upper` are the truncation limits; `held` has every parameter, with its fixed value or with NA if
# it is free; `typed` lists the fixed values that were given under a second name, such as `var`.
# Types and lengths are checked here, and values by the core, in its first pass over them.
new_model <- function(x, family, size, weights, truncation, fixed, skip_missing,
                      resolution = NULL, threshold = NULL) {
  if (is_mvnormal(family)) {
    if (!is.null(resolution) || !is.null(threshold)) {
      abort_input("The mvnormal family takes no `resolution` and no `threshold`.")
    }
    check_plain_rows(x, size, truncation)
    if (!is_chunks(x)) return(mvnormal_model(x, weights, fixed, skip_missing))
  }
  if (is_chunks(x)) {
    settings <- list(
      family = family, size = size, weights = weights, truncation = truncation,
      na.rm = check_flag(skip_missing, "na.rm"), resolution = resolution, threshold = threshold
    )
    return((if (is_mvnormal(family)) chunked_mvnormal else chunked_sample)(x, settings, fixed))
  }
  spec <- family_spec(family)
  model <- c(list(family = family), read_observations(x, spec))
  rows <- length(model$x)
  if (spec$sized || !is.null(size)) model$size <- check_size(size, spec, rows)
  if (!is.null(weights)) model$weights <- check_weights(weights, rows)
  if (!is.null(truncation)) model <- add_truncation(model, truncation)
  if (!is.null(fixed)) model <- fix_parameters(model, fixed)
  if (check_flag(skip_missing, "na.rm")) model$skip_missing <- TRUE
  add_resolution_and_threshold(model, resolution, threshold)
}

check_size <- function(size, spec, rows) {
  if (!spec$sized) {
    abort_input(
      "`size` is a number of trials, which the ", spec$name, " family does not have.",
      if ("size" %in% spec$parameters) " To fix its parameter, use `fixed = list(size = )`."
    )
  }
  if (is.null(size)) abort_input("The ", spec$name, " family needs `size`, the number of trials.")
  check_length(check_doubles(size, "size"), "size", rows, allow_one = TRUE)
}

check_weights <- function(weights, rows) {
  if (is.table(weights) && length(dim(weights)) == 1) weights <- as.vector(weights)
  check_length(as.double(check_values(weights, "weights", allow_logical = TRUE)), "weights", rows)
}

# What the core would find wrong with any group of these rows.
check_well_formed <- function(model) {
  weights <- model$weights
  if (!is.null(weights)) {
    rule <- "a weight is a finite number, 0 or more"
    reject_first(weights, weights < 0 | weights == Inf, "weights", rule)
    if (isTRUE(all(weights == 0))) abort_input("`weights` are 0 in every row, from row 1 on.")
  }
  row <- if (!is.null(model$right)) which(model$x > model$right)
  if (length(row) > 0) abort_input("`x` has left above right in row ", row[1], ".")
  row <- which(model$lower > model$upper)
  if (length(row) > 0) abort_input("`truncation` has lower above upper in row ", row[1], ".")
}

model_of <- function(x) if (is.function(x)) environment(x)$model else check_unchanged(x)$model

# The model inside a fit or a likelihood, whose data cannot be given again.
reuse_model <- function(x, fixed, others) {
  if (others > 0) {
    abort_input("`x` already has its family and data, so only `fixed` can be given with it.")
  }
  if (is.null(fixed)) model_of(x) else fix_parameters(model_of(x), fixed)
}

# The model with further parameters fixed, in the parameterisation that has them all.
fix_parameters <- function(model, fixed) {
  if (!is.list(fixed) && !is.numeric(fixed)) {
    abort_input("`fixed` is ", describe_value(fixed), ", but must be a named list of values.")
  }
  if (is_regression(model)) return(fix_regression(model, fixed))
  if (!is.null(model$units)) fixed <- parameters_in_unit(fixed, model$units)
  if (is_mvnormal(model$family)) return(fix_mvnormal(model, fixed))
  if (!is.vector(fixed, "list") || is.pairlist(fixed)) fixed <- as.list(fixed)
  spec <- family_spec(model$family)
  if (has_other_names(spec, names(fixed))) {
    model <- reparameterise(model, names(fixed))
    spec <- model_spec(model)
    mixed <- has_other_names(spec, names(fixed)) && all(names(fixed) %in% parameter_names(spec))
    if (mixed) abort_mixed(names(fixed), spec, model$held, "`fixed`")
  }
  point <- cpp_check_point(fixed, spec, "`fixed`")
  if (all(is.na(point))) return(model)
  typed <- fixed[is.na(match(names(fixed), spec$parameters))]
  if (!is.null(model$held)) {
    typed <- c(model$typed[names(model$typed) %in% spec$second_spelling[is.na(point)]], typed)
    point[is.na(point)] <- model$held[is.na(point)]
  }
  model$typed <- if (length(typed) > 0) typed
  model$held <- point
  model
}

model_spec <- function(model) {
  if (is_regression(model)) return(regression_spec(model))
  if (is_mvnormal(model$family)) mvnormal_spec(model) else family_spec(model$family)
}

# Every parameter, with NA for the free ones.
fixed_or_free <- function(model) {
  if (is.null(model$held)) rep(NA_real_, length(model_spec(model)$parameters)) else model$held
}

fixed_values <- function(model) model$held[!is.na(model$held)]

# The same under the names that they were given, such as c(var = 25) in the place of c(sd = 5).
fixed_as_typed <- function(model) {
  values <- model$held
  for (name in names(model$typed)) {
    at <- which(model_spec(model)$second_spelling == name & !is.na(values))
    values[at] <- as.double(model$typed[[name]])
    names(values)[at] <- name
  }
  values[model$regression$aliased] <- NA
  c(model$regression$typed, values[!is.na(values)])
}

# The positions of the free parameters.
free_index <- function(model) {
  index <- seq_along(model_spec(model)$parameters)
  if (is.null(model$held)) index else index[is.na(model$held)]
}

free_names <- function(model) {
  names <- model_spec(model)$parameters
  if (is.null(model$held)) names else names[is.na(model$held)]
}

# The rows in use, as a data frame: `row`, the position among those given; `from` and `to`, which
# are equal for an exact value; `weight`; `size`; and the window, `lower` to `upper`. An open end is
# infinite. For counts all four ends are included.
model_rows <- function(model) list2DF(cpp_rows(model))

is_censored <- function(model) !is.null(model$right) && !identical(model$x, model$right)

is_truncated <- function(model) any(is.finite(c(model$lower, model$upper)))

is_custom_likelihood <- function(model) is.list(model$family) && !is.null(model$family$loglik)

have_same_data <- function(a, b) {
  if (!is.null(a$units) && !is.null(b$units) && !identical(a$units, b$units)) return(FALSE)
  if (is_chunked(a) || is_chunked(b)) return(identical(fingerprint_of(a), fingerprint_of(b)))
  fields <- c("x", "right", "weights", "lower", "upper")
  columns <- c("from", "to", "lower", "upper")
  if (!is.null(a$size) && !is.null(b$size)) {
    fields <- c(fields, "size")
    columns <- c(columns, "size")
  }
  if (identical(unname(a[fields]), unname(b[fields]))) return(TRUE)
  if (!identical(cpp_overview(a)$from, cpp_overview(b)$from)) return(FALSE)
  first <- distinct_rows(a, columns)
  second <- distinct_rows(b, columns)
  identical(first$rows, second$rows) &&
    isTRUE(all.equal(first$weight, second$weight, tolerance = 1e-12))
}

check_same_data <- function(same) {
  if (!same) abort_input("The fits are to different data, so their likelihoods cannot be compared.")
}

# The distinct rows in order, with the total weight of each.
distinct_rows <- function(model, columns) {
  all <- model_rows(model)
  equal <- cpp_group_rows(all[columns])
  group <- rep.int(seq_along(equal$ends), diff(c(0L, equal$ends)))
  list(
    rows = do.call(cbind, unname(lapply(all[columns], `[`, equal$rows[equal$ends]))),
    weight = as.vector(rowsum(all$weight[equal$rows], group, reorder = FALSE))
  )
}
