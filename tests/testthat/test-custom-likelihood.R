test_that("linear models have 6 digits, however the covariates are scaled or correlated", {
  withr::local_seed(1)
  year <- 1990:2020
  cases <- list(
    list(cbind(1, cars$speed), cars$dist),
    list(cbind(1, as.matrix(longley[1:6])), longley$Employed),
    list(cbind(1, year, year^2), 0.01 * (year - 2000)^2 + rnorm(31)),
    list(matrix(1, 50), rnorm(50, 1e6, 1)),
    list(matrix(1, 50), rnorm(50, 1e10, 1e9)),
    list(matrix(1, 50), rnorm(50, 1e-8, 1e-9))
  )
  for (case in cases) {
    x <- case[[1]]
    y <- case[[2]]
    exact <- lm.fit(x, y, tol = 1e-14)
    sd <- sqrt(mean(exact$residuals^2))
    se <- sd * sqrt(c(diag(chol2inv(qr.R(exact$qr))), 1 / (2 * length(y))))
    last <- ncol(x) + 1
    loglik <- function(b) sum(dnorm(y, x %*% b[-last], b[last], log = TRUE))
    # With no bound on the sd, the search meets NaN.
    expect_silent(fit <- fit_vector(loglik, c(numeric(last - 1), 1)))
    expect_six_digits(fit, c(exact$coefficients, sd), se)
  }
})

test_that("a logistic regression on 20 uncentred covariates agrees with glm()", {
  withr::local_seed(2)
  z <- matrix(rnorm(300 * 19), 300)
  y <- rbinom(300, 1, plogis(z[, 1] - z[, 2]))
  x <- cbind(1, (z + 10) %*% diag(10^seq(-3, 3, length.out = 19)))
  exact <- glm(y ~ x - 1, binomial, control = list(epsilon = 1e-14))
  exact <- glm(y ~ x - 1, binomial, start = coef(exact))
  fit <- fit_vector(function(b) sum(dbinom(y, 1, plogis(x %*% b), log = TRUE)), numeric(20))
  expect_six_digits(fit, coef(exact), sqrt(diag(vcov(exact))))
  expect_equal(unname(cov2cor(vcov(fit))), unname(cov2cor(vcov(exact))), tolerance = 1e-6)
})

test_that("starts may be far out, where the likelihood underflows or is level", {
  withr::local_seed(3)
  x <- rweibull(100, 8, 1e4)
  exact <- mle_weibull(x)
  for (start in list(c(1, 1), c(1e-4, 1e4), c(1e4, 1e-4))) {
    fit <- fit_vector(function(b) sum(log(dweibull(x, b[1], b[2]))), start, lower = 0)
    expect_six_digits(fit, coef(exact), exact$se)
  }
  k <- rnbinom(100, 5, mu = 30)
  exact <- mle_negative_binomial(k)
  fit <- fit_vector(function(b) sum(dnbinom(k, b[1], mu = b[2], log = TRUE)), c(1e10, 1), lower = 0)
  expect_six_digits(fit, coef(exact), exact$se)
})

normal <- function(mean, sd = 5) sum(dnorm(ten_heights, mean, sd, log = TRUE))

test_that("distant bounds and large constants cost no digits", {
  expect_six_digits(fit_vector(normal, 0, lower = -1e10, upper = 1e10), 173.3, 5 / sqrt(10))
  expect_six_digits(fit_vector(function(b) normal(b) - 1e9, 0), 173.3, 5 / sqrt(10))
})

test_that("it is evaluated, differentiated, held and saved like any likelihood", {
  L <- custom_likelihood(normal, list(sd = 1, mean = 0), lower = c(mean = -500, sd = 0), nobs = 10)
  L <- unserialize(serialize(L, NULL))
  built_in <- likelihood(ten_heights, "normal")
  expect_equal(L(mean = 170:171, sd = 5, log = TRUE), c(normal(170), normal(171)))
  expect_equal(score(L, mean = 170, sd = 4), score(built_in, mean = 170, sd = 4))
  expect_equal(
    observed_information(L, mean = 170, sd = 4), observed_information(built_in, mean = 170, sd = 4),
    tolerance = 1e-7
  )
  expect_equal(BIC(mle_fit(L)), BIC(mle_fit(built_in)))
  expect_equal(coef(mle_fit(L, fixed = list(mean = 170))), c(sd = sqrt(22.41 + 3.3^2)))
  refused(L(mean = 1, sd = -1), "`sd`")
  refused(distribution(mle_fit(L)))
  expect_output(print(fit_vector(normal, 0)), "unstated number")
})

test_that("parameters that the data cannot identify are named", {
  for (combine in list(`+`, `*`, `/`)) {
    for (lower in list(NULL, 0)) {
      expect_error(
        fit_vector(function(b) normal(combine(b[1], b[3]), b[2]), c(3, 1, 2), lower = lower),
        "identify b1 and b3 separately",
        class = "yudo_error_no_mle"
      )
    }
  }
  unused <- function(b) normal(b[1])
  expect_error(fit_vector(unused, 0:1), "identify b2,", class = "yudo_error_no_mle")
})

test_that("an edge is named, and a kink is no maximum", {
  skip_on_cran()
  expect_edge <- function(edge, ...) {
    expect_error(fit_vector(...), edge, class = "yudo_error_no_mle")
  }
  expect_edge("rising as b1 -> 1", function(p) dbinom(9, 9, p, log = TRUE), 0.5, 0, 1)
  expect_edge("rising as b1 -> 180", normal, 190, lower = 180)
  expect_edge("without bound as b1 -> Inf", identity, 0)
  constant <- function(b) sum(dnorm(c(2, 2, 2), b[1], b[2], log = TRUE))
  expect_edge("without bound as b2 -> 0", constant, 0:1, lower = c(b2 = 0))
  separated <- function(b) sum(dbinom(1:10 > 5, 1, plogis(b[1] + b[2] * 1:10), log = TRUE))
  expect_edge("b1 -> -Inf, b2 -> Inf", separated, c(0, 0))
  for (seed in 1:10) {
    k <- withr::with_seed(seed, rbinom(60, 40, 0.5))
    counts <- function(b) sum(dnbinom(k, b[1], mu = b[2], log = TRUE))
    expect_edge("rising as b1 -> Inf", counts, c(1, 1), lower = 0)
  }
  expect_error(fit_vector(function(b) -sum(abs(1:5 - b)), 0), class = "yudo_error_numeric")
})

test_that("faults in the function come back as input errors", {
  expect_fault <- function(message, f) refused(fit_vector(f, 1), message)
  expect_fault("b1 = 1: my own words", function(b) stop("my own words"))
  expect_fault("length 2", function(b) c(b, b))
  expect_fault("NULL", function(b) NULL)
  expect_fault("\"a\"", function(b) "a")
  expect_fault("not finite at `start`", function(b) NaN)
})

test_that("starts and bounds are checked by name", {
  expect_refusal <- function(message, ...) refused(custom_likelihood(normal, ...), message)
  expect_refusal("`start` is missing")
  expect_refusal("named", c(1, 2))
  expect_refusal("twice", c(mean = 1, mean = 2))
  expect_refusal("Did you mean `mean`", c(means = 1))
  expect_refusal("one number", list(mean = NA))
  expect_refusal("collides", c(log = 1))
  expect_refusal("`sigma` in `lower`", c(mean = 1, sd = 1), lower = c(sigma = 0))
  expect_refusal("named", c(mean = 1, sd = 1), lower = c(0, 0))
  expect_refusal("sd = 0, but", c(mean = 1, sd = 0), lower = c(sd = 0))
  expect_refusal("`nobs`", c(mean = 1), nobs = -1)
})
