# Other parameterisations of a family, such as the gamma's (shape, mean). The core makes each a
# family of its own, with a key such as "gamma(shape, mean)". So a function that takes names of
# parameters first turns its model, fit or distribution into the parameterisation that has them,
# and needs nothing further. A power of one parameter, such as `var`, is handled in R/parameters.R.

# The specs of all of a family's parameterisations, the default first.
parameterisations_of <- function(spec) {
  if (is.null(spec$parameterisations)) list(spec) else mget(spec$parameterisations, registry)
}

# Every name that the family accepts, in any parameterisation.
parameter_names <- function(spec) {
  unique(unlist(lapply(parameterisations_of(spec), spellings_of), use.names = FALSE))
}

# "(shape, rate | scale)", for each parameterisation.
describe_parameterisations <- function(spec) {
  vapply(parameterisations_of(spec), function(each) {
    second <- ifelse(nzchar(each$second_spelling), paste(" |", each$second_spelling), "")
    toString(paste0(each$parameters, second))
  }, "", USE.NAMES = FALSE)
}

# The first parameterisation that has all the names, `spec` itself if it has, or else NULL.
parameterisation_with <- function(spec, names) {
  for (each in c(list(spec), parameterisations_of(spec))) {
    if (all(names %in% spellings_of(each))) return(each)
  }
}

# Whether any of the names belongs only to another parameterisation than that of `spec`.
has_other_names <- function(spec, names) {
  !is.null(spec$parameterisations) && is.character(names) &&
    any(names %in% spec$other_names)
}

# Rows of `points` from one parameterisation in another or, with `along`, their derivatives in the
# parameter at that position.
map_points <- function(points, from, to, along = 0) {
  points <- matrix(as.double(points), ncol = length(from$parameters))
  mapped <- cpp_map_points(points, from$name, from$position, to$position, along)
  dimnames(mapped) <- list(NULL, to$parameters)
  mapped
}

# A model, a fit, a distribution or a normalised likelihood, in the parameterisation that has
# `names` and its fixed parameters. If there is none, `x` is left for match_free() to refuse.
reparameterise <- function(x, names) {
  model <- model_inside(x)
  spec <- if (is.character(model$family)) registry[[model$family]]
  if (!has_other_names(spec, names)) return(x)
  fixed <- if (anyNA(model$held)) names(fixed_values(model))
  to <- parameterisation_with(spec, c(names[names %in% parameter_names(spec)], fixed))
  if (is.null(to)) return(x)
  if (inherits(x, "yudo_fit")) return(reparameterise_fit(x, spec, to))
  if (inherits(x, "yudo_normalized")) return(reparameterise_normalized(x, to))
  x$family <- to$key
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
  if (!is.character(family)) return(x)
  reparameterise(x, registry[[registry[[family]]$name]]$parameters)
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
  function(points, along = 0) {
    column <- function(home, at) {
      values <- map_points(points, spec, home)[, at$index]
      if (along == 0) return(values^at$power)
      at$power * values^(at$power - 1) * map_points(points, spec, home, along)[, at$index]
    }
    matrix(unlist(Map(column, homes, matched)), ncol = length(names), dimnames = list(NULL, names))
  }
}

# The estimates of any parameters of a fit, with their standard errors and correlations.
delta_method <- function(fit, names) {
  read <- parameter_reader(model_spec(fit$model), names)
  free <- free_index(fit$model)
  # Column k is the change in each of `names` for one standard error of free parameter k.
  steps <- vapply(free, function(k) {
    slopes <- c(read(fit$estimate, along = k))
    ifelse(slopes %in% 0, 0, slopes * fit$se[k])
  }, numeric(length(names)))
  steps <- matrix(steps, nrow = length(names))
  units <- apply(abs(steps), 1, max, 0) # so that no square overflows
  steps <- steps / units
  among_free <- matrix(fit$correlation, length(fit$estimate))[free, free, drop = FALSE]
  covariance <- steps %*% tcrossprod(replace(among_free, is.na(among_free), 0), steps)
  spread <- sqrt(diag(covariance))
  correlation <- covariance / tcrossprod(spread)
  diag(correlation) <- spread / spread
  dimnames(correlation) <- list(names, names)
  list(
    estimate = c(read(fit$estimate)), se = nan_as_na(units * spread),
    correlation = nan_as_na(correlation)
  )
}

nan_as_na <- function(x) replace(x, is.nan(x), NA)

# What coef() and vcov() give for names from any parameterisations, in any mixture.
estimates_across <- function(fit, parm) {
  spec <- model_spec(fit$model)
  # Refuses unknown and fixed parameters.
  match_free(parm[!parm %in% spec$other_names], fit$model, "`parm`", every = FALSE)
  found <- delta_method(reparameterise(fit, parm), parm)
  for (k in if (fit$status == "boundary") seq_along(parm)) {
    alone <- delta_method(reparameterise(fit, parm[k]), parm[k])
    found$estimate[k] <- alone$estimate
    found$se[k] <- alone$se
    found$correlation[k, k] <- alone$correlation
  }
  found$estimate <- stats::setNames(found$estimate, parm)
  found
}

# What confint() gives for such names. A parameter that shares no parameterisation with the fixed
# ones is a function of the free ones. `...` has the arguments that both kinds of interval take.
confint_across <- function(fit, parm, level, ...) {
  limits <- vapply(parm, function(name) {
    own <- reparameterise(fit, name)
    spec <- model_spec(own$model)
    if (!has_other_names(spec, name)) return(c(confint(own, name, level, ...)))
    read <- parameter_reader(spec, name)
    found <- function_interval(own, function(all) read(all[spec$parameters])[[1]], level, ...)
    c(found$lower, found$upper)
  }, numeric(2))
  name_limits(t(limits), parm, level)
}

# The default parameters of the distribution that has these `values`, with NA for any left out.
default_point <- function(values, spec, argument) {
  if (!has_other_names(spec, names(values))) return(cpp_check_point(values, spec, argument))
  own <- model_spec(reparameterise(list(family = spec$key), names(values)))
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
