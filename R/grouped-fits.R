# The table of mle_by() keeps the data and which rows each group has, and not thousands of fits. A
# fit is made again when it is asked for.

with_groups <- function(table, model, groups, variable) {
  labels <- names(table)[seq_along(groups$labels)]
  source <- list(
    model = model, rows = groups$rows, ends = groups$ends, order = groups$order,
    keys = as.list(table)[c(labels, "loglik")], variable = variable
  )
  as_table_of(table, "yudo_groups", source = source)
}

#' The fits behind the rows of a table of groups
#'
#' [mle_by()] gives a table. `grouped_fits()` gives each group's fit, for its intervals, tests and
#' pictures. [plot()][plot.yudo_fit] of the table overlays them.
#'
#' @param x The result of [mle_by()], or some of its rows.
#' @return A list, named by group, with the fit for each row, or `NULL` where there is none. It
#'   follows any subsetting or sorting of the rows that keeps the grouping columns. The labels of
#'   several grouping columns are joined by dots, as by [split()].
#' @examples
#' by_feed <- mle_by(chickwts$weight, chickwts$feed, "gamma")
#' fits <- grouped_fits(by_feed)
#' do.call(rbind, lapply(fits, mean_interval))
#' plot(by_feed[1:3, ])
#' @family fitting
#' @export
grouped_fits <- function(x) {
  source <- if (!missing(x) && is.data.frame(x)) attr(x, "source")
  labels <- setdiff(names(source$keys), "loglik")
  if (is.null(source) || !all(labels %in% names(x))) {
    abort_input("`x` must be rows from mle_by(), with their grouping columns.")
  }
  # The log-likelihood tells apart the columns of a matrix that share a name.
  keys <- source$keys[names(source$keys) %in% names(x)]
  codes <- function(table) do.call(paste, unname(Map(match, as.list(table)[names(keys)], keys)))
  row <- match(codes(x), codes(keys))
  if (anyNA(row)) {
    abort_input("Row ", which(is.na(row))[1], " of `x` is not as mle_by() gave it.")
  }
  groups <- if (is.null(source$order)) row else source$order[row]
  fits <- lapply(groups, fit_of_group, source)
  names(fits) <- do.call(paste, c(unname(lapply(as.list(x)[labels], as.character)), sep = "."))
  if (is.null(source$rows) && is.character(keys[[1]])) {
    fits <- Map(function(fit, name) if (!is.null(fit)) with_variable(fit, name), fits, names(fits))
  }
  fits
}

fit_of_group <- function(group, source) {
  first <- if (group == 1) 1 else source$ends[group - 1] + 1
  rows <- seq(first, length.out = source$ends[group] - first + 1)
  if (!is.null(source$rows)) rows <- source$rows[rows]
  fit <- try_fit(model_at_rows(source$model, rows))
  if (is_fit(fit)) with_variable(fit, source$variable)
}

model_at_rows <- function(model, rows) {
  count <- length(model$x)
  at_rows <- function(fields) {
    by_row <- c("x", "right", "size", "weights", "lower", "upper", "resolution")
    for (name in intersect(by_row, names(fields))) {
      if (length(fields[[name]]) == count) fields[[name]] <- fields[[name]][rows]
    }
    fields
  }
  model <- at_rows(model)
  if (!is.null(model[["given"]])) model$given <- at_rows(model$given)
  if (!is.null(model$total)) model$total <- total_of_rows(as_given(model))
  model
}

total_of_rows <- function(model) {
  known <- !is.na(model$x)
  if (!is.null(model$right)) known <- known | !is.na(model$right)
  as.double(total_weight(model, known))
}

# A choice of columns would otherwise lose the fits.
#' @export
`[.yudo_groups` <- function(x, ...) {
  part <- NextMethod()
  if (is.data.frame(part)) as_table_of(part, "yudo_groups", source = attr(x, "source")) else part
}
