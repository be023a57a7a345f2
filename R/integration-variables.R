# A change of variables in an integral, from one parameterisation of a family to another.

# A problem whose priors are for another parameterisation than that of `over`, which `model` is in.
# A variable with no prior is flat, and so must be one that both have.
problem_across <- function(model, over, lower, upper, prior) {
  match_free(over, model, "`over`")
  stated <- new_problem(model, NULL, lower, upper, prior)
  flat <- setdiff(stated$over[lengths(stated$priors) == 0], over)
  if (length(flat) > 0) {
    abort_input(
      "`prior` is in another parameterisation than `over`, so it needs a distribution for ",
      enumerate(flat), " too. Or leave out `over`."
    )
  }
  change_variables(stated, over)
}

# The same integral over the variables `over`, which belong to another parameterisation. The priors,
# the limits and the Jacobian become one joint prior. `stated` keeps the problem as it was given.
change_variables <- function(problem, over) {
  changed <- new_problem(problem$model, over, NULL, NULL, NULL)
  spec <- model_spec(changed$model)
  for (at in seq_along(over)) {
    ends <- if (length(over) == 1 || over[at] %in% problem$over) {
      range_in(problem, if (length(over) == 1) 1 else match(over[at], problem$over), over[at])
    }
    if (!is.null(ends)) changed <- within_limits(changed, at, ends[1], ends[2])
  }
  stated <- model_spec(problem$model)
  fixed <- t(fixed_or_free(changed$model))
  log_prior <- function(...) {
    x <- c(...)
    theta <- replace(fixed, changed$index, x^(1 / changed$power))
    map <- function(along) {
      cpp_map_points(theta, spec$name, spec$position, stated$position, along, 1)[problem$index]
    }
    mapped <- map(0)
    jacobian <- matrix(vapply(changed$index, map, x), length(x))
    log_prior_at(problem, mapped^problem$power) + determinant.matrix(jacobian)$modulus[[1]] +
      log_slope(mapped, problem$power) - log_slope(theta[changed$index], changed$power)
  }
  changed$joint_prior <- list(parameters = over, prior = list(f = log_prior))
  changed$stated <- if (is.null(problem$stated)) problem else problem$stated
  changed
}

# The range of a variable, as a range of `name`: the same parameter, or a monotone function of it.
range_in <- function(problem, at, name) {
  ends <- range_of_variable(problem, at)
  if (name == problem$over[at]) return(ends)
  sort(convert_sole(problem$model, ends, problem$over, name))
}

# Values of a model's one free parameter, from one of its names to another.
convert_sole <- function(model, values, from, to, argument = "`over`") {
  model <- reparameterise(model, from)
  spec <- model_spec(model)
  matched <- match_free(from, model, argument)
  values <- pmin(pmax(values, spec$lower[matched$index]), spec$upper[matched$index])
  points <- matrix(fixed_or_free(model), length(values), length(spec$parameters), byrow = TRUE)
  points[, matched$index] <- raise(values, 1 / matched$power)
  c(parameter_reader(spec, to)(points))
}

# The log of the prior density of a problem's variables, which is -Inf outside its limits.
log_prior_at <- function(problem, x) {
  if (!isTRUE(all(x >= problem$lower & x <= problem$upper))) return(-Inf)
  total <- if (is.null(problem$joint_prior)) 0 else log_joint_prior(problem$joint_prior, x)
  for (at in which(lengths(problem$priors) > 0)) {
    power <- problem$prior_power[at]
    total <- total + cpp_density(problem$priors[[at]], x[at]^power, TRUE) + log_slope(x[at], power)
  }
  total
}

# The log of the Jacobian of x^power.
log_slope <- function(x, power) sum((log(abs(power)) + (power - 1) * log(abs(x)))[power != 1])

reparameterise_normalized <- function(x, to) {
  problem <- x$integral$problem
  x$over <- x$integral$over <- to$parameters[free_index(problem$model)]
  x$integral$problem <- change_variables(problem, x$over)
  x
}
