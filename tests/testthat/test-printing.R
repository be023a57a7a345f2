printed <- function(x, ...) paste(capture.output(print(x, ...)), collapse = "\n")

test_that("only a total of 1 is printed as 1", {
  # One wait x gives the rate's likelihood the total 1 / x^2.
  total <- function(value) integrate_likelihood(likelihood(value^-0.5, "exponential"))
  expect_identical(format(total(1.00009), digits = 3), "1.00009")
  expect_identical(format(total(0.99991), digits = 3), "0.99991")
  expect_identical(format(total(1.00000003)), "1.00000003")
  expect_identical(format(total(1.23456), digits = 3), "1.23")
  expect_identical(format(total(1)), "1")
  expect_identical(format(integrate_density(distribution("gamma", shape = 0.3, rate = 2))), "1")
})

test_that("one binomial count is described by its successes and trials", {
  expect_match(printed(mle_binomial(5, size = 10)), "to 5 successes in 10 trials\n")
  expect_match(printed(likelihood(1, "binomial", size = 2000)), "1 success in 2,000 trials")
  expect_match(printed(mle_binomial(c(5, 6), size = 10)), "to 2 observations\n")
  expect_match(printed(mle_binomial(5, size = 10, weights = 3)), "3 observations \\(weighted")
  at_least <- likelihood(data.frame(left = 5, right = NA), "binomial", size = 10)
  expect_match(printed(at_least), "1 observation \\(1 censored")
  expect_match(printed(mle_poisson(5)), "to 1 observation\n")
})

test_that("the integral of a user's function says that its peaks were searched for", {
  own <- custom_likelihood(function(a) -a^2 / 2, start = c(a = 1))
  expect_match(printed(integrate_likelihood(own)), "searched for, not proved absent")
  family <- custom_family(
    "wait", function(x, rate) dexp(x, rate),
    start = c(rate = 1), lower = 0, support = c(0, Inf)
  )
  expect_match(printed(integrate_likelihood(likelihood(1:3, family))), "not proved absent")
  expect_match(printed(integrate_density(distribution(family, rate = 2))), "not proved absent")
  expect_false(grepl("searched", printed(integrate_likelihood(likelihood(1:3, "exponential")))))
})

test_that("printouts follow a decimal comma", {
  withr::local_options(OutDec = ",")
  expect_silent(text <- printed(mle_normal(seq_len(2000))))
  expect_match(text, "2 000 observations.*1000,5")
  expect_match(printed(integrate_likelihood(likelihood(5, "binomial", size = 10))), ": 0,09090909")
})

test_that("a total past the range of a double is printed under any scipen", {
  # The integral of rate^n exp(-rate * n) is n! / n^(n + 1): 2.8e-4345 by Stirling's formula.
  tiny <- integrate_likelihood(likelihood(rep(1, 1e4), "exponential"))
  for (scipen in c(-9, 0, 999)) {
    withr::local_options(scipen = scipen)
    expect_identical(format(tiny, digits = 2), "2.8e-4345")
    expect_match(printed(mle_normal(seq_len(2000))), "2,000 observations")
  }
})

test_that("a parameter is shown as it was typed", {
  known <- likelihood(ten_heights, "normal", fixed = list(var = 25))
  for (x in list(known, mle_fit(known), integrate_likelihood(known))) {
    expect_match(printed(x), "Fixed: var = 25")
  }
  expect_match(printed(mle_normal(ten_heights, fixed = list(sd = 5))), "Fixed: sd = 5")
  d <- distribution("normal", mean = 170, var = 25)
  expect_match(printed(integrate_density(d, n = 10)), "normal(mean = 170, var = 25)", fixed = TRUE)
})

test_that("a fit says when an edge is higher than its local maximum", {
  clusters <- c(
    8.12, 9.102, 9.438, 9.772, 9.986, 10.08, 10.3, 11.23, 12.07, 13.28,
    27.06, 27.78, 28.43, 28.52, 28.56, 29.36, 30, 30.14, 30.19, 30.96
  )
  expect_match(printed(mle_gev(clusters)), "local maximum: the likelihood is higher as shape")
  expect_false(grepl("local maximum", printed(mle_gev(Nile))))
})

test_that("a flat-topped maximum says why it has no standard errors", {
  fit <- mle_fit(custom_likelihood(function(a) -(a - 1)^4, start = c(a = 0)))
  expect_match(printed(fit), "the Fisher information is singular")
  expect_false(grepl("singular", printed(mle_uniform(precip))))
})
