# The model-averaged tail area interval. Each candidate's bounds, at the levels pnorm(z), trace its
# confidence distribution. A lower bound is treated as the upper bound of minus the quantity.

# `limits_of(fit, confidence)` gives one candidate's interval.
tail_area_limits <- function(candidates, limits_of, confidence) {
  target <- stats::qnorm(1 - (1 - confidence$level) / (1 + (confidence$side == "both")))
  sides <- if (confidence$side == "both") c("lower", "upper") else confidence$side
  found <- list(method = confidence$method)
  for (side in sides) {
    curves <- lapply(candidates$fits, first_bounds, limits_of, side, confidence$method, target)
    methods <- vapply(curves, `[[`, "", "method")
    if ("profile" %in% methods) found$method <- "profile"
    fell_back <- methods == "wald" & confidence$method != "wald"
    found$by_wald <- c(found$by_wald, names(curves)[fell_back])
    found[[side]] <- side_sign(side) * averaged_bound(curves, candidates$weights, target)
    for (other in setdiff(c("lower", "upper"), sides)) {
      found[[other]] <- -side_sign(side) * max(-vapply(curves, `[[`, 0, "open_end"))
    }
  }
  found
}

side_sign <- function(side) if (side == "upper") 1 else -1

# A candidate's curve: its bounds `x` at some `z`, the first at the target, and `bound()` for more.
first_bounds <- function(fit, limits_of, side, method, target) {
  limits_at <- function(z) {
    limits_of(fit, list(level = stats::pnorm(z), side = side, method = method))
  }
  first <- tryCatch(limits_at(target), yudo_error_numeric = identity)
  if (inherits(first, "error")) {
    failure <- first
    method <- "wald"
    first <- limits_at(target)
    if (is.na(first[[side]])) stop(failure)
  }
  sign <- side_sign(side)
  list(
    z = target, x = sign * first[[side]], method = first$method,
    open_end = sign * first[[setdiff(c("lower", "upper"), side)]],
    bound = function(z) tryCatch(sign * limits_at(z)[[side]], yudo_error_numeric = function(e) NA)
  )
}

# The curve with a bound at `z` too, unless it has one there or none can be found.
with_bound <- function(curve, z) {
  farthest <- 4.5 # The chance beyond is 3e-6.
  z <- min(max(z, -farthest), farthest)
  if (any(abs(c(curve$z, curve$tried) - z) < 1e-3)) return(curve)
  curve$tried <- c(curve$tried, z)
  x <- curve$bound(z)
  if (!is.na(x)) curve[c("z", "x")] <- list(c(curve$z, z), c(curve$x, x))
  curve
}

# Each round solves the equation with the curves interpolated, and then adds to each the bound at
# the place where it was read.
averaged_bound <- function(curves, weights, target) {
  own <- vapply(curves, function(curve) curve$x[1], 0)
  if (anyNA(own)) return(NA_real_)
  if (all(own == own[1])) return(own[[1]])
  for (z in target + c(-1, 0.7)) curves <- lapply(curves, with_bound, z)
  for (round in 1:8) {
    scale <- bounded_scale(unlist(lapply(curves, `[[`, "x")))
    scores <- lapply(curves, normal_score, scale)
    scores_at <- function(u) vapply(scores, function(score) score(u), 0)
    excess <- function(u) sum(weights * (stats::pnorm(scores_at(u)) - stats::pnorm(target)))
    ends <- scale$to(range(own))
    at_end <- c(excess(ends[1]) >= 0, excess(ends[2]) <= 0)
    u <- if (any(at_end)) ends[at_end][1] else stats::uniroot(excess, ends, tol = 1e-12)$root
    before <- lapply(curves, `[[`, "z")
    curves <- Map(with_bound, curves, scores_at(u))
    if (identical(before, lapply(curves, `[[`, "z"))) break
  }
  if (any(at_end)) range(own)[at_end][1] else scale$from(u)
}

# Maps `to` and `from` a finite range, on which an infinite bound is a point like any other.
bounded_scale <- function(x) {
  sign <- if (all(x >= 0)) 1 else if (all(x <= 0)) -1 else 0
  inner <- function(x) if (sign == 0) x else sign * log(sign * x)
  finite <- inner(x)[is.finite(inner(x))]
  centre <- if (length(finite) > 0) stats::median(finite) else 0
  unit <- if (length(unique(finite)) > 1) 10 * stats::mad(unique(finite)) else 1
  list(
    to = function(x) atan((inner(x) - centre) / unit),
    from = function(u) {
      x <- centre + unit * tan(u)
      if (sign == 0) x else sign * exp(sign * x)
    }
  )
}

# z as a function of the bound. Where several z share a bound, it covers at the greatest of them,
# and any finite value falls short of the least whose bound is infinite.
normal_score <- function(curve, scale) {
  z <- sort(curve$z)
  x <- cummax(curve$x[order(curve$z)])
  u <- scale$to(x)
  kept <- ifelse(x == Inf, !duplicated(u), !duplicated(u, fromLast = TRUE))
  if (sum(kept) > 1) return(stats::splinefun(u[kept], z[kept], "monoH.FC"))
  function(at) if (at < u[1] || x[1] == Inf) -Inf else Inf
}
