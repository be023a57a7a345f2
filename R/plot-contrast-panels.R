# The pictures of plot_contrast(), for a case (see plot-contrast-case.R).

# `ranges` has the limits of each parameter that varies, or NULL to choose them.
new_contrast <- function(case, xlim, ranges, allow_map = TRUE) {
  d <- case_distribution(case)
  slice <- case_slice(case)
  rows <- model_rows(slice)
  one <- nrow(rows) == 1 && rows$weight == 1 && rows$from == rows$to
  theta <- case$point[case$over]
  log_value <- likelihood_at(slice, as.list(theta), log = TRUE)
  plotted <- plotted_likelihood(slice, case$over)
  # The likelihood of one observation is wide, so it is followed less far down, as are contours.
  depth <- if (one || length(theta) == 2) 3.5 else 5.5
  contrast <- list(
    density = contrast_density(d, rows, xlim),
    likelihood = contrast_likelihood(plotted, theta, log_value, ranges, depth),
    point = c(x = if (one) rows$from, theta), value = exp(log_value), log_value = log_value,
    total_over_data = total_over_data(d, rows), total_over_parameter = case_total(case),
    format = format_version
  )
  if (one && allow_map && length(theta) == 1 && !is_truncated(slice)) {
    contrast$map <- contrast_map(case, plotted, contrast$density, contrast$likelihood)
  }
  structure(label_contrast(contrast, slice, rows, theta, one), class = "yudo_contrast")
}

# The contrast with its titles, notes and captions. `one` says if the data are one exact value.
label_contrast <- function(contrast, slice, rows, theta, one) {
  spec <- model_spec(slice)
  n <- sum(rows$weight)
  value <- format_from_log(contrast$log_value)
  label <- function(picture, total, reading, caption) {
    picture$main <- describe_total(total)
    picture$notes <- c(reading, picture$notes)
    if (one) picture else with_caption(picture, paste0(caption, "\n", value))
  }
  at <- format_peak(theta, names(theta), diff(contrast$likelihood$x$limits))
  contrast$density <- label(
    contrast$density, contrast$total_over_data, density_reading(at, spec$discrete, one),
    product_caption(format_count(n), spec$discrete, is_censored(slice))
  )
  reading <- if (one) {
    gettextf("Fix %s: a likelihood", format_peak(rows$from, "x", diff(contrast$density$x$limits)))
  } else {
    gettext("Fix the data: a likelihood")
  }
  contrast$likelihood <- label(
    contrast$likelihood, contrast$total_over_parameter, reading, gettext("likelihood at the dot")
  )
  contrast$main <- gettextf(
    "One formula, two readings: %s f(x | %s)", family_label(spec$name), toString(names(theta))
  )
  is_one <- total_as_text(contrast$total_over_parameter) %in% c("1", "1e+00")
  contrast$notes <- c(
    if (!one || !is.null(slice$size)) describe_data(slice, n), describe_fixed(slice, 4),
    if (one) gettextf("%s at the dot in both readings", value),
    if (is_one) gettext("the likelihood's total is 1 here, but need not be")
  )
  contrast
}

density_reading <- function(at, discrete, one) {
  if (one && discrete) return(gettextf("Fix %s: a mass function", at))
  if (one) return(gettextf("Fix %s: a density", at))
  if (discrete) return(gettextf("Fix %s: a joint probability", at))
  gettextf("Fix %s: a joint density", at)
}

product_caption <- function(count, discrete, censored) {
  if (censored) return(gettext("product over the sample"))
  if (discrete) return(gettextf("product of %s probabilities", count))
  gettextf("product of %s densities", count)
}

describe_total <- function(total) {
  gettextf("total over %s is %s", toString(total$over), total_as_text(total))
}

total_as_text <- function(total) {
  if (total$diverges) gettext("infinite") else format(total, digits = 3)
}

# Text along the top of a picture, in room of its own.
with_caption <- function(picture, text) {
  if (is.null(picture$key)) picture$y$limits[2] <- 1.4 * picture$y$limits[2]
  place <- list(x = axis_value(picture$x, 0.5), y = axis_value(picture$y, 0.9), text = text)
  picture$layers <- c(picture$layers, new_layer("text", "value", place))
  picture
}

# The integral of the joint density over all samples like this one: the product of each
# observation's total within its truncation window. Censoring only groups the outcomes.
total_over_data <- function(d, rows) {
  kinds <- typical_rows(rows)
  factors <- lapply(seq_len(nrow(kinds)), function(k) {
    if (!is.null(d$size)) d$size <- kinds$size[k]
    total <- integrate_one(d, kinds$lower[k], kinds$upper[k])
    total$log_value <- total$log_value - log_chance(d, kinds$lower[k], kinds$upper[k])
    # The error of the quadrature must not be raised to the power of a large sample's size.
    if (abs(total$log_value) <= max(total$rel_error, 1e-9)) total$log_value <- 0
    total
  })
  n <- sum(rows$weight)
  if (n == 1 && all(is.infinite(c(kinds$lower, kinds$upper)))) return(factors[[1]])
  problem <- list(distribution = d, over = "x", lower = min(rows$lower), upper = max(rows$upper))
  multiply(factors, n * prop.table(kinds$weight), problem)
}

# log P(lower <= X <= upper), from whichever tail is smaller there.
log_chance <- function(d, lower, upper) {
  if (lower == -Inf && upper == Inf) return(0)
  ends <- c(lower - family_spec(d$family)$discrete, upper)
  logs <- cdf(d, ends, lower.tail = cdf(d, ends[1]) < 0.5, log.p = TRUE)
  max(logs) + log(-expm1(min(logs) - max(logs)))
}

# The density, with a dot on it for each exact observation and a cross under it for a censored one.
contrast_density <- function(d, rows, xlim) {
  dist <- observed_distribution(d, rows)
  # A count that is certain, as with prob = 0, is shown among those that other values allow.
  if (diff(dist$support) == 0) dist$support <- c(0, min(d$size, Inf))
  shown <- rows_to_draw(rows)
  exact <- shown$from == shown$to
  across <- contrast_data_axis(dist, shown$x, xlim)
  curve <- density_curve(dist, across)
  dots <- shown[exact, ]
  dots$y <- vapply(seq_len(nrow(dots)), function(i) {
    observed_distribution(d, dots[i, ])$density(dots$x[i])
  }, 0)
  height <- density_axis(list(curve), dist, across, bars = dots$y[is.finite(dots$y)])
  stems <- list(x = rep(dots$x, each = 3), y = c(rbind(0 * dots$x, dots$y, NA * dots$x)))
  crosses <- list(x = shown$x[!exact], y = rep(0.03 * height$limits[2], sum(!exact)))
  layers <- c(
    mass_or_area(curve, dist$discrete, plot_colours$density),
    if (!dist$discrete) guide_layer("stems", stems$x, stems$y, lty = 1),
    new_layer("points", "censored", crosses, plot_colours$data, lty = 3),
    if (max(rows$weight, nrow(rows)) <= 200) tie_labels(dots, height$limits[2]),
    new_layer(
      if (nrow(dots) <= 30) "mark" else "points", "observations", dots[c("x", "y", "weight")],
      plot_colours$mark
    )
  )
  notes <- c(
    if (!all(exact)) gettext("crosses are censored"),
    if (nrow(typical_rows(rows)) > 1) gettext("the curve is an average"),
    if (nrow(shown) < nrow(rows) || any(shown$x < across$limits[1] | shown$x > across$limits[2])) {
      gettext("not all are drawn")
    },
    if (any(rows$weight != round(rows$weight))) gettext("fractional weights"),
    height$note
  )
  new_picture(layers, across, height, notes = notes, main_col = plot_colours$density)
}

# The rows or, of very many, their quantiles. `x` is a value, or the middle of the finite ends.
rows_to_draw <- function(rows, most = 200) {
  ends <- cbind(rows$from, rows$to)
  rows$x <- rowMeans(replace(ends, is.infinite(ends), NA), na.rm = TRUE)
  if (anyNA(rows$x)) rows <- rows[!is.na(rows$x), ]
  if (nrow(rows) <= most) return(rows)
  order <- cpp_group_rows(rows["x"])$rows
  share <- cumsum(rows$weight[order]) / sum(rows$weight)
  rows[unique(order[findInterval(stats::ppoints(40), share) + 1]), ]
}

# How many observations a dot stands for, where that is not one and there is room to say so.
tie_labels <- function(dots, top) {
  place <- paste(match(dots$x, dots$x), match(dots$y, dots$y))
  counts <- stats::ave(dots$weight, place, FUN = sum)
  tied <- which(!duplicated(place) & counts != 1)
  if (length(tied) > 8 || length(unique(place)) > 15) return(NULL)
  label <- function(i, share) {
    text <- paste0("\u00d7", format(counts[i], digits = 3))
    y <- if (dots$y[i] > 0.3 * top) share * dots$y[i] else dots$y[i] + 0.1 * top
    new_layer("text", "ties", list(x = dots$x[i], y = y, text = text, size = 0.75))
  }
  # A label is under its dot if there is room, and neighbours are at different heights.
  do.call(c, Map(label, tied[order(dots$x[tied])], rep_len(c(0.6, 0.3), length(tied))))
}

# The range of the density, widened to hold the observations `x`, except far outliers among many.
contrast_data_axis <- function(dist, x, xlim) {
  axis <- value_axis(dist$quantile, dist, "", xlim, skew = Inf)
  axis$tight <- TRUE
  if (!is.null(xlim) || length(x) == 0) return(axis)
  reach <- max(15 * stats::IQR(x), diff(axis$limits))
  if (length(x) > 20) x <- x[abs(x - stats::median(x)) <= reach]
  width <- diff(range(axis$limits, x))
  room <- if (dist$discrete) ceiling(0.05 * width) + 0.5 else 0.06 * width
  ends <- dist$support + c(-0.5, 0.5) * dist$discrete
  wanted <- pmin(pmax(range(x) + c(-1, 1) * room, min(ends[1], x)), max(ends[2], x))
  few_counts <- dist$discrete && diff(ends) <= 41
  axis$limits <- if (few_counts) range(ends, x) else range(axis$limits, wanted)
  axis
}

# The likelihood as a curve or as contours, with a dot at `theta`, where its log is `log_value`.
contrast_likelihood <- function(plotted, theta, log_value, ranges, depth) {
  open <- lengths(ranges) == 0
  if (any(open)) ranges[open] <- contrast_ranges(plotted, theta, depth)[open]
  gridded <- gridded_likelihood(plotted, ranges, c(301, 81)[length(theta)])
  dot <- function(y) new_layer("mark", "crossing", list(x = theta[[1]], y = y), plot_colours$mark)
  if (length(theta) == 2) {
    key <- height_key(gridded$logs, FALSE, gettext("Likelihood"))
    map <- list(x = gridded$grid[[1]], y = gridded$grid[[2]], logs = gridded$logs)
    return(new_picture(
      c(level_layers(map, key), dot(theta[[2]])), gridded$axes[[1]], gridded$axes[[2]],
      notes = key$note, key = key, main_col = plot_colours$likelihood
    ))
  }
  height <- height_axis(c(gridded$logs, log_value), gettext("Likelihood"))
  y <- exp(c(gridded$logs) - height$shift)
  value <- exp(log_value - height$shift)
  layers <- c(
    area_layers("likelihood", gridded$grid[[1]], y, plot_colours$likelihood), dot(value)
  )
  new_picture(
    layers, gridded$axes[[1]], height, notes = height$note, main_col = plot_colours$likelihood
  )
}

# For each parameter, a range that holds `theta` and the likelihood down to `depth` below its top.
contrast_ranges <- function(plotted, theta, depth) {
  theta <- unname(theta)
  at_theta <- all(theta > plotted$lower) && plotted$logs(rbind(theta)) > -Inf
  if (!identical(plotted$fit$status, "interior") && at_theta) plotted$centre <- theta
  plotted$peaked <- TRUE
  box <- default_ranges(plotted, depth)
  plotted$centre <- theta
  lapply(seq_along(theta), function(k) {
    ends <- range(box[, k], theta[k])
    whole <- c(plotted$lower[k], plotted$upper[k])
    if (diff(ends) > 0.3 * diff(whole)) whole else tidy_range(ends, plotted, k)
  })
}

# f(x | theta) over the axes of the two slices, with a line where each of them cuts it.
contrast_map <- function(case, plotted, density, likelihood) {
  across <- density$x
  up <- likelihood$x
  x <- at <- axis_grid(across, 201)
  if (model_spec(case$model)$discrete) {
    at <- round(x)
    if (diff(across$limits) <= 100) {
      # Each count is a column of one colour.
      at <- rep(seq(ceiling(across$limits[1]), max(across$limits)), each = 2)
      x <- at + c(-0.499, 0.499)
    }
  }
  y <- axis_grid(up, 201)
  margin <- 1e-6 * diff(up$limits)
  logs <- vapply(pmin(pmax(y, plotted$lower + margin), plotted$upper - margin), function(value) {
    case$point[[case$over]] <- value
    d <- tryCatch(case_distribution(case), yudo_error = function(e) NULL)
    if (is.null(d)) at - Inf else cpp_density(d, at, TRUE)
  }, x)
  # The colours are spent on the heights that the slices have. The last takes all that is higher.
  tops <- log(c(density$y$limits[2], likelihood$y$limits[2])) + c(0, likelihood$y$shift)
  top <- min(max(logs), log(1.5) + max(tops), log(2.5) + tops[2])
  key <- height_key(top, FALSE, paste0("f(x | ", up$title, ")"))
  if (max(logs) > max(key$levels)) key <- with_open_top(key)
  cut <- function(name, x, y, col) {
    line <- list(x = x, y = y)
    halo <- new_layer("line", "halo", line, "white", lwd = 5)
    c(halo, new_layer("line", name, line, col, lwd = 3))
  }
  crossing <- list(x = density$layers$observations$data$x, y = case$point[[case$over]])
  layers <- c(
    level_layers(list(x = x, y = y, logs = logs), key),
    cut("density", across$limits, crossing$y, plot_colours$density),
    cut("likelihood", crossing$x, up$limits, plot_colours$likelihood),
    new_layer("mark", "crossing", crossing, plot_colours$mark)
  )
  new_picture(layers, across, up, key = key)
}
