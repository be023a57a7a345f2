#' Fit one family to many groups
#'
#' Fits each group of rows, or each column of a matrix, as [mle_fit()] would, in one call that uses
#' threads. A group that cannot be fitted gets `NA` and the reason, and the rest go on.
#'
#' A data frame grouped by `dplyr::group_by()` needs no `by`. Apart from its grouping columns it
#' must hold just the data: one column, or `left` and `right`.
#'
#' What is wrong with the call as a whole is an error: a negative weight, `left` above `right`,
#' a window whose ends are reversed, lengths that differ, or an error in a [custom_family()]. What
#' is wrong with one group's values, such as one that is missing or that the family cannot produce,
#' is that group's `reason`.
#'
#' @inheritParams mle_fit
#' @param ... Not used. A misspelt argument is an error.
#' @param x With `by`, data as for [mle_fit()]. Without it, a numeric matrix or data frame with a
#'   sample in each column, whose rows then share `size`, `weights` and `truncation`; `size` and
#'   `weights` may also be matrices like `x`. At most 2^31 - 1 values.
#' @param by A vector or factor with a label for each row of `x`, or a list or data frame of several
#'   such, whose combinations are the groups. A missing label is an error, unless `na.rm` is `TRUE`.
#' @return A data frame with a row for each group that occurs, in sorted order, or for each column:
#'   * `group`, or the columns of `by`;
#'   * `n`, the number of observations;
#'   * each parameter, as [coef()] names it, and then each standard error, such as `se_shape`;
#'   * `loglik`;
#'   * `status`: `"interior"` or `"boundary"` as in a fit, or else `"no maximum"`, `"invalid data"`
#'     or `"numerical failure"`;
#'   * `reason`: the edge of a boundary fit, or the message of the error.
#'
#'   A grouping column or a parameter whose name is taken gets a suffix, as from [make.unique()].
#'   The table has the class `yudo_groups`, and [grouped_fits()] gives the fits behind its rows.
#' @examples
#' mle_by(chickwts$weight, chickwts$feed, "gamma")
#' mle_by(warpbreaks$breaks, warpbreaks[c("wool", "tension")], "negative_binomial")
#' mle_by(cbind(a = c(1.2, 3.1, 2.2), b = c(2, 2, 2)), family = "weibull")
#' @family fitting
#' @export
mle_by <- function(x, by = NULL, family, ..., size = NULL, weights = NULL, truncation = NULL,
                   fixed = NULL, na.rm = FALSE, resolution = NULL, threshold = NULL) {
  if (is_formula(x)) {
    abort_input(
      "mle_by() takes the values as `x` and their groups as `by`. For a formula, use mle_fit()."
    )
  }
  check_no_dots(...)
  if (missing(x)) abort_missing("x")
  if (is_chunks(x)) abort_input("mle_by() takes no data_chunks(). Give the groups in a formula.")
  variable <- if (!is.null(by)) cpp_variable_name(substitute(x))
  if (missing(family) && is_string(by)) {
    abort_input("`family` is missing. With no `by`, name it: family = ", describe_value(by), ".")
  }
  family <- check_family(family)
  if (is_mvnormal(family)) abort_multivariate()
  if (inherits(x, "grouped_df")) {
    if (!is.null(by)) abort_input("`x` is grouped already. Leave out `by`, or ungroup `x`.")
    by <- as.list(x)[setdiff(names(attr(x, "groups")), ".rows")]
    x <- ungrouped_columns(x, names(by))
  }
  if (is.null(by)) {
    unit <- shared_unit(column_units(x), truncation, fixed)
    x <- check_samples(x)
    groups <- list(
      labels = list(group = if (is.null(colnames(x))) seq_len(ncol(x)) else colnames(x)),
      ends = nrow(x) * seq_len(ncol(x))
    )
    model <- model_of_columns(x, unit, family, size, weights, truncation, fixed, na.rm)
  } else {
    model <- new_model(x, family, size, weights, truncation, fixed, na.rm)
    groups <- find_groups(by, length(model$x), na.rm)
  }
  check_well_formed(model)
  if (is.null(by) && length(resolution) == nrow(x)) resolution <- rep(resolution, ncol(x))
  model <- add_resolution_and_threshold(model, resolution, threshold)
  fits <- cpp_fit_groups(model, groups$rows, groups$ends)
  with_groups(tabulate_groups(fits, groups, model_spec(model)), model, groups, variable)
}

ungrouped_columns <- function(x, grouping) {
  data <- list2DF(as.list(x)[!names(x) %in% grouping], nrow(x))
  if (length(data) != 1 && !looks_like_intervals(data)) {
    abort_input(
      "`x` has ", count_of(length(data), "column"), " besides those that group it, but must have ",
      "one, or `left` and `right`. Choose with dplyr::select()."
    )
  }
  data
}

# Each column is fitted in its own unit, so an argument with a unit needs them all to have one unit.
shared_unit <- function(units, truncation, fixed) {
  units <- unique(units[lengths(units) > 0])
  if (length(units) <= 1) return(if (length(units) == 1) units[[1]])
  shared <- c(if (!is.null(truncation)) truncation_ends(truncation), as.list(fixed))
  if (!is.null(first_unit(shared))) {
    abort_input(
      "The columns of `x` have different units, so they cannot share a `truncation` or a `fixed` ",
      "value that has a unit. Convert the columns to one unit."
    )
  }
}

check_samples <- function(x) {
  censored <- inherits(x, "Surv") || is.data.frame(x) && all(c("left", "right") %in% names(x))
  if (censored || length(dim(x)) != 2) {
    abort_input("`by` is missing. Give a label for each row, or give `x` a column for each sample.")
  }
  x <- check_matrix(x, "x")
  check_count(length(x), "the number of values in `x`", least = 1, most = .Machine$integer.max)
  x
}

# The core reads the matrix in place, as one column after another.
model_of_columns <- function(x, unit, family, size, weights, truncation, fixed, skip_missing) {
  is_like_x <- function(each) identical(dim(each), dim(x))
  by_value <- Filter(is_like_x, list(size = size, weights = weights))
  for (name in names(by_value)) by_value[[name]] <- as.double(check_matrix(by_value[[name]], name))
  if (!is.null(by_value$size)) size <- 1
  if (!is.null(by_value$weights)) weights <- NULL
  rows <- with_unit(seq_len(nrow(x)), unit)
  model <- new_model(rows, family, size, weights, truncation, fixed, skip_missing)
  for (name in c("size", "weights", "lower", "upper")) {
    if (length(model[[name]]) == nrow(x)) model[[name]] <- rep.int(model[[name]], ncol(x))
  }
  model[names(by_value)] <- by_value
  model$x <- x
  model
}

# `rows`, gathered into groups that stop at `ends`; each group's `labels`; and their sorted `order`.
find_groups <- function(by, count, skip_missing) {
  check_count(count, "the number of values in `x`", least = 1, most = .Machine$integer.max)
  by <- check_by(by, count)
  groups <- cpp_group_rows(lapply(by, function(labels) {
    if (inherits(labels, "integer64")) labels <- as.character(labels)
    if (is.character(labels)) enc2utf8(labels) else if (isS4(labels)) as.double(labels) else labels
  }))
  rows <- groups$rows
  ends <- groups$ends
  allow_interrupt()
  labels <- lapply(by, function(each) unname(each[rows[ends]]))
  allow_interrupt()
  known <- !Reduce(`|`, lapply(labels, is.na))
  if (!all(known)) {
    sizes <- diff(c(0L, ends))
    if (!skip_missing || !any(known)) {
      abort_input(
        "`by` has a missing label in row ", min(rows[rep(!known, sizes)]), ", but every row needs ",
        "a group.", if (any(known)) " Use `na.rm = TRUE` to leave such rows out."
      )
    }
    rows <- rows[rep(known, sizes)]
    ends <- cumsum(sizes[known])
    labels <- lapply(labels, `[`, known)
  }
  list(rows = rows, ends = ends, labels = labels, order = order_of_labels(labels))
}

# As order() gives it, but that cannot be interrupted.
order_of_labels <- function(labels) {
  keys <- lapply(labels, function(each) {
    if (!is.character(each)) return(if (is.object(each)) xtfrm(each) else each)
    equal <- cpp_group_rows(list(enc2utf8(each)))
    allow_interrupt()
    distinct <- as.vector(each)[equal$rows[equal$ends]]
    allow_interrupt()
    ranks <- replace(equal$ends, order_of_strings(distinct), seq_along(distinct))
    replace(equal$rows, equal$rows, rep.int(ranks, diff(c(0L, equal$ends))))
  })
  cpp_group_rows(keys)$rows
}

# Only R knows the locale's collation. So this is a quicksort, in steps of a moment each.
order_of_strings <- function(x, most = 5e4) {
  allow_interrupt()
  if (length(x) <= most) return(order(x))
  pivot <- sort(x[round(seq(1, length(x), length.out = 101))])[51]
  is_low <- unlist(lapply(seq(1, length(x), by = most), function(first) {
    allow_interrupt()
    x[first:min(length(x), first + most - 1)] < pivot
  }))
  if (!any(is_low)) return(order(x))
  unlist(lapply(list(which(is_low), which(!is_low)), function(k) k[order_of_strings(x[k], most)]))
}

# A named list of vectors.
check_by <- function(by, count) {
  if (inherits(by, "POSIXlt")) by <- as.POSIXct(by)
  by <- if (is.list(by)) as.list(by) else list(group = by)
  if (length(by) == 0) abort_input("`by` has no columns.")
  for (labels in by) {
    if (!typeof(labels) %in% c("logical", "integer", "double", "character") || NCOL(labels) != 1) {
      abort_input("`by` must hold vectors or factors, but has one ", describe_value(labels), ".")
    }
    load_methods_of(labels, "by")
    check_length(labels, "by", count)
  }
  given <- names_or_blanks(by)
  names(by) <- ifelse(nzchar(given), given, paste0("group", if (length(by) > 1) seq_along(by)))
  by
}

tabulate_groups <- function(fits, groups, spec) {
  table <- c(groups$labels, fits)
  # Where two names clash, the earlier in this list is kept.
  own <- c("n", "loglik", "status", "reason")
  parameters <- c(spec$parameters, paste0("se_", spec$parameters))
  free <- make.unique(c(own, parameters, names(groups$labels)))[-seq_along(own)]
  names(table) <- c(free[-seq_along(parameters)], own[1], free[seq_along(parameters)], own[-1])
  if (is.unsorted(groups$order)) {
    table <- lapply(table, function(column) {
      allow_interrupt()
      column[groups$order]
    })
  }
  list2DF(table)
}
