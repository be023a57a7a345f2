# Pointwise confidence bands, from the same intervals as the functions that report them.

# The `lower` and `upper` limits along a curve, if there are any, and a `note` on them.
# `interval(at, confidence)` gives them at some of the curve's points, on the scale of `estimate`.
confidence_band <- function(fit, interval, estimate, level, is_smooth = TRUE) {
  confidence <- list(level = level, side = "both", method = "adjusted")
  exact <- function(at) {
    found <- interval(at, confidence)
    if (anyNA(c(found$lower, found$upper))) abort("numeric", "Its limits cannot be computed.")
    cbind(found$lower, found$upper)
  }
  tryCatch(
    {
      first <- if (length(fit$model$x) > 2e4) 3 else 9
      limits <- if (is_smooth) band_limits(exact, estimate, first) else exact(seq_along(estimate))
      note <- gettextf("%s%% confidence band", format(100 * level))
      list(lower = limits[, 1], upper = limits[, 2], note = note)
    },
    yudo_error = function(e) list(note = gettextf("no band: %s", reason_of(e)))
  )
}

# The `layers` and the `note` of the band for a function of the value, such as the survival, under
# the first fit of a scene. It is interpolated on the scale of `link`, and drawn on that of `back`
# from there.
function_band <- function(scene, type, axis, link, back = identity) {
  if (isFALSE(scene$has_band) || !scene$is_one_distribution) return(NULL)
  fit <- scene$fits[[1]]
  x <- axis_grid(axis, 129)
  if (scene$discrete) x <- unique(round(x))
  values <- function(at, confidence) {
    estimate_quantity(fit, new_quantity(type, at, scene$given), confidence, scene$newdata, NULL)
  }
  estimate <- link(values(x, NULL)$estimate)
  x <- x[is.finite(estimate)]
  if (length(x) < 2) return(NULL)
  interval <- function(at, confidence) lapply(values(x[at], confidence)[c("lower", "upper")], link)
  band <- confidence_band(fit, interval, estimate[is.finite(estimate)], scene$level)
  if (is.null(band$lower)) return(band)
  edges <- lapply(band[c("lower", "upper")], function(y) list(x = x, y = back(y)))
  if (scene$discrete && type == "survival" && all(diff(x) == 1)) {
    edges <- lapply(edges, function(edge) staircase(c(x, max(x) + 1), edge$y[c(seq_along(x), NA)]))
    edges <- lapply(edges, lapply, utils::head, -1)
  }
  layers <- band_layer("band", edges$lower$x, edges$lower$y, edges$upper$y, scene$style$col[1])
  list(layers = layers, note = band_note(scene, layers, band$note))
}

# The limits along a curve, as two columns. `exact(at)` gives some, beginning with `first` of
# them, and between those the log of a limit's distance from the estimate is interpolated. Each
# gap is halved until interpolation predicts its middle to 2%, which leaves an error of about 0.5%.
band_limits <- function(exact, estimate, first) {
  count <- length(estimate)
  if (count < 20) return(exact(seq_len(count)))
  known <- round(seq(1, count, length.out = first))
  limits <- matrix(NA_real_, count, 2)
  limits[known, ] <- exact(known)
  gaps <- cbind(known[-length(known)], known[-1])
  while (nrow(gaps <- gaps[gaps[, 2] - gaps[, 1] > 1, , drop = FALSE]) > 0) {
    middle <- (gaps[, 1] + gaps[, 2]) %/% 2
    guess <- fill_limits(limits, estimate)[middle, , drop = FALSE]
    found <- limits[middle, ] <- exact(middle)
    size <- pmin(abs(found), abs(found - estimate[middle]))
    agrees <- guess == found | is.finite(found) & abs(guess - found) <= 0.02 * size
    # A limit can become infinite anywhere in a gap that has one infinite end.
    alike <- is.finite(limits[gaps[, 1], ]) == is.finite(limits[gaps[, 2], ])
    open <- rowSums(agrees & alike, na.rm = TRUE) < 2
    gaps <- rbind(cbind(gaps[open, 1], middle[open]), cbind(middle[open], gaps[open, 2]))
  }
  fill_limits(limits, estimate)
}

fill_limits <- function(limits, estimate) {
  known <- which(!is.na(limits[, 1]))
  for (k in 1:2) {
    distance <- pmin(pmax(log(abs(limits[known, k] - estimate[known])), -1e3), 1e3)
    between <- estimate + c(-1, 1)[k] * exp(stats::approx(known, distance, seq_along(estimate))$y)
    # A limit that is the same at both ends of a gap, as an end of the support is, stays there.
    step <- function(f) {
      stats::approx(known, seq_along(known), seq_along(estimate), "constant", f = f)$y
    }
    before <- limits[known[step(0)], k]
    limits[, k] <- ifelse(before == limits[known[step(1)], k], before, between)
  }
  limits
}
