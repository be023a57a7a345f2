# How long Ctrl-C can go unanswered, in each call of bench/interface-calls.R and in mle_by() with a
# group for every value or two. Linux and macOS only.
#   Rscript bench/interrupts.R [n] [a pattern for the calls]
#
# A forked process is interrupted every 20 ms, and notes the time and resumes. The wait is in
# processor time, so that other work on the machine does not lengthen it.

source("bench/timing.R")
source("bench/interface-calls.R")
grDevices::pdf(NULL)

arguments <- c(commandArgs(TRUE), c("1e7", "")[seq_len(2) > length(commandArgs(TRUE))])
patience <- 8 # seconds, after which a call is not resumed

processor_time <- function() sum(proc.time()[1:2])

resume <- compiler::cmpfun(function(condition) invokeRestart("resume"))

longest_wait <- function(call, data) {
  started <- tempfile()
  job <- parallel::mcparallel({
    times <- processor_time()
    is_timed <- TRUE
    note <- function(condition) {
      if (is_timed) times <<- c(times, processor_time())
      if (!is_timed || diff(range(times)) < patience) invokeRestart("resume")
      is_timed <<- FALSE
      invokeRestart("leave")
    }
    # The outer handler takes an interrupt that comes while the inner one runs.
    withCallingHandlers(interrupt = resume, withCallingHandlers(interrupt = note, {
      file.create(started)
      withRestarts(suppressWarnings(eval(call, data)), leave = function() NULL)
      is_timed <- FALSE
      times <- c(times, processor_time())
      unlink(started)
      Sys.sleep(0.1) # takes the last of the interrupts
    }))
    c(diff(range(times)), max(diff(times)))
  })
  while (is.null(result <- parallel::mccollect(job, wait = FALSE, timeout = 0.02))) {
    if (file.exists(started)) tools::pskill(job$pid, tools::SIGINT)
  }
  if (!is.numeric(result[[1]])) message(deparse1(call), ": ", result[[1]])
  if (is.numeric(result[[1]])) result[[1]] else c(NA, NA)
}

data <- interface_data(as.numeric(arguments[1]))
delayedAssign("pairs", sample(data$n) %/% 2 + 0.5, assign.env = data)
delayedAssign("tags", paste0("unit", data$pairs), assign.env = data)
calls <- c(interface_calls, alist(
  mle_by(amounts, z, "exponential"), mle_by(amounts, pairs, "normal"),
  mle_by(amounts, tags, "exponential")
))
calls <- calls[grep(arguments[2], vapply(calls, deparse1, ""))]
seconds <- vapply(calls, function(call) {
  prepare(call, data)
  longest_wait(call, data)
}, c(0, 0))
print_table(data.frame(
  call = paste0("`", vapply(calls, deparse1, ""), "`"), `time run` = format_seconds(seconds[1, ]),
  `longest wait` = format_seconds(seconds[2, ]), check.names = FALSE
))
