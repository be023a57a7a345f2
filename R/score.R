#' The score and the observed information
#'
#' The score is the vector of first derivatives of the log-likelihood. The observed Fisher
#' information is the matrix of its second derivatives, with the sign changed. Both can be taken at
#' any point, and are with respect to the parameters that you name. They are exact, to rounding
#' error, for the built-in families. For a custom model they come from central differences, to about
#' 6 digits if it is smooth.
#'
#' @param L A [likelihood()], or a fit.
#' @param ... Each free parameter by name, in any parameterisation: one number, strictly inside
#'   its range. Or one named vector of them all.
#' @return `score()` gives a named vector and `observed_information()` a matrix, in the order of
#'   the arguments.
#' @examples
#' L <- likelihood(ten_heights, "normal")
#' score(L, mean = 170, var = 25)
#' observed_information(L, mean = 173.3, var = 22.41)
#' @family likelihoods
#' @export
score <- function(L, ...) derivatives(check_likelihood(L), list(...))$score

#' @rdname score
#' @export
observed_information <- function(L, ...) derivatives(check_likelihood(L), list(...))$information

derivatives <- function(model, values) {
  values <- name_values(values, model)
  if (!is.null(model$units)) values <- parameters_in_unit(values, model$units)
  spec <- model_spec(model)
  if (has_other_names(spec, names(values))) {
    model <- reparameterise(model, names(values))
    spec <- model_spec(model)
  }
  spec$closed[] <- FALSE
  if (length(values) == 0 && length(free_index(model)) == 0) {
    abort_input("Every parameter is fixed, so there are no derivatives.")
  }
  found <- cpp_derivatives(model, spec, values)
  if (!all(is.finite(found$score), is.finite(found$information))) {
    abort("numeric", "The log-likelihood has no finite derivatives at ", format_point(values), ".")
  }
  names <- names(found$score) <- names(values)
  attributes(found$information) <- list(dim = rep(length(names), 2), dimnames = list(names, names))
  found
}
