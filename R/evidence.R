#' Compare models by their evidence
#'
#' The evidence for a model is the probability, or the density, that it gave to the data before it
#' saw them: its likelihood averaged over its prior. A ratio of two is a Bayes factor. Everything is
#' computed in logs.
#'
#' A ratio that means nothing is refused with a `yudo_error_input`:
#' * Each free parameter needs a prior whose mass over the region integrated is 1, to within 1e-6.
#'   No prior, a flat one, or one that is cut by `lower`, `upper` or the parameter's own range has
#'   an arbitrary constant, which would pass into the ratio.
#' * The data must be the same, with the same weights, censoring and truncation, in any order.
#' * The density of a [custom_family()] must total 1, as it must in a fit.
#' * A probability of counts cannot be set against a density.
#' * The classroom trapezoid rule is not accurate enough.
#'
#' A prior that is given as a function is integrated on its own to find its mass, which for three
#' parameters takes some seconds. For four or more the mass is checked to within 1%, and only if
#' importance sampling can find it. That a custom likelihood is of the same data, with all its
#' constants, cannot be checked.
#'
#' @param ... Two or more results of [integrate_likelihood()], or one list of them. Their names
#'   label the models. A [likelihood()] with every parameter fixed is a point hypothesis, and may be
#'   given as it is.
#' @return A data frame with a row for each model, in the order given: `model`, `log_evidence`,
#'   `log_bayes_factor` against the best, which is 0 or less, and the posterior `probability` if all
#'   were equally probable before.
#' @examples
#' fair <- likelihood(61, "binomial", size = 100, fixed = list(prob = 0.5))
#' biased <- integrate_likelihood(
#'   likelihood(61, "binomial", size = 100),
#'   prior = list(prob = distribution("beta", shape1 = 1, shape2 = 1))
#' )
#' compare_evidence(fair, biased)
#' @seealso [mle_compare()], which needs no priors.
#' @family integrals
#' @export
compare_evidence <- function(...) {
  models <- list(...)
  written <- as.list(substitute(list(...)))[-1]
  if (length(models) == 1 && is.list(models[[1]]) && !is.object(models[[1]])) {
    models <- models[[1]]
    written <- vector("list", length(models))
  }
  if (length(models) < 2) abort_input("Give compare_evidence() at least two integrals.")
  labels <- vapply(seq_along(models), function(i) {
    if (is.name(written[[i]])) as.character(written[[i]]) else paste("model", i)
  }, "")
  named <- which(nzchar(names(models)))
  labels[named] <- names(models)[named]

  integrals <- unname(Map(check_evidence, models, labels))
  check_comparable(lapply(integrals, function(x) x$problem$model), labels)
  logs <- vapply(integrals, `[[`, 0, "log_value")
  if (max(logs) == -Inf) abort_input("The data are impossible under every one of these models.")
  log_factors <- logs - max(logs)
  data.frame(
    model = labels, log_evidence = logs, log_bayes_factor = log_factors,
    probability = exp(log_factors) / sum(exp(log_factors))
  )
}

check_evidence <- function(x, label) {
  if (inherits(x, "yudo_likelihood") && length(free_index(model_of(x))) == 0) {
    x <- integrate_likelihood(x)
  }
  if (!inherits(x, "yudo_integral") || is.null(x$problem$model)) {
    abort_input(
      "`", label, "` must come from integrate_likelihood(), or be a likelihood with every ",
      "parameter fixed."
    )
  }
  if (!is.null(x$points)) {
    abort_input("`", label, "` is from the trapezoid rule, which is too rough. Leave out `method`.")
  }
  if (!is.null(x$problem$stated)) x$problem <- x$problem$stated
  if (is.null(x$problem$joint_prior)) {
    for (at in seq_along(x$over)) check_prior_mass(x$problem, at, label)
  } else {
    check_integrand_unchanged(x)
    check_joint_prior_mass(x$problem, label)
  }
  check_family_of_evidence(x$problem)
  if (x$diverges) abort_input("`", label, "` diverges as ", x$direction, ", so it has no evidence.")
  x
}

# A constant that is missing from a user's density would pass into the Bayes factor.
check_family_of_evidence <- function(problem) {
  model <- problem$model
  if (!calls_r(model$family) || is_custom_likelihood(model)) return(invisible())
  theta <- fixed_or_free(model)
  if (length(problem$over) > 0) theta[problem$index] <- cpp_typical_point(problem)
  check_custom_family(model, theta)
}

check_prior_mass <- function(problem, at, label) {
  prior <- problem$priors[[at]]
  if (is.null(prior)) {
    abort_input(
      "`", label, "` has no prior for `", problem$over[at], "`, and a flat one has an arbitrary ",
      "height, which would pass into the Bayes factor. Give it a proper `prior`."
    )
  }
  limits <- sort(raise(c(problem$lower[at], problem$upper[at]), problem$prior_power[at]))
  mass <- integrate_one(prior, limits[1], limits[2])$value
  if (abs(mass - 1) > prior_mass_tolerance) {
    abort_input(
      "In `", label, "`, the prior for `", prior_name(problem, at), "` has a mass of ",
      format(mass), " from ", limits[1], " to ", limits[2], ", but a Bayes factor needs a mass of ",
      "1. Choose a prior that lies within that range, or drop `lower` and `upper`."
    )
  }
}

# Custom likelihoods, which have no data of their own, are left out.
check_comparable <- function(models, labels) {
  known <- which(!vapply(models, is_custom_likelihood, NA))
  for (i in known[-1]) {
    pair <- models[c(known[1], i)]
    both <- enumerate(labels[c(known[1], i)])
    if (!have_same_data(pair[[1]], pair[[2]])) {
      abort_input(both, " are of different data, so the ratio of their evidence means nothing.")
    }
    discrete <- vapply(pair, function(model) model_spec(model)$discrete, NA)
    if (discrete[1] != discrete[2]) {
      abort_input(
        both, " are a probability mass and a density, whose ratio depends on the units of the ",
        "data. Compare counts with counts, and measurements with measurements."
      )
    }
  }
}
