# The forms in which data come, as the fields `x`, `right`, `lower`, `upper` and `units` of a model.
# Delayed entry is part of `lower`, and is also kept apart in `entry` for update(). If there is a
# truncation window as well, its own lower end is kept in `given_lower`.

read_observations <- function(x, spec) {
  if (missing(x)) abort_missing("x")
  if (!is.null(dim(x))) {
    if (inherits(x, "Surv")) return(read_surv(x, spec))
    if (is.data.frame(x) && length(x) == 1 && inherits(x[[1]], "Surv")) {
      return(read_surv(x[[1]], spec))
    }
    if (looks_like_intervals(x)) return(read_intervals(x))
  }
  fields <- list(x = check_values(x, "x", allow_logical = spec$discrete))
  if (is.object(x)) fields$units <- unit_of(x)
  fields
}

# Near misses count, so that they get the message of read_intervals().
looks_like_intervals <- function(x) {
  ends <- c("left", "right")
  is.data.frame(x) && any(ends %in% names(x)) || is.matrix(x) && all(ends %in% colnames(x))
}

read_intervals <- function(x) {
  if (sum(names(x) == "left") != 1 || sum(names(x) == "right") != 1) {
    abort_input(
      "For censored values, `x` must be a data frame with one column `left` and one column ",
      "`right`."
    )
  }
  unit <- first_unit(list(x[["left"]], x[["right"]]))
  fields <- list(
    x = check_doubles(x[["left"]], "x$left"), right = check_doubles(x[["right"]], "x$right", unit)
  )
  fields$units <- unit
  fields
}

# The layouts are those of survival::Surv(). Its "interval2" is stored as "interval", in which the
# status is 0 for right-censored, 1 for exact, 2 for left-censored and 3 for an interval.
read_surv <- function(x, spec) {
  type <- attr(x, "type")
  given <- attr(x, "inputAttributes")
  if (!is.null(given)) x <- mark_missing_times(unname(unclass(x)), given)
  if (!isTRUE(type %in% c("right", "left", "interval", "counting"))) {
    status <- unname(unclass(x))[, ncol(x)]
    abort_input(
      "`x` is a multi-state Surv object (see row ", c(which(status > 1), 1)[1], "), but a family ",
      "describes the time to one kind of event. Give the status as 0 or 1, such as `state == 2`."
    )
  }
  fields <- cpp_surv_ends(x, first = type == "counting", is_left = type == "left")
  if (!is.null(given)) fields$units <- unit_of_times(given)
  if (type != "counting") return(fields)
  # Start-stop data are delayed entry: a subject is seen only if it outlasts its start.
  entry <- as.double(.subset(x, seq_len(nrow(x))))
  lower <- if (spec$discrete) floor(round_near_counts(entry)) + 1 else entry
  c(fields, list(lower = lower, upper = Inf, entry = entry))
}

# Surv() keeps the numbers that its times stored, and sets their attributes aside in `given`.
mark_missing_times <- function(x, given) {
  for (column in seq_len(ncol(x) - 1)) {
    kept <- given[[c("time", "time2")[column]]]
    if (any(c("Period", "integer64") %in% kept$class)) {
      abort_input(
        "`x` was made from times of class ", kept$class[1], ", which Surv() misreads. Convert ",
        "them with as.numeric() first."
      )
    }
    if ("haven_labelled_spss" %in% kept$class) {
      kept$names <- NULL
      x[, column] <- as_numbers(`attributes<-`(x[, column], kept), "x")
    }
  }
  x
}

unit_of_times <- function(given) {
  time <- given[["time"]]
  if (any(c("Duration", "Interval") %in% time$class)) return("secs")
  if (isTRUE(time[["units"]] %in% names(time_symbols))) time[["units"]]
}

add_truncation <- function(model, truncation) {
  ends <- truncation_ends(truncation)
  if (is.null(model$units) && (is.object(ends[[1]]) || is.object(ends[[2]]))) {
    model$units <- first_unit(ends)
  }
  for (k in 1:2) {
    limits <- check_doubles(ends[[k]], "truncation", model$units)
    ends[[k]] <- check_length(limits, "truncation", length(model$x), allow_one = TRUE)
  }
  if (length(ends[[1]]) > length(ends[[2]])) ends[[2]] <- rep_len(ends[[2]], length(ends[[1]]))
  if (is.null(model$lower)) {
    model$lower <- ends[[1]]
  } else {
    model$given_lower <- ends[[1]]
    model$lower <- pmax(model$lower, ends[[1]], na.rm = TRUE)
  }
  model$upper <- ends[[2]]
  model
}

# A list of the lower ends and the upper ends, each still of the class that it was given in.
truncation_ends <- function(truncation) {
  by_row <- length(dim(truncation)) == 2
  if (if (by_row) ncol(truncation) != 2 else length(truncation) != 2) {
    abort_input(
      "`truncation` must be c(lower, upper), or a two-column matrix with a row for each value. ",
      "Use -Inf or Inf for an open end."
    )
  }
  labels <- if (by_row) colnames(truncation) else names(truncation)
  if (is.object(truncation) && is_numbers(truncation)) {
    numbers <- matrix(as_numbers(truncation, "truncation"), ncol = 2)
    truncation <- lapply(1:2, function(end) with_unit(numbers[, end], unit_of(truncation)))
  }
  ends <- if (is.matrix(truncation)) {
    list(truncation[, 1], truncation[, 2])
  } else {
    list(truncation[[1]], truncation[[2]])
  }
  if (identical(labels[1], "upper") || identical(labels[2], "lower")) rev(ends) else ends
}

# A model saved without the field `entry` shows delayed entry by having a lower limit for each row
# and one upper limit for all.
with_entry_apart <- function(model) {
  if (is.null(model$entry) && !is.null(model$right) && length(model$lower) > length(model$upper)) {
    model$entry <- model$lower - model_spec(model)$discrete
    model$given_lower <- -Inf
  }
  model
}

# The data of a model in a form that read_observations() takes.
observations_of <- function(model) {
  if (!is.null(model$entry)) {
    return(structure(
      cbind(start = model$entry, stop = model$x, status = as.double(model$x == model$right)),
      type = "counting", inputAttributes = list(time = list(units = model$units)), class = "Surv"
    ))
  }
  left <- with_unit(model$x, model$units)
  if (is.null(model$right)) return(left)
  list2DF(list(left = left, right = with_unit(model$right, model$units)))
}

# The truncation that was given for a model, without its delayed entry.
truncation_of <- function(model) {
  lower <- if (is.null(model$entry)) model$lower else model$given_lower
  if (!is.null(lower)) with_unit(cbind(lower, upper = model$upper), model$units)
}

# The positions of the rows that `na.rm` left out, as stats::na.omit() records them, or NULL.
omitted_rows <- function(model) {
  if (!isTRUE(model$skip_missing)) return(NULL)
  unknown <- function(values) if (anyNA(values)) which(is.na(values))
  rows <- unknown(model$x)
  if (!is.null(model$right)) rows <- rows[is.na(model$right[rows])]
  others <- c(unknown(model$weights), unknown(model$size))
  if (length(others) > 0) rows <- sort(union(rows, others))
  if (length(rows) > 0) `class<-`(rows, "omit")
}

# The sandwich package looks in this field to match clusters to the rows in use.
with_na_action <- function(fit) {
  model <- fit$model
  if (is.null(model$skip_missing) || is.null(model$weights) && fit$nobs == length(model$x)) {
    return(fit)
  }
  fit$na.action <- omitted_rows(model)
  fit
}
