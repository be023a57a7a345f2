#' Data that are too large for memory
#'
#' A log-likelihood is a sum over the rows, so it can be taken a chunk at a time. `data_chunks()`
#' stands for `x`, or for `data` beside a formula, in [mle_fit()], each `mle_<family>()`,
#' [likelihood()], and [mle_compare()] with its `families` named. The fit is that of all the chunks
#' put end to end, to about 10 digits, and it has the same bits for any number of workers. Memory
#' holds a few chunks.
#'
#' @section Passes:
#' Without a formula, a family with sufficient statistics, such as the normal, gamma, Poisson or
#' multivariate normal, reads exact values once. Other fits read each chunk two to five times. A
#' regression at or near a boundary, or one whose support has a moving end, can take dozens of
#' passes. A formula also reads the first chunk once more, for the names of its columns.
#'
#' The first pass keeps a *coreset*, which is about 5,000 weighted rows that stand for the rest. It
#' gives the starting values, and the fit keeps it. Apart from their share of it, workers return
#' only sums.
#'
#' A pass that has run for two seconds reports its progress in messages. A chunk that cannot be read
#' or has a bad row, a chunk that differs from one pass to the next, and a worker that stops, each
#' give an error that names the chunk. A chunk may have no rows, and the order of its rows may vary.
#'
#' @section Formulas:
#' Each chunk is a data frame with the same columns. `weights`, `size`, `truncation` and `subset`
#' are looked up in it, so values with their own weights take a formula such as `y ~ 1`. A factor's
#' levels are those that [rbind()] of the chunks would give, wherever they first appear.
#'
#' Each term must follow from its own row. One that depends on the other rows, such as `poly(x, 2)`,
#' `scale(x)` or `x - mean(x)`, is refused. Write `poly(x, 2, raw = TRUE)` or `I(x - 50)`, and give
#' a spline all of its knots. A chunk may lack some levels, so choose a reference level with
#' `factor(g, levels = ...)`, and not with `relevel()`.
#'
#' Whatever `read` itself computes must follow from its own row too, and that cannot be checked. For
#' example, `Surv()` takes a status of all ones for events. If your codes are 1 and 2, write
#' `Surv(time, status == 2)`.
#'
#' @section What works with the fit:
#' Estimates, intervals, predictions at `newdata`, [anova()], [update()] and the numbers for a
#' report work as usual. A Wald interval reads nothing. Other intervals take two passes for each
#' call if the data are very many, and otherwise a few for each limit. At a boundary they can take
#' hundreds. Once the cluster has been stopped, this process reads the chunks.
#'
#' Whatever needs every row is refused: residuals, fitted values, plots of the data, resampling
#' and sandwich variances. So is a maximum at a kink, such as a Laplace location. The ends
#' of a uniform and the minimum of a Pareto can be estimated if there is no formula.
#'
#' @param ids A vector or list with one entry for each chunk, such as numbers or the names of files.
#' @param read A function of one entry of `ids` that gives its chunk, as data of any kind that `x`
#'   or `data` takes. It must give the same rows each time.
#' @param cluster `NULL`, or a cluster from [parallel::makeCluster()]. Its workers then call `read`,
#'   and each needs this version of yudo. Give them any global variable that `read` uses with
#'   [parallel::clusterExport()].
#' @return An object of class `yudo_chunks`. Nothing is read until it is used.
#' @examples
#' # A folder of files.
#' folder <- tempfile()
#' dir.create(folder)
#' for (part in split(CO2, CO2$Plant)) {
#'   write.csv(part, file.path(folder, paste0(part$Plant[1], ".csv")), row.names = FALSE)
#' }
#' files <- list.files(folder, full.names = TRUE)
#' mle_weibull(data_chunks(files, function(file) read.csv(file)$uptake))
#'
#' fit <- mle_gamma(uptake ~ log(conc) + Type, data = data_chunks(files, read.csv))
#' confint(fit)
#' anova(fit)
#' unlink(folder, recursive = TRUE)
#'
#' @examplesIf requireNamespace("RSQLite", quietly = TRUE)
#' # A database query. Each call connects, because a connection cannot be sent to a worker.
#' path <- tempfile(fileext = ".sqlite")
#' db <- DBI::dbConnect(RSQLite::SQLite(), path)
#' DBI::dbWriteTable(db, "quakes", quakes)
#' DBI::dbDisconnect(db)
#' read_rows <- function(first) {
#'   db <- DBI::dbConnect(RSQLite::SQLite(), path)
#'   on.exit(DBI::dbDisconnect(db))
#'   query <- "SELECT stations, mag FROM quakes WHERE rowid >= ? AND rowid < ?"
#'   DBI::dbGetQuery(db, query, params = list(first, first + 250))
#' }
#' workers <- parallel::makeCluster(2)
#' parallel::clusterExport(workers, "path", environment())
#' chunks <- data_chunks(seq(1, 1000, by = 250), read_rows, workers)
#' mle_negative_binomial(stations ~ mag, data = chunks)
#' parallel::stopCluster(workers)
#' unlink(path)
#' @family fitting
#' @export
data_chunks <- function(ids, read, cluster = NULL) {
  if (missing(ids)) abort_missing("ids")
  if (missing(read)) abort_missing("read")
  ids <- check_ids(ids)
  if (!is.function(read)) {
    abort_input("`read` is ", describe_value(read), ", but must be a function of one id.")
  }
  if (!is.null(cluster) && (!inherits(cluster, "cluster") || length(cluster) == 0)) {
    abort_input(
      "`cluster` is ", describe_value(cluster), ", but must be from parallel::makeCluster()."
    )
  }
  chunks <- list(ids = ids, read = read, cluster = cluster, format = format_version)
  structure(chunks, class = "yudo_chunks")
}

check_ids <- function(ids) {
  if (!is.atomic(ids) && !is.list(ids) || is.data.frame(ids) || length(ids) == 0) {
    abort_input("`ids` is ", describe_value(ids), ", but must have an entry for each chunk.")
  }
  if (is.factor(ids)) ids <- as.character(ids)
  if (is.atomic(ids) && anyDuplicated(as.vector(ids)) > 0) {
    twice <- anyDuplicated(as.vector(ids))
    abort_input("`ids` has ", describe_value(ids[[twice]]), " twice, so its rows would be too.")
  }
  ids
}

#' @export
print.yudo_chunks <- function(x, ...) {
  readers <- if (is.null(x$cluster)) "this process" else count_of(length(x$cluster), "worker")
  writeLines(paste0("Data in ", count_of(length(x$ids), "chunk"), ", to be read by ", readers))
  invisible(x)
}

is_chunks <- function(x) !missing(x) && inherits(x, "yudo_chunks")

# 'chunk 3 ("march.csv")', for the chunks at these positions.
describe_chunks <- function(chunks, positions) {
  labels <- vapply(positions, function(k) {
    id <- chunks$ids[[k]]
    if (!is.atomic(id) || length(id) != 1 || is.numeric(id) && isTRUE(id == k)) return(format(k))
    paste0(k, " (", if (is.object(id)) format(id) else describe_value(id), ")")
  }, "")
  paste("chunk", enumerate(labels, "or", quote = ""))
}

# Beside a formula, chunks are a data frame with their columns and no rows, which refers to them. So
# a formula is read as for any data frame, and no other package can take some rows for all of them.
as_empty_frame <- function(chunks) {
  frame <- NULL
  pass_over(chunks, empty_frame_of, NULL, function(found, k) frame <<- found, positions = 1L)
  structure(frame, chunks = chunks)
}

empty_frame_of <- function(chunk, k, settings) {
  as_model_frame(lapply(check_chunk_frame(chunk), take_rows, integer()), NULL, 0)
}

check_chunk <- function(chunk) {
  if (is.null(chunk) || is_chunks(chunk)) {
    abort_input("`read` gave ", describe_value(chunk), ", but must give the chunk's rows.")
  }
  chunk
}

check_chunk_frame <- function(chunk, columns = NULL) {
  chunk <- check_data(check_chunk(chunk), "read(id)")
  absent <- setdiff(columns, names(chunk))
  if (length(absent) > 0) {
    abort_input("There is no column `", absent[1], "`.", suggestion(absent[1], names(chunk)))
  }
  chunk
}

chunks_behind <- function(data) attr(data, "chunks", exact = TRUE)

has_chunks <- function(recipe) !is.null(chunks_behind(data_of(recipe)))
