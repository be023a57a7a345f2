# The distribution of a model's data, whatever its family. An estimate is a list: the `method`, and
# a data frame of `steps`, in order. A step puts mass on (`from`, `to`], or on one value if they
# are equal, and raises the cdf to `cdf`, as precisely as `n` exact values would.

empirical_distribution <- function(model, overview = cpp_overview(model)) {
  if (overview$censored == 0) return(exact_estimate(model))
  cells <- rows_as_cells(model)
  if (overview$is_right_censored) kaplan_meier(cells) else turnbull(cells)
}

exact_estimate <- function(model) {
  values <- cpp_exact_values(model)
  n <- values$total[length(values$total)]
  steps <- list(from = values$x, to = values$x, cdf = values$total / n)
  steps$n <- rep(n, length(values$x))
  allow_interrupt()
  list(method = "Data", steps = list2DF(steps))
}

# The line is cut at `knots`: cell 2k is knot k, and cell 2k + 1 the gap above it. Each distinct row
# covers the cells `first` to `last`, and its window those from `entry` to `exit`. Beyond `most`
# distinct values the ends are rounded up to that many, closer together in the tails.
rows_as_cells <- function(model, most = 1000) {
  knots <- cpp_row_ends(model)
  knots <- knots[spread_ranks(length(knots), most)]
  c(cpp_cells(model, knots), list(knots = knots, discrete = model_spec(model)$discrete))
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
  found <- cpp_kaplan_meier(cells)
  left <- 1 - found$cdf
  n <- ifelse(left > 0, found$cdf * left / found$variance, NA)
  steps <- cell_steps(cells, found$first, found$last, found$cdf, n)
  if (min(1, left) > 0) {
    steps <- rbind(steps, cell_steps(cells, max(cells$first), max(cells$last), 1, NA))
  }
  list(method = "Kaplan-Meier", steps = steps)
}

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
