breaks_fit <- mle_poisson(breaks ~ wool + tension, data = warpbreaks)
breaks_peer <- exact_glm(breaks ~ wool + tension, poisson, warpbreaks)

test_that("broom gives the tables that it gives for a glm", {
  skip_if_not_installed("broom")
  expect_equal(
    broom::tidy(breaks_fit, exponentiate = TRUE),
    as.data.frame(broom::tidy(breaks_peer, exponentiate = TRUE)), tolerance = 1e-6
  )
  expect_same_numbers(
    broom::tidy(breaks_fit, conf.int = TRUE, conf.method = "wald")[6:7],
    confint.default(breaks_peer), 1e-6
  )
  expect_equal(broom::glance(breaks_fit)$AIC, AIC(breaks_peer))
  expect_same_numbers(broom::augment(breaks_fit)$.fitted, fitted(breaks_peer))
  gappy <- mle_normal(Ozone ~ Wind, data = airquality, na.rm = TRUE)
  expect_equal(is.na(broom::augment(gappy, airquality)$.resid), is.na(airquality$Ozone))
})

test_that("sandwich and lmtest agree with glm()", {
  skip_if_not_installed("sandwich")
  for (type in c("HC0", "HC1", "HC2", "HC3")) {
    expect_equal(
      sandwich::vcovHC(breaks_fit, type), sandwich::vcovHC(breaks_peer, type), tolerance = 1e-6
    )
  }
  rows <- airquality
  fit <- mle_poisson(Ozone ~ Wind, data = rows, na.rm = TRUE)
  peer <- glm(Ozone ~ Wind, poisson, rows, control = list(epsilon = 1e-14))
  expect_equal(sandwich::vcovCL(fit, ~Month), sandwich::vcovCL(peer, ~Month), tolerance = 1e-6)
  skip_if_not_installed("lmtest")
  expect_same_numbers(lmtest::coeftest(breaks_fit), lmtest::coeftest(breaks_peer), 1e-6)
  smaller <- exact_glm(breaks ~ wool, poisson, warpbreaks)
  expect_equal(
    lmtest::waldtest(breaks_fit, "tension")$Chisq,
    lmtest::waldtest(breaks_peer, smaller, test = "Chisq")$Chisq, tolerance = 1e-6
  )
  expect_equal(
    lmtest::lrtest(breaks_fit, . ~ wool)$Chisq, lmtest::lrtest(breaks_peer, smaller)$Chisq
  )
})

test_that("emmeans agrees with glm(), and reaches any parameter", {
  skip_if_not_installed("emmeans")
  means <- function(fit, ...) summary(emmeans::emmeans(fit, "tension", type = "response", ...))[-1]
  expect_same_numbers(means(breaks_fit), means(breaks_peer), 1e-6)
  rates <- breaks ~ tension + offset(log(hours))
  timed <- transform(warpbreaks, hours = 1 + seq_len(54) %% 5)
  expect_same_numbers(
    means(mle_poisson(rates, data = timed)), means(glm(rates, poisson, timed)), 1e-5
  )
  spread <- mle_normal(breaks ~ tension, sd ~ tension, data = warpbreaks)
  sds <- with(warpbreaks, tapply(breaks, tension, sd) * sqrt(17 / 18))
  expect_same_numbers(means(spread, parameter = "sd")$sd, sds)
})

test_that("marginaleffects agrees with glm()", {
  skip_if_not_installed("marginaleffects")
  slopes <- function(fit) {
    as.data.frame(marginaleffects::avg_slopes(fit))[c("estimate", "std.error")]
  }
  peer <- try(slopes(glm(am ~ wt + vs, binomial, mtcars)), silent = TRUE)
  skip_if(inherits(peer, "try-error"), "this marginaleffects does not run in this version of R")
  expect_same_numbers(slopes(mle_binomial(am ~ wt + vs, data = mtcars)), peer, 1e-3)
})
