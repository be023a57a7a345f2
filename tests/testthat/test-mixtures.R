waiting <- faithful$waiting
two_normals <- mixture_family("normal")
waiting_fit <- mle_fit(waiting, two_normals)

# A function of two normals under the parameters `p`, as in mixed(dnorm, x, p).
mixed <- function(f, x, p, ...) p[3] * f(x, p[1], p[2], ...) + (1 - p[3]) * f(x, p[4], p[5], ...)

# Expects the fit to be a maximum of `loglik`, with its curvature.
expect_maximum_of <- function(fit, loglik) {
  at <- coef(fit)
  se <- sqrt(diag(vcov(fit)))
  expect_equal(fit$loglik, loglik(at))
  slopes <- apply(diag(1e-4 * se), 1, function(step) loglik(at + step) - loglik(at - step)) / 2e-4
  expect_lt(max(abs(slopes)), 1e-5)
  curvature <- optimHess(at, loglik, control = list(ndeps = 1e-3 * se))
  expect_equal(solve(vcov(fit)), -curvature, tolerance = 1e-4)
}

test_that("a mixture's functions are its components', by their weights", {
  p <- c(mean_1 = 0, sd_1 = 1, weight_1 = 0.3, mean_2 = 4, sd_2 = 2)
  d <- do.call(distribution, c(list(two_normals), p))
  p <- unname(p)
  x <- c(-Inf, -30, -1, 2, 9, NA)
  expect_equal(density(d, x), mixed(dnorm, x, p))
  expect_equal(cdf(d, x), mixed(pnorm, x, p))
  expect_equal(cdf(d, 40, log.p = TRUE) / mixed(pnorm, 40, p, FALSE), -1)
  expect_equal(quantile(d, cdf(d, x)), x)
  expect_equal(moments(d)[1:2], c(mean = 2.8, sd = sqrt(0.3 + 0.7 * 20 - 2.8^2)))
  expect_gt(ks.test(simulate(d, 2000, seed = 1), function(q) mixed(pnorm, q, p))$p.value, 0.01)
})

test_that("quantiles are found across a gap between the components", {
  d <- distribution(two_normals, mean_1 = -7, sd_1 = 2, weight_1 = 0.15, mean_2 = 600, sd_2 = 5)
  expect_equal(quantile(d, c(0.1, 0.2)), c(qnorm(0.1 / 0.15, -7, 2), qnorm(0.05 / 0.85, 600, 5)))
})

test_that("a bounded likelihood that rises past the smaller mixture has no maximum", {
  rows <- data.frame(left = rep(c(0, 9, 10, 11), c(10, 5, 10, 5)))
  rows$right <- rows$left + 1
  expect_error(mle_fit(rows, two_normals), class = "yudo_error_no_mle")
})

test_that("fits are maxima, with censoring, truncation and weights, and when they are binned", {
  expect_maximum_of(waiting_fit, function(p) sum(log(mixed(dnorm, waiting, p))))
  x <- waiting[waiting > 47]
  weights <- rep_len(1:3, length(x))
  rows <- data.frame(left = pmin(x, 88), right = ifelse(x > 88, NA, x))
  fit <- mle_fit(rows, two_normals, weights = weights, truncation = c(47.5, Inf))
  expect_maximum_of(fit, function(p) {
    seen <- ifelse(x > 88, mixed(pnorm, 88, p, FALSE), mixed(dnorm, x, p))
    sum(weights * log(seen / mixed(pnorm, 47.5, p, FALSE)))
  })
  many <- c(qnorm(ppoints(2000)), qnorm(ppoints(1000), 2.5, 0.6))
  expect_maximum_of(mle_fit(many, two_normals), function(p) sum(log(mixed(dnorm, many, p))))
})

test_that("unlike components, common parameters and outer wrappers are fitted", {
  x <- c(qexp(ppoints(40), 2), qweibull(ppoints(60), 5, 4))
  fit <- mle_fit(x, mixture_family(c("weibull", "exponential")))
  expect_maximum_of(fit, function(p) {
    sum(log(p[3] * dweibull(x, p[1], p[2]) + (1 - p[3]) * dexp(x, p[4])))
  })
  shared <- mle_fit(waiting, mixture_family("normal", common = "var"))
  expect_named(coef(shared), c("mean_1", "weight_1", "mean_2", "sd"))
  expect_maximum_of(shared, function(p) sum(log(mixed(dnorm, waiting, p[c(1, 4, 2, 3, 4)]))))
  expect_identical(anova(shared, waiting_fit)$Df[2], 1)
  lognormals <- mixture_family("lognormal")
  expect_equal(
    coef(mle_fit(c(0, waiting), hurdle_family(lognormals))),
    c(coef(mle_fit(waiting, lognormals)), zero = 1 / 273)
  )
})

test_that("the search finds maxima that few starts lead to, whatever the seed, order and unit", {
  # The best of 400 random starts.
  expect_equal(mle_fit(faithful$eruptions, mixture_family("normal", 3))$loglik, -263.9187365185)
  set.seed(1)
  before <- .Random.seed
  fit <- mle_fit(rev(waiting) * 1e-6, two_normals)
  expect_identical(.Random.seed, before)
  expect_equal(coef(fit), coef(waiting_fit) * c(1e-6, 1e-6, 1, 1e-6, 1e-6))
  skip_if_not_installed("MASS")
  expect_equal(mle_fit(MASS::galaxies / 1000, mixture_family("normal", 4))$loglik, -197.4537637604)
})

test_that("a maximum beyond the ratio is set aside, and the printout says so", {
  x <- c(qnorm(ppoints(60)), 1 + qnorm(ppoints(8), sd = 0.01))
  free <- mle_fit(x, mixture_family("normal", max_ratio = 500))
  limited <- mle_fit(x, two_normals)
  expect_gt(coef(free)[["sd_1"]] / coef(free)[["sd_2"]], 20)
  expect_lt(limited$loglik, free$loglik)
  expect_equal(limited$set_aside$loglik, free$loglik)
  expect_output(print(limited), "set aside")
  expect_null(waiting_fit$set_aside)
})

test_that("fewer components, and a component at its own edge, are boundary fits", {
  x <- c(2, 3, 3, 4, 3, 2, 4)
  fit <- mle_fit(x, mixture_family("poisson", 3))
  expect_identical(fit$edge, "weight_2 = 0, weight_3 = 0")
  expect_equal(fit$loglik, sum(dpois(x, 3, log = TRUE)))
  expect_equal(unname(predict(fit, 3, "membership")), cbind(1, 0, 0))
  x <- c(numeric(20), 3:9)
  expect_equal(mle_fit(x, mixture_family("poisson"))$loglik, mle_fit(x, "zip")$loglik)
  x <- c(qbinom(ppoints(50), 6, 0.3), qnbinom(ppoints(50), 4, mu = 20))
  fit <- mle_fit(x, mixture_family("negative_binomial"))
  expect_identical(fit$edge, "size_1 -> Inf")
  expect_equal(fit$loglik, mle_fit(x, mixture_family(c("poisson", "negative_binomial")))$loglik)
})

test_that("fewer components are no fit where a value that lies apart calls for another", {
  x <- c(qnorm(ppoints(100)), 40)
  one <- sum(dnorm(x, mean(x), sqrt(mean((x - mean(x))^2)), log = TRUE))
  expect_gt(sum(log(mixed(dnorm, x, c(0, 1, 0.99, 40, 1)))), one + 100)
  expect_error(mle_fit(x, two_normals), "lies apart", class = "yudo_error_no_mle")
  expect_equal(coef(mle_fit(x, mixture_family("normal", common = "sd")))[["mean_2"]], 40)
  for (seed in c(896, 1181)) {
    expect_identical(sweep_outcome(random_problem(seed, wrapped_families())), "no_mle")
  }
})

test_that("a component is found when a window hides all but its tail", {
  problem <- random_problem(447, wrapped_families())
  fit <- do.call(mle_fit, problem$arguments)
  rows <- problem$arguments$x
  mass <- function(from, to, p) {
    between <- function(lambda) ppois(to, lambda) - ppois(from, lambda)
    p[[2]] * between(p[[1]]) + (1 - p[[2]]) * between(p[[3]])
  }
  loglik <- function(p) {
    sum(log(mass(pmax(rows$left, 54), pmin(rows$right, 79), p) / mass(54, 79, p)))
  }
  expect_equal(fit$loglik, loglik(coef(fit)))
  expect_gt(fit$loglik, loglik(c(64.2, 0.0016, 120)))
  expect_identical(fit$status, "interior")
})

test_that("anova() tests mixtures whose components are nested", {
  x <- c(qweibull(ppoints(60), 1.3, 0.3), qexp(ppoints(90), 0.2))
  small <- mle_fit(x, mixture_family("exponential"))
  for (common in list(NULL, "shape")) {
    large <- mle_fit(x, mixture_family("weibull", common = common))
    p <- pchisq(2 * (large$loglik - small$loglik), 2 - length(common), lower.tail = FALSE)
    expect_equal(anova(small, large)$`Pr(>Chisq)`[2], p)
  }
  with_zero <- function(family) mle_fit(c(0, x), hurdle_family(mixture_family(family)))
  expect_identical(anova(with_zero("exponential"), with_zero("gamma"))$Df[2], 2)
  refused(anova(small, mle_fit(x, mixture_family("weibull", common = "scale"))), "not known")
  refused(anova(small, mle_fit(x, mixture_family("lomax"))), "two parameters on a boundary")
})

test_that("components with kinks, and with bounded supports, have fits", {
  fit <- mle_fit(waiting, mixture_family("laplace"))
  expect_true(all(coef(fit)[c("location_1", "location_2")] %in% waiting))
  expect_gt(fit$loglik, mle_laplace(waiting)$loglik + 50)
  expect_identical(mle_fit(waiting, mixture_family("gev"))$status, "interior")
})

test_that("fixed values and intervals keep the components in order", {
  fit <- mle_fit(waiting, two_normals, fixed = list(weight_1 = 0.64))
  expect_lt(coef(fit)[["mean_1"]], coef(fit)[["mean_2"]])
  limits <- confint(waiting_fit, c("sd_1", "weight_1"), method = "profile")
  for (name in rownames(limits)) {
    at_limit <- mle_fit(waiting_fit, fixed = stats::setNames(list(limits[name, 2]), name))
    expect_equal(2 * (waiting_fit$loglik - at_limit$loglik), qchisq(0.95, 1), tolerance = 1e-6)
  }
})

test_that("memberships follow Bayes' rule", {
  p <- unname(coef(waiting_fit))
  x <- c(50, NA, 67)
  first <- p[3] * dnorm(x, p[1], p[2]) / mixed(dnorm, x, p)
  expected <- cbind(component_1 = first, component_2 = 1 - first)
  expect_equal(predict(waiting_fit, x, "membership"), expected)
  expect_equal(mean(predict(waiting_fit, type = "membership")[, 1]), p[3])
  above <- predict(waiting_fit, data.frame(left = 60, right = NA_real_), "membership")
  expect_equal(above[[1]], p[3] * pnorm(60, p[1], p[2], FALSE) / mixed(pnorm, 60, p, FALSE))
  expect_error(predict(mle_normal(waiting), type = "membership"), class = "yudo_error_input")
})

test_that("a ranking chooses the number of components, which anova() will not test", {
  ranking <- mle_compare(waiting, lapply(1:3, mixture_family, family = "normal"), criterion = "BIC")
  expect_identical(ranking$family[1], "mixture_of_2_normal")
  expect_error(anova(mle_normal(waiting), waiting_fit), "components", class = "yudo_error_input")
})

test_that("a plot's components add up to its density", {
  layers <- distribution_picture(distribution(waiting_fit), "density", NULL, NULL)$layers
  parts <- lapply(layers[names(layers) == "component"], `[[`, "data")
  expect_equal(parts[[1]]$y + parts[[2]]$y, density(waiting_fit, parts[[1]]$x))
})

test_that("what cannot be mixed is refused", {
  refused <- function(code, words) expect_error(code, words, class = "yudo_error_input")
  refused(mixture_family("normal", 11), "`k`")
  refused(mixture_family(c("normal", "t"), 3), "lists 2")
  refused(mixture_family(c("normal", "poisson")), "counts and measurements")
  refused(mixture_family(two_normals), "List its components")
  refused(mixture_family("normal", common = "shape"), "`shape`")
  refused(mixture_family("normal", common = c("mean", "sd")), "every parameter")
  refused(mixture_family("normal", max_ratio = 0.5), "`max_ratio`")
  refused(mle_fit(waiting ~ eruptions, two_normals, data = faithful), "no formula")
  refused(mle_fit(waiting, two_normals, fixed = list(weight_1 = 1)), "weights in `fixed`")
  three <- mixture_family("poisson", 3)
  refused(
    distribution(three, lambda_1 = 1, weight_1 = 0.7, lambda_2 = 2, weight_2 = 0.7, lambda_3 = 3),
    "add up to 1.4"
  )
})

test_that("a component at a mean of 0 has intervals although every start leads elsewhere", {
  fit <- mle_fit(c(0, 0, 7, 16, 30), mixture_family("poisson"))
  drop <- function(w) dbinom(2, 5, 0.4, log = TRUE) - dbinom(2, 5, w, log = TRUE)
  limits <- c(plain_confint(fit, "weight_1"))
  expect_equal(drop(limits), rep(qchisq(0.95, 1) / 2, 2), tolerance = 1e-5)
  expect_lt(plain_confint(fit, "lambda_1")[2], 30)
})
