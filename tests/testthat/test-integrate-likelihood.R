heights <- likelihood(ten_heights, "normal")
coin <- likelihood(5, "binomial", size = 10)

test_that("the totals of the lesson are computed", {
  expect_log_integral(integrate_likelihood(heights, c("mean", "var")), -24.73707394385628)
  expect_log_integral(integrate_likelihood(heights), -27.19890785765871)
  of_mean <- likelihood(heights, fixed = c(var = 25))
  expect_log_integral(integrate_likelihood(of_mean), -28.38868055724598)
  box <- integrate_likelihood(heights, c("var", "mean"),
    lower = c(mean = 165, var = 1), upper = c(var = 60, mean = 185)
  )
  expect_log_integral(box, -24.948141906694605)
  expect_log_integral(integrate_likelihood(coin), -log(11))
  expect_log_integral(integrate_likelihood(likelihood(687, "poisson")), 0)
  expect_log_integral(integrate_likelihood(likelihood(3e4, "binomial", size = 1e6)), -log(1e6 + 1))
})

test_that("conjugate closed forms hold on random data and priors", {
  withr::local_seed(1)
  for (i in 1:25) {
    a <- exp(runif(1, -4, 6))
    b <- exp(runif(1, -4, 6))
    size <- round(exp(runif(1, 0, 12)))
    k <- rbinom(1, size, runif(1))
    found <- integrate_likelihood(likelihood(k, "binomial", size = size), prior = beta_prior(a, b))
    expect_equal(found$log_value, lchoose(size, k) + lbeta(a + k, b + size - k) - lbeta(a, b))

    x <- rpois(sample(30, 1), exp(runif(1, -3, 5)))
    prior <- list(lambda = distribution("gamma", shape = a, rate = b))
    expected <- a * log(b) - lgamma(a) + lgamma(a + sum(x)) - (a + sum(x)) * log(b + length(x))
    found <- integrate_likelihood(likelihood(x, "poisson"), prior = prior)
    expect_equal(found$log_value, expected - sum(lfactorial(x)), tolerance = 1e-10)

    x <- rnorm(sample(4:40, 1), sample(c(0, 1e6), 1)) * 2^round(runif(1, -300, 300))
    spread <- sample(c("sd", "var"), 1)
    found <- integrate_likelihood(likelihood(x, "normal"), c("mean", spread))
    expect_log_integral(found, log_normal_area(x, spread), 1e-8)
  }
})

test_that("an offset of 1e9 costs no digits, at a peak or at an edge", {
  x <- c(0, 1, 3, 4, 9) / 128
  for (family in c("normal", "uniform", "laplace")) {
    expected <- integrate_likelihood(likelihood(x, family))$log_value
    expect_log_integral(integrate_likelihood(likelihood(1e9 + x, family)), expected, 1e-8)
  }
})

test_that("adjoining boxes add up for every family, with censoring and truncation", {
  for (family in names(example_parameters)) {
    x <- example_sample(family, 12)
    point <- example_parameters[[family]]
    rows <- data.frame(left = x, right = replace(x, which.min(x), NA))
    L <- likelihood(rows, family,
      size = example_size(family), truncation = example_window(family, min(x), Inf),
      fixed = point[-(1:2)]
    )
    free <- unlist(utils::head(point, 2))
    area <- function(lower, upper) integrate_likelihood(L, lower = lower, upper = upper)$value
    lower <- free - abs(free) / 2
    upper <- free + abs(free) / 2
    halves <- area(lower, replace(upper, 1, free[1])) + area(replace(lower, 1, free[1]), upper)
    expect_equal(halves / area(lower, upper), 1, tolerance = 1e-8, label = family)
  }
})

test_that("three parameters add up over adjoining boxes, with a prior on the whole line", {
  L <- likelihood(example_sample("gev", 14), "gev")
  prior <- list(shape = distribution("normal", mean = 0, sd = 0.2))
  area <- function(...) integrate_likelihood(L, prior = prior, ...)
  halves <- area(upper = c(location = 10))$value + area(lower = c(location = 10))$value
  expect_log_integral(area(), log(halves), 1e-6)
})

test_that("kinks and separate peaks are all counted", {
  x <- c(-3, 0.5, 4, 4.2)
  knots <- c(-Inf, x, Inf)
  kinked <- function(m) exp(-colSums(abs(outer(x, m, "-")))) / 16
  between <- function(a, b) integrate(kinked, a, b, rel.tol = 1e-13)$value
  parts <- mapply(between, knots[-6], knots[-1])
  found <- integrate_likelihood(likelihood(x, "laplace", fixed = c(scale = 1)))
  expect_log_integral(found, log(sum(parts)))

  found <- integrate_likelihood(likelihood(c(0, 1e6), "cauchy", fixed = c(scale = 1)))
  expect_log_integral(found, dcauchy(1e6, scale = 2, log = TRUE))

  # Below a truncation limit lies a plateau that no observation marks.
  x <- c(-0.83, -0.53, -0.93, 6.9, -0.69, -0.6, -0.75, 0.4, -0.1, -0.8, -0.66, -0.7)
  L <- likelihood(x, "cauchy", truncation = c(-1.6, Inf), fixed = c(scale = 0.01))
  cut <- c(location = -1.6)
  halves <- integrate_likelihood(L, upper = cut)$value + integrate_likelihood(L, lower = cut)$value
  expect_log_integral(integrate_likelihood(L), log(halves))
})

test_that("a prior may be narrow, in conflict, in the other parameterisation, or a function", {
  L <- likelihood(3, "normal", fixed = c(sd = 2))
  for (sd in c(1e-7, 1, 1e9)) {
    expected <- dnorm(3, 500, sqrt(4 + sd^2), log = TRUE)
    prior <- list(mean = distribution("normal", mean = 500, sd = sd))
    expect_log_integral(integrate_likelihood(L, prior = prior), expected)
    found <- integrate_likelihood(L, prior = function(p) dnorm(p, 500, sd, log = TRUE))
    expect_log_integral(found, expected)
  }
  spike <- function(mean) log(dnorm(mean, 5, 1e-5) + dnorm(mean, 0, 10))
  expected <- log(dnorm(3, 5, sqrt(4 + 1e-10)) + dnorm(3, 0, sqrt(104)))
  expect_log_integral(integrate_likelihood(L, prior = spike), expected)

  prior <- list(var = distribution("inverse_gamma", shape = 3, scale = 50))
  in_var <- integrate_likelihood(heights, prior = prior)
  expect_identical(in_var$over, c("mean", "var"))
  in_sd <- integrate_likelihood(heights, c("mean", "sd"), prior = prior)
  expect_log_integral(in_sd, in_var$log_value)

  joint <- function(mean, var) {
    dnorm(mean, 170, sqrt(var), log = TRUE) + density(prior$var, var, log = TRUE)
  }
  scale <- 50 + (224.1 + 3.3^2 * 10 / 11) / 2
  expected <- lgamma(8) - lgamma(3) + 3 * log(50) - 8 * log(scale) - log(11) / 2 - 5 * log(2 * pi)
  expect_log_integral(integrate_likelihood(heights, prior = joint), expected)
})

test_that("divergence is a result, with its direction", {
  direction <- function(x, family, ...) integrate_likelihood(likelihood(x, family), ...)$direction
  x <- c(1.2, 3.4, 2.2, 5.1, 0.7, 2.9, 4.4, 1.9, 3.8, 2.5)
  expect_identical(direction(x[1:3], "normal", c("mean", "var")), "var -> Inf")
  expect_identical(direction(x, "gamma", c("shape", "scale")), "scale -> Inf")
  expect_identical(direction(x, "weibull", lower = c(shape = 1 / 10)), "scale -> Inf")
  expect_null(direction(x, "weibull", lower = c(shape = 0.11)))
  expect_identical(direction(c(2, 2, 2, 2, 1, 5), "cauchy"), "scale -> 0")
  expect_identical(direction(x[1:2], "uniform"), "min -> -Inf")
  expect_identical(direction(0.3, "beta"), "shape1 -> Inf")

  deep_plateau <- likelihood(c(0, 3, 40), "nbinom", weights = rep(1e4, 3), fixed = c(mu = 14))
  found <- integrate_likelihood(deep_plateau)
  expect_true(found$diverges)
  expect_identical(c(found$value, found$log_value), c(Inf, Inf))
  expect_output(print(found), "diverges as size -> Inf")
})

test_that("a custom likelihood may have hidden ends, peaks, and failures far out", {
  area <- function(f, ...) integrate_likelihood(custom_likelihood(f, c(a = 1), ...))
  expect_log_integral(area(function(a) dunif(a, 0, 20, log = TRUE)), 0)
  expect_log_integral(area(function(a) if (abs(a) < 2) 0 else -Inf), log(4))
  expect_log_integral(area(function(a) log(dnorm(a, 1, 0.1) + dnorm(a, 50, 2))), log(2))
  expect_log_integral(area(function(a) if (a > 1e6) stop("no") else dnorm(a, log = TRUE)), 0)
  expect_error(area(function(a) if (a > 2) stop("boom") else -a^2), "boom", class = "yudo_error")
})

test_that("what cannot be decided is refused", {
  refused <- function(f, ...) {
    L <- custom_likelihood(f, c(a = 5), ...)
    expect_error(integrate_likelihood(L), "undecided", class = "yudo_error_numeric")
  }
  refused(function(a) -log(a * log(a)), lower = 3)
  refused(function(a) a - log(1 + exp(a)))
  refused(function(a) if (a > 6) NaN else -(a - 5)^2)
})

test_that("sampling is within three standard errors on linear models, and reproducible", {
  skip_on_cran()
  withr::local_seed(1)
  for (count in c(3, 7)) {
    model <- linear_model(count, n = 60)
    found <- withr::with_seed(2, integrate_likelihood(model$L))
    expect_identical(found$method, "importance sampling")
    expect_lte(found$rel_error, 1e-3)
    expect_lt(abs(found$log_value - model$log_area), 3 * found$rel_error)
  }
  model <- linear_model(3, n = 200)
  again <- replicate(2, withr::with_seed(3, integrate_likelihood(model$L))$log_value)
  expect_identical(again[1], again[2])
})

test_that("sampling refuses two peaks, a ridge, and too many parameters", {
  withr::local_seed(1)
  area <- function(f) integrate_likelihood(custom_likelihood(f, c(a = 7, b = 0, c = 0, d = 0)))
  expect_error(area(function(a, b, c, d) -(abs(a) - 8)^2 - b^2 - c^2 - d^2), "more than one peak")
  expect_error(area(function(a, b, c, d) -(a + b)^2 - c^2 - d^2), class = "yudo_error_numeric")
  vast <- linear_model(30, 40)$L
  expect_error(integrate_likelihood(vast), "at most 25", class = "yudo_error_input")
})

test_that("an integral prints from its log, and says what it was taken over", {
  # n! / n^(n + 1) for n values of 1.
  found <- integrate_likelihood(likelihood(1, "exponential", weights = 1e4))
  expect_identical(found$value, 0)
  expect_output(print(found, digits = 3), "2.85e-4345\nOver: rate from 0 to Inf")
})

test_that("bad arguments are refused", {
  refused <- function(pattern, ...) {
    expect_error(integrate_likelihood(heights, ...), pattern, class = "yudo_error_input")
  }
  refused("`sd`", over = "mean")
  refused("one parameter", over = c("mean", "sd", "var"))
  refused("Name each", lower = c(1, 2))
  refused("`sigma`", lower = c(sigma = 1))
  refused("NA", upper = c(sd = NA))
  refused("no values", lower = c(sd = 3), upper = c(var = 4))
  refused("continuous", prior = list(sd = distribution("poisson", lambda = 1)))
  refused("named list", prior = 1)
  refused("arguments", prior = function(a, b) 0)
  refused("one number", prior = function(mean, sd) c(0, 0))
  refused("`prior`", priors = list())
  refused("one continuous variable", method = "trapezoid")
  refused("trapezoid", points = 11)
})

test_that("a logistic regression diverges if separated, and may be coded with 0 * log(0)", {
  x <- c(8, 9, 9.5, 10.3, 11, 12)
  separated <- custom_likelihood(
    function(a, b) sum(dbinom(x > 10, 1, plogis(a + b * x), log = TRUE)), c(a = 0, b = 0)
  )
  expect_true(integrate_likelihood(separated)$diverges)
  overflowing <- custom_likelihood(function(a, b) {
    odds <- a + b * c(x, 10, 10)
    sum(c(x > 10, 0, 1) * odds - log1p(exp(odds)))
  }, c(a = 0, b = 0))
  expect_error(integrate_likelihood(overflowing), "undecided", class = "yudo_error_numeric")

  # Each of two groups has its own log odds, and the integral over that is a beta function.
  y <- rep(c(1, 0, 1, 0), c(7, 5, 4, 8))
  plain <- custom_likelihood(function(a, b) {
    p <- 1 / (1 + exp(-a - b * rep(0:1, each = 12)))
    sum(y * log(p) + (1 - y) * log(1 - p))
  }, c(a = 0, b = 0))
  expect_log_integral(integrate_likelihood(plain), lbeta(7, 5) + lbeta(4, 8))
})

test_that("peaks that lie off the lines through the start are found", {
  skip_on_cran()
  withr::local_seed(9)
  for (i in 1:6) {
    centres <- matrix(rnorm(4, sd = 5), 2)
    sd <- rep(10^runif(2, -1.3, -0.5), each = 2)
    L <- custom_likelihood(function(a, b) {
      logs <- colSums(dnorm(centres, c(a, b), sd, log = TRUE))
      max(logs) + log(mean(exp(logs - max(logs))))
    }, c(a = 0, b = 0))
    expect_log_integral(integrate_likelihood(L), 0)
  }
})

test_that("a narrow peak is found on the slope of a wide one", {
  f <- function(a, b) {
    logs <- c(
      sum(dnorm(c(a, b), c(1.35, -3.15), 0.23, log = TRUE)),
      sum(dnorm(c(a, b), c(4.3, 8.6), 0.06, log = TRUE))
    )
    max(logs) + log(sum(exp(logs - max(logs))))
  }
  expect_log_integral(integrate_likelihood(custom_likelihood(f, c(a = 0, b = 0))), log(2))
})

test_that("the peak with a mixture's labels exchanged is counted, or sampling is refused", {
  x <- 1000 + rep(c(-4, 4), each = 10) + qnorm(ppoints(10), sd = 0.05)
  mixture <- function(a, b, s = 0.05, t = 0.05) sum(log(dnorm(x, a, s) + dnorm(x, b, t)))
  mean <- distribution("normal", mean = 1000, sd = 10)
  L <- custom_likelihood(function(a, b) mixture(a, b), c(a = 996, b = 1004))
  area <- function(...) integrate_likelihood(L, prior = list(a = mean, b = mean), ...)
  expect_log_integral(area(), log(2) + area(upper = c(a = 1000))$log_value)

  L <- custom_likelihood(mixture, c(a = 996, b = 1004, s = 0.05, t = 0.05), lower = c(s = 0, t = 0))
  sd <- distribution("lognormal", meanlog = -2, sdlog = 1)
  expect_error(
    integrate_likelihood(L, prior = list(a = mean, b = mean, s = sd, t = sd)),
    "more than one peak", class = "yudo_error_numeric"
  )
})

test_that("ties at the ends of a sample of extremes diverge only where they should", {
  x <- quantile(distribution("gev", location = 3, scale = 2, shape = 0.1), ppoints(20))
  shape <- list(shape = distribution("normal", mean = 0, sd = 0.5))
  # k values at the upper end of the support give the power k (-1 / shape - 1) of the distance.
  heavy <- likelihood(x, "gev", weights = rep(1.25, 20))
  expect_identical(integrate_likelihood(heavy, prior = shape)$direction, "shape -> -5")
  expect_false(integrate_likelihood(heavy, lower = c(shape = -1), prior = shape)$diverges)
  expect_identical(integrate_likelihood(likelihood(c(x, x[20]), "gpd"))$direction, "shape -> -2")

  tied_least <- likelihood(c(x[1], x), "gev")
  expect_identical(integrate_likelihood(tied_least)$direction, "shape -> Inf")
  boxed <- integrate_likelihood(tied_least, NULL, c(shape = -4), c(shape = 4), shape)
  expect_log_integral(integrate_likelihood(tied_least, prior = shape), boxed$log_value, 1e-6)
})

test_that("a time limit is not taken for a failure that may be forgiven", {
  calls <- 0
  L <- custom_likelihood(function(a) {
    calls <<- calls + 1
    if (calls == 20) stop("reached elapsed time limit", domain = "R")
    -a^2
  }, c(a = 0))
  expect_error(integrate_likelihood(L), "time limit")
})

test_that("both sides of a ring are followed round it", {
  ring <- custom_likelihood(function(a, b) dnorm(a^2 + b^2, 25, log = TRUE), c(a = 1, b = 1))
  expect_log_integral(integrate_likelihood(ring), log(pi))
})

test_that("the flank of a narrow peak is not lost where the range is cut", {
  for (centre in seq(-9.3, -8.3, by = 0.1)) {
    two <- function(a) log(dnorm(a, -4.33, 0.44) + dnorm(a, centre, 0.08))
    expect_log_integral(integrate_likelihood(custom_likelihood(two, c(a = -8.8))), log(2))
  }
})

test_that("a pole at 0 is not taken for a direction in which the likelihood rises for ever", {
  f <- function(a, b) dgamma(a, 0.1, log = TRUE) + dnorm(b, log = TRUE)
  expect_log_integral(integrate_likelihood(custom_likelihood(f, c(a = 10, b = 1), c(a = 0))), 0)
})
