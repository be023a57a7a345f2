yearly <- data.frame(y = as.numeric(Nile)[1:40], year = 1971:2010, u = sin(1:40))

test_that("a fault in a change to a fit has its class and its name", {
  fit <- mle_normal(y ~ u, data = yearly)
  expect_error(update(fit, . ~ . + absent), "absent", class = "yudo_error_input")
  expect_error(update(fit, fixed = list(absent = 1)), "absent", class = "yudo_error_input")
  expect_error(mle_bernoulli(g ~ u, data = empty_level), "factor", class = "yudo_error_input")
})

test_that("update() takes the main parameter's name, and model.matrix() other rows", {
  fit <- update(mle_normal(y ~ u, data = yearly), mean ~ . + year)
  peer <- lm(y ~ u + year, yearly)
  expect_same_numbers(coef(fit)[1:3], coef(peer))
  expect_equal(model.matrix(fit, data = yearly[5:6, ])[, ], model.matrix(peer)[5:6, ])
})

test_that("step() keeps a term whose coefficient is fixed", {
  fit <- step(mle_normal(mpg ~ wt + hp + drat, data = mtcars, fixed = list(wt = -4)), trace = 0)
  peer <- step(lm(mpg ~ offset(-4 * wt) + hp + drat, mtcars), trace = 0)
  expect_same_numbers(fitted(fit), fitted(peer))
})

test_that("a Wald test passes over aliased coefficients, and refuses infinite ones", {
  skip_if_not_installed("lmtest")
  fit <- mle_poisson(carb ~ wt + I(2 * wt) + hp + drat, data = mtcars)
  peer <- exact_glm(carb ~ wt + hp + drat, poisson, mtcars)
  expect_same_numbers(lmtest::waldtest(fit, "drat")$Chisq[2], coef(summary(peer))[4, 3]^2, 1e-6)
  edge <- mle_poisson(y ~ g + u, data = empty_level)
  expect_error(lmtest::waldtest(edge, "g"), "anova", class = "yudo_error_input")
})

test_that("a level with only zeros leaves the others their means and their sandwich", {
  skip_if_not_installed("emmeans")
  skip_if_not_installed("sandwich")
  peer <- exact_glm(y ~ g + u, poisson, empty_level[5:12, ])
  fit <- mle_poisson(y ~ g + u, data = empty_level)
  means <- summary(emmeans::emmeans(fit, "g", at = list(u = 0)))
  expected <- predict(peer, data.frame(g = c("b", "c"), u = 0), se.fit = TRUE)
  expect_same_numbers(means[c("emmean", "SE")], c(NA, expected$fit, NA, expected$se.fit), 1e-6)
  later <- update(fit, data = transform(empty_level, g = factor(g, c("b", "a", "c"))))
  expect_equal(sandwich::vcovHC(later), sandwich::vcovHC(peer), tolerance = 1e-6)
})

test_that("a fit keeps the functions of a package that is no longer attached", {
  attach(list(squared = function(x) x^2), name = "functions_for_a_formula")
  fit <- tryCatch(
    mle_normal(y ~ squared(u), data = yearly), finally = detach("functions_for_a_formula")
  )
  expect_same_numbers(predict(fit, yearly), fitted(lm(y ~ I(u^2), yearly)))
})

test_that("an infinite coefficient leaves the others their bootstrap intervals", {
  fit <- mle_poisson(y ~ relevel(factor(g), "b"), data = empty_level)
  boot <- mle_boot(fit, 50, seed = 1)
  expect_message(limits <- confint(boot), "likelihood gives")
  expect_equal(limits[2, ], confint(fit)[2, ])
  expect_true(all(limits[-2, 1] < coef(fit)[-2] & coef(fit)[-2] < limits[-2, 2]))
})
