# The search for the maximum of a user's model, from starts that are poor or misleading.

two_normals <- function(start) {
  custom_family(
    "two", function(x, p, m1, m2, s1, s2) p * dnorm(x, m1, s1) + (1 - p) * dnorm(x, m2, s2),
    start = setNames(start, c("p", "m1", "m2", "s1", "s2")),
    lower = c(p = 0, s1 = 0, s2 = 0), upper = c(p = 1)
  )
}

# The log-likelihood and means of a normal mixture by the EM algorithm, from its means.
by_em <- function(x, means) {
  share <- rep(1 / length(means), length(means))
  sds <- rep(3, length(means))
  for (step in 1:300) {
    parts <- mapply(function(p, m, s) p * dnorm(x, m, s), share, means, sds)
    members <- parts / rowSums(parts)
    share <- colMeans(members)
    means <- colSums(members * x) / colSums(members)
    sds <- sqrt(colSums(members * outer(x, means, "-")^2) / colSums(members))
  }
  list(loglik = sum(log(rowSums(parts))), means = means)
}

test_that("a poor start is not taken for a missing maximum", {
  expected <- by_em(faithful$waiting, c(55, 80))
  starts <- list(
    c(0.5, 2, 4, 1, 1), c(0.5, 0, 0, 1, 1), c(0.5, 43, 90, 0.01, 5), c(0.9, 60, 200, 1, 1)
  )
  for (start in starts) {
    fit <- mle_fit(faithful$waiting, two_normals(start))
    expect_equal(fit$loglik, expected$loglik)
    expect_equal(sort(unname(coef(fit)[c("m1", "m2")])), expected$means, tolerance = 1e-6)
  }
})

test_that("a family may have eight parameters", {
  x <- qnorm(ppoints(40), rep(c(20, 35, 55), each = 40), rep(2:4, each = 40))
  three <- custom_family(
    "three", function(x, p, r, m1, m2, m3, s1, s2, s3) {
      p * dnorm(x, m1, s1) + (1 - p) * (r * dnorm(x, m2, s2) + (1 - r) * dnorm(x, m3, s3))
    },
    start = c(p = 0.3, r = 0.5, m1 = 1, m2 = 2, m3 = 3, s1 = 1, s2 = 1, s3 = 1),
    lower = c(p = 0, r = 0, s1 = 0, s2 = 0, s3 = 0), upper = c(p = 1, r = 1)
  )
  expect_equal(mle_fit(x, three)$loglik, by_em(x, c(20, 35, 55))$loglik)
})

test_that("a likelihood of five parameters has the profile interval of a linear model", {
  x <- cbind(1, as.matrix(stackloss[1:3]))
  y <- stackloss$stack.loss
  loglik <- function(b) sum(dnorm(y, x %*% b[1:4], b[5], log = TRUE))
  fit <- fit_vector(loglik, c(0, 0, 0, 0, 1), lower = c(b5 = 0))
  exact <- coef(summary(lm(stack.loss ~ ., stackloss)))["Air.Flow", ]
  t <- sqrt(17 * expm1(qchisq(0.95, 1) / 21))
  limits <- exact[[1]] + c(-t, t) * exact[[2]]
  expect_equal(c(confint(fit, "b2", method = "profile")), limits, tolerance = 1e-6)
})

test_that("a start on a lesser mode leads to the higher one", {
  for (gap in c(0, 40)) {
    x <- c(-3.1, -2.9, -3.05, gap + c(2, 2.2, 1.9, 2.1))
    loglik <- function(m) sum(dcauchy(x, m, log = TRUE))
    expected <- optimize(loglik, gap + c(0, 4), maximum = TRUE, tol = 1e-9)$maximum
    expect_equal(coef(fit_vector(loglik, -3))[[1]], expected, tolerance = 1e-6)
  }
  fussy <- function(m) if (abs(m) > 1) stop("too far") else -(m - 0.5)^2
  expect_equal(coef(fit_vector(fussy, 0.4))[[1]], 0.5)
})

test_that("a flat-topped maximum is a maximum, with no standard errors", {
  x <- c(0.1, 0.3, 0.4, 0.6, 0.7, 0.9, 1.2, 1.5, 2.1, 4.8)
  for (unit in c(1, 1e4)) {
    folded <- custom_family(
      "folded", function(x, mu, s) dnorm(x, mu, s) + dnorm(x, -mu, s),
      start = unit * c(mu = 1.2, s = 1.4), lower = c(s = 0), support = c(0, Inf)
    )
    fit <- mle_fit(unit * x, folded)
    expect_equal(coef(fit)[["s"]], unit * sqrt(mean(x^2)), tolerance = 1e-5)
    expect_true(all(is.na(vcov(fit))))
  }
  quartic <- fit_vector(function(b) -(b[1] - 3)^4 - (b[2] - b[1]^2)^2, 0:1)
  expect_equal(unname(coef(quartic)), c(3, 9), tolerance = 1e-3)
  limits <- 3 + c(-1, 1) * (qchisq(0.95, 1) / 2)^0.25
  expect_equal(c(confint(quartic, "b1", method = "profile")), limits, tolerance = 1e-6)
})

test_that("a plateau and a closed ridge do not identify their parameters", {
  plateau <- function(b) -max(abs(b) - 1, 0)^2
  expect_error(fit_vector(plateau, 5), "cannot identify", class = "yudo_error_no_mle")
  ring <- function(b) -(sum(b^2) - 4)^2
  expect_error(fit_vector(ring, c(5, 1)), "cannot identify", class = "yudo_error_no_mle")
})

test_that("a straight ridge is not taken for a flat top", {
  one_sum <- function(a, b, sd = 10) sum(dnorm(precip, a + b, sd, log = TRUE))
  for (start in list(c(a = 1, b = 1), c(a = 1, b = 1, sd = 1), c(a = 20, b = -3))) {
    L <- custom_likelihood(one_sum, start, lower = if (length(start) == 3) c(sd = 0))
    expect_error(mle_fit(L), "identify", class = "yudo_error_no_mle")
  }
})

test_that("a narrow peak between two bounds is not reported as a missing maximum", {
  wave <- withr::with_seed(1, sin(1.3 * 1:40) + rnorm(40, 0, 0.3))
  loglik <- function(w, sd) sum(dnorm(wave, sin(w * 1:40), sd, log = TRUE))
  fit <- mle_fit(custom_likelihood(loglik, c(w = 0.5, sd = 1), lower = 0, upper = c(w = 3)))
  best <- optimize(loglik, c(1.25, 1.35), sd = 1, maximum = TRUE, tol = 1e-9)$maximum
  expect_equal(coef(fit)[["w"]], best, tolerance = 1e-6)
})

test_that("groups and bootstrap replicates are scanned for a higher mode too", {
  x <- c(-3.1, -2.9, -3.05, 2, 2.2, 1.9, 2.1)
  family <- custom_family("shifted", function(x, m) dcauchy(x, m), start = c(m = -3))
  loglik <- function(m) sum(dcauchy(x, m, log = TRUE))
  best <- optimize(loglik, c(0, 4), maximum = TRUE, tol = 1e-9)$maximum
  expect_equal(mle_by(cbind(x, x), family = family)$m, c(best, best), tolerance = 1e-6)
  # A replicate's highest mode is at the cluster that has most of its values.
  replicates <- mle_boot(mle_fit(x, family), 200, type = "nonparametric", seed = 1)
  share <- mean(as.data.frame(replicates)$m < 0)
  expect_lt(abs(share - pbinom(3, 7, 3 / 7, lower.tail = FALSE)), 0.1)
})

test_that("a higher mode is found thousands of standard errors away", {
  for (case in list(c(n = 3, gap = 1e4), c(n = 300, gap = 50), c(n = 3000, gap = -2000))) {
    x <- c(qnorm(ppoints(case[["n"]])), qnorm(ppoints(2 * case[["n"]]), case[["gap"]]))
    loglik <- function(m) sum(dcauchy(x, m, log = TRUE))
    expected <- optimize(loglik, case[["gap"]] + c(-2, 2), maximum = TRUE, tol = 1e-9)$objective
    expect_equal(fit_vector(loglik, 0)$loglik, expected)
  }
})

test_that("a ridge that rises until it is too narrow for doubles is no flat top", {
  skip_on_cran()
  tied <- function(b) sum(dgamma(c(3, 3), b[1], b[2], log = TRUE))
  for (start in list(c(1, 2), c(0.01, 500))) {
    expect_error(fit_vector(tied, start, lower = 0), "without bound", class = "yudo_error_no_mle")
  }
})

test_that("a point of the region on a pole moves no limit, wherever zero is", {
  x <- c(17, 20, 20, 23, 25, 25, 32, 33, 36, 36, 37, 40, 41, 43, 45)
  x <- c(x, 51, 51, 56, 59, 61, 64, 65, 67, 68, 68, 70, 79, 83, 87, 93)
  profile_at <- function(shape) {
    at <- function(from) {
      sum(dweibull(x - from, shape, mean((x - from)^shape)^(1 / shape), log = TRUE))
    }
    optimize(at, c(-100, 17), maximum = TRUE, tol = 1e-10)$objective
  }
  density <- function(x, shape, scale, from, log) dweibull(x - from, shape, scale, log)
  for (shift in c(0, 1000, -500)) {
    start <- c(shape = 1.5, scale = 50, from = shift)
    moved <- custom_family("moved", density, start = start, lower = c(shape = 0, scale = 0))
    fit <- mle_fit(x + shift, moved)
    drop <- fit$loglik - profile_at(plain_confint(fit, "shape")[1])
    expect_equal(drop, qchisq(0.95, 1) / 2, tolerance = 1e-5)
  }
})
