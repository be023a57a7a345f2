test_that("every instruction set gives the same fits as the baseline", {
  withr::defer(cpp_limit_instruction_set(2))
  for (family in univariate_families()$family) {
    x <- example_sample(family, 2501)
    seen <- data.frame(left = replace(x, 1:500, -Inf), right = x)
    fit <- function(set) {
      cpp_limit_instruction_set(set)
      lapply(list(x, seen), function(data) {
        mle_fit(data, family, size = example_size(family))[c("estimate", "loglik")]
      })
    }
    baseline <- fit(0)
    expect_identical(vector_path(), "baseline")
    for (set in 1:2) expect_equal(fit(set), baseline, tolerance = 1e-10, label = family)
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
