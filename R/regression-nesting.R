# Whether one regression is a special case of another. Either may be a fit with no formula, which is
# read as a regression on intercepts.
#
# The families' submodels give the larger model's parameters from the smaller's. On the scales of
# the links that map must be linear, and must take whatever the smaller model's predictors can be to
# a combination of the larger's columns.

# As count_edges(), after the checks of freed_values().
regression_edges <- function(small, large) {
  if (is_chunked(small$model) || is_chunked(large$model)) {
    fits <- on_one_coreset(small, large)
    if (is.null(fits)) abort_not_nested(small, large)
    return(regression_edges(fits$small, fits$large))
  }
  count <- check_same_rows(small$model, large$model)
  inner <- as_predictors(small$model, count)
  outer <- as_predictors(large$model, count)
  embed <- if (identical(inner$family, outer$family)) identity else family_embedding(inner, outer)
  nested <- count_free(small) < count_free(large) && !is.null(embed) &&
    fixed_values_agree(inner, outer, embed) &&
    all(vapply(outer$predictors, can_follow, NA, inner, outer$family, embed))
  if (!nested) abort_not_nested(small, large)
  values <- replace(unname(embed(inner$fixed)), !is.na(outer$fixed), NA)
  check_edge_is_constant(values, outer, small, large)
  # Infinite coefficients that the two fits share do not change the test of the others.
  if (identical(inner$family, outer$family) || length(small$limit$submodels) == 0) {
    if (is_regression(small$model) || all(is.na(values))) small$status <- "interior"
  }
  count_edges(small, list(model = list(family = outer$family)), values)
}

abort_not_nested <- function(small, large) {
  abort_input(
    describe_model(small), " is not known to be nested in ", describe_model(large), " with ",
    "fewer free coefficients. Rank them with AIC()."
  )
}

# The number of rows in use, which two regressions must have in the same order.
check_same_rows <- function(a, b) {
  rows <- model_rows(if (is_regression(a)) a else b)
  same <- if (is_regression(a) && is_regression(b)) {
    isTRUE(all.equal(rows[-1], model_rows(b)[-1], tolerance = 1e-12))
  } else {
    !is_custom_likelihood(a) && !is_custom_likelihood(b) && have_same_data(a, b)
  }
  check_same_data(same)
  nrow(rows)
}

# The `family`, its `fixed` parameters, and `predictors`, each with its free `columns` and with
# `known`, the rest of its value.
as_predictors <- function(model, count) {
  spec <- family_spec(model$family)
  regression <- model$regression
  if (is.null(regression)) {
    predictors <- lapply(free_index(model), function(k) {
      link <- choose_link(NULL, "", spec$lower[k], spec$upper[k])$link
      list(parameter = k, power = 1, link = link, columns = matrix(1, count), known = 0)
    })
    fixed <- unname(fixed_or_free(model))
    return(list(family = model$family, fixed = fixed, predictors = predictors))
  }
  held <- fixed_or_free(model)
  predictors <- lapply(seq_along(regression$predictors), function(k) {
    predictor <- regression$predictors[[k]]
    own <- held[coefficient_owners(regression) == k]
    x <- columns_in_use(model, predictor)
    offset <- if (is.null(predictor$offset)) 0 else predictor$offset[model_rows(model)$row]
    predictor$known <- c(x %*% replace(own, is.na(own), 0)) + offset
    predictor$columns <- x[, is.na(own), drop = FALSE]
    predictor
  })
  list(family = model$family, fixed = regression$fixed, predictors = predictors)
}

family_embedding <- function(inner, outer) {
  inner <- list(family = inner$family)
  outer <- list(family = outer$family)
  if (have_same_custom_parts(inner, outer)) embedding(inner, outer)
}

fixed_values_agree <- function(inner, outer, embed) {
  wanted <- outer$fixed
  isTRUE(all(is.na(wanted) | abs(embed(inner$fixed) - wanted) <= 1e-12 * abs(wanted)))
}

# Whether a predictor of the larger model can take every value that the smaller one gives it.
can_follow <- function(target, inner, family, embed) {
  line <- line_through(function(eta) {
    theta <- inner$fixed
    for (k in seq_along(eta)) {
      source <- inner$predictors[[k]]
      value <- link_functions(source, inner$family)$linkinv(eta[k])
      theta[source$parameter] <- value^(1 / source$power)
    }
    value <- embed(theta)[[target$parameter]]
    # A scale that grows with a shape, as a Lomax's does, stands for the smaller family's own.
    if (is.na(value)) return(eta[1] * sign(inner$predictors[[1]]$power))
    link_functions(target, family)$linkfun(unname(value)^target$power)
  }, inner$predictors)
  if (is.null(line)) return(FALSE)
  rows <- nrow(target$columns)
  if (is.infinite(line$intercept)) return(is_in_span(matrix(1, rows), target$columns))
  needed <- matrix(line$intercept - target$known, rows)
  for (k in which(line$slopes != 0)) {
    needed[, 1] <- needed[, 1] + line$slopes[k] * inner$predictors[[k]]$known
    needed <- cbind(needed, inner$predictors[[k]]$columns)
  }
  if (max(abs(needed[, 1])) < linear_tolerance) needed[, 1] <- 0
  is_in_span(needed, target$columns)
}

# Well above the rounding error of a link and its inverse, and well below any real curvature.
linear_tolerance <- 1e-8

# The `intercept` and `slopes` of a function of the predictors, or NULL if it is not linear in those
# that differ between rows. One that is the same in all the rows may enter in any way.
line_through <- function(f, predictors) {
  is_level <- function(x) all(x == x[1])
  varies <- vapply(predictors, function(p) !is_level(p$known) || !is_level(p$columns), NA)
  is_set <- !varies & vapply(predictors, function(p) ncol(p$columns) == 0, NA)
  start <- 0.2 * sqrt(seq_along(predictors) + 1)
  start[is_set] <- vapply(predictors[is_set], function(p) p$known[1], 1)
  value <- f(start)
  if (is.infinite(value)) return(list(intercept = value))
  slopes <- vapply(seq_along(start), function(k) {
    if (is_set[k]) 0 else f(replace(start, k, start[k] + 1)) - value
  }, 1)
  slopes[abs(slopes) < linear_tolerance] <- 0
  move <- -0.3 * seq_along(start) * varies
  if (!isTRUE(abs(f(start + move) - value - sum(slopes * move)) < linear_tolerance)) return(NULL)
  list(intercept = value - sum(slopes * start), slopes = slopes)
}

# To the tolerance with which lm() finds a column aliased.
is_in_span <- function(needed, columns) {
  left <- if (ncol(columns) == 0) needed else qr.resid(qr(columns, tol = 0), needed)
  all(colSums(left^2) <= 1e-14 * colSums(needed^2))
}

# At an edge a parameter's slopes have no effect, and then no chi-squared distribution applies.
check_edge_is_constant <- function(values, outer, small, large) {
  spec <- family_spec(outer$family)
  at_edge <- which(values == spec$lower | values == spec$upper)
  for (predictor in outer$predictors) {
    if (predictor$parameter %in% at_edge && ncol(predictor$columns) > 1) {
      abort_input(
        "No chi-squared distribution applies to ", describe_model(small), " against ",
        describe_model(large), ", because `", spec$parameters[predictor$parameter], "` has ",
        "covariates and is on a boundary. Put a fit without those covariates between the two."
      )
    }
  }
}

# The formulas, for describe_model().
describe_formulas <- function(model) {
  formulas <- model$regression$recipe$formulas
  if (!is.null(formulas)) paste0(": ", toString(vapply(formulas, deparse1, "")))
}
