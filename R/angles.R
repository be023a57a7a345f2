# What differs for a family of angles, whose support is the turn about its first parameter.

# The same directions on that turn. An infinite value stays as it is.
onto_turn <- function(x, d) {
  turns <- round((x - d$parameters[[1]]) / (2 * pi))
  x - 2 * pi * ifelse(is.finite(turns), turns, 0)
}

# Finite limits mark an arc, which may lie on any turn. An open end is the end of the support.
integrate_arc <- function(d, lower, upper) {
  if (is.infinite(lower) || is.infinite(upper)) {
    return(integrate_within(d, onto_turn(lower, d), onto_turn(upper, d), cpp_support(d)))
  }
  middle <- lower / 2 + upper / 2
  d$parameters[1] <- d$parameters[[1]] + middle - onto_turn(middle, d)
  integrate_within(d, lower, upper, c(-Inf, Inf))
}

# The model with the rows that have no window moved by whole turns, so that a picture has one peak.
model_on_turn <- function(model, d) {
  rows <- model_rows(model)
  anchor <- ifelse(is.finite(rows$from), rows$from, rows$to)
  is_free <- !is.finite(rows$lower) & !is.finite(rows$upper)
  shift <- ifelse(is_free, onto_turn(anchor, d) - anchor, 0)
  for (end in intersect(c("x", "right"), names(model))) {
    model[[end]][rows$row] <- model[[end]][rows$row] + shift
  }
  model
}
