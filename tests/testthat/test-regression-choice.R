test_that("summary(), drop1(), add1() and anova() agree with glm()", {
  fit <- mle_poisson(breaks ~ wool + tension, data = warpbreaks)
  peer <- glm(breaks ~ wool + tension, poisson, warpbreaks, control = list(epsilon = 1e-14))
  expect_equal(coef(summary(fit)), coef(summary(peer)), tolerance = 1e-6)
  columns <- c("Df", "AIC", "LRT", "Pr(>Chi)")
  expect_same_numbers(drop1(fit, test = "LRT"), drop1(peer, test = "LRT")[columns])
  expect_same_numbers(add1(fit, ~ .^2, test = "LRT"), add1(peer, ~ .^2, test = "LRT")[columns])
  expect_same_numbers(anova(fit)$Chisq, anova(peer)$Deviance)
  expect_same_numbers(anova(mle_poisson(warpbreaks$breaks), fit)$Chisq[2], with(peer, {
    null.deviance - deviance
  }))
})

test_that("step() and update() work on variables that are local", {
  local({
    y <- mtcars$mpg
    a <- mtcars$wt
    k <- mtcars$hp
    n <- mtcars$drat
    chosen <- step(mle_normal(y ~ n), ~ a + k + n, trace = 0)
    expect_setequal(labels(terms(chosen)), labels(terms(step(lm(y ~ n), ~ a + k + n, trace = 0))))
    expect_equal(coef(update(chosen, . ~ a, sd ~ k)), coef(mle_normal(y ~ a, sd ~ k)))
  })
})

test_that("drop1() keeps to the fit's rows, in any formula", {
  fit <- mle_normal(Temp ~ Ozone + Wind, sd ~ Wind, data = airquality, na.rm = TRUE)
  complete <- update(fit, data = airquality[!is.na(airquality$Ozone), ])
  expect_equal(drop1(fit)$AIC, drop1(complete)$AIC)
  expect_equal(drop1(fit, parameter = "sd")$AIC[2], AIC(update(fit, sd ~ 1)))
  refused(add1(fit, "Solar.R"), "different data")
})

test_that("anova() knows which regressions are nested", {
  fit <- function(family, formula = dist ~ speed, ...) mle_fit(formula, family, ..., data = cars)
  p_value <- function(small, large) anova(small, large)$`Pr(>Chisq)`[2]
  chi_squared <- function(small, large, df) {
    pchisq(2 * (large$loglik - small$loglik), df, lower.tail = FALSE)
  }
  nested <- list(
    list(fit("exponential"), fit("gamma"), 1),
    list(fit("rayleigh"), fit("weibull", dist ~ poly(speed, 2)), 2),
    list(fit("geometric"), fit("negative_binomial"), 1),
    list(mle_gamma(cars$dist), fit("gamma", dist ~ speed, shape ~ speed), 2),
    list(fit("normal", dist ~ offset(4 * speed)), fit("normal"), 1),
    list(fit("normal", dist ~ 1, var ~ speed), fit("normal", dist ~ speed, sd ~ speed), 1)
  )
  for (pair in nested) expect_equal(p_value(pair[[1]], pair[[2]]), do.call(chi_squared, pair))
  edge <- list(fit("normal"), fit("t"))
  expect_equal(do.call(p_value, edge), chi_squared(edge[[1]], edge[[2]], 1) / 2)
  refused(anova(fit("gamma", dist ~ log(speed)), fit("gamma", dist ~ poly(speed, 2))), "nested")
  refused(anova(fit("normal"), fit("gamma", dist ~ poly(speed, 2))), "nested")
  refused(anova(fit("poisson"), fit("negative_binomial", dist ~ speed, size ~ speed)), "boundary")
  refused(anova(fit("normal", rev(dist) ~ 1), fit("normal")), "different data")
  probit <- mle_binomial(am ~ wt, data = mtcars, link = "probit")
  refused(anova(probit, mle_binomial(am ~ wt + hp, data = mtcars)), "nested")
})

test_that("mle_compare() ranks families under one formula", {
  ranking <- mle_compare(Volume ~ log(Girth), c("gamma", "weibull", "normal"), shape ~ Height,
                         data = trees)
  fits <- compared_fits(ranking)
  expect_equal(coef(fits$gamma), coef(mle_gamma(Volume ~ log(Girth), shape ~ Height, data = trees)))
  expect_equal(AIC(fits$normal), AIC(lm(Volume ~ log(Girth), trees)))
  counts <- mle_compare(breaks ~ tension, size ~ wool, data = warpbreaks, discrete = TRUE)
  expect_length(coef(compared_fits(counts)$negative_binomial), 5)
  refused(mle_compare(Volume ~ Girth, "gamma", shap ~ Height, data = trees), "`shap`")
  refused(mle_compare(Volume ~ Girt, data = trees), "`Girt`")
})
