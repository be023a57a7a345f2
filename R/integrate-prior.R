# Checks on a prior that is given as a function.

# A density that is mistaken for its log is never negative, and it levels off far out, has a pole or
# has a total of 1. Its exponential would be a bump on a flat prior, which nobody means. A log
# density is nearly always negative somewhere, and the first such value ends the search.
check_prior_in_logs <- function(problem) {
  spec <- model_spec(problem$model)
  ranges <- Map(c, spec$lower[problem$index], spec$upper[problem$index])
  prior <- function(x) log_prior_or_nan(problem, x)
  typical <- cpp_typical_point(problem)
  along <- function(x, i) function(values) vapply(values, function(v) prior(replace(x, i, v)), 0)
  refuse <- function(i, ...) {
    abort_input(
      "The function `prior` must give the log of a density, but ", ..., "in `", problem$over[i],
      "` it behaves as a density itself does. Add `log = TRUE`, or take its log()."
    )
  }
  for (i in seq_along(ranges)) {
    if (has_plain_term(along(typical, i), typical[i], ranges[[i]])) refuse(i)
  }
  top <- highest_unless_negative(prior, typical, ranges, step = 1)
  # A narrow density is 0 at all but a few points.
  if (identical(top$value, 0) && length(ranges) <= most_by_quadrature) {
    top <- highest_unless_negative(prior, top$x, ranges, step = 0.02)
  }
  if (!isTRUE(top$value > 0)) return(invisible())
  for (i in seq_along(ranges)) {
    if (looks_like_density(along(top$x, i), ranges[[i]], top$value)) {
      refuse(i, "it is never negative, and ")
    }
  }
}

# Whether one term of a sum of logs is a density: whether `f` is a constant far out, and a bump on
# that constant whose area is 1, or 1/2 for a symmetric density that the range cuts in two.
has_plain_term <- function(f, centre, range) {
  far <- f((if (is.finite(range[2]) && !is.finite(range[1])) -1 else 1) * c(1e100, 1e200))
  if (!all(is.finite(far)) || far[1] != far[2]) return(FALSE)
  grid <- function(step) {
    x <- outer(c(-1, 1) %o% 10^seq(-8, 8, by = step), unique(c(centre, 0, range)), "+")
    sort(unique(x[x > range[1] & x < range[2]]))
  }
  bump <- f(grid(1)) - far[1]
  if (!isTRUE(all(bump >= 0) && any(bump > 0))) return(FALSE)
  x <- grid(0.02)
  bump <- f(x) - far[1]
  area <- sum(diff(x) * (bump[-1] + bump[-length(x)]) / 2)
  isTRUE(any(abs(area / c(0.5, 1) - 1) < 0.05))
}

# The highest finite value found by moving one variable at a time; NULL as soon as one is negative.
# The moves are powers of 10, `step` apart, from the point itself, from 0 and from each end.
highest_unless_negative <- function(f, x, ranges, step) {
  top <- list(x = x, value = f(x))
  if (isTRUE(top$value < 0)) return(NULL)
  if (!is.finite(top$value)) top$value <- 0
  moves <- c(-1, 1) %o% c(1e100, 10^seq(8, -4, by = -step), 1e-100)
  for (i in seq_along(x)) {
    tried <- outer(moves, unique(c(x[i], 0, ranges[[i]])), "+")
    for (value in unique(tried[which(tried > ranges[[i]][1] & tried < ranges[[i]][2])])) {
      moved <- replace(top$x, i, value)
      found <- f(moved)
      if (isTRUE(found < 0)) return(NULL)
      if (is.finite(found) && found > top$value) top <- list(x = moved, value = found)
    }
  }
  top
}

looks_like_density <- function(f, range, highest) {
  finite <- is.finite(range)
  inwards <- c(1, -1)
  gap <- ifelse(range == 0, 1e-100, 1e-6)
  unit <- ifelse(range == 0, 1, abs(range))
  at_end <- f(ifelse(finite, range + inwards * unit * gap^2, -inwards * 1e200))
  vanishes <- at_end < 1e-9 * highest
  # Where the distance to an end is squared, a log doubles, and a power grows far more.
  has_pole <- at_end[finite] > 2.5 * pmax(f((range + inwards * unit * gap)[finite]), 1)
  if (isTRUE(any(has_pole))) return(TRUE)
  if (!all(finite)) {
    # In a sum of densities, one term vanishes and the others stay.
    far <- at_end[!finite]
    is_level <- abs(far - f(-inwards[!finite] * 1e100)) < 1e-9 * highest
    return(isTRUE(all(vanishes[!finite] | is_level & far < (1 - 1e-6) * highest)))
  }
  if (isTRUE(all(vanishes)) || isTRUE(all(f(c(-1e100, 1e100)) == 0))) return(TRUE)
  inside <- f(range[1] + diff(range) * (1:200 - 0.5) / 200)
  isTRUE(max(inside) > min(inside) && abs(mean(inside) * diff(range) - 1) < 1e-3)
}

# Importance sampling refuses some sound priors, such as those with two peaks, and those are then
# taken on trust.
check_joint_prior_mass <- function(problem, label) {
  sampled <- length(problem$over) > most_by_quadrature
  tolerance <- if (sampled) 0.01 else prior_mass_tolerance
  mass_in <- function(box) {
    tryCatch(prior_mass(box), yudo_error_numeric = function(e) {
      if (sampled) return(1)
      abort(
        "numeric", "In `", label, "`, the mass of the prior could not be computed, so it is not ",
        "known to be 1. Give it as a list of distribution() objects. ", conditionMessage(e)
      )
    })
  }
  # A support is usually a box, and its ends are far cheaper to find once than in every inner
  # integral. If the box does not hold the whole mass, the support has another shape.
  box <- within_support(problem)
  mass <- mass_in(box)
  if (mass < 1 - tolerance && !identical(box, problem)) mass <- mass_in(problem)
  if (abs(mass - 1) > tolerance) {
    abort_input(
      "In `", label, "`, the function `prior` has a mass of ", format(mass), " over the region ",
      "integrated, but a Bayes factor needs a mass of 1. Give the log of a proper density, with ",
      "its constant, for ", enumerate(problem$over), "."
    )
  }
}

prior_mass_tolerance <- 1e-6

# The prior is integrated on its own, as if it were a likelihood.
prior_mass <- function(problem) {
  if (any(problem$lower >= problem$upper)) return(0)
  named <- function(values) stats::setNames(values, problem$over)
  alone <- custom_likelihood(
    problem$joint_prior$prior$f, named(cpp_typical_point(problem)),
    lower = named(problem$lower), upper = named(problem$upper)
  )
  with_seed(1, integrate_likelihood(alone))$value
}

# The problem, cut to where the prior drops from an ordinary value to 0 along each variable.
within_support <- function(problem) {
  centre <- cpp_typical_point(problem)
  top <- log_prior_or_nan(problem, centre)
  if (!is.finite(top)) return(problem)
  for (i in seq_along(centre)) {
    along <- function(x) log_prior_or_nan(problem, replace(centre, i, x))
    for (side in c("lower", "upper")) {
      outside <- min(max(problem[[side]][i], centre[i] - 1e15), centre[i] + 1e15)
      if (!identical(along(outside), -Inf)) next
      inside <- centre[i]
      for (halving in 1:120) {
        middle <- inside / 2 + outside / 2
        if (is.finite(along(middle))) inside <- middle else outside <- middle
      }
      # A tail that has merely underflowed is no end.
      if (along(inside) > top - 100) problem[[side]][i] <- if (inside * outside > 0) outside else 0
    }
  }
  problem
}

log_prior_or_nan <- function(problem, x) {
  tryCatch(log_joint_prior(problem$joint_prior, x), yudo_error_input = function(e) NaN)
}
