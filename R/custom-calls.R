# The core reaches users' functions through these. Each function is stored as a list: the function
# `f`, and whether it takes each of the flags `log`, `lower.tail` and `log.p`.

# Calls the function that plays `role`, which must give `count` numbers. Its warnings are dropped,
# because a search tries points at which "NaNs produced" is no news.
call_custom <- function(spec, role, theta, count, x = NULL, flags = NULL) {
  names(theta) <- spec$parameters
  result <- withCallingHandlers(
    do.call(spec[[role]]$f, c(x, as.vector(theta, "list"), flags)),
    warning = function(w) tryInvokeRestart("muffleWarning"),
    error = function(e) {
      if (is_time_limit(e)) return()
      signalCondition(structure(list(), class = c("yudo_function_failed", "condition")))
      abort_input("`", role, "` failed at ", format_point(theta), ": ", conditionMessage(e))
    }
  )
  if (is.double(result) && length(result) == count && !is.object(result)) return(result)
  check_custom_result(result, role, theta, count)
}

check_custom_result <- function(result, role, theta, count) {
  numbers <- is.numeric(result) && !inherits(result, "integer64")
  if ((numbers || is.logical(result) && all(is.na(result))) && length(result) == count) {
    return(as.double(result))
  }
  rule <- if (role %in% c("loglik", "prior")) {
    "one number, of length 1. Add up the terms with sum()."
  } else {
    paste0("a number for each value: length ", count, ". It must be vectorised, as dgamma() is.")
  }
  abort_input(
    "The result of `", role, "` at ", format_point(theta), " is ", describe_value(result),
    if (length(result) == 1) " (length 1)", ", but must be ", rule
  )
}

# The `count` results of one of the functions below, or NaN if the user's function fails.
nan_on_error <- function(f, count, ...) {
  tryCatch(f(...), yudo_error_input = function(e) rep(NaN, count))
}

# NaN, with no warning, where the value is negative.
log_or_nan <- function(x) {
  if (!isTRUE(min(x) >= 0)) x[x < 0] <- NaN
  log(x)
}

custom_log_likelihood <- function(spec, theta) call_custom(spec, "loglik", theta, 1L)

custom_log_density <- function(spec, theta, x) {
  in_logs <- spec$density$log
  result <- call_custom(spec, "density", theta, length(x), list(x), if (in_logs) list(log = TRUE))
  if (in_logs) result else log_or_nan(result)
}

custom_log_tail <- function(spec, theta, x, lower) {
  flags <- list(lower.tail = lower, log.p = TRUE)[c(spec$cdf$lower.tail, spec$cdf$log.p)]
  result <- call_custom(spec, "cdf", theta, length(x), list(x), flags)
  if (!spec$cdf$log.p) result <- log_or_nan(result)
  # A probability may pass 1 by rounding error, but by no more.
  result[result > 1e-8] <- NaN
  pmin(result, 0)
}

# `theta` is a list of vectors, which the function may not be able to take. Then there is no result.
custom_by_row <- function(spec, theta, x, density, lower) {
  tryCatch(
    if (density) custom_log_density(spec, theta, x) else custom_log_tail(spec, theta, x, lower),
    error = function(e) if (is_time_limit(e)) stop(e) else double()
  )
}

custom_quantile <- function(spec, theta, p, lower) {
  flags <- if (spec$quantile$lower.tail) list(lower.tail = lower)
  call_custom(spec, "quantile", theta, length(p), list(p), flags)
}

# The `result` of a distribution's function at the points `asked`. A custom one may have failed.
check_computed <- function(result, d, what, asked = NULL) {
  if (!calls_r(d$family)) return(result)
  failed <- setdiff(which(is.na(result)), which(is.na(asked)))
  if (length(failed) == 0) return(result)
  abort(
    "numeric", "The ", what, " of ", format(d), " could not be computed at position ",
    failed[1], ": its functions give NaN or an impossible value.",
    if (what != "density" && is.null(d$family$cdf)) {
      paste(
        " With no `cdf`, its density must integrate to 1 over `support`. Check that it does, or",
        "give custom_family() a `cdf`."
      )
    }
  )
}

log_joint_prior <- function(spec, x) call_custom(spec, "prior", x, 1L)
