spread_of <- function(boot) vapply(as.data.frame(boot)[names(coef(boot$fit))], sd, 0)

test_that("replicates of a normal fit have their exact laws", {
  replicates <- as.data.frame(mle_boot(mle_normal(ten_heights), 4000, seed = 1))
  expect_gt(ks.test(replicates$mean, "pnorm", 173.3, sqrt(2.241))$p.value, 0.001)
  expect_gt(ks.test(replicates$sd^2 / 2.241, "pchisq", 9)$p.value, 0.001)
})

test_that("the seed fixes the replicates for any number of threads", {
  fit <- mle_weibull(precip)
  run <- function(threads, type) {
    withr::with_options(list(yudo.threads = threads), withr::with_seed(3, mle_boot(fit, 300, type)))
  }
  for (type in c("parametric", "nonparametric")) expect_identical(run(1, type), run(2, type))
  withr::local_seed(1)
  state <- .Random.seed
  expect_false(identical(mle_boot(fit, 5, seed = 1), mle_boot(fit, 5, seed = 2)))
  expect_identical(.Random.seed, state)
})

test_that("censoring, truncation, weights, sizes and held parameters carry through", {
  x <- example_sample("weibull", 400, seed = 3)
  limit <- example_sample("weibull", 400, seed = 4)
  counts <- example_sample("poisson", 400)
  fits <- list(
    mle_weibull(data.frame(left = pmin(x, limit), right = ifelse(x > limit, Inf, x))),
    mle_weibull(data.frame(left = ifelse(x < limit, 0, x), right = pmax(x, limit))),
    mle_weibull(data.frame(left = 10 * floor(x / 10), right = 10 * floor(x / 10) + 10)),
    mle_weibull(x[x > limit / 2], truncation = cbind(limit / 2, Inf)[x > limit / 2, ]),
    mle_weibull(x, weights = rep(c(0, 6), 200), fixed = list(shape = 1.7)),
    mle_poisson(counts[counts > 4], truncation = c(5, Inf)),
    mle_poisson(data.frame(left = pmin(counts, 3), right = ifelse(counts > 3, Inf, counts))),
    mle_binomial(withr::with_seed(1, rbinom(200, 1:200, 0.3)), size = 1:200),
    mle_exponential(2000 + qexp(ppoints(50)), truncation = c(2000, Inf))
  )
  for (k in seq_along(fits)) {
    for (type in c("parametric", "nonparametric")) {
      boot <- mle_boot(fits[[k]], if (k == 9) 150 else 400, type, seed = 99)
      expect_lt(
        max(abs(log(spread_of(boot) / sqrt(diag(vcov(fits[[k]])))))), 0.2, label = paste(k, type)
      )
    }
  }
})

test_that("a weight of 3 is three rows, and a table's size costs nothing", {
  weighted <- mle_boot(mle_gamma(precip, weights = rep(3, 70)), 20, seed = 1)
  expect_equal(
    as.data.frame(weighted), as.data.frame(mle_boot(mle_gamma(rep(precip, 3)), 20, seed = 1))
  )
  for (weights in list(rep(1:2, 35), rep(c(0, 9), 35))) {
    by_rows <- function(fit) as.data.frame(mle_boot(fit, 20, "nonparametric", seed = 1))
    expect_equal(
      by_rows(mle_gamma(precip, weights = weights)), by_rows(mle_gamma(rev(rep(precip, weights))))
    )
  }
  huge <- mle_poisson(0:2, weights = c(1e12, 1e12, 1e12))
  expect_equal(
    spread_of(mle_boot(huge, 500, "nonparametric", seed = 1))[[1]] / sqrt(2 / 9e12), 1,
    tolerance = 0.1
  )
  expect_error(mle_boot(huge), "at most", class = "yudo_error_input")
})

test_that("failed replicates keep their rows, and are shown", {
  boot <- mle_boot(mle_normal(c(1, 1, 2)), 900, "nonparametric", seed = 1)
  table <- as.data.frame(boot)
  failed <- table$status == "failed"
  expect_equal(mean(failed), 1 / 3, tolerance = 0.15)
  expect_identical(is.na(table$mean), failed)
  expect_match(table$reason[failed], "every value is")
  expect_output(print(boot), paste(sum(failed), "of 900 replicates failed"))
  expect_message(confint(boot, "mean", method = "percentile"), paste(sum(failed), "of 900"))
})

test_that("percentile intervals take either spelling, and reach an edge", {
  boot <- mle_boot(mle_gamma(precip), 200, seed = 1)
  scales <- 1 / as.data.frame(boot)$rate
  limits <- confint(boot, "scale", 0.8, method = "percentile")
  expect_equal(c(limits), quantile(scales, c(0.1, 0.9), names = FALSE))
  boot <- mle_boot(mle_negative_binomial(c(2, 3, 4)), 100, seed = 1)
  expect_identical(confint(boot, method = "percentile")[1, 2], Inf)
})

test_that("a long run shows its progress", {
  slow <- function(plan) {
    Sys.sleep(1.05)
    plan$report(5)
  }
  shown <- capture.output(invisible(run_replicates(10, 1, slow, TRUE)), type = "message")
  expect_match(paste(shown, collapse = ""), "50%.*100%")
})

test_that("what cannot be resampled is refused", {
  refused(mle_boot(mle_gamma(precip), 1e12), "times")
  refused(mle_boot(mle_gamma(precip, weights = rep(1.5, 70))), "whole")
  overlapping <- mle_normal(data.frame(left = c(1, 2, 4, 7), right = c(3, 5, 6, 9)))
  refused(mle_boot(overlapping, 10, "parametric"), "overlap")
  refused(gof_test(overlapping), "overlap")
  expect_identical(mle_boot(overlapping, 10)$type, "nonparametric")
})
