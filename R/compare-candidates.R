# Which families mle_compare() ranks, and whether it reads whole numbers as counts.

# Every default family of one kind whose support holds all of the data or nearly all. The latter
# fail, but the user should see why: three zeros can rule out the family that would have won.
default_candidates <- function(model, discrete, sized) {
  specs <- mget(registry$.candidates, registry)
  specs <- specs[vapply(specs, function(spec) spec$discrete == discrete && spec$sized == sized, NA)]
  specs <- Filter(function(spec) suits_formula(spec, model), specs)
  supports <- lapply(specs, `[`, c("support", "includes_ends"))
  distinct <- unique(supports)
  outside <- vapply(distinct, weight_outside, 0, model)
  few <- outside <= max(0.2 * model$nobs, min(5, model$nobs / 2))
  names <- names(specs)[supports %in% distinct[few]]
  stats::setNames(as.list(names), names)
}

# The total weight of the rows that lie wholly outside a family's support.
weight_outside <- function(spec, model) {
  ends <- spec$support
  if (all(is.infinite(ends))) return(0)
  left <- model$x
  right <- if (is.null(model$right)) left else model$right
  includes_lower <- spec$includes_ends || isTRUE(spec$mass_at_zero)
  outside <- if (includes_lower) right < ends[1] else right <= ends[1]
  if (is.finite(ends[2])) outside <- outside | left >= ends[2]
  total_weight(model, outside)
}

total_weight <- function(model, chosen) {
  sum(if (is.null(model$weights)) chosen else model$weights[chosen], na.rm = TRUE)
}

check_candidates <- function(families, discrete, size) {
  if (!is.null(discrete)) abort_input("Give `families` or `discrete`, but not both.")
  if (inherits(families, "yudo_family")) families <- list(families)
  if (length(families) == 0 || !is.character(families) && !is.list(families)) {
    abort_input("`families` is ", describe_value(families), ", but must name one family or more.")
  }
  candidates <- unique(lapply(families, check_family))
  specs <- lapply(candidates, family_spec)
  if (!is.null(size) && !any(vapply(specs, `[[`, TRUE, "sized"))) check_size(size, specs[[1]], 1)
  stats::setNames(candidates, make.unique(vapply(specs, `[[`, "", "name")))
}

# For each candidate, the part of `fixed` that it has parameters for.
fixed_for_each <- function(fixed, candidates) {
  if (is.null(fixed)) return(vector("list", length(candidates)))
  accepted <- lapply(candidates, function(family) parameter_names(family_spec(family)))
  lapply(accepted, function(own) if (any(names(fixed) %in% own)) fixed[names(fixed) %in% own])
}

check_fixed_is_used <- function(fixed, candidates) {
  if (length(fixed) == 0) return(invisible())
  if (is.null(names(fixed))) abort_input("Name each parameter in `fixed`.")
  unknown <- setdiff(names(fixed), unlist(lapply(fixed_for_each(fixed, candidates), names)))
  if (length(unknown) > 0) {
    abort_input("`", unknown[1], "` in `fixed` is not a parameter of any of the families.")
  }
}

# Whole numbers are taken for counts at first if one is below this, and none is censored.
small_count <- 50

# If most values are below this, rounding is too coarse for densities to describe them.
coarse_count <- 5

# By how much a continuous family must beat every family of counts to overrule the first reading.
# True counts seldom lose by this much AIC.
decisive_aic <- 10

# Whether a continuous fit, rounded to whole numbers, is decisively better than the best of
# `count_fits`. Both kinds then give probabilities to the same events, so their AICs compare.
are_rounded_measurements <- function(model, count_fits, fixed, fit_all) {
  if (total_weight(model, model$x < coarse_count) > model$nobs / 2) return(FALSE)
  pooled <- pool_values(model)
  # Almost any family with two parameters can match the frequencies of three values.
  if (length(unique(pooled$x)) <= 3) return(FALSE)
  to_beat <- min(Inf, vapply(Filter(is_fit, count_fits), aic_of, 0)) - decisive_aic
  candidates <- default_candidates(model, discrete = FALSE, sized = FALSE)
  fixed <- fixed_for_each(fixed, candidates)
  for (k in seq_along(candidates)) {
    pooled$family <- candidates[[k]]
    fit <- if (is_regression(model)) {
      fit_all(candidates[k])[[1]]
    } else {
      try_fit(if (is.null(fixed[[k]])) pooled else fix_parameters(pooled, fixed[[k]]))
    }
    # A density is quick to fit and close to the probability, so it shows which fits to check.
    promising <- is_fit(fit) && fit$status == "interior" && aic_of(fit) < to_beat
    if (promising && aic_of(fit, rounded_loglik(fit)) < to_beat) return(TRUE)
  }
  FALSE
}

# The log-likelihood of a continuous fit if each value k stands for (k - 1/2, k + 1/2].
rounded_loglik <- function(fit) {
  model <- fit$model
  model[c("x", "right")] <- list(model$x - 0.5, model$x + 0.5)
  likelihood_at(model, as.list(coef(fit, complete = FALSE)), log = TRUE)
}

# A model of the rows in use, with equal whole numbers pooled unless their truncation windows can
# differ. The windows are widened to hold all that would round into them.
pool_values <- function(model) {
  rows <- model_rows(model)
  pooled <- list(family = model$family, x = round(rows$from), weights = rows$weight)
  pooled$units <- model$units
  common <- length(model$lower) <= 1 && length(model$upper) <= 1
  if (common) {
    pooled$weights <- as.vector(rowsum(pooled$weights, pooled$x, reorder = FALSE))
    pooled$x <- unique(pooled$x)
  }
  if (!is_truncated(model)) return(pooled)
  windows <- if (common) 1 else seq_along(pooled$x)
  pooled$lower <- ceiling(round_near_counts(rows$lower[windows])) - 0.5
  pooled$upper <- floor(round_near_counts(rows$upper[windows])) + 0.5
  pooled
}
