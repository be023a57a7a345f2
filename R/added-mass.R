#' Families with a mass at zero, or a cured share
#'
#' Each of these makes a family from another, its base, by putting a share of the probability on one
#' point. The result can be used wherever a family's name can. It has the base's parameters, in any
#' of their parameterisations, and then the share.
#'
#' | function | adds | the point | the rest |
#' | --- | --- | --- | --- |
#' | `hurdle_family()` | `zero` | 0 | the base, given that it is above 0 |
#' | `zero_inflated_family()` | `zero` | 0 | the base, which can give 0 too |
#' | `cure_family()` | `cure` | `Inf` | the base |
#'
#' @section Zeros:
#' In a hurdle, `zero` is the whole chance of 0, which may be more or less than the base would give.
#' The base may be of counts or of amounts, such as daily rainfall or the cost of claims. For
#' amounts, [density()] gives the probability at 0 and the density above it, and
#' [integrate_density()] counts both. A censored amount lies
#' in (left, right], so `left = 0` says that it is not 0, and `left = NA` that it may be.
#'
#' In a zero-inflated family, `zero` is the share of extra zeros. The base must be of counts.
#'
#' @section Cure:
#' A share `cure` never fails, so the survival function is `cure + (1 - cure) * S(t)`, where `S` is
#' the base's. Quantiles beyond `1 - cure` are `Inf`, and so are the simulated times of the cured.
#' The share is estimated from right-censored times, and only as well as the follow-up outlasts the
#' failures. The density describes the failures alone, so [integrate_density()] gives `1 - cure`.
#'
#' @section Boundaries:
#' If the likelihood is highest with a share of 0, the fit has the status `"boundary"`, and its
#' distribution is the rest. The base's own limits are boundary fits too: a hurdle negative binomial
#' can end as a hurdle Poisson, or as a hurdle with logarithmic counts. [anova()]
#' tests the base against a zero-inflated or cure family.
#'
#' @param family The base: a string, one of [families()]; a [custom_family()]; or another family
#'   that was made from one of those.
#' @return A list of class `yudo_family`.
#' @examples
#' rain <- c(0, 0, 1.2, 0, 7.5, 0.4, 0, 0, 3.1, 0, 12.8, 2.2)
#' fit <- mle_fit(rain, hurdle_family("gamma"))
#' coef(fit, c("mean", "zero"))
#'
#' mle_fit(c(0, 0, 0, 0, 3, 5, 4, 0, 6, 2), zero_inflated_family("binomial"), size = 10)
#'
#' # Five failures, and six units that were still running at 20.
#' failures <- c(1, 2, 2.5, 4, 5)
#' times <- data.frame(left = c(failures, rep(20, 6)), right = c(failures, rep(NA, 6)))
#' mle_fit(times, cure_family("weibull"))
#' @family distributions
#' @export
hurdle_family <- function(family) wrap_family("hurdle", list(check_base(family)))

#' @rdname hurdle_family
#' @export
zero_inflated_family <- function(family) wrap_family("zero_inflated", list(check_base(family)))

#' @rdname hurdle_family
#' @export
cure_family <- function(family) wrap_family("cure", list(check_base(family)))

# The parameters of a model that are the share of an added mass, in which the likelihood is smooth
# at 0. A hurdle's is not: at 0 it rules the zeros out.
added_shares <- function(model) {
  family <- model$family
  if (is.character(family)) return(if (startsWith(family, "zero_inflated")) "zero")
  if (!is_wrapped(family)) return(NULL)
  own <- switch(family$wrapper, zero_inflated = "zero", cure = "cure")
  c(own, added_shares(list(family = family$bases[[1]])))
}
