# A likelihood as a function of the one or two parameters that are drawn.
# It is a list: their `names`, the `lower` and `upper` ends of their ranges and whether
# those are `closed`; the `fit`, if there is one; the `centre`, which is the maximum if `peaked`;
# `notes`; and `logs`, the log-likelihood at each row of a matrix.

plotted_likelihood <- function(model, names, profile = FALSE) {
  spec <- model_spec(model)
  drawn <- match_parameters(names, spec, "the plot")
  others <- setdiff(free_index(model), drawn$index)
  fit <- tryCatch(cpp_fit(model), yudo_error_no_mle = identity, yudo_error_numeric = identity)
  found <- inherits(fit, "yudo_fit")
  estimate <- if (found) unname(fit$estimate) else rep(NA_real_, length(spec$parameters))
  peaked <- all(is.finite(estimate[drawn$index]))
  point <- if (all(is.finite(estimate))) estimate else finite_point(model, estimate, peaked)
  shown <- stats::setNames(ifelse(peaked & is.infinite(estimate), estimate, point), spec$parameters)
  profile <- profile && length(others) > 0
  cost <- evaluation_cost(model)
  notes <- c(
    if (!found) reason_of(fit),
    if (found && fit$status == "boundary") gettextf("greatest at a boundary: %s", fit$edge),
    if (profile) gettextf("maximised over %s", toString(spec$parameters[others])),
    if (!profile && length(others) > 0) gettextf("slice at %s", format_point(shown[others], 4))
  )
  list(
    names = names, lower = spec$lower[drawn$index], upper = spec$upper[drawn$index],
    closed = spec$closed[drawn$index], fit = if (found) fit, peaked = peaked,
    centre = point[drawn$index]^drawn$power, notes = notes, profiled = profile,
    sliced = !profile && length(others) > 0, regular = spec$regular[drawn$index],
    cost = if (profile) 300 * max(cost, length(model$x), 300) else cost,
    logs = function(values) logs_at_points(model, point, drawn, values, profile)
  )
}

# The first sentence of an error, as a note.
reason_of <- function(error) {
  sub("^(.)(.*?)\\.( [A-Z].*)?$", "\\L\\1\\E\\2", conditionMessage(error), perl = TRUE)
}

# About how many densities one value of the likelihood takes.
evaluation_cost <- function(model) {
  if (!is.null(model$summary)) return(1)
  if (is.null(model$x)) 3000 else length(model$x) * if (is_censored(model)) 20 else 1
}

# Starting values stand in for estimates that do not exist. Where only a parameter that is not drawn
# is infinite, it goes far enough for the slice to pass through the maximum.
finite_point <- function(model, estimate, peaked) {
  spec <- model_spec(model)
  start <- tryCatch(cpp_start(model), yudo_error = function(e) estimate)
  usable <- is.finite(start) & start > spec$lower & start < spec$upper
  middle <- ifelse(is.finite(spec$upper), (spec$lower + spec$upper) / 2, spec$lower + 1)
  middle[!is.finite(middle)] <- c(model$x[is.finite(model$x)], 0)[1]
  start[!usable] <- middle[!usable]
  if (!is.null(model$held)) start[!is.na(model$held)] <- fixed_values(model)
  far <- peaked & is.infinite(estimate)
  start[far] <- 1e10 * pmax(1, abs(start[far])) * sign(estimate[far])
  ifelse(is.finite(estimate), estimate, start)
}

# -Inf outside the parameters' ranges, and wherever there is no value.
logs_at_points <- function(model, point, drawn, values, profile) {
  spec <- model_spec(model)
  columns <- as.list(point)
  valid <- TRUE
  for (k in seq_along(drawn$index)) {
    i <- drawn$index[k]
    v <- values[, k]
    at_end <- spec$closed[i] & (v == spec$lower[i] | v == spec$upper[i])
    valid <- valid & is.finite(v) & (v > spec$lower[i] & v < spec$upper[i] | at_end)
  }
  logs <- rep(-Inf, nrow(values))
  if (!any(valid)) return(logs)
  for (k in seq_along(drawn$index)) {
    columns[[drawn$index[k]]] <- raise(values[valid, k], 1 / drawn$power[k])
  }
  logs[valid] <- if (profile) {
    profile_logs(model, do.call(cbind, columns[drawn$index]), drawn$index)
  } else if (reads_chunks(model)) {
    add_over_chunks(model, cpp_log_likelihood, columns, sum(valid))
  } else {
    cpp_log_likelihood(model, columns, sum(valid))
  }
  replace(logs, is.na(logs), -Inf)
}

profile_logs <- function(model, values, index) {
  model$held <- fixed_or_free(model)
  apply(values, 1, function(value) {
    model$held[index] <- value
    tryCatch(cpp_fit(model)$loglik, yudo_error = function(e) -Inf)
  })
}
