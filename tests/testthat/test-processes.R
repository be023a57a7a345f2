# Objects in other processes: saved and read back, forked, on a cluster, and interrupted.

rscript <- file.path(R.home("bin"), "Rscript")

test_that("every object carries a format version and works in a new process", {
  skip_on_cran()
  objects <- one_of_each_object()
  for (object in objects) {
    expect_identical(if (is.function(object)) attr(object, "format") else object$format, 2L)
  }
  use <- function(objects) {
    list(
      lapply(objects, function(object) utils::capture.output(print(object))),
      objects$likelihood(mean = 170, var = 25),
      objects$custom_likelihood(a = 3),
      stats::confint(objects$fit),
      stats::confint(objects$boot),
      stats::confint(objects$custom_fit),
      stats::quantile(objects$normalized, 0.1),
      stats::simulate(objects$distribution, 3, seed = 1)
    )
  }
  environment(use) <- baseenv()
  path <- withr::local_tempfile(fileext = ".rds")
  saveRDS(list(use, objects), path)
  script <- "f <- commandArgs(TRUE); s <- readRDS(f); library(yudo); saveRDS(s[[1]](s[[2]]), f)"
  expect_identical(system2(rscript, c("-e", shQuote(script), shQuote(path))), 0L)
  expect_identical(readRDS(path), use(objects))
})

test_that("threads work in a forked process, after the parent has used them", {
  skip_on_cran() # and so on the emulated Arm, where qemu 7.2 aborts at a thread after a fork
  skip_on_os("windows")
  x <- example_sample("weibull", 500000)
  expected <- coef(mle_weibull(x))
  # One child, since its two threads are all that CRAN allows.
  forked <- parallel::mccollect(parallel::mcparallel(coef(mle_weibull(x))))
  expect_identical(unname(forked), list(expected))
})

test_that("fits and likelihoods travel to and from a cluster, and through future", {
  skip_on_cran()
  samples <- list(rivers, precip)
  L <- likelihood(ten_heights, "normal")
  cluster <- parallel::makeCluster(1, master = "localhost")
  withr::defer(parallel::stopCluster(cluster))
  expect_identical(
    parallel::parLapply(cluster, samples, mle_gamma),
    lapply(samples, mle_gamma)
  )
  expect_identical(
    parallel::clusterCall(cluster, L, mean = 170, sd = 5),
    list(L(mean = 170, sd = 5))
  )

  skip_if_not_installed("future")
  previous <- future::plan(future::cluster, workers = cluster)
  withr::defer(future::plan(previous))
  expect_identical(future::value(future::future(coef(mle_fit(L)))), coef(mle_fit(L)))
})

test_that("an interrupt stops a long call and leaves R usable", {
  skip_on_cran()
  skip_on_os("windows")
  x <- example_sample("gev", 200000)
  long_calls <- alist(
    mle_boot(mle_gev(x), times = 1e5),
    likelihood_grid(likelihood(x, "gev"), location = 1:100, scale = 1:100, shape = 1:100 / 100)
  )
  for (call in long_calls) {
    system2("sh", c("-c", shQuote(paste("sleep 0.5; kill -INT", Sys.getpid()))), wait = FALSE)
    expect_identical(tryCatch(eval(call), interrupt = function(e) "stopped"), "stopped")
    expect_equal(coef(mle_normal(ten_heights))[["mean"]], 173.3)
  }
})
