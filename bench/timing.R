# What every benchmark shares. Run them from the top of the checkout, with yudo installed:
# bench/run.R for all of them, or one by its name.

library(yudo)
options(yudo.threads = 1)

# A trial only shows that the code runs. It makes each call once or twice, on fewer values.
is_trial <- nzchar(Sys.getenv("YUDO_BENCH_TRIAL"))
scaled <- function(n) if (is_trial) pmin(n, 2000) else n

# Seconds per call of each named expression, as in time_calls(yudo = f(x), peer = g(x)).
# Short calls are timed in batches. The batches take turns, so that a busy moment hits them all,
# and the fastest of each counts. `seconds` is the budget per expression.
time_calls <- function(..., seconds = 0.2) {
  time_quoted(as.list(substitute(list(...)))[-1], parent.frame(), seconds)
}

# The same for a named list of quoted calls.
time_quoted <- function(calls, envir = parent.frame(), seconds = 0.2) {
  timers <- lapply(calls, batch_timer, envir)
  batches <- lapply(timers, first_batch, max(0.2, 2 * seconds))
  repeats <- vapply(batches, `[[`, 0, "repeats")
  best <- vapply(batches, `[[`, 0, "seconds")
  rounds <- if (is_trial) 0 else floor(pmax(pmin(3, 0.05 / best), seconds / best))
  for (round in seq_len(max(rounds))) {
    for (i in which(rounds >= round)) best[i] <- min(best[i], timers[[i]](repeats[i]))
  }
  best / repeats
}

# The `seconds` of two quoted calls, and the `value` of the peer's, which may be slow to make again.
time_and_keep <- function(yudo, peer, envir, seconds = 0.2) {
  kept <- new.env()
  seconds <- time_quoted(list(yudo, call("assign", "value", peer, kept)), envir, seconds)
  list(seconds = seconds, value = kept$value)
}

# Seconds for one quoted call, in a forked process: NA if it fails, and Inf past `patience`.
time_within <- function(patience, call, envir) {
  timed <- within_seconds(patience, tryCatch(
    suppressWarnings(time_quoted(list(call), envir, seconds = 0)),
    error = function(e) NA_real_
  ))
  if (is.null(timed)) Inf else timed
}

# A function that gives the seconds taken by a number of repeats of `call`.
batch_timer <- function(call, envir) {
  loop <- eval(bquote(function(.repeats) for (.i in seq_len(.repeats)) .(call)), envir)
  loop <- compiler::cmpfun(loop)
  function(repeats) {
    start <- as.numeric(Sys.time())
    loop(repeats)
    as.numeric(Sys.time()) - start
  }
}

# The smallest batch that dwarfs the clock's tick of a microsecond.
first_batch <- function(timer, slow) {
  repeats <- 1
  loaded <- length(loadedNamespaces())
  repeat {
    seconds <- timer(repeats)
    # The first call loads code, which is lost in a `slow` one unless it loads a whole package.
    # Either call can also meet a garbage collection, which must not make it pass for slow.
    if (repeats == 1 && (seconds < slow || length(loadedNamespaces()) > loaded)) {
      seconds <- min(seconds, timer(repeats))
    }
    if (seconds >= 5e-4) return(list(repeats = repeats, seconds = seconds))
    repeats <- repeats * 4
  }
}

# How far `code` raises the process's resident memory. Writing 5 resets Linux's record of the peak.
bytes_added <- function(code) {
  peak <- function() {
    1024 * as.numeric(gsub("\\D", "", grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)))
  }
  gc()
  cat(5, file = "/proc/self/clear_refs")
  before <- peak()
  force(code)
  peak() - before
}

geometric_mean <- function(x) exp(mean(log(x), na.rm = TRUE))

with_commas <- function(n) format(n, big.mark = ",", scientific = FALSE, trim = TRUE)

three_digits <- function(x) {
  ifelse(is.na(x), "", trimws(formatC(signif(x, 3), digits = 3, format = "fg", big.mark = ",")))
}

# Times with their units, as in "12.3 ms".
format_seconds <- function(seconds) {
  step <- findInterval(seconds, c(1e-3, 1)) + 1
  text <- paste(three_digits(seconds * c(1e6, 1e3, 1)[step]), c("\u00b5s", "ms", "s")[step])
  ifelse(is.na(seconds), "", ifelse(seconds == Inf, "stopped", text))
}

# Prints a data frame as a markdown table, with doubles to three digits.
print_table <- function(table) {
  cells <- lapply(table, function(column) if (is.double(column)) three_digits(column) else column)
  rows <- c(
    paste(names(table), collapse = " | "),
    paste(rep("---", length(table)), collapse = " | "),
    do.call(paste, c(unname(cells), sep = " | "))
  )
  writeLines(c(paste("|", rows, "|"), ""))
}

# The value of `code`, from a forked process; or NULL if it fails or takes too long.
within_seconds <- function(seconds, code) {
  job <- parallel::mcparallel(tryCatch(code, error = function(e) NULL), silent = TRUE)
  result <- parallel::mccollect(job, wait = FALSE, timeout = seconds)
  if (is.null(result)) {
    tools::pskill(job$pid, tools::SIGKILL)
    suppressWarnings(parallel::mccollect(job))
  }
  result[[1]]
}

# Hands ratios of a peer's time to ours to bench/run.R for its summary and chart, and returns them.
keep_ratios <- function(group, n, ratios, peer = "") {
  lines <- paste(group, n, peer, signif(ratios, 4), sep = "\t")[!is.na(ratios)]
  cat(sprintf("%s\n", lines), sep = "", file = Sys.getenv("YUDO_RATIOS", nullfile()), append = TRUE)
  invisible(ratios)
}

# One row of a table, from yudo's time and then its peer's. `group` is its line in the summary.
race_row <- function(group, task, peer, times, n = NA) {
  data.frame(
    task,
    yudo = format_seconds(times[[1]]), peer, `peer's time` = format_seconds(times[[2]]),
    ratio = keep_ratios(group, n, times[[2]] / times[[1]], peer),
    check.names = FALSE
  )
}
