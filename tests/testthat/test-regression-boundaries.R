# Counts with fewer zeros than a Poisson has, and a covariate z that is always positive.
no_extra_zeros <- function(seed, n = 60) {
  set.seed(seed)
  data <- data.frame(x = rnorm(n), z = runif(n))
  data$y <- rbinom(n, 8, plogis(-1 + 0.3 * data$x))
  data
}

test_that("a share that may be 0 in every row leaves its coefficients unbounded", {
  # With any intercept, a steep enough fall in z gives the Poisson, which is within the cutoff.
  for (seed in c(8, 16, 24)) {
    data <- no_extra_zeros(seed)
    fit <- mle_zero_inflated_poisson(y ~ x, zero ~ z, data = data)
    expect_lt(fit$loglik - as.numeric(logLik(glm(y ~ x, poisson, data))), 1.92)
    expect_same_numbers(confint(fit, 3:4), c(-Inf, -Inf, Inf, Inf))
  }
})

test_that("a share is 1 beyond a value of its covariate, if that is likeliest", {
  data <- no_extra_zeros(8)
  data$y[order(data$z)[1:3]] <- c(0, 0, 2)
  fit <- mle_zero_inflated_poisson(y ~ x, zero ~ z, data = data)
  expect_same_numbers(coef(fit)[3:4], c(Inf, -Inf))
  expect_same_numbers(fit$loglik, logLik(exact_glm(y ~ x, poisson, data[-order(data$z)[1:2], ])))
})

test_that("a maximum that rests on the rows at one end of a covariate is found", {
  for (seed in c(1, 25)) {
    data <- no_extra_zeros(seed, 300)
    loss <- function(b) {
      zero <- plogis(b[3] + 100 * b[4] * data$z)
      -sum(log(zero * (data$y == 0) + (1 - zero) * dpois(data$y, exp(b[1] + b[2] * data$x))))
    }
    best <- optim(c(0.7, 0.2, -2, -1), loss, method = "BFGS")
    expect_gte(mle_zero_inflated_poisson(y ~ x, zero ~ z, data = data)$loglik, -best$value - 1e-6)
  }
})

test_that("an infinite intercept leaves the limiting model its Wald intervals and its sandwich", {
  fit <- mle_poisson(y ~ g + u, data = empty_level)
  peer <- exact_glm(y ~ g + u, poisson, empty_level[-(1:4), ])
  rows <- empty_level[c(1, 5, 12), ]
  for (type in c("response", "link")) {
    expected <- predict(peer, rows[-1, ], type, se.fit = TRUE)
    limits <- predict(fit, rows, type, interval = "confidence", method = "wald")
    expect_identical(limits$upper[1], NA_real_)
    expect_same_numbers(limits$upper[-1], expected$fit + qnorm(0.975) * expected$se.fit, 1e-5)
  }
  interior <- mle_poisson(y ~ g + u, data = empty_level[-(1:4), ])
  for (limits in list(
    function(fit) predict(fit, rows[-1, ], interval = "prediction", level = 0.99),
    function(fit) tail_mean_interval(fit, c(0.5, 0.9), newdata = rows[-1, ], method = "wald"),
    function(fit) function_interval(fit, sqrt, newdata = rows[-1, ], method = "wald")
  )) {
    expect_same_numbers(limits(fit), limits(interior), 1e-4)
  }
  expect_same_numbers(hatvalues(fit), c(0, 0, 0, 0, hatvalues(peer)), 1e-6)

  skip_if_not_installed("sandwich")
  expect_same_numbers(sandwich::sandwich(fit), sandwich::sandwich(peer)["u", "u"], 1e-6)
  expect_same_numbers(sandwich::vcovHC(fit), sandwich::vcovHC(peer)["u", "u"], 1e-6)
  expect_error(
    sandwich::sandwich(mle_poisson(y ~ g, data = empty_level)), "relevel",
    class = "yudo_error_input"
  )
})

test_that("a negative binomial that is a Poisson has the Poisson's Wald intervals", {
  data <- no_extra_zeros(1)
  fit <- mle_negative_binomial(y ~ x, data = data)
  expect_identical(fit$status, "boundary")
  peer <- predict(exact_glm(y ~ x, poisson, data), data[1:2, ], "response", se.fit = TRUE)
  limits <- mean_interval(fit, newdata = data[1:2, ], method = "wald")
  expect_same_numbers(limits$lower, peer$fit - qnorm(0.975) * peer$se.fit, 1e-5)
})

test_that("a likelihood that levels off in any direction has an infinite integral", {
  data <- cbind(no_extra_zeros(1, 20), g = gl(2, 10), v = sin(1:20))
  for (L in list(
    likelihood(y ~ g, "poisson", data = empty_level),
    likelihood(y ~ g + u, "poisson", data = empty_level),
    likelihood(x > 0 ~ x + z + v + g, "bernoulli", data = data),
    likelihood(y ~ x + g, "negative_binomial", data = data),
    likelihood(data.frame(left = z, right = ifelse(g == 1, Inf, z)) ~ g, "weibull", data = data)
  )) {
    expect_true(integrate_likelihood(L)$diverges)
  }
  # Limits on the one infinite coefficient make it finite. The other's integral is a gamma function.
  L <- likelihood(y ~ 0 + g, "poisson", data = empty_level[1:8, ])
  zeros <- integrate(function(b) exp(-4 * exp(b)), -5, Inf)$value
  expect_equal(
    integrate_likelihood(L, lower = c(ga = -5))$value,
    zeros * gamma(12) / 4^12 / prod(factorial(c(3, 6, 2, 1))), tolerance = 1e-6
  )
})

test_that("a search that ends on a pole, or in a limit that is not smooth, says so", {
  refused <- function(family, seed, reason) {
    set.seed(seed)
    x <- runif(8)
    expect_error(mle_fit(x + rexp(8) ~ x, family), reason, class = "yudo_error_no_mle")
  }
  for (seed in 1:5) refused("pearson3", seed, "an end of the support")
  refused("generalized_logistic", 1, "an end of the support")
  refused("gev", 3, "an end of the support")
  for (seed in 1:5) refused("skew_normal", seed, "shape.* -> -?Inf")
})

test_that("a regular maximum is found although every start leads to a pole", {
  arguments <- random_regression(803)
  fit <- do.call(mle_fit, arguments)
  at_skew <- function(skew) do.call(mle_fit, c(arguments, list(fixed = list(skew = skew))))$loglik
  peak <- optimize(at_skew, c(-0.1, 0.3), maximum = TRUE)
  expect_equal(fit$loglik, peak$objective, tolerance = 1e-8)
})
