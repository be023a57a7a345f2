# A small fit takes about a microsecond, as long as R takes to match a few arguments or to look up a
# few variables. So the family's name is written into each function, and a call with no options goes
# straight to the core.
fitter <- function(family) {
  fit <- function(x, ...) NULL
  body(fit, envir = topenv()) <- bquote(
    if (missing(...) && !missing(x)) {
      .Call(`_yudo_cpp_fit_plain`, .(family), x, NULL, substitute(x))
    } else {
      named_after(fit_as(.(family), x, ...), substitute(x))
    }
  )
  fit
}

fitter_with_size <- function(family) {
  force(family)
  function(x, size = NULL, ...) {
    if (missing(...) && !missing(x) && is.numeric(size)) {
      return(cpp_fit_plain(family, x, size, substitute(x)))
    }
    if (!is_formula(x)) return(named_after(fit_as(family, x, size = size, ...), substitute(x)))
    fit_as(family, x, size = size, ..., .size = substitute(size)) # which may name a column
  }
}

fit_as <- function(.family, x, ...) {
  if ("family" %in% ...names()) {
    abort_input("mle_", .family, "() takes no `family`. To name one, use mle_fit(x, family).")
  }
  mle_fit(x, .family, ...)
}

#' Fit one named family
#'
#' `mle_gamma(x, ...)` is `mle_fit(x, "gamma", ...)`, and so on for every family. [mle_fit()]
#' describes the method and the result.
#'
#' @section The families:
#' With `z = (x - location) / scale`, the distributions are as follows. "cdf" is the cumulative
#' distribution function, P(X <= x), and the upper tail is P(X > x).
#'
#' | family | parameters | distribution |
#' | --- | --- | --- |
#' | normal | `mean`, `sd` or `var` | [dnorm()]; the variance has divisor n |
#' | logistic | `location`, `scale` | [dlogis()] |
#' | cauchy | `location`, `scale` | [dcauchy()] |
#' | t | `location`, `scale`, `df` | `dt(z, df) / scale` |
#' | laplace | `location`, `scale` | `exp(-abs(z)) / (2 * scale)` |
#' | gumbel | `location`, `scale` | cdf `exp(-exp(-z))`, for maxima |
#' | uniform | `min`, `max` | [dunif()] |
#' | pareto | `shape`, `min` | upper tail `(min / x)^shape` |
#' | gev | `location`, `scale`, `shape` | cdf `exp(-(1 + shape * z)^(-1 / shape))` |
#' | gpd | `scale`, `shape` | upper tail `(1 + shape * x / scale)^(-1 / shape)` |
#' | generalized_logistic | `location`, `scale`, `shape` | odds `(1 + shape * z)^(1 / shape)` |
#' | pearson3 | `mean`, `sd`, `skew` | a gamma, shifted and perhaps mirrored, with these moments |
#' | log_pearson3 | `meanlog`, `sdlog`, `skew` | the natural log of x is `pearson3` |
#' | generalized_gamma | `mu`, `sigma`, `Q` | `(x / exp(mu))^(Q / sigma)` is gamma(Q^-2, Q^-2) |
#' | exponential | `rate` or `scale` | [dexp()] |
#' | gamma | `shape`, `rate` or `scale` | [dgamma()] |
#' | weibull | `shape`, `scale` | [dweibull()] |
#' | lognormal | `meanlog`, `sdlog` | [dlnorm()] |
#' | loglogistic | `shape`, `scale` | upper tail `1 / (1 + (x / scale)^shape)` |
#' | inverse_gaussian | `mean`, `shape` | the Wald distribution, with variance `mean^3 / shape` |
#' | inverse_gamma | `shape`, `scale` | `scale / x` is gamma with rate 1 |
#' | rayleigh | `scale` | upper tail `exp(-x^2 / (2 * scale^2))` |
#' | lomax | `shape`, `scale` | upper tail `(1 + x / scale)^-shape` |
#' | beta | `shape1`, `shape2` | [dbeta()] |
#' | poisson | `lambda` | [dpois()] |
#' | geometric | `prob` | [dgeom()], from 0 |
#' | negative_binomial | `size`, `mu` | [dnbinom()] |
#' | zero_inflated_poisson | `lambda`, `zero` | 0 with probability `zero`, else Poisson |
#' | zero_inflated_negative_binomial | `size`, `mu`, `zero` | the same for [dnbinom()] |
#' | binomial | `prob` | [dbinom()] |
#' | beta_binomial | `shape1`, `shape2` | binomial, with `prob` drawn from a beta |
#'
#' [mle_compare()] ranks those by default, and these when they are named:
#'
#' | family | parameters | distribution |
#' | --- | --- | --- |
#' | gumbel_min | `location`, `scale` | upper tail `exp(-exp(z))`, for minima |
#'
#' Among the positive families, `exponential`, `gpd` and `lomax` accept an exact 0. The gamma,
#' beta, beta-binomial, geometric and negative binomial have a second parameterisation, which
#' [families()] describes.
#'
#' @inheritParams mle_fit
#' @inheritDotParams mle_fit weights truncation fixed na.rm resolution threshold data subset link contrasts
#' @inherit mle_fit return
#' @examples
#' mle_normal(ten_heights)
#' mle_binomial(5, size = 10)
#' mle_gev(Nile)
#' mle_negative_binomial(c(2, 3, 3, 4, 2, 3)) # a boundary: these counts are not overdispersed
#' @family fitting
#' @name mle_family
NULL

#' @rdname mle_family
#' @export
mle_normal <- fitter("normal")

#' @rdname mle_family
#' @export
mle_logistic <- fitter("logistic")

#' @rdname mle_family
#' @export
mle_cauchy <- fitter("cauchy")

#' @rdname mle_family
#' @export
mle_t <- fitter("t")

#' @rdname mle_family
#' @export
mle_laplace <- fitter("laplace")

#' @rdname mle_family
#' @export
mle_gumbel <- fitter("gumbel")

#' @rdname mle_family
#' @export
mle_uniform <- fitter("uniform")

#' @rdname mle_family
#' @export
mle_pareto <- fitter("pareto")

#' @rdname mle_family
#' @export
mle_gev <- fitter("gev")

#' @rdname mle_family
#' @export
mle_gpd <- fitter("gpd")

#' @rdname mle_family
#' @export
mle_generalized_logistic <- fitter("generalized_logistic")

#' @rdname mle_family
#' @export
mle_pearson3 <- fitter("pearson3")

#' @rdname mle_family
#' @export
mle_log_pearson3 <- fitter("log_pearson3")

#' @rdname mle_family
#' @export
mle_generalized_gamma <- fitter("generalized_gamma")

#' @rdname mle_family
#' @export
mle_exponential <- fitter("exponential")

#' @rdname mle_family
#' @export
mle_gamma <- fitter("gamma")

#' @rdname mle_family
#' @export
mle_weibull <- fitter("weibull")

#' @rdname mle_family
#' @export
mle_lognormal <- fitter("lognormal")

#' @rdname mle_family
#' @export
mle_loglogistic <- fitter("loglogistic")

#' @rdname mle_family
#' @export
mle_inverse_gaussian <- fitter("inverse_gaussian")

#' @rdname mle_family
#' @export
mle_inverse_gamma <- fitter("inverse_gamma")

#' @rdname mle_family
#' @export
mle_rayleigh <- fitter("rayleigh")

#' @rdname mle_family
#' @export
mle_lomax <- fitter("lomax")

#' @rdname mle_family
#' @export
mle_beta <- fitter("beta")

#' @rdname mle_family
#' @export
mle_poisson <- fitter("poisson")

#' @rdname mle_family
#' @export
mle_geometric <- fitter("geometric")

#' @rdname mle_family
#' @export
mle_negative_binomial <- fitter("negative_binomial")

#' @rdname mle_family
#' @export
mle_zero_inflated_poisson <- fitter("zero_inflated_poisson")

#' @rdname mle_family
#' @export
mle_zero_inflated_negative_binomial <- fitter("zero_inflated_negative_binomial")

#' @rdname mle_family
#' @export
mle_binomial <- fitter_with_size("binomial")

#' @rdname mle_family
#' @export
mle_beta_binomial <- fitter_with_size("beta_binomial")

#' @rdname mle_family
#' @export
mle_gumbel_min <- fitter("gumbel_min")
