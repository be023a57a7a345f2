# Intervals from the plain profile, whose limits lie on a known cutoff.
plain_confint <- function(...) confint(..., method = "profile")
plain_quantile_interval <- function(...) quantile_interval(..., method = "profile")
plain_function_interval <- function(...) function_interval(..., method = "profile")
