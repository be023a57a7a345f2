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
    mvnormal = gettext("mvnormal")
  )
  if (name %in% names(labels)) labels[[name]] else name
}

# "10 observations (3 censored, truncated)", or "5 successes in 10 trials".
describe_data <- function(model, nobs) {
  if (is.na(nobs)) return(gettext("an unstated number of observations"))
  rows <- if (is_censored(model) || nobs == 1 && !is.null(model$size)) model_rows(model)
  censored <- sum(rows$weight[rows$from != rows$to])
  sample <- if (NROW(rows) == 1 && nobs == 1 && censored == 0 && !is.null(model$size)) {
    describe_trials(rows$from, rows$size)
  } else {
    sprintf(ngettext(plural(nobs), "%s observation", "%s observations"), format_count(nobs))
  }
  notes <- c(
    if (is_censored(model)) gettextf("%s censored", format_count(censored)),
    if (is_truncated(model)) gettext("truncated"),
    if (!is.null(model$weights)) gettext("weighted")
  )
  if (length(notes) == 0) sample else gettextf("%s (%s)", sample, toString(notes))
}

describe_trials <- function(successes, trials) {
  gettextf(
    "%s in %s",
    sprintf(ngettext(plural(successes), "%s success", "%s successes"), format_count(successes)),
    sprintf(ngettext(plural(trials), "%s trial", "%s trials"), format_count(trials))
  )
}

# ngettext() takes an integer, and a total weight can be a fraction or past 2^31.
plural <- function(n) if (n == 1) 1L else 2L

# "fixed: var = 25", for the notes of a plot; NULL if nothing is fixed.
describe_fixed <- function(model, digits = 7) {
  fixed <- fixed_values(model)
  if (length(fixed) > 0) gettextf("fixed: %s", format_point(fixed, digits))
}

print_fixed <- function(model) {
  fixed <- fixed_values(model)
  if (length(fixed) > 0) writeLines(gettextf("Fixed: %s", format_point(fixed)))
}

print_held <- print_fixed
