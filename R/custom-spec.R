# What custom families and custom likelihoods share: their parameters, and their functions.

# The fields that R/families.R describes, and the `start`. No parameter may have a `taken` name.
custom_spec <- function(name, start, lower, upper, taken = NULL) {
  if (missing(start)) abort_input("`start` is missing. Give a named number for each parameter.")
  start <- check_named_numbers(start, "start")
  count <- check_count(length(start), "the number of parameters in `start`", least = 1, most = 1000)
  clash <- names(start)[names(start) %in% c(taken, "log", "L", "likelihood", "log_likelihood")]
  if (length(clash) > 0) {
    abort_input(
      "`start` has a parameter `", clash[1], "`, but that name collides with an argument or a ",
      "result of yudo's own functions. Rename it."
    )
  }
  spec <- list(
    name = name, parameters = names(start), start = unname(start), closed = rep(TRUE, count),
    regular = rep(TRUE, count), second_spelling = character(count), power = rep(1, count),
    support = c(-Inf, Inf), includes_ends = TRUE, moving_support = FALSE, discrete = FALSE,
    sized = FALSE, format = format_version
  )
  spec$lower <- check_bounds(lower, "lower", spec, -Inf)
  spec$upper <- check_bounds(upper, "upper", spec, Inf)
  outside <- which(!(spec$lower < start & start < spec$upper))[1]
  if (!is.na(outside)) {
    abort_input(
      "`start` has ", format_point(start[outside], 15), ", but it must lie strictly between its ",
      "`lower` and `upper` bounds, ", spec$lower[outside], " and ", spec$upper[outside], "."
    )
  }
  spec
}

check_named_numbers <- function(x, argument) {
  names <- names(x)
  if (!(is.list(x) || is.atomic(x)) || is.null(names) || anyNA(names) || !all(nzchar(names))) {
    abort_input("`", argument, "` must be numbers named by parameter, such as c(rate = 1).")
  }
  if (anyDuplicated(names)) {
    abort_input("`", argument, "` names `", names[anyDuplicated(names)], "` twice. Give it once.")
  }
  bad <- which(!vapply(x, is_number, TRUE))[1]
  if (!is.na(bad)) {
    abort_input(
      "`", names[bad], "` in `", argument, "` is ", describe_value(x[[bad]]),
      ", but must be one number."
    )
  }
  vapply(x, as.double, 1)
}

check_bounds <- function(bounds, argument, spec, open) {
  all <- rep(open, length(spec$parameters))
  if (is.null(bounds)) return(all)
  if (is_number(bounds) && is.null(names(bounds))) return(rep(as.double(bounds), length(all)))
  bounds <- check_named_numbers(bounds, argument)
  replace(all, match_parameters(names(bounds), spec, paste0("`", argument, "`"))$index, bounds)
}

# The form that R/custom-calls.R describes. A flag that the body never reads does not count.
check_function <- function(f, role, parameters) {
  if (missing(f)) abort_missing(role)
  if (!is.function(f) || is.null(args(f))) {
    abort_input("`", role, "` is ", describe_value(f), ", but must be a function.")
  }
  arguments <- names(formals(args(f)))
  if (role != "loglik" && !identical(arguments[1], "...")) arguments <- arguments[-1]
  unknown <- setdiff(parameters, arguments)
  if (length(unknown) > 0 && !"..." %in% arguments) {
    abort_input(
      "`start` has a parameter `", unknown[1], "`, but `", role, "` has no such argument",
      if (role != "loglik") " after its first, which takes the values", ".",
      suggestion(unknown[1], arguments),
      if (length(arguments) < length(parameters)) " It must take each parameter by name."
    )
  }
  flags <- c("log", "lower.tail", "log.p")
  takes <- flags %in% arguments & flags %in% all.vars(body(f))
  c(list(f = f), stats::setNames(as.list(takes), flags))
}
