coin <- likelihood(5, "binomial", size = 10)

test_that("5 of 10 normalises to Beta(6, 6), far tails included", {
  posterior <- normalize_likelihood(coin)
  at <- c(-1, 0, 1e-9, 0.01, 0.3, 0.999, 1, NA)
  expect_equal(density(posterior, at, log = TRUE), dbeta(at, 6, 6, log = TRUE))
  for (lower in c(TRUE, FALSE)) {
    expect_equal(
      cdf(posterior, at, lower.tail = lower, log.p = TRUE),
      pbeta(at, 6, 6, lower.tail = lower, log.p = TRUE)
    )
  }
  probs <- c(0, 1e-12, 0.025, 0.5, 0.9, 1)
  expect_equal(quantile(posterior, probs), qbeta(probs, 6, 6))
  expected <- c(0.5, sqrt(1 / 52), qbeta(c(0.05, 0.5, 0.95), 6, 6))
  expect_equal(unlist(summary(posterior, level = 0.9)), expected, ignore_attr = TRUE)
  expect_gt(ks.test(simulate(posterior, 2000, seed = 1), "pbeta", 6, 6)$p.value, 0.01)
})

test_that("a normal likelihood has t and inverse gamma marginals, and draws depend rightly", {
  posterior <- normalize_likelihood(likelihood(ten_heights, "normal"), over = c("mean", "var"))
  expect_equal(quantile(posterior, 0.975, "mean"), 173.3 + qt(0.975, 7) * sqrt(224.1 / 70))
  expect_equal(cdf(posterior, c(3, 9), "sd"), pchisq(224.1 / c(9, 81), 7, lower.tail = FALSE))
  expect_equal(density(posterior, 5, "sd"), dchisq(224.1 / 25, 7) * 2 * 224.1 / 125)
  expected <- 1.3396747297828266e-14 * exp(24.73707394385628)
  expect_equal(density(posterior, mean = 170, var = 25), expected)
  draws <- simulate(posterior, 5000, seed = 1)
  expect_gt(ks.test((draws$mean - 173.3) / sqrt(draws$var / 10), "pnorm")$p.value, 0.01)
  expect_error(cdf(posterior, 1), "`parm`", class = "yudo_error_input")
})

test_that("a moment that does not exist is not a number", {
  # The mean is t on 3 degrees of freedom, and the variance is inverse gamma with shape 3/2.
  x <- ten_heights[1:6]
  table <- summary(normalize_likelihood(likelihood(x, "normal"), over = c("mean", "var")))
  expect_equal(table$mean, c(mean(x), 5 * var(x)))
  expect_equal(table$sd, c(sqrt(5 * var(x) / 6), NA))
  cauchy <- summary(normalize_likelihood(likelihood(1, "cauchy", fixed = c(scale = 1))))
  expect_output(print(cauchy), "location +NA +NA.*does not exist")
})

test_that("four parameters are summarised from weighted draws", {
  withr::local_seed(1)
  loglik <- function(a, b, c, d) sum(dnorm(c(a, b, c), 1:3, log = TRUE)) + dgamma(d, 9, log = TRUE)
  L <- custom_likelihood(loglik, c(a = 0, b = 0, c = 0, d = 1), lower = c(d = 0))
  posterior <- normalize_likelihood(L)
  expect_equal(summary(posterior)$mean, c(1, 2, 3, 9), tolerance = 0.01)
  expect_equal(summary(posterior)$sd, c(1, 1, 1, 3), tolerance = 0.02)
  expect_equal(cdf(posterior, 8, "d"), pgamma(8, 9), tolerance = 0.02)
  expect_equal(colMeans(simulate(posterior, 4000)), c(a = 1, b = 2, c = 3, d = 9), tolerance = 0.03)
})

test_that("a divergent integral cannot be normalised, and the error says what would help", {
  expect_error(
    normalize_likelihood(likelihood(1:2, "normal")), "sd -> Inf.*proper `prior`",
    class = "yudo_error_input"
  )
})

test_that("the plot shows prior, likelihood and posterior, after saving and loading", {
  skip_on_cran()
  withr::local_pdf(NULL)
  posterior <- unserialize(serialize(normalize_likelihood(coin, prior = beta_prior(3, 9)), NULL))
  drawn <- expect_silent(plot(posterior))$prob
  expect_equal(drawn$prior, dbeta(drawn$prob, 3, 9))
  expect_equal(drawn$posterior, dbeta(drawn$prob, 8, 14))
  expect_equal(drawn$prob[which.max(drawn$likelihood)], 0.5, tolerance = 0.01)
  L <- likelihood(ten_heights, "normal")
  posterior <- normalize_likelihood(L, prior = function(sd) -log(sd))
  expect_silent(plot(posterior))
})

test_that("evidence is compared in logs, with point hypotheses", {
  for (size in c(100, 1e7)) {
    L <- likelihood(0.61 * size, "binomial", size = size)
    fair <- likelihood(L, fixed = c(prob = 0.5))
    table <- compare_evidence(fair, any = integrate_likelihood(L, prior = beta_prior(1, 1)))
    logs <- c(dbinom(0.61 * size, size, 0.5, log = TRUE), -log(size + 1))
    expect_identical(table$model, c("fair", "any"))
    expect_equal(table$log_evidence, logs)
    expect_equal(table$log_bayes_factor, logs - max(logs))
    expect_equal(table$probability, plogis(c(-1, 1) * diff(logs)))
  }
})

test_that("ratios that mean nothing are refused", {
  x <- c(1, 4, 4, 2)
  prior <- distribution("gamma", shape = 2, rate = 1)
  poisson <- function(x, ..., weights = NULL, given = prior) {
    L <- likelihood(x, "poisson", weights = weights)
    integrate_likelihood(L, prior = list(lambda = given), ...)
  }
  refused <- function(other, pattern) {
    expect_error(compare_evidence(poisson(x), other), pattern, class = "yudo_error_input")
  }
  refused(integrate_likelihood(likelihood(x, "poisson")), "no prior")
  refused(poisson(x, upper = 5), "mass of 0.959")
  refused(poisson(x, given = distribution("cauchy", location = 0, scale = 1)), "mass of 0.5 ")
  refused(poisson(x + 1), "different data")
  refused(poisson(x, weights = 1:4), "different data")
  refused(likelihood(x, "exponential", fixed = c(rate = 1)), "mass and a density")
  refused(integrate_density(prior), "integrate_likelihood")
  same <- poisson(c(4, 2, 1), weights = c(2, 1, 1))
  expect_equal(compare_evidence(poisson(x), same)$probability, c(0.5, 0.5))
})

test_that("moments are found when a pole draws the median to an end", {
  vague <- list(lambda = distribution("gamma", shape = 0.001, rate = 0.001))
  rate <- summary(normalize_likelihood(likelihood(c(0, 0), "poisson"), prior = vague))
  expect_equal(c(rate$mean, rate$sd), c(0.001, sqrt(0.001)) / 2.001, tolerance = 1e-7)
  heads <- likelihood(10, "binomial", size = 10)
  coin <- normalize_likelihood(heads, prior = beta_prior(0.01, 0.01))
  expect_equal(summary(coin)$mean, 10.01 / 10.02, tolerance = 1e-8)
})

test_that("far quantiles of a marginal, and logs of probabilities near 1, keep their digits", {
  heights <- normalize_likelihood(likelihood(ten_heights, "normal"))
  spread <- sqrt(sum((ten_heights - 173.3)^2) / 80)
  expect_equal(quantile(heights, 1e-13, "mean"), 173.3 + spread * qt(1e-13, 8), tolerance = 1e-5)
  coin <- normalize_likelihood(likelihood(5, "binomial", size = 10))
  found <- cdf(coin, 1e-5, lower.tail = FALSE, log.p = TRUE)
  expect_equal(found / pbeta(1e-5, 6, 6, lower.tail = FALSE, log.p = TRUE), 1)
})

test_that("a variable may have a name that starts one of density()'s arguments", {
  L <- custom_likelihood(function(a, p) -(a^2 + p^2 / 4) / 2, start = c(a = 1, p = 1))
  posterior <- normalize_likelihood(L)
  expected <- dnorm(1, log = TRUE) + dnorm(2:3, sd = 2, log = TRUE)
  expect_equal(density(posterior, p = 2:3, a = 1, log = TRUE), expected)
  expect_equal(sapply(list(posterior), density, a = 1, p = 2), exp(expected[1]))
  expect_equal(density(posterior, 1, "a"), dnorm(1))
})
