test_that("closed forms agree with their formulas", {
  x <- rivers
  n <- length(x)
  expect_equal(
    coef(mle_normal(x)),
    c(mean = mean(x), sd = sqrt(var(x) * (n - 1) / n)),
    tolerance = 1e-14
  )
  expect_equal(coef(mle_exponential(x), "scale"), c(scale = mean(x)), tolerance = 1e-14)
  expect_equal(
    coef(mle_lognormal(x)),
    coef(mle_normal(log(x))),
    tolerance = 1e-13,
    ignore_attr = TRUE
  )
  expect_equal(coef(mle_rayleigh(x)), c(scale = sqrt(mean(x^2) / 2)), tolerance = 1e-14)
  expect_equal(
    coef(mle_pareto(x)),
    c(shape = 1 / mean(log(x / min(x))), min = min(x)),
    tolerance = 1e-13
  )
  expect_equal(coef(mle_laplace(x)), c(location = median(x), scale = mean(abs(x - median(x)))))
  expect_equal(coef(mle_uniform(x)), c(min = min(x), max = max(x)))
  expect_equal(
    coef(mle_inverse_gaussian(x)),
    c(mean = mean(x), shape = 1 / mean(1 / x - 1 / mean(x))),
    tolerance = 1e-13
  )
  expect_equal(coef(mle_poisson(discoveries)), c(lambda = mean(discoveries)), tolerance = 1e-14)
  expect_equal(
    coef(mle_geometric(discoveries)),
    c(prob = 1 / (1 + mean(discoveries))),
    tolerance = 1e-14
  )
  expect_equal(coef(mle_binomial(c(3, 0, 9), c(10, 4, 9))), c(prob = 12 / 23), tolerance = 1e-14)
})

test_that("the methods of a normal fit give the textbook values", {
  fit <- mle_normal(ten_heights)
  loglik <- sum(dnorm(ten_heights, 173.3, sqrt(22.41), log = TRUE))
  expect_equal(as.numeric(logLik(fit)), loglik, tolerance = 1e-14)
  expect_equal(c(AIC(fit), BIC(fit), nobs(fit)), c(4 - 2 * loglik, 2 * log(10) - 2 * loglik, 10))
  expect_equal(unname(vcov(fit, c("mean", "var"))), diag(c(22.41 / 10, 2 * 22.41^2 / 10)))
  expect_identical(vcov(fit, complete = FALSE), vcov(fit))
  expect_identical(coef(fit, 2), coef(fit, "sd"))
  expect_output(print(fit), "mean +173.3 +1.497.*sd +4.7339.*var +22.41.*divisor n")
  expect_output(print(summary(fit)), "AIC: 63.47")
})

test_that("a second name that falls as the first rises turns the covariance's sign", {
  fit <- mle_gamma(rivers)
  slope <- c(1, -1 / coef(fit)[["rate"]]^2)
  expect_equal(vcov(fit, c("shape", "scale")), vcov(fit) * tcrossprod(slope), ignore_attr = TRUE)
})

test_that("a large offset costs no digits", {
  expect_equal(coef(mle_normal(1e9 + 1:5), "var"), c(var = 2), tolerance = 1e-15)
  noise <- rep(c(-3, 1, 2), 5000)
  expect_equal(coef(mle_normal(1e15 + noise), "var"), c(var = 14 / 3), tolerance = 1e-13)
  # With so small a spread, the gamma's shape is mean^2 / variance.
  expect_equal(coef(mle_gamma(1e9 + 1:5))[["shape"]], (1e9 + 3)^2 / 2, tolerance = 1e-8)
})

test_that("the gamma and the Weibull solve their profile equations", {
  x <- as.numeric(LakeHuron)
  gap <- -mean(log1p(x / mean(x) - 1))
  shape <- uniroot(function(a) 1 / (2 * a) + 1 / (12 * a^2) - gap, c(1e4, 1e7), tol = 1e-7)$root
  expect_equal(coef(mle_gamma(x))[["shape"]], shape, tolerance = 1e-9)

  equation <- function(k) sum(rivers^k * log(rivers)) / sum(rivers^k) - 1 / k - mean(log(rivers))
  shape <- uniroot(equation, c(0.5, 5), tol = 1e-14)$root
  expect_equal(
    coef(mle_weibull(rivers)),
    c(shape = shape, scale = mean(rivers^shape)^(1 / shape)),
    tolerance = 1e-11
  )
})

test_that("the answer follows a change of units and ignores the order", {
  unitless <- c("beta", "chi_squared", "von_mises")
  for (family in setdiff(with(univariate_families(), family[!discrete]), unitless)) {
    x <- example_sample(family, 80)
    fit <- mle_fit(x, family)
    for (unit in c(1e-200, 1e200)) {
      rescaled <- mle_fit(rev(x) * unit, family)
      expect_equal(rescaled$loglik + 80 * log(unit), fit$loglik, tolerance = 1e-11, label = family)
      expect_equal(
        quantile(distribution(rescaled), c(0.1, 0.9)) / unit,
        quantile(distribution(fit), c(0.1, 0.9)),
        tolerance = 1e-9,
        label = family
      )
    }
  }
})

test_that("the highest of several modes is found", {
  x <- c(-20, -19.5, 0, 30, 30.2, 30.5, 70)
  grid <- seq(-25, 75, by = 0.001)
  logs <- colSums(dcauchy(outer(x, grid, "-"), scale = 0.5, log = TRUE))
  expect_equal(
    coef(mle_cauchy(x, fixed = list(scale = 0.5)))[[1]],
    grid[which.max(logs)],
    tolerance = 1e-4
  )
})

test_that("parameters that are not regular have no standard error", {
  expect_true(all(is.na(vcov(mle_uniform(rivers)))))
  expect_identical(is.na(diag(vcov(mle_laplace(rivers)))), c(location = TRUE, scale = FALSE))
  expect_identical(is.na(diag(vcov(mle_pareto(rivers)))), c(shape = FALSE, min = TRUE))
})

test_that("a maximum at an edge is a fit of the distribution there", {
  counts <- c(2, 3, 3, 4, 2, 3, 1, 4)
  for (family in c(
    "negative_binomial",
    "zero_inflated_poisson",
    "zero_inflated_negative_binomial"
  )) {
    fit <- mle_fit(counts, family)
    expect_identical(fit$status, "boundary")
    expect_equal(distribution(fit), distribution("poisson", lambda = mean(counts)))
    expect_equal(fit$loglik, sum(dpois(counts, mean(counts), log = TRUE)))
  }
  expect_equal(coef(mle_negative_binomial(counts)), c(size = Inf, mu = 2.75))
  expect_output(print(mle_negative_binomial(counts)), "size -> Inf.*poisson")
  expect_identical(distribution(mle_t(1:20))$family, "normal")
  expect_identical(distribution(mle_lomax(1:20))$family, "exponential")
  expect_identical(distribution(mle_beta_binomial(counts, 8))$family, "binomial")
})

test_that("a fit is at the edge exactly when the moments say so", {
  withr::local_seed(1)
  for (i in 1:300) {
    x <- rpois(sample(c(10, 50, 1000), 1), exp(runif(1, 0, 9)))
    overdispersed <- mean((x - mean(x))^2) > mean(x) * (1 + 1e-12)
    expect_identical(mle_negative_binomial(x)$status == "interior", overdispersed)
  }
})

test_that("a second, heavier-tailed mode is found when it is the higher", {
  x <- c(0.1 * qexp(ppoints(40)), 100 + qnorm(ppoints(60)))
  by_scale <- function(scale) -log(mean(log1p(x / scale)) * scale) - 1 - mean(log1p(x / scale))
  expect_equal(
    mle_lomax(x)$loglik,
    100 * optimize(by_scale, c(0.01, 10), tol = 1e-9, maximum = TRUE)$objective
  )
})

test_that("counts that could all be one value at an end are a point mass", {
  expect_equal(coef(mle_poisson(c(0, 0, 0))), c(lambda = 0))
  expect_equal(coef(mle_geometric(c(0, 0, 0))), c(prob = 1))
  expect_equal(coef(mle_binomial(c(3, 7), size = c(3, 7))), c(prob = 1))
  fit <- mle_poisson(c(1, 1, 1), truncation = c(1, Inf))
  expect_identical(fit$status, "boundary")
  expect_equal(density(distribution(fit), 0:2), c(0, 1, 0))
})

test_that("where there is no maximum, the error says why", {
  no_mle <- function(fit, reason) expect_error(fit, reason, class = "yudo_error_no_mle")
  no_mle(mle_normal(rep(3, 5)), "every value is 3")
  no_mle(mle_normal(rep(3, 5), fixed = list(mean = 3)), "sd -> 0")
  no_mle(mle_exponential(c(0, 0)), "rate -> Inf")
  no_mle(mle_cauchy(c(1, 1, 1, 2, 3)), "scale -> 0")
  no_mle(mle_gpd(seq(0.05, 1, by = 0.05)), "shape -> -1")
  no_mle(mle_beta_binomial(c(0, 5, 0, 5), size = 5), "shape1 -> 0, shape2 -> 0")
  no_mle(mle_zero_inflated_poisson(c(1, 2, 4), truncation = c(1, Inf)), "cannot identify zero")
  expect_equal(coef(mle_normal(rep(3, 5), fixed = list(sd = 2))), c(mean = 3))
})

test_that("a huge count makes no huge table", {
  x <- c(1, 5, 2, 3e15)
  expect_equal(mle_poisson(x)$loglik, sum(dpois(x, mean(x), log = TRUE)))
  fit <- mle_negative_binomial(x)
  expect_equal(fit$loglik, sum(dnbinom(x, size = coef(fit)[["size"]], mu = mean(x), log = TRUE)))
})

test_that("an outlier that the subsample misses does not mislead a large fit", {
  for (family in c("gumbel", "gev", "weibull", "logistic")) {
    x <- c(example_sample(family, 30000), if (family == "weibull") 1e7 else -5000)
    fit <- mle_fit(x, family)
    slope <- do.call(score, c(list(fit), as.list(coef(fit))))
    expect_lt(drop(slope %*% vcov(fit) %*% slope), 1e-10, label = family)
  }
})

test_that("the corner at shape -1 is not taken for a maximum, in any units", {
  light <- c(7.69983, 0.579242, 5.12527, 2.46452, 1.45881, 11.2899)
  heavy <- c(0.317717, 0.877383, 1.39558, 13.5176, 10.0636)
  loss <- function(p) sum(log(p[1]) + (1 + 1 / p[2]) * log1p(p[2] * heavy / p[1]))
  top <- optim(c(3, 0.5), loss, control = list(reltol = 1e-15))$par
  for (unit in c(1, 1.25 * 2^c(-498, -30, 30, 498))) {
    expect_error(mle_gpd(light * unit), "shape -> -1", class = "yudo_error_no_mle")
    expect_equal(unname(coef(mle_gpd(heavy * unit))) / c(unit, 1), top, tolerance = 1e-5)
  }
})

test_that("an edge is named in the family's own parameters", {
  expect_match(mle_negative_binomial(c(0, 0))$edge, "mu -> 0")
})

test_that("many scattered counts are summed where they lie", {
  set.seed(1)
  x <- rnbinom(1e5, size = 3, mu = 1e8)
  expect_equal(
    likelihood(x, "negative_binomial")(size = 2, mu = 9e7, log = TRUE),
    sum(dnbinom(x, size = 2, mu = 9e7, log = TRUE))
  )
})
