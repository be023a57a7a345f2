# The mean of a cure model is finite only where `cure` is 0. Where it may be, the core's lower limit
# is that of the mean of those who fail. This gives a closer one, if all the rows share `cure`.
# `limits` has an entry for each row of `newdata` and each of the quantity's values.
with_finite_means <- function(limits, fit, quantity, confidence, newdata, size) {
  family <- fit$model$family
  if (!is_wrapped(family) || family$wrapper != "cure" || confidence$side == "upper") return(limits)
  is_endless <- quantity$type == "tail_mean" | quantity$type == "mean" & quantity$at == Inf
  rows <- which(is_endless & limits$lower < Inf & limits$upper == Inf)
  if (length(rows) == 0 || isTRUE(quantity$given[2] < Inf)) return(limits)
  cure <- grep("^cure$|^(\\w+[(])?cure[)]?~", names(fit$estimate), value = TRUE)
  if (length(cure) != 1 || cure %in% names(fixed_values(fit$model))) return(limits)
  level <- 1 - limit_probabilities(confidence)[1]
  bound <- list(level = level, side = "lower", method = confidence$method)
  found <- least_uncured_mean(fit, quantity, bound, newdata, size)
  for (field in intersect(c("lower", "method"), names(found))) {
    limits[[field]][rows] <- rep_len(found[[field]], length(limits$lower))[rows]
  }
  limits
}

# The least mean in the slice of the likelihood region where `cure` is 0, which is a smaller region
# of the base family's fit. NULL if there is no such fit.
least_uncured_mean <- function(fit, quantity, bound, newdata, size) {
  family <- fit$model$family$bases[[1]]
  base <- tryCatch(update(fit, family = family), yudo_error_no_mle = function(e) NULL)
  if (is.null(base) || bound$level <= 0.5) return(NULL)
  deviance <- 2 * (fit$loglik - base$loglik)
  if (deviance > 1e-6) bound$method <- "profile"
  left <- stats::qnorm(bound$level)^2 - deviance
  if (left < 0) return(list(lower = Inf, method = bound$method))
  bound$level <- stats::pnorm(sqrt(left))
  estimate_quantity(base, quantity, bound, newdata, size)
}
