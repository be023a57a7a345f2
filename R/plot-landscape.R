# A likelihood as a function of the one or two parameters that are drawn, and where to look at it.
# A landscape is a list: their `names`, the `lower` and `upper` ends of their ranges and whether
# those are `closed`; the `fit`, if there is one; the `centre`, which is the maximum if `peaked`;
# `notes`; and `logs`, the log-likelihood at each row of a matrix.

new_landscape <- function(model, names, profile = FALSE) {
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
    if (found && fit$status == "boundary") paste0("greatest at an edge: ", fit$edge),
    if (profile) paste("maximised over", toString(spec$parameters[others])),
    if (!profile && length(others) > 0) paste("slice at", format_point(shown[others], 4))
  )
  list(
    names = names, lower = spec$lower[drawn$index], upper = spec$upper[drawn$index],
    closed = spec$closed[drawn$index], fit = if (found) fit, peaked = peaked,
    centre = point[drawn$index]^drawn$power, notes = notes, profiled = profile,
    sliced = !profile && length(others) > 0, regular = spec$regular[drawn$index],
    cost = if (profile) 300 * max(cost, length(model$x), 300) else cost,
    logs = function(values) landscape_logs(model, point, drawn, values, profile)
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
  if (!is.null(model$held)) start[!is.na(model$held)] <- model$held[!is.na(model$held)]
  far <- peaked & is.infinite(estimate)
  start[far] <- 1e10 * pmax(1, abs(start[far])) * sign(estimate[far])
  ifelse(is.finite(estimate), estimate, start)
}

# -Inf outside the parameters' ranges, and wherever there is no value.
landscape_logs <- function(model, point, drawn, values, profile) {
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
    columns[[drawn$index[k]]] <- respell(values[valid, k], 1 / drawn$power[k])
  }
  logs[valid] <- if (profile) {
    profile_logs(model, do.call(cbind, columns[drawn$index]), drawn$index)
  } else {
    cpp_log_likelihood(model, columns, sum(valid))
  }
  replace(logs, is.na(logs), -Inf)
}

profile_logs <- function(model, values, index) {
  model$held <- held_or_free(model)
  apply(values, 1, function(value) {
    model$held[index] <- value
    tryCatch(cpp_fit(model)$loglik, yudo_error = function(e) -Inf)
  })
}

# The default range of each parameter, as the columns of a matrix: a box around the region within
# `depth` of the centre's log-likelihood. A positive parameter moves by factors.
landscape_box <- function(land, depth = 5.5) {
  count <- length(land$centre)
  by_factor <- land$lower == 0 & land$upper == Inf & land$centre > 0
  move <- function(steps) {
    steps[, by_factor] <- t(land$centre * expm1(t(steps)))[, by_factor]
    t(land$centre + t(steps))
  }
  top <- land$logs(rbind(land$centre))
  fall <- function(steps) top - land$logs(move(steps))
  guess <- ifelse(by_factor | land$centre == 0, 0.1, 0.01 * abs(land$centre))
  axes <- rbind(diag(count), -diag(count))
  most <- rep(ifelse(by_factor, log(1000), Inf), 2)
  reach <- matrix(distance_to_fall(fall, axes, rep(guess, 2), most, depth), count)
  # Along a flat side, go as far as along the other.
  reach[reach == Inf] <- NA
  size <- pmax(reach[, 1], reach[, 2], na.rm = TRUE)
  size <- ifelse(is.na(size) | size < 1e-14 * abs(land$centre) * !by_factor, 10 * guess, size)
  steps <- axes * ifelse(is.na(c(reach)), size, c(reach))
  if (count == 2) {
    rays <- ridge_directions(fall, size)
    steps <- rbind(steps, rays * distance_to_fall(fall, rays, 1, 2.5, depth))
  }
  # A likelihood that hardly falls as a scale grows must not crush its peak against the axis.
  factors <- if (land$peaked) c(1e-3, 8) else if (is.null(land$fit)) c(0.2, 12) else c(1e-3, 100)
  steps[, by_factor] <- pmin(pmax(steps[, by_factor], log(factors[1])), log(factors[2]))
  box <- apply(move(steps), 2, range)
  vapply(seq_len(count), function(k) tidy_range(box[, k], land, k), c(0, 0))
}

# How many of each row of `directions` it takes to fall by `depth`, to within 3%, or `most`.
distance_to_fall <- function(fall, directions, guess, most, depth) {
  count <- nrow(directions)
  most <- rep_len(most, count)
  near <- numeric(count)
  far <- rep(Inf, count)
  at <- pmin(rep_len(guess, count), most)
  for (round in 1:60) {
    open <- which(far > 1.03 * near & near < pmin(most, 1e150) & far > 1e-300)
    if (length(open) == 0) break
    within <- fall(directions[open, , drop = FALSE] * at[open]) < depth
    within <- within & !is.na(within)
    near[open[within]] <- at[open[within]]
    far[open[!within]] <- at[open[!within]]
    at <- ifelse(far == Inf, pmin(most, near * 2^round), sqrt(near) * sqrt(far))
    at[near == 0] <- far[near == 0] / 2^round
  }
  ifelse(far == Inf, most, near)
}

# Steps to twelve points on the ellipse that the curvature at the centre suggests. A ridge is
# followed only as far as leaves it wide enough to see.
ridge_directions <- function(fall, size) {
  corners <- fall(0.01 * cbind(c(1, -1, 1, -1) * size[1], c(1, -1, -1, 1) * size[2]))
  along <- sum(corners[1:2])
  across <- sum(corners[3:4])
  total <- across + along
  ratio <- if (is.finite(total) && total > 0) (across - along) / total else 0
  stretch <- 1 / sqrt(pmax(1 + c(-1, 1) * max(-1, min(1, ratio)), 0.015))
  angle <- pi / 6 * 0:11
  ellipse <- cbind(cos(angle) * stretch[1], sin(angle) * stretch[2]) %*% rbind(c(1, 1), c(-1, 1))
  t(t(ellipse) * size / sqrt(2))
}

# With room on both sides of the centre, and out to an end of the parameter's range if that is near.
tidy_range <- function(ends, land, k) {
  bounds <- c(land$lower[k], land$upper[k])
  ends <- pmin(pmax(ends, bounds[1]), bounds[2])
  if (wants_log_axis(ends, land, k)) return(ends)
  width <- max(diff(ends), 1e-13 * abs(land$centre[k]), 1e-300)
  ends <- range(ends, land$centre[k] + c(-0.12, 0.12) * width)
  # With no maximum the likelihood may be infinite there.
  near <- (ends - bounds) * c(1, -1) < if (is.null(land$fit)) 0 else 0.15 * width
  ends[near] <- bounds[near]
  ends
}

wants_log_axis <- function(ends, land, k) {
  positive <- land$lower[k] == 0 && land$upper[k] == Inf && ends[1] > 0
  positive && !land$peaked && ends[2] > (if (is.null(land$fit)) 10 else 50) * ends[1]
}

# The log-likelihood over a grid, given as a list of one or two vectors. Where that would be slow it
# is found on a coarser one and interpolated, since the log-likelihood of many data is smooth.
landscape_grid <- function(land, grid, exact = FALSE) {
  over <- function(grid) {
    array(land$logs(as.matrix(expand.grid(grid))), c(lengths(grid, FALSE), 1)[1:2])
  }
  affordable <- floor((2e8 / land$cost)^(1 / length(grid)))
  if (exact || affordable >= max(lengths(grid))) return(over(grid))
  count <- max(13, affordable)
  chosen <- lapply(lengths(grid), function(n) unique(round(seq(1, n, length.out = count))))
  logs <- over(Map(`[`, grid, chosen))
  for (k in seq_along(grid)) {
    logs <- t(apply(logs, 2, interpolate_logs, grid[[k]][chosen[[k]]], grid[[k]]))
  }
  if (length(grid) == 1) t(logs) else logs
}

# A spline through the finite values, and -Inf beyond them.
interpolate_logs <- function(logs, from, to) {
  finite <- is.finite(logs)
  if (!any(finite)) return(rep(-Inf, length(to)))
  unit <- function(x) (x - to[1]) / diff(range(to))
  inside <- stats::approx(from, finite, to)$y == 1
  # A plunge near an end of the support would make the spline ring, so depths are compressed.
  top <- max(logs[finite])
  depth <- stats::spline(unit(from[finite]), asinh((top - logs[finite]) / 30), xout = unit(to))$y
  ifelse(inside, top - 30 * sinh(depth), -Inf)
}
