# The distribution of the data with no model, from model_rows(). An estimate is a list: the
# `method`, and a data frame of `steps`, in order. A step puts mass on (`from`, `to`], or on one
# value if they are equal, and raises the cdf to `cdf`, as precisely as `n` exact values would.

empirical_distribution <- function(rows, discrete) {
  if (all(rows$from == rows$to)) return(exact_estimate(rows))
  cells <- rows_as_cells(rows, discrete)
  only_right <- all(rows$from == rows$to | rows$to == Inf) && all(rows$upper == Inf)
  if (only_right) kaplan_meier(cells) else turnbull(cells)
}

last_of_runs <- function(sorted) {
  allow_interrupt()
  c(sorted[-1] != sorted[-length(sorted)], TRUE)
}

exact_estimate <- function(rows) {
  order <- order(rows$from)
  allow_interrupt()
  values <- rows$from[order]
  last <- last_of_runs(values)
  total <- cumsum(rows$weight[order])[last]
  n <- total[length(total)]
  steps <- data.frame(from = values[last], to = values[last], cdf = total / n, n = n)
  list(method = "Data", steps = steps)
}

# The line is cut at `knots`: cell 2k is knot k, and cell 2k + 1 the gap above it. Each distinct row
# covers the cells `first` to `last`, and its window those from `entry` to `exit`. Beyond `most`
# distinct values the ends are rounded up to that many, closer together in the tails.
rows_as_cells <- function(rows, discrete, most = 1000) {
  exact <- rows$from == rows$to
  # As in survival, a subject is not at risk at the moment of entry, unless the data show otherwise.
  open_entry <- !discrete && !any(exact & rows$from == rows$lower)
  from <- rows$from - discrete * !exact
  lower <- rows$lower - discrete
  ends <- c(from, rows$to[!exact], unique(lower), unique(rows$upper))
  knots <- sort(ends[is.finite(ends)])
  knots <- knots[last_of_runs(knots)]
  knots <- knots[spread_ranks(length(knots), most)]
  cell <- function(x) {
    allow_interrupt()
    2 * (findInterval(x, knots, left.open = TRUE) + 1) - (x == Inf) - 2 * (x == -Inf)
  }
  last <- cell(rows$to)
  first <- pmin(cell(from) + !exact, last)
  entry <- pmin(pmax(1, cell(lower) + (open_entry || discrete)), first)
  columns <- list(first = first, last = last, entry = entry, exit = cell(rows$upper))
  key <- Reduce(function(key, column) key * (2 * length(knots) + 2) + column, columns)
  order <- order(key)
  distinct <- last_of_runs(key[order])
  cells <- lapply(columns, `[`, order[distinct])
  cells$weight <- pmax(diff(c(0, cumsum(rows$weight[order])[distinct])), min(rows$weight))
  c(cells, list(knots = knots, discrete = discrete))
}

# At most about `most` of the ranks 1 to n: every one at the two ends, and evenly in the middle.
spread_ranks <- function(n, most) {
  if (n <= most) return(seq_len(n))
  from_end <- round(exp(seq(0, log(n / 2), length.out = most / 4)))
  sort(unique(c(from_end, round(seq(1, n, length.out = most / 2)), n + 1 - from_end)))
}

# The steps that put mass on the cells `first` to `last`.
cell_steps <- function(cells, first, last, cdf, n) {
  knots <- c(-Inf, cells$knots, Inf)
  from <- knots[first %/% 2 + 1]
  to <- knots[(last + 1) %/% 2 + 1]
  if (cells$discrete) from[to - from == 1] <- to[to - from == 1]
  data.frame(from = from, to = to, cdf = pmin(1, cdf), n = n)
}

kaplan_meier <- function(cells) {
  if (!requireNamespace("survival", quietly = TRUE)) {
    abort_input("A plot of right-censored data needs the survival package. Install it.")
  }
  cells$event <- cells$first == cells$last & cells$last %% 2 == 0
  # Cells stand for the times, whose order is all that matters.
  curve <- survival::survfit(
    survival::Surv(cells$entry - 0.75, cells$first - 0.5 * !cells$event, cells$event) ~ 1,
    weights = cells$weight, robust = FALSE, conf.type = "none"
  )
  jump <- curve$n.event > 0
  left <- curve$surv[jump]
  # Greenwood's variance is left^2 std.err^2, and that of n exact values left (1 - left) / n.
  n <- ifelse(left > 0, (1 - left) / (left * curve$std.err[jump]^2), NA)
  steps <- cell_steps(cells, curve$time[jump], curve$time[jump], 1 - left, n)
  if (min(1, left) > 0) {
    steps <- rbind(steps, cell_steps(cells, max(cells$first), max(cells$last), 1, NA))
  }
  list(method = "Kaplan-Meier", steps = steps)
}

# survival::survfit() has this estimate only for data that are not truncated.
turnbull <- function(cells) {
  found <- cpp_turnbull(cells)
  cdf <- found$cdf
  n <- pmin(sum(cells$weight), cdf * (1 - cdf) / found$variance)
  # It leaps from step to step, which would make a saw of the band.
  known <- which(n > 0)
  if (length(known) > 3) n[known] <- exp(stats::lowess(cdf[known], log(n[known]), 0.4)$y)
  list(method = "Turnbull", steps = cell_steps(cells, found$first, found$last, cdf, n))
}

# The estimated cdf at `q`, rising evenly across an interval whose inside the data do not resolve.
empirical_cdf <- function(steps, q) {
  done <- findInterval(q, steps$to)
  following <- pmin(done + 1, nrow(steps))
  part <- (q - steps$from[following]) / (steps$to[following] - steps$from[following])
  part[!is.finite(part) | part < 0 | done == nrow(steps)] <- 0
  before <- steps$cdf[pmax(done, 1)] * (done > 0)
  before + part * (steps$cdf[following] - before)
}

empirical_quantile <- function(steps, p) {
  step <- pmin(nrow(steps), findInterval(p, steps$cdf, left.open = TRUE) + 1)
  ifelse(is.finite(steps$to[step]), steps$to[step], steps$from[step])
}

# Values `x` with their plotting positions `p`, and a pointwise band for the probability that
# the true distribution gives to each: that of an order statistic, which is beta.
plotting_positions <- function(estimate, whole_weights, level, most = 1000) {
  steps <- estimate$steps
  n <- steps$n[1]
  if (estimate$method == "Data" && whole_weights) {
    p <- (spread_ranks(n, most) - 0.5) / n
    points <- data.frame(x = empirical_quantile(steps, p), p = p, n = n)
  } else {
    middle <- (c(0, steps$cdf[-nrow(steps)]) + steps$cdf) / 2
    points <- data.frame(x = steps$to, p = ifelse(steps$from == steps$to, middle, steps$cdf))
    # The last step has no variance of its own.
    points$n <- ifelse(is.na(steps$n), c(NA, steps$n[-nrow(steps)]), steps$n)
    points <- points[is.finite(points$x) & points$p > 0 & points$p < 1, ]
    points <- points[spread_ranks(nrow(points), most), ]
  }
  n <- pmin(points$n, 1e9)
  limit <- function(prob) stats::qbeta(prob, n * points$p + 0.5, n * (1 - points$p) + 0.5)
  band <- list(lower = limit((1 - level) / 2), upper = limit((1 + level) / 2))
  list2DF(c(points[c("x", "p")], band))
}
