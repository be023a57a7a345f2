# A plotted_likelihood() evaluated on the grid that is drawn.

# The `axes`, the `grid` along them, the `logs` on it, and the `maximum` if it lies inside.
gridded_likelihood <- function(plotted, ranges, count, linear = FALSE) {
  box <- default_ranges(plotted)
  axes <- grid <- stats::setNames(ranges, plotted$names)
  for (k in seq_along(ranges)) {
    given <- ranges[[k]]
    on_log <- !linear && is.null(given) && wants_log_axis(box[, k], plotted, k)
    limits <- if (is.null(given)) box[, k] else range(given)
    axes[[k]] <- new_axis(limits, plotted$names[k], if (on_log) "log" else "linear", tight = TRUE)
    if (length(given) <= 2) grid[[k]] <- grid_through_peak(axes[[k]], count, plotted, box[, k], k)
  }
  logs <- logs_on_grid(plotted, grid, exact = any(lengths(ranges) > 2))
  logs[logs == Inf] <- max(logs[logs < Inf], -Inf)
  if (all(logs == -Inf)) abort_input("The likelihood is 0 all over these ranges. Choose others.")
  gridded <- list(axes = axes, grid = grid, logs = logs, top = plotted$fit$loglik)
  if (!plotted$peaked) return(gridded)
  limits <- vapply(axes, `[[`, c(0, 0), "limits")
  text <- format_peak(plotted$centre, plotted$names, limits[2, ] - limits[1, ])
  if (all(plotted$centre >= limits[1, ] & plotted$centre <= limits[2, ])) {
    at <- stats::setNames(plotted$centre, plotted$names)
    gridded$maximum <- list(at = at, log = gridded$top, text = text)
    if (all(lengths(ranges) == 0) && ridge_leaves(gridded)) {
      gridded$note <- gettext("the ridge continues outside the picture")
    }
  } else {
    gridded$note <- gettextf("the maximum (%s) is outside the picture", text)
  }
  gridded
}

# The search of a user's function can miss a narrow peak that the grid then meets.
check_highest <- function(plotted, gridded) {
  top <- c(gridded$top, Inf)[1]
  place <- arrayInd(which.max(gridded$logs), lengths(gridded$grid))
  at <- mapply(`[`, gridded$grid, place)
  # The grid's own value may be interpolated.
  if (isTRUE(plotted$logs(rbind(unname(at))) > top + 1e-6 * (1 + abs(top)))) {
    abort(
      "numeric", "The maximum that was found is not the highest: the likelihood is higher at ",
      format_point(at), ". Use that point in `start`, or draw it with `mark = FALSE, level = NULL`."
    )
  }
}

ridge_leaves <- function(gridded) {
  logs <- gridded$logs
  if (ncol(logs) == 1) return(FALSE)
  sides <- list(logs[1, ], logs[nrow(logs), ], logs[, 1], logs[, ncol(logs)])
  sum(vapply(sides, max, 0) > gridded$top - 0.5) >= 2
}

# An even grid with a line through the maximum, and more lines near it if the peak is narrow.
grid_through_peak <- function(axis, count, plotted, ends, k) {
  grid <- axis_grid(axis, count)
  limits <- axis$limits
  if (diff(ends) < 0.2 * diff(limits)) grid <- c(grid, axis_grid(new_axis(ends, NULL), count %/% 2))
  centre <- plotted$centre[k]
  if (plotted$peaked && centre > limits[1] && centre < limits[2]) {
    nearest <- which.min(abs(grid - centre))
    grid <- c(grid[-nearest], centre, limits)
  }
  # An end that is not a value of the parameter is approached from inside.
  inward <- (grid == plotted$lower[k]) - (grid == plotted$upper[k])
  if (!plotted$closed[k]) grid <- grid + inward * diff(limits) / count / 4
  sort(unique(grid[grid >= limits[1] & grid <= limits[2]]))
}

# Each estimate gets enough digits to place it on its axis.
format_peak <- function(centre, names, widths) {
  format_point(stats::setNames(centre, names), digits_to_resolve(centre, widths, least = 4))
}

# The log-likelihood over a grid, given as a list of one or two vectors. Where that would be slow it
# is found on a coarser one and interpolated, since the log-likelihood of many data is smooth.
logs_on_grid <- function(plotted, grid, exact = FALSE) {
  over <- function(grid) {
    array(plotted$logs(as.matrix(expand.grid(grid))), c(lengths(grid, FALSE), 1)[1:2])
  }
  affordable <- floor((2e8 / plotted$cost)^(1 / length(grid)))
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
