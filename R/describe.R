# Models and data in words, for printouts and plots. The translations are in po/.

# A family's name for use in a sentence. A name that is not built in is left as it is.
family_label <- function(name) {
  labels <- c(
    normal = gettext("normal"), logistic = gettext("logistic"), cauchy = gettext("cauchy"),
    t = gettext("t"), laplace = gettext("laplace"), gumbel = gettext("gumbel"),
    uniform = gettext("uniform"), pareto = gettext("pareto"), gev = gettext("gev"),
    gpd = gettext("gpd"), exponential = gettext("exponential"), gamma = gettext("gamma"),
    weibull = gettext("weibull"), lognormal = gettext("lognormal"),
    loglogistic = gettext("loglogistic"), inverse_gaussian = gettext("inverse_gaussian"),
    inverse_gamma = gettext("inverse_gamma"), rayleigh = gettext("rayleigh"),
    lomax = gettext("lomax"), beta = gettext("beta"), poisson = gettext("poisson"),
    geometric = gettext("geometric"), negative_binomial = gettext("negative_binomial"),
    zero_inflated_poisson = gettext("zero_inflated_poisson"),
    zero_inflated_negative_binomial = gettext("zero_inflated_negative_binomial"),
    binomial = gettext("binomial"), beta_binomial = gettext("beta_binomial"),
    pearson3 = gettext("pearson3"), log_pearson3 = gettext("log_pearson3"),
    generalized_logistic = gettext("generalized_logistic"),
    generalized_gamma = gettext("generalized_gamma"), weibull3 = gettext("weibull3"),
    lognormal3 = gettext("lognormal3"), gamma3 = gettext("gamma3"),
    mvnormal = gettext("mvnormal")
  )
  if (name %in% names(labels)) labels[[name]] else name
}

# "10 observations (3 censored, truncated)", or "5 successes in 10 trials".
describe_data <- function(model, nobs) {
  if (is.na(nobs)) return(gettext("an unstated number of observations"))
  sample <- if (nobs == 1 && !is.null(model$size) && !is_chunked(model)) {
    describe_trials(model_rows(model))
  }
  if (is.null(sample)) {
    sample <- ngettext(plural(nobs), "%s observation", "%s observations")
    sample <- sprintf(sample, format_count(nobs))
  }
  notes <- data_notes(model)
  notes <- c(
    if (!is.null(model$threshold)) describe_threshold(model),
    if (!is.null(model$resolution)) describe_resolution(model$resolution),
    if (!is.null(notes$censored)) gettextf("%s censored", format_count(notes$censored)),
    if (is_truncated(model)) gettext("truncated"),
    if (notes$weighted) gettext("weighted")
  )
  if (length(notes) == 0) sample else gettextf("%s (%s)", sample, toString(notes))
}

data_notes <- function(model) {
  if (is_chunked(model)) return(model$chunks$notes)
  list(censored = censored_weight(model), weighted = !is.null(as_given(model)$weights))
}

# NULL if no row is censored. Rounded values do not count, since they were `given` as exact.
censored_weight <- function(model) {
  given <- as_given(model)
  if (!is_censored(given)) return(NULL)
  if (!is.null(given$resolution)) {
    weights <- if (is.null(model$weights)) 1 else model$weights
    model$weights <- weights * !(given$x == given$right) %in% TRUE
  }
  cpp_overview(model)$censored
}

describe_threshold <- function(model) {
  gettextf("those above %s, out of %s", format(model$threshold), format_count(model$total))
}

describe_resolution <- function(step) {
  if (length(step) == 1) gettextf("rounded to %s", format(step)) else gettext("rounded")
}

# NULL unless the rows are one exact count.
describe_trials <- function(rows) {
  if (nrow(rows) > 1 || rows$from != rows$to) return(NULL)
  gettextf(
    "%s in %s",
    sprintf(ngettext(plural(rows$from), "%s success", "%s successes"), format_count(rows$from)),
    sprintf(ngettext(plural(rows$size), "%s trial", "%s trials"), format_count(rows$size))
  )
}

# ngettext() takes an integer, and a total weight can be a fraction or past 2^31.
plural <- function(n) if (n == 1) 1L else 2L

# "fixed: var = 25", for the notes of a plot; NULL if nothing is fixed.
describe_fixed <- function(model, digits = 7) {
  fixed <- fixed_as_typed(model)
  if (length(fixed) > 0) gettextf("fixed: %s", format_point(fixed, digits))
}

# The data and the fixed parameters, for the notes of a plot. One exact value is shown itself.
model_notes <- function(model, nobs = model$nobs) {
  data <- if (!is.null(model$x)) describe_data(model, nobs)
  if (length(model$x) == 1 && nobs == 1 && is.null(model$size) && !is_censored(model)) {
    data <- c(data, format_point(c(x = model$x[[1]])))
  }
  c(data, describe_fixed(model, 4))
}

fit_notes <- function(fit) model_notes(fit$model, fit$nobs)

print_fixed <- function(model) {
  fixed <- fixed_as_typed(model)
  if (length(fixed) > 0) writeLines(gettextf("Fixed: %s", format_point(fixed)))
}
