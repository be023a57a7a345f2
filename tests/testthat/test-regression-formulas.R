test_that("factors, interactions, offsets and contrasts work as in glm()", {
  rows <- transform(warpbreaks, hours = rep(1:3, 18), grade = ordered(rep(1:3, each = 18)))
  for (formula in c(
    breaks ~ wool * tension + offset(log(hours)), breaks ~ 0 + tension + hours,
    breaks ~ grade + poly(hours, 2), breaks ~ . - grade, breaks ~ I(hours > 1), breaks ~ 1
  )) {
    fit <- mle_poisson(formula, data = rows)
    peer <- exact_glm(formula, poisson, rows)
    expect_equal(coef(fit), coef(peer), tolerance = 1e-7)
    expect_equal(vcov(fit), vcov(peer), tolerance = 1e-6)
    expect_equal(model.matrix(fit), model.matrix(peer), ignore_attr = "contrasts")
  }
  sums <- list(tension = "contr.sum")
  expect_equal(
    coef(mle_poisson(breaks ~ tension, data = rows, contrasts = sums)),
    coef(glm(breaks ~ tension, poisson, rows, contrasts = sums)), tolerance = 1e-7
  )
})

test_that("a binomial response may come in any of its forms", {
  for (link in c("logit", "probit", "cloglog")) {
    peer <- exact_glm(am ~ wt, binomial(link), mtcars)
    for (formula in c(am ~ wt, am == 1 ~ wt, factor(am) ~ wt, cbind(am, 1 - am) ~ wt)) {
      expect_same_numbers(coef(mle_binomial(formula, data = mtcars, link = link)), coef(peer), 1e-5)
    }
  }
  peer <- exact_glm(cbind(ncases, ncontrols) ~ agegp, binomial, esoph)
  expect_equal(AIC(mle_binomial(ncases ~ agegp, ncases + ncontrols, data = esoph)), AIC(peer))
  refused(mle_binomial(ncases ~ agegp, data = esoph), "Give `size`")
  refused(mle_binomial(Species ~ Sepal.Width, data = iris), "3 levels")
})

test_that("coefficients are named by link and parameter, in the family's order", {
  expect_named(
    coef(mle_gev(dist ~ speed, data = cars)),
    c("(Intercept)", "speed", "log(scale)~(Intercept)", "shape~(Intercept)")
  )
  fit <- mle_beta_binomial(cbind(ncases, ncontrols) ~ 1, precision ~ 1, data = esoph)
  expect_named(coef(fit), c("(Intercept)", "log(precision)~(Intercept)"))
  by_sd <- mle_normal(dist ~ speed, sd ~ speed, data = cars)
  by_var <- mle_normal(dist ~ speed, var ~ speed, data = cars)
  expect_same_numbers(coef(by_var), coef(by_sd) * c(1, 1, 2, 2))
  expect_identical(families()$main_parameter[families()$family == "gamma"], "mean")
})

test_that("subset, weights and na.rm choose rows as they do for lm()", {
  rows <- transform(airquality, count = Day %% 3)
  fit <- mle_normal(Ozone ~ Solar.R, data = rows, subset = Month > 5, weights = count, na.rm = TRUE)
  peer <- lm(Ozone ~ Solar.R, rows, subset = Month > 5, weights = count)
  expect_same_numbers(coef(fit)[1:2], coef(peer))
  expect_identical(rownames(model.frame(fit)), rownames(model.frame(peer)))
  expect_same_numbers(na.action(fit), na.action(peer))
  passed_on <- function(formula, w) mle_normal(formula, data = cars, weights = w)
  expect_equal(nobs(passed_on(dist ~ speed, rep(2, 50))), 100)
})

test_that("`fixed` takes parameters and coefficients", {
  fit <- mle_normal(dist ~ speed, data = cars, fixed = list(var = 225, speed = 4))
  expect_equal(coef(fit), c(`(Intercept)` = mean(cars$dist - 4 * cars$speed)))
  again <- mle_fit(mle_normal(dist ~ speed, data = cars), fixed = list(sd = 15, speed = 4))
  expect_equal(logLik(again), logLik(fit))
  expect_output(print(fit), "var = 225, speed = 4")
  named_so <- data.frame(y = cars$dist, rate = cars$speed)
  expect_equal(
    logLik(mle_gamma(y ~ rate, data = named_so, fixed = list(rate = 0))),
    logLik(mle_gamma(cars$dist))
  )
})

test_that("bad input is refused by name", {
  fit <- function(...) mle_weibull(..., data = cars)
  refused(fit(dist ~ sped), "no variable `sped`.*`speed`")
  refused(fit(dist ~ time), "no variable `time`")
  refused(fit(dist ~ speed, shap ~ speed), "`shap`")
  refused(fit(dist ~ speed, shape ~ speed, shape ~ 1), "two formulas.*`shape`")
  refused(fit(dist ~ speed, scale ~ speed), "two formulas.*`scale`")
  refused(fit(dist ~ speed, shape ~ speed, fixed = list(shape = 2)), "`shape` has a formula")
  refused(fit(dist ~ speed, fixed = list(sped = 2)), "`sped`")
  refused(fit(dist ~ log(speed - 4)), "`log\\(speed - 4\\)` is infinite in row 1")
  refused(fit(dist ~ offset(log(speed - 4))), "infinite in row 1")
  refused(fit(dist - 10 ~ speed), "`dist - 10`")
  refused(fit(dist ~ factor(seq_along(dist))), "more coefficients")
  refused(fit(dist ~ speed | speed), "special meaning")
  refused(fit(dist ~ speed, link = c(shape = "probit")), "probit")
  refused(fit(dist ~ factor(speed), subset = speed == 20), "1 level")
  refused(fit(dist ~ speed, subset = speed > 99), "no rows")
  refused(fit(~speed), "response")
  refused(mle_normal(Temp ~ Ozone, data = airquality, subset = -1), "`Ozone` is missing in row 5")
  refused(mle_normal(y ~ g, data = list(y = 1:2e4, g = paste(1:2e4))), "`g` needs 19,999")
  refused(mle_pareto(dist ~ speed, data = cars), "dist ~ 1")
  refused(mle_laplace(dist ~ speed, data = cars), "not smooth")
  refused(mle_normal(cars$dist, data = cars), "goes with a formula")
})

test_that("a saved fit needs nothing else, and takes nothing else along", {
  make <- function() {
    unrelated <- runif(1e6)
    degree <- 2
    rows <- cars
    mle_gamma(dist ~ poly(speed, degree), data = rows)
  }
  saved <- serialize(make(), NULL)
  expect_lt(length(saved), 3e4)
  fit <- unserialize(saved)
  peer <- exact_glm(dist ~ poly(speed, 2), Gamma("log"), cars)
  new <- data.frame(speed = c(6, 30))
  expect_same_numbers(predict(fit, new), predict(peer, new, type = "response"), 1e-6)
  expect_equal(nobs(update(fit, subset = speed > 4)), 48)
})

test_that("a coefficient's tail is not taken to be level where its parameter overflows", {
  line <- lm(dist ~ speed, cars)
  exact <- lgamma(24) - 24 * log(pi * deviance(line)) - log(2) -
    log(det(crossprod(model.matrix(line)))) / 2
  L <- likelihood(dist ~ I(2000 + speed), "normal", data = cars)
  expect_equal(integrate_likelihood(L)$log_value, exact)
  L <- likelihood(count ~ spray, "poisson", data = InsectSprays[1:24, ])
  totals <- c(sum(InsectSprays$count[1:12]), sum(InsectSprays$count[13:24]))
  exact <- sum(lgamma(totals) - totals * log(12)) - sum(lfactorial(InsectSprays$count[1:24]))
  expect_equal(integrate_likelihood(L)$log_value, exact)
})

test_that("a likelihood integrates to the closed form of the normal linear model", {
  normal <- function(sd) distribution("normal", mean = 0, sd = sd)
  exact <- function(x, sds) {
    root <- chol(15^2 * diag(50) + x %*% (sds^2 * t(x)))
    -sum(log(diag(root))) - 25 * log(2 * pi) - sum(forwardsolve(t(root), cars$dist)^2) / 2
  }
  L <- likelihood(dist ~ speed, "normal", data = cars, fixed = list(sd = 15))
  expect_equal(L(`(Intercept)` = -17, speed = 4, log = TRUE), with(cars, {
    sum(dnorm(dist, -17 + 4 * speed, 15, log = TRUE))
  }))
  line <- integrate_likelihood(L, prior = list(`(Intercept)` = normal(30), speed = normal(5)))
  level <- integrate_likelihood(
    likelihood(dist ~ 1, "normal", data = cars, fixed = list(sd = 15)),
    prior = list(`(Intercept)` = normal(30))
  )
  expect_equal(
    compare_evidence(line, level)$log_evidence,
    c(exact(cbind(1, cars$speed), c(30, 5)), exact(matrix(1, 50), 30)), tolerance = 1e-8
  )
})
