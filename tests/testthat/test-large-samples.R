test_that("fits that start from condensed rows agree with survreg()", {
  skip_if_not_installed("survival")
  withr::local_seed(1)
  n <- 6000
  x <- rweibull(n, 1.3, 2)
  limit <- rlnorm(n)
  weights <- rexp(n)
  samples <- list(
    survival::Surv(pmin(x, limit), x <= limit),
    survival::Surv(pmax(x, limit), x >= limit, type = "left"),
    survival::Surv(ifelse(x < 0.5, NA, x), ifelse(x > 4, NA, x + limit), type = "interval2")
  )
  control <- survival::survreg.control(rel.tolerance = 1e-12)
  for (y in samples) {
    for (family in c("weibull", "logistic")) {
      peer <- survival::survreg(y ~ 1, dist = family, weights = weights, control = control)
      expect_equal(mle_fit(y, family, weights = weights)$loglik, peer$loglik[1], tolerance = 1e-10)
    }
  }
})

test_that("a large censored sample ends at a limit where that is highest, and only there", {
  withr::local_seed(1)
  stopped_at <- function(x, end) data.frame(left = pmin(x, end), right = ifelse(x < end, x, Inf))
  ends <- runif(9000, 2.5, 12)
  x <- 2 / sqrt(runif(9000))
  failed <- x < ends
  shape <- sum(failed) / sum(log(pmin(x, ends) / min(x)))
  fit <- mle_generalized_gamma(stopped_at(x, ends))
  expect_identical(fit$status, "boundary")
  expect_equal(fit$loglik, sum(log(shape / x[failed])) - sum(failed))

  rows <- stopped_at(rgamma(9000, 2, 0.5), ends)
  fit <- mle_generalized_gamma(rows)
  expect_identical(fit$status, "interior")
  expect_gte(fit$loglik, mle_gamma(rows)$loglik)
})
