test_that("the sandwich package treats weights and missing rows as it does for glm()", {
  skip_if_not_installed("sandwich")
  y <- replace(warpbreaks$breaks, 3, NA)
  cluster <- rep(1:9, each = 6)
  for (w in list(rep(1, 54), rep(1:3, 18), replace(rep(c(0.5, 20), 27), 10, NA))) {
    fit <- mle_poisson(y, weights = w, na.rm = TRUE)
    peer <- glm(y ~ 1, poisson("identity"), weights = w, control = list(epsilon = 1e-14))
    same <- function(f, ...) expect_equal(c(f(fit, ...)), c(f(peer, ...)), tolerance = 1e-6)
    same(sandwich::estfun)
    same(sandwich::bread)
    same(sandwich::sandwich)
    same(sandwich::vcovHC, type = "HC1")
    same(sandwich::vcovCL, cluster = cluster[-na.action(peer)])
    same(sandwich::vcovCL, cluster = cluster)
    same(sandwich::NeweyWest, lag = 2)
    expect_equal(weights(fit), unname(weights(peer)))
  }
  refused(sandwich::vcovHC(fit), "HC0")
  refused(sandwich::vcovCL(fit, cluster = ~cluster), "as a vector")
})

test_that("a row of weight 0 keeps its place, and adds nothing", {
  skip_if_not_installed("sandwich")
  fit <- mle_gamma(precip, weights = rep(0:1, 35))
  expect_identical(nrow(sandwich::estfun(fit)), 70L)
  expect_equal(sandwich::sandwich(fit), sandwich::sandwich(mle_gamma(precip[c(FALSE, TRUE)])))
})

test_that("lmtest's Wald tests are right, or refused", {
  skip_if_not_installed("lmtest")
  fit <- mle_gev(Nile)
  z <- coef(fit) / sqrt(diag(vcov(fit)))
  expect_equal(lmtest::coeftest(fit)[, 4], 2 * pnorm(-abs(z)))
  expect_equal(lmtest::coefci(fit), confint(fit, method = "wald"))
  expect_equal(lmtest::waldtest(mle_gumbel(Nile), fit)$Chisq[2], z[["shape"]]^2)
  refused(lmtest::waldtest(update(fit, fixed = list(shape = 0.2)), fit), "anova")
  refused(lmtest::waldtest(mle_gamma(precip), mle_exponential(precip)), "anova")
})

test_that("tidy() takes tests, comparisons and bootstraps", {
  skip_if_not_installed("generics")
  fit <- mle_gamma(precip)
  small <- mle_exponential(precip)
  tests <- anova(fit, small)
  expect_identical(generics::tidy(tests)$term, c("exponential", "gamma"))
  expect_equal(generics::tidy(tests[2, ])$statistic, 2 * c(logLik(fit) - logLik(small)))
  table <- generics::tidy(mle_compare(precip, c("exponential", "gamma")))
  expect_identical(class(table), "data.frame")
  expect_equal(table$logLik, c(logLik(fit), logLik(small)))
  boot <- mle_boot(fit, 20, seed = 1)
  expect_equal(generics::tidy(boot)$std.error, unname(apply(boot$estimates, 2, sd)))
})

test_that("either cdf() takes either package's objects", {
  skip_if_not_installed("distributional")
  ours <- distribution("normal", mean = 0, sd = 1)
  for (generic in c(cdf, distributional::cdf)) {
    expect_equal(generic(ours, 1, lower.tail = FALSE), pnorm(-1))
    expect_equal(generic(distributional::dist_normal(), 1), pnorm(1))
    expect_equal(generic(mle_exponential(1:3), q = 1), pexp(0.5))
    refused(generic(likelihood(1:3, "normal"), 1), "not a density")
  }
  refused(cdf(distributional::dist_normal(), 1, lower.tail = FALSE), "lower.tail")
  skip_if_not_installed("posterior")
  expect_equal(cdf(posterior::rvar(1:4), 3), 0.75)
})

test_that("the generics of stats give what they give for other models", {
  fit <- mle_normal(ten_heights)
  expect_equal(sigma(fit), sqrt(22.41))
  expect_equal(sigma(update(fit, fixed = list(var = 25))), 5)
  refused(sigma(mle_gamma(precip)), "normal model")
  expect_equal(df.residual(fit), 8)
  expect_equal(extractAIC(fit), c(2, AIC(lm(ten_heights ~ 1))))
  expect_equal(median(mle_exponential(1:3)), 2 * log(2))
  expect_equal(density(fit, 170), dnorm(170, 173.3, sqrt(22.41)))
  margin <- sqrt(22.41 * expm1(qchisq(0.9, 1) / 10))
  expect_equal(c(confint(profile(fit, "mean"), level = 0.9)), 173.3 + c(-1, 1) * margin)
})

test_that("a common generic gives a result or a yudo error, on every class", {
  L <- likelihood(ten_heights, "normal", fixed = list(sd = 5))
  fit <- mle_normal(ten_heights)
  objects <- list(
    L, fit, summary(fit), sampling_distribution(distribution(fit), 5, 5, seed = 1),
    distribution(fit), mle_mvnormal(cars), distribution(mle_mvnormal(cars)),
    mle_boot(fit, 5, seed = 1), mle_compare(ten_heights, "normal"), profile(fit, points = 5),
    integrate_likelihood(L), normalize_likelihood(L),
    custom_family("own", dexp, start = c(rate = 1), lower = 0),
    mle_fit(custom_likelihood(function(m) -m^2, c(m = 1)))
  )
  generics <- c(
    "AIC", "BIC", "anova", "as.data.frame", "cdf", "coef", "confint", "density", "deviance",
    "df.residual", "fitted", "logLik", "mean", "median", "nobs", "predict", "profile", "quantile",
    "residuals", "sigma", "simulate", "summary", "update", "vcov"
  )
  for (object in objects) {
    for (generic in generics) {
      result <- tryCatch(match.fun(generic)(object), yudo_error = function(e) "refused")
      expect_false(
        is.null(result) || inherits(result, "summaryDefault"),
        label = paste(generic, class(object)[1])
      )
    }
  }
})
