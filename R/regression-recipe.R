# The arguments of a regression, kept so that it can be made again with changes. A recipe is a list:
# the `formulas`, the main one first; the `family`; the values of the whole_arguments; `by_row`,
# the expressions for the row_arguments; `env`, which holds just the variables that all of these
# name; and `data`, the name of the data frame in it. So a fit does not depend on the caller's
# variables, and a saved one does not take the rest of them along.

is_formula <- function(x) !missing(x) && inherits(x, "formula")

# The arguments that are looked up in `data`.
row_arguments <- c("subset", "size", "weights", "truncation", "resolution")

whole_arguments <- c("link", "contrasts", "fixed", "threshold", "na.rm")

# From the frame of a function that has the arguments of mle_fit(), and any `formulas` that took
# the place of another argument.
read_recipe <- function(frame, family, formulas = NULL) {
  written <- substitute(list(
    subset = subset, size = size, weights = weights, truncation = truncation,
    resolution = resolution, data = data
  ), frame)
  given <- withCallingHandlers(eval(quote(list(data, list(...))), frame), error = function(e) {
    for (name in intersect(c("offset", "na.action"), eval(quote(...names()), frame))) {
      abort_extra_argument(NULL, name)
    }
    evaluated(stop(e), "an argument")
  })
  data <- given[[1]]
  dots <- c(formulas, given[[2]])
  if (any(names(dots) == ".size")) {
    written["size"] <- dots[".size"]
    dots$.size <- NULL
  }
  if (is.null(data) && length(dots) > 0) {
    at <- which(vapply(dots, is_data, NA) & names_or_blanks(dots) == "")[1]
    data <- if (!is.na(at)) dots[[at]]
    dots <- dots[setdiff(seq_along(dots), at)]
  }
  data <- check_data(data)
  by_row <- row_expressions(written, frame, data)
  # The second argument of mle_binomial() is `size`.
  if (inherits(by_row$size, "formula")) {
    dots <- c(list(by_row$size), dots)
    by_row$size <- NULL
  } else if (is.null(data) && is_data(by_row$size)) {
    data <- check_data(by_row$size)
    by_row <- row_expressions(written[names(written) != "size"], frame, data)
  }
  recipe <- list(
    formulas = c(list(check_main_formula(frame$x)), check_other_formulas(dots)), family = family,
    by_row = by_row, link = frame$link, contrasts = frame$contrasts, fixed = frame$fixed,
    threshold = frame$threshold, na.rm = check_flag(frame$na.rm, "na.rm")
  )
  with_own_variables(recipe, data, written$data)
}

# An argument that names a column of `data` stays an expression. Any other is evaluated where it was
# written, so that it can be passed on by a user's own function.
row_expressions <- function(written, frame, data) {
  by_row <- list()
  for (name in row_arguments) {
    expression <- written[[name]]
    if (is.null(expression)) next
    in_data <- !is_call_to(expression, "~") && any(variables_in(expression) %in% names(data))
    by_row[[name]] <- if (in_data) expression else evaluated(frame[[name]], paste0("`", name, "`"))
  }
  by_row
}

# The value of a user's expression, whose errors are errors in the input.
evaluated <- function(value, what) {
  withCallingHandlers(value, error = function(e) {
    if (!inherits(e, "yudo_error")) {
      abort_input("R could not evaluate ", what, ": ", conditionMessage(e))
    }
  })
}

is_call_to <- function(x, names) {
  is.call(x) && is.name(x[[1]]) && as.character(x[[1]]) %in% names
}

# all.vars(), but for the names after `$` and beside `::`, which are not variables.
variables_in <- function(x) {
  if (!any(c("$", "@", "::", ":::") %in% all.names(x))) return(all.vars(x))
  if (is_call_to(x, c("::", ":::"))) return(character())
  parts <- if (is_call_to(x, c("$", "@"))) list(x[[2]]) else as.list(x)[-1]
  unique(as.character(unlist(lapply(parts, variables_in))))
}

is_data <- function(x) is.data.frame(x) || is_chunks(x)

check_data <- function(data, name = "data") {
  if (is.null(data) || is.data.frame(data)) return(data)
  if (is_chunks(data) && name == "data") return(as_empty_frame(data))
  if (is.environment(data)) return(as.list(data))
  if (is.list(data) && !is.object(data)) return(data)
  if (is_labelled_array(data)) return(as.data.frame(data))
  abort_input("`", name, "` is ", describe_value(data), ", but must be a data frame.")
}

is_labelled_array <- function(x) is.table(x) || is.matrix(x) && !is.null(colnames(x))

check_main_formula <- function(formula) {
  if (length(formula) != 3) {
    abort_input("The formula `", deparse1(formula), "` needs the response on its left: y ~ x.")
  }
  formula
}

check_other_formulas <- function(dots) {
  if (length(dots) == 0) return(NULL)
  unname(Map(check_other_formula, dots, names_or_blanks(dots)))
}

# `shape = ~ x` is read as `shape ~ x`.
check_other_formula <- function(formula, name) {
  if (!is_formula(formula)) abort_extra_argument(formula, name)
  if (length(formula) == 2 && nzchar(name)) {
    formula[[3]] <- formula[[2]]
    formula[[2]] <- as.name(name)
  }
  if (length(formula) != 3 || !is.name(formula[[2]])) {
    abort_input(
      "The formula `", deparse1(formula), "` needs the name of one parameter on its left, as in ",
      "shape ~ x."
    )
  }
  formula
}

abort_extra_argument <- function(value, name) {
  known <- setdiff(names(formals(mle_fit)), "...")
  if (!nzchar(name)) {
    abort_input(
      "An argument with no name is ", describe_value(value), ", but must be a formula such as ",
      "shape ~ x. Otherwise name it, from ", enumerate(known), "."
    )
  }
  abort_unknown_argument(name, known)
}

# The arguments that only a formula can use.
check_no_formula_arguments <- function(frame) {
  written <- substitute(
    list(data = data, subset = subset, link = link, contrasts = contrasts), frame
  )
  for (name in names(written)[-1]) {
    if (!is.null(written[[name]]) && !is.null(evaluated(frame[[name]], paste0("`", name, "`")))) {
      abort_input("`", name, "` goes with a formula, such as y ~ 1, but `x` is not one.")
    }
  }
}

# Completes a recipe with its `env` and `data`, and writes out any `.` in its formulas.
with_own_variables <- function(recipe, data, data_name) {
  home <- attr(recipe$formulas[[1]], ".Environment")
  if (is.null(home)) home <- globalenv()
  env <- new.env(FALSE, topenv(home))
  response <- recipe$formulas[[1]][[2]]
  for (k in seq_along(recipe$formulas)) {
    formula <- recipe$formulas[[k]]
    from <- attr(formula, ".Environment")
    if (is.null(from)) from <- home
    attributes(formula) <- NULL # so that taking its parts looks for no methods
    if (any(all.vars(formula[[3]]) == ".")) formula[[3]] <- expand_dot(response, formula[[3]], data)
    copy_variables(if (k == 1) formula else formula[[3]], data, from, env)
    attributes(formula) <- list(class = "formula", .Environment = env)
    recipe$formulas[[k]] <- formula
  }
  for (name in names(recipe$by_row)) {
    given <- recipe$by_row[[name]]
    if (is.language(given)) {
      copy_variables(given, data, home, env)
    } else if (length(given) > 2) {
      assign(paste0(".", name), given, env)
      recipe$by_row[[name]] <- as.name(paste0(".", name))
    }
  }
  if (!is.null(data)) {
    # Other packages look for the data under the name that they have in the fit's call.
    if (!is.name(data_name) || !is.null(env[[as.character(data_name)]])) data_name <- quote(.data)
    env[[as.character(data_name)]] <- data
    recipe$data <- data_name
  }
  recipe$env <- env
  recipe
}

expand_dot <- function(response, right, data) {
  if (is.null(data)) abort_input("A formula with `.` needs `data`, whose columns it stands for.")
  formula <- stats::as.formula(call("~", response, right))
  evaluated(stats::terms(formula, data = data, simplify = TRUE), "the formula")[[3]]
}

formula_operators <- c("~", "+", "-", "*", ":", "^", "/", "(")

copy_variables <- function(expression, data, from, to) {
  names <- all.names(expression, unique = TRUE)
  names <- names[is.na(match(names, c(formula_operators, names(data))))]
  if (length(names) == 0) return(invisible())
  variables <- variables_in(expression)
  for (name in names) {
    is_variable <- name %in% variables
    value <- evaluated(
      get0(name, from, mode = if (is_variable) "any" else "function"), paste0("`", name, "`")
    )
    if (!is.null(value) && !is_part_of_r(value, name)) assign(name, value, to)
  }
}

# Another package's function, such as Surv(), is kept: a later session may not have it attached.
is_part_of_r <- function(value, name) {
  is.function(value) && !exists(name, globalenv(), inherits = FALSE) &&
    (identical(value, baseenv()[[name]]) || identical(value, asNamespace("stats")[[name]]))
}

data_of <- function(recipe) if (!is.null(recipe$data)) recipe$env[[as.character(recipe$data)]]

# A call that makes the fit, if it is evaluated in the recipe's environment.
call_of <- function(recipe) {
  options <- recipe[c("family", "data", "link", "contrasts", "fixed", "threshold")]
  as.call(c(
    quote(mle_fit), recipe$formulas, options[lengths(options) > 0], recipe$by_row,
    if (recipe$na.rm) list(na.rm = TRUE)
  ))
}
