# The forms in which data come, as the fields `x`, `right`, `lower` and `upper` of a model.

read_observations <- function(x, spec) {
  if (missing(x)) abort_missing("x")
  if (!is.null(dim(x))) {
    if (inherits(x, "Surv")) return(read_surv(x, spec))
    if (is.data.frame(x) && length(x) == 1 && inherits(x[[1]], "Surv")) {
      return(read_surv(x[[1]], spec))
    }
    if (looks_like_intervals(x)) return(read_intervals(x))
  }
  list(x = check_values(x, "x", allow_logical = spec$discrete))
}

# Near misses count, so that they get the message of read_intervals().
looks_like_intervals <- function(x) {
  ends <- c("left", "right")
  is.data.frame(x) && any(ends %in% names(x)) || is.matrix(x) && all(ends %in% colnames(x))
}

read_intervals <- function(x) {
  if (sum(names(x) == "left") != 1 || sum(names(x) == "right") != 1) {
    abort_input(
      "To hold censored values, `x` must be a data frame with one column `left` and one column ",
      "`right`."
    )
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
