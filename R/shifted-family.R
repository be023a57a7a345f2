#' Families with a threshold
#'
#' `shifted_family()` adds a parameter `threshold` to a family of positive values, its base. The
#' support then starts there, and `x - threshold` has the base's distribution. The names
#' `"weibull3"`, `"lognormal3"` and `"gamma3"` stand for the usual three.
#'
#' @section The estimate:
#' The likelihood of exact values usually rises without bound as the threshold closes in on the
#' least of them. The estimate is therefore the highest local maximum, which is found by scanning
#' the profile likelihood of the threshold. It follows any shift of the data. The same holds for
#' `pearson3`, `log_pearson3` and `generalized_logistic`, whose supports can end on either side.
#'
#' | the profile of the threshold | the result |
#' | --- | --- |
#' | has a smooth maximum | an interior fit, with standard errors |
#' | rises as the threshold falls to `-Inf` | a boundary fit: see below |
#' | rises all the way to the least value, without bound | an error of class `yudo_error_no_mle` |
#' | does so to a finite height, as an exponential's does | that value, with no standard error |
#'
#' Recorded values are rounded. With that step as `resolution`, the likelihood is a probability and
#' so is bounded. Its maximum is often at a kink, half a step below the least value. The threshold
#' then has no standard error, but [confint()] still gives its limits.
#'
#' As the threshold falls, a Weibull tends to a `gumbel_min`, a Frechet to a `gumbel` and a
#' log-logistic to a logistic. A lognormal, gamma, inverse gamma, inverse Gaussian or
#' Birnbaum-Saunders tends to a normal.
#'
#' @section Intervals:
#' With a Weibull, gamma or log-logistic shape below 1 the density has a pole at the threshold, and
#' the likelihood of exact values has no bound. Intervals leave those shapes out. If the likelihood
#' region reaches a shape of 1, the shape's own lower limit is 0.
#'
#' @param family The base: a string, one of [families()], or a [custom_family()]. It must be
#'   continuous, and its support must start at 0.
#' @return `shifted_family()` gives a list of class `yudo_family`, which can be used wherever a
#'   family's name can. The others give a fit, as [mle_fit()] does.
#' @examples
#' mle_weibull3(rivers)
#' mle_fit(precip, "lognormal3") # a boundary: these values are skewed to the left
#'
#' hours <- c(3, 5, 7, 18, 43, 85, 91, 98, 100, 130, 230, 487)
#' try(mle_fit(hours, shifted_family("gamma")))
#' mle_fit(hours, shifted_family("gamma"), resolution = 1)
#' @family distributions
#' @export
shifted_family <- function(family) wrap_family("shifted", list(check_base(family)))

# The bases of the shifted families that have names.
shifted_bases <- c(weibull3 = "weibull", lognormal3 = "lognormal", gamma3 = "gamma")

# The gpd of the values above a known threshold, on the data's own scale.
gpd_above <- function(threshold) wrap_family("shifted", list("gpd"), threshold = threshold)

#' @rdname shifted_family
#' @inheritParams mle_fit
#' @param ... Further arguments for [mle_fit()].
#' @export
mle_weibull3 <- fitter("weibull3")

#' @rdname shifted_family
#' @export
mle_lognormal3 <- fitter("lognormal3")

#' @rdname shifted_family
#' @export
mle_gamma3 <- fitter("gamma3")
