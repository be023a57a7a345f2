# What plot_contrast() shows, read from its arguments. A case is a list: the `model`, which has the
# data; the `point`, with every parameter under the name by which it is shown; and `over`, the names
# of the parameters that vary.

# With `approach_limit`, a parameter whose estimate is infinite is very large, unless it varies.
contrast_case <- function(object, x, values, size, over, approach_limit = TRUE) {
  check_over(over)
  source <- contrast_source(object, c(over, names(values)))
  spec <- family_spec(source$family)
  if ("size" %in% spec$parameters && !is.null(size)) {
    values$size <- size
    size <- NULL
  }
  given <- cpp_check_point(values, spec, "the plot")
  open <- is.na(given) & is.null(source$parameters)
  index <- varied_parameters(over, spec, open, source$model)
  defaults <- default_values(source, x, approach_limit && all(is.finite(source$parameters[index])))
  wanted <- c(over, names(values), source$typed)
  point <- as_named(ifelse(is.na(given), defaults, given), spec, wanted)
  case <- list(point = point, over = names(point)[index])
  if (is.null(x) && !is.null(source$model)) {
    refuse_unused("size", !is.null(size), "the data have their own numbers of trials, if any")
    case$model <- source$model
    unknown <- is.na(given) & is.na(fixed_or_free(case$model))
    return(if (all(unknown[index])) at_maximum(case) else case)
  }
  case$model <- list(family = source$family, size = contrast_size(size, source, spec))
  if (is.null(x)) {
    return(with_default_data(case, if (is.null(over)) union(case$over, names(point)[open])))
  }
  if (all(open[index])) at_maximum(with_data(case, x)) else with_data(case, x)
}

check_over <- function(over) {
  if (!is.null(over) && !(is.character(over) && length(over) %in% 1:2 && !anyNA(over))) {
    abort_input("`over` is ", describe_value(over), ", but must name one parameter, or two.")
  }
}

contrast_size <- function(size, source, spec) {
  if (spec$sized && is.null(size)) size <- c(source$size, 10)[1]
  if (!is.null(size)) check_count(check_trials(size, spec), "size", most = 2^53)
}

# The `family`, in the parameterisation that has `names`, and whatever else the object tells: its
# `model`, `parameters` and `size`, and the names that were `typed`.
contrast_source <- function(object, names) {
  has_data <- inherits(object, c("yudo_fit", "yudo_likelihood"))
  if (has_data) object <- model_of(object)
  if (!has_data && !inherits(object, "yudo_distribution")) {
    object <- list(family = check_family(object))
  }
  if (is_mvnormal(object$family) || has_data && is.null(object$x)) {
    abort_input("The contrast needs a family of one variable, built in or from custom_family().")
  }
  if (is_regression(object)) {
    abort_input("The contrast needs one distribution, but a regression has one for each row.")
  }
  if (identical(object$family, "point_mass")) abort_input("A point mass has no parameter to vary.")
  typed <- names(if (has_data) fixed_as_typed(object) else object$given)
  object <- reparameterise(reparameterise(object, typed), names)
  if (!has_data) return(c(unclass(object), list(typed = typed)))
  spec <- model_spec(object)
  failed <- function(e) rep(NA_real_, length(spec$parameters))
  estimate <- tryCatch(
    unname(cpp_fit(object)$estimate), yudo_error_no_mle = failed, yudo_error_numeric = failed
  )
  estimate[!(is_inside(estimate, spec) | spec$closed | is.infinite(estimate)) %in% TRUE] <- NA
  list(
    family = object$family, model = object, parameters = estimate, size = object$size, typed = typed
  )
}

default_values <- function(source, x, approach_limit) {
  if (!is.null(source$model)) return(finite_point(source$model, source$parameters, approach_limit))
  if (is.null(source$parameters)) plain_parameters(model_spec(source), x) else source$parameters
}

# The positions of the parameters to vary. `open` says which have no value yet.
varied_parameters <- function(over, spec, open, model) {
  if (!is.null(over)) return(match_parameters(over, spec, "`over`")$index)
  if (sum(open) == 1) return(which(open))
  free <- if (!is.null(model)) free_index(model)
  if (length(free) == 0) free <- seq_along(spec$parameters)
  c(free[spec$parameters[free] %in% c("mu", "max")], free)[1]
}

# For each of the family's parameters, the first of its names that is in `wanted`, or its usual one.
preferred_names <- function(spec, wanted) {
  vapply(seq_along(spec$parameters), function(i) {
    c(intersect(wanted, own_names(spec, i)), spec$parameters[i])[1]
  }, "")
}

as_named <- function(values, spec, wanted) {
  names <- preferred_names(spec, wanted)
  stats::setNames(values^match_parameters(names, spec, "the plot")$power, names)
}

plain_parameters <- function(spec, x = NULL) {
  if (!is.null(spec$start)) return(spec$start)
  values <- ifelse(spec$lower == -Inf, 0, ifelse(spec$upper == 1, 0.5, 2))
  # The ends of a support leave room for the observation.
  values[spec$parameters == "min"] <- min(values[spec$parameters == "min"], pmin(x / 2, 2 * x), 2)
  replace(values, spec$parameters == "max", max(2, 2 * x))
}

case_distribution <- function(case) {
  model <- case$model
  parameters <- cpp_check_point(as.list(case$point), model_spec(model), "the plot")
  check_has_support(new_distribution(model$family, parameters, model$size[1]))
}

# The model in which only the parameters of `over` are free.
case_slice <- function(case) {
  model <- case$model
  model$held <- model$typed <- NULL
  fix_parameters(model, case$point[setdiff(names(case$point), case$over)])
}

case_total <- function(case) {
  integrate_likelihood(new_likelihood(case_slice(case)), over = case$over)
}

with_data <- function(case, x) {
  model <- new_model(as.double(x), case$model$family, case$model$size, NULL, NULL, NULL, FALSE)
  case$model <- c(model, cpp_summarise(model))
  case
}

at_maximum <- function(case) {
  fit <- tryCatch(cpp_fit(case_slice(case)), yudo_error = function(e) NULL)
  if (identical(fit$status, "interior")) case$point[case$over] <- coef(fit, case$over)
  case
}

# The fewest observations whose likelihood has a finite total that is plainly not 1, over the first
# of the `choices` of parameter that has one. Failing that, the median alone.
with_default_data <- function(case, choices) {
  d <- case_distribution(case)
  for (over in choices) {
    for (n in c(1, 3, 5)) {
      trial <- with_data(replace(case, "over", over), typical_values(d, n))
      total <- tryCatch(case_total(trial)$log_value, yudo_error = function(e) NA)
      if (is.finite(total) && abs(total) > log(1.25)) return(trial)
    }
  }
  with_data(case, typical_values(d, 1))
}

# Evenly spaced quantiles, rounded. One count that is mostly 0 is 1, which has more to show.
typical_values <- function(d, n) {
  x <- quantile(d, stats::ppoints(n, a = 0.5))
  if (!family_spec(d$family)$discrete) {
    spread <- diff(quantile(d, c(0.4, 0.6)))
    return(signif(x, pmin(15, pmax(2, ceiling(log10(abs(x) / spread)) + 1, na.rm = TRUE))))
  }
  replace(x, n, max(x[n], min(1, quantile(d, 0.9))))
}
