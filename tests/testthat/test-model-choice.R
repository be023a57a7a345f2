statistic_of <- function(fit, statistic) gof_test(fit, 1, statistic, seed = 1)$statistic[[1]]

test_that("the statistics are the classical ones, even with a far outlier", {
  x <- sort(c(qnorm(ppoints(99)), 1e4))
  fit <- mle_normal(x)
  z <- (x - coef(fit)[[1]]) / coef(fit)[[2]]
  odd <- 2 * seq_along(x) - 1
  logs <- pnorm(z, log.p = TRUE) + rev(pnorm(-z, log.p = TRUE))
  expect_equal(statistic_of(fit, "ad"), -100 - mean(odd * logs))
  expect_equal(statistic_of(fit, "cvm"), 1 / 1200 + sum((pnorm(z) - odd / 200)^2))
  expect_equal(statistic_of(fit, "Kolmogorov-Smirnov"), ks.test(z, "pnorm")$statistic[[1]])
})

test_that("the statistics for counts are the integrals that define them", {
  fit <- mle_poisson(discoveries)
  knots <- ppois(-1:40, 3.1)
  gap <- approxfun(knots, ecdf(discoveries)(-1:40) - knots, ties = mean)
  u <- (seq_len(1e6) - 0.5) / 1e6
  expect_equal(statistic_of(fit, "ks"), max(abs(gap(knots))))
  expect_equal(statistic_of(fit, "cvm"), 100 * mean(gap(u)^2), tolerance = 1e-6)
  expect_equal(statistic_of(fit, "ad"), 100 * mean(gap(u)^2 / (u * (1 - u))), tolerance = 0.01)
})

test_that("the test holds its level", {
  makers <- list(
    gamma = function() mle_gamma(rgamma(30, 2)),
    uniform = function() mle_uniform(runif(30)),
    poisson = function() mle_poisson(rpois(40, 3)),
    censored = function() {
      x <- rexp(40)
      limit <- rexp(40, 0.5)
      mle_exponential(data.frame(left = pmin(x, limit), right = ifelse(x > limit, Inf, x)))
    }
  )
  withr::local_seed(1)
  for (name in names(makers)) {
    p <- replicate(200, gof_test(makers[[name]](), 19)$p.value)
    expect_lt(abs(mean(p <= 0.2) - 0.2), 0.09, label = name)
  }
})

test_that("the test rejects a wrong family, and refuses where it has no meaning", {
  expect_identical(gof_test(mle_normal(rivers), 99, seed = 1)$p.value, 0.01)
  counts <- example_sample("negative_binomial", 100)
  expect_identical(gof_test(mle_poisson(counts), 99, seed = 1)$p.value, 0.01)
  expect_s3_class(gof_test(mle_negative_binomial(c(2, 3, 3, 4, 1)), 19, seed = 1), "htest")
  refused(gof_test(mle_binomial(c(0, 1, 1, 0, 1), size = 1)), "no valid test")
  refused(gof_test(mle_poisson(c(0, 0))), "no valid test")
  refused(gof_test(mle_gamma(precip, weights = rep(0.5, 70))), "whole")
  refused(gof_test(mle_gamma(precip), 1e12), "times")
})

test_that("a comparison ranks the fits that it keeps", {
  ranking <- mle_compare(precip, c("lnorm", "beta", "gev", "Weibull"), criterion = "BIC")
  fits <- list(
    weibull = mle_weibull(precip), gev = mle_gev(precip), lognormal = mle_lognormal(precip)
  )
  bic <- sort(vapply(fits, BIC, 0))
  expect_identical(ranking$family, c(names(bic), "beta"))
  expect_equal(ranking$BIC, c(unname(bic), NA))
  expect_equal(ranking$weight[1:3], unname(exp(-bic / 2) / sum(exp(-bic / 2))))
  expect_equal(with(ranking[ranking$family == "gev", ], AICc), AIC(fits$gev) + 24 / 66)
  expect_match(ranking$reason[4], "between 0 and 1")
  expect_output(print(ranking), "beta: `x` has the value")
  part <- compared_fits(ranking[c(4, 3), c("AIC", "family")])
  expect_named(part, c("beta", "lognormal"))
  expect_equal(coef(part$lognormal), coef(fits$lognormal))
})

test_that("the default candidates suit the data, and a mass never meets a density", {
  known <- families()
  kind <- function(ranking) unique(known$discrete[match(ranking$family, known$family)])
  expect_true(kind(mle_compare(discoveries)))
  expect_output(print(head(mle_compare(discoveries))), "read as counts.*discrete = FALSE")
  expect_false(kind(mle_compare(discoveries, discrete = FALSE)))
  expect_false(kind(mle_compare(Nile)))
  expect_output(print(mle_compare(Nile)), "read as measurements.*discrete = TRUE")
  expect_true(kind(mle_compare(Nile, discrete = TRUE)))
  expect_equal(mle_compare(as.integer(Nile))$AIC, mle_compare(Nile)$AIC)
  expect_false("gamma" %in% mle_compare(precip - 30)$family)
  expect_setequal(mle_compare(c(1, 5, 9), size = 10)$family, c("binomial", "beta_binomial"))
  refused(mle_compare(discoveries, c("poisson", "normal")), "cannot be ranked together")
  refused(mle_compare(c(precip, NA)), "missing")
  refused(mle_compare(precip, "gama"), "Did you mean")
  refused(mle_compare(precip, fixed = list(shap = 1)), "shap")
})

test_that("the data's features and custom families carry into a comparison", {
  own <- custom_family("own", dexp, pexp, start = c(rate = 1), lower = 0, support = c(0, Inf))
  ranking <- mle_compare(
    precip, list(own, "gamma"), truncation = c(5, Inf), weights = 1:70, fixed = list(shape = 1)
  )
  rate <- 1 / weighted.mean(precip - 5, 1:70)
  expect_equal(ranking$loglik, rep(sum(1:70) * (log(rate) - 1), 2))
})

test_that("anova() uses the chi-squared distribution, or its mixture at an edge", {
  p_of <- function(...) anova(...)[["Pr(>Chisq)"]][2]
  tail_of <- function(small, large, df) {
    pchisq(2 * (large$loglik - small$loglik), df, lower.tail = FALSE)
  }
  gumbel <- mle_gumbel(Nile)
  gev <- mle_gev(Nile)
  expect_equal(p_of(gev, gumbel), tail_of(gumbel, gev, 1))
  expect_equal(p_of(update(gev, fixed = list(shape = 0)), gev), p_of(gumbel, gev))

  poisson <- mle_poisson(discoveries)
  wider <- mle_negative_binomial(discoveries)
  expect_equal(p_of(poisson, wider), tail_of(poisson, wider, 1) / 2)
  held <- update(poisson, fixed = list(lambda = 3))
  expect_equal(p_of(held, wider), (tail_of(held, wider, 1) + tail_of(held, wider, 2)) / 2)
  inflated <- mle_zero_inflated_poisson(discoveries)
  expect_equal(
    p_of(update(inflated, fixed = list(zero = 0)), inflated), tail_of(poisson, inflated, 1) / 2
  )
  expect_identical(p_of(mle_poisson(c(2, 3, 4)), mle_negative_binomial(c(2, 3, 4))), 1)
})

test_that("each submodel is the larger family under its restrictions", {
  pairs <- expand.grid(small = names(example_parameters), large = names(example_parameters))
  nested <- 0
  for (pair in asplit(as.matrix(pairs[pairs$small != pairs$large, ]), 1)) {
    small <- example_distribution(pair[[1]])
    point <- cpp_embedded(pair[[2]], pair[[1]], small$parameters)
    nested <- nested + (length(point) > 0)
    if (length(point) == 0 || anyNA(point)) next
    large <- new_distribution(pair[[2]], pmin(replace(point, point == 0, 1e-12), 1e12))
    expect_equal(density(large, 1:5), density(small, 1:5), label = toString(pair))
  }
  expect_identical(nested, 47)
})

test_that("anova() refuses what it cannot test", {
  refused(anova(mle_gamma(precip), mle_gev(precip)), "not known to be nested")
  refused(anova(mle_exponential(precip), mle_gamma(precip, fixed = list(shape = 2))), "nested")
  refused(anova(mle_exponential(precip), mle_gamma(precip + 1)), "different data")
  refused(
    anova(mle_poisson(discoveries), mle_zero_inflated_negative_binomial(discoveries)),
    "two parameters"
  )
  refused(
    anova(mle_uniform(precip, fixed = list(min = 0)), mle_uniform(precip)), "end of the support"
  )
  refused(anova(mle_gamma(precip)), "two nested fits")
})
