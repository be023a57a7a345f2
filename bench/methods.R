# Every other computation, for every family. Most have no peer that does the same job in general.

source("bench/timing.R")
source("tests/testthat/helper-families.R")

calls <- alist(
  likelihood(x, family, size = size),
  do.call(score, c(L, at)),
  do.call(observed_information, c(L, at)),
  summary(fit),
  confint(fit),
  profile(fit, 1),
  confidence_region(fit, 1:2),
  function_interval(fit, first_parameter),
  quantile_interval(fit, 0.99),
  mle_boot(fit, times = 20),
  gof_test(fit, times = 19),
  residuals(fit),
  simulate(fit),
  integrate_likelihood(first_only),
  normalize_likelihood(first_only),
  integrate_density(law),
  running_total(integrate_likelihood(first_only)),
  anova(mle_fit(first_only), fit),
  mle_compare(x, size = size)
)
patience <- 5

# Seconds for each call: NA where yudo refuses it, and Inf where it takes too long.
time_family <- function(family, n) {
  x <- example_sample(family, n)
  size <- example_size(family)
  at <- example_parameters[[family]]
  L <- likelihood(x, family, size = size)
  data <- list2env(list(
    x = x, family = family, size = size, at = at, L = L, law = example_distribution(family),
    fit = tryCatch(mle_fit(L), yudo_error = function(e) NULL),
    first_parameter = as.function(c(at[1], as.name(names(at)[1]))),
    first_only = likelihood(L, fixed = at[-1])
  ))
  vapply(calls, function(call) {
    timed <- within_seconds(patience, tryCatch(
      {
        start <- proc.time()[["elapsed"]]
        eval(call, data)
        once <- proc.time()[["elapsed"]] - start
        if (once > 0.05) once else time_quoted(list(call), data, seconds = 0)
      },
      error = function(e) NA_real_
    ))
    if (is.null(timed)) Inf else timed
  }, 0)
}

describe <- function(seconds) {
  slowest <- which.max(seconds)
  worst <- if (is.finite(seconds[slowest])) format_seconds(seconds[slowest]) else "over 5 s"
  paste0(format_seconds(median(seconds, na.rm = TRUE)), "; ", worst, " (", names(slowest), ")")
}

cat("The median over the families, then the slowest. `first_only` has one free parameter.\n\n")
table <- data.frame(call = paste0("`", vapply(calls, deparse, ""), "`"))
for (n in c(10, 1e3, 1e6)) {
  seconds <- sapply(names(example_parameters), time_family, n)
  table[[paste("n =", with_commas(n))]] <- apply(seconds, 1, describe)
}
print_table(table)
