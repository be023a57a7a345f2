#' Fit a family by maximum likelihood
#'
#' Finds the parameters under which the data are most probable, or says why there are none. No
#' starting value is needed, and the answer follows any change of units that the family allows.
#'
#' @section Method:
#' Newton's method maximises the log-likelihood of [likelihood()] with exact derivatives, in
#' standardised coordinates, from starting values that are taken from the data. A maximum is
#' returned only when the score is zero and the Hessian is negative definite, to about 10 digits in
#' the estimates. Closed forms pass the same check. Where there can be several modes, the highest is
#' taken.
#'
#' The likelihoods of `t`, `gev` and `gpd` are unbounded, and their estimate is the highest regular
#' local maximum. If the likelihood is higher towards an edge of the parameter space, the fit says
#' so. Under truncation they can also level off at a greater height along an edge, and then there is
#' no maximum. The same holds for any higher edge where censoring makes the likelihood bounded, as
#' it does when no value is exact. The `shape` of a `gev` or `gpd` is kept above -1 only where the
#' likelihood is unbounded below that. It may be any number if there is no exact value, or if a
#' censored row lies beyond the greatest one.
#'
#' Families with a threshold are unbounded too: see [shifted_family()].
#'
#' Standard errors come from the observed Fisher information, which is minus the Hessian of the
#' log-likelihood at the maximum. The ends of a uniform, the minimum of a Pareto and the location of
#' a Laplace have no standard error, because the likelihood is not smooth in them.
#'
#' @section Boundaries, and no maximum:
#' Where the likelihood rises towards another built-in family or a point mass, the fit has the
#' status `"boundary"`. It stores that limiting distribution and uses it in every method. For
#' example, a negative binomial fit to underdispersed counts is a Poisson. Where the likelihood
#' rises towards anything else, or without bound, or the data do not identify the parameters, the
#' result is an error of class `yudo_error_no_mle` that names the edge.
#'
#' @param x The data, or for `mle_fit()` a [likelihood()] or a fit. Data are one of:
#'   * a numeric vector, which may be a `ts` or a one-column matrix or data frame;
#'   * a [survival::Surv()] object of any single-event type, where start-stop data are delayed
#'     entry;
#'   * a data frame with numeric columns `left` and `right`. `NA` or an infinity is an open end,
#'     `left == right` is an exact value, and otherwise the value lies in (left, right];
#'   * [data_chunks()] that give any of these, for data that are too large for memory;
#'   * a formula with any of these on its left, for a [regression].
#'
#'   [data_classes] says how durations, values with units and labelled values are read.
#' @param family A string, one of [families()], in any letter case; or a [custom_family()].
#' @param ... With a formula, further formulas that each have a parameter on the left, such as
#'   `sd ~ age`. Otherwise not used. A misspelt argument is an error.
#' @param size A numeric vector of trials, one for all the values or one for each. Only for the
#'   binomial and the beta-binomial.
#' @param weights A numeric vector of frequency weights, one for each value, fractions allowed. A
#'   weight of 3 equals three rows, and a weight of 0 equals none. The one exception is the sandwich
#'   package, which takes each row as one unit: see [fit_sandwich].
#' @param truncation A numeric vector `c(lower, upper)`, both ends included: values outside could
#'   not have been seen. A two-column matrix gives one pair for each value. `NA` or an infinity is
#'   an open end. Ends named `lower` and `upper` may come in either order. A censored value is
#'   taken to lie inside its window.
#' @param fixed A named list of parameters to fix, one number each, in any of the family's
#'   parameterisations (see [families()]). A value of `x` that they make impossible is an error that
#'   says where it is.
#' @param na.rm `TRUE` or `FALSE`: whether to leave out rows with a missing value, size or weight.
#'   If `FALSE`, such a row is an error that says where it is.
#' @param resolution The step to which the values were rounded: a positive number, or one for each
#'   value. Each exact value then stands for the interval of that width around it, and censored ones
#'   stay as they are. Only for continuous families.
#' @param threshold For the `gpd` family, one number. The values above it are fitted, and the fitted
#'   distribution is on the data's own scale, given that the threshold is passed. The others count
#'   only towards the rate of passing it. With `resolution`, it moves to the nearest limit between
#'   rounded values that keeps the same ones above it.
#' @param data With a formula, a data frame, a list or [data_chunks()]. Variables are looked up in
#'   it first, and so are the arguments that have a value for each row, such as `weights`.
#' @param subset With a formula, a logical or numeric vector that chooses the rows to use.
#' @param link With a formula, a character vector named by parameter. A parameter between two bounds
#'   may have `"logit"`, which is the default, `"probit"` or `"cloglog"`.
#' @param contrasts With a formula, a list named by factor, as for [glm()].
#' @return A list of class `yudo_fit`, for the methods in [fit_methods]. Its `status` is
#'   `"interior"` or `"boundary"`. At a boundary `edge` names the edge, and [distribution()] gives
#'   the limiting distribution there. If the estimate is a local maximum and the likelihood is
#'   higher towards an edge, the string `higher_edge` names that edge.
#' @examples
#' mle_fit(LakeHuron, "gamma")
#' mle_fit(likelihood(ten_heights, "normal", fixed = list(var = 25)))
#'
#' # Counts from a table, in which zeros could not be seen.
#' mle_fit(1:4, "poisson", weights = c(32, 16, 6, 1), truncation = c(1, Inf))
#'
#' # Two values below a detection limit.
#' mle_fit(data.frame(left = c(0, 0, 1.3, 2.9, 4.1), right = c(1, 1, 1.3, 2.9, 4.1)), "lognormal")
#'
#' # Depths in whole kilometres, of which only those beyond 600 are of interest.
#' mle_fit(quakes$depth, "gpd", threshold = 600.5, resolution = 1)
#' @family fitting
#' @export
mle_fit <- function(x, family, ..., size = NULL, weights = NULL, truncation = NULL, fixed = NULL,
                    na.rm = FALSE, resolution = NULL, threshold = NULL,
                    data = NULL, subset = NULL, link = NULL, contrasts = NULL) {
  plain <- nargs() == 2L && !missing(x) && !missing(family)
  if (plain) return(.Call(`_yudo_cpp_fit_plain`, family, x, NULL, substitute(x)))
  if (is_formula(x)) {
    return(fit_model(regression_model(read_recipe(environment(), check_family(family)))))
  }
  check_no_dots(...)
  check_no_formula_arguments(environment())
  if (!missing(x) && inherits(x, c("yudo_fit", "yudo_likelihood"))) {
    return(fit_model(reuse_model(x, fixed, others = nargs() - 1 - !missing(fixed))))
  }
  family <- check_family(family)
  model <- new_model(x, family, size, weights, truncation, fixed, na.rm, resolution, threshold)
  named_after(fit_model(model), substitute(x))
}

fit_model <- function(model) {
  if (is_mvnormal(model$family)) return(fit_mvnormal(model))
  if (is.null(model[["chunks"]])) fit_in_core(model) else fit_chunked(model)
}

fit_in_core <- function(model) {
  if (is_regression(model)) return(fit_regression(model))
  if (is.null(model$skip_missing)) cpp_fit(model) else with_na_action(cpp_fit(model))
}

# The core calls this for a fit whose distribution is a limit of its family.
at_boundary <- function(fit, edge, family, parameters, size) {
  fit$status <- "boundary"
  fit$edge <- edge
  fit$law <- new_distribution(family, parameters, size)
  fit
}

has_distribution <- function(fit) !is_custom_likelihood(fit$model)

fitted_distribution <- function(fit) {
  if (is_regression(fit$model)) return(regression_distribution(fit))
  if (!is.null(fit$law) || !has_distribution(fit)) return(fit$law)
  if (is_mvnormal(fit$model$family)) return(new_mvnormal(unclass(fit)[c("mean", "sigma")]))
  new_distribution(fit$model$family, fit$estimate, fit$model$size)
}

# A fit keeps the name of its variable, if it has one, for the axes of its pictures.
with_variable <- function(fit, name) {
  attr(fit, "variable") <- name
  fit
}

named_after <- function(fit, expression) {
  if (is_regression(fit$model)) fit else with_variable(fit, cpp_variable_name(expression))
}
