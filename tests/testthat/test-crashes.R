# What must never end or hang an R session. Each case runs in a process of its own.

# The last line that the code prints. `limits` are shell commands to run first.
in_new_process <- function(code, limits = NULL) {
  script <- withr::local_tempfile(fileext = ".R")
  writeLines(c("library(yudo)", deparse(code)), script)
  command <- c(file.path(R.home("bin"), "Rscript"), shQuote(script))
  if (!is.null(limits)) {
    command <- c("sh", "-c", shQuote(paste(limits, "&&", shQuote(command[1]), command[2])))
  }
  output <- suppressWarnings(system2(command[1], command[-1], stdout = TRUE, timeout = 300))
  output[length(output)]
}

test_that("no edit to one field of an object crashes R or hangs it", {
  skip_on_cran()
  log <- withr::local_tempfile()
  # R CMD check makes R abort where a condition has several values. Users of R 4.3 get an error.
  withr::local_envvar(`_R_CHECK_LENGTH_1_LOGIC2_` = "true", `_R_CHECK_LENGTH_1_CONDITION_` = "true")
  in_new_process(bquote({
    source(.(normalizePath(test_path("helper-edits.R"))))
    try_edits(share = 0.06, seed = 1, log = .(log))
  }))
  expect_identical(readLines(log), "survived")
})

test_that("an edited object is refused as such", {
  fit <- mle_gamma(precip)
  fit$model$held <- 1
  refused(mle_fit(fit), "altered")
  fit <- mle_binomial(1:3, size = 5:7)
  fit$model$size <- NULL
  refused(confint(fit), "altered")
  d <- distribution("gamma", shape = 2, rate = 1)
  d$parameters[1] <- NA
  refused(simulate(d, 3), "altered")
  d <- distribution("mvnormal", mean = 1:2, sigma = diag(2))
  d$parameters$sigma <- 1
  refused(simulate(d, 3), "altered")
})

test_that("a time limit is R's own error, and can be caught", {
  skip_on_cran()
  outcome <- in_new_process(quote({
    slow <- custom_likelihood(function(a) repeat sqrt(a), c(a = 1))
    fit <- mle_t(qt(ppoints(20000), 4))
    calls <- alist(mle_boot(fit, 1e6), mle_fit(slow))
    caught <- sapply(calls, function(call) {
      setTimeLimit(elapsed = 0.3, transient = TRUE)
      tryCatch(eval(call), error = function(e) class(e)[1])
    })
    cat(caught, coef(mle_normal(ten_heights))[["mean"]], "\n")
  }))
  expect_identical(outcome, "simpleError simpleError 173.3 ")
})

test_that("threads that cannot start leave the work to the main one", {
  skip_on_cran()
  skip_if_not(Sys.info()[["sysname"]] == "Linux")
  # A thread's stack is as large as the main one's may grow, and here that exceeds all the memory.
  limits <- "export OPENBLAS_NUM_THREADS=1 && ulimit -s 8000000 && ulimit -v 4000000"
  skip_if_not(identical(in_new_process(quote(cat("starts\n")), limits), "starts"))
  code <- quote({
    options(yudo.threads = 4)
    d <- distribution("gamma", shape = 2, rate = 1)
    p <- ppoints(1e5)
    cat(all.equal(quantile(d, p), qgamma(p, 2)), "\n", sep = "")
  })
  expect_identical(in_new_process(code, limits), "TRUE")
})
