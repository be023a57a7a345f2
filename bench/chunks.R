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

set.seed(1)
count <- 20
parts <- replicate(count, simplify = FALSE, {
  d <- as.data.frame(matrix(rnorm(scaled(2e5) * 9), ncol = 9))
  d$won <- as.integer(runif(nrow(d)) < pnorm(d$V1 - d$V2^2 / 4 + d$V3 / 2))
  d$life <- exp(d$V1 / 2 + rlogis(nrow(d)) / 3)
  d
})
covariates <- paste0("V", 1:9)
logistic <- reformulate(covariates, "won")
files <- tempfile(as.character(seq_len(count)), fileext = ".rds")
for (k in seq_len(count)) saveRDS(parts[[k]], files[k], compress = FALSE)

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
  race_row("Regressions on chunks", task, "biglm", timed$seconds, count * nrow(parts[[1]]))
}

writeLines(c(paste(
  "A logistic regression with 10 coefficients, on", count, "chunks of",
  with_commas(nrow(parts[[1]])), "rows."
), ""))
print_table(rbind(
  race_biglm("chunks in memory", function(k) parts[[k]]),
  race_biglm("chunks in uncompressed files", function(k) readRDS(files[k]))
))

cluster <- parallel::makeCluster(2)
invisible(parallel::clusterEvalQ(cluster, options(yudo.threads = 1)))
race_workers <- function(family, formula) {
  fit <- function(cluster) {
    suppressMessages(mle_fit(formula, family, data = data_chunks(files, readRDS, cluster)))
  }
  times <- time_calls(fit(NULL), fit(cluster), seconds = 5)
  stopifnot(identical(coef(fit(NULL)), coef(fit(cluster))))
  data.frame(
    regression = family, `one process` = format_seconds(times[[1]]),
    `two workers` = format_seconds(times[[2]]), gain = times[[1]] / times[[2]], check.names = FALSE
  )
}
writeLines(c("The same files, read by a cluster.", ""))
print_table(rbind(
  race_workers("bernoulli", logistic), race_workers("weibull", reformulate(covariates, "life"))
))
parallel::stopCluster(cluster)
