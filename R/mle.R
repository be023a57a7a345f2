#' Fit a family by maximum likelihood
#'
#' Finds the parameters under which the data are most probable, or says why there are none. No
#' start value is needed, and the answer follows any change of units that the family allows.
#'
#' @section Method:
#' Newton's method climbs the log-likelihood of [likelihood()] with exact derivatives, in
#' standardised coordinates, from starts taken from the data. A maximum is returned only once the
#' score is zero and the curvature negative, to about 10 digits in the estimates. Closed forms pass
#' the same check. Where there can be several modes the highest is taken. The likelihoods of `t`,
#' `gev` and `gpd` are unbounded, and their estimate is the highest regular local maximum, with
#' `shape` above -1.
#'
#' Standard errors come from the observed information. The ends of a uniform, the minimum of a
#' Pareto and the location of a Laplace have none, because the likelihood is not smooth in them.
#'
#' @section Boundaries, and no maximum:
#' Where the likelihood rises towards another built-in family or a point mass, the fit has the
#' status `"boundary"`. It stores that law and uses it in every method: a negative binomial fit to
#' underdispersed counts is a Poisson. Where the likelihood rises towards anything else, or without
#' bound, or the data do not identify the parameters, the result is an error of class
#' `yudo_error_no_mle` that names the edge.
#'
#' @param x The data, or for `mle_fit()` a [likelihood()]. Data are one of:
#'   * a numeric vector, which may be a `ts` or a one-column matrix or data frame;
#'   * a [survival::Surv()] object of any single-event type, where start-stop data are delayed
#'     entry;
#'   * a data frame with numeric columns `left` and `right`. `NA` or an infinity is an open end,
#'     `left == right` is an exact value, and otherwise the value lies in (left, right].
#' @param family A string, one of [families()], in any letter case; or a [custom_family()].
#' @param ... Nothing: a misspelt argument is an error.
#' @param size A numeric vector of trials, one for all the values or one for each. Only for the
#'   binomial and the beta-binomial.
#' @param weights A numeric vector of frequency weights, one for each value, fractions allowed. A
#'   weight of 3 equals three rows in every result, and a weight of 0 equals none.
#' @param truncation A numeric vector `c(lower, upper)`, both ends included: values outside could
#'   not have been seen. A two-column matrix gives one pair for each value. `NA` or an infinity is
#'   an open end. A censored value is taken to lie inside its window.
#' @param fixed A named list of parameters to hold, one number each, in either spelling.
#' @param na.rm A flag: whether to leave out rows with a missing value, size or weight. If `FALSE`,
#'   such a row is an error that says where it is.
#' @return A list of class `yudo_fit`, for the methods in [fit_methods]. Its `status` is
#'   `"interior"` or `"boundary"`. At a boundary `edge` names the edge, and [distribution()] gives
#'   the law there.
#' @examples
#' mle_fit(LakeHuron, "gamma")
#' mle_fit(likelihood(ten_heights, "normal", fixed = list(var = 25)))
#'
#' # Counts from a table, in which zeros could not be seen.
#' mle_fit(1:4, "poisson", weights = c(32, 16, 6, 1), truncation = c(1, Inf))
#'
#' # Two values below a detection limit.
#' mle_fit(data.frame(left = c(0, 0, 1.3, 2.9, 4.1), right = c(1, 1, 1.3, 2.9, 4.1)), "lognormal")
#' @family fitting
#' @export
mle_fit <- function(x, family, ..., size = NULL, weights = NULL, truncation = NULL, fixed = NULL,
                    na.rm = FALSE) {
  check_no_dots(...)
  if (!missing(x) && inherits(x, "yudo_likelihood")) {
    return(fit_model(reuse_model(x, fixed, others = nargs() - 1 - !missing(fixed))))
  }
  fit_model(new_model(x, check_family(family), size, weights, truncation, fixed, na.rm))
}

fit_model <- function(model) if (is_mvnormal(model$family)) fit_mvnormal(model) else cpp_fit(model)

# A small fit takes a microsecond or two, as long as R takes to match a few arguments. So a plain
# vector goes straight to the core, which gives NULL for anything else.
fitter <- function(family) {
  force(family)
  function(x, ...) {
    fit <- if (nargs() == 1L && !missing(x)) .Call(`_yudo_cpp_fit_plain`, family, x, NULL)
    if (is.null(fit)) mle_fit(x, family, ...) else fit
  }
}

fitter_with_size <- function(family) {
  force(family)
  function(x, size = NULL, ...) {
    plain <- nargs() == 2L && !missing(x) && !is.null(size)
    fit <- if (plain) .Call(`_yudo_cpp_fit_plain`, family, x, size)
    if (is.null(fit)) mle_fit(x, family, size = size, ...) else fit
  }
}

#' Fit one named family
#'
#' `mle_gamma(x, ...)` is `mle_fit(x, "gamma", ...)`, and so on for every family. [mle_fit()]
#' describes the method and the result.
#'
#' @section The families:
#' With `z = (x - location) / scale`, the densities or masses are:
#'
#' | family | parameters | law |
#' | --- | --- | --- |
#' | normal | `mean`, `sd` or `var` | [dnorm()]; the variance has divisor n |
#' | logistic | `location`, `scale` | [dlogis()] |
#' | cauchy | `location`, `scale` | [dcauchy()] |
#' | t | `location`, `scale`, `df` | `dt(z, df) / scale` |
#' | laplace | `location`, `scale` | `exp(-abs(z)) / (2 * scale)` |
#' | gumbel | `location`, `scale` | cdf `exp(-exp(-z))`, for maxima |
#' | uniform | `min`, `max` | [dunif()] |
#' | pareto | `shape`, `min` | upper tail `(min / x)^shape` |
#' | gev | `location`, `scale`, `shape` | cdf `exp(-(1 + shape * z)^(-1 / shape))` |
#' | gpd | `scale`, `shape` | upper tail `(1 + shape * x / scale)^(-1 / shape)` |
#' | exponential | `rate` or `scale` | [dexp()] |
#' | gamma | `shape`, `rate` or `scale` | [dgamma()] |
#' | weibull | `shape`, `scale` | [dweibull()] |
#' | lognormal | `meanlog`, `sdlog` | [dlnorm()] |
#' | loglogistic | `shape`, `scale` | upper tail `1 / (1 + (x / scale)^shape)` |
#' | inverse_gaussian | `mean`, `shape` | Wald's law, with variance `mean^3 / shape` |
#' | inverse_gamma | `shape`, `scale` | `scale / x` is gamma with rate 1 |
#' | rayleigh | `scale` | upper tail `exp(-x^2 / (2 * scale^2))` |
#' | lomax | `shape`, `scale` | upper tail `(1 + x / scale)^-shape` |
#' | beta | `shape1`, `shape2` | [dbeta()] |
#' | poisson | `lambda` | [dpois()] |
#' | geometric | `prob` | [dgeom()], from 0 |
#' | negative_binomial | `size`, `mu` | [dnbinom()] |
#' | zero_inflated_poisson | `lambda`, `zero` | 0 with probability `zero`, else Poisson |
#' | zero_inflated_negative_binomial | `size`, `mu`, `zero` | the same for [dnbinom()] |
#' | binomial | `prob` | [dbinom()] |
#' | beta_binomial | `shape1`, `shape2` | binomial, with `prob` drawn from a beta |
#'
#' Of the positive families, `exponential`, `gpd` and `lomax` accept an exact 0.
#'
#' @inheritParams mle_fit
#' @inheritDotParams mle_fit weights truncation fixed na.rm
#' @inherit mle_fit return
#' @examples
#' mle_normal(ten_heights)
#' mle_binomial(5, size = 10)
#' mle_gev(Nile)
#' mle_negative_binomial(c(2, 3, 3, 4, 2, 3)) # a boundary: these counts are not overdispersed
#' @family fitting
#' @name mle_family
NULL

#' @rdname mle_family
#' @export
mle_normal <- fitter("normal")

#' @rdname mle_family
#' @export
mle_logistic <- fitter("logistic")

#' @rdname mle_family
#' @export
mle_cauchy <- fitter("cauchy")

#' @rdname mle_family
#' @export
mle_t <- fitter("t")

#' @rdname mle_family
#' @export
mle_laplace <- fitter("laplace")

#' @rdname mle_family
#' @export
mle_gumbel <- fitter("gumbel")

#' @rdname mle_family
#' @export
mle_uniform <- fitter("uniform")

#' @rdname mle_family
#' @export
mle_pareto <- fitter("pareto")

#' @rdname mle_family
#' @export
mle_gev <- fitter("gev")

#' @rdname mle_family
#' @export
mle_gpd <- fitter("gpd")

#' @rdname mle_family
#' @export
mle_exponential <- fitter("exponential")

#' @rdname mle_family
#' @export
mle_gamma <- fitter("gamma")

#' @rdname mle_family
#' @export
mle_weibull <- fitter("weibull")

#' @rdname mle_family
#' @export
mle_lognormal <- fitter("lognormal")

#' @rdname mle_family
#' @export
mle_loglogistic <- fitter("loglogistic")

#' @rdname mle_family
#' @export
mle_inverse_gaussian <- fitter("inverse_gaussian")

#' @rdname mle_family
#' @export
mle_inverse_gamma <- fitter("inverse_gamma")

#' @rdname mle_family
#' @export
mle_rayleigh <- fitter("rayleigh")

#' @rdname mle_family
#' @export
mle_lomax <- fitter("lomax")

#' @rdname mle_family
#' @export
mle_beta <- fitter("beta")

#' @rdname mle_family
#' @export
mle_poisson <- fitter("poisson")

#' @rdname mle_family
#' @export
mle_geometric <- fitter("geometric")

#' @rdname mle_family
#' @export
mle_negative_binomial <- fitter("negative_binomial")

#' @rdname mle_family
#' @export
mle_zero_inflated_poisson <- fitter("zero_inflated_poisson")

#' @rdname mle_family
#' @export
mle_zero_inflated_negative_binomial <- fitter("zero_inflated_negative_binomial")

#' @rdname mle_family
#' @export
mle_binomial <- fitter_with_size("binomial")

#' @rdname mle_family
#' @export
mle_beta_binomial <- fitter_with_size("beta_binomial")
