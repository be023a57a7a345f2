# A function of two variables as filled contours. A `map` is a list: the grid lines `x` and `y`,
# and the matrix `logs` of the function's logarithm, in which contours are traced.

# The edges of the bands of colour, as logs, and their key. With `log` the steps are even in the
# logarithm, or widen away from the top where it falls far.
height_key <- function(logs, log, title) {
  if (log) {
    levels <- log_levels(range(logs[is.finite(logs)]))
    key <- list(levels = levels, labels = format_ticks(levels), title = title)
  } else {
    axis <- height_axis(logs, title, headroom = 1)
    edges <- pretty(axis$limits, 9)
    exponent <- tick_exponent(axis$limits)
    key <- list(
      levels = log(edges) + axis$shift, labels = format_ticks(edges / 10^exponent),
      title = axis$title, exponent = exponent, note = axis$note
    )
  }
  c(key, list(colours = height_colours(length(key$levels) - 1)))
}

# The range of each band of colour, as text.
key_bands <- function(key) {
  if (!is.null(key$bands)) return(key$bands)
  gettextf("%s to %s", key$labels[-length(key$labels)], key$labels[-1])
}

# A key whose last band takes all that is higher.
with_open_top <- function(key) {
  last <- length(key$colours)
  key$bands <- replace(key_bands(key), last, paste(">", key$labels[last]))
  key$labels[last + 1] <- gettext("more")
  key
}

log_levels <- function(ends) {
  depth <- diff(ends)
  if (depth <= 12) return(pretty(ends - c(if (depth == 0) 1 else 0, 0), 9))
  steps <- c(outer(c(1, 2, 5), 10^(0:307)))
  steps <- steps[seq_len(min(sum(steps < depth + 1), 11))]
  top <- ceiling(ends[2])
  # Each level is rounded to the precision of its own step.
  unit <- 10^floor(log10(steps) - 0.3)
  levels <- pmin(top - 1, round((top - steps) / pmax(unit, 1)) * pmax(unit, 1))
  sort(unique(c(floor(ends[1]), levels[levels > ends[1]], top)))
}

# One polygon for each level, around all that is higher, to be painted from the lowest up.
level_layers <- function(map, key) {
  layers <- lapply(seq_along(key$colours), function(k) {
    rings <- trace_level(map, key$levels[k], closed = TRUE)
    outline <- list(
      x = unlist(lapply(rings, `[[`, "x")), y = unlist(lapply(rings, `[[`, "y")),
      ring = rep(seq_along(rings), lengths(lapply(rings, `[[`, "x")))
    )
    if (length(rings) > 0) new_layer("polygon", "level", outline, fill = key$colours[k])
  })
  do.call(c, layers)
}

# The paths on which `map$logs` equals `level`. To close them, the grid gets a low border of no
# width. Tracing is by position in the grid, which no scale can upset.
trace_level <- function(map, level, closed = FALSE) {
  height <- if (level == -Inf) 2 * (map$logs > -Inf) - 1 else map$logs - level
  height <- pmin(pmax(replace(height, is.na(height), -Inf), -1e3), 1e3)
  if (closed) height <- rbind(-1, cbind(-1, height, -1), -1)
  if (min(height) >= 0 || max(height) < 0) return(list())
  position <- function(count) seq_len(count) - closed
  paths <- grDevices::contourLines(
    position(nrow(height)), position(ncol(height)), height, levels = 0
  )
  at <- function(grid, index) stats::approx(seq_along(grid), grid, index, rule = 2)$y
  lapply(paths, function(path) list(x = at(map$x, path$x), y = at(map$y, path$y)))
}
