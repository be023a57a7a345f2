# A model of chunks has a coreset in the place of its rows (see docs/chunks.md), its `nobs`, any
# `summary` of all the rows, and the field `chunks`:
#   source       the result of data_chunks().
#   settings     what makes a chunk into a model: see R/chunk-{sample,regression,mvnormal}.R.
#   reduction    how the coreset was made: 0 if it is all the rows, 1 if condensed, 2 if sampled.
#   checksums    one for each chunk, from the first pass.
#   fingerprint  see fingerprint_of().
#   notes        what a printout would learn from the rows.
#   rows         for a regression, the coreset as a data frame.

is_chunked <- function(model) !is.null(model[["chunks"]])

check_has_rows <- function(model) {
  if (is_chunked(model)) {
    abort_input(
      "This needs every row of the data, but data_chunks() gives only sums over them. ",
      if (is_regression(model)) "Give `newdata` if the function takes it, or fit" else "Fit",
      " a part that memory can hold."
    )
  }
  model
}

# The rows that a coreset aims at: for all the data, and at least for each chunk.
coreset_rows <- 5000
least_chunk_rows <- 500

# The first pass. `reduce(chunk, k, settings)` gives a chunk's `checksum`, the `levels` of any
# factors and, unless it has no row in use, a part: its `totals`, the `count` and `reduction` of its
# coreset, its `quota`, and its `kinds`, which all the chunks must share. `pool(parts, k, settings)`
# makes one part of several.
scan_chunks <- function(source, settings, reduce, pool) {
  count <- length(source$ids)
  settings$quota <- max(least_chunk_rows, coreset_rows / count)
  checksums <- numeric(count)
  totals <- 0
  levels <- list()
  parts <- list()
  held <- 0
  first <- NULL
  take <- function(part, k) {
    checksums[k] <<- part$checksum
    if (!is.null(part$totals)) totals <<- add_totals(totals, part$totals)
    for (name in names(part$levels)) levels[[name]] <<- union(levels[[name]], part$levels[[name]])
    if (is.null(part$count)) return(invisible())
    if (is.null(first)) first <<- list(kinds = part$kinds, k = k)
    check_same_kinds(part$kinds, first, source, k)
    parts[[length(parts) + 1]] <<- part
    held <<- held + part$count
    # The first is pooled too, so that a term that depends on other rows is refused at once.
    if (k == first$k || held > 4 * max(coreset_rows, part$quota)) {
      parts <<- list(pool(parts, count + k, settings))
      held <<- parts[[1]]$count
    }
  }
  report <- progress_reporter(source)
  pass_over(source, reduce, settings, take, report = function(done) report(done, "First pass"))
  if (is.null(first)) {
    abort_input(
      "No chunk has a row to fit: each is empty, or its rows are missing, left out or of weight 0."
    )
  }
  whole <- if (length(parts) > 1) pool(parts, 0L, settings) else parts[[1]]
  list(whole = whole, totals = totals, checksums = checksums, levels = levels)
}

# What is added up over the chunks. `model` is one chunk's.
totals_of <- function(model, nobs, omitted = 0, fingerprint = fingerprint_of(model)) {
  c(
    fingerprint = if (nobs > 0) fingerprint else 0, nobs = nobs,
    total = sum(model$total), censored = if (nobs > 0) sum(censored_weight(model)) else 0,
    weighted = !is.null(as_given(model)$weights), omitted = omitted
  )
}

add_totals <- function(totals, more) {
  totals <- totals + more
  replace(totals, "fingerprint", totals[["fingerprint"]] %% 2^52)
}

# A checksum of the observations, which does not depend on their order or on how they are split.
fingerprint_of <- function(model) {
  if (is_chunked(model)) return(model$chunks$fingerprint)
  columns <- list(x = NULL, right = model$x, weights = 1, size = 1, lower = -Inf, upper = Inf)
  own <- intersect(names(columns), names(model))
  cpp_checksum(replace(columns, own, model[own]), length(model$x))
}

# Each candidate of a ranking has read the chunks for itself.
check_same_chunks <- function(fits) {
  is_sized <- vapply(fits, function(fit) !is.null(fit$model$size), NA)
  for (alike in split(fits, is_sized)) {
    if (length(unique(lapply(alike, function(fit) fingerprint_of(fit$model)))) > 1) {
      abort_input("The chunks have changed between one family's fit and another's.")
    }
  }
}

# NA stands for a column with no value to show its kind.
check_same_kinds <- function(kinds, first, source, k) {
  name <- names(which(kinds != first$kinds))[1]
  if (is.null(name) || is.na(name)) return(invisible())
  problem <- paste0(
    "`", name, "` is ", kinds[[name]], ", but is ", first$kinds[[name]], " in ",
    describe_chunks(source, first$k), "."
  )
  abort_in_chunk(simpleError(problem), source, k)
}

has_row_in_use <- function(model) {
  omitted <- omitted_rows(model)
  if (is.null(model$weights)) return(length(omitted) < length(model$x))
  !isTRUE(all(replace(model$weights, omitted, 0) == 0))
}

# The model of a coreset, with what the first pass found.
as_chunked <- function(model, source, settings, scan) {
  totals <- scan$totals
  model$nobs <- totals[["nobs"]]
  if (!is.null(model$threshold)) model$total <- totals[["total"]]
  model$chunks <- list(
    source = source, settings = settings, reduction = scan$whole$reduction,
    checksums = scan$checksums, fingerprint = totals[["fingerprint"]],
    notes = list(
      censored = if (totals[["censored"]] > 0) totals[["censored"]],
      weighted = totals[["weighted"]] > 0, omitted = totals[["omitted"]]
    )
  )
  model
}

# Whether the likelihood needs rows that the model does not hold.
reads_chunks <- function(model) {
  is_chunked(model) && is.null(model$summary) && model$chunks$reduction > 0
}

# likelihood_at(), in one pass for any number of points.
chunked_at <- function(model, values, log) {
  # The coreset finds any fault in the arguments before a chunk is read.
  likelihood_at(`[[<-`(model, "chunks", NULL), values, log)
  logs <- add_over_chunks(model, likelihood_at, values, TRUE)
  if (log) logs else exp(logs)
}

fit_chunked <- function(model) {
  # Data so few that the coreset has them all are read again too. A trial on a few chunks then shows
  # that `read` varies, as the full run would.
  if (is.null(model$summary) && model$chunks$reduction == 0) add_over_chunks(model, NULL)
  fit <- fit_in_core(model)
  # The summary is sufficient for the family, but may not be for its limit.
  if (fit$status == "boundary" && !is.null(model$summary) && model$chunks$reduction > 0) {
    fit <- fit_in_core(`[[<-`(model, "summary", NULL))
  }
  fit$nobs <- model$nobs
  fit
}

# A later pass: the total of sums(chunk's model, ...) over the chunks.
add_over_chunks <- function(model, sums, ..., report = NULL) {
  source <- model$chunks$source
  if (is_regression(model)) check_same_terms(model)
  if (is.null(report)) {
    reporter <- progress_reporter(source)
    report <- function(done) reporter(done, "Next pass")
  }
  total <- 0
  add <- function(found, k) if (!is.null(found)) total <<- total + found
  model$chunks[c("source", "rows")] <- NULL # a worker has no use for them
  settings <- list(model = model, sums = sums, arguments = list(...))
  pass_over(source, sums_of_chunk, settings, add, report = report)
  total
}

sums_of_chunk <- function(chunk, k, settings) {
  model <- settings$model
  own <- (if (is_regression(model)) regression_of_chunk else sample_of_chunk)(chunk, model, k)
  if (is.null(own) || is.null(settings$sums)) return(NULL)
  own$family <- model$family
  own$held <- model$held
  do.call(settings$sums, c(list(own), settings$arguments), quote = TRUE)
}

check_not_changed <- function(checksum, model, k) {
  if (checksum != model$chunks$checksums[k]) {
    abort(c("input", "chunk"), "The rows have changed since they were first read.")
  }
}

# The core calls this for a function that answers its requests.
chunk_adder <- function(model) {
  report <- progress_reporter(model$chunks$source)
  passes <- 0
  function(request) {
    passes <<- passes + 1
    label <- paste("Further pass", passes)
    add_over_chunks(model, cpp_chunk_sums, request, report = function(done) report(done, label))
  }
}
