# One contract for every family in the registry, on the distributions of helper-families.R.

univariate <- setdiff(families()$family, "mvnormal")

test_that("every family has an example", {
  expect_setequal(names(example_parameters), univariate)
})

# A quarter of the values stay exact, and the others are censored: left, right or in an interval.
censor <- function(x, d) {
  kind <- seq_along(x) %% 4
  below <- quantile(d, cdf(d, x) * 0.5)
  above <- quantile(d, 0.5 + cdf(d, x) * 0.5)
  data.frame(
    left = ifelse(kind == 0, x, ifelse(kind == 1, NA, below)),
    right = ifelse(kind == 0, x, ifelse(kind == 2, NA, pmax(above, below + 1)))
  )
}

# Central differences of f(parameters), with a column for each parameter.
differences <- function(f, parameters, step = 1e-6) {
  vapply(names(parameters), function(name) {
    moved <- function(by) f(replace(parameters, name, parameters[[name]] + by))
    (moved(step) - moved(-step)) / (2 * step)
  }, f(parameters))
}

expect_exact_derivatives <- function(data, family) {
  L <- likelihood(data, family, size = example_size(family))
  at <- example_parameters[[family]]
  score_at <- function(parameters) do.call(score, c(L, parameters))
  slopes <- differences(function(parameters) do.call(L, c(parameters, log = TRUE)), at)
  testthat::expect_equal(score_at(at), slopes, tolerance = 1e-6)
  testthat::expect_equal(
    c(do.call(observed_information, c(L, at))), -c(unname(differences(score_at, at))),
    tolerance = 1e-6
  )
}

for (family in univariate) {
  d <- example_distribution(family)
  discrete <- families()$discrete[families()$family == family]
  x <- example_sample(family, 200)

  test_that(paste(family, "has a total of 1, and tails that are parts of it"), {
    expect_equal(integrate_density(d)$value, 1, tolerance = 1e-9)
    expect_equal(integrate_density(d, upper = x[1])$value, cdf(d, x[1]), tolerance = 1e-9)
    expect_equal(cdf(d, x) + cdf(d, x, lower.tail = FALSE), rep(1, 200), tolerance = 1e-14)
    expect_equal(cdf(d, x, log.p = TRUE), log(cdf(d, x)), tolerance = 1e-13)
  })

  test_that(paste(family, "has the score and information that differences give"), {
    expect_exact_derivatives(x[1:40], family)
    expect_exact_derivatives(censor(x[1:40], d), family)
  })

  test_that(paste(family, "has a quantile that inverts its cdf"), {
    tolerance <- if (discrete) 0 else 1e-12
    for (lower in c(TRUE, FALSE)) {
      p <- cdf(d, x, lower.tail = lower)
      expect_equal(quantile(d, p, lower.tail = lower), x, tolerance = tolerance)
      one_by_one <- vapply(p[1:10], quantile, 0, x = d, lower.tail = lower)
      expect_equal(one_by_one, x[1:10], tolerance = tolerance)
    }
  })

  test_that(paste(family, "has draws that follow its cdf"), {
    draws <- simulate(d, 20000, seed = 2)
    # A sample of the right distribution exceeds this bound of Kolmogorov's once in 100,000 times.
    expect_lt(max(abs(ecdf(draws)(x) - cdf(d, x))), 2.47 / sqrt(20000))
  })

  test_that(paste(family, "gives a large sorted copy of a sample the sample's own fit"), {
    fit <- mle_fit(x, family, size = example_size(family))
    large <- mle_fit(sort(rep(x, 300)), family, size = example_size(family))
    expect_equal(coef(large), coef(fit), tolerance = 1e-8)
    expect_equal(as.numeric(logLik(large)), 300 * as.numeric(logLik(fit)), tolerance = 1e-12)
  })
}
