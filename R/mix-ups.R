# A distribution, a likelihood and a fit are easily taken for one another. R's default methods would
# answer with "object of type 'closure' is not subsettable", so these say how to get from one to the
# other.

mix_up_remedy <- function(x, wanted) {
  switch(paste(class(x)[1], wanted),
    `yudo_fit yudo_distribution` = " distribution() of a fit gives its fitted law.",
    `yudo_likelihood yudo_fit` = " mle_fit() of a likelihood gives its fit.",
    `yudo_likelihood yudo_distribution` = paste(
      " A likelihood is not a density: integrate_likelihood() gives its total, and",
      "normalize_likelihood() divides it by that."
    ),
    `yudo_distribution yudo_likelihood` = " For the total of a density, use integrate_density()."
  )
}

check_distribution <- function(x, name) check_class(x, name, "yudo_distribution", "distribution()")

needs_distribution <- function(x, ...) check_distribution(x, "x")

needs_fit <- function(object, ...) check_fit(object, name = "object")

#' @export
cdf.default <- needs_distribution # nolint: object_name_linter.

#' @export
density.yudo_fit <- needs_distribution

#' @export
density.yudo_likelihood <- needs_distribution

#' @export
quantile.yudo_likelihood <- needs_distribution

#' @export
coef.yudo_likelihood <- needs_fit

#' @export
confint.yudo_likelihood <- needs_fit

#' @export
logLik.yudo_likelihood <- needs_fit

#' @export
summary.yudo_likelihood <- needs_fit

#' @export
vcov.yudo_likelihood <- needs_fit

#' @export
profile.yudo_likelihood <- function(fitted, ...) check_fit(fitted, name = "fitted")
