# Fits to data_chunks(): the memory of a very long sample, two workers against one process, and a
# logistic regression beside biglm. Needs biglm.

source("bench/timing.R")

# Prints the seconds, the passes, the peak resident memory and the estimates of a fit.
fit_long_sample <- quote({
  options(yudo.threads = 1)
  reads <- 0
  read <- function(k) {
    reads <<- reads + 1
    set.seed(k)
    10 * stats::rexp(rows)^(1 / 1.7)
  }
  chunks <- yudo::data_chunks(seq_len(200), read)
  seconds <- system.time(fit <- suppressMessages(yudo::mle_fit(chunks, family)))[["elapsed"]]
  peak <- gsub("\\D", "", grep("^VmHWM", readLines("/proc/self/status"), value = TRUE))
  cat(seconds, reads / 200, as.numeric(peak) / 1024, fit$nobs, sep = "\n")
})

under_cap <- function(family, rows = scaled(1e6)) {
  script <- tempfile(fileext = ".R")
  dump(c("family", "rows"), script)
  write(deparse(fit_long_sample), script, append = TRUE)
  command <- paste("ulimit -v 976562 &&", file.path(R.home("bin"), "Rscript"), script)
  found <- as.numeric(system(command, intern = TRUE))
  stopifnot(length(found) == 4)
  data.frame(
    family,
    rows = with_commas(found[4]), passes = found[2], time = format_seconds(found[1]),
    `peak memory, MB` = found[3], check.names = FALSE
  )
}

writeLines(c(
  "Each of 200 chunks is drawn when it is read, which takes most of the time. The process may have",
  "no more than 1 GB of address space.", ""
))
print_table(do.call(rbind, lapply(c("gamma", "weibull"), under_cap)))

count <- 20
rows <- scaled(2e5)
files <- tempfile(as.character(seq_len(count)), fileext = ".rds")
# A process that has held much collects its garbage less often than a new worker does. So another
# writes the files, and this one reads them into memory only at the end.
invisible(within_seconds(100, for (k in seq_len(count)) {
  set.seed(k)
  d <- as.data.frame(matrix(rnorm(rows * 9), ncol = 9))
  d$won <- as.integer(runif(rows) < pnorm(d$V1 - d$V2^2 / 4 + d$V3 / 2))
  d$life <- exp(d$V1 / 2 + rlogis(rows) / 3)
  saveRDS(d, files[k], compress = FALSE)
}))
covariates <- paste0("V", 1:9)
logistic <- reformulate(covariates, "won")

cluster <- parallel::makeCluster(2)
invisible(parallel::clusterEvalQ(cluster, options(yudo.threads = 1)))
race_workers <- function(family, formula, repeats) {
  ids <- as.list(rep(files, repeats))
  fit <- function(cluster) {
    suppressMessages(mle_fit(formula, family, data = data_chunks(ids, readRDS, cluster)))
  }
  timed <- time_and_keep(quote(fit(NULL)), quote(fit(cluster)), environment(), seconds = 4)
  stopifnot(identical(coef(fit(NULL)), coef(timed$value)))
  times <- timed$seconds
  data.frame(
    regression = family, chunks = length(ids), `one process` = format_seconds(times[[1]]),
    `two workers` = format_seconds(times[[2]]), gain = times[[1]] / times[[2]], check.names = FALSE
  )
}
writeLines(c(paste(
  "Regressions with 10 coefficients, on uncompressed files of", with_commas(rows), "rows each."
), ""))
print_table(do.call(rbind, Map(
  race_workers, c("bernoulli", "weibull"), c(logistic, reformulate(covariates, "life")),
  c(1, 1, 5, 5)
)))
parallel::stopCluster(cluster)

# The same chunks, as bigglm() takes them.
for_biglm <- function(read) {
  k <- 0
  function(reset = FALSE) {
    k <<- if (reset) 0 else k + 1
    if (!reset && k <= count) read(k)
  }
}

race_biglm <- function(task, read) {
  ours <- quote(suppressMessages(mle_bernoulli(logistic, data = data_chunks(seq_len(count), read))))
  theirs <- quote(biglm::bigglm(logistic, for_biglm(read), binomial()))
  timed <- time_and_keep(ours, theirs, environment(), seconds = 3)
  stopifnot(all.equal(coef(eval(ours)), coef(timed$value), tolerance = 1e-5))
  race_row("Regressions on chunks", task, "biglm", timed$seconds, count * rows)
}

parts <- lapply(files, readRDS)
writeLines(c(paste("The logistic regression on", count, "such chunks."), ""))
print_table(rbind(
  race_biglm("chunks in memory", function(k) parts[[k]]),
  race_biglm("chunks in uncompressed files", function(k) readRDS(files[k]))
))
