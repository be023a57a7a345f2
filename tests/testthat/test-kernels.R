test_that("the baseline kernels give the same fits as the tuned ones", {
  withr::defer(cpp_allow_avx2(TRUE))
  for (family in univariate_families()$family) {
    x <- example_sample(family, 2501)
    fit <- function() mle_fit(x, family, size = example_size(family))[c("estimate", "loglik")]
    cpp_allow_avx2(TRUE)
    tuned <- fit()
    cpp_allow_avx2(FALSE)
    expect_identical(vector_path(), "baseline")
    expect_equal(fit(), tuned, tolerance = 1e-11, label = family)
  }
})

test_that("the number of threads changes no bit", {
  for (family in c("normal", "weibull", "gev")) {
    x <- example_sample(family, 500000)
    fit <- function(threads) withr::with_options(list(yudo.threads = threads), mle_fit(x, family))
    expect_identical(fit(2), fit(1))
  }
  withr::local_options(yudo.threads = "many")
  expect_error(mle_normal(x), "yudo.threads", class = "yudo_error_input")
})
