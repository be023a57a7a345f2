# Each other parameterisation, against a log density written with R's own functions.
beta_binomial_logs <- function(x, a, b) lchoose(10, x) + lbeta(x + a, 10 - x + b) - lbeta(a, b)
amounts <- c(0.8, 2.1, 1.3, 0.4, 3.2, 1.7, 0.9, 1.1, 2.6, 0.6, 1.5, 1.9)
counts <- c(0, 7, 2, 1, 10, 3, 0, 5, 9, 2, 4, 1)
cases <- list(
  gamma = list(
    x = amounts, at = c(shape = 2.5, mean = 1.4), default = c(shape = 2.5, rate = 2.5 / 1.4),
    logs = function(x, shape, mean) dgamma(x, shape, shape / mean, log = TRUE)
  ),
  beta = list(
    x = amounts / 4, at = c(mean = 0.3, precision = 6), default = c(shape1 = 1.8, shape2 = 4.2),
    logs = function(x, mean, precision) {
      dbeta(x, mean * precision, (1 - mean) * precision, log = TRUE)
    }
  ),
  beta_binomial = list(
    x = counts, size = 10, at = c(mean = 0.3, precision = 2),
    default = c(shape1 = 0.6, shape2 = 1.4),
    logs = function(x, mean, precision) {
      beta_binomial_logs(x, mean * precision, (1 - mean) * precision)
    }
  ),
  geometric = list(
    x = counts, at = c(mean = 3), default = c(prob = 0.25),
    logs = function(x, mean) dgeom(x, 1 / (1 + mean), log = TRUE)
  ),
  negative_binomial = list(
    x = counts, at = c(size = 2, prob = 0.4), default = c(size = 2, mu = 3),
    logs = function(x, size, prob) dnbinom(x, size, prob, log = TRUE)
  )
)

for (family in names(cases)) {
  case <- cases[[family]]
  at <- case$at
  names <- names(at)
  own <- setdiff(names, names(case$default))[1]
  other <- setdiff(names, own)
  loglik <- function(theta) sum(do.call(case$logs, c(list(case$x), as.list(theta))))
  L <- likelihood(case$x, family, size = case$size)
  fit <- mle_fit(L)
  # The largest log-likelihood with `own` at a value, and the other parameter's value there.
  restricted <- function(value) {
    point <- replace(at, own, value)
    if (length(other) == 0) return(list(objective = loglik(point)))
    optimize(function(y) loglik(replace(point, other, y)), c(1e-3, 50), maximum = TRUE, tol = 1e-9)
  }

  test_that(paste(family, "is evaluated in its other parameterisation"), {
    d <- do.call(distribution, c(family, as.list(at), size = case$size))
    expect_identical(d$family, family)
    expect_equal(d$parameters, case$default)
    expect_equal(joint_density(d, case$x, log = TRUE), loglik(at))
    expect_equal(L(at, log = TRUE), loglik(at))
    expect_equal(likelihood(L, fixed = at)(log = TRUE), loglik(at))
    expect_equal(likelihood(L, fixed = at[other])(at[own], log = TRUE), loglik(at))
    grid <- do.call(likelihood_grid, c(list(L), lapply(at, `*`, c(1, 1.5))))
    expect_equal(grid$log_likelihood, apply(grid[names], 1, loglik))

    slope <- function(name) {
      step <- 1e-6 * (names == name)
      (loglik(at + step) - loglik(at - step)) / 2e-6
    }
    expect_equal(score(L, at), vapply(names, slope, 0), tolerance = 1e-6)
    hessian <- optimHess(at, loglik, control = list(ndeps = 1e-4 * at))
    expect_equal(observed_information(L, at), -hessian, tolerance = 1e-5)
  })

  test_that(paste(family, "gives estimates and intervals in its other parameterisation"), {
    estimate <- coef(fit, names)
    expect_named(coef(fit), names(case$default))
    expect_equal(loglik(estimate), fit$loglik)
    hessian <- optimHess(estimate, loglik, control = list(ndeps = 1e-4 * estimate))
    expect_equal(vcov(fit, names), solve(-hessian), tolerance = 1e-5)
    wald <- estimate[[own]] + c(-1, 1) * qnorm(0.975) * sqrt(solve(-hessian)[own, own])
    expect_equal(c(confint(fit, own, method = "wald")), wald, tolerance = 1e-5)

    deviance <- function(value) 2 * (fit$loglik - restricted(value)$objective)
    limits <- c(plain_confint(fit, own))
    expect_equal(vapply(limits, deviance, 0), rep(qchisq(0.95, 1), 2), tolerance = 1e-6)
    support <- c(support_interval(L, parm = own))
    expect_equal(vapply(support, deviance, 0), rep(2 * log(8), 2), tolerance = 1e-6)
    found <- plain_function_interval(
      fit, if (own == "mean") function(mean) mean else function(prob) prob
    )
    expect_equal(unlist(found, use.names = FALSE), c(estimate[[own]], limits), tolerance = 1e-6)
    curve <- profile(fit, own, points = 5)
    expect_equal(curve$deviance, vapply(curve$value, deviance, 0), tolerance = 1e-6)
    if (length(names) == 2) {
      outline <- as.matrix(confidence_region(fit, names, points = 5)[names])
      expect_equal(unname(apply(outline, 1, loglik)), rep(fit$loglik - qchisq(0.95, 2) / 2, 10))
    }
  })

  test_that(paste(family, "fixes a parameter of its other parameterisation"), {
    best <- restricted(at[[own]])
    small <- update(fit, fixed = at[own])
    expect_equal(small$loglik, best$objective)
    expect_identical(names(coef(small)), other)
    expect_equal(unname(coef(small)), as.double(best$maximum), tolerance = 1e-6)
    expect_named(distribution(small)$parameters, names(case$default))
    expect_equal(joint_density(distribution(small), case$x, log = TRUE), small$loglik)
    expect_output(print(small), paste0("Fixed: ", own, " = ", at[[own]]))
    expect_equal(update(small, x = rev(case$x))$loglik, small$loglik)
    expect_equal(coef(update(small, fixed = NULL)), coef(fit))

    statistic <- 2 * (fit$loglik - best$objective)
    expect_equal(anova(small, fit)$`Pr(>Chisq)`[2], pchisq(statistic, 1, lower.tail = FALSE))
    by_group <- mle_by(case$x, rep(1, 12), family, size = case$size, fixed = at[own])
    expect_equal(unlist(by_group[names]), small$estimate)
    ranked <- mle_compare(case$x, family, size = case$size, fixed = at[own])
    expect_equal(ranked$loglik, best$objective)
    expect_equal(ranked$df, length(other))
  })

  test_that(paste(family, "is integrated over its other parameterisation"), {
    slice <- likelihood(L, fixed = at[other])
    height <- Vectorize(function(value) exp(loglik(replace(at, own, value)) - fit$loglik))
    area <- function(upper) integrate(height, 0, upper, rel.tol = 1e-10)$value
    total <- area(if (at[[own]] < 1) 1 else Inf)
    expect_equal(integrate_likelihood(slice, over = own)$log_value, fit$loglik + log(total))
    part <- integrate_likelihood(slice, upper = at[own])
    expect_equal(part$log_value, fit$loglik + log(area(at[[own]])))
    expect_equal(cdf(normalize_likelihood(slice, over = own), at[[own]]), area(at[[own]]) / total)
  })
}

test_that("the likelihood principle takes two lines", {
  stopped <- likelihood(3, "negative_binomial", fixed = list(size = 9))
  p <- seq(0, 1, by = 0.125)
  expect_equal(stopped(prob = p), 0.75 * dbinom(9, 12, p))
  expect_equal(integrate_likelihood(stopped, over = "prob")$value, 0.75 / 13)
  expect_equal(quantile(normalize_likelihood(stopped, over = "prob"), 0.1), qbeta(0.1, 10, 4))
  expect_output(print(stopped), "A function of: mu\nOr of: prob")
})

test_that("censored and truncated rows use the other parameterisation too", {
  rows <- data.frame(left = c(1, 2, 4, 3), right = c(1, 5, Inf, 3))
  L <- likelihood(rows, "negative_binomial", truncation = c(1, Inf))
  above <- function(x) pnbinom(x, 2, 0.4, lower.tail = FALSE)
  same <- L(size = 2, mu = 3)
  expect_equal(L(size = 2, prob = c(0, 0.4)), c(0, same))
  expect_equal(
    likelihood(c(1, 3), "negative_binomial", truncation = c(1, Inf))(size = 2, prob = 0.4),
    prod(dnbinom(c(1, 3), 2, 0.4)) / above(0)^2
  )
})

test_that("one call may ask for names from both parameterisations", {
  fit <- mle_gamma(amounts)
  shape <- coef(fit)[["shape"]]
  rate <- coef(fit)[["rate"]]
  expect_equal(coef(fit, c("mean", "scale")), c(mean = mean(amounts), scale = 1 / rate))
  jacobian <- rbind(mean = c(1 / rate, -shape / rate^2), scale = c(0, -1 / rate^2))
  expect_equal(vcov(fit, c("mean", "scale")), jacobian %*% vcov(fit) %*% t(jacobian))
  expect_equal(confint(fit, c("rate", "mean")), rbind(confint(fit, "rate"), confint(fit, "mean")))
  expect_equal(function_interval(fit, function(mean, rate) mean * rate)$estimate, shape)
  wald <- function(x) confint(mle_gamma(x), "mean", method = "wald")
  expect_equal(wald(amounts * 1e-170) * 1e170, wald(amounts))
})

test_that("a fit with a fixed mean still gives the default parameters", {
  fit <- mle_beta(amounts / 4, fixed = list(mean = 0.3))
  shares <- c(shape1 = 0.3, shape2 = 0.7)
  expect_equal(coef(fit, names(shares)), shares * coef(fit)[["precision"]])
  expect_equal(vcov(fit, names(shares)), outer(shares, shares) * c(vcov(fit)))
  expect_equal(c(confint(fit, "shape1")), 0.3 * c(confint(fit)), tolerance = 1e-6)
  expect_equal(coef(mle_gamma(amounts, fixed = list(rate = 2)), "mean")[[1]] * 2,
    coef(mle_gamma(amounts, fixed = list(rate = 2)))[["shape"]]
  )
})

test_that("boundary fits keep what the limiting family estimates", {
  even <- c(4, 5, 5, 6, 4, 5)
  fit <- mle_beta_binomial(even, size = 10)
  p <- mean(even) / 10
  expect_equal(coef(fit, c("mean", "precision")), c(mean = p, precision = Inf))
  expect_equal(c(vcov(fit, "mean")), p * (1 - p) / 60)
  expect_identical(confint(fit, "precision")[2], Inf)
  known <- update(fit, fixed = list(mean = 0.4))
  expect_identical(known$status, "boundary")
  expect_equal(known$loglik, sum(dbinom(even, 10, 0.4, log = TRUE)))

  poisson <- mle_negative_binomial(even)
  expect_equal(coef(poisson, c("prob", "mu")), c(prob = 1, mu = mean(even)))
  expect_identical(confint(poisson, "prob")[2], 1)
  zeros <- mle_geometric(c(0, 0, 0))
  expect_equal(coef(zeros, "mean"), c(mean = 0))
  expect_equal(c(plain_confint(zeros, "mean")), c(0, expm1(qchisq(0.95, 1) / 6)))
})

test_that("anova() finds nesting across parameterisations", {
  statistic <- function(small, large) anova(small, large)$Chisq[2]
  expect_nested <- function(small, large) {
    expect_equal(statistic(small, large), 2 * (large$loglik - small$loglik))
  }
  known_mean <- mle_gamma(amounts, fixed = list(mean = 2))
  expect_nested(mle_exponential(amounts, fixed = list(rate = 0.5)), known_mean)
  expect_nested(mle_gamma(amounts, fixed = list(shape = 4, rate = 2)), known_mean)
  expect_nested(mle_geometric(counts, fixed = list(mean = 3)), mle_negative_binomial(counts))
  expect_nested(
    mle_binomial(counts, size = 10, fixed = list(prob = 0.3)),
    mle_beta_binomial(counts, size = 10, fixed = list(mean = 0.3))
  )
  refused(statistic(mle_gamma(amounts, fixed = list(shape = 4, rate = 1)), known_mean), "nested")
})

test_that("bootstrap replicates are given in any parameterisation", {
  boot <- mle_boot(mle_gamma(amounts), 50, seed = 1)
  means <- with(as.data.frame(boot), shape / rate)
  expect_equal(
    c(confint(boot, "mean", method = "percentile")), quantile(means, c(0.025, 0.975), names = FALSE)
  )

  # Every resample of these counts is underdispersed, so its estimate is the binomial's.
  even <- c(4, 5, 5, 6, 4, 5)
  resampled <- function(fit) mle_boot(fit, 50, "nonparametric", seed = 1)
  expect_equal(
    c(confint(resampled(mle_beta_binomial(even, size = 10)), "mean", method = "percentile")),
    c(confint(resampled(mle_binomial(even, size = 10)), method = "percentile"))
  )
})

test_that("priors and limits in another parameterisation carry their Jacobian", {
  L <- likelihood(3, "negative_binomial", fixed = list(size = 9))
  prior <- list(prob = distribution("beta", shape1 = 2, shape2 = 2))
  evidence <- choose(11, 3) * beta(11, 5) / beta(2, 2)
  expect_equal(integrate_likelihood(L, prior = prior)$value, evidence)
  over_mu <- integrate_likelihood(L, over = "mu", prior = prior)
  expect_equal(over_mu$value, evidence)
  expect_output(print(over_mu), "Prior: prob ~ beta")
  part <- integrate_likelihood(L, over = "mu", prior = prior, lower = c(mu = 1))
  expect_equal(part$value, evidence * pbeta(0.9, 11, 5))
  expect_equal(integrate_likelihood(L, "prob", lower = c(mu = 1))$value, pbeta(0.9, 10, 4) * 3 / 52)

  posterior <- normalize_likelihood(L, prior = prior)
  expect_equal(quantile(posterior, 0.2, "mu"), 9 / qbeta(0.8, 11, 5) - 9)
  expect_equal(cdf(posterior, 3, "mu"), pbeta(0.75, 11, 5, lower.tail = FALSE))
  expect_equal(density(posterior, 3, "mu"), dbeta(0.75, 11, 5) * 9 / 12^2)
})

test_that("a change of two variables carries its Jacobian", {
  L <- likelihood(amounts / 4, "beta")
  # d shape1 d shape2 = precision d mean d precision
  flat <- integrate_likelihood(L, prior = function(mean, precision) log(precision))
  expect_equal(flat$log_value, integrate_likelihood(L)$log_value)
  normalised <- normalize_likelihood(L)
  expect_equal(
    density(normalised, list(mean = 0.3, precision = 6)),
    6 * density(normalised, list(shape1 = 1.8, shape2 = 4.2))
  )
})

test_that("names from two parameterisations cannot specify one point", {
  L <- likelihood(amounts, "gamma")
  mixed <- "one parameterisation"
  refused(distribution("gamma", rate = 1, mean = 2), mixed)
  refused(L(rate = 1, mean = 2), mixed)
  refused(likelihood(L, fixed = list(rate = 1))(mean = 2), mixed)
  refused(likelihood(likelihood(L, fixed = list(rate = 1)), fixed = list(mean = 2)), mixed)
  refused(mle_beta(amounts / 4, fixed = list(shape1 = 1, mean = 0.3)), mixed)
  refused(integrate_likelihood(L, over = c("shape", "rate"), lower = c(mean = 1)), mixed)
  refused(L(mean = 2, shpe = 1), "Did you mean `shape`")
  refused(distribution("beta", mean = 0.5), "needs `precision`")
  refused(distribution("beta", mean = 1, precision = 2), "mean")
  refused(distribution("negative_binomial", size = 2, prob = 0), "prob = 0")
  refused(coef(mle_gamma(amounts, fixed = list(mean = 2)), c("mean", "rate")), "`fixed`")
})

test_that("a model remembers the names that its fixed values were given", {
  L <- likelihood(ten_heights, "normal", fixed = list(var = 25))
  expect_output(print(L), "Fixed: var = 25")
  expect_output(print(update(mle_fit(L), x = 1:5)), "Fixed: var = 25")
  expect_output(print(likelihood(L, fixed = list(mean = 170))), "Fixed: mean = 170, var = 25")
  expect_output(print(likelihood(L, fixed = list(sd = 4))), "Fixed: sd = 4")
})

test_that("families() lists the other parameterisations", {
  listed <- with(families(), stats::setNames(also, family))
  expect_identical(listed[names(cases)], vapply(cases, function(x) toString(names(x$at)), ""))
  expect_identical(listed[["normal"]], "")
})

test_that("the teaching functions take the other parameterisation", {
  stopped <- likelihood(3, "negative_binomial", fixed = list(size = 9))
  curve <- layer_of(drawn(plot(stopped, over = "prob")), "likelihood")
  expect_equal(curve$y, 0.75 * dbinom(9, 12, curve$x))
  expect_equal(drawn(plot_contrast(stopped, over = "prob"))$total_over_parameter$value, 0.75 / 13)
  tests <- function(L) as.data.frame(drawn(plot_tests(L, list(prob = 0.5)))$tests)
  expect_equal(tests(stopped)[1:2, ], tests(likelihood(9, "binomial", size = 12))[1:2, ])

  # A gamma's mean is estimated by the sample mean, which has no bias.
  estimates <- sampling_distribution(distribution("gamma", shape = 3, mean = 2), 12, 400, seed = 1)
  found <- summary(estimates, "mean")
  expect_equal(found[, "true"], 2)
  expect_lt(abs(found[, "bias"]), 4 * sqrt(4 / 3 / 12 / 400))
})
