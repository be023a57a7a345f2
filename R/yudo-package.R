#' yudo: evaluate, maximise, integrate and draw likelihoods
#'
#' One formula f(x | theta) can be read in two ways. With the parameters theta fixed, it is a
#' density in the data x, and its total is 1. With the data fixed, it is the likelihood of theta,
#' and its total need not be 1. yudo computes with both readings, and it gives the right answer or
#' says why there is none.
#'
#' @section Where to start:
#' The examples below fit a distribution, and then look at its likelihood.
#' * `vignette("yudo")` is a tour of the package.
#' * `vignette("likelihood-is-not-a-density")` and `vignette("reading-a-likelihood")` are two
#'   lessons for students. `vignette("likelihood-is-not-a-density-ja")` is the first in Japanese.
#' * `vignette("reports")`, `vignette("real-data")`, `vignette("return-levels")`,
#'   `vignette("regression")`, `vignette("more-families")` and `vignette("evidence")` each work
#'   through real data.
#'
#' @section The help pages, by job:
#' | job | pages |
#' | --- | --- |
#' | Use a distribution | [distribution()], [families()], [moments()] |
#' | Evaluate a likelihood | [likelihood()], [likelihood_grid()], [score()] |
#' | Teach | [plot_contrast()], [plot_likelihoods()], [support_interval()], [plot_tests()] |
#' | | [sampling_distribution()], [explore_likelihood()], [ten_heights] |
#' | Fit a family | [mle_fit()], [mle_family], [mle_mvnormal()], [update.yudo_fit()] |
#' | Give other kinds of data | [data_classes], [mle_by()], [grouped_fits()], [data_chunks()] |
#' | Make a family | [shifted_family()], [hurdle_family()], [mixture_family()] |
#' | | [custom_family()], [custom_likelihood()] |
#' | Read a fit | [fit_methods], [fit_generics] |
#' | Add covariates | [regression], [summary.yudo_regression()], [predict.yudo_regression()] |
#' | | [regression_terms], [update.yudo_regression()] |
#' | Give an interval | [confint.yudo_fit()], [quantile_interval()], [function_interval()] |
#' | | [profile.yudo_fit()], [mle_boot()], [confint.yudo_boot()] |
#' | Choose a model | [gof_test()], [mle_compare()], [model_averaging], [anova.yudo_fit()] |
#' | Integrate | [integrate_density()], [integrate_likelihood()], [running_total()] |
#' | | [normalize_likelihood()], [compare_evidence()] |
#' | Plot a model | [plot.yudo_distribution()], [plot.yudo_mvnormal()], [plot.yudo_likelihood()] |
#' | | [plot.yudo_profile()], [plot.yudo_integral()] |
#' | Plot a fit | [plot.yudo_fit()], [plot.yudo_regression()], [plot_threshold()] |
#' | Style a plot | [yudo_plot_style], [yudo_autoplot] |
#' | Use other packages | [fit_ecosystem], [fit_sandwich], [regression_ecosystem] |
#' | Check the speed | [vector_path()] |
#'
#' In these pages, a *flag* is `TRUE` or `FALSE`. A *parameterisation* is one choice of parameters
#' for a family, such as `mean` and `sd`, or `mean` and `var`, for the normal. [families()] lists
#' the choices.
#'
#' @section Japanese:
#' After `Sys.setLanguage("ja")`, or with the environment variable `LANGUAGE=ja`, the plots and
#' printouts of the lessons are in Japanese. The plots need a Japanese font and a device that can
#' use it, such as [png()] or [cairo_pdf()]. Error messages and help pages stay in English. The
#' translation is a language model's.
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
#' Distributions, likelihoods, fits and integrals contain plain data and a format version. They can
#' be kept with [saveRDS()], and sent to the workers of `parallel` or `future`, on which yudo must
#' be installed. With one worker for each core, set `options(yudo.threads = 1)` on the workers.
#'
#' @examples
#' # Fit a normal distribution to ten heights, and ask how sure the estimates are.
#' fit <- mle_normal(ten_heights)
#' fit
#' confint(fit)
#'
#' # With the parameters fixed, the formula is a density. With the data fixed, it is a likelihood.
#' d <- distribution("normal", mean = 170, var = 25)
#' L <- likelihood(ten_heights, "normal")
#'
#' # At any one point the two are the same number.
#' joint_density(d, ten_heights)
#' L(mean = 170, var = 25)
#'
#' # The total over the data is 1, but the total over the parameters need not be.
#' integrate_density(d, n = 10)
#' integrate_likelihood(L, over = c("mean", "var"))
#' plot_contrast(L)
#'
#' \donttest{
#' # Fits can be made on other processes, and sent back.
#' cluster <- parallel::makeCluster(2)
#' fits <- parallel::parLapply(cluster, list(rivers, precip), mle_gamma)
#' parallel::stopCluster(cluster)
#' sapply(fits, coef)
#' }
#'
#' @useDynLib yudo, .registration = TRUE
#' @importFrom Rcpp sourceCpp
"_PACKAGE"

# The version of the layout of every object that users can save.
format_version <- 2L

.onLoad <- function(libname, pkgname) {
  register_families(cpp_families())
  register_with_marginaleffects()
}

# The core asks this before it starts a thread.
thread_limit <- function() {
  check_count(getOption("yudo.threads", 2), "options(yudo.threads)", least = 1, most = 256)
}

#' Which vector instructions are in use
#'
#' yudo's inner loops are compiled three times, and the fastest version that the processor can run
#' is chosen when the package loads. They agree to rounding error.
#'
#' @return A string: `"avx512"` or `"avx2"` on an x86-64 processor that has those instructions,
#'   except under Windows, and otherwise `"baseline"`.
#' @examples
#' vector_path()
#' @seealso [yudo-package], for threads.
#' @export
vector_path <- function() {
  c("baseline", "avx2", "avx512")[cpp_instruction_set() + 1]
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
