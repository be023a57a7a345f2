# tools/browser.R tries the same page in a browser.

skip_if_not_installed("shiny")
heights <- likelihood(ten_heights, "normal")

test_that("a slider moves the density and the dot, on axes that stay still", {
  shiny::testServer(explore_likelihood(heights, mean = 170, var = 25), {
    session$setInputs(mean = 170, var = 25, over = "mean")
    expect_match(output$totals, "1.34e-14.*total over x is 1[.].*total over mean is 4.69e-13")
    before <- contrast()
    picture <- output$contrast$src

    session$setInputs(mean = 175)
    densities <- stats::dnorm(ten_heights, 175, 5)
    expect_equal(layer_of(contrast()$density, "observations")$y, densities)
    dot <- layer_of(contrast()$likelihood, "crossing")
    expect_equal(c(dot$x, dot$y / prod(densities)), c(175, 1))
    expect_identical(contrast()$density[c("x", "y")], before$density[c("x", "y")])
    expect_identical(contrast()$likelihood$x, before$likelihood$x)
    expect_false(output$contrast$src == picture)

    session$setInputs(var = 30, over = "mean, var")
    expect_equal(unlist(layer_of(contrast()$likelihood, "crossing")), c(x = 175, y = 30))
    expect_match(output$totals, "total over mean, var is 1.81e-11")
  })
})

test_that("one observation has its two panels, and a bad value a message", {
  shiny::testServer(explore_likelihood(likelihood(5, "binomial", size = 10)), {
    session$setInputs(prob = 0.3)
    expect_match(output$totals, "both readings give 0.103.*total over prob is 0.0909")
    expect_match(output$contrast$src, "^data:image/png")
    session$setInputs(prob = 2)
    expect_error(output$totals, "`prob`", class = "validation")
  })
})

test_that("an end of the support may be moved past the data", {
  shiny::testServer(explore_likelihood(likelihood(c(1, 2, 4, 5), "uniform")), {
    session$setInputs(min = 0, max = 3)
    expect_match(output$totals, "both readings give 0[.].*total over min, max is 0.0104")
    session$setInputs(over = "min")
    expect_error(output$totals, "the likelihood is 0", class = "validation")
  })
})

test_that("each slider holds its estimate and stays inside its parameter's range", {
  for (family in c("gamma", "beta", "zero_inflated_poisson", "negative_binomial")) {
    fit <- mle_fit(example_sample(family, 30), family)
    sliders <- parameter_sliders(contrast_case(fit, NULL, list(), NULL, NULL))
    spec <- family_spec(family)
    expect_true(all(spec$lower <= sliders$min & sliders$min < coef(fit)), label = family)
    expect_true(all(coef(fit) < sliders$max & sliders$max <= spec$upper), label = family)
  }
})

test_that("a likelihood with nothing to move or no density is refused", {
  refused(explore_likelihood(likelihood(3, "poisson", fixed = list(lambda = 1))), "nothing to move")
  refused(explore_likelihood(custom_likelihood(function(a) -a^2, c(a = 1))), "one variable")
  refused(explore_likelihood(heights, rate = 1), "`rate`")
  refused(explore_likelihood(ten_heights), "`L`")
})
