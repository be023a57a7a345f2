# The data arguments `resolution` and `threshold`, which change what the rows say, and never their
# number or order. A model that has either keeps, in `given`, the fields that they replaced.

add_resolution_and_threshold <- function(model, resolution, threshold) {
  if (is.null(resolution) && is.null(threshold)) return(model)
  check_some_pass(apply_resolution_and_threshold(model, resolution, threshold))
}

check_some_pass <- function(model) {
  if (is.null(model$threshold) || model$total == 0 || has_row_in_use(model)) return(model)
  abort_input(
    "No value of `x` is above `threshold`, which is ", describe_value(model$threshold), "."
  )
}

# One chunk of the data may have no value above the threshold.
apply_resolution_and_threshold <- function(model, resolution, threshold) {
  if (is.null(resolution) && is.null(threshold)) return(model)
  fields <- c("family", "x", "right", "weights")
  model$given <- model[intersect(fields, names(model))]
  if (!is.null(resolution)) model <- add_resolution(model, resolution)
  if (!is.null(threshold)) model <- add_threshold(model, threshold)
  model
}

# The model with its rows as the user gave them. Its `resolution` and `threshold` are then the
# arguments that are yet to be applied.
as_given <- function(model) {
  given <- model[["given"]]
  if (is.null(given)) return(model)
  model[c("right", "weights", "given", "total")] <- NULL
  model[names(given)] <- given
  model
}

# Each exact value becomes the interval of the values that round to it.
add_resolution <- function(model, resolution) {
  spec <- model_spec(model)
  if (spec$discrete) {
    abort_input(
      "`resolution` is for rounded measurements, but the ", spec$name, " family is of counts. ",
      "Give grouped counts as a data frame with columns `left` and `right`."
    )
  }
  step <- check_doubles(resolution, "resolution", model$units)
  check_length(step, "resolution", length(model$x), allow_one = TRUE)
  unusable <- !(step > 0 & step < Inf) %in% TRUE
  if (length(step) > 1) unusable <- unusable & !is.na(model$x)
  reject_first(step, unusable, "resolution", "a step is a finite number above 0")
  x <- as.double(model$x)
  right <- if (is.null(model$right)) x else model$right
  exact <- which(is.finite(x) & x == right)
  cells <- rounding_cells(x[exact], if (length(step) > 1) step[exact] else step)
  if (any(cells$left >= cells$right)) {
    row <- exact[which(cells$left >= cells$right)[1]]
    reject_value(x, row, "x", "`resolution` is finer than a double can resolve there")
  }
  model$x <- replace(x, exact, cells$left)
  model$right <- replace(right, exact, cells$right)
  model$resolution <- step
  model
}

# A value this many steps from a multiple of the step is that multiple, but for rounding error.
off_grid <- 1e-9

# The ends are counted in steps from one origin, so that neighbouring intervals share theirs to the
# last bit. Otherwise the empirical distribution would put its mass where they overlap.
rounding_cells <- function(x, step) {
  steps_from <- function(origin) {
    steps <- (x - origin) / step
    whole <- round(steps)
    if (isTRUE(all(abs(steps - whole) <= off_grid))) whole
  }
  for (origin in c(0, x[1])) {
    steps <- steps_from(origin)
    if (is.null(steps)) next
    return(list(left = origin + (steps - 0.5) * step, right = origin + (steps + 0.5) * step))
  }
  list(left = x - step / 2, right = x + step / 2)
}

# Rows that do not pass the threshold get weight 0, and the family's support starts there. `total`
# is the weight of all the observations.
add_threshold <- function(model, threshold) {
  if (!identical(model$family, "gpd")) {
    spec <- model_spec(model)
    abort_input(
      "`threshold` is for the gpd family, which it fits to the values above it, and not for ",
      spec$name, ". ",
      if ("threshold" %in% spec$parameters) {
        "To fix that parameter, use `fixed = list(threshold = )`."
      } else {
        "See `truncation` and shifted_family()."
      }
    )
  }
  threshold <- check_doubles(threshold, "threshold", model$units)
  if (length(threshold) != 1 || !is.finite(threshold)) {
    abort_input("`threshold` is ", describe_value(threshold), ", but must be one finite number.")
  }
  check_well_formed(model) # the rows that are left out count towards the total
  model$given$threshold <- threshold
  if (length(model$resolution) == 1) threshold <- between_rounded_values(threshold, model)
  passes <- passes_threshold(model, threshold)
  known <- !is.na(model$x)
  if (!is.null(model$right)) known <- known | !is.na(model$right)
  model$total <- as.double(total_weight(model, known))
  model$weights <- if (is.null(model$weights)) as.double(passes) else model$weights * passes
  model$threshold <- threshold
  model$family <- gpd_above(threshold)
  model
}

# The values that were recorded above 10, to the nearest 1, are those that were above 10.5.
between_rounded_values <- function(threshold, model) {
  step <- model$resolution
  recorded <- model$given$x
  above <- which(recorded > threshold & recorded != model$x)
  if (length(above) == 0) return(threshold)
  least <- above[which.min(recorded[above])]
  unseen <- max(0, ceiling((recorded[least] - threshold) / step - off_grid) - 1)
  edge <- model$x[least] - unseen * step
  if (abs(edge - threshold) <= off_grid * step) threshold else edge
}

# Whether each row lies above the threshold. One that is missing or infinite is left for the core.
passes_threshold <- function(model, threshold) {
  left <- model$x
  if (is.null(model$right)) return(left > threshold | !is.finite(left))
  right <- model$right
  slack <- off_grid * if (is.null(model$resolution)) 0 else model$resolution
  below <- (right <= threshold + slack) %in% TRUE
  above <- (left >= threshold - slack) %in% TRUE
  unknown <- !below & !above & !(is.na(left) & is.na(right))
  if (!is.null(model$weights)) unknown <- unknown & model$weights > 0
  row <- which(unknown)[1]
  if (!is.na(row)) {
    abort_input(
      "`x` has left = ", describe_value(left[row]), " and right = ", describe_value(right[row]),
      " in row ", row, ", so it is not known whether that value is above `threshold`. Choose a ",
      "threshold outside that interval."
    )
  }
  !below
}
