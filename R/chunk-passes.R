# One pass over the chunks, in this process or on a cluster.

# Calls work(chunk, k, settings) on each chunk, wherever that is read, and take(result, k) here.
# The second goes in the order of the chunks, so no result depends on the number of workers.
pass_over <- function(chunks, work, settings, take, positions = seq_along(chunks$ids),
                      report = function(done) NULL) {
  task <- list(ids = chunks$ids, read = chunks$read, work = work, settings = settings)
  accept <- function(result, k) {
    if (inherits(result, "error")) abort_in_chunk(result, chunks, k)
    take(result, k)
    report(k)
  }
  # A fit can outlive its cluster.
  if (!is.null(chunks$cluster) && is_connected(chunks$cluster)) {
    return(pass_on_cluster(chunks, task, positions, accept))
  }
  for (k in positions) accept(work_on_chunk(k, task), k)
}

# The result, or the error that stopped it.
work_on_chunk <- function(k, task) {
  chunk <- tryCatch(list(task$read(task$ids[[k]])), error = identity)
  if (inherits(chunk, "yudo_error_chunk")) return(chunk)
  if (inherits(chunk, "error")) {
    return(simpleError(paste("`read` failed:", conditionMessage(chunk))))
  }
  tryCatch(task$work(chunk[[1]], k, task$settings), error = identity)
}

# A row that a family cannot take is an ordinary error. Any other has the class yudo_error_chunk
# too, so that mle_compare() does not put it down to one family.
abort_in_chunk <- function(error, chunks, k) {
  kind <- if (inherits(error, "yudo_error_numeric")) "numeric" else "input"
  if (inherits(error, "yudo_error_chunk") || !inherits(error, "yudo_error")) kind[2] <- "chunk"
  abort(kind, "In ", describe_chunks(chunks, k), ": ", conditionMessage(error))
}

# A function of the number of chunks that a pass has done. It is silent for two seconds, and then
# speaks every five. A change of `pass` does not start that again.
progress_reporter <- function(chunks) {
  due <- proc.time()[["elapsed"]] + 2
  function(done, pass) {
    now <- proc.time()[["elapsed"]]
    if (now < due) return(invisible())
    due <<- now + 5
    message(
      pass, ": ", format_count(done), " of ", count_of(length(chunks$ids), "chunk"), " read",
      domain = NA
    )
  }
}

# A message to a worker can take 40 ms, so quick chunks go in batches of up to so many.
most_in_batch <- 64
seconds_for_batch <- 2

pass_on_cluster <- function(chunks, task, positions, accept) {
  cluster <- chunks$cluster[seq_len(min(length(chunks$cluster), length(positions)))]
  for (worker in seq_along(cluster)) check_worker(cluster, worker)
  parallel::clusterCall(cluster, keep_task, task)
  size <- 1
  while (length(positions) > 0) {
    now <- utils::head(positions, size * length(cluster))
    positions <- positions[-seq_along(now)]
    batches <- unname(split(now, seq_along(now) %% length(cluster)))
    started <- proc.time()[["elapsed"]]
    results <- tryCatch(
      parallel::clusterApply(cluster, batches, work_on_batch),
      error = function(e) abort_lost_batch(chunks, batches, e)
    )
    seconds <- max(proc.time()[["elapsed"]] - started, 0)
    size <- min(ceiling(size * seconds_for_batch / seconds), most_in_batch)
    results <- do.call(c, results)[order(unlist(batches))]
    for (i in seq_along(now)) accept(results[[i]], now[i])
  }
  parallel::clusterCall(cluster, keep_task, NULL)
}

# What a worker holds during a pass, so that `read` and its variables are sent only once.
on_worker <- new.env(parent = emptyenv())

keep_task <- function(task) {
  on_worker$task <- task
  NULL
}

work_on_batch <- function(positions) lapply(positions, work_on_chunk, on_worker$task)

check_worker <- function(cluster, worker) {
  home <- dirname(getNamespaceInfo("yudo", "path"))
  version_there <- bquote(
    if (requireNamespace("yudo", lib.loc = c(.(home), .libPaths()), quietly = TRUE)) {
      getNamespaceVersion("yudo")
    }
  )
  if (!is_answering(cluster[worker])) abort_worker(worker, "has stopped. Make a new cluster.")
  found <- parallel::clusterCall(cluster[worker], eval, version_there)[[1]]
  if (!identical(found, getNamespaceVersion("yudo"))) {
    abort_worker(worker, "needs yudo ", getNamespaceVersion("yudo"), ". Install it there.")
  }
}

# After Ctrl-C a worker still owes a reply, which parallel would take for that of the next call.
# This reads past it.
is_answering <- function(worker) {
  token <- basename(tempfile())
  tryCatch(
    {
      reply <- parallel::clusterCall(worker, identity, token)[[1]]
      while (!identical(reply, token)) reply <- unserialize(worker[[1]]$con)$value
      TRUE
    },
    error = function(e) FALSE
  )
}

# A stopped or saved cluster keeps the numbers of its connections, which R gives to others.
is_connected <- function(cluster) {
  all(vapply(cluster, function(node) {
    is.null(node$con) || node$con %in% getAllConnections() &&
      identical(attr(node$con, "conn_id"), attr(getConnection(node$con), "conn_id"))
  }, NA))
}

abort_worker <- function(worker, ...) {
  abort(c("input", "chunk"), "Worker ", worker, " of `cluster` ", ...)
}

abort_lost_batch <- function(chunks, batches, error) {
  lost <- Find(function(worker) !is_answering(chunks$cluster[worker]), seq_along(batches))
  if (is.null(lost)) stop(error)
  abort_worker(
    lost, "stopped while it had ", describe_chunks(chunks, batches[[lost]]),
    ". It may have run out of memory. Make a new cluster."
  )
}
