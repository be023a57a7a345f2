# The components of a mixture's distributions and fits.

# What a mixture calls the parameters of component j.
component_names <- function(family, j) {
  own <- family_spec(family$bases[[j]])$parameters
  ifelse(own %in% family$common, own, paste0(own, "_", j))
}

# The parameters of each component, under its own family's names.
component_parameters <- function(family, theta) {
  lapply(seq_along(family$bases), function(j) {
    values <- as.double(theta)[match(component_names(family, j), family$parameters)]
    stats::setNames(values, family_spec(family$bases[[j]])$parameters)
  })
}

# All the weights. The last is 0 if the others leave nothing but their rounding errors.
component_weights <- function(family, theta) {
  names <- paste0("weight_", seq_len(length(family$bases) - 1))
  weights <- as.double(theta)[match(names, family$parameters)]
  last <- 1 - sum(weights)
  c(weights, if (abs(last) < 16 * .Machine$double.eps) 0 else last)
}

# The density of each component of a distribution, times its weight. Empty unless it is a mixture.
component_densities <- function(d) {
  if (!is_mixture(d$family)) return(list())
  weighted <- function(base, parameters, weight) {
    d[c("family", "parameters")] <- list(base, parameters)
    force(weight)
    function(x) weight * density(d, x)
  }
  weights <- component_weights(d$family, d$parameters)
  Map(weighted, d$family$bases, component_parameters(d$family, d$parameters), weights)
}

check_mixture_weights <- function(d) {
  mixture <- mixture_within(d$family)
  weights <- if (!is.null(mixture)) component_weights(mixture, d$parameters)
  if (any(weights < 0)) {
    abort_input(
      "The weights add up to ", format(1 - min(weights), digits = 15), ", but they must leave the ",
      "last component its share of 1."
    )
  }
}

# A matrix, with a row for each of `newdata`, or else for each row of the fit in use.
predict_membership <- function(fit, newdata, size) {
  model <- fit$model
  if (!is_mixture(model$family)) {
    abort_input(
      "`type` is \"membership\", but the fit is of the ", model_spec(model)$name,
      " family, and not of a mixture_family() with two components or more."
    )
  }
  if (!is.null(newdata)) {
    if (is.null(size)) size <- distribution_at_size(fit, NULL)$size
    if (!is.data.frame(newdata) && !inherits(newdata, "Surv")) {
      newdata <- check_doubles(newdata, "newdata", model$units)
    }
    model <- if (length(newdata) > 0) new_model(newdata, model$family, size, NULL, NULL, NULL, TRUE)
  }
  present <- component_weights(fit$model$family, fit$estimate) > 0
  rows <- if (!is.null(model)) model_rows(model)$row
  count <- if (is.null(newdata)) length(rows) else length(model$x)
  shares <- matrix(NA_real_, count, length(present))
  colnames(shares) <- paste0("component_", seq_along(present))
  if (is.null(newdata)) rows <- seq_along(rows)
  shares[rows, ] <- 0
  if (length(rows) == 0) return(shares)
  is_single <- sum(present) == 1
  shares[rows, present] <- if (is_single) 1 else cpp_memberships(fitted_distribution(fit), model)
  shares
}

set_aside_note <- function(fit) {
  if (is.null(fit$set_aside)) return(NULL)
  gettextf(
    "A higher maximum, of %s, was set aside: one component is %s times narrower than another.",
    format(fit$set_aside[["loglik"]], digits = 7), format(fit$set_aside[["ratio"]], digits = 3)
  )
}

# Whether two models of mixtures differ only in that the `small` one has more parameters in common.
# Stops if they differ in their number of components.
shares_more <- function(small, large) {
  mixtures <- list(mixture_within(small$family), mixture_within(large$family))
  counts <- pmax(lengths(lapply(mixtures, `[[`, "bases")), 1)
  if (counts[1] != counts[2]) {
    abort_input(
      "No chi-squared distribution applies to the number of components, here ", counts[1],
      " against ", counts[2], ", because the smaller mixture lies on a boundary where some ",
      "parameters of the larger have no effect. Rank them with mle_compare()."
    )
  }
  names_of <- function(mixture) lapply(mixture$bases, function(base) family_spec(base)$name)
  is_mixture(small$family) && is_mixture(large$family) && is.null(c(small$held, large$held)) &&
    identical(names_of(small$family), names_of(large$family)) &&
    have_same_custom_parts(small, large) && all(large$family$common %in% small$family$common)
}
