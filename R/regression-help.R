#' Covariates on any parameter
#'
#' With a formula in the place of `x`, [mle_fit()], each `mle_<family>()`, [likelihood()] and
#' [mle_compare()] make a regression, in which each row has its own distribution from the family.
#' Censoring, truncation, weights, offsets and fixed values work in any combination. No starting
#' values are needed, and covariates need no centring or scaling.
#'
#' @section Formulas:
#' The main formula has the response on its left, and drives one parameter, chosen so that a
#' positive coefficient means a larger response. [families()] lists it as `main_parameter`:
#'
#' | parameter | families |
#' | --- | --- |
#' | `mean`, `meanlog`, `location` or `mu` | normal, lognormal, gev, gamma, beta and most others |
#' | `scale` | exponential, weibull, loglogistic, gpd and their kin |
#' | `lambda` | the Poissons |
#' | `prob` | binomial and bernoulli |
#' | none, so write `y ~ 1` | pareto, gompertz, zeta and their kin |
#'
#' A family that is made from another takes its base's, and a [custom_family()] its first parameter.
#' Each further formula has another parameter on its left, as in `shape ~ sex`. A parameter with no
#' formula is the same in every row. Factors, interactions, [offset()], [poly()] and `.` work as in
#' [glm()], and `.` never includes the response.
#'
#' The response is any kind of data that `x` takes in [mle_fit()]. For the binomial families it may
#' also be a flag, 0 and 1, a factor whose second level is the success, or
#' `cbind(successes, failures)`. These need no `size`. So a logistic regression is [mle_bernoulli()]
#' or [mle_binomial()], whereas [mle_logistic()] fits the logistic distribution.
#' Weights are frequencies, so they are neither
#' the numbers of trials nor the precisions of [glm()].
#'
#' @section Links and coefficients:
#' A formula is linear in the parameter's link. That is the parameter itself if it may be any
#' number, the log of its distance from a single bound, or the logit between two bounds. The
#' argument `link` can change a logit to a probit or a complementary log-log.
#'
#' [coef()] is one vector on the scale of the links. The main formula's coefficients come first,
#' named as in [glm()]. Those of the other parameters follow, named like `log(shape)~sex`. `fixed`
#' takes any of these names, or a parameter that has no formula. If a covariate has the name of a
#' parameter, it means the covariate. As in [lm()], a coefficient is `NA` if its column is aliased,
#' which means that earlier columns can stand for it.
#'
#' @section Boundaries:
#' Some data put a coefficient at infinity, such as a level of a factor whose counts are all 0. The
#' fit then has the status `"boundary"`. Those coefficients are `Inf` or `-Inf`, and any that then
#' makes no difference is `NA`. The others are the limits of their estimates, and predictions are
#' the limits too. A family's own edges, such as no overdispersion, are boundary fits as well. If
#' covariates predict every row perfectly, as in complete separation, the result is an error of
#' class `yudo_error_no_mle`. It is the same if the likelihood is highest at a limit whose support
#' ends at the data, as when a skew normal's `shape` tends to infinity. That is common with a few
#' dozen rows. Give the shape a value with `fixed`, or fit a simpler family.
#'
#' @section Limits:
#' A regression may have at most 1,000 coefficients, and no more than it has observations. A
#' parameter in which the likelihood is not smooth cannot have covariates, and a mixture takes no
#' formula.
#'
#' A fit keeps `data`, and the other variables that its formulas name, but nothing else of their
#' environment. So [update()] and [predict()] work on a saved fit in another session.
#'
#' @examples
#' mle_normal(dist ~ speed, sd ~ speed, data = cars)
#' mle_poisson(breaks ~ wool + tension, data = warpbreaks)
#' mle_binomial(am ~ wt, data = mtcars, link = c(prob = "probit"))
#' @family fitting
#' @family regressions
#' @name regression
NULL
