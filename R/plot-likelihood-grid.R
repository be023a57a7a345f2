# A landscape (see plot-likelihood-values.R) evaluated on the grid that is drawn.

# The `axes`, the `grid` along them, the `logs` on it, and the `maximum` if it lies inside.
likelihood_field <- function(land, ranges, count, linear = FALSE) {
  box <- landscape_box(land)
  axes <- grid <- stats::setNames(ranges, land$names)
  for (k in seq_along(ranges)) {
    given <- ranges[[k]]
    on_log <- !linear && is.null(given) && wants_log_axis(box[, k], land, k)
    limits <- if (is.null(given)) box[, k] else range(given)
    axes[[k]] <- new_axis(limits, land$names[k], if (on_log) "log" else "linear", tight = TRUE)
    if (length(given) <= 2) grid[[k]] <- grid_through_peak(axes[[k]], count, land, box[, k], k)
  }
  logs <- landscape_grid(land, grid, exact = any(lengths(ranges) > 2))
  logs[logs == Inf] <- max(logs[logs < Inf], -Inf)
  if (all(logs == -Inf)) abort_input("The likelihood is 0 all over these ranges. Choose others.")
  field <- list(axes = axes, grid = grid, logs = logs, top = land$fit$loglik)
  if (!land$peaked) return(field)
  limits <- vapply(axes, `[[`, c(0, 0), "limits")
  text <- format_peak(land$centre, land$names, limits[2, ] - limits[1, ])
  if (all(land$centre >= limits[1, ] & land$centre <= limits[2, ])) {
    at <- stats::setNames(land$centre, land$names)
    field$maximum <- list(at = at, log = field$top, text = text)
    if (all(lengths(ranges) == 0) && ridge_leaves(field)) {
      field$note <- gettext("the ridge continues outside the picture")
    }
  } else {
    field$note <- gettextf("the maximum (%s) is outside the picture", text)
  }
  field
}

ridge_leaves <- function(field) {
  logs <- field$logs
  if (ncol(logs) == 1) return(FALSE)
  sides <- list(logs[1, ], logs[nrow(logs), ], logs[, 1], logs[, ncol(logs)])
  sum(vapply(sides, max, 0) > field$top - 0.5) >= 2
}

# An even grid with a line through the maximum, and more lines near it if the peak is narrow.
grid_through_peak <- function(axis, count, land, ends, k) {
  grid <- axis_grid(axis, count)
  limits <- axis$limits
  if (diff(ends) < 0.2 * diff(limits)) grid <- c(grid, axis_grid(new_axis(ends, NULL), count %/% 2))
  centre <- land$centre[k]
  if (land$peaked && centre > limits[1] && centre < limits[2]) {
    nearest <- which.min(abs(grid - centre))
    grid <- c(grid[-nearest], centre, limits)
  }
  # An end that is not a value of the parameter is approached from inside.
  inward <- (grid == land$lower[k]) - (grid == land$upper[k])
  if (!land$closed[k]) grid <- grid + inward * diff(limits) / count / 4
  sort(unique(grid[grid >= limits[1] & grid <= limits[2]]))
}

# Each estimate gets enough digits to place it on its axis.
format_peak <- function(centre, names, widths) {
  format_point(stats::setNames(centre, names), digits_to_resolve(centre, widths, least = 4))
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
