# How time grows from a million values to ten million, and the memory that the larger call adds.

source("bench/timing.R")
set.seed(1)
grDevices::pdf(NULL)

data_of_size <- function(n) {
  x <- rgamma(n, 2)
  censored <- data.frame(left = x, right = ifelse(runif(n) < 0.3, Inf, x))
  list2env(list(
    n = n, x = x, censored = censored, counts = rpois(n, 4), gappy = replace(x, 3, NA),
    p = runif(n), labels = sample(n / 100, n, TRUE), rows = matrix(x, ncol = 5),
    law = distribution("weibull", shape = 2, scale = 1), L = likelihood(x, "loglogistic"),
    fit = mle_weibull(x), censored_fit = mle_weibull(censored), extreme_fit = mle_gev(x)
  ))
}

iterative <- c("logistic", "cauchy", "t", "gumbel", "gev", "gpd", "weibull", "loglogistic", "lomax")
fit_to_x <- function(family) call(paste0("mle_", family), quote(x))
calls <- c(
  lapply(c("normal", "gamma", "laplace", iterative), fit_to_x),
  alist(
    mle_negative_binomial(counts), mle_normal(gappy, na.rm = TRUE), mle_weibull(censored),
    mle_by(x, labels, "gamma"), mle_mvnormal(rows), density(law, x), cdf(law, x), quantile(law, p),
    simulate(law, n), joint_density(law, x), L(shape = 1, scale = 2), confint(fit), residuals(fit),
    simulate(fit), mle_boot(fit, 2), mle_boot(fit, 2, type = "nonparametric"),
    mle_boot(censored_fit, 2), gof_test(fit, 2), gof_test(censored_fit, 2), plot(censored_fit),
    confidence_region(extreme_fit)
  )
)

small <- data_of_size(scaled(1e6))
large <- data_of_size(scaled(1e7))
print_table(do.call(rbind, lapply(calls, function(call) {
  seconds <- time_quoted(list(call), small, 0.1)
  # A slow call is made once, for its time and its memory together.
  added <- bytes_added(seconds[2] <- system.time(eval(call, large), FALSE)[["elapsed"]])
  if (seconds[2] < 0.5) seconds[2] <- time_quoted(list(call), large, 0.1)
  data.frame(
    call = paste0("`", deparse1(call), "`"), `n = 1e6` = format_seconds(seconds[1]),
    `n = 1e7` = format_seconds(seconds[2]), growth = seconds[2] / seconds[1],
    `bytes added per value` = round(added / 1e7), check.names = FALSE
  )
})))
