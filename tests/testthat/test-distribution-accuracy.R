# Value by value, so that a far tail counts for as much as the centre.
expect_digits <- function(actual, expected, tolerance = 2e-12, floor = 1e-300) {
  error <- ifelse(actual == expected, 0, abs(actual - expected) / pmax(abs(expected), floor))
  testthat::expect_lt(max(error), tolerance, label = deparse1(substitute(actual)))
}

# A family's example with some parameters changed, and its peer's functions.
own_and_peer <- function(family, changes = list()) {
  parameters <- modifyList(c(example_parameters[[family]], size = example_size(family)), changes)
  if (family == "t") parameters[c("location", "scale")] <- list(0, 1)
  list(
    d = do.call(distribution, c(list(family), parameters)),
    peer = function(kind, values, ...) {
      eval(as.call(c(as.list(peer_calls(family, kind, values, parameters)[[1]]), list(...))))
    }
  )
}

far <- c(1e-250, 1e-100, 1e-30, 1e-10, 1e-4, 1e-3, 0.01, 0.05, 0.2, 0.45)

far_values <- function(d, p = far) {
  x <- c(quantile(d, p), quantile(d, p, lower.tail = FALSE))
  x[is.finite(x)]
}

test_that("every family agrees with its peer over the bulk of its distribution", {
  for (package in c("actuar", "evd", "VGAM")) skip_if_not_installed(package)
  p <- c(0.01, 0.1, 0.35, 0.6, 0.9, 0.99)
  for (family in names(peers)) {
    both <- own_and_peer(family)
    x <- far_values(both$d)
    x <- x[abs(x) < 1e100] # peers overflow
    expect_digits(density(both$d, x), both$peer("d", x))
    expect_digits(density(both$d, x, log = TRUE), both$peer("d", x, log = TRUE), floor = 1)
    x <- quantile(both$d, p)
    expect_digits(cdf(both$d, x), both$peer("p", x))
    if (family != "beta_binomial") expect_digits(x, both$peer("q", p))
  }
})

test_that("both far tails agree with those of stats, at ordinary and extreme parameters", {
  cases <- list(
    normal = list(), logistic = list(), cauchy = list(), exponential = list(), lognormal = list(),
    rayleigh = list(), t = list(), t = list(df = 0.3), t = list(df = 299), t = list(df = 301),
    t = list(df = 1e6), gamma = list(), gamma = list(shape = 0.05), gamma = list(shape = 900),
    weibull = list(), weibull = list(shape = 0.1), beta = list(),
    beta = list(shape1 = 0.05, shape2 = 0.3), beta = list(shape1 = 199, shape2 = 1e7),
    beta = list(shape1 = 4e4, shape2 = 2e5), poisson = list(), poisson = list(lambda = 1e9),
    geometric = list(), geometric = list(prob = 1e-8), negative_binomial = list(),
    negative_binomial = list(size = 0.05), binomial = list(), binomial = list(size = 1e4)
  )
  for (i in seq_along(cases)) {
    both <- own_and_peer(names(cases)[i], cases[[i]])
    x <- far_values(both$d)
    for (lower in c(TRUE, FALSE)) {
      for (logs in c(TRUE, FALSE)) {
        expected <- both$peer("p", x, lower.tail = lower, log.p = logs)
        expect_digits(cdf(both$d, x, lower, logs), expected)
      }
      # qt() loses digits further out.
      p <- if (names(cases)[i] == "t") far[far > 1e-4] else far
      expect_digits(quantile(both$d, p, lower), both$peer("q", p, lower.tail = lower))
    }
  }
})

test_that("tails that peers lose agree with their closed forms", {
  upper <- function(d, x) cdf(d, x, lower.tail = FALSE, log.p = TRUE)
  expect_digits(upper(distribution("gumbel", location = 0, scale = 1), 1e4), -1e4)
  gev <- distribution("gev", location = 0, scale = 1, shape = 0.5)
  expect_digits(upper(gev, 2e200), -400 * log(10))
  expect_digits(upper(distribution("loglogistic", shape = 3, scale = 1), 1e200), -600 * log(10))
  expect_digits(cdf(distribution("lomax", shape = 3, scale = 2), 1e-30), 1.5e-30)
  gpd <- distribution("gpd", scale = 1e200, shape = 1)
  expect_digits(cdf(gpd, 1e-200, log.p = TRUE), -400 * log(10))
  expect_digits(cdf(distribution("pareto", shape = 2, min = 1), 1 + 2^-50), 2^-49)
  zip <- distribution("zero_inflated_poisson", lambda = 3, zero = 0.25)
  expect_digits(upper(zip, 500), log(0.75) + ppois(500, 3, lower.tail = FALSE, log.p = TRUE))
})

test_that("the inverse Gaussian with a tiny shape has the Levy distribution's upper tail", {
  d <- distribution("inverse_gaussian", mean = 1e40, shape = 1)
  x <- 10^c(0, 2, 6, 12, 30)
  expect_digits(cdf(d, x, lower.tail = FALSE), pchisq(1 / x, 1))
  expect_digits(cdf(d, x, lower.tail = FALSE, log.p = TRUE), pchisq(1 / x, 1, log.p = TRUE))
  expect_digits(quantile(d, pchisq(1 / x, 1), lower.tail = FALSE), x)
})

test_that("the gev and the gpd are smooth through shape 0", {
  z <- c(0.01, 0.5, 3, 20)
  for (shape in c(-1e-9, -1e-14, -1e-200, 0, 1e-300, 1e-14, 1e-9)) {
    straight <- z - shape * z^2 / 2
    gpd <- distribution("gpd", scale = 1, shape = shape)
    gev <- distribution("gev", location = 0, scale = 1, shape = shape)
    expect_digits(density(gpd, z), exp(-(1 + shape) * straight), 1e-13)
    expect_digits(cdf(gpd, z, lower.tail = FALSE, log.p = TRUE), -straight, 1e-13)
    expect_digits(quantile(gpd, exp(-straight), lower.tail = FALSE), z, 1e-13)
    expect_digits(density(gev, z), exp(-(1 + shape) * straight - exp(-straight)), 1e-13)
    expect_digits(cdf(gev, z, log.p = TRUE), -exp(-straight), 1e-13)
  }
})

test_that("the beta-binomial's tails are sums of its masses, at any size", {
  for (shapes in list(c(0.01, 0.2), c(3, 40), c(5e4, 7e4))) {
    d <- distribution("beta_binomial", shape1 = shapes[1], shape2 = shapes[2], size = 6000)
    masses <- density(d, 0:6000)
    k <- c(0, 700, 2100, 2500, 3300, 5999)
    expect_digits(cdf(d, k), cumsum(masses)[k + 1], floor = 1e-250)
    expect_digits(cdf(d, k, lower.tail = FALSE), rev(cumsum(rev(masses)))[k + 2], floor = 1e-250)
  }
  size <- 1e15
  rising <- distribution("beta_binomial", shape1 = 2, shape2 = 1, size = size)
  k <- c(10, 5e3, 1e9, 6e14)
  expect_digits(cdf(rising, k), (k + 1) * (k + 2) / ((size + 1) * (size + 2)))
  expect_digits(quantile(rising, 0.25), size / 2)
  narrow <- distribution("beta_binomial", shape1 = 1e25, shape2 = 1e25, size = 1e4)
  expect_digits(cdf(narrow, c(4800, 5000)), pbinom(c(4800, 5000), 1e4, 0.5))
})

test_that("a count's own tail gives that count back, far out too", {
  distributions <- list(
    distribution("poisson", lambda = 1e12), distribution("geometric", prob = 1e-9),
    distribution("geometric", prob = 0.5), distribution("binomial", prob = 0.5, size = 5),
    distribution("negative_binomial", size = 0.02, mu = 1e6),
    distribution("zero_inflated_poisson", lambda = 300, zero = 1e-40),
    distribution("beta_binomial", shape1 = 0.4, shape2 = 7, size = 1e7)
  )
  for (d in distributions) {
    for (lower in c(TRUE, FALSE)) {
      k <- quantile(d, far, lower)
      expect_identical(quantile(d, cdf(d, k, lower), lower), k)
    }
  }
  expect_identical(quantile(distributions[[4]], c(1, 6, 16, 26, 31) / 32), c(0, 1, 2, 3, 4))
})

test_that("counts drawn by either method have the masses of stats", {
  distributions <- list(
    own_and_peer("poisson", list(lambda = 9.9)), own_and_peer("poisson", list(lambda = 10)),
    own_and_peer("poisson", list(lambda = 1e14)), own_and_peer("binomial", list(prob = 0.5)),
    own_and_peer("binomial", list(prob = 0.99, size = 1100)),
    own_and_peer("binomial", list(size = 1e15))
  )
  for (both in distributions) {
    cuts <- unique(both$peer("q", c(0.001, 1:19 / 20, 0.995)))
    seen <- tabulate(findInterval(simulate(both$d, 2e5, seed = 1), cuts + 0.5) + 1)
    expect_gt(chisq.test(seen, p = diff(c(0, both$peer("p", cuts), 1)))$p.value, 1e-4)
  }
})
