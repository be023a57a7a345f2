cutoff <- qchisq(0.95, 1) / 2

# The two points about `peak` at which `profile` has fallen by the cutoff.
crossings <- function(profile, peak, lower, upper) {
  excess <- function(at) profile(peak) - profile(at) - cutoff
  c(
    uniroot(excess, c(lower, peak), tol = 1e-13)$root,
    uniroot(excess, c(peak, upper), tol = 1e-13)$root
  )
}

highest <- function(f, range) optimize(f, range, maximum = TRUE, tol = 1e-11)$objective

limits_of <- function(table) c(table$lower, table$upper)

test_that("limits match closed forms", {
  n <- 10
  fit <- mle_normal(ten_heights)
  mean <- 173.3 + c(-1, 1) * sqrt(22.41 * expm1(2 * cutoff / n))
  var <- crossings(function(v) -n / 2 * (log(v) + 22.41 / v), 22.41, 1, 1000)
  expect_equal(
    plain_confint(fit, c("mean", "var")), rbind(mean, var), tolerance = 1e-9, ignore_attr = TRUE
  )
  expect_identical(
    dimnames(plain_confint(fit, level = 0.9)), list(c("mean", "sd"), c("5 %", "95 %"))
  )
  expect_equal(confint(fit, method = "wald"), confint.default(fit))

  known <- plain_confint(mle_normal(ten_heights, fixed = list(sd = 5)), level = 0.8)
  expect_equal(c(known), 173.3 + qnorm(c(0.1, 0.9)) * 5 / sqrt(n), tolerance = 1e-10)
  waits <- mle_exponential(precip)
  expect_equal(c(plain_confint(waits, "scale")), rev(1 / plain_confint(waits)))
  expect_equal(limits_of(plain_quantile_interval(waits, 0.3)), qexp(0.3, rev(plain_confint(waits))))
})

test_that("limits are one-sided at an edge and at an end of the support", {
  expect_equal(c(plain_confint(mle_poisson(rep(0, 8)))), c(0, cutoff / 8), tolerance = 1e-9)
  expect_equal(
    c(plain_confint(mle_binomial(10, size = 10))), c(exp(-cutoff / 10), 1), tolerance = 1e-9
  )
  stretch <- 16 * expm1(cutoff / 10)
  ends <- mle_uniform(ten_heights)
  expect_equal(c(plain_confint(ends)), c(165 - stretch, 181, 165, 181 + stretch), tolerance = 1e-10)
  expect_equal(
    limits_of(plain_quantile_interval(ends, 0.9)), 179.4 + c(-0.1, 0.9) * stretch, tolerance = 1e-10
  )
  expect_true(all(is.na(confint(ends, method = "wald"))))

  x <- c(2, 3, 3, 4, 2, 3, 1, 5)
  size <- plain_confint(mle_negative_binomial(x), "size")
  expect_identical(size[2], Inf)
  fall <- sum(dpois(x, mean(x), log = TRUE) - dnbinom(x, size[1], mu = mean(x), log = TRUE))
  expect_equal(fall, cutoff, tolerance = 1e-8)
})

test_that("a flat top is not taken for a profile that never falls", {
  x <- c(-1 - 1:500 / 1e4, 1 + 1:500 / 1e4)
  profile <- function(at) -1000 * log(mean(abs(x - at)))
  expect_equal(
    c(plain_confint(mle_laplace(x), "location")), crossings(profile, 0, -5, 5), tolerance = 1e-9
  )
})

test_that("every family's limits are where the fit with that parameter held has fallen enough", {
  for (family in names(example_parameters)) {
    fit <- mle_fit(example_sample(family, 300), family, size = example_size(family))
    limits <- plain_confint(fit)
    for (name in rownames(limits)) {
      for (limit in setdiff(limits[name, ], c(coef(fit, name), Inf))) {
        held <- update(fit, fixed = setNames(list(limit), name))
        expect_equal(
          fit$loglik - held$loglik, cutoff, tolerance = 1e-7, label = paste(family, name)
        )
      }
    }
    as_function <- plain_function_interval(fit, function(theta) theta[[1]])
    expect_equal(limits_of(as_function), unname(limits[1, ]), tolerance = 1e-7, label = family)
  }
})

test_that("the Port Pirie 100-year level has its known limits", {
  skip_if_not_installed("evd")
  found <- plain_quantile_interval(mle_gev(evd::portpirie), 0.99)
  expect_equal(
    unlist(found), c(prob = 0.99, estimate = 4.688404, lower = 4.490437, upper = 5.260705),
    tolerance = 2e-7
  )
})

test_that("a quantile of censored, truncated and weighted data matches a profile in R", {
  x <- example_sample("weibull", 60)
  x <- x[x > 3]
  weights <- rep_len(c(1, 2.5), length(x))
  loglik <- function(shape, scale) {
    above <- function(at) pweibull(at, shape, scale, lower.tail = FALSE, log.p = TRUE)
    sum(weights * (ifelse(x > 15, above(15), dweibull(x, shape, scale, log = TRUE)) - above(3)))
  }
  profile <- function(q) highest(function(k) loglik(k, q / (-log(0.9))^(1 / k)), c(0.2, 8))
  data <- data.frame(left = pmin(x, 15), right = ifelse(x > 15, Inf, x))
  found <- plain_quantile_interval(
    mle_weibull(data, weights = weights, truncation = c(3, Inf)), 0.1
  )
  expect_equal(limits_of(found), crossings(profile, found$estimate, 0.3, 9), tolerance = 1e-7)
})

test_that("limits follow a change of units", {
  x <- example_sample("gev", 50)
  plain <- limits_of(plain_quantile_interval(mle_gev(x), 0.98))
  for (unit in c(1e-140, 1e140)) {
    expect_equal(
      limits_of(plain_quantile_interval(mle_gev(x * unit), 0.98)) / unit, plain, tolerance = 1e-8
    )
  }
  expect_equal(
    limits_of(plain_quantile_interval(mle_gev(x + 1e8), 0.98)) - 1e8, plain, tolerance = 1e-6
  )
})

test_that("a truncated GEV reaches as far as the generalised Pareto laws at its edge allow", {
  for (seed in c(2, 6, 9, 38)) {
    x <- example_sample("gev", 60, seed)
    least <- quantile(x, 0.2, names = FALSE)
    x <- x[x > least]
    fit <- mle_gev(x, truncation = c(least, Inf))
    at_edge <- function(shape) mle_gpd(x - least, fixed = list(shape = shape))$loglik
    reaches <- function(shapes) max(vapply(shapes, at_edge, 0)) > fit$loglik - cutoff
    heavy <- reaches(c(1e-3, 1:20 / 20))
    bounded <- reaches(-c(1e-3, 1:18 / 20))
    expect_identical(c(plain_confint(fit, "scale")) == c(0, Inf), c(heavy, bounded), label = seed)
    expect_identical(plain_quantile_interval(fit, 0.1)$lower == -Inf, bounded, label = seed)
  }
})

test_that("an interval takes in a second mode, and the lobes of a tiny sample", {
  x <- c(-5, -4.9, 4.8, 5.1)
  fit <- mle_cauchy(x, fixed = list(scale = 1))
  excess <- function(at) sum(dcauchy(x, at, log = TRUE)) - fit$loglik + cutoff
  outer_roots <- vapply(c(-1, 1), function(s) uniroot(excess, s * c(5, 9), tol = 1e-12)$root, 0)
  expect_equal(c(plain_confint(fit)), outer_roots, tolerance = 1e-8)

  fit <- mle_cauchy(withr::with_seed(18, rcauchy(sample(c(3, 4, 5, 6, 8), 1))))
  outline <- confidence_region(fit, level = pchisq(2 * cutoff, 2), points = 400)
  expect_equal(
    plain_quantile_interval(fit, 0.9)$lower, min(qcauchy(0.9, outline$location, outline$scale)),
    tolerance = 0.02
  )
})

test_that("a large Laplace sample's quantile matches a profile in R", {
  x <- example_sample("laplace", 3000)
  loglik <- function(location, scale) -sum(abs(x - location)) / scale - 3000 * log(scale)
  profile <- function(q) highest(function(scale) loglik(q - scale * log(5), scale), c(1, 2))
  found <- plain_quantile_interval(mle_laplace(x), 0.9)
  expect_equal(limits_of(found), crossings(profile, found$estimate, 0, 1), tolerance = 1e-7)
})

test_that("nothing but zeros bounds only the quantiles below the least share of zeros", {
  found <- plain_quantile_interval(mle_zero_inflated_poisson(c(0, 0, 0)), c(0.52, 0.53))
  expect_identical(found$upper, ifelse(found$prob < exp(-cutoff / 3), 0, Inf))
})

test_that("the quantiles of counts have whole limits", {
  for (x in list(discoveries, c(0, 0, 0), c(1e6, 1e6 + 900))) {
    fit <- mle_poisson(x)
    found <- plain_quantile_interval(fit, c(0.05, 0.5, 0.999))
    expect_identical(limits_of(found), c(outer(found$prob, c(plain_confint(fit)), qpois)))
  }
  fit <- mle_binomial(c(3, 9), size = c(10, 20))
  expect_error(plain_quantile_interval(fit, 0.5), "size", class = "yudo_error_input")
  expect_identical(
    limits_of(
      plain_quantile_interval(fit, 0.5, size = 100)), qbinom(0.5, 100, c(plain_confint(fit))
    )
  )
})

test_that("a function's limits keep their digits near 0, and are infinite past a pole", {
  fit <- mle_exponential(precip)
  rare <- plain_function_interval(fit, function(scale) exp(-2000 / scale))
  expect_equal(log(limits_of(rare)), -2000 * rev(plain_confint(fit)), tolerance = 1e-9)

  heavy <- mle_pareto(c(1.1, 1.3, 1.9, 2.4, 5), fixed = list(min = 1))
  mean <- plain_function_interval(
    heavy, function(shape, min) if (shape > 1) min * shape / (shape - 1) else Inf
  )
  expect_equal(limits_of(mean), c(1 / (1 - 1 / plain_confint(heavy)[2]), Inf), tolerance = 1e-8)

  x <- c(1, 2, 3, 4, 5)
  expect_equal(
    plain_function_interval(mle_lomax(x), function(shape, scale) scale / shape)$estimate, 3,
    tolerance = 1e-6
  )
})

test_that("a limit can lie within rounding of the end of the support", {
  fit <- mle_beta(c(0.3, 0.9, 0.99, 0.9999), fixed = list(shape1 = 1))
  found <- plain_quantile_interval(fit, 0.9)
  expect_equal(limits_of(found), qbeta(0.9, 1, rev(plain_confint(fit))), tolerance = 1e-7)
})

test_that("custom models have the intervals of the built-in ones", {
  built_in <- mle_gamma(precip)
  family <- custom_family(
    "own", dgamma, pgamma, qgamma, start = c(shape = 1, rate = 1), lower = 0, support = c(0, Inf)
  )
  expect_equal(
    plain_quantile_interval(mle_fit(precip, family), 0.9), plain_quantile_interval(built_in, 0.9),
    tolerance = 1e-7
  )
  loglik <- function(shape, rate) sum(dgamma(precip, shape, rate, log = TRUE))
  own <- mle_fit(custom_likelihood(loglik, c(shape = 1, rate = 1), lower = 0))
  expect_equal(plain_confint(own), plain_confint(built_in), tolerance = 1e-7)
  expect_error(plain_quantile_interval(own, 0.5), "custom likelihood", class = "yudo_error_input")
})

test_that("profiles and regions lie on the likelihood", {
  fit <- mle_normal(ten_heights)
  curve <- profile(fit, "mean")
  expect_equal(curve$deviance, 10 * log1p((curve$value - 173.3)^2 / 22.41))
  expect_gt(min(curve$deviance[c(1, 61)]), 2 * cutoff)

  region <- confidence_region(fit, c("mean", "var"), level = c(0.5, 0.9))
  heights <- likelihood(fit)(mean = region$mean, var = region$var, log = TRUE)
  expect_equal(2 * (fit$loglik - heights), qchisq(region$level, 2), tolerance = 1e-8)

  three <- mle_gev(Nile)
  corner <- confidence_region(three, c("shape", "scale"), points = 7)[3, 1:2]
  expect_equal(three$loglik - update(three, fixed = as.list(corner))$loglik, qchisq(0.95, 2) / 2)
})

test_that("profiles, regions and replicates are drawn, and par() is put back", {
  withr::local_pdf(NULL)
  before <- par("mfrow", "mar", "oma", "cex")
  for (fit in list(mle_gev(Nile), mle_uniform(precip), mle_negative_binomial(c(2, 3, 3, 4)))) {
    expect_named(plot(profile(fit)), names(coef(fit)))
    expect_true("region" %in% names(plot(confidence_region(fit))$layers))
    expect_named(plot(mle_boot(fit, 50, seed = 1), 1), names(coef(fit))[1])
  }
  expect_identical(par("mfrow", "mar", "oma", "cex"), before)
})

test_that("bad requests for intervals are refused", {
  fit <- mle_gamma(precip)
  refused(confint(fit, level = 95), "level")
  refused(confint(fit, levl = 0.9), "Did you mean `level`")
  refused(confint(fit, "sd"), "not a parameter")
  refused(confint(fit, method = "boot"), "method")
  refused(quantile_interval(fit, c(0.5, 1)), "position 2")
  refused(quantile_interval(precip, 0.5), "fit")
  refused(function_interval(fit, function(shape, rat) shape / rat), "Did you mean `rate`")
  refused(function_interval(fit, function(shape, rate) c(shape, rate)), "one number")
  refused(function_interval(fit, function(shape) stop("my own words")), "my own words")
  refused(profile(fit, points = 1e12), "points")
  refused(confidence_region(fit, c("rate", "scale")), "two different")
})

test_that("ggplot2 draws the same profiles, regions and replicates", {
  skip_if_not_installed("ggplot2")
  fit <- mle_gamma(precip)
  for (result in list(profile(fit), confidence_region(fit), mle_boot(fit, 50, seed = 1))) {
    expect_s3_class(ggplot2::ggplot_build(ggplot2::autoplot(result)), "ggplot_built")
  }
})

# The quantiles of a grid of laws within the region: the interval holds them all, and little more.
test_that("a quantile reaches into each lobe of a tiny Cauchy sample", {
  for (seed in c(11, 101, 108, 233, 327)) {
    x <- withr::with_seed(seed, rcauchy(sample(3:8, 1)))
    fit <- mle_cauchy(x)
    near <- outer(x, mad(x) * sinh(seq(-5, 5, by = 0.1)) / 30, "+")
    grid <- expand.grid(location = c(near), scale = mad(x) * exp(seq(-8, 3, by = 0.03)))
    loglik <- Reduce(`+`, lapply(x, dcauchy, grid$location, grid$scale, log = TRUE))
    grid <- grid[loglik > fit$loglik - cutoff, ]
    found <- plain_quantile_interval(fit, c(0.1, 0.9))
    inner <- c(
      max(qcauchy(0.1, grid$location, grid$scale)), min(qcauchy(0.9, grid$location, grid$scale))
    )
    spare <- c(found$upper[1] - inner[1], inner[2] - found$lower[2]) / mad(x)
    expect_true(all(spare > 0 & spare < 0.1), label = seed)
  }
})

test_that("a limit short of a spike is found, and a function on a spike is refused", {
  x <- withr::with_seed(5, qexp(runif(sample(5:14, 1)), lower.tail = FALSE)^-0.2 * 5 - 5)
  fit <- mle_gev(x)
  lower <- plain_function_interval(fit, function(scale) scale)$lower
  expect_equal(fit$loglik - update(fit, fixed = list(scale = lower))$loglik, cutoff)

  fit <- mle_t(withr::with_seed(18, rt(sample(4:12, 1), 2)))
  expect_identical(plain_confint(fit, "scale")[1], 0)
  expect_error(plain_quantile_interval(fit, 0.5), "spike", class = "yudo_error_numeric")
  expect_error(
    plain_function_interval(fit, function(scale) scale), "spike", class = "yudo_error_numeric"
  )
})

test_that("where the region runs into a spike, a quantile may be anywhere in the support there", {
  x <- withr::with_seed(18, rt(sample(4:12, 1), 2))
  fit <- mle_t(x)
  expect_gt(sum(dt((x - x[1]) / 1e-30, 0.01, log = TRUE) - log(1e-30)), fit$loglik)
  expect_identical(unname(unlist(quantile_interval(fit, 0.75)[c("lower", "upper")])), c(-Inf, Inf))

  x <- awkward_problem(56, names(rival_families))$values
  fit <- mle_fit(x, "lognormal3")
  found <- plain_quantile_interval(fit, c(0.1, 0.9))
  expect_identical(found$upper, c(Inf, Inf))
  expect_equal(found$lower[2], min(x))
  # Below the least value there is no spike. The likeliest point there is the normal limit.
  loglik <- function(sd) sum(dnorm(x, found$lower[1] - qnorm(0.1) * sd, sd, log = TRUE))
  on_cutoff <- optimize(loglik, sd(x) * c(0.1, 10), maximum = TRUE)$objective
  expect_equal(fit$loglik - on_cutoff, cutoff, tolerance = 1e-4)
})

test_that("a truncated GEV's scale has no upper limit where an exponential law is in the region", {
  for (seed in c(58, 98, 109, 121)) {
    drawn <- withr::with_seed(seed, c(sample(c(30, 60, 200), 1), sample(c(0.2, 0.5, 0.7), 1)))
    x <- example_sample("gev", drawn[1], seed)
    least <- quantile(x, drawn[2], names = FALSE)
    x <- x[x > least]
    fit <- mle_gev(x, truncation = c(least, Inf))
    expect_gt(sum(dexp(x - least, 1 / mean(x - least), log = TRUE)), fit$loglik - cutoff)
    expect_identical(plain_confint(fit, "scale")[2], Inf)
  }
})

test_that("the region of many censored rows lies at the cutoff of their whole likelihood", {
  life <- example_sample("weibull", 4e4)
  end <- example_sample("weibull", 4e4, seed = 2)
  fit <- mle_weibull(data.frame(left = pmin(life, end), right = ifelse(life <= end, life, Inf)))
  loglik <- function(shape, scale) {
    sum(stats::dweibull(life[life <= end], shape, scale, log = TRUE)) -
      sum((end[life > end] / scale)^shape)
  }
  region <- confidence_region(fit, points = 7)
  fall <- fit$loglik - mapply(loglik, region$shape, region$scale)
  expect_lt(max(abs(fall - stats::qchisq(0.95, 2) / 2)), 1e-6)
})
