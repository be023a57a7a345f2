of_mean <- likelihood(ten_heights, "normal", fixed = list(sd = 5))
of_both <- likelihood(ten_heights, "normal")
coin <- likelihood(3, "binomial", size = 10)

test_that("a density in the place of its log is refused", {
  refused <- function(L, prior) {
    expect_error(integrate_likelihood(L, prior = prior), "log", class = "yudo_error_input")
    expect_error(normalize_likelihood(L, prior = prior), "log", class = "yudo_error_input")
  }
  refused(of_mean, function(mean) dnorm(mean, 160, 2))
  refused(of_mean, function(mean) dnorm(mean, 500, 1))
  refused(of_mean, function(mean) dcauchy(mean))
  refused(of_mean, function(mean) dunif(mean, 150, 200))
  refused(of_both, function(mean, sd) dnorm(mean, 170, 10) * dexp(sd))
  refused(of_both, function(sd) 1 / sd)
  for (shapes in list(c(1, 1), c(2, 2), c(1, 3), c(0.5, 0.5))) {
    refused(coin, function(prob) dbeta(prob, shapes[1], shapes[2]))
  }
  refused(coin, function(prob) prob^2 * (1 - prob))
})

test_that("a log prior may be improper, unnormalised or never negative", {
  area <- function(prior) integrate_likelihood(coin, prior = prior)
  kernel <- function(a, b) lchoose(10, 3) + lbeta(3 + a, 7 + b)
  expect_log_integral(area(function(prob) 0), kernel(1, 1))
  expect_log_integral(area(function(prob) 2), kernel(1, 1) + 2)
  expect_log_integral(area(function(prob) -log(prob)), kernel(0, 1))
  expect_log_integral(area(function(prob) -log(prob * (1 - prob)) / 2), kernel(0.5, 0.5))
  expect_log_integral(area(function(prob) log1p(prob)), log(exp(kernel(1, 1)) + exp(kernel(2, 1))))
  expect_no_error(integrate_likelihood(of_both, prior = function(sd) 1000 - log(sd)))
  expect_no_error(integrate_likelihood(of_mean, prior = function(mean) log(1 + (mean > 170))))
})

test_that("evidence needs a prior function whose mass is 1", {
  skip_on_cran()
  point <- likelihood(of_both, fixed = list(mean = 170, sd = 5))
  compare <- function(L, ...) compare_evidence(point, integrate_likelihood(L, ...))
  refused <- function(...) expect_error(compare(...), "mass of", class = "yudo_error_input")
  proper <- function(mean) dnorm(mean, 170, 10, log = TRUE)
  refused(of_mean, prior = function(mean) -(mean - 170)^2 / 200)
  refused(of_mean, prior = function(mean) 0)
  refused(of_mean, prior = proper, lower = c(mean = 160))
  refused(of_both, prior = proper)
  as_object <- list(mean = distribution("normal", mean = 170, sd = 10))
  expect_equal(compare(of_mean, prior = proper), compare(of_mean, prior = as_object))
  expect_no_error(compare(of_both, prior = function(mean, var) {
    dnorm(mean, 170, sqrt(var), log = TRUE) + dgamma(var, 2, 0.1, log = TRUE)
  }))
  box <- function(mean, sd) dunif(mean, 0, 200, log = TRUE) + dunif(sd, 0, 20, log = TRUE)
  expect_no_error(compare(of_both, prior = box))
  wedge <- function(mean, sd) dunif(mean, 170, 170 + sd, log = TRUE) + dunif(sd, 1, 9, log = TRUE)
  expect_no_error(compare(of_both, prior = wedge))
})

test_that("a prior function's peaks are searched for, off the lines through the likelihood's", {
  bump <- function(mean, sd) dnorm(mean, 181.3, 0.3) * dnorm(sd, 11.7, 0.3)
  wide <- function(mean, sd) dnorm(mean, 170, 2) * dnorm(sd, 4, 0.5)
  area <- function(f) integrate_likelihood(of_both, prior = function(mean, sd) log(f(mean, sd)))
  both <- area(function(mean, sd) bump(mean, sd) + wide(mean, sd))
  expect_log_integral(both, log(area(bump)$value + area(wide)$value), 1e-8)
})

test_that("a normalised likelihood notices that the data of its function have changed", {
  centre <- 0
  posterior <- normalize_likelihood(custom_likelihood(function(m) -(m - centre)^2, c(m = 1)))
  expect_equal(cdf(posterior, 0), 0.5)
  centre <- 3
  expect_error(cdf(posterior, 0), "changed", class = "yudo_error_input")
})

test_that("sampling takes a family of four parameters, and a likelihood of six", {
  skip_on_cran()
  withr::local_seed(1)
  # Two groups, told apart by their sign, each with its own lognormal distribution.
  two <- custom_family("two", function(x, a, s, b, t) {
    ifelse(x > 0, dlnorm(abs(x), a, s), dlnorm(abs(x), b, t)) / 2
  }, start = c(a = 0, s = 1, b = 0, t = 1), lower = c(s = 0, t = 0))
  logs <- list(rnorm(15), rnorm(20, 1, 2))
  found <- integrate_likelihood(likelihood(c(exp(logs[[1]]), -exp(logs[[2]])), two))
  expected <- sum(sapply(logs, log_normal_area, "sd")) - sum(unlist(logs)) - 35 * log(2)
  expect_lt(abs(found$log_value - expected), 4 * found$rel_error)

  model <- linear_model(5, n = 40)
  found <- integrate_likelihood(model$L)
  expect_lt(abs(found$log_value - model$log_area), 4 * found$rel_error)
})

test_that("densities on a bounded range, and sums of densities, are not taken for logs", {
  coin <- likelihood(7, "binomial", size = 10)
  for (prior in list(function(prob) 2 * prob, function(prob) dnorm(prob, 0.5, 0.2))) {
    expect_error(integrate_likelihood(coin, prior = prior), "log", class = "yudo_error_input")
  }
  summed <- function(mean, sd) dnorm(mean, 170, 10) + dexp(sd, 0.1)
  heights <- likelihood(ten_heights, "normal")
  expect_error(integrate_likelihood(heights, prior = summed), "log", class = "yudo_error_input")
  # The log of the improper prior 1 / prob is never negative either.
  found <- integrate_likelihood(coin, prior = function(prob) -log(prob))
  expect_equal(found$value, choose(10, 7) * beta(7, 4))
})

test_that("evidence needs a custom density whose total is 1", {
  evidence <- function(density) {
    family <- custom_family("own", density, start = c(m = 170))
    prior <- list(m = distribution("normal", mean = 170, sd = 10))
    integrate_likelihood(likelihood(ten_heights, family), prior = prior)
  }
  whole <- evidence(function(x, m) dnorm(x, m, 5))
  expect_equal(compare_evidence(whole, whole)$probability, c(0.5, 0.5))
  short <- evidence(function(x, m) exp(-(x - m)^2 / 50) / 5)
  expect_error(compare_evidence(whole, short), "2.5066", class = "yudo_error_input")
})

test_that("a prior that adds a density to a log density is refused", {
  L <- likelihood(ten_heights, "normal")
  with_prior <- function(prior) integrate_likelihood(L, c("mean", "sd"), prior = prior)
  refused(with_prior(function(mean, sd) dnorm(mean, 170, 10, log = TRUE) + dexp(sd, 0.2)), "`sd`")
  refused(with_prior(function(mean, sd) dnorm(mean, 170, 10) - log(sd)), "`mean`")
  refused(with_prior(function(mean, sd) dunif(sd, 0, 50) - abs(mean - 170)), "`sd`")
  refused(with_prior(function(mean, sd) dcauchy(sd, 0, 5) - abs(mean - 170)), "`sd`")
})
