# A band's limits at its i-th point.
band_at <- function(picture, i) {
  band <- layer_of(picture, "band")
  list(x = band$x[i], limits = band$y[c(i, nrow(band) + 1 - i)])
}

limits_from <- function(table) c(table$lower, table$upper)

test_that("a fit is straight on its own probability paper", {
  papers <- c(
    weibull = "Weibull", exponential = "Weibull", lognormal = "Lognormal", normal = "Normal",
    gumbel = "Gumbel", loglogistic = "Log-logistic"
  )
  for (family in names(papers)) {
    picture <- drawn(plot(mle_fit(precip, family), type = "probability"))
    line <- layer_of(picture, "fit")
    expect_equal(cor(axis_forward(picture$x, line$x), line$y), 1)
    expect_identical(picture$notes[1], paste(papers[[family]], "paper"))
  }
  picture <- drawn(plot(mle_normal(precip), type = "probability", ylim = c(0.01, 0.99)))
  expect_equal(picture$y$limits, qnorm(c(0.01, 0.99)))
  ticks <- own_ticks(picture$y)
  expect_equal(100 * pnorm(unname(ticks)), as.double(names(ticks)))
})

test_that("bands are the default intervals, with censored data too", {
  skip_if_not_installed("survival")
  fit <- mle_weibull(with(survival::aml, survival::Surv(time, status)))
  panels <- drawn(plot(fit, type = c("probability", "survival", "hazard")))
  for (i in c(12, 45, 100)) {
    for (type in c("survival", "hazard")) {
      band <- band_at(panels[[type]], i)
      expect_equal(
        band$limits, limits_from(predict(fit, band$x, type, "confidence")), tolerance = 0.01
      )
    }
    band <- band_at(panels$probability, i)
    exact <- limits_from(predict(fit, band$x, "cumhaz", "confidence"))
    expect_equal(exp(band$limits), exact, tolerance = 0.01)
  }
  expect_setequal(
    layer_of(panels$probability, "censored")$x, with(survival::aml, time[status == 0])
  )
  expect_identical(panels$hazard$x$title, "time")
})

test_that("return levels above a threshold are in years, on the data's own scale", {
  loss <- as.vector(-diff(log(EuStockMarkets[, "DAX"])))
  fit <- mle_gpd(loss, threshold = 0.015)
  picture <- drawn(plot(fit, type = "return_level", per_year = 260))
  band <- band_at(picture, 120)
  exact <- return_level(fit, band$x, 260)
  expect_equal(band$limits, limits_from(exact), tolerance = 0.01)
  expect_equal(layer_of(picture, "fit")$y[120], exact$estimate)
  expect_equal(max(layer_of(picture, "data")$x), 2 * length(loss) / 260)
  expect_identical(
    c(picture$x$title, picture$y$title), c("Return period in years", "Return level of loss")
  )
})

test_that("the value axis has the variable's name, where the call shows one", {
  name_of <- function(fit) attr(fit, "variable")
  expect_identical(drawn(plot(mle_gamma(precip), type = "cdf"))$x$title, "precip")
  expect_identical(name_of(mle_fit(faithful$waiting, "normal")), "waiting")
  expect_identical(name_of(mle_normal(faithful[["waiting"]], fixed = list(sd = 9))), "waiting")
  expect_identical(name_of(mle_normal(log(rivers[rivers > 300]))), "log(rivers)")
  expect_identical(name_of(compared_fits(mle_compare(rivers, "gamma"))[[1]]), "rivers")
  expect_null(name_of(mle_normal(c(1, 2, 4))))
  expect_null(name_of(do.call(mle_normal, list(precip))))
})

test_that("the fits of groups are overlaid, in every panel", {
  table <- mle_by(chickwts$weight, chickwts$feed, "gamma")[1:3, ]
  panels <- drawn(plot(table, type = fit_panel_types))
  for (panel in panels) expect_identical(sum(names(panel$layers) == "fit"), 3L)
  curves <- panels$density$layers[names(panels$density$layers) == "fit"]
  expect_identical(vapply(curves, `[[`, "", "label", USE.NAMES = FALSE), as.character(table$group))
  expect_equal(curves[[2]]$data$y, dgamma(curves[[2]]$data$x, table$shape[2], table$rate[2]))
  both <- drawn(
    plot(wet = mle_gamma(precip), long = mle_gamma(rivers), type = "survival", level = 0.9)
  )
  expect_identical(sum(names(both$layers) == "band"), 2L)
  refused(plot(mle_by(1:26, rep(1:13, 2), "poisson")), "12 at most")
})

test_that("plot_threshold() shows the mean excess and the fits above each threshold", {
  picture <- drawn(plot_threshold(rivers, c(500, 700)))
  excess <- rivers[rivers > 700] - 700
  row <- unlist(picture$table[2, ], use.names = FALSE)
  expect_equal(row[2:5], c(length(excess), mean(excess), t.test(excess)$conf.int))
  fit <- mle_gpd(excess)
  expect_equal(row[6:9], c(coef(fit)[[2]], confint(fit, "shape"), sum(coef(fit) * c(1, -700))))
  expect_identical(nrow(plot_threshold(rivers, type = "mean_excess", plot = FALSE)$table), 25L)
  refused(plot_threshold(rivers, c(500, 3000)), "at least 3 values")
  refused(plot_threshold(1:5), "too few")
})

test_that("each has a ggplot", {
  skip_if_not_installed("ggplot2")
  fit <- mle_weibull(precip)
  paper <- ggplot2::ggplot_build(ggplot2::autoplot(fit, type = "probability"))
  expect_true("50" %in% paper$layout$panel_params[[1]]$y$get_labels())
  plots <- list(
    ggplot2::autoplot(fit, type = c("probability", "survival", "hazard")),
    ggplot2::autoplot(distribution(fit), type = "hazard"),
    ggplot2::autoplot(mle_by(chickwts$weight, chickwts$feed, "gamma")),
    ggplot2::autoplot(plot_threshold(rivers, c(500, 600, 700), plot = FALSE))
  )
  for (plot in plots) drawn(print(plot))
  lives <- data.frame(left = chickwts$weight, right = replace(chickwts$weight, c(TRUE, FALSE), Inf))
  groups <- ggplot2::autoplot(mle_by(lives, chickwts$feed, "weibull"), level = 0.9)
  expect_match(groups$labels$subtitle, "Survival function")
})
