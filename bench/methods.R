# The methods of a likelihood and of a fit, for every family. Few have a peer in general.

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
  mle_boot(fit, times = 2),
  gof_test(fit, times = 1),
  residuals(fit),
  simulate(fit),
  integrate_likelihood(first_only),
  normalize_likelihood(first_only),
  integrate_density(law),
  running_total(integrate_likelihood(first_only)),
  anova(mle_fit(first_only), fit),
  mle_compare(x, size = size)
)
patience <- 2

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
  vapply(calls, time_within, 0, patience = patience, envir = data)
}

describe <- function(seconds) {
  slowest <- which.max(seconds)
  worst <- format_seconds(seconds[slowest])
  paste0(format_seconds(median(seconds, na.rm = TRUE)), "; ", worst, " (", names(slowest), ")")
}

cat("The median over the families, then the slowest. `first_only` has one free parameter.\n")
cat("A call is stopped after", patience, "s.\n\n")
chosen <- head(names(example_parameters), if (is_trial) 2 else Inf)
table <- data.frame(call = paste0("`", vapply(calls, deparse, ""), "`"))
for (n in c(10, 1e3, 1e6)) {
  seconds <- sapply(chosen, time_family, scaled(n))
  table[[paste("n =", with_commas(n))]] <- apply(seconds, 1, describe)
}
print_table(table)
