# What the functions that start from a fit ask of it.

# The most values that one simulated sample, or one table with a row for each, may have.
largest_sample <- 1e8

# `task` completes "... has no".
check_fit <- function(fit, task, name = "fit") {
  check_class(fit, name, "yudo_fit", "mle_fit() or an mle_<family>()")
  if (is_mvnormal(fit$model$family)) {
    abort_input(
      "`", name, "` is a multivariate normal fit, for which yudo has no ", task, ". Fit one ",
      "column with mle_normal()."
    )
  }
  if (!is_number(fit$format) || fit$format > format_version) {
    abort_input("`", name, "` was saved by a later version of yudo. Update yudo, or fit again.")
  }
  check_unchanged(fit)
}

# A user's function can read variables that have changed since the fit was made. The estimates then
# belong to another likelihood than the one that would be evaluated.
check_unchanged <- function(fit) {
  if (!calls_r(fit$model$family)) return(fit)
  now <- cpp_log_likelihood_at_estimate(fit)
  # Another machine may round each term differently, but no more than that.
  rounding <- 1e-6 + 1e-10 * sum(abs(fit$loglik), fit$nobs, na.rm = TRUE)
  if (!isTRUE(abs(now - fit$loglik) <= rounding)) {
    abort_input(
      "The model's function now gives a log-likelihood of ", format(now, digits = 10), " at the ",
      "estimates, but gave ", format(fit$loglik, digits = 10), " when it was fitted. Data or ",
      "other variables that it reads have changed since then. Restore them, or fit the model again."
    )
  }
  fit
}

# A fit that has a family and data.
check_fit_to_data <- function(fit, task, name = "fit") {
  if (!has_distribution(check_fit(fit, task, name))) {
    abort_input(
      "`", name, "` is the fit of a custom likelihood, which shows yudo neither its data nor a ",
      "distribution, so it has no ", task, ". Write the model with custom_family()."
    )
  }
  fit
}

# The fit, with weights that are whole but for rounding error made exactly so.
check_whole_weights <- function(fit, most = largest_sample) {
  weights <- check_has_rows(fit$model)$weights
  rule <- "resampling needs whole numbers, since a sample cannot have part of a row"
  if (!is.null(weights)) {
    fit$model$weights <- weights <- round_near_counts(weights)
    reject_first(weights, weights != floor(weights), "weights", rule)
    fit$nobs <- round(fit$nobs)
  }
  if (fit$nobs > most) {
    abort_input(
      "The fit has ", format_count(fit$nobs), " observations, but a new sample can have at most ",
      format_count(most), "."
    )
  }
  fit
}

check_level <- function(level, several = FALSE) {
  if (several) level <- check_doubles(level, "level")
  if (!(if (several) length(level) > 0 else is_number(level))) {
    abort_input("`level` is ", describe_value(level), ", but must be a number such as 0.95.")
  }
  rule <- "a confidence level lies between 0.001 and 1, as 0.95 does"
  reject_first(level, is.na(level) | level < 0.001 | level >= 1, "level", rule)
  as.vector(level)
}

# The distribution of a fit for one number of trials, if its family has them.
distribution_at_size <- function(fit, size) check_one_size(distribution_of_fit(fit, size))

check_one_size <- function(d) {
  if (length(d$size) > 1) {
    abort_input("The values have different numbers of trials. Say which is meant with one `size`.")
  }
  d
}
