# Seeded studies of how often intervals miss the truth, and how often tests reject a true model.
#   Rscript bench/coverage.R [samples] [study] [families] [seconds]
# The studies are small, censored, regression, others, wrapped, large, bootstrap, tests and cost; by
# default all are run. `families` is a regular expression. A row stops early after so many seconds
# of CPU time.

source("bench/timing.R")
source("tests/testthat/helper-families.R")
source("bench/coverage-designs.R")
options(yudo.threads = 1)
arguments <- commandArgs(TRUE)[1:4]
samples <- if (is.na(arguments[1])) 1000 else as.numeric(arguments[1])
seconds <- if (is.na(arguments[4])) Inf else as.numeric(arguments[4])
chosen <- function(families) families[is.na(arguments[3]) | grepl(arguments[3], families)]

percent <- function(share) sprintf("%.1f", 100 * share)
span <- function(shares) paste(unique(percent(range(shares))), collapse = " to ")

# The mean of `measure()` over the samples, with their number, how many had no maximum, and how
# many gave any other error.
average <- function(measure) {
  set.seed(1)
  deadline <- proc.time()[["user.self"]] + seconds
  runs <- list()
  unfitted <- 0
  leave_out <- function(e) {
    if (inherits(e, "yudo_error_no_mle")) {
      unfitted <<- unfitted + 1
    } else {
      message("Sample ", length(runs) + 1, ": ", conditionMessage(e))
    }
    NULL
  }
  while (length(runs) < samples && proc.time()[["user.self"]] < deadline) {
    runs[length(runs) + 1] <- list(tryCatch(measure(), yudo_error = leave_out))
  }
  kept <- runs[lengths(runs) > 0]
  errors <- length(runs) - length(kept) - unfitted
  counts <- list(samples = length(runs), unfitted = unfitted, errors = errors)
  list(shares = Reduce(`+`, kept) / length(kept), counts = counts)
}

# A row for each interval, and a column for each side on which the truth can lie outside it.
misses <- function(limits, truth) {
  if (is.data.frame(limits)) limits <- cbind(limits$lower, limits$upper)
  cbind(below = truth < limits[, 1], above = truth > limits[, 2])
}

# For the parameters, two quantiles, and the mean if it is finite.
misses_of_fit <- function(fit, law, with_mean, ...) {
  probs <- c(0.1, if ("cure" %in% names(law$parameters)) 0.5 else 0.9)
  rbind(
    misses(confint(fit, ...), law$parameters),
    misses(quantile_interval(fit, probs, ...), quantile(law, probs)),
    if (with_mean) misses(mean_interval(fit, ...), mean(law))
  )
}

# `draw()` gives a fit, and `measure(fit, ...)` the misses of its intervals.
by_side <- function(family, data, draw, measure, with_profile = TRUE) {
  found <- average(function() {
    fit <- draw()
    plain <- if (with_profile) measure(fit, level = 0.9, method = "profile")
    cbind(measure(fit, level = 0.9), plain)
  })
  shares <- found$shares
  row <- data.frame(family, data, below = span(shares[, 1]), above = span(shares[, 2]))
  if (with_profile) row$`plain profile` <- span(shares[, 3:4])
  cbind(row, found$counts)
}

plain_by_side <- function(family, design, n, with_profile = FALSE) {
  law <- law_called(family)
  with_mean <- family != "von_mises" && is.finite(mean(law))
  measure <- function(fit, ...) misses_of_fit(fit, law, with_mean, ...)
  by_side(family, design, function() fit_sample(family, design, n), measure, with_profile)
}

print_rows <- function(heading, rows) {
  cat(heading, "In per cent.\n\n")
  print_table(do.call(rbind, rows))
}

smooth <- c(
  "normal", "lognormal", "logistic", "loglogistic", "gumbel", "weibull", "exponential", "gamma",
  "beta", "inverse_gaussian"
)

studies <- list(
  small = function() {
    rows <- lapply(chosen(smooth), plain_by_side, "complete", 8, TRUE)
    print_rows("Misses of each side of a 90% interval, from 8 values.", rows)
  },
  censored = function() {
    rows <- c(
      lapply(chosen(smooth), plain_by_side, "stopped at the 8th failure", 20),
      lapply(chosen(smooth), plain_by_side, "right-censored", 12),
      lapply(chosen(smooth), plain_by_side, "stopped at a fixed time", 20)
    )
    print_rows("Misses of each side of a 90% interval, from about 8 failures.", rows)
  },
  regression = function() {
    rows <- lapply(chosen(names(regressions)), function(family) {
      model <- regression_design(family, samples)
      by_side(family, "15 rows", model$draw, function(fit, ...) {
        rbind(
          misses(confint(fit, ...), model$coefficients),
          misses(quantile_interval(fit, 0.1, ..., newdata = model$new), quantile(model$law, 0.1)),
          misses(mean_interval(fit, ..., newdata = model$new), mean(model$law))
        )
      })
    })
    print_rows("Misses of each side of a 90% interval, with 4 coefficients.", rows)
  },
  others = function() {
    families <- chosen(setdiff(names(example_parameters), smooth))
    rows <- lapply(families, plain_by_side, "complete", 30)
    print_rows("Misses of each side of a 90% interval, from 30 values.", rows)
  },
  wrapped = function() {
    rows <- lapply(chosen(names(wrapped_laws)), function(family) {
      plain_by_side(family, if (startsWith(family, "cure")) "followed up" else "complete", 30)
    })
    print_rows("Misses of each side of a 90% interval, from 30 values.", rows)
  },
  large = function() print_rows("Coverage of 95% intervals, from 100 values.", each_case(coverage)),
  bootstrap = function() {
    rows <- lapply(chosen(c("normal", "gamma", "weibull", "uniform", "pareto")), boot_coverage)
    print_rows("Coverage of 95% intervals by the bootstrap, from 10 values.", rows)
  },
  tests = function() {
    print_rows("Rejections at 5% by gof_test(), from 100 values.", each_case(rejections))
    print_rows("Rejections at 5% by anova().", Map(anova_rejections, nested$true, nested$larger))
  },
  cost = function() {
    cat("The CPU time of adjusted intervals over that of plain ones: confint(), and a mean.\n\n")
    print_table(do.call(rbind, lapply(chosen(names(costed)), cost_by_size)))
  }
)

# The least of three batches, in CPU seconds for each call.
cpu_time <- function(call) {
  now <- function() sum(proc.time()[1:2])
  min(replicate(3, {
    start <- now()
    calls <- 0
    while (now() < start + 0.025) calls <- calls + !is.null(call())
    (now() - start) / calls
  }))
}

cost_by_size <- function(model) {
  set.seed(1)
  sizes <- c(30, 300, 15000, 50000)
  ratios <- vapply(sizes, function(n) {
    fit <- costed[[model]](n)
    new <- if (inherits(fit, "yudo_regression")) covariates(1)
    calls <- list(
      function(method) confint(fit, method = method),
      function(method) mean_interval(fit, newdata = new, method = method)
    )
    toString(vapply(calls, function(call) {
      sprintf("%.1f", cpu_time(function() call("adjusted")) / cpu_time(function() call("profile")))
    }, ""))
  }, "")
  data.frame(model, t(stats::setNames(ratios, sizes)), check.names = FALSE)
}

each_case <- function(study) {
  cases <- cases[cases$family %in% chosen(cases$family), ]
  Map(study, cases$family, cases$design)
}

coverage <- function(family, design) {
  law <- example_distribution(family)
  found <- average(function() {
    fit <- fit_sample(family, design, 100)
    vapply(c("adjusted", "profile"), function(method) {
      1 - rowSums(rbind(
        misses(confint(fit, method = method), law$parameters),
        misses(quantile_interval(fit, 0.99, method = method), quantile(law, 0.99))
      ))
    }, numeric(length(law$parameters) + 1))
  })
  shares <- apply(found$shares, 2, function(column) toString(percent(column)))
  data.frame(family, data = design, t(shares), found$counts)
}

boot_coverage <- function(family) {
  truth <- example_distribution(family)$parameters
  found <- average(function() {
    boot <- mle_boot(fit_sample(family, "complete", 10), 199)
    vapply(c("adjusted", "percentile"), function(method) {
      1 - rowSums(misses(suppressMessages(confint(boot, method = method)), truth))
    }, truth)
  })
  shares <- apply(found$shares, 2, function(column) toString(percent(column)))
  data.frame(family, t(shares), found$counts)
}

# With 39 replicates, p is 0.05 or less when the data are among the furthest 2 of 40.
rejections <- function(family, design) {
  found <- average(function() {
    fit <- fit_sample(family, design, 100)
    rejects <- function(statistic) gof_test(fit, 39, statistic)$p.value <= 0.05
    vapply(c(AD = "ad", KS = "ks", CvM = "cvm"), rejects, TRUE)
  })
  data.frame(family, data = design, lapply(found$shares, percent), found$counts)
}

anova_rejections <- function(true, larger) {
  found <- average(function() {
    fit <- fit_sample(true, "complete", 100)
    anova(fit, update(fit, family = larger))[["Pr(>Chisq)"]][2] <= 0.05
  })
  data.frame(true, larger, rejected = percent(found$shares), found$counts)
}

for (study in if (is.na(arguments[2])) names(studies) else arguments[2]) studies[[study]]()
