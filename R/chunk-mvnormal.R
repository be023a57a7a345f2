# Chunks of a multivariate normal. Its moments are sufficient, so the model keeps no rows.

chunked_mvnormal <- function(source, settings, fixed) {
  if (!is.null(settings$weights)) {
    abort_input("With data_chunks(), the mvnormal family takes no `weights`.")
  }
  scan <- scan_chunks(source, settings, reduce_mvnormal, pool_mvnormals)
  model <- as_chunked(scan$whole$model, source, settings, scan)
  if (is.null(fixed)) model else fix_parameters(model, fixed)
}

reduce_mvnormal <- function(chunk, k, settings) {
  x <- check_matrix(check_chunk(chunk), "x")
  if (nrow(x) == 0 || settings$na.rm && !any(stats::complete.cases(x))) return(list(checksum = 0))
  model <- mvnormal_model(chunk, skip_missing = settings$na.rm)
  checksum <- cpp_checksum(list(model$x), nrow(model$x))
  totals <- totals_of(model, model$nobs, fingerprint = checksum)
  model$x <- model$x[0, , drop = FALSE]
  columns <- c(count_of(ncol(x), "column"), colnames(x), unlist(model$units))
  list(
    model = model, count = ncol(x)^2, quota = 0, reduction = 0, checksum = checksum,
    totals = totals, kinds = c(x = toString(columns))
  )
}

# The law of total covariance: that of the chunks' means, plus the mean of their own.
pool_mvnormals <- function(parts, stream, settings) {
  moments <- lapply(parts, function(part) part$model$moments)
  means <- do.call(rbind, lapply(moments, `[[`, "mean"))
  pooled <- cpp_moments(means, vapply(moments, `[[`, 1, "nobs"))
  for (each in moments) pooled$sigma <- pooled$sigma + each$nobs / pooled$nobs * each$sigma
  part <- parts[[1]]
  part$model$moments <- pooled
  part
}
