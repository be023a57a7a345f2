#' Mixtures of families
#'
#' Makes the family in which each value comes from one of several components, with probabilities
#' called their weights. The result can be used wherever a family's name can, but takes no
#' covariates. A fit needs no starting values, and does not depend on the seed.
#'
#' @section Parameters:
#' Each component has its family's parameters, numbered, and a weight: `mean_1`, `sd_1`, `weight_1`,
#' `mean_2` and so on. The last weight is what the others leave of 1, so it is not a parameter.
#' Parameters in `common` come last, with no number.
#'
#' In a fit, components of one family are in the order of their medians. So
#' `fixed = list(weight_1 = 0.3)` is about the lowest of them, and so is the interval of `weight_1`.
#' The exception is a component whose main parameter, such as `mean_1`, is fixed: it is where it was
#' put.
#'
#' @section The estimate:
#' The likelihood of a continuous mixture rises without bound as a component narrows onto one value.
#' It also has spurious maxima, at which a narrow component fits a few values that happen to be
#' close. So the estimate is the highest regular maximum at which no component is over `max_ratio`
#' times narrower than another. Their interquartile ranges are compared, of log x if the family is
#' of positive values. Counts have no such limit. If the search met a higher maximum beyond the
#' limit, the printout says so, and the fit's `set_aside` has its `loglik` and its `ratio`.
#'
#' Maxima with `k` components are sought from those with `k - 1`, by adding a component at every
#' place and width, by splitting one, and by exchanging one for another. A sample of over 400
#' distinct rows is binned for this search. The best maxima are then found on the whole sample by
#' Newton's method, so estimates and standard errors have their full digits. No search can prove
#' that a maximum is the highest. Three components take hundredths of a second, and ten take
#' seconds.
#'
#' If fewer components fit as well, the fit has the status `"boundary"`, and its distribution is the
#' smaller mixture. A component can also reach its own family's edge, as a Poisson does at a mean of
#' 0. If the likelihood levels off at some other edge, above that of the smaller mixture, there is
#' no maximum. Nor is there if a further component, on its way to narrowing onto a value that lies
#' apart, raises the log-likelihood by more than the BIC charges for it. A smaller rise, which any
#' extreme value can give, is only noted in the printout.
#'
#' Truncation applies to the mixture, so the weights are shares of all the values, seen or not.
#'
#' @section Choosing the number of components:
#' Give [mle_compare()] a list of mixtures. [anova()] refuses to compare numbers of components,
#' because the likelihood-ratio statistic has no chi-squared distribution there. It does test
#' `common` and `fixed` parameters, and nested components, such as exponentials against Weibulls.
#'
#' @section Intervals:
#' A profile keeps the components in order and within `max_ratio`. In a small sample the highest
#' maximum may not be the one near the truth, so an interval also spans those of up to six other
#' maxima that are nearly as high. [profile()] and [confidence_region()] follow only the fitted one.
#'
#' @param family The family of every component: a string, one of [families()], or a
#'   [custom_family()] or another made family. For unlike components, a character vector or a list
#'   of those. All must be of counts, or all of measurements.
#' @param k A whole number from 1 to 10: the number of components. One component is the family
#'   itself. If `family` has several entries, `k` is their number.
#' @param common `NULL`, or a character vector of parameters that the components share, by any of
#'   their names.
#' @param max_ratio A number, at least 1, or `Inf`: how many times narrower than another a component
#'   may be.
#' @return A list of class `yudo_family`, or for `k = 1` the family as objects store it.
#' @examples
#' fit <- mle_fit(faithful$waiting, mixture_family("normal", k = 2))
#' fit
#' predict(fit, c(55, 67, 80), type = "membership")
#' plot(fit, type = "density")
#'
#' mle_compare(faithful$waiting, lapply(1:3, mixture_family, family = "normal"), criterion = "BIC")
#' anova(mle_fit(faithful$waiting, mixture_family("normal", common = "sd")), fit)
#' @family distributions
#' @export
mixture_family <- function(family, k = 2, common = NULL, max_ratio = 20) {
  if (missing(family)) check_family()
  several <- (is.character(family) || is.list(family)) && !is.object(family) && length(family) > 0
  bases <- lapply(if (several) unname(family) else list(family), check_base)
  if (length(bases) > 1 && missing(k)) k <- length(bases)
  k <- check_count(k, "k", least = 1, most = most_components)
  if (length(bases) > 1 && k != length(bases)) {
    abort_input("`k` is ", k, ", but `family` lists ", length(bases), " components.")
  }
  if (!is_number(max_ratio) || max_ratio < 1) {
    abort_input("`max_ratio` is ", describe_value(max_ratio), ", but must be a number, 1 or more.")
  }
  check_distinct_names(bases)
  shared <- shared_parameters(common, rep_len(bases, max(k, 2)))
  if (k == 1) return(bases[[1]])
  wrap_family("mixture", shared$bases, common = shared$names, max_ratio = as.double(max_ratio))
}

most_components <- 10

# Components are alike if they have one name.
check_distinct_names <- function(bases) {
  distinct <- unique(bases)
  customs <- unique(unlist(lapply(distinct, custom_parts), recursive = FALSE))
  for (families in list(distinct, customs)) {
    names <- vapply(families, function(family) family_spec(family)$name, "")
    if (anyDuplicated(names)) {
      abort_input(
        "`family` has two different families called ", names[anyDuplicated(names)],
        ". Give each its own name."
      )
    }
  }
}

# The `bases` in the parameterisations that have the `common` parameters, and their first `names`.
shared_parameters <- function(common, bases) {
  if (!is.null(common) && (!is.character(common) || anyNA(common))) {
    abort_input("`common` is ", describe_value(common), ", but must name parameters.")
  }
  specs <- lapply(bases, function(base) {
    spec <- family_spec(base)
    own <- intersect(common, parameter_names(spec))
    chosen <- parameterisation_with(spec, own)
    if (is.null(chosen)) abort_mixed(own, spec, NULL, "`common`")
    chosen
  })
  names <- unique(vapply(common, shared_name, "", specs, USE.NAMES = FALSE))
  is_all <- vapply(specs, function(spec) all(spec$parameters %in% names), NA)
  if (anyDuplicated(specs[is_all])) {
    abort_input("`common` has every parameter, so the components would all be the same.")
  }
  list(bases = lapply(specs, stored_family), names = names)
}

# The first name of a parameter that two components or more have.
shared_name <- function(name, specs) {
  having <- Filter(function(spec) name %in% own_names(spec), specs)
  if (length(having) < 2) {
    abort_input(
      "`common` has `", name, "`, but that is not a parameter of two components or more.",
      suggestion(name, unique(unlist(lapply(specs, parameter_names))))
    )
  }
  first <- unique(vapply(having, function(spec) {
    spec$parameters[spec$parameters == name | spec$second_spelling == name]
  }, ""))
  if (length(first) > 1) {
    abort_input(
      "`common` has `", name, "`, but the components have it in different forms, as ",
      enumerate(first), ", so they cannot share it."
    )
  }
  first
}

is_mixture <- function(family) is_wrapped(family) && family$wrapper == "mixture"

# The mixture that a stored family is, or is a wrapper of. Otherwise NULL.
mixture_within <- function(family) {
  if (is_mixture(family)) family else if (is_wrapped(family)) mixture_within(family$bases[[1]])
}

has_mixture <- function(family) !is.null(mixture_within(family))
