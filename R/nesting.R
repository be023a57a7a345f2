# Which families are special cases or limits of which, for anova().

# The map from the smaller model's parameters to the larger's, or NULL if it is not nested. NA, for
# a free parameter, carries through.
embedding <- function(small, large) {
  between <- function(inner, outer) {
    embed <- function(theta) embedded_point(outer, inner, theta)
    if (length(embed(fixed_or_free(small))) > 0) embed
  }
  direct <- between(small$family, large$family)
  embed <- between(default_family(small), default_family(large))
  if (is.null(direct) && !is.null(embed)) between_models(embed, small, large) else direct
}

# The parameters of the `outer` family that give the `inner` one under `theta`. Empty if none do.
embedded_point <- function(outer, inner, theta) {
  declared <- cpp_embedded(outer, inner, theta)
  if (length(declared) > 0) return(declared)
  if (is_wrapped(outer) && is_wrapped(inner) && outer$wrapper == inner$wrapper) {
    (if (is_mixture(outer)) embedded_mixture else embedded_base)(outer, inner, theta)
  } else if (is.character(outer) && outer %in% names(shifted_limits)) {
    limit <- shifted_limits[[outer]]
    shifted <- cpp_embedded(shifted_family(limit$base), inner, theta)
    if (length(shifted) > 0) do.call(limit$map, as.list(shifted))
  }
}

# The families that have a shifted family for a limit. The core fits those limits in parameters of
# its own, so they are not among the submodels that it declares. Of two parameters that reach an
# edge together, only one counts as restricted.
shifted_limits <- list(
  johnson_su = list(
    base = "lognormal", map = function(meanlog, sdlog, threshold) c(threshold, 0, NA, 1 / sdlog)
  ),
  exgaussian = list(
    base = "exponential", map = function(rate, threshold) c(threshold, 0, 1 / rate)
  ),
  skew_normal = list(
    base = "half_normal", map = function(scale, threshold) c(threshold, scale, Inf)
  )
)

# One wrapper of two families.
embedded_base <- function(outer, inner, theta) {
  own <- unname(base_parameters(inner, theta)[[1]])
  point <- embedded_point(outer$bases[[1]], inner$bases[[1]], own)
  is_alike <- identical(outer$threshold, inner$threshold)
  if (is_alike && length(point) > 0) c(point, theta[-seq_along(own)])
}

# Each component is nested in the one that has its place. A parameter that the larger mixture's
# components share must be one value in the smaller, or shared there too.
embedded_mixture <- function(outer, inner, theta) {
  if (length(outer$bases) != length(inner$bases)) return(NULL)
  components <- lapply(component_parameters(inner, theta), unname)
  point <- as.double(theta)[match(outer$parameters, inner$parameters)]
  names(point) <- outer$parameters
  shared <- list()
  for (j in seq_along(components)) {
    own <- embedded_point(outer$bases[[j]], inner$bases[[j]], components[[j]])
    if (length(own) == 0) return(NULL)
    names(own) <- family_spec(outer$bases[[j]])$parameters
    point[component_names(outer, j)] <- own
    shared[[j]] <- own[names(own) %in% setdiff(outer$common, inner$common)]
  }
  shared <- unlist(shared)
  if (isTRUE(all(shared == point[names(shared)]))) unname(point)
}

# The base of the larger model's shifted limit, if the smaller model lies in that. Otherwise "".
limit_holding <- function(small, large) {
  limit <- if (is.character(large$family)) shifted_limits[[large$family]]
  if (is.null(limit)) return("")
  free <- rep(NA_real_, length(family_spec(small$family)$parameters))
  if (length(cpp_embedded(shifted_family(limit$base), small$family, free)) > 0) limit$base else ""
}
