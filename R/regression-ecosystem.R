#' Regressions with broom, sandwich, lmtest, emmeans and marginaleffects
#'
#' Methods for those packages' generics, which are registered when the packages load.
#'
#' @section broom:
#' `tidy()` adds the Wald `statistic` and `p.value` to the columns of [fit_ecosystem]. With
#' `exponentiate = TRUE` the estimates and limits are ratios, such as odds ratios under a logit
#' link. `augment()` adds `.fitted`, which is the result of [predict()][predict.yudo_regression],
#' and for the fit's own rows the quantile residuals, `.resid`.
#'
#' @section sandwich and lmtest:
#' These work as [fit_sandwich] describes, and a `cluster` may be a formula. `vcovHC()` also has
#' the types `"HC2"` and `"HC3"`. They use [hatvalues()], which are the leverages of the rows in the
#' first predictor, under the observed information. `lmtest::lrtest()` and `lmtest::waldtest()`
#' take formulas and terms as they do for a `glm()`. A fit at an edge of its family, such as a
#' negative binomial that is a Poisson, has the sandwich of that smaller family. A fit with infinite
#' coefficients has the sandwich of the finite ones.
#'
#' The sandwich package multiplies out its matrices, which loses every digit for a covariate such as
#' a timestamp that spans a few minutes. `bread()` then refuses, and the cure is to centre the
#' covariate. `vcovHC()` has no such limit.
#'
#' @section emmeans:
#' Marginal means are those of the first predictor, or of another with `parameter = "sd"`, say.
#' With `type = "response"` they are on the scale of that parameter, which need not be the mean. One
#' that is infinite, as for a level whose counts are all 0, is shown as not estimable.
#'
#' @section marginaleffects:
#' Its functions use the mean, unless they are given another `type` of `predict()`, with `at` if
#' that needs it. For a family with trials, the mean is that of one trial unless `size` is given.
#' yudo adds its class to the option `marginaleffects_model_classes` when it loads.
#'
#' @inheritParams fit_ecosystem
#' @param x,model A [regression].
#' @param exponentiate A flag: whether to give `exp()` of the estimates and their limits.
#' @param data `NULL` for the model frame, or a data frame with a row for each row that was given.
#' @param newdata `NULL`, or a data frame of covariates.
#' @param type.predict A string: the `type` of `predict()`.
#' @param ... For `tidy()`, `side` as for [confint()][confint.yudo_fit]. For `augment()`, further
#'   arguments of `predict()`, such as `at` and `interval`.
#' @return `tidy()` and `augment()` give data frames, and `hatvalues()` a numeric vector.
#' @examplesIf all(vapply(c("generics", "sandwich", "emmeans"), requireNamespace, NA))
#' fit <- mle_poisson(breaks ~ wool + tension, data = warpbreaks)
#' generics::tidy(fit, exponentiate = TRUE)
#' sqrt(diag(sandwich::vcovHC(fit)))
#' emmeans::emmeans(fit, "tension", type = "response")
#' @family regressions
#' @name regression_ecosystem
NULL

# nolint start: object_name_linter, object_length_linter.

#' @rdname regression_ecosystem
#' @exportS3Method generics::tidy
tidy.yudo_regression <- function(x, conf.int = FALSE, conf.level = 0.95, conf.method = NULL,
                                 exponentiate = FALSE, ...) {
  tests <- tests_of_zero(with_aliased_shown(x))
  limits <- tidy_limits(x, conf.int, conf.level, conf.method, list(...)$side)
  scale <- if (check_flag(exponentiate, "exponentiate")) exp else identity
  table <- table_of_estimates(scale(coef(x)), tests[, 2], if (!is.null(limits)) scale(limits))
  cbind(table[1:3], statistic = unname(tests[, 3]), p.value = unname(tests[, 4]), table[-(1:3)])
}

#' @rdname regression_ecosystem
#' @exportS3Method generics::augment
augment.yudo_regression <- function(x, data = NULL, newdata = NULL, type.predict = "mean", ...,
                                    seed = NULL) {
  if (!is.null(data) && !is.null(newdata)) abort_input("Give `data` or `newdata`, but not both.")
  columns <- as.data.frame(predict(x, newdata, type.predict, ...))
  names(columns) <- paste0(".", if (ncol(columns) == 1) "fitted" else names(columns))
  names(columns)[names(columns) == ".estimate"] <- ".fitted"
  if (!is.null(newdata)) return(replace(as.data.frame(newdata), names(columns), columns))
  columns$.resid <- residuals(x, seed = seed)
  if (is.null(data)) data <- structure(stats::model.frame(x), terms = NULL, na.action = NULL)
  check_class(data, "data", "data.frame", "data.frame()")
  regression <- x$model$regression
  if (nrow(data) != nrow(columns)) {
    check_length(seq_len(nrow(data)), "data", regression$count)
    columns <- columns[match(seq_len(nrow(data)), regression$rows), , drop = FALSE]
  }
  replace(data, names(columns), columns)
}

#' @exportS3Method sandwich::estfun
estfun.yudo_regression <- function(x, ...) {
  index <- scored_index(x)
  scores <- weighted_scores(x)[, index, drop = FALSE]
  # Efficient scores allow for the finite sums of infinite coefficients, which were estimated too.
  others <- setdiff(which(x$limit$se > 0), index)
  if (length(others) > 0) {
    se <- x$limit$se
    correlation <- matrix(x$limit$correlation, length(se))
    slopes <- solve(correlation[index, index], correlation[index, others, drop = FALSE], tol = 0)
    slopes <- t(slopes / se[index]) * se[others]
    scores <- scores + weighted_scores(x)[, others, drop = FALSE] %*% slopes
  }
  colnames(scores) <- names(x$estimate)[index]
  scores
}

#' @exportS3Method sandwich::bread
bread.yudo_regression <- function(x, ...) {
  check_has_rows(x$model)
  if (least_pivot(x) < 1e-13) {
    abort_input(
      "The covariates are so nearly collinear that a sandwich would be lost in rounding error. ",
      "Centre any that is far from 0 for its spread, such as a timestamp, or use vcovHC()."
    )
  }
  length(x$model$x) * vcov(x, names(x$estimate)[scored_index(x)])
}

#' @exportS3Method sandwich::vcovHC
vcovHC.yudo_regression <- function(x, type = "HC3", sandwich = TRUE, ...) {
  type <- check_choice(type, "type", c("HC3", "HC2", "HC1", "HC0", "HC"))
  scores <- sandwich::estfun(x)
  n <- nrow(scores)
  scores <- scores / switch(type,
    HC3 = 1 - hatvalues(x), HC2 = sqrt(1 - hatvalues(x)), HC1 = sqrt(1 - ncol(scores) / n), 1
  )
  allow_interrupt()
  if (!check_flag(sandwich, "sandwich")) return(crossprod(scores) / n)
  # In this order, nearly collinear covariates lose half as many digits.
  crossprod(scores %*% vcov(x, colnames(scores)))
}

# A row's leverage is w x' (X' W X)^-1 x, where w is minus the second derivative of its
# log-likelihood in the predictor. That comes from a central difference of the exact scores.
#' @rdname regression_ecosystem
#' @export
hatvalues.yudo_regression <- function(model, ...) {
  scored_index(model)
  fit <- centred_fit(model)
  own <- which(coefficient_owners(fit$model$regression) == 1)
  free <- intersect(own, which(limiting_uncertainty(fit)$se > 0))
  rows <- regression_rows(fit, NULL)
  if (length(free) == 0) return(numeric(rows$count))
  x <- matrix_of(rows$predictors[[1]], rows$count)[, own %in% free, drop = FALSE]
  allow_interrupt()
  step <- 1e-4 * sqrt(mean(rowSums(x %*% known_covariance(fit)[free, free] * x)))
  scores <- lapply(c(-step, step), function(shift) {
    allow_interrupt()
    fit$model$regression$predictors <- with_shift(rows, 1, shift)$predictors
    weighted_scores(fit)[, free, drop = FALSE]
  })
  allow_interrupt()
  w <- rowSums((scores[[1]] - scores[[2]]) * x) / (2 * step * pmax(rowSums(x^2), 1e-300))
  allow_interrupt()
  decomposition <- qr(x, tol = 0)
  allow_interrupt()
  q <- qr.Q(decomposition)
  allow_interrupt()
  w * rowSums(q %*% solve(crossprod(q, w * q)) * q)
}

#' @exportS3Method lmtest::waldtest
waldtest.yudo_regression <- function(object, ..., vcov = NULL, test = c("Chisq", "F"),
                                     name = NULL) {
  others <- list(...)
  if (length(others) == 0) others <- list(. ~ 1)
  fits <- list(object)
  for (other in others) {
    last <- fits[[length(fits)]]
    if (is.numeric(other)) other <- attr(stats::terms(last), "term.labels")[other]
    if (is.character(other)) other <- refit_with(last, NULL, "-", other)
    fits <- c(fits, list(if (is_formula(other)) stats::update(last, other) else other))
    check_drops_coefficients(fits[length(fits) - 1:0])
  }
  if (is.null(name)) name <- describe_model
  if (length(fits) > 2 && is.matrix(vcov)) abort_input("For several tests, `vcov` is a function.")
  known <- function(fit) wald_covariance(fit, vcov)
  do.call(lmtest::waldtest.default, c(fits, list(vcov = known, test = test, name = name)))
}

#' @exportS3Method emmeans::recover_data
recover_data.yudo_regression <- function(object, data = NULL, parameter = NULL, ...) {
  model <- object$model
  predictor <- predictor_of(model, parameter)
  covariates <- covariate_table(model, list(predictor))
  constants <- setdiff(all.vars(predictor$terms), names(covariates))
  # emmeans makes its model frame from a call, so this one holds the rows in use.
  call <- call("mle_fit", stats::formula(object), data = covariates)
  call$weights <- model$weights
  arguments <- list(call, predictor$terms, NULL, data = data, params = c("pi", constants))
  # It averages an offset only if it finds one in a frame.
  if (!is.null(predictor$offset) && is.null(data)) {
    arguments$frame <- replace(covariates, "(offset)", list(predictor$offset))
  }
  recovered <- do.call(emmeans::recover_data, arguments, quote = TRUE)
  if (is.data.frame(recovered)) attr(recovered, "call") <- object$call
  recovered
}

#' @exportS3Method emmeans::emm_basis
emm_basis.yudo_regression <- function(object, trms, xlev, grid, vcov. = NULL, parameter = NULL,
                                      ...) {
  if (is.null(vcov.)) object <- without_certain_rows(object)
  model <- object$model
  k <- predictor_index(model, parameter)
  predictor <- model$regression$predictors[[k]]
  own <- which(coefficient_owners(model$regression) == k)
  variables <- new_variables(predictor, grid, nrow(grid))
  design <- design_columns(predictor$terms, variables, nrow(grid), predictor$contrasts)
  covariance <- known_covariance(object)
  if (!is.null(vcov.)) {
    given <- if (is.function(vcov.)) vcov.(object) else vcov.
    at <- match(rownames(given), names(object$estimate))
    if (length(at) == 0 || anyNA(at)) abort_input("`vcov.` must be named by coefficient.")
    covariance[at, at] <- replace(given, is.na(given), 0)
  }
  estimate <- unname(object$estimate[own])
  unknown <- cbind(null_vectors(model, k), diag(length(own))[, !is.finite(estimate), drop = FALSE])
  list(
    X = matrix_of(design, nrow(grid)), bhat = replace(estimate, !is.finite(estimate), 0),
    nbasis = if (ncol(unknown) > 0) qr.Q(qr(unknown)) else matrix(NA),
    V = covariance[own, own, drop = FALSE], dffun = function(k, dfargs) Inf, dfargs = list(),
    misc = emmeans_link(predictor, model$family)
  )
}

#' @exportS3Method marginaleffects::get_coef
get_coef.yudo_regression <- function(model, ...) finite_coefficients(model)

#' @exportS3Method marginaleffects::set_coef
set_coef.yudo_regression <- function(model, coefs, ...) {
  at <- match(names(finite_coefficients(model)), model$model$regression$coefficients)
  if (!is.null(model$limit)) model$limit$coefficients[at] <- coefs
  model$estimate[at] <- coefs
  model
}

#' @exportS3Method marginaleffects::get_vcov
get_vcov.yudo_regression <- function(model, vcov = NULL, ...) {
  if (isFALSE(vcov)) return(NULL)
  covariance <- if (is.null(vcov) || isTRUE(vcov)) {
    stats::vcov(model)
  } else if (is.function(vcov)) {
    vcov(model)
  } else if (is_formula(vcov)) {
    sandwich::vcovCL(model, cluster = vcov)
  } else if (is.character(vcov)) {
    sandwich::vcovHC(model, type = vcov)
  } else {
    vcov
  }
  names <- names(finite_coefficients(model))
  if (is.null(rownames(covariance))) covariance else covariance[names, names, drop = FALSE]
}

#' @exportS3Method marginaleffects::get_predict
get_predict.yudo_regression <- function(model, newdata = NULL, type = NULL, ...) {
  arguments <- list(...)
  arguments <- arguments[names(arguments) %in% c("at", "size", "parameter")]
  if (is.null(arguments$size) && model_spec(model$model)$sized) arguments$size <- 1
  if (!is.null(newdata)) newdata <- as.data.frame(newdata)
  found <- do.call(predict, c(list(model, newdata, if (is.null(type)) "mean" else type), arguments))
  rowid <- if (is.null(newdata[["rowid"]])) seq_len(NROW(found)) else newdata[["rowid"]]
  if (!is.data.frame(found)) return(data.frame(rowid = rowid, estimate = found))
  data.frame(
    rowid = rowid, group = rep(names(found), each = nrow(found)),
    estimate = unlist(found, use.names = FALSE)
  )
}

# marginaleffects asks insight for the data, and for the variables of every formula.
#' @exportS3Method insight::get_data
get_data.yudo_regression <- function(x, ...) {
  regression <- x$model$regression
  data <- data_of(regression$recipe)
  table <- if (is.data.frame(data) && nrow(data) == regression$count) {
    take_rows(as.data.frame(data), regression$rows)
  } else {
    stats::model.frame(x)[1]
  }
  covariates <- covariate_table(x$model)
  replace(table, names(covariates), covariates)
}

#' @exportS3Method insight::find_formula
find_formula.yudo_regression <- function(x, ...) {
  formula <- stats::formula(x)
  for (other in x$model$regression$recipe$formulas[-1]) {
    if (!is_constant(other)) formula[[3]] <- call("+", formula[[3]], other[[3]])
  }
  structure(list(conditional = formula), class = c("insight_formula", "list"))
}

# nolint end

# The coefficients of a sandwich. At a boundary they are the finite ones.
scored_index <- function(fit) {
  free <- free_index(fit$model)
  finite <- free[!is.na(fit$se[free])]
  if (is.null(fit$limit)) {
    check_has_scores(fit)
  } else if (length(finite) == 0) {
    abort_input(
      "No coefficient is finite (", fit$edge, "), so none has a sandwich. If that is because of a ",
      "factor's first level, put another first with relevel()."
    )
  }
  finite
}

# A fit to just the rows whose predictors are finite, if the rest add nothing to the likelihood, and
# otherwise the fit as it is. Where a first level has only zeros, every coefficient of its factor is
# infinite, and yet this has the other levels' predictors and their standard errors.
without_certain_rows <- function(fit) {
  if (length(fit$limit$directions) == 0) return(fit)
  model <- fit$model
  is_finite <- is.finite(cpp_regression_parameters(fit, NULL, TRUE)[, 1])
  model$weights <- is_finite * if (is.null(model$weights)) 1 else model$weights
  again <- tryCatch(fit_regression(model), yudo_error = function(e) NULL)
  is_same <- !is.null(again) && isTRUE(all.equal(again$loglik, fit$loglik, tolerance = 1e-6))
  if (is_same) again else fit
}

weighted_scores <- function(fit) {
  scores <- cpp_regression_scores(fit)
  if (is.null(fit$model$weights)) scores else scores * fit$model$weights
}

finite_coefficients <- function(fit) Filter(is.finite, coef(fit))

# lmtest finds a coefficient's row by its position among those that are not NA.
wald_covariance <- function(fit, given) {
  if (is.null(given)) given <- stats::vcov
  if (is.function(given)) given <- given(fit)
  if (is.null(rownames(given))) return(given)
  at <- match(names(stats::na.omit(coef(fit))), rownames(given))
  given[at, at, drop = FALSE]
}

# lmtest takes the smaller fit to be the larger with some coefficients at 0.
check_drops_coefficients <- function(pair) {
  for (fit in pair) check_class(fit, "...", "yudo_regression", "a fit with a formula")
  pair <- pair[order(vapply(pair, count_free, 1))]
  models <- lapply(pair, `[[`, "model")
  dropped <- setdiff(free_names(models[[2]]), free_names(models[[1]]))
  infinite <- dropped[is.na(pair[[2]]$se[match(dropped, names(pair[[2]]$estimate))])]
  if (length(infinite) > 0) {
    abort_input("`", infinite[1], "` has no standard error, and so no Wald test. Use anova().")
  }
  held <- if (length(dropped) > 0) fix_regression(models[[2]], sapply(dropped, function(name) 0))
  same <- !is.null(held) && setequal(free_names(held), free_names(models[[1]])) &&
    isTRUE(all.equal(fit_regression(held)$loglik, pair[[1]]$loglik))
  if (!same) {
    abort_input(
      "waldtest() tests whether coefficients are 0. That is not how ", describe_model(pair[[1]]),
      " lies in ", describe_model(pair[[2]]), ", so use anova()."
    )
  }
}

# emmeans knows the usual links by name, and then reports ratios and odds ratios.
emmeans_link <- function(predictor, family) {
  if (predictor$link == "identity") return(list())
  link <- link_functions(predictor, family)
  is_usual <- all(link$linkinv(c(-Inf, Inf)) == c(0, if (link$name == "log") Inf else 1))
  list(tran = if (is_usual) link$name else link, inv.lbl = predictor$name)
}

register_with_marginaleffects <- function() {
  classes <- union(getOption("marginaleffects_model_classes"), "yudo_regression")
  options(marginaleffects_model_classes = classes)
}
