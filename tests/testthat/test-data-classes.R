days <- function(x) as.difftime(x, units = "days")
hours <- function(x) as.difftime(x, units = "hours")

test_that("a span of time is read in its own unit", {
  expect_equal(coef(mle_exponential(days(c(2, 3, 7)))), c(rate = 1 / 4))
  expect_equal(coef(mle_exponential(data.frame(wait = hours(c(2, 3, 7))))), c(rate = 1 / 4))
  skip_if_not_installed("hms")
  expect_equal(coef(mle_exponential(hms::hms(minutes = c(2, 3, 7)))), c(rate = 1 / 240))
})

test_that("a period is more than its seconds, in every argument", {
  withr::local_timezone("UTC")
  skip_if_not_installed("lubridate")
  period <- function(seconds) lubridate::seconds_to_period(seconds)
  x <- c(216, 108, 200, 431)
  expect_equal(coef(mle_normal(period(x)))[["mean"]], mean(x))
  expect_equal(coef(mle_normal(lubridate::dseconds(x)))[["mean"]], mean(x))
  expect_equal(
    coef(mle_exponential(period(x), truncation = period(c(90, 1e6)))), c(rate = 1 / mean(x - 90))
  )
  expect_equal(
    coef(mle_normal(x, fixed = list(mean = period(200)))), c(sd = sqrt(mean((x - 200)^2)))
  )
  expect_equal(coef(mle_normal(1:4, weights = period(x)))[["mean"]], weighted.mean(1:4, x))
  expect_equal(
    coef(mle_gamma(data.frame(left = period(x), right = period(x + 70)))),
    coef(mle_gamma(data.frame(left = x, right = x + 70)))
  )
  d <- distribution("exponential", rate = 0.01)
  expect_equal(cdf(d, period(x)), pexp(x, 0.01))
  expect_equal(joint_density(d, period(x)), prod(dexp(x, 0.01)))
  expect_equal(mle_by(1:4, period(c(60, 60, 120, 120)), "poisson")$lambda, c(1.5, 3.5))
  expect_equal(mle_mvnormal(data.frame(a = period(x), b = 1:4))$mean, c(a = mean(x), b = 2.5))
  skip_if_not_installed("survival")
  refused(mle_weibull(survival::Surv(period(x), c(1, 1, 0, 1))), "Period")
})

test_that("what is.na() calls missing is missing, in every argument", {
  skip_if_not_installed("haven")
  coded <- function(x) haven::labelled_spss(x, na_values = 999)
  x <- c(2, 3, 7, 999)
  refused(mle_exponential(coded(x)), "missing value.*position 4")
  expect_equal(coef(mle_exponential(coded(x), na.rm = TRUE)), c(rate = 1 / 4))
  expect_equal(nobs(mle_poisson(1:4, weights = coded(x), na.rm = TRUE)), 12)
  expect_equal(coef(mle_binomial(rep(1, 4), size = coded(x), na.rm = TRUE)), c(prob = 1 / 4))
  expect_equal(density(distribution("poisson", lambda = 3), coded(x)), dpois(c(2, 3, 7, NA), 3))
  columns <- data.frame(a = coded(x), b = c(1, 5, 3, 3))
  expect_equal(mle_by(columns, family = "poisson", na.rm = TRUE)$lambda, c(4, 3))
  expect_equal(mle_mvnormal(columns, na.rm = TRUE)$mean, c(a = 4, b = 3))
  refused(mle_by(1:4, coded(x), "poisson"), "missing label")
  skip_if_not_installed("survival")
  life <- survival::Surv(coded(x), c(1, 1, 0, 0))
  expect_equal(coef(mle_exponential(life, na.rm = TRUE)), c(rate = 2 / 12))
})

test_that("spans of time are converted to the unit of the data", {
  x <- c(2, 3, 7)
  fit <- mle_exponential(days(x), truncation = hours(c(24, Inf)))
  expect_equal(coef(fit), c(rate = 1 / 3))
  expect_equal(predict(fit, hours(48), "cdf"), pexp(2, 1 / 3))
  expect_equal(density(distribution(fit), hours(48)), dexp(2, 1 / 3))
  expect_equal(coef(update(fit, x = hours(24 * x))), c(rate = 1 / 72))
  expect_equal(coef(mle_exponential(data.frame(left = days(x), right = hours(24 * x))))[[1]], 1 / 4)
  by_row <- data.frame(lower = hours(c(24, 24, 96)), upper = Inf)
  expect_equal(coef(mle_exponential(days(x), truncation = by_row)), c(rate = 1 / 2))
  table <- mle_by(data.frame(a = days(x)), family = "exponential", truncation = hours(c(24, Inf)))
  expect_equal(table$rate, 1 / 3)
  mixed <- data.frame(a = days(x), b = hours(x))
  expect_equal(mle_by(mixed, family = "exponential")$rate, c(1, 1) / 4)
  refused(mle_by(mixed, family = "exponential", truncation = hours(c(1, Inf))), "different units")
  refused(update(mle_normal(days(x), fixed = list(sd = 1)), x = hours(x)), "`fixed` again")
  skip_if_not_installed("survival")
  life <- survival::Surv(days(x), c(1, 1, 0))
  expect_equal(coef(mle_exponential(life, truncation = hours(c(24, Inf)))), c(rate = 2 / 9))
})

test_that("the units package's units are converted, or refused", {
  skip_if_not_installed("units")
  of <- function(x, unit) units::set_units(x, unit, mode = "standard")
  fit <- mle_normal(of(ten_heights, "cm"), truncation = of(c(1.65, Inf), "m"))
  expect_equal(coef(fit), coef(mle_normal(ten_heights, truncation = c(165, Inf))))
  expect_equal(cdf(fit, of(1.7, "m")), pnorm(170, coef(fit)[[1]], coef(fit)[[2]]))
  known <- mle_normal(of(ten_heights, "cm"), fixed = list(mean = of(1.7, "m")))
  expect_equal(coef(known), c(sd = sqrt(mean((ten_heights - 170)^2))))
  expect_equal(likelihood(known)(sd = of(50, "mm")), prod(dnorm(ten_heights, 170, 5)))
  refused(predict(fit, of(70, "kg")), "unit kg.*unit cm")
  d <- distribution("normal", mean = of(1.7, "m"), sd = of(5, "cm"))
  expect_equal(cdf(d, of(1750, "mm")), pnorm(1))
  expect_equal(cdf(distribution("exponential", rate = of(2, "1/d")), hours(12)), pexp(1))
  expect_equal(coef(mle_exponential(of(c(2, 6), "d"), truncation = hours(c(24, Inf))))[[1]], 1 / 3)
  refused(distribution("normal", mean = of(20, "degC"), sd = of(2, "K")), "unit K")
})

test_that("a grouped data frame keeps its groups", {
  skip_if_not_installed("dplyr")
  grouped <- dplyr::group_by(warpbreaks, wool, tension)
  table <- mle_by(grouped, family = "poisson")
  means <- aggregate(breaks ~ tension + wool, warpbreaks, mean)
  expect_equal(table[c("wool", "tension", "lambda")], means[c(2, 1, 3)], ignore_attr = TRUE)
  refused(mle_by(grouped, warpbreaks$wool, "poisson"), "grouped already")
  refused(mle_by(dplyr::group_by(mtcars, cyl), family = "normal"), "10 columns")
  refused(mle_poisson(grouped), "mle_by")
  refused(mle_mvnormal(dplyr::group_by(mtcars[1:3], cyl)), "ungroup")
})

test_that("update() keeps delayed entry apart from truncation", {
  skip_if_not_installed("survival")
  spells <- survival::Surv(c(0, 1, 4, 2), c(5, 6, 9, 8), c(1, 0, 1, 1))
  fit <- mle_exponential(spells)
  later <- update(fit, truncation = c(3, Inf))
  expect_equal(coef(later), c(rate = 3 / 15))
  expect_equal(coef(update(later)), c(rate = 3 / 15))
  expect_equal(coef(update(later, truncation = NULL)), c(rate = 3 / 21))
  expect_equal(coef(update(later, x = c(4, 8))), c(rate = 1 / 3))
  expect_equal(coef(update(fit, x = spells[1:2])), c(rate = 1 / 10))
  expect_equal(coef(update(fit, family = "geometric")), coef(mle_geometric(spells)))
  fit$model$entry <- NULL # as version 0.1.0 saved it
  expect_equal(coef(update(fit, truncation = c(3, Inf))), c(rate = 3 / 15))
})

test_that("update() takes a multivariate fit", {
  expect_equal(update(mle_mvnormal(cars), x = cars[1:9, ])$mean, colMeans(cars[1:9, ]))
})

test_that("a number of trials or of draws may be off by rounding error", {
  d <- distribution("binomial", size = 0.29 * 100, prob = 0.5)
  expect_equal(density(d, 29), 0.5^29)
  expect_length(simulate(d, 0.29 * 100), 29)
  refused(distribution("binomial", size = 29.001, prob = 0.5), "whole")
})

test_that("counts may be off by rounding error, as in stats", {
  at <- c(outer(c(0, 1, 29), c(0, -1e-9, 1e-9, -1e-4, 1e-4), `+`))
  peers <- list(
    binom = list(size = 100, prob = 0.3), pois = list(lambda = 9), geom = list(prob = 0.1)
  )
  for (name in names(peers)) {
    d <- do.call(distribution, c(name, peers[[name]]))
    arguments <- c(list(at), peers[[name]])
    peer <- function(prefix) suppressWarnings(do.call(paste0(prefix, name), arguments))
    expect_equal(density(d, at, log = TRUE), log(peer("d")))
    expect_equal(log(cdf(d, at)), log(peer("p")))
  }
  x <- c(7, 29, 57, 58)
  near <- x / 100 * 100
  expect_equal(coef(mle_poisson(near)), c(lambda = mean(x)))
  expect_equal(mle_by(near, c(1, 1, 2, 2), "poisson")$lambda, c(18, 57.5))
  fit <- mle_binomial(near, size = near[4], truncation = c(near[1], Inf))
  exact <- mle_binomial(x, size = 58, truncation = c(7, Inf))
  for (f in c(coef, confint, predict, function(fit) simulate(fit, seed = 1))) {
    expect_equal(f(fit), f(exact))
  }
  expect_equal(coef(mle_binomial(c(1, 9, 57, 3), size = near)), c(prob = 70 / sum(x)))
  expect_equal(
    coef(mle_poisson(data.frame(left = near, right = c(near[1:3], NA)))),
    coef(mle_poisson(data.frame(left = x, right = c(x[1:3], NA))))
  )
})

test_that("the columns of a multivariate fit keep their own units", {
  x <- data.frame(wait = days(c(2, 3, 7, 4)), stay = hours(c(1, 5, 3, 3)))
  fit <- mle_mvnormal(x)
  new <- data.frame(stay = days(1 / 8), wait = hours(96))
  expect_equal(density(fit, new), 1 / (2 * pi * sqrt(det(fit$sigma))))
  expect_equal(update(fit)$mean, c(wait = 4, stay = 3))
})

test_that("the limits and priors of integrals are converted to the data's unit, or refused", {
  skip_if_not_installed("units")
  metres <- function(x) units::set_units(x, "m")
  heights <- units::set_units(ten_heights, "cm")
  L <- likelihood(heights, "normal", fixed = list(sd = 5))
  above <- integrate_likelihood(L, lower = list(mean = metres(1.72)))$value
  expect_equal(above / integrate_likelihood(L)$value, pnorm(173.3, 172, 5 / sqrt(10)))
  prior <- list(mean = distribution("normal", mean = metres(1.7), sd = metres(0.1)))
  expect_error(integrate_likelihood(L, prior = prior), "unit m", class = "yudo_error_input")

  mass <- units::set_units(precip[1:10], "kg")
  d <- distribution(mle_mvnormal(data.frame(height = heights, mass = mass)))
  found <- integrate_density(d, lower = list(mass = -Inf, height = metres(1.7)))
  expect_equal(found$value, pnorm(173.3, 170, sqrt(22.41)))
  expect_error(integrate_density(d, lower = metres(1.7)), "unit m", class = "yudo_error_input")
})

test_that("the limits of a sum, and weights that are resampled, may be nearly whole", {
  d <- distribution("poisson", lambda = 20)
  found <- integrate_density(d, lower = 0.07 * 100, upper = 0.29 * 100)
  expect_equal(found$value, sum(dpois(7:29, 20)))
  fit <- mle_normal(1:3, weights = c(0.29, 0.57, 0.14) * 100)
  expect_identical(nrow(simulate(fit, seed = 1)), 100L)
  exact <- mle_normal(1:3, weights = c(29, 57, 14))
  expect_equal(vcov(mle_boot(fit, 20, seed = 1)), vcov(mle_boot(exact, 20, seed = 1)))
})
