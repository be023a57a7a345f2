# Other parameterisations of a family, such as the gamma's (shape, mean). The core makes each a
# family of its own, with a key such as "gamma(shape, mean)". So a function that takes names of
# parameters first turns its model, fit or distribution into the parameterisation that has them,
# and needs nothing further. A power of one parameter, such as `var`, is handled in R/parameters.R.

# The specs of all of a family's parameterisations, the default first.
parameterisations_of <- function(spec) {
  if (is_wrapped(spec) && !is.null(spec$key)) {
    bases <- lapply(parameterisations_of(family_spec(spec$bases[[1]])), stored_family)
    return(lapply(bases, function(base) wrap_family(spec$wrapper, list(base))))
  }
  if (is.null(spec$parameterisations)) list(spec) else mget(spec$parameterisations, registry)
}

default_spec <- function(spec) parameterisations_of(spec)[[1]]

default_family <- function(model) {
  family <- model$family
  if (is.character(family)) return(model_spec(model)$name)
  if (is_wrapped(family)) default_spec(family) else family
}

# Every name that the family accepts, in any parameterisation.
parameter_names <- function(spec) {
  unique(unlist(lapply(parameterisations_of(spec), own_names), use.names = FALSE))
}

shared_names <- function(spec) Reduce(intersect, lapply(parameterisations_of(spec), own_names))

# "shape, rate | scale", for each parameterisation.
describe_parameterisations <- function(spec) {
  vapply(parameterisations_of(spec), function(each) {
    second <- ifelse(nzchar(each$second_spelling), paste(" |", each$second_spelling), "")
    toString(paste0(each$parameters, second))
  }, "", USE.NAMES = FALSE)
}

# The first parameterisation that has all the names, `spec` itself if it has, or else NULL.
parameterisation_with <- function(spec, names) {
  for (each in c(list(spec), parameterisations_of(spec))) {
    if (all(names %in% own_names(each))) return(each)
  }
}

# Whether any of the names belongs only to another parameterisation than that of `spec`.
has_other_names <- function(spec, names) {
  others <- spec$other_names
  !is.null(others) && is.character(names) && any(match(others, names, 0L) > 0L)
}

# Rows of `points` from one parameterisation in another or, with `along`, their derivatives in the
# parameter at that position, times `step`.
map_points <- function(points, from, to, along = 0, step = 1) {
  points <- matrix(as.double(points), ncol = length(from$parameters))
  mapped <- if (along > 0) (col(points) == along) * step else points
  if (!identical(from$key, to$key)) {
    # A wrapped family starts with the parameters of the built-in one that has the key.
    own <- registry[[from$key]]
    first <- seq_along(own$parameters)
    if (along <= length(first)) {
      mapped[, first] <- cpp_map_points(
        points[, first, drop = FALSE], own$name, own$position, registry[[to$key]]$position, along,
        step
      )
    }
  }
  dimnames(mapped) <- list(NULL, to$parameters)
  mapped
}

# A model, a fit, a distribution or a normalised likelihood, in the parameterisation that has
# `names` and its fixed parameters. If there is none, `x` is left for match_free() to refuse.
reparameterise <- function(x, names) {
  model <- model_inside(x)
  spec <- if (is.character(model$family)) registry[[model$family]] else model$family
  if (!has_other_names(spec, names) || is_regression(model)) return(x)
  fixed <- if (anyNA(model$held)) names(fixed_values(model))
  to <- parameterisation_with(spec, c(names[names %in% parameter_names(spec)], fixed))
  if (is.null(to)) return(x)
  if (inherits(x, "yudo_fit")) return(reparameterise_fit(x, spec, to))
  if (inherits(x, "yudo_normalized")) return(reparameterise_normalized(x, to))
  x$family <- stored_family(to)
  if (inherits(x, "yudo_distribution")) {
    x$parameters <- map_points(x$parameters, spec, to)[1, ]
  } else if (!is.null(x$held)) {
    x$held <- map_points(x$held, spec, to)[1, ] # NA, for free, carries through
  }
  x
}

model_inside <- function(x) {
  if (inherits(x, "yudo_fit")) return(x$model)
  if (inherits(x, "yudo_normalized")) x$integral$problem$model else x
}

default_parameterisation <- function(x) {
  family <- model_inside(x)$family
  spec <- if (is.character(family)) registry[[family]] else family
  if (is.null(spec$key)) x else reparameterise(x, default_spec(spec)$parameters)
}

# At a boundary one parameterisation can lose what another keeps: the shapes (Inf, Inf) have no
# mean. Such a fit is made again.
reparameterise_fit <- function(fit, from, to) {
  model <- reparameterise(fit$model, to$parameters)
  if (fit$status == "boundary") return(cpp_fit(model))
  mapped <- delta_method(fit, to$parameters)
  free <- is.na(fixed_or_free(model))
  fit$model <- model
  fit$estimate <- stats::setNames(mapped$estimate, to$parameters)
  fit$se <- ifelse(unname(free), mapped$se, NA_real_)
  fit$correlation <- ifelse(c(outer(free, free, `&`)), mapped$correlation, NA_real_)
  fit
}

# A function of points, in the parameterisation of `spec`, that gives a matrix with a column for
# each of `names`, from any parameterisations. With `along` it gives derivatives, as map_points().
parameter_reader <- function(spec, names, argument = "`parm`") {
  homes <- lapply(names, function(name) parameterisation_with(spec, name))
  unknown <- names[lengths(homes) == 0]
  if (length(unknown) > 0) match_parameters(unknown, spec, argument)
  matched <- Map(match_parameters, names, homes, argument)
  function(points, along = 0, step = 1) {
    column <- function(home, at) {
      values <- map_points(points, spec, home)[, at$index]
      if (along == 0) return(values^at$power)
      change <- map_points(points, spec, home, along, step)[, at$index]
      if (at$power == 1) change else at$power * values^at$power * (change / values)
    }
    matrix(unlist(Map(column, homes, matched)), ncol = length(names), dimnames = list(NULL, names))
  }
}

# The same for one point, as a named vector, and quickly if the names are all those of `spec`.
point_reader <- function(spec, names, argument) {
  if (has_other_names(spec, names)) {
    read <- parameter_reader(spec, names, argument)
    return(function(theta) read(theta)[1, ])
  }
  matched <- match_parameters(names, spec, argument, distinct = FALSE)
  function(theta) `names<-`(theta[matched$index]^matched$power, names)
}

# The default parameters of the distribution that has these `values`, with NA for any left out.
default_point <- function(values, spec, argument) {
  if (!has_other_names(spec, names(values))) return(cpp_check_point(values, spec, argument))
  own <- model_spec(reparameterise(list(family = stored_family(spec)), names(values)))
  given <- cpp_check_point(values, own, argument)
  if (anyNA(given)) {
    abort_input("The ", spec$name, " family needs ", enumerate(own$parameters[is.na(given)]), ".")
  }
  point <- map_points(given, own, spec)[1, ]
  inside <- point > spec$lower & point < spec$upper | spec$closed & is.finite(point)
  if (!all(inside)) {
    abort_input(
      "There is no ", spec$name, " distribution with ", format_point(given), ", which means ",
      format_point(point[!inside]), "."
    )
  }
  point
}

# `embed` takes the default parameters of one family to those of a larger one. This is the same map
# between the parameterisations that two models are in.
between_models <- function(embed, small, large) {
  from <- model_spec(small)
  to <- model_spec(large)
  function(point) {
    point <- embed(c(map_points(point, from, default_spec(from))))
    c(map_points(point, default_spec(to), to))
  }
}
