#' yudo: evaluate, maximise, integrate and draw likelihoods
#'
#' One formula f(x | theta) is a density in x, whose total is 1, and a likelihood in theta, whose
#' total need not be. yudo computes with both readings, and gives the right answer or says why
#' there is none.
#'
#' @section The help pages:
#' | topic | pages |
#' | --- | --- |
#' | Distributions | [distribution()], [families()] |
#' | Likelihoods | [likelihood()], [likelihood_grid()], [score()] |
#' | Fitting | [mle_fit()], [mle_family], [mle_mvnormal()], [mle_by()], [update.yudo_fit()] |
#' | Using a fit | [fit_methods], [fit_generics], [fit_ecosystem] |
#' | Your own models | [custom_family()], [custom_likelihood()] |
#' | Intervals | [confint.yudo_fit()], [quantile_interval()], [profile.yudo_fit()], [mle_boot()] |
#' | Model choice | [gof_test()], [mle_compare()], [anova.yudo_fit()], [compare_evidence()] |
#' | Integrals | [integrate_density()], [integrate_likelihood()], [running_total()] |
#' | Posteriors | [normalize_likelihood()], [plot.yudo_normalized()] |
#' | Plots | [plot_contrast()], [plot.yudo_distribution()], [plot.yudo_likelihood()] |
#' | | [plot.yudo_fit()], [plot.yudo_integral()], [plot.yudo_mvnormal()], [yudo_autoplot] |
#'
#' `vignette("yudo")` is a tour. In these pages a *flag* is `TRUE` or `FALSE`, and a *spelling* is
#' one of two names for a parameter, such as `sd` and `var`.
#'
#' @section Failure:
#' Every error is a condition of class `yudo_error`, with one of three subclasses:
#' * `yudo_error_input` names the argument, the offending value and its position, the rule, and
#'   the remedy if there is one.
#' * `yudo_error_no_mle` says why no maximum exists.
#' * `yudo_error_numeric` says what could not be computed to tolerance.
#'
#' @section Threads:
#' `options(yudo.threads = )` sets the most threads that one call may use: a whole number from 1
#' to 256, by default 2. Threads start only on work large enough to gain, and end with the call.
#' Results are the same, to the last bit, for any number of them.
#'
#' @section Saved objects:
#' Distributions, likelihoods, fits and integrals hold plain data and a format version. They can
#' be kept with [saveRDS()], and sent to the workers of `parallel` or `future`, on which yudo must
#' be installed. With one worker for each core, set `options(yudo.threads = 1)` on the workers.
#'
#' @examples
#' \donttest{
#' cluster <- parallel::makeCluster(2)
#' fits <- parallel::parLapply(cluster, list(rivers, precip), mle_gamma)
#' parallel::stopCluster(cluster)
#' sapply(fits, coef)
#' }
#' # With future, after future::plan("multisession"), it is the same on other processes:
#' if (requireNamespace("future", quietly = TRUE)) {
#'   L <- likelihood(ten_heights, "normal")
#'   future::value(future::future(L(mean = 170, var = 25)))
#' }
#'
#' @useDynLib yudo, .registration = TRUE
#' @importFrom Rcpp sourceCpp
#' @keywords internal
"_PACKAGE"

# The version of the layout of every object that users can save.
format_version <- 1L

.onLoad <- function(libname, pkgname) {
  register_families(cpp_families())
}

# The core asks this before it starts a thread.
thread_limit <- function() {
  check_count(getOption("yudo.threads", 2), "options(yudo.threads)", least = 1, most = 256)
}

#' Which vector instructions are in use
#'
#' yudo's inner loops are compiled twice, and the faster version that the processor can run is
#' chosen when the package loads. The two agree to rounding error.
#'
#' @return The string `"avx2"` on an x86-64 processor with AVX2 and FMA, except under Windows, and
#'   otherwise `"baseline"`.
#' @examples
#' vector_path()
#' @seealso [yudo-package], for threads.
#' @export
vector_path <- function() {
  if (cpp_avx2_in_use()) "avx2" else "baseline"
}

#' Ten heights
#'
#' The sample of `vignette("likelihood-is-not-a-density")`. The values are simulated, not measured
#' on people.
#'
#' @format A numeric vector of 10 heights, in centimetres.
#' @examples
#' mle_normal(ten_heights)
#' @seealso [likelihood()], [mle_normal()]
"ten_heights"
