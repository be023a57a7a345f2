test_that("data as people hold them give the same fit as a clean vector", {
  x <- c(3, 1, 4, 1, 5, 9, 2, 6)
  forms <- list(
    as.integer(x),
    ts(x),
    matrix(x),
    data.frame(x),
    array(x),
    I(x),
    setNames(x, letters[1:8]),
    data.frame(left = x, right = x, note = "a")
  )
  for (family in c("normal", "weibull", "negative_binomial", "laplace")) {
    expected <- coef(mle_fit(x, family))
    for (form in forms) {
      expect_equal(coef(mle_fit(form, family)), expected, tolerance = 1e-13)
    }
    expect_equal(coef(mle_fit(c(NA, x, NaN), family, na.rm = TRUE)), expected)
  }
  expect_identical(mle_normal(x), mle_fit(x, "NORM"))
  expect_identical(mle_normal(x), mle_fit(ts(x), c(chosen = "normal")))
  expect_identical(mle_normal(x), mle_normal(setNames(x, letters[1:8])))
  expect_identical(mle_binomial(x, 10L), mle_fit(x, "Binomial", size = 10))
  expect_identical(mle_fit(x, "Negative Binomial"), mle_fit(x, "nbinom"))
  expect_equal(coef(mle_binomial(c(TRUE, FALSE, TRUE), size = 1)), c(prob = 2 / 3))
  counts <- table(x)
  expect_equal(coef(mle_poisson(as.numeric(names(counts)), weights = counts)), c(lambda = mean(x)))
})

test_that("rows that are left out change neither a fit nor the position in a message", {
  x <- c(3, NA, 1, -7, 4, 2)
  w <- c(1, 2, 0.5, 0, 3, NA)
  for (family in c("exponential", "weibull", "negative_binomial")) {
    expected <- logLik(mle_fit(c(3, 1, 4), family, weights = c(1, 0.5, 3)))
    expect_equal(logLik(mle_fit(x, family, weights = w, na.rm = TRUE)), expected)
    expect_equal(logLik(mle_fit(x[-6], family, weights = w[-6], na.rm = TRUE)), expected)
    refused(mle_fit(x, family, na.rm = TRUE), "position 4")
    refused(mle_fit(x[-6], family, weights = w[-6]), "position 2")
    refused(mle_fit(x[1:3], family, weights = c(1, -1, 1), na.rm = TRUE), "position 2")
  }
})

test_that("values at the ends of the doubles are not said to have no maximum", {
  expect_error(mle_uniform(c(-1e308, 1e308)), "Rescale", class = "yudo_error_numeric")
  expect_error(mle_exponential(1:2 * 1e-310), "Rescale", class = "yudo_error_numeric")
})

test_that("integer64 is read as its values, or refused", {
  skip_if_not_installed("bit64")
  expect_equal(coef(mle_normal(bit64::as.integer64(1:5))), c(mean = 3, sd = sqrt(2)))
  expect_equal(coef(mle_binomial(1:2, size = bit64::as.integer64(6))), c(prob = 0.25))
  refused(mle_normal(bit64::as.integer64(c("1", "9007199254740993"))), "position 2")
})

test_that("what is not a sample of numbers is refused", {
  refused(mle_normal(), "missing")
  refused(mle_normal(NULL), "NULL")
  refused(mle_normal(quote(stop("evaluated"))), "vector of numbers")
  refused(mle_binomial(1, size = quote(stop("evaluated"))), "vector of numbers")
  refused(mle_fit(1:3, quote(stop("evaluated"))), "must be one name")
  refused(mle_fit(c(2, 2), "point_mass"), "no family")
  refused(mle_fit(1:3, "binomial"), "needs `size`")
  refused(mle_normal(1:3, family = "gamma"), "takes no `family`")
  refused(mle_normal(numeric()), "no values")
  refused(mle_normal(c(NA, NA), na.rm = TRUE), "no values")
  refused(mle_normal(c("1", "2")), "text")
  refused(mle_normal(factor(1:3)), "factor")
  refused(mle_normal(matrix(1:6, 3)), "2 columns")
  refused(mle_normal(cars), "2 columns")
  refused(mle_normal(list(1, 2)), "list")
  refused(mle_normal(Sys.Date() + 1:3), "Date")
  refused(mle_normal(complex(real = 1:3)), "complex")
  refused(mle_poisson(table(c(1, 1, 2))), "weights")
})

test_that("a bad value is named with its position, wherever it is", {
  for (position in c(1, 7, 2049, 40001)) {
    at <- paste0("position ", position, ",")
    with_value <- function(value, x = rep_len(1:9, 40001)) replace(x, position, value)
    refused(mle_normal(with_value(NA_real_)), at)
    refused(mle_normal(with_value(NA_integer_)), at)
    refused(mle_normal(with_value(NaN)), at)
    refused(mle_normal(with_value(-Inf)), paste("-Inf at", at))
    refused(mle_gamma(with_value(0)), paste0("0 at ", at, ".*censored"))
    refused(mle_poisson(with_value(2.5)), paste("2.5 at", at))
    refused(mle_poisson(with_value(-1L)), paste("-1 at", at))
    refused(mle_binomial(with_value(11), size = 10), paste("11 at", at))
    refused(mle_normal(with_value(1), weights = with_value(-2)), paste("-2 at", at))
  }
  refused(mle_beta(c(0.2, 1)), "strictly between 0 and 1")
  refused(mle_poisson(c(1, 3.000001)), "3.000001")
})

test_that("misspelt and misplaced arguments are refused", {
  refused(mle_normal(1:3, weight = 1:3), "Did you mean `weights`")
  refused(mle_normal(1:3, 1:3), "no name")
  refused(mle_mvnormal(cars, family = "t"), "use mle_fit")
  refused(mle_normal(1:3, size = 3), "trials")
  refused(mle_negative_binomial(1:3, size = 3), "fixed")
  refused(mle_binomial(1:3), "needs `size`")
  refused(mle_binomial(1:3, size = 3.5), "whole")
  refused(mle_binomial(1:3, size = 3:4), "2 values for 3 rows")
  refused(mle_fit(1:3, "weibul"), "Did you mean `weibull`")
  refused(mle_fit(1:3), "missing")
  refused(mle_normal(1:3, fixed = list(sigma = 1)), "not a parameter")
  refused(mle_normal(1:3, fixed = list(sd = 1, var = 1)), "one parameter")
  refused(mle_normal(1:3, fixed = list(sd = -1)), "must lie in")
  refused(mle_normal(1:3, fixed = list(1)), "Name each")
  refused(mle_normal(1:3, na.rm = NA), "TRUE or FALSE")
  refused(mle_fit(likelihood(1:3, "normal"), weights = 1:3), "only `fixed`")
  refused(coef(mle_normal(1:3), "variance"), "not a parameter")
})

test_that("a bad row is named", {
  refused(mle_normal(data.frame(left = c(1, 5), right = c(2, 4))), "row 2.*above right")
  refused(mle_normal(data.frame(left = c(1, NA), right = c(2, NA))), "row 2")
  refused(mle_normal(data.frame(left = c(1, -Inf), right = c(2, Inf))), "row 2.*both ends open")
  refused(mle_gamma(data.frame(left = c(1, -2), right = c(2, 0))), "row 2")
  refused(mle_normal(c(2, 3, 0), truncation = c(1, Inf)), "position 3.*window")
  refused(mle_normal(1:3, truncation = cbind(c(0, 5, 0), 4)), "row 2")
  refused(mle_normal(1:3, truncation = 0), "c\\(lower, upper\\)")
  refused(mle_normal(1:3, weights = c(0, 0, 0)), "weights")
  refused(mle_normal(1:3, weights = 1:2), "row 3")
  skip_if_not_installed("survival")
  refused(mle_weibull(survival::Surv(1:3, factor(0:2))), "multi-state.*row 3")
})

test_that("the caller's data are not changed", {
  x <- c(5, 1, 4, 2, 8) + 0
  attributed <- ts(x + 0)
  for (family in c("laplace", "weibull", "cauchy")) {
    mle_fit(x, family)
    mle_fit(attributed, family)
  }
  expect_identical(x, c(5, 1, 4, 2, 8))
  expect_identical(attributed, ts(c(5, 1, 4, 2, 8)))
})

test_that("a value that the held parameters rule out is named", {
  x <- c(1.2, 3.4, 0.7, 5.1, 2.2)
  refused(mle_pareto(x, fixed = list(min = 1)), "0.7 at position 3.*min = 1")
  refused(mle_uniform(x, fixed = list(max = 5)), "5.1 at position 4.*max = 5")
  refused(mle_poisson(c(0, 0, 2), fixed = list(lambda = 0)), "2 at position 3")
  refused(
    mle_uniform(data.frame(left = c(1, 6), right = c(1, NA)), fixed = list(max = 5)),
    "left = 6 and right = Inf in row 2"
  )
  own <- custom_family("own", dexp, start = c(rate = 1), lower = 0)
  refused(mle_fit(c(x, -1), own), "-1 at position 6")
})

test_that("near misses at counts get their own remedy", {
  refused(mle_binomial(c(0.3, 0.5), size = 10), "not their share")
})

test_that("an altered object is refused, and not read past its end", {
  fit <- mle_gamma(c(1, 2, 4), weights = c(1, 2, 1))
  fit$model$x <- as.double(1:1e5)
  refused(mle_fit(fit), "altered")
  edited <- distribution(fit)
  edited$parameters <- 1
  refused(cdf(edited, 1), "altered")
})

test_that("a reversed window stops a grouped fit", {
  refused(mle_by(1:4, c(1, 1, 2, 2), "gamma", truncation = c(5, 1)), "row 1")
})

test_that("one kind of object in the place of another is told the way there", {
  L <- likelihood(ten_heights, "normal")
  fit <- mle_fit(L)
  for (f in c(coef, logLik, summary, vcov, profile, mle_boot, gof_test)) {
    refused(f(L), "is a likelihood.*mle_fit\\(\\) of a likelihood")
  }
  for (f in c(density, cdf, quantile, integrate_density)) refused(f(L), "not a density")
  refused(joint_density(fit, 170), "is a fit.*its fitted distribution")
  refused(integrate_likelihood(distribution(fit)), "integrate_density")
  refused(mle_fit("normal", ten_heights), "wrong order")
  refused(mle_normal(cbind(left = 1:3, right = 2:4)), "data frame with one column `left`")
})

test_that("only a near name is suggested", {
  refused(mle_fit(1:3, "dnorm"), "Did you mean `norm`")
  refused(mle_compare(1:3, family = "normal"), "Did you mean `families`")
  refused(custom_likelihood(function(p) 0, c(a = 1, b = 2)), "argument. It must take each")
})

test_that("every print method takes the digits that R's own take", {
  fit <- mle_normal(ten_heights)
  objects <- list(
    fit, summary(fit), distribution(fit), mle_mvnormal(cars), mle_boot(fit, 5, seed = 1),
    mle_compare(ten_heights, "normal"), integrate_likelihood(fit)
  )
  for (object in objects) {
    expect_output(print(object, digits = NULL))
    expect_output(print(object, digits = 22))
    refused(capture.output(print(object, digits = 23)), "`digits`")
  }
})
