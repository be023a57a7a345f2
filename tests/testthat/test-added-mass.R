amounts <- c(0, 0, 1.2, 0, 7.5, 0.4, 0, 0, 3.1, 0, 12.8, 2.2)
counts <- rep(0:7, c(30, 9, 12, 10, 6, 4, 2, 1))
failures <- c(1, 2, 2.5, 4, 5)
follow_up <- data.frame(left = c(failures, 3, rep(9, 6)), right = c(failures, rep(NA, 7)))

test_that("the distributions are those of R's own functions", {
  x <- c(-1, 0, 1, 2, 9)
  d <- distribution(hurdle_family("poisson"), lambda = 2, zero = 0.3)
  expect_equal(density(d, x), ifelse(x == 0, 0.3, 0.7 * dpois(x, 2) / (1 - exp(-2))))
  expect_equal(cdf(d, x), c(0, cumsum(density(d, 0:9))[x[-1] + 1]))
  expect_equal(quantile(d, cdf(d, 0:9)), 0:9)
  expect_equal(mean(d), 0.7 * 2 / (1 - exp(-2)))
  expect_equal(moments(d)[["sd"]], sqrt(sum((0:50 - mean(d))^2 * density(d, 0:50))))

  d <- distribution(zero_inflated_family("binomial"), prob = 0.2, zero = 0.3, size = 9)
  expect_equal(density(d, x), 0.3 * (x == 0) + 0.7 * dbinom(x, 9, 0.2))

  d <- distribution(hurdle_family("normal"), mean = 1, sd = 2, zero = 0.3)
  expect_equal(cdf(d, 2, lower.tail = FALSE), 0.7 * pnorm(2, 1, 2, FALSE) / pnorm(0, 1, 2, FALSE))
  expect_equal(quantile(d, c(0.2, cdf(d, c(0.01, 5)))), c(0, 0.01, 5))
  expect_equal(integrate_density(d)$value, 1)

  d <- distribution(cure_family("weibull"), shape = 2, scale = 3, cure = 0.4)
  expect_equal(cdf(d, x, lower.tail = FALSE), 0.4 + 0.6 * pweibull(x, 2, 3, FALSE))
  expect_equal(quantile(d, c(0.3, 0.7)), c(qweibull(0.5, 2, 3), Inf))
  expect_equal(mean(simulate(d, 1e4, seed = 1) == Inf), 0.4, tolerance = 0.05)
  expect_identical(mean(d), Inf)
})

test_that("a hurdle is its share of zeros and the fit of the rest, in any parameterisation", {
  fit <- mle_fit(amounts, hurdle_family("gamma"))
  expect_equal(coef(fit), c(coef(mle_gamma(amounts[amounts > 0])), zero = 0.5))
  expect_equal(coef(fit, "mean"), c(mean = mean(amounts[amounts > 0])))
  expect_named(coef(mle_fit(fit, fixed = list(mean = 4))), c("shape", "zero"))
  fit <- mle_fit(counts, hurdle_family("poisson"))
  rest <- mle_poisson(counts[counts > 0], truncation = c(1, Inf))
  expect_equal(coef(fit), c(coef(rest), zero = 30 / 74))
  expect_equal(diag(vcov(fit)), c(lambda = vcov(rest)[[1]], zero = 30 * 44 / 74^3))
})

test_that("extra zeros give the fits of the built-in families", {
  wrapped <- mle_fit(counts, zero_inflated_family("poisson"))
  built_in <- mle_fit(counts, "zip")
  expect_equal(vcov(wrapped), vcov(built_in))
  expect_equal(confint(wrapped, method = "profile"), confint(built_in, method = "profile"))
})

test_that("a cured share has the maximum and the information of its formula", {
  fit <- mle_fit(follow_up, cure_family("weibull"))
  failed <- !is.na(follow_up$right)
  loglik <- function(p) {
    sum(log((1 - p[3]) * dweibull(follow_up$left[failed], p[1], p[2]))) +
      sum(log(p[3] + (1 - p[3]) * pweibull(follow_up$left[!failed], p[1], p[2], FALSE)))
  }
  best <- optim(c(2, 3, 0.5), loglik, control = list(fnscale = -1, reltol = 1e-14))
  expect_equal(fit$loglik, best$value)
  expect_equal(solve(vcov(fit)), -optimHess(coef(fit), loglik), tolerance = 1e-4)
  test <- anova(mle_weibull(follow_up), fit)
  expect_equal(test$`Pr(>Chisq)`[2], pchisq(test$Chisq[2], 1, lower.tail = FALSE) / 2)
})

test_that("a censored amount may be 0 only if its left end is open", {
  rows <- data.frame(left = c(NA, 0, 0, NA), right = c(1, 1, NA, 0))
  at <- likelihood(rows, hurdle_family("exponential"))(rate = 1, zero = 0.2)
  expect_equal(at, (0.2 + 0.8 * pexp(1)) * 0.8 * pexp(1) * 0.8 * 0.2)
})

test_that("edges are boundary fits", {
  limit_of <- function(x, family) {
    fit <- mle_fit(x, family)
    expect_identical(fit$status, "boundary")
    sub("[(].*", "", format(distribution(fit)))
  }
  expect_identical(limit_of(rivers, hurdle_family("gamma")), "gamma")
  expect_identical(limit_of(rivers, cure_family("weibull")), "weibull")
  expect_identical(limit_of(c(1, 2, 2, 4), hurdle_family("poisson")), "zero_truncated_poisson")
  expect_identical(limit_of(c(0, 0, 1, 1, 1), hurdle_family("poisson")), "bernoulli")
  expect_identical(limit_of(c(0, 0), hurdle_family("gamma")), "point mass at 0")
  counted <- hurdle_family("negative_binomial")
  expect_identical(limit_of(c(0, 2, 3, 3, 4), counted), "hurdle_poisson")
  expect_identical(limit_of(c(0, rep(1, 12), 2, 3, 40), counted), "hurdle_logarithmic")
})

test_that("a custom base is wrapped, checked and saved like any other", {
  own <- function(density) {
    custom_family("own", density, start = c(rate = 1), lower = 0, support = c(0, Inf))
  }
  fit <- mle_fit(amounts, hurdle_family(own(function(x, rate) dexp(x, rate))))
  expect_equal(coef(fit), c(rate = 6 / sum(amounts), zero = 0.5), tolerance = 1e-6)
  expect_equal(cdf(unserialize(serialize(fit, NULL)), 0), 0.5, tolerance = 1e-6)
  doubled <- hurdle_family(own(function(x, rate) 2 * dexp(x, rate)))
  expect_error(mle_fit(amounts, doubled), class = "yudo_error_input")
})

test_that("covariates reach the base and the share", {
  days <- transform(airquality, excess = pmax(Temp - 78, 0))
  fit <- mle_fit(excess ~ Wind, hurdle_family("lognormal"), zero ~ Wind, data = days)
  above <- lm(log(excess) ~ Wind, days, subset = excess > 0)
  zeros <- glm(excess == 0 ~ Wind, binomial, days, epsilon = 1e-14)
  expect_equal(coef(fit)[1:2], coef(above))
  expect_equal(unname(coef(fit)[4:5]), unname(coef(zeros)))
  expect_equal(unname(vcov(fit)[4:5, 4:5]), unname(vcov(zeros)), tolerance = 1e-6)
})

test_that("bases that do not suit, and unlike rankings, are refused", {
  expect_error(zero_inflated_family("gamma"), "hurdle_family", class = "yudo_error_input")
  expect_error(cure_family("beta"), "upper limit", class = "yudo_error_input")
  expect_error(hurdle_family("zip"), "already", class = "yudo_error_input")
  expect_error(hurdle_family("mvnormal"), class = "yudo_error_input")
  expect_error(mle_fit(-amounts, hurdle_family("gamma")), "at least 0", class = "yudo_error_input")
  expect_error(
    mle_compare(amounts, list("normal", hurdle_family("gamma"))), "zeros",
    class = "yudo_error_input"
  )
})

test_that("a test of fit sees a wrong base beyond the zeros", {
  x <- c(numeric(150), qlnorm(ppoints(150), sdlog = 0.3))
  set.seed(1)
  expect_lt(gof_test(mle_fit(x, hurdle_family("exponential")), times = 99)$p.value, 0.02)
  expect_gt(gof_test(mle_fit(x, hurdle_family("lognormal")), times = 99)$p.value, 0.5)
})

test_that("random problems of wrapped families have an answer", {
  outcomes <- vapply(lapply(1:80, random_problem, wrapped_families()), sweep_outcome, "")
  expect_identical(setdiff(outcomes, sweep_answers), character())
})

test_that("a hurdle's moments keep their digits where its base is nearly all zeros", {
  x <- 1:5000
  for (size in c(1e-3, 1e-9)) {
    mu <- 20 * size
    mass <- 0.6 * dnbinom(x, size, mu = mu) / pnbinom(0, size, mu = mu, lower.tail = FALSE)
    d <- distribution(hurdle_family("negative_binomial"), size = size, mu = mu, zero = 0.4)
    expect_equal(mean(d), sum(x * mass), tolerance = 1e-10)
    expect_equal(moments(d)[["sd"]], sqrt(sum(x^2 * mass) - sum(x * mass)^2), tolerance = 1e-9)
  }
})

test_that("equal amounts have no maximum, although equal counts are a point mass", {
  for (x in list(5, c(5, 5), 1e-120)) {
    expect_error(mle_fit(x, hurdle_family("gamma")), class = "yudo_error_no_mle")
  }
  expect_identical(mle_fit(c(0, 0), hurdle_family("gamma"))$loglik, 0)
})
