estimate_of <- function(fit) empirical_distribution(fit$model)$steps

test_that("the four panels show the data against the fitted distribution", {
  x <- as.vector(precip)
  fit <- mle_normal(x)
  theta <- coef(fit)
  panels <- drawn(plot(fit))
  expect_named(panels, c("density", "cdf", "qq", "pp"))
  bars <- layer_of(panels$density, "data")
  counts <- graphics::hist(x, c(bars$x[1], bars$x_end), plot = FALSE)
  expect_equal(bars$y, counts$density)
  p <- (1:70 - 0.5) / 70
  expect_equal(layer_of(panels$qq, "fit")$x, stats::qnorm(p, theta[1], theta[2]))
  expect_equal(layer_of(panels$qq, "fit")$y, sort(x))
  lower <- stats::qnorm(stats::qbeta(0.025, 1:70, 70:1), theta[1], theta[2])
  expect_equal(layer_of(panels$qq, "band")$y[1:70], lower)
  expect_equal(layer_of(panels$pp, "fit")$x, stats::pnorm(sort(x), theta[1], theta[2]))
})

test_that("a weight of 3 is drawn as three rows", {
  weighted <- drawn(plot(mle_poisson(0:3, weights = c(3, 5, 4, 1))))
  repeated <- drawn(plot(mle_poisson(rep(0:3, c(3, 5, 4, 1)))))
  expect_equal(lapply(weighted, `[[`, "layers"), lapply(repeated, `[[`, "layers"))
})

test_that("a truncated fit is drawn within its window, even far in a tail", {
  fit <- mle_exponential(100 + c(0.1, 0.4, 0.9, 1.2, 2.4), truncation = c(100, Inf))
  curve <- layer_of(drawn(plot(fit, type = "density")), "fit")
  expect_equal(curve$y, stats::dexp(curve$x - 100, 1), tolerance = 1e-6)
})

test_that("sizes that differ by row are averaged over", {
  fit <- mle_binomial(c(1, 2, 6), size = c(4, 4, 12))
  masses <- layer_of(drawn(plot(fit, type = "density")), "fit")
  expected <- (2 * stats::dbinom(masses$x, 4, 0.45) + stats::dbinom(masses$x, 12, 0.45)) / 3
  expect_equal(masses$y, expected)
})

test_that("censored data are shown by survival's estimates", {
  skip_if_not_installed("survival")
  agrees <- function(times, tolerance) {
    fit <- mle_weibull(times)
    drawn(plot(fit))
    steps <- estimate_of(fit)
    steps <- steps[is.finite(steps$to), ]
    curve <- summary(survival::survfit(times ~ 1), times = steps$to, extend = TRUE)
    expect_lt(max(abs(steps$cdf - (1 - curve$surv))), tolerance)
  }
  agrees(with(survival::lung, survival::Surv(time, status)), 1e-12)
  agrees(with(survival::heart, survival::Surv(start, stop, event)), 1e-12)
  left <- c(NA, 1, 2, 2, 4, 5, 3, 7, 8, 6, NA, 9)
  right <- c(2, 3, 2, 6, 7, 5, NA, 9, NA, 10, 4, 9)
  agrees(survival::Surv(left, right, type = "interval2"), 5e-3)
})

test_that("Turnbull's estimate, with truncation, has Kaplan-Meier's values and variances", {
  skip_if_not_installed("survival")
  fit <- mle_weibull(with(survival::heart, survival::Surv(start, stop, event)))
  cells <- rows_as_cells(fit$model)
  general <- turnbull(cells)$steps
  special <- kaplan_meier(cells)$steps
  expect_equal(general[c("from", "to", "cdf")], special[c("from", "to", "cdf")], tolerance = 1e-4)
  expect_equal(general$n, special$n, tolerance = 0.15)
})

test_that("the last step of Turnbull's estimate ends at 1, and so is no point of a Q-Q plot", {
  for (seed in 1:8) {
    x <- simulate(distribution("gamma", shape = 3, rate = 1), 60, seed = seed)
    fit <- mle_gamma(data.frame(left = pmax(0, x - x %% 0.7), right = x + 0.5))
    expect_identical(max(estimate_of(fit)$cdf), 1)
  }
})

test_that("a large sample is thinned, and keeps its extremes", {
  x <- simulate(distribution("cauchy", location = 0, scale = 1), 1e5, seed = 1)
  qq <- drawn(plot(mle_cauchy(x), type = "qq"))
  expect_lte(nrow(layer_of(qq, "fit")), 1000)
  expect_identical(range(layer_of(qq, "fit")$y), range(x))
  expect_lt(diff(qq$y$limits), 100)
  expect_match(qq$notes, "the data run from", all = FALSE)
})

test_that("the band of the return levels is the profile interval", {
  fit <- mle_gev(Nile)
  picture <- drawn(plot(fit, type = "return_level", periods = c(2, 100), level = 0.9))
  band <- layer_of(picture, "band")
  interval <- quantile_interval(fit, 0.99, 0.9)
  expect_equal(band$y[band$x == 100], c(interval$lower, interval$upper))
  expect_equal(max(layer_of(picture, "fit")$y), interval$estimate)
})

test_that("with many values that band comes from the delta method, which agrees", {
  fit <- mle_gamma(simulate(distribution("gamma", shape = 2, rate = 1), 3e4, seed = 1))
  band <- layer_of(drawn(plot(fit, type = "return_level", periods = c(2, 100))), "band")
  interval <- quantile_interval(fit, 0.99)
  expect_equal(diff(band$y[band$x == 100]), interval$upper - interval$lower, tolerance = 1e-3)
})

test_that("a large fit with no standard errors has a band of the right width", {
  fit <- mle_laplace(example_sample("laplace", 3e4))
  band <- layer_of(drawn(plot(fit, type = "return_level", periods = c(2, 100))), "band")
  interval <- quantile_interval(fit, 0.99)
  expect_equal(diff(band$y[band$x == 100]) / (interval$upper - interval$lower), 1, tolerance = 0.02)
})

test_that("grouped data keep their bins", {
  bins <- data.frame(left = c(0, 10, 20, 50), right = c(10, 20, 50, NA))
  fit <- mle_lognormal(bins, weights = c(2, 3, 4, 1))
  bars <- layer_of(drawn(plot(fit, type = "density")), "data")
  expected <- data.frame(x = c(0, 10, 20), x_end = c(10, 20, 50), y = c(0.02, 0.03, 0.4 / 30))
  expect_equal(bars, expected, tolerance = 1e-6)
})

test_that("several fits are overlaid, if they are of the same data and kind", {
  labels <- function(picture) unlist(lapply(picture$layers, `[[`, "label"), use.names = FALSE)
  two <- drawn(plot(mle_gamma(rivers), mine = mle_lognormal(rivers), type = "cdf"))
  expect_identical(labels(two), c("gamma", "mine"))
  ranking <- mle_compare(rivers, c("weibull", "gamma", "lognormal"))
  expect_identical(labels(drawn(plot(ranking, best = 2))$density), c("lognormal", "gamma"))
  counted <- mle_poisson(0:2, weights = c(1, 3, 2))
  listed <- mle_binomial(c(2, 1, 0, 1, 2, 1), size = 4)
  masses <- drawn(plot(counted, listed, type = "density"))$layers
  masses <- masses[names(masses) == "fit"][[2]]$data
  expect_equal(masses$y, stats::dbinom(masses$x, 4, 7 / 24))
  refused(plot(mle_gamma(rivers), mle_poisson(rivers)), "mass and a density")
  refused(plot(mle_gamma(rivers), tpye = "qq"), "`type`")
})

test_that("a boundary fit is drawn as its limiting distribution", {
  x <- c(2, 3, 3, 4, 2, 3)
  masses <- layer_of(drawn(plot(mle_negative_binomial(x)))$density, "fit")
  expect_equal(masses$y, stats::dpois(masses$x, mean(x)))
})

test_that("each ellipse of a multivariate normal holds its probability", {
  fit <- mle_mvnormal(trees)
  edge <- layer_of(drawn(plot(fit, over = c("Volume", "Girth"))), "level")
  distance <- stats::mahalanobis(edge[1:2], fit$mean[c(3, 1)], fit$sigma[c(3, 1), c(3, 1)])
  expect_equal(range(stats::pchisq(distance, 2)), c(0.99, 0.99))
  refused(plot(fit, over = 1))
})

test_that("autoplot() draws the data of plot()", {
  skip_if_not_installed("ggplot2")
  fit <- mle_gamma(precip)
  same <- function(object, name, ...) {
    picture <- drawn(plot(object, ...))
    gg <- ggplot2::autoplot(object, ...)
    drawn(print(gg))
    data <- layer_of(picture, name)
    expect_equal(gg$layers[[match(name, names(picture$layers))]]$data[names(data)], data)
  }
  same(fit, "fit", type = "qq")
  same(distribution(fit), "density")
  same(likelihood(fit), "region")
  same(mle_compare(precip, c("normal", "gamma")), "data", type = "density")
  same(mle_mvnormal(cars), "data")
})

test_that("a linear panel can follow a logarithmic one", {
  panels <- drawn(plot(mle_lognormal(islands)))
  expect_identical(c(panels$qq$x$scale, panels$pp$x$scale), c("log", "linear"))
})

test_that("a family with a share that never fails is drawn with that share left over", {
  some <- custom_family(
    "some", function(x, rate, p) p * stats::dexp(x, rate),
    function(q, rate, p) p * stats::pexp(q, rate),
    start = c(rate = 0.2, p = 0.3), lower = 0, upper = c(p = 1), support = c(0, Inf)
  )
  times <- data.frame(left = c(1, 2, 4, 7, 11, 300), right = c(1, 2, 4, 7, 11, NA))
  skip_if_not_installed("survival")
  fit <- mle_fit(times, some, weights = c(rep(1, 5), 15))
  tail <- layer_of(drawn(plot(fit, type = c("survival", "density", "qq", "pp")))$survival, "fit")
  expect_equal(tail$y, 1 - 0.25 * stats::pexp(tail$x, 0.2), tolerance = 1e-5)
  expect_lt(drawn(plot(distribution(fit)))$x$limits[2], 50)
})

test_that("level sets the band of a Q-Q or P-P plot", {
  band <- layer_of(drawn(plot(mle_normal(ten_heights), type = "pp", level = 0.5)), "band")
  expect_equal(band$x[1:10], stats::qbeta(0.25, 1:10, 10:1))
})

test_that("the Kaplan-Meier estimate of weighted rows has survival's values and variances", {
  skip_if_not_installed("survival")
  times <- with(survival::heart, survival::Surv(start, stop, event))
  weights <- rep_len(c(0.3, 1, 2.5), nrow(times))
  steps <- estimate_of(mle_weibull(times, weights = weights))
  steps <- steps[is.finite(steps$to), ]
  curve <- summary(survival::survfit(times ~ 1, weights = weights, robust = FALSE))
  expect_equal(steps$to, curve$time)
  expect_equal(1 - steps$cdf, curve$surv)
  expect_equal(sqrt(steps$cdf * (1 - steps$cdf) / steps$n), curve$std.err)
})
