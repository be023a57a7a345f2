# The maxima of regressions, against R's own fitting functions and closed forms.

mixed_rows <- function(n = 150) {
  withr::local_seed(1)
  rows <- data.frame(x = rnorm(n), g = gl(3, 1, n, letters[1:3]), year = sample(1975:2025, n, TRUE))
  rows$count <- rpois(n, exp(1 + 0.3 * rows$x + 0.01 * (rows$year - 2000)))
  rows$flag <- rbinom(n, 1, plogis(rows$x))
  rows$time <- rweibull(n, 1.5, exp(rows$x))
  rows$failed <- runif(n) < 0.7
  rows
}

precise_glm <- function(formula, family, data) {
  suppressWarnings(glm(formula, family, data, control = list(epsilon = 1e-14, maxit = 100)))
}

test_that("Longley's data give NIST's certified coefficients", {
  rows <- round(sweep(longley, 2, c(10, 1000, 10, 10, 1000, 1, 1000), "*"))
  rows$GNP.deflator <- longley$GNP.deflator
  certified <- c(
    -3482258.63459582, 15.0618722713733, -0.0358191792925910, -2.02022980381683,
    -1.03322686717359, -0.0511041056535807, 1829.15146461355
  )
  expect_lt(max(abs(coef(mle_normal(Employed ~ ., data = rows))[1:7] / certified - 1)), 1e-10)
})

test_that("the covariates' origins and units change nothing", {
  rows <- mixed_rows()
  rows$stamp <- 1.8e9 + 60 * rows$x
  best <- c(logLik(precise_glm(count ~ poly(year, 3) + x + g, poisson, rows)))
  for (right in c("stamp + g", "I(1e9 * x) + g", "0 + g + I(1e-9 * x)")) {
    formula <- as.formula(paste("count ~ year + I(year^2) + I(year^3) +", right))
    expect_equal(c(logLik(mle_poisson(formula, data = rows))), best, tolerance = 1e-9)
  }
})

test_that("intervals for predictions do not depend on the covariates' origins", {
  rows <- mixed_rows(40)
  rows$centred <- rows$year - 2000
  for (family in c("normal", "poisson")) {
    raw <- mle_fit(count ~ year + I(year^2), family, data = rows)
    centred <- mle_fit(count ~ centred + I(centred^2), family, data = rows)
    for (method in c("adjusted", "profile", "wald")) {
      limits <- function(fit) predict(fit, rows[1:3, ], interval = "confidence", method = method)
      expect_equal(limits(raw), limits(centred), tolerance = 1e-4)
    }
  }
})

test_that("a quantile's interval is finite where a negative binomial is a Poisson", {
  rows <- mixed_rows(60)
  rows$tame <- withr::with_seed(1, rbinom(60, 6, plogis(rows$x / 2))) + 1
  fit <- mle_negative_binomial(tame ~ x + g, data = rows)
  expect_identical(fit$status, "boundary")
  expect_true(all(predict(fit, rows[1:3, ], "quantile", 0.5, "confidence")$upper < 10))
})

test_that("each link of a probability agrees with glm(), with a row far in its tail", {
  rows <- mixed_rows()
  for (link in c("logit", "probit", "cloglog")) {
    fit <- mle_binomial(flag ~ x + g, data = rows, link = c(prob = link))
    expect_equal(coef(fit), coef(precise_glm(flag ~ x + g, binomial(link), rows)), tolerance = 1e-7)
  }
  L <- likelihood(flag ~ 0 + x, "binomial", data = data.frame(flag = 0:1, x = c(1, 2)))
  expect_equal(L(x = 60, log = TRUE), -60)
})

test_that("a likelihood is refused where a parameter overflows", {
  L <- likelihood(dist ~ 0 + speed, "normal", data = cars)
  at <- function(log_sd) L(speed = 3, `log(sd)~(Intercept)` = log_sd, log = TRUE)
  expect_equal(at(600), -50 * (600 + log(2 * pi) / 2))
  expect_error(at(800), class = "yudo_error_numeric")
})

test_that("a large sample, which starts from a subsample, agrees with glm()", {
  rows <- mixed_rows(20000)
  levels(rows$g) <- c(levels(rows$g), "rare")
  rows$g[c(77, 10001)] <- "rare"
  fit <- mle_poisson(count ~ x + g + year, data = rows)
  peer <- precise_glm(count ~ x + g + year, poisson, rows)
  expect_equal(coef(fit), coef(peer), tolerance = 1e-9)
  expect_equal(vcov(fit), vcov(peer), tolerance = 1e-6)
})

test_that("a level with only zeros is left out of the other coefficients' fit", {
  rows <- mixed_rows()
  rows$count[rows$g == "b"] <- 0
  peer <- precise_glm(count ~ g * x, poisson, rows[rows$g != "b", ])
  fit <- mle_poisson(count ~ g * x, data = rows)
  expect_identical(fit$status, "boundary")
  expect_identical(coef(fit)[c("gb", "gb:x")], c(gb = -Inf, `gb:x` = NA))
  expect_equal(coef(fit)[names(coef(peer))], coef(peer), tolerance = 1e-8)

  limits <- confint(mle_poisson(count ~ g, data = rows), "gb", method = "profile")
  # With the first level's mean profiled out, its share of the two levels' total is binomial.
  expect_equal(c(limits), c(-Inf, log(expm1(qchisq(0.95, 1) / 2 / sum(rows$count[rows$g == "a"])))))
})

test_that("a first level with no failures makes the intercept infinite", {
  skip_if_not_installed("survival")
  rows <- mixed_rows()
  rows$failed[rows$g == "a"] <- FALSE
  formula <- survival::Surv(time, failed) ~ g + x
  for (family in c("weibull", "lognormal", "exponential")) {
    fit <- mle_fit(formula, family, data = rows)
    peer <- survival::survreg(formula, droplevels(rows[rows$g != "a", ]), dist = family)
    expect_identical(unname(coef(fit)[1:3]), c(Inf, -Inf, -Inf))
    expect_equal(c(fit$loglik, coef(fit)[["x"]]), c(logLik(peer), coef(peer)[["x"]]))
    expect_identical(confint(fit, "(Intercept)", method = "profile")[2], Inf)
  }
})

test_that("separation along a covariate leaves the tied rows, or no maximum", {
  rows <- data.frame(x = 2000 + c(1:5, 5, 5, 6:10), y = c(0, 0, 0, 0, 0, 1, 0, 1, 1, 1, 1, 1))
  fit <- mle_binomial(y ~ x, data = rows)
  expect_identical(unname(coef(fit)), c(-Inf, Inf))
  expect_equal(fit$loglik, log(1 / 3) + 2 * log(2 / 3))
  expect_error(mle_binomial(y ~ x, data = rows[-6, ]), "separation", class = "yudo_error_no_mle")
})

test_that("a family's own edges are boundary fits, in all rows or in some", {
  rows <- mixed_rows()
  lomax <- mle_lomax(time ~ x, data = rows)
  expect_identical(lomax$status, "boundary")
  expect_equal(coef(lomax)[["x"]], coef(precise_glm(time ~ x, Gamma("log"), rows))[["x"]])

  groups <- list(a = c(0, 1, 9, 2, 14, 0, 5), b = c(3, 4, 3, 4, 5, 4, 5))
  fit <- mle_negative_binomial(values ~ ind, size ~ ind, data = stack(groups))
  expect_identical(coef(fit)[["log(size)~indb"]], Inf)
  expect_equal(
    fit$loglik, mle_negative_binomial(groups$a)$loglik + sum(dpois(groups$b, 4, log = TRUE))
  )
})

test_that("values that the model fits exactly have no maximum", {
  rows <- mixed_rows()
  for (family in c("lognormal", "gamma", "weibull")) {
    expect_error(mle_fit(exp(2 * x + 1) ~ x, family, data = rows), class = "yudo_error_no_mle")
  }
  expect_error(mle_normal(I(2 * x + 1) ~ x, data = rows), "exactly", class = "yudo_error_no_mle")
})

test_that("a Cauchy regression on two lines finds the highest mode", {
  for (far in c(3, 6, 10)) {
    x <- c(1:14, 30 + 1:far)
    y <- ifelse(x < 30, x, -x) + 0.01 * sin(x)
    loglik <- function(b) sum(dcauchy(y, b[1] + b[2] * x, exp(b[3]), log = TRUE))
    modes <- vapply(list(c(0, 1, -4), c(0, -1, -4), c(15, -1, 1)), function(start) {
      optim(start, loglik, control = list(fnscale = -1, reltol = 1e-12, maxit = 2000))$value
    }, 0)
    expect_equal(mle_cauchy(y ~ x)$loglik, max(modes))
  }
})

test_that("an end of the support needs no covariates of its own", {
  rows <- mixed_rows()
  fit <- mle_pareto(I(1 + time) ~ 1, shape ~ x, data = rows)
  least <- min(1 + rows$time)
  expect_equal(coef(fit)[["log(min)~(Intercept)"]], log(least))
  # Given the minimum, the logs of the ratios to it are exponential.
  rest <- mle_exponential(log((1 + time) / least) ~ x, data = rows)
  expect_equal(coef(fit)[["log(shape)~x"]], -coef(rest)[["x"]], tolerance = 1e-7)
})

test_that("a custom family gets vectors of parameters only if it can take them", {
  rows <- mixed_rows(40)
  peer <- mle_normal(time ~ x, sd ~ x, data = rows)
  densities <- list(
    function(x, m, s) dnorm(x, m, s),
    function(x, m, s) dnorm(x, m, max(s, 1e-9)),
    function(x, m, s) if (s > 0) dnorm(x, m, s) else 0 * x
  )
  for (density in densities) {
    family <- custom_family("mine", density, start = c(m = 0, s = 1), lower = c(s = 0))
    fit <- mle_fit(time ~ x, family, s ~ x, data = rows)
    expect_equal(unname(coef(fit)), unname(coef(peer)), tolerance = 1e-7)
    expect_equal(fit$se, peer$se, tolerance = 1e-5)
  }
})

test_that("random regressions end in a sound fit or a reason", {
  table <- univariate_families()
  outcomes <- vapply(1:60, function(seed) regression_outcome(random_regression(seed, table)), "")
  expect_identical(which(!outcomes %in% c(sweep_answers, "input", "numeric")), integer())
  # A few rows can send the search of a family with a moving support towards its pole.
  expect_lte(sum(outcomes == "numeric"), 3)
  expect_gt(mean(outcomes == "interior"), 0.5)
})

test_that("a truncated regression finds the higher of two shapes, from a subsample too", {
  skip_if_not_installed("survival")
  for (n in c(300, 16000)) {
    d <- withr::with_seed(1, {
      z <- rnorm(n)
      y <- rlnorm(n, 1, 1) * exp(z / 3)
      end <- quantile(y, 0.3) * runif(n, 1, 4)
      data.frame(z, time = pmin(y, end), event = y < end)
    })
    fit <- function(...) {
      mle_gev(survival::Surv(time, event) ~ z, data = d, truncation = c(min(d$time), Inf), ...)
    }
    profile <- vapply(c(-0.3, -0.15, 0, 0.3, 0.6), function(s) fit(fixed = c(shape = s))$loglik, 0)
    expect_gte(fit()$loglik, max(profile))
  }
})

test_that("a mean direction that goes round is found, and noise is not taken for one", {
  withr::local_seed(1)
  angles <- function(mu, kappa) {
    (mu + simulate(distribution("von_mises", mu = 0, kappa = kappa), length(mu))) %% (2 * pi)
  }
  d <- data.frame(days = runif(300), z = runif(300), g = gl(2, 1, 300))
  for (turns in c(1, 2, 7)) {
    mu <- 2 * pi * turns * d$days - 4 * d$z + c(1, 4)[d$g]
    d$y <- angles(mu, 4)
    fit <- mle_von_mises(y ~ days + z + g, data = d)
    expect_gte(fit$loglik, sum(4 * cos(d$y - mu) - log(2 * pi * besselI(4, 0))))
    expect_equal(coef(fit)[["days"]], 2 * pi * turns, tolerance = 0.05)
  }
  # An offset can carry the whole trend.
  expect_equal(cos(coef(mle_von_mises(y ~ z + offset(mu), data = d))[[1]]), 1, tolerance = 0.01)
  slopes <- replicate(20, coef(mle_von_mises(angles(d$z, 0.5) ~ d$z))[[2]])
  expect_lt(max(abs(slopes - 1)), 2)
})

test_that("no fit with a fixed shape is higher than the fit with a free one", {
  shapes <- list(
    generalized_gamma = list(Q = c(-30, -3, 3, 30)), skew_normal = list(shape = c(-300, 20, 300)),
    burr = list(shape1 = 10^(-3:-1)), inverse_burr = list(shape1 = 10^(-3:-1))
  )
  table <- univariate_families()
  table <- table[table$family %in% names(shapes), ]
  fitted <- 0
  for (seed in c(1:15, 54, 80, 82, 97, 118, 122, 133, 139, 182)) {
    arguments <- random_regression(seed, table)
    height <- function(fixed, failed) {
      fit <- function() do.call(mle_fit, c(arguments, list(fixed = fixed)))
      tryCatch(fit()$loglik, yudo_error = function(e) failed)
    }
    free <- height(NULL, Inf)
    fitted <- fitted + is.finite(free)
    grid <- shapes[[arguments$family]]
    for (value in grid[[1]]) {
      expect_lte(height(stats::setNames(list(value), names(grid)), -Inf), free + 1e-3)
    }
  }
  expect_gte(fitted, 3)
})
