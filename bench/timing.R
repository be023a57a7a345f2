# What every benchmark shares. Run them from the top of the checkout, with yudo installed:
# bench/run.R for all of them, or one by its name.

library(yudo)
options(yudo.threads = 1)

# Seconds per call of each named expression, as in time_calls(yudo = f(x), peer = g(x)).
# Short calls are timed in batches. The batches take turns, so that a busy moment hits them all,
# and the fastest of each counts. `seconds` is the budget per expression.
time_calls <- function(..., seconds = 0.2) {
  time_quoted(as.list(substitute(list(...)))[-1], parent.frame(), seconds)
}

# The same for a named list of quoted calls.
time_quoted <- function(calls, envir = parent.frame(), seconds = 0.2) {
  timers <- lapply(calls, batch_timer, envir)
  batches <- lapply(timers, first_batch)
  repeats <- vapply(batches, `[[`, 0, "repeats")
  best <- vapply(batches, `[[`, 0, "seconds")
  rounds <- pmax(1, floor(seconds / best))
  for (round in seq_len(max(rounds))) {
    for (i in which(rounds >= round)) best[i] <- min(best[i], timers[[i]](repeats[i]))
  }
  best / repeats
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
first_batch <- function(timer) {
  repeats <- 1
  repeat {
    seconds <- timer(repeats)
    # The first call may be slow only because it loads code.
    if (repeats == 1 && seconds < 0.05) seconds <- timer(repeats)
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
  ifelse(is.na(seconds), "", text)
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

# Hands ratios of a peer's time to ours to bench/run.R for its chart, and returns them.
keep_ratios <- function(group, n, ratios) {
  if (!is.na(n)) group <- paste0(group, ", n = ", with_commas(n))
  lines <- paste0(group, "\t", ratios[!is.na(ratios)], "\n")
  cat(lines, sep = "", file = Sys.getenv("YUDO_RATIOS", nullfile()), append = TRUE)
  invisible(ratios)
}

# One row of a table, from yudo's time and then its peer's. `group` is its place in the chart.
race_row <- function(group, task, peer, times) {
  data.frame(
    task,
    yudo = format_seconds(times[[1]]), peer, `peer's time` = format_seconds(times[[2]]),
    ratio = keep_ratios(group, NA, times[[2]] / times[[1]]),
    check.names = FALSE
  )
}
