# Counts in which one level has only zeros.
empty_level <- data.frame(
  y = c(0, 0, 0, 0, 3, 6, 2, 1, 8, 5, 9, 4), g = rep(c("a", "b", "c"), each = 4),
  u = c(0.3, -0.2, 0.8, -1, 0.1, 1.1, -0.5, -0.7, 0.4, -0.1, 0.9, -0.8)
)

exact_glm <- function(formula, family, data) {
  glm(formula, family, data, control = list(epsilon = 1e-14, maxit = 100))
}

expect_same_numbers <- function(ours, theirs, tolerance = 1e-7) {
  testthat::expect_equal(as.vector(unlist(ours)), as.vector(unlist(theirs)), tolerance = tolerance)
}
