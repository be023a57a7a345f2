# With k of n values tied, the integral of a t likelihood over its location goes as
# scale^(1 - k + (n - k) df) at small scales. So it diverges for df <= (k - 2) / (n - k), under any
# prior on the scale that is positive at 0.
rounded <- rep(6:14, c(1, 2, 3, 5, 8, 5, 3, 2, 1))
t_prior <- list(
  location = distribution("normal", mean = 0, sd = 10),
  scale = distribution("exponential", rate = 1), df = distribution("gamma", shape = 2, rate = 0.1)
)
extremes <- quantile(distribution("gev", location = 3, scale = 2, shape = 0.1), ppoints(20))
direction <- function(x, family, ...) integrate_likelihood(likelihood(x, family), ...)$direction

test_that("ties make a t integral diverge exactly where the powers say", {
  expect_identical(direction(rounded, "t", prior = t_prior), "scale -> 0")
  expect_identical(direction(rounded + 1e12, "t", prior = t_prior[-1]), "scale -> 0")
  expect_identical(direction(rounded, "t", prior = t_prior, lower = c(df = 0.27)), "scale -> 0")
  expect_null(direction(rounded, "t", prior = t_prior, lower = c(df = 0.4)))
  x <- qnorm(ppoints(40))
  expect_identical(direction(c(x, x[c(3, 3)]), "t", prior = t_prior), "scale -> 0")
  expect_null(direction(c(x, x[3]), "t", prior = t_prior, lower = c(df = 0.3)))
  steep <- function(scale, df) -2 * log(scale) - df
  expect_identical(direction(x, "t", prior = steep), "scale -> 0")
})

test_that("the same holds for a user's family, and for a likelihood that hides its data", {
  skip_on_cran()
  start <- c(location = 10, scale = 2, df = 5)
  lower <- c(scale = 0, df = 0)
  density <- function(x, location, scale, df) dt((x - location) / scale, df) / scale
  family <- custom_family("own t", density, start = start, lower = lower)
  expect_identical(direction(rounded, family, prior = t_prior), "scale -> 0")
  x <- qnorm(ppoints(20), 10, 2)[c(1:20, 6, 6)]
  hidden <- custom_likelihood(function(...) sum(log(density(x, ...))), start, lower)
  expect_identical(integrate_likelihood(hidden, prior = t_prior)$direction, "scale -> 0")

  two <- function(x, p, a, b, s, t) p * dnorm(x, a, s) + (1 - p) * dnorm(x, b, t)
  mixture <- custom_family("two", two,
    start = c(p = 0.5, a = 8, b = 12, s = 1, t = 1), lower = c(p = 0, s = 0, t = 0),
    upper = c(p = 1)
  )
  prior <- stats::setNames(t_prior[c(1, 1, 2, 2)], c("a", "b", "s", "t"))
  expect_match(direction(rounded, mixture, prior = prior), "^[st] -> 0")
})

test_that("a finite spike beyond a deep valley is counted, or refused if doubles cannot show it", {
  L <- likelihood(rep(rounded, 4), "t")
  area <- function(...) integrate_likelihood(L, prior = t_prior, ...)
  body <- area(lower = c(scale = 1e-3))
  spike <- area(lower = c(location = 9.99, scale = 1e-7), upper = c(location = 10.01, scale = 1e-5))
  expect_gt(spike$log_value, body$log_value + 3)
  expect_log_integral(area(lower = c(scale = 1e-7)), log(body$value + spike$value), 1e-6)

  t_prior$scale <- distribution("lognormal", meanlog = 0, sdlog = 2)
  expect_error(area(), class = "yudo_error_numeric")
})

test_that("ties at the ends of a sample of extremes diverge under every prior that reaches them", {
  greatest <- c(extremes, extremes[20])
  wide <- function(shape) dunif(shape, -2.05, 1, log = TRUE)
  expect_identical(direction(greatest, "gev", prior = wide), "shape -> -2")
  # Two ties at the least value give gamma(2 + shape), which outgrows any exponential.
  least <- c(extremes, extremes[1])
  laplace <- list(shape = distribution("laplace", location = 0, scale = 0.1))
  expect_identical(direction(least, "gev", prior = laplace), "shape -> Inf")
  of_two <- likelihood(least, "gev", fixed = c(scale = 2))
  expect_identical(integrate_likelihood(of_two, prior = laplace)$direction, "shape -> Inf")
  vague <- list(shape = distribution("normal", mean = 0, sd = 10))
  expect_error(direction(least, "gev", prior = vague), "spike", class = "yudo_error_numeric")

  # k zeros among n values give scale^(-k + (n - k) / shape).
  zeros <- c(0, 0, qexp(ppoints(100)))
  expect_identical(direction(zeros, "gpd", prior = laplace), "scale -> 0")
  expect_null(direction(zeros, "gpd", upper = c(shape = 50)))
  expect_null(direction(zeros[-1], "gpd", prior = laplace))
})

test_that("a pole at a threshold that nobody declared is integrated, unless its area is infinite", {
  shifted <- custom_family("shifted", function(x, shape, from) dweibull(x - from, shape),
    start = c(shape = 2, from = 4.9), lower = c(shape = 0)
  )
  one <- likelihood(5, shifted, fixed = c(shape = 0.7))
  expect_log_integral(integrate_likelihood(one), 0, 1e-7)
  tied <- likelihood(5 + qweibull(ppoints(30), 2)[c(1, 1:30)], shifted)
  expect_error(integrate_likelihood(tied), "diverge", class = "yudo_error_numeric")
})
