# A problem is a plain list that tells the core what to integrate: a `model` or a `distribution`,
# and for each variable its name in `over`, its parameter's `index`, the `power` of that
# parameter that it is, and its `lower` and `upper` limits. It may have `priors`, each a
# distribution for the variable raised to `prior_power`, or a `joint_prior`, in the form that
# call_custom() takes.
new_problem <- function(model, over, lower, upper, prior) {
  spec <- model_spec(model)
  named <- c(over, if (!is.null(prior)) prior_names(prior), names(lower), names(upper))
  if (has_other_names(spec, named)) {
    model <- reparameterise(model, variable_names(spec, over, prior, lower, upper))
    spec <- model_spec(model)
    across <- is.list(prior) && !is.null(over) && has_other_names(spec, names(prior))
    if (across) return(problem_across(model, over, lower, upper, prior))
  }
  free <- free_index(model)
  if (!is.null(prior)) prior <- check_prior(prior, spec$parameters[free])
  if (is.null(over)) over <- default_variables(spec, free, prior, c(names(lower), names(upper)))
  index <- match(over, spec$parameters)
  power <- rep(1, length(over))
  if (!is.character(over) || !identical(index, free)) {
    matched <- match_free(over, model, "`over`")
    index <- matched$index
    power <- matched$power
  }
  problem <- list(
    model = model, over = over, index = index, power = power,
    lower = spec$lower[index], upper = spec$upper[index]
  )
  if (!is.null(lower) || !is.null(upper)) problem <- add_box(problem, lower, upper)
  if (length(prior) > 0) add_priors(problem, prior) else problem
}

prior_names <- function(prior) if (is.function(prior)) names(formals(args(prior))) else names(prior)

# The names that choose the parameterisation: those of the first argument to tell one from another.
variable_names <- function(spec, over, prior, lower, upper) {
  telling <- setdiff(parameter_names(spec), shared_names(spec))
  candidates <- list(over, prior_names(prior), c(names(lower), names(upper)))
  Find(function(names) is.character(names) && any(names %in% telling), candidates)
}

# Each parameter's first name, except where the prior, or failing that a limit, uses the second.
default_variables <- function(spec, free, prior, limit_names) {
  over <- spec$parameters[free]
  if (is.null(prior) && is.null(limit_names)) return(over)
  second <- spec$second_spelling[free]
  named <- c(prior_names(prior), limit_names)
  named <- named[nzchar(named)]
  renamed <- which(match(second, named) < match(over, named, nomatch = length(named) + 1))
  replace(over, renamed, second[renamed])
}

# For each name, the `position` of its variable and the `power` of that variable that it is.
match_variables <- function(names, problem, argument) {
  position <- match(names, problem$over)
  if (length(names) > 0 && !anyNA(position) && !anyDuplicated(position)) {
    return(list(position = position, power = rep(1, length(names))))
  }
  matched <- match_free(names, problem$model, argument, every = FALSE, distinct = TRUE)
  position <- match(matched$index, problem$index)
  list(position = position, power = matched$power / problem$power[position])
}

add_box <- function(problem, lower, upper) {
  if (length(lower) > 0) problem <- add_limits(problem, lower, "lower")
  if (length(upper) > 0) problem <- add_limits(problem, upper, "upper")
  check_box(problem$lower, problem$upper, problem$over)
  problem
}

add_limits <- function(problem, values, side) {
  model <- problem$model
  argument <- paste0("`", side, "`")
  names <- names(values)
  if (has_unit(values) && !is.null(model$units)) {
    values <- parameter_in_unit(values, model$units, side)
  } else if (is.list(values)) {
    values <- parameters_in_unit(values, model$units)
  }
  values <- check_limits(values, side)
  is_sole <- length(values) == 1 && length(problem$over) == 1
  if (is_sole && is.null(names)) names <- problem$over
  if (has_other_names(model_spec(model), names)) {
    # With several variables the region would not be a box, so the names are refused.
    if (!is_sole) match_free(c(problem$over, names), model, paste("`over` and", argument), FALSE)
    ends <- c(values, if (side == "lower") Inf else -Inf)
    ends <- sort(convert_sole(model, ends, names, problem$over, argument))
    return(within_limits(problem, 1, ends[1], ends[2]))
  }
  matched <- match_variables(names, problem, argument)
  for (k in seq_along(values)) {
    at <- matched$position[k]
    limit <- raise(values[k], 1 / matched$power[k])
    problem <- if ((side == "lower") == (matched$power[k] > 0)) {
      within_limits(problem, at, lower = limit)
    } else {
      within_limits(problem, at, upper = limit)
    }
  }
  problem
}

check_box <- function(lower, upper, names) {
  at <- which(lower > upper)[1]
  if (!is.na(at)) {
    abort_input(
      "`lower` and `upper` leave no values of `", names[at], "`: it would run from ", lower[at],
      " down to ", upper[at], "."
    )
  }
}

check_prior <- function(prior, free) {
  if (inherits(prior, "yudo_distribution") && length(free) == 1) {
    abort_input("Name the parameter that `prior` is for, as in list(", free, " = distribution()).")
  }
  if (!is.function(prior) && (!is.list(prior) || is.object(prior))) {
    abort_input(
      "`prior` is ", describe_value(prior), ", but must be a named list of distribution() ",
      "objects, or a function that gives a log density."
    )
  }
  prior
}

add_priors <- function(problem, prior) {
  if (is.function(prior)) return(c(problem, list(joint_prior = joint_prior(prior, problem$over))))
  matched <- match_variables(names(prior), problem, "`prior`")
  for (name in names(prior)) {
    given <- prior[[name]]
    if (!inherits(given, "yudo_distribution") || family_spec(given$family)$discrete) {
      abort_input(
        "`prior$", name, "` must be a continuous, univariate distribution(). To give a parameter ",
        "one value, use `fixed`."
      )
    }
    check_prior_unit(given$units, problem$model$units, name)
  }
  problem$priors <- vector("list", length(problem$over))
  problem$priors[matched$position] <- prior
  problem$prior_power <- replace(rep(1, length(problem$over)), matched$position, matched$power)
  problem
}

# Parameters are on the scale of the data, and a distribution cannot be converted to another unit.
check_prior_unit <- function(own, unit, name) {
  if (!is.null(own) && !is.null(unit) && !is_on_scale_of(own, unit)) {
    abort_input(
      "`prior$", name, "` has the unit ", as.character(own), ", but the data have the unit ",
      as.character(unit), ". Give its parameters on the scale of the data."
    )
  }
}

# The user's function takes variables by name or, if its one argument names none, a named vector.
joint_prior <- function(prior, over) {
  arguments <- formals(args(prior))
  required <- setdiff(names(arguments)[as.character(arguments) == ""], "...")
  taken <- if ("..." %in% names(arguments)) over else intersect(over, names(arguments))
  as_vector <- length(required) == 1 && !required %in% over && !any(over %in% names(arguments))
  if (!as_vector && (length(taken) == 0 || !all(required %in% over))) {
    abort_input(
      "The function `prior` must take its arguments from ", enumerate(over), ", the variables of ",
      "integration, or take them all as one named vector."
    )
  }
  f <- prior
  if (!identical(taken, over)) f <- taking_all(prior, if (!as_vector) taken)
  list(parameters = over, prior = list(f = f))
}

taking_all <- function(prior, taken) {
  force(prior)
  if (is.null(taken)) return(function(...) prior(c(...)))
  function(...) do.call(prior, list(...)[taken])
}

# The ends of one variable's range, within the support of its prior.
range_of_variable <- function(problem, at) {
  limits <- c(problem$lower[at], problem$upper[at])
  if (is.null(problem$priors[[at]])) return(limits)
  support <- sort(raise(cpp_support(problem$priors[[at]]), 1 / problem$prior_power[at]))
  c(max(limits[1], support[1]), min(limits[2], support[2]))
}

# The same problem over a part of one variable's range.
within_limits <- function(problem, at, lower = -Inf, upper = Inf) {
  problem$lower[at] <- max(problem$lower[at], lower)
  problem$upper[at] <- min(problem$upper[at], upper)
  problem
}
