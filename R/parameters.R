# Parameters by name, within one parameterisation. A parameter may have a second name for a power of
# it, as `var` is for `sd`, and the core sees only the first. Names and ranges are checked in
# src/bind_arguments.cpp, which calls the abort_*() functions here.

own_names <- function(spec, index = seq_along(spec$parameters)) {
  second <- spec$second_spelling[index]
  c(spec$parameters[index], second[nzchar(second)])
}

# For each name, its parameter's `index`, and the `power` of that parameter that it names.
match_parameters <- function(names, spec, argument, distinct = TRUE) {
  cpp_match_names(names, spec, NULL, argument, distinct, every = FALSE)
}

# The same for names that must be free. With `every`, each free parameter is named just once.
match_free <- function(names, model, argument, every = TRUE, distinct = every) {
  cpp_match_names(names, model_spec(model), model$held, argument, distinct, every)
}

# Values that came with no names: one vector that names the parameters, as coef() and optim() give,
# or else the values of a sole free parameter.
name_values <- function(values, model) {
  if (length(values) != 1 || !is.null(names(values))) return(values)
  free <- free_names(model)
  inner <- names(values[[1]])
  if (!is.null(inner)) {
    known <- parameter_names(model_spec(model))
    is_point <- length(free) > 1 || length(inner) == 1 && inner %in% known
    if (is_point) return(as.list(values[[1]]))
  }
  if (length(free) == 1) names(values) <- free
  values
}

# `index` has the parameters of the names as far as the one at fault.
abort_names <- function(fault, names, index, spec, held, argument) {
  choices <- parameter_names(spec)
  last <- length(index)
  if (fault == "unknown" && has_other_names(spec, names[last + 1])) {
    unknown <- setdiff(names, choices)
    if (length(unknown) == 0) abort_mixed(names, spec, held, argument)
    names[last + 1] <- unknown[1]
  }
  switch(fault,
    unnamed = abort_input("Name each parameter in ", argument, ", from ", enumerate(choices), "."),
    unknown = abort_input(
      "`", names[last + 1], "` in ", argument, " is not a parameter of the ", spec$name,
      " model, which has ", enumerate(choices), ".", suggestion(names[last + 1], choices)
    ),
    fixed = abort_input("`", names[last], "` in ", argument, " is already given in `fixed`."),
    twice = abort_input(
      enumerate(names[which(index == index[last])]), " in ", argument,
      " are one parameter. Give it once."
    ),
    absent = {
      absent <- setdiff(spec$parameters, c(spec$parameters[index], names(which(!is.na(held)))))
      abort_input(
        "Give ", enumerate(absent), " in ", argument, ", or fix ",
        if (length(absent) == 1) "it" else "them", " with `fixed`."
      )
    }
  )
}

abort_mixed <- function(names, spec, held, argument) {
  shared <- shared_names(spec)
  fixed <- setdiff(names(held)[!is.na(held)], c(names, shared))
  abort_input(
    enumerate(setdiff(names, shared)), " in ", argument, " cannot be used ",
    if (length(fixed) > 0) paste("while", enumerate(fixed), "is fixed") else "together",
    ". Take all the names from one parameterisation of the ", spec$name, " family: ",
    paste0("(", describe_parameterisations(spec), ")", collapse = " or "), "."
  )
}

abort_out_of_range <- function(values, at, name, spec, index) {
  range <- describe_range(spec$lower[index], spec$upper[index], spec$closed[index])
  reject_value(values, at, name, paste("it must lie in", range))
}

abort_not_a_point <- function(value, name, argument) {
  if (length(value) == 1) reject_value(value, 1, name, "its reciprocal must be finite too")
  abort_input("`", name, "` in ", argument, " has ", length(value), " values, but must have 1.")
}

abort_lengths <- function(values) {
  abort_input(
    enumerate(names(values)), " have lengths ", enumerate(lengths(values), quote = ""), ", but ",
    "each must have length 1 or one common length. For every combination, use likelihood_grid()."
  )
}

# Values raised to a power, to go between a parameter's two names. Only positive ones have two.
raise <- function(values, power) if (power == 1) values else pmax(values, 0)^power
