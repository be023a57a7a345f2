# A model is a plain list: a `family` and the data, under the names that the core reads. Elements
# that do not apply are absent. `x` is the values or, with `right`, their left ends; `lower` and
# `upper` are the truncation limits; `held` has every parameter, with NA for the free ones. Types
# and lengths are checked here, and values by the core, in its first pass over them.
new_model <- function(x, family, size, weights, truncation, fixed, skip_missing) {
  if (is_mvnormal(family)) return(mvnormal_model(x, size, weights, truncation, fixed, skip_missing))
  spec <- family_spec(family)
  model <- c(list(family = family), read_observations(x, spec))
  rows <- length(model$x)
  if (spec$sized || !is.null(size)) model$size <- check_size(size, spec, rows)
  if (!is.null(weights)) model$weights <- check_weights(weights, rows)
  if (!is.null(truncation)) model <- add_truncation(model, truncation)
  if (!is.null(fixed)) model <- hold(model, fixed)
  if (check_flag(skip_missing, "na.rm")) model$skip_missing <- TRUE
  model
}

read_observations <- function(x, spec) {
  if (missing(x)) abort_missing("x")
  if (is.object(x)) {
    if (inherits(x, "Surv")) return(read_surv(x, spec))
    if (is.data.frame(x) && length(x) == 1 && inherits(x[[1]], "Surv")) {
      return(read_surv(x[[1]], spec))
    }
    if (is.data.frame(x) && any(c("left", "right") %in% names(x))) return(read_intervals(x))
  }
  list(x = check_values(x, "x", allow_logical = spec$discrete))
}

read_intervals <- function(x) {
  if (sum(names(x) == "left") != 1 || sum(names(x) == "right") != 1) {
    abort_input("`x` must have one column `left` and one column `right`, to hold censored values.")
  }
  left <- check_doubles(x[["left"]], "x$left")
  list(x = left, right = check_doubles(x[["right"]], "x$right"))
}

# The layouts are those of survival::Surv(). Its "interval2" is stored as "interval", in which the
# status is 0 for right-censored, 1 for exact, 2 for left-censored and 3 for an interval.
read_surv <- function(x, spec) {
  type <- attr(x, "type")
  x <- unname(unclass(x))
  status <- x[, ncol(x)]
  if (!isTRUE(type %in% c("right", "left", "interval", "counting"))) {
    abort_input(
      "`x` is a multi-state Surv object (see row ", c(which(status > 1), 1)[1], "), but a family ",
      "describes the time to one kind of event. Give the status as 0 or 1, such as `state == 2`."
    )
  }
  left <- right <- as.double(x[, if (type == "counting") 2 else 1])
  if (type == "left") left[status == 0] <- -Inf else right[status == 0] <- Inf
  if (type == "interval") {
    left[status == 2] <- -Inf
    right[which(status == 3)] <- x[which(status == 3), 2]
  }
  if (anyNA(x)) {
    unknown <- is.na(status + x[, 1]) | is.na(left) | is.na(right)
    left[unknown] <- right[unknown] <- NA
  }
  if (type != "counting") return(list(x = left, right = right))
  # Start-stop data are delayed entry: a subject is seen only if it outlasts its start.
  entry <- if (spec$discrete) floor(x[, 1]) + 1 else as.double(x[, 1])
  list(x = left, right = right, lower = entry, upper = Inf)
}

check_size <- function(size, spec, rows) {
  if (!spec$sized) {
    abort_input(
      "`size` is a number of trials, which the ", spec$name, " family does not have.",
      if ("size" %in% spec$parameters) " To hold its parameter, use `fixed = list(size = )`."
    )
  }
  if (is.null(size)) abort_input("The ", spec$name, " family needs `size`, the number of trials.")
  check_length(check_doubles(size, "size"), "size", rows, allow_one = TRUE)
}

check_weights <- function(weights, rows) {
  if (is.table(weights) && length(dim(weights)) == 1) weights <- as.vector(weights)
  check_length(as.double(check_values(weights, "weights", allow_logical = TRUE)), "weights", rows)
}

add_truncation <- function(model, truncation) {
  by_row <- length(dim(truncation)) == 2
  if (if (by_row) ncol(truncation) != 2 else length(truncation) != 2) {
    abort_input(
      "`truncation` must be c(lower, upper), or a two-column matrix with a row for each value. ",
      "Use -Inf or Inf for an open end."
    )
  }
  labels <- if (by_row) colnames(truncation) else names(truncation)
  reversed <- identical(labels[1], "upper") || identical(labels[2], "lower")
  ends <- lapply(if (reversed) 2:1 else 1:2, function(end) {
    limits <- check_doubles(if (by_row) truncation[, end] else truncation[[end]], "truncation")
    check_length(limits, "truncation", length(model$x), allow_one = TRUE)
  })
  model$lower <- if (is.null(model$lower)) ends[[1]] else pmax(model$lower, ends[[1]], na.rm = TRUE)
  model$upper <- ends[[2]]
  model
}

# The model with further parameters held.
hold <- function(model, fixed) {
  if (!is.list(fixed) && !is.numeric(fixed)) {
    abort_input("`fixed` is ", describe_value(fixed), ", but must be a named list of values.")
  }
  if (is_mvnormal(model$family)) return(hold_mvnormal(model, fixed))
  point <- cpp_check_point(as.list(fixed), model_spec(model), "`fixed`")
  if (all(is.na(point))) return(model)
  if (!is.null(model$held)) point[is.na(point)] <- model$held[is.na(point)]
  model$held <- point
  model
}

model_spec <- function(model) {
  if (is_mvnormal(model$family)) mvnormal_spec(model) else family_spec(model$family)
}

# Every parameter, with NA for the free ones.
held_or_free <- function(model) {
  if (is.null(model$held)) rep(NA_real_, length(model_spec(model)$parameters)) else model$held
}

held_values <- function(model) model$held[!is.na(model$held)]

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

# "10 observations (3 censored, truncated)"
describe_data <- function(model, nobs) {
  if (is.na(nobs)) return("an unstated number of observations")
  notes <- NULL
  if (is_censored(model)) {
    rows <- model_rows(model)
    notes <- paste(format_count(sum(rows$weight[rows$from != rows$to])), "censored")
  }
  notes <- c(notes, if (is_truncated(model)) "truncated", if (!is.null(model$weights)) "weighted")
  paste0(
    format_count(nobs), if (format_count(nobs) == "1") " observation" else " observations",
    if (length(notes) > 0) paste0(" (", toString(notes), ")")
  )
}

format_count <- function(n) format(n, big.mark = ",", scientific = 10)
