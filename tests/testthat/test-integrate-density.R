test_that("every family's density has a total of 1, and a box has its probability", {
  for (family in names(example_parameters)) {
    d <- example_distribution(family)
    expect_log_integral(integrate_density(d), 0)
    upper <- quantile(d, 0.4)
    expect_log_integral(integrate_density(d, upper = upper), cdf(d, upper, log.p = TRUE))
  }
})

test_that("narrow peaks, poles, heavy tails and vast counts have a total of 1", {
  distributions <- list(
    distribution("normal", mean = 852000, sd = 0.03),
    distribution("normal", mean = 0, sd = 1e-200),
    distribution("logistic", location = 0, scale = 1e200),
    distribution("gamma", shape = 0.001, rate = 1),
    distribution("beta", shape1 = 0.02, shape2 = 0.01),
    distribution("weibull", shape = 0.05, scale = 1),
    distribution("t", location = 0, scale = 1e-20, df = 0.05),
    distribution("pareto", shape = 0.01, min = 3),
    distribution("gpd", scale = 1, shape = -3),
    distribution("gev", location = 10, scale = 2, shape = 20),
    distribution("gev", location = 10, scale = 2, shape = -8),
    distribution("poisson", lambda = 1e14),
    distribution("geometric", prob = 1e-12),
    distribution("zero_inflated_poisson", lambda = 1e8, zero = 0.99),
    distribution("beta_binomial", shape1 = 0.1, shape2 = 0.2, size = 1e9)
  )
  for (d in distributions) expect_log_integral(integrate_density(d), 0)
})

test_that("a box next to the end of a steep gev has its probability", {
  for (shape in c(-8, 20)) {
    d <- distribution("gev", location = 10, scale = 2, shape = shape)
    below <- exp(-(1 + shape * c(-0.04, 0.1))^(-1 / shape))
    expect_log_integral(integrate_density(d, upper = 9.92), log(below[1]))
    expect_log_integral(integrate_density(d, lower = 10.2), log(1 - below[2]))
  }
})

test_that("the 1 is computed, not assumed", {
  doubled <- custom_family("doubled", function(x, m) 2 * dnorm(x, m, 0.03), start = c(m = 0))
  expect_log_integral(integrate_density(distribution(doubled, m = 852000), n = 3), log(8))

  power <- custom_family("power", function(x, s) x^-s,
    start = c(s = 2), support = c(1, Inf), discrete = TRUE
  )
  expect_log_integral(integrate_density(distribution(power, s = 2)), log(pi^2 / 6))
  expect_error(integrate_density(distribution(power, s = 1)), class = "yudo_error_numeric")
})

test_that("several observations are integrated over a box", {
  d <- distribution("normal", mean = 170, var = 25)
  expect_log_integral(integrate_density(d, n = 1000), 0)
  found <- integrate_density(d, n = 3, lower = c(170, 400, 170))
  expect_log_integral(found, log(1 / 4) + pnorm(400, 170, 5, lower.tail = FALSE, log.p = TRUE))
  expect_error(integrate_density(d, n = 1e12), "10,000", class = "yudo_error_input")
  expect_error(integrate_density(d, n = 3, lower = 1:2), "1 or 3", class = "yudo_error_input")
})

test_that("a correlated pair has a total of 1, and a quadrant has its probability", {
  for (r in c(0.6, -0.9999)) {
    d <- distribution("mvnormal", mean = c(1e4, -3), sigma = matrix(c(4, r, r, 0.25), 2))
    expect_log_integral(integrate_density(d), 0)
    expect_log_integral(integrate_density(d, lower = c(1e4, -3)), log(1 / 4 + asin(r) / (2 * pi)))
  }
})

test_that("a sum includes both its limits", {
  d <- distribution("binomial", prob = 0.5, size = 10)
  expect_equal(integrate_density(d, lower = 1)$value, 1023 / 1024)
  expect_equal(integrate_density(d, lower = 5, upper = 5)$value, 252 / 1024)
  expect_identical(integrate_density(d, lower = 5.2, upper = 5.8)$value, 0)
  expect_equal(running_total(integrate_density(d))$total, pbinom(0:10, 10, 0.5))
})

test_that("the trapezoid rule and the running total are those of the classroom", {
  coin <- likelihood(5, "binomial", size = 10)
  found <- integrate_likelihood(coin, method = "trapezoid", points = 101)
  expect_equal(found$value, 0.09090909090709301, tolerance = 1e-13)
  expect_equal(found$rel_error / abs(11 * found$value - 1), 1, tolerance = 0.01)
  expect_equal(running_total(found)$height, dbinom(5, 10, 0:100 / 100))

  running <- running_total(integrate_likelihood(coin))
  expect_equal(running$total, pbeta(running$prob, 6, 6) / 11)

  d <- distribution("gamma", shape = 0.5, rate = 1)
  expect_equal(running_total(integrate_density(d), at = 0:3)$total, pgamma(0:3, 0.5))
  expect_error(integrate_density(d, method = "trapezoid"), "finite", class = "yudo_error_input")
  expect_error(integrate_density(d, upper = 1, method = "trapezoid"), class = "yudo_error_numeric")
})

test_that("an integral is drawn, even if it underflows, and par() is put back", {
  withr::local_pdf(NULL)
  before <- par(c("mfrow", "mar"))
  sharp <- integrate_likelihood(likelihood(ten_heights, "normal", weights = rep(1e3, 10)))
  drawn <- expect_silent(plot(sharp, "sd"))
  expect_equal(drawn$sd[which.max(drawn$log_height)], sqrt(22.41), tolerance = 1e-3)
  drawn <- expect_silent(plot(integrate_density(distribution("poisson", lambda = 40))))
  expect_equal(drawn$total, ppois(drawn$x, 40))
  expect_silent(plot(integrate_density(distribution("beta", shape1 = 0.5, shape2 = 0.5))))
  expect_identical(par(c("mfrow", "mar")), before)
  endless <- integrate_likelihood(likelihood(1, "normal"))
  expect_error(plot(endless), "diverges", class = "yudo_error_input")
})

test_that("a limit is converted to the unit of the data", {
  d <- distribution(mle_exponential(as.difftime(1:3, units = "days")))
  expect_equal(integrate_density(d, upper = as.difftime(24, units = "hours"))$value, pexp(0.5))
})
