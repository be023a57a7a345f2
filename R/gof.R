# In the order of the core's Statistic.
gof_statistics <- list(
  ad = c(symbol = "A2", name = "Anderson-Darling"),
  ks = c(symbol = "D", name = "Kolmogorov-Smirnov"),
  cvm = c(symbol = "W2", name = "Cramer-von Mises")
)

#' Test whether a family fits the data
#'
#' A goodness-of-fit test that allows for the parameters having been estimated. Its p-value comes
#' from a parametric bootstrap that fits each new sample again. The tables that [ks.test()] uses
#' are for a distribution that is known in advance, and they almost never reject a fitted one.
#'
#' @section The statistics:
#' Let G be the empirical distribution function of u = F(x), where F is the fitted cumulative
#' distribution function within each row's truncation window. With u running from 0 to 1, the
#' statistics are:
#'
#' | `statistic` | name | value |
#' | --- | --- | --- |
#' | `"ad"` | Anderson-Darling | n times the integral of `(G - u)^2 / (u * (1 - u))` |
#' | `"ks"` | Kolmogorov-Smirnov | the greatest `abs(G - u)` |
#' | `"cvm"` | Cramer-von Mises | n times the integral of `(G - u)^2` |
#'
#' For exact values from a continuous distribution, these are the classical statistics. A count k
#' has no single u, so its weight is spread evenly from F(k - 1) to F(k), and the weight of a
#' censored value is spread over its interval (the non-randomised probability integral transform).
#' The statistics for counts therefore need no pooling of cells, and allow a different `size` in
#' each row. Anderson-Darling leaves out exact values at an end of the fitted support or of their
#' window, because they would make it infinite.
#'
#' @section The p-value:
#' It is `(1 + b) / (1 + m)`, where b of the m replicates that have a maximum are as far from their
#' own fits as the data are from theirs. Its standard error is `sqrt(p * (1 - p) / m)`. [mle_boot()]
#' describes the new samples. Coarsely rounded values do not come from a continuous distribution,
#' and the test will say so. Give them as intervals instead.
#'
#' There is no valid test, and so an error, for fractional weights, for censoring intervals that
#' overlap, for a custom likelihood, where most replicates have no maximum, and where the family
#' fits every such sample equally well.
#'
#' @inheritParams mle_boot
#' @param statistic A string: `"ad"`, `"ks"` or `"cvm"`, or the name in full.
#' @return A list of class `htest`, with the `statistic` and the `p.value`. Its `parameter` is the
#'   number of replicates used, and `failed` the number that had no maximum.
#' @examples
#' gof_test(mle_gamma(precip), seed = 1)
#' gof_test(mle_poisson(discoveries), statistic = "cvm", seed = 1)
#' @family model choice
#' @export
gof_test <- function(fit, times = 999, statistic = "ad", ..., seed = NULL) {
  check_no_dots(...)
  fit <- check_whole_weights(check_fit_to_data(fit, "goodness-of-fit test"))
  choices <- c(names(gof_statistics), vapply(gof_statistics, `[[`, "", "name"))
  kind <- (match(check_choice(statistic, "statistic", choices), choices) - 1) %% 3 + 1
  distances <- if (is_regression(fit$model)) cpp_regression_distances else cpp_distances
  found <- run_replicates(times, seed, function(plan) distances(fit, plan, kind))
  observed <- distances(fit, NULL, kind)
  replicates <- check_reference(observed, found)
  # Counts can give the very same statistic, to rounding error.
  as_far <- sum(replicates >= observed * (1 - 1e-8))
  failed <- times - length(replicates)
  spec <- model_spec(fit$model)
  structure(
    list(
      statistic = stats::setNames(observed, gof_statistics[[kind]][["symbol"]]),
      parameter = c(replicates = length(replicates)),
      p.value = (1 + as_far) / (1 + length(replicates)),
      method = paste0(
        "Bootstrap ", gof_statistics[[kind]][["name"]], " test", if (spec$discrete) " for counts",
        " of the ", spec$name, " family",
        if (failed > 0) paste0(" (", format_count(failed), " replicates failed)")
      ),
      data.name = describe_data(fit$model, fit$nobs),
      failed = failed,
      format = format_version
    ),
    class = "htest"
  )
}

# The replicates' statistics, if they can stand for the null distribution of the observed one.
check_reference <- function(observed, found) {
  if (is.na(observed)) {
    abort("numeric", "The fitted distribution function could not be computed at the data.")
  }
  replicates <- found$values[!is.na(found$values)]
  if (length(replicates) < length(found$values) / 2) {
    abort(
      "numeric", "There is no valid test: only ", length(replicates), " of ", length(found$values),
      " samples from the fitted distribution could be fitted. ", utils::head(found$reasons, 1)
    )
  }
  if (length(replicates) > 9 && all(abs(replicates - observed) <= 1e-8 * (1 + observed))) {
    abort_input(
      "There is no valid test: the family fits every sample like this one equally well. The data ",
      "have too few distinct values for the number of free parameters."
    )
  }
  replicates
}
