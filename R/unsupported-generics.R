# A distribution, a likelihood and a fit are easily taken for one another, and R's default methods
# answer with NULL, with NA or with "object of type 'closure' is not subsettable". So each common
# generic that has no method for one of yudo's classes gets one that says what to do instead.

# The lines of NAMESPACE that register those methods. A real method takes the place of its line.
unsupported_directives <- function() {
  of_fits <- c(
    "anova", "coef", "confint", "deviance", "df.residual", "extractAIC", "fitted", "logLik", "nobs",
    "predict", "profile", "residuals", "sigma", "simulate", "update", "vcov", "weights",
    "generics::augment", "generics::glance", "generics::tidy"
  )
  of_values <- c("cdf", "distributional::cdf", "density", "mean", "median", "quantile")
  of_tables <- c(
    "as.data.frame", "as.double", "as.matrix", "formula", "hist", "lines", "model.frame",
    "model.matrix", "plot", "points", "summary", "terms", "Math", "Summary"
  )
  of_regressions <- c(
    "case.names", "cooks.distance", "dfbeta", "effects", "family", "hatvalues", "influence",
    "rstandard", "rstudent", "variable.names"
  )
  tables <- c("comparison", "groups", "profile", "region")
  others <- c(
    "boot", "distribution", "family", "fit", "fit_summary", "integral", "likelihood", "normalized"
  )
  pairs <- rbind(
    expand.grid(generic = c(of_fits, of_values), class = c(tables, others)),
    expand.grid(generic = of_tables, class = others),
    expand.grid(generic = of_regressions, class = "fit"),
    expand.grid(generic = "coef", class = "sampling")
  )
  methods <- paste0(sub(".*::", "", pairs$generic), ".yudo_", pairs$class)
  absent <- !methods %in% names(topenv())
  sprintf("S3method(%s,yudo_%s,refuse_generic)", pairs$generic, pairs$class)[absent]
}

#' @evalNamespace unsupported_directives()
#' @importFrom graphics hist lines points
#' @importFrom stats case.names cooks.distance deviance dfbeta effects family fitted formula
#' @importFrom stats hatvalues influence model.frame model.matrix rstandard rstudent terms
#' @importFrom stats variable.names
refuse_generic <- function(...) {
  generic <- .Generic # nolint: object_usage_linter.
  object <- Find(function(x) any(startsWith(class(x), "yudo_")), list(...))
  of_values <- generic %in% c("cdf", "density", "mean", "median", "quantile")
  wanted <- if (of_values) "yudo_distribution" else "yudo_fit"
  remedy <- if (!inherits(object, "yudo_fit")) mix_up_remedy(object, wanted)
  abort_input(
    "The object is ", describe_value(object), ", for which yudo has no ", generic, "().",
    if (is.null(remedy)) what_it_offers(object, generic) else remedy
  )
}

what_it_offers <- function(object, generic) {
  if (inherits(object, "yudo_regression")) return(" Use summary(), predict() or residuals().")
  if (inherits(object, "yudo_fit")) {
    return(switch(generic,
      deviance = " Use logLik(), or anova() to compare nested fits.",
      fitted = " Use predict() for densities, probabilities and quantiles.",
      as.data.frame = " broom::tidy() gives the estimates as a data frame.",
      hist = ,
      lines = ,
      points = " plot() draws the fit over its data.",
      terms = ,
      formula = ,
      model.frame = ,
      model.matrix = " It has no covariates, so give any `cluster` as a vector.",
      " Use coef() for the estimates, or quantile() for the fitted distribution."
    ))
  }
  offers <- c(
    yudo_boot = " Use confint(), vcov() or as.data.frame().",
    yudo_comparison = " compared_fits() gives its fits.",
    yudo_distribution = " Use density(), cdf(), quantile(), moments() or simulate().",
    yudo_family = " Give it to mle_fit(), likelihood() or distribution().",
    yudo_fit_summary = " Use the fit itself.",
    yudo_groups = " grouped_fits() gives its fits.",
    yudo_integral = " Its fields `value` and `log_value` hold the result.",
    yudo_normalized = " Use summary(), density(), cdf(), quantile() or simulate().",
    yudo_sampling = " Use summary(), confint() or as.data.frame()."
  )
  utils::head(offers[intersect(class(object), names(offers))], 1)
}

# How to get from `x` to an object of the class `wanted`, as a sentence to add to a message.
mix_up_remedy <- function(x, wanted) {
  switch(paste(class(x)[1], wanted),
    `yudo_fit yudo_distribution` = " distribution() of a fit gives its fitted distribution.",
    `yudo_likelihood yudo_fit` = " mle_fit() of a likelihood gives its fit.",
    `yudo_likelihood yudo_distribution` = paste(
      " A likelihood is not a density: integrate_likelihood() gives its total, and",
      "normalize_likelihood() divides it by that."
    ),
    `yudo_distribution yudo_likelihood` = " For the total of a density, use integrate_density()."
  )
}

check_distribution <- function(x, name) check_class(x, name, "yudo_distribution", "distribution()")

#' @export
cdf.default <- function(x, ...) check_distribution(x, "x") # nolint: object_name_linter.
