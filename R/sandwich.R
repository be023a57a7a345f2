#' Robust covariances and tests with sandwich and lmtest
#'
#' Methods for those packages' generics, which are registered when the packages load. They make
#' `sandwich()`, `vcovCL()`, `vcovHAC()` and their kin work on a fit as they do on a [glm()]. Those
#' covariances hold even if the family is wrong, or the rows are clustered.
#'
#' `estfun()` has one row for each row of data that is not missing: its score times its weight.
#' `bread()` is the covariance times the number of those rows. A `cluster` may have a label for each
#' row that was given, or for each that is not missing. Both functions need an interior fit whose
#' free parameters all have standard errors.
#'
#' So the sandwich package takes each row as one sampled unit, whatever its weight, which is right
#' for survey weights. If a weight of 3 stands for three independent observations, repeat the row
#' three times instead. A row of weight 0 adds nothing, so `sandwich()` is that of the other rows.
#' For a `glm()` with such rows it is too small, because only the bread leaves them uncounted.
#'
#' `vcovHC()` has the types `"HC0"` and `"HC1"`. The others need the leverages of a regression.
#'
#' `lmtest::coeftest()` and `lmtest::coefci()` use the normal distribution, as they do for a
#' `glm()`. `lmtest::waldtest()` can only test whether parameters are 0, so it refuses a smaller fit
#' that gives them any other value. `lmtest::lrtest()` takes any fits, and always uses the
#' chi-squared distribution. [anova()][anova.yudo_fit] also checks that the fits are nested, and
#' allows for a boundary.
#'
#' @param x A fit.
#' @param ... Ignored, as those generics require.
#' @return Each gives a matrix with a column for each free parameter.
#' @examplesIf requireNamespace("sandwich")
#' fit <- mle_gamma(chickwts$weight)
#' sandwich::sandwich(fit)
#' sandwich::vcovCL(fit, cluster = chickwts$feed)
#' @family fitting
#' @name fit_sandwich
NULL

# nolint start: object_name_linter.

#' @rdname fit_sandwich
#' @exportS3Method sandwich::estfun
estfun.yudo_fit <- function(x, ...) {
  model <- check_has_scores(x)$model
  rows <- model_rows(model)
  free <- free_index(model)
  scores <- matrix(0, length(model$x), length(free), dimnames = list(NULL, free_names(model)))
  for (k in seq_along(free)) {
    scores[rows$row, k] <- rows$weight * cpp_row_scores(x, free[k], x$se[[free[k]]])
  }
  omitted <- omitted_rows(model)
  if (is.null(omitted)) scores else scores[-omitted, , drop = FALSE]
}

#' @rdname fit_sandwich
#' @exportS3Method sandwich::bread
bread.yudo_fit <- function(x, ...) {
  model <- check_has_rows(check_has_scores(x)$model)
  (length(model$x) - length(omitted_rows(model))) * vcov(x)
}

#' @exportS3Method sandwich::vcovHC
vcovHC.yudo_fit <- function(x, type = "HC3", sandwich = TRUE, ...) {
  type <- check_choice(type, "type", c("HC0", "HC1", "HC"))
  meat <- sandwich::meat(x, adjust = type == "HC1")
  if (check_flag(sandwich, "sandwich")) sandwich::sandwich(x, meat. = meat) else meat
}

#' @exportS3Method sandwich::vcovBS
vcovBS.yudo_fit <- function(x, ...) {
  abort_input("To bootstrap a fit, use mle_boot(). For clusters, use sandwich::vcovCL().")
}

#' @exportS3Method lmtest::coeftest
coeftest.yudo_fit <- function(x, vcov. = NULL, df = Inf, ...) {
  lmtest::coeftest.default(x, vcov. = vcov., df = df, ...)
}

#' @exportS3Method lmtest::coefci
coefci.yudo_fit <- function(x, parm = NULL, level = 0.95, vcov. = NULL, df = Inf, ...) {
  lmtest::coefci.default(x, parm = parm, level = level, vcov. = vcov., df = df, ...)
}

#' @exportS3Method lmtest::waldtest
waldtest.yudo_fit <- function(object, ..., vcov = NULL, test = c("Chisq", "F"), name = NULL) {
  fits <- lapply(list(object, ...), check_fit, "Wald test", "...")
  if (length(fits) < 2) abort_input("waldtest() needs two nested fits or more, but has one.")
  for (k in seq_along(fits)[-1]) check_null_is_zero(fits[k - 1:0])
  lmtest::waldtest.default(object, ..., vcov = vcov, test = test, name = name)
}

# nolint end

check_has_scores <- function(fit) {
  se <- standard_errors(check_fit_to_data(fit, "score for each row", "x"))
  if (fit$status == "boundary" || anyNA(se) || length(se) == 0) {
    abort_input(
      "A sandwich needs an interior fit whose free parameters all have standard errors. Give the ",
      "others values with `fixed`, or use mle_boot(type = \"nonparametric\")."
    )
  }
  fit
}

check_null_is_zero <- function(pair) {
  counts <- lengths(lapply(pair, coef))
  small <- pair[[order(counts)[1]]]
  large <- pair[[order(counts)[2]]]
  values <- freed_values(small, large, abs(diff(counts)))
  if (any(values != 0, na.rm = TRUE) || count_edges(small, large, values) > 0) {
    abort_input(
      "waldtest() tests whether parameters are 0, inside their range. That is not how ",
      describe_model(small), " lies in ", describe_model(large), ", so use anova()."
    )
  }
}
