# Chunks that stand for `x`. The `settings` are the other arguments of new_model().

chunked_sample <- function(source, settings, fixed) {
  check_common_to_rows(settings)
  # The arguments are checked before any chunk is read.
  template <- model_of_chunk(numeric(), settings)
  if (!is.null(fixed) && !any(vapply(fixed, is.object, NA))) fix_parameters(template, fixed)
  summaries <- list()
  pool <- function(parts, stream, settings) {
    summaries <<- c(summaries, unlist(lapply(parts, `[[`, "summaries"), recursive = FALSE))
    pool_samples(parts, stream)
  }
  scan <- scan_chunks(source, settings, reduce_sample, pool)
  model <- scan$whole$model
  if (identical(model$x, model$right)) model$right <- NULL
  if (all(model$weights == 1)) model$weights <- NULL
  if (all(lengths(summaries) > 0) && length(model$lower) <= 1) {
    model$summary <- cpp_merge_summaries(model$family, summaries)
  }
  model <- as_chunked(model, source, settings, scan)
  if (is.null(fixed)) model else fix_parameters(model, fixed)
}

check_common_to_rows <- function(settings) {
  by_row <- c(
    size = length(settings$size) > 1, weights = !is.null(settings$weights),
    truncation = length(dim(settings$truncation)) == 2 && nrow(settings$truncation) > 1,
    resolution = length(settings$resolution) > 1
  )
  if (any(by_row)) {
    name <- names(which(by_row))[1]
    abort_input(
      "With data_chunks(), `", name, "` for each row must be a column of the chunks. Let `read` ",
      "give a data frame, and use a formula, as in mle_fit(y ~ 1, data = chunks, ", name, " = ...)."
    )
  }
}

model_of_chunk <- function(chunk, settings) {
  model <- new_model(
    check_chunk(chunk), settings$family, settings$size, NULL, settings$truncation, NULL,
    settings$na.rm
  )
  apply_resolution_and_threshold(model, settings$resolution, settings$threshold)
}

reduce_sample <- function(chunk, k, settings) {
  model <- model_of_chunk(chunk, settings)
  checksum <- fingerprint_of(model)
  if (!has_row_in_use(model)) return(list(checksum = checksum, totals = totals_of(model, 0)))
  part <- coreset_of(model, settings$quota, k)
  kinds <- c(
    x = if (is.null(model$units)) "in no unit" else paste("in", model$units),
    threshold = format(model$threshold, digits = 10)
  )
  totals <- totals_of(model, part$nobs, fingerprint = checksum)
  c(part, list(checksum = checksum, totals = totals, kinds = kinds))
}

coreset_of <- function(model, quota, stream) {
  found <- cpp_coreset(model, quota, stream)
  kept <- c("family", "size", "units", "resolution", "threshold")
  rows <- found[c("x", "right", "weights", "lower", "upper")]
  list(
    model = c(model[intersect(kept, names(model))], rows[lengths(rows) > 0]),
    count = length(found$x), quota = quota, reduction = found$reduction, nobs = found$nobs,
    summaries = list(found$summary)
  )
}

pool_samples <- function(parts, stream) {
  models <- lapply(parts, `[[`, "model")
  model <- models[[1]]
  for (name in c("x", "right", "weights")) model[[name]] <- unlist(lapply(models, `[[`, name))
  windows <- unique(lapply(models, function(each) c(each$lower, each$upper)))
  if (length(windows) > 1) {
    by_row <- function(name, open) {
      unlist(lapply(models, function(each) {
        rep_len(if (is.null(each[[name]])) open else each[[name]], length(each$x))
      }))
    }
    model[c("lower", "upper")] <- list(by_row("lower", -Inf), by_row("upper", Inf))
  }
  part <- coreset_of(model, coreset_rows, stream)
  part$reduction <- max(part$reduction, vapply(parts, `[[`, 1L, "reduction"))
  part$summaries <- NULL
  part
}

# For a later pass. NULL if the chunk has no row in use.
sample_of_chunk <- function(chunk, model, k) {
  own <- model_of_chunk(chunk, model$chunks$settings)
  check_not_changed(fingerprint_of(own), model, k)
  if (has_row_in_use(own)) own
}
