# A seeded study of how often the 95% intervals cover the truth, and how often the tests reject a
# true model at 5%. The first argument is the number of samples for each row.

source("bench/timing.R")
source("tests/testthat/helper-families.R")
options(yudo.threads = 2)
samples <- as.numeric(c(commandArgs(TRUE), 1000)[1])
n <- 100

# Each gives the arguments of mle_fit() for a sample from the law.
designs <- list(
  complete = function(law) list(x = simulate(law, n)),
  `right-censored` = function(law) {
    x <- simulate(law, n)
    limit <- quantile(law, runif(n, 0.3, 1))
    list(x = data.frame(left = pmin(x, limit), right = ifelse(x > limit, Inf, x)))
  },
  `below a detection limit` = function(law) {
    x <- simulate(law, n)
    limit <- quantile(law, 0.3)
    list(x = data.frame(left = ifelse(x < limit, -Inf, x), right = pmax(x, limit)))
  },
  `in classes` = function(law) {
    breaks <- c(-Inf, quantile(law, 1:7 / 8), Inf)
    classes <- data.frame(left = breaks[-9], right = breaks[-1])
    list(x = classes, weights = rmultinom(1, n, rep(1, 8)))
  },
  truncated = function(law) {
    x <- simulate(law, 3 * n)
    limit <- quantile(law, 0.2)
    list(x = x[x >= limit][seq_len(n)], truncation = c(limit, Inf))
  }
)

cases <- rbind(
  data.frame(family = names(example_parameters), design = "complete"),
  data.frame(
    family = c("weibull", "poisson", "lognormal", "gamma", "lognormal", "negative_binomial"),
    design = names(designs)[c(2, 2, 3, 4, 5, 5)]
  )
)

covers <- function(lower, upper, truth) lower <= truth & truth <= upper

# For one sample: whether each interval covers, and whether each test rejects.
outcomes <- function(family, design) {
  law <- example_distribution(family)
  fit <- do.call(mle_fit, c(designs[[design]](law), family = family, size = example_size(family)))
  limits <- confint(fit)
  level <- quantile_interval(fit, 0.99)
  # With 39 replicates, p is 0.05 or less when the data are among the furthest 2 of 40.
  rejects <- function(statistic) gof_test(fit, 39, statistic)$p.value <= 0.05
  c(
    covers(limits[, 1], limits[, 2], law$parameters),
    covers(level$lower, level$upper, quantile(law, 0.99)),
    vapply(c("ad", "ks", "cvm"), rejects, TRUE)
  )
}

percent <- function(share) sprintf("%.1f", 100 * share)

study <- function(family, design) {
  set.seed(1)
  runs <- replicate(samples, simplify = FALSE, {
    tryCatch(outcomes(family, design), yudo_error = function(e) NULL)
  })
  shares <- percent(colMeans(do.call(rbind, runs)))
  last <- utils::tail(shares, 4)
  data.frame(
    family, data = design, parameters = toString(utils::head(shares, -4)),
    `0.99 quantile` = last[1], AD = last[2], KS = last[3], CvM = last[4],
    errors = sum(lengths(runs) == 0), check.names = FALSE
  )
}

cat(samples, "samples of", n, "values: coverage and rejections, in per cent.\n\n")
print_table(do.call(rbind, Map(study, cases$family, cases$design)))

cat("Rejections by anova() at 5%, in per cent.\n\n")
pairs <- data.frame(
  true = c("exponential", "gumbel", "poisson", "poisson", "binomial"),
  larger = c("weibull", "gev", "negative_binomial", "zero_inflated_poisson", "beta_binomial")
)
pairs$rejected <- mapply(pairs$true, pairs$larger, FUN = function(true, larger) {
  set.seed(1)
  percent(mean(replicate(samples, {
    fit <- mle_fit(simulate(example_distribution(true), n), true, size = example_size(true))
    anova(fit, update(fit, family = larger))[["Pr(>Chisq)"]][2] <= 0.05
  })))
})
print_table(pairs)
