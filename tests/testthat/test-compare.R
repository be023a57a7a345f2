test_that("the data can overrule the reading of whole numbers as counts", {
  dollars <- round(qlnorm(ppoints(500), 8, 1.7))
  ranking <- mle_compare(dollars)
  expect_identical(unique(ranking$reading), "measurements")
  expect_identical(ranking$family[1], "lognormal")
  expect_output(print(ranking), "which fit them")
  expect_identical(mle_compare(dollars, discrete = TRUE)$reading[1], "counts")
  truncated <- mle_compare(dollars[dollars > 30], truncation = c(31, Inf))
  expect_identical(truncated$reading[1], "measurements")
  expect_identical(mle_compare(faithful$waiting)$reading[1], "measurements")
})

test_that("counts stay counts", {
  samples <- list(
    discoveries, warpbreaks$breaks, InsectSprays$count, rep(0:1, 200), infert$parity,
    qnbinom(ppoints(2000), size = 0.7, mu = 400)
  )
  for (x in samples) expect_identical(unique(mle_compare(x)$reading), "counts")
  seen <- mle_compare(1:6, weights = round(1e4 * dpois(1:6, 1.2)), truncation = c(1, 6))
  expect_identical(seen$family[1], "poisson")
})

test_that("a family that a few rows rule out keeps its row", {
  ranking <- mle_compare(c(precip, 0, 0))
  row <- ranking[ranking$family == "weibull", ]
  expect_identical(row$status, "failed")
  expect_match(row$reason, "position 71.*2 of 72 observations")
  expect_false("beta" %in% ranking$family)
  expect_equal(sum(ranking$weight, na.rm = TRUE), 1)
  expect_match(with(mle_compare(c(ppoints(30), 1)), reason[family == "beta"]), "1 of 31")
})

test_that("candidates that end at one distribution share one weight", {
  ranking <- mle_compare(islands, c("gpd", "lomax", "lognormal"))
  odds <- exp((AIC(mle_lomax(islands)) - AIC(mle_lognormal(islands))) / 2)
  expect_equal(ranking$weight[ranking$family == "lognormal"], odds / (1 + odds))
  expect_equal(ranking$weight[ranking$family != "lognormal"], rep(0.5 / (1 + odds), 2))
  expect_output(print(ranking), "share one weight")

  x <- c(1, 2, 2, 3, 4)
  ranking <- mle_compare(x, c("negative_binomial", "poisson", "geometric"))
  odds <- prod(dgeom(x, 1 / 3.4) / dpois(x, 2.4))
  expect_identical(ranking$same_as, c(NA, "poisson", NA))
  expect_equal(ranking$weight, c(1, 0, odds) / (1 + odds))
})

test_that("an equal fit does not make two distributions one", {
  bins <- data.frame(left = c(0, 1, 3), right = c(1, 3, Inf))
  ranking <- mle_compare(bins, c("weibull", "lognormal"), weights = c(20, 50, 30))
  expect_equal(ranking$loglik[1], ranking$loglik[2])
  expect_identical(ranking$same_as, c(NA_character_, NA))
})
