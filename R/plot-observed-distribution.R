# The distribution of a value as it is observed: confined to its truncation window, and averaged
# over the rows where their sizes or windows differ. It is a list: the functions `density`, `cdf`,
# `quantile` and `hazard`, the `support`, and whether it is `discrete`. A mixture has the
# weighted densities of its `components`, and amounts that can be 0 have `mass_at_zero`.

observed_distribution <- function(d, rows = NULL) {
  if (is.null(rows)) {
    rows <- data.frame(size = c(d$size, if (is.null(d$size)) NA), lower = -Inf, upper = Inf)
    rows$weight <- 1
  }
  kinds <- typical_rows(rows)
  parts <- lapply(seq_len(nrow(kinds)), function(k) {
    if (!is.null(d$size)) d$size <- kinds$size[k]
    truncated_distribution(d, kinds$lower[k], kinds$upper[k])
  })
  if (length(parts) == 1) return(parts[[1]])
  averaged_distribution(parts, kinds$weight / sum(kinds$weight))
}

# The distinct sizes and windows with their weights or, if there are many, an even sample of them.
typical_rows <- function(rows, most = 200) {
  kinds <- rows[c("size", "lower", "upper")]
  varies <- vapply(kinds, function(column) isTRUE(any(column != column[1])), NA)
  if (!any(varies)) return(cbind(kinds[1, ], weight = 1))
  groups <- cpp_group_rows(kinds[varies])
  order <- groups$rows
  last <- groups$ends
  share <- cumsum(rows$weight[order])[last] / sum(rows$weight)
  if (length(last) <= most) return(cbind(kinds[order[last], ], weight = diff(c(0, share))))
  cbind(kinds[order[last[findInterval(stats::ppoints(most), share) + 1]], ], weight = 1)
}

truncated_distribution <- function(d, lower, upper) {
  discrete <- family_spec(d$family)$discrete
  support <- pmin(pmax(cpp_support(d), lower), upper)
  mass_at_zero <- isTRUE(family_spec(d$family)$mass_at_zero) && lower <= 0
  if (mass_at_zero) lower <- -Inf
  # Probabilities come from the tail that is small in the window, which keeps its digits.
  from_below <- lower == -Inf || cdf(d, lower - discrete) < 0.5
  ends <- cdf(d, c(lower - discrete, upper), from_below)
  if (upper == Inf) ends[2] <- as.double(from_below) # This includes a share that never fails.
  in_window <- function(f) function(x) f(x) * (x >= lower & x <= upper) / abs(diff(ends))
  list(
    density = in_window(function(x) density(d, x)), mass_at_zero = mass_at_zero,
    components = lapply(component_densities(d), in_window),
    cdf = function(q) pmin(1, pmax(0, (cdf(d, q, from_below) - ends[1]) / diff(ends))),
    quantile = function(p) {
      p <- pmin(1, pmax(0, ends[1] + p * diff(ends)))
      pmin(support[2], pmax(support[1], quantile(d, p, from_below)))
    },
    hazard = function(x) quantity_of(d, new_quantity("hazard", x, if (upper < Inf) c(-Inf, upper))),
    support = support, discrete = discrete
  )
}

# Its quantiles are read from a table of the cdf at the quantiles of the parts.
averaged_distribution <- function(parts, weights) {
  average_of <- function(functions) {
    function(x) Reduce(`+`, Map(function(f, weight) weight * f(x), functions, weights))
  }
  average <- function(what) average_of(lapply(parts, `[[`, what))
  components <- lapply(seq_along(parts[[1]]$components), function(j) {
    average_of(lapply(parts, function(part) part$components[[j]]))
  })
  probs <- stats::plogis(seq(-16, 16, length.out = 201))
  knots <- sort(unlist(lapply(parts, function(part) part$quantile(probs))))
  knots <- knots[is.finite(knots)]
  knots <- unique(knots[round(seq(1, length(knots), length.out = 2000))])
  discrete <- parts[[1]]$discrete
  if (discrete && diff(range(knots)) < 2000) knots <- seq(knots[1], max(knots))
  reached <- cummax(average("cdf")(knots))
  quantile_at <- function(p) {
    if (discrete) return(knots[pmin(length(knots), findInterval(p, reached, left.open = TRUE) + 1)])
    stats::approx(reached, knots, p, rule = 2, ties = min)$y
  }
  list(
    density = average("density"), cdf = average("cdf"), quantile = quantile_at,
    components = components, mass_at_zero = any(vapply(parts, `[[`, NA, "mass_at_zero")),
    hazard = function(x) average("density")(x) / (1 - average("cdf")(x - discrete)),
    support = range(lapply(parts, `[[`, "support")), discrete = discrete
  )
}
