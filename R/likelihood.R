#' A likelihood: the data fixed, the parameters free to vary
#'
#' `likelihood()` gives f(x | theta) as a function of theta. Any one value equals the joint density
#' of the data at that point, but the total over theta need not be 1: see [integrate_likelihood()].
#'
#' The log-likelihood is the weighted sum, over the rows, of the log density of an exact value or
#' the log probability of a censored one, less the log probability of the row's truncation window.
#' It is computed in logs throughout. For a family with sufficient statistics and data that are not
#' censored, the data are read once, and each evaluation then costs the same for any sample size.
#'
#' @inheritParams mle_fit
#' @param x The data, as for [mle_fit()]; or a fit or a likelihood, with which only `fixed` may be
#'   given.
#' @return A function of class `yudo_likelihood`. It takes each free parameter by name, in any
#'   parameterisation (see [families()]), as a numeric vector of length 1 or of one common length. A
#'   sole free parameter needs no name. One point may also come as one named vector, as [coef()] and
#'   [optim()] give it. With `log = TRUE` it gives the log-likelihood. A value outside a parameter's
#'   range is an error.
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' L(mean = 170, var = 25)
#' L(mean = 170:175, sd = 5, log = TRUE)
#' L(coef(mle_fit(L)))
#'
#' likelihood(5, "binomial", size = 10)(prob = c(0.3, 0.5))
#' likelihood(ten_heights, "normal", fixed = list(var = 25))
#'
#' # The likelihood principle: 9 successes and 3 failures give proportional likelihoods, whether
#' # the plan was to make 12 trials or to stop at the 9th success.
#' p <- c(0.5, 0.75, 0.9)
#' likelihood(9, "binomial", size = 12)(prob = p) /
#'   likelihood(3, "negative_binomial", fixed = list(size = 9))(prob = p)
#' @seealso [mle_fit()] maximises it, [plot.yudo_likelihood()] draws it, and [custom_likelihood()]
#'   makes one from your own function.
#' @family likelihoods
#' @export
likelihood <- function(x, family, ..., size = NULL, weights = NULL, truncation = NULL, fixed = NULL,
                       na.rm = FALSE, resolution = NULL, threshold = NULL,
                       data = NULL, subset = NULL, link = NULL, contrasts = NULL) {
  if (is_formula(x)) {
    model <- regression_model(read_recipe(environment(), check_family(family)))
    return(new_likelihood(with_checked_data(model)))
  }
  check_no_dots(...)
  check_no_formula_arguments(environment())
  if (!missing(x) && inherits(x, c("yudo_fit", "yudo_likelihood"))) {
    model <- reuse_model(x, fixed, others = nargs() - 1 - !missing(fixed))
  } else {
    family <- check_family(family)
    model <- new_model(x, family, size, weights, truncation, fixed, na.rm, resolution, threshold)
  }
  new_likelihood(if (is.null(model$nobs)) with_checked_data(model) else model)
}

# Saved likelihoods carry this body and environment, so likelihood_at() keeps its arguments.
new_likelihood <- function(model) {
  model <- model # The value, and not the caller's promise.
  `attributes<-`(
    function(..., log = FALSE) likelihood_at(model, list(...), log),
    list(format = format_version, class = c("yudo_likelihood", "function"))
  )
}

# People call this in loops, so it reads the registry and calls the core with no helper between.
likelihood_at <- function(model, values, log) {
  if (!is.null(model[["chunks"]]) && reads_chunks(model)) return(chunked_at(model, values, log))
  if (!is.null(model$units)) values <- parameters_in_unit(values, model$units)
  spec <- if (is.null(model[["regression"]])) model$family else regression_spec(model)
  if (is.character(spec)) {
    if (spec == "mvnormal") return(mvnormal_likelihood_at(model, values, log))
    spec <- registry[[spec]]
  }
  if (is.null(names(values))) values <- name_values(values, model)
  if (has_other_names(spec, names(values))) {
    model <- reparameterise(model, names(values))
    spec <- model_spec(model)
  }
  .Call(`_yudo_cpp_likelihood_at`, model, spec, values, log)
}

check_likelihood <- function(x, name = "L") {
  model <- model_of(check_class(x, name, c("yudo_likelihood", "yudo_fit"), "likelihood()"))
  if (is_mvnormal(model$family)) abort_multivariate()
  model
}

#' @export
print.yudo_likelihood <- function(x, ...) {
  model <- model_of(x)
  free <- if (is_mvnormal(model$family)) free_blocks(model) else free_names(model)
  name <- family_label(model_spec(model)$name)
  writeLines(c(
    gettextf("Likelihood of the %s model for %s", name, describe_data(model, model$nobs)),
    describe_predictors(model),
    if (length(free) == 0) gettext("A function of: nothing"),
    if (length(free) > 0) gettextf("A function of: %s", toString(free)),
    gettextf("Or of: %s", other_arguments(model))
  ))
  print_fixed(model)
  invisible(x)
}

# The free parameters in each other parameterisation that has the fixed ones.
other_arguments <- function(model) {
  others <- lapply(model_spec(model)$other_names, function(name) {
    free_names(reparameterise(model, name))
  })
  vapply(setdiff(others, list(free_names(model))), toString, "")
}

#' A likelihood over a grid
#'
#' Evaluates a likelihood at every combination of the given values.
#'
#' @param L A [likelihood()], or a fit.
#' @param ... Each free parameter by name, in any parameterisation: a numeric vector. The grid may
#'   have at most 1e8 points.
#' @return A data frame with a row for each point, the first parameter varying fastest: the
#'   parameters, `likelihood` and `log_likelihood`. The log stays right where the likelihood
#'   underflows to 0.
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' grid <- likelihood_grid(L, mean = seq(165, 185, length.out = 50), var = 1:60)
#' grid[which.max(grid$log_likelihood), ]
#' @family likelihoods
#' @export
likelihood_grid <- function(L, ...) {
  model <- check_likelihood(L)
  axes <- name_values(list(...), model)
  if (!is.null(model$units)) axes <- parameters_in_unit(axes, model$units)
  model <- reparameterise(model, names(axes))
  counts <- lengths(axes)
  check_count(prod(counts), "the number of points in the grid", least = 1, most = 1e8)
  grid <- cpp_check_parameters(axes, model_spec(model), model$held, "likelihood_grid()", TRUE)
  for (k in seq_along(grid)) {
    repeats <- prod(counts[seq_len(k - 1)])
    grid[[k]] <- rep_len(rep.int(grid[[k]], rep.int(repeats, counts[k])), prod(counts))
  }
  logs <- likelihood_at(model, grid, log = TRUE)
  list2DF(c(grid, list(likelihood = exp(logs), log_likelihood = logs)))
}
