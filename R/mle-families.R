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
#' | skew_normal | `location`, `scale`, `shape` | `2 * dnorm(z) * pnorm(shape * z) / scale` |
#' | johnson_su | `location`, `scale`, `gamma`, `delta` | cdf `pnorm(gamma + delta * asinh(z))` |
#' | exgaussian | `mu`, `sigma`, `tau` | a normal variable plus an exponential one with mean `tau` |
#' | gompertz | `shape`, `rate` | hazard `rate * exp(shape * x)` |
#' | burr | `shape1`, `shape2`, `scale` | upper tail `(1 + (x / scale)^shape2)^-shape1` |
#' | inverse_burr | `shape1`, `shape2`, `scale` | cdf `(1 + (scale / x)^shape2)^-shape1` |
#' | frechet | `shape`, `scale` | cdf `exp(-(scale / x)^shape)` |
#' | birnbaum_saunders | `shape`, `scale` | cdf `pnorm((x - scale) / (shape * sqrt(x * scale)))` |
#' | half_normal | `scale` | `2 * dnorm(x, 0, scale)` |
#' | chi_squared | `df` | [dchisq()] |
#' | von_mises | `mu`, `kappa` | `exp(kappa * cos(x - mu)) / (2 * pi * besselI(kappa, 0))` |
#' | bernoulli | `prob` | 1 or `TRUE` with probability `prob`, else 0 or `FALSE` |
#' | zeta | `exponent` | in proportion to `x^-exponent`, from 1 |
#' | logarithmic | `prob` | in proportion to `prob^x / x`, from 1 |
#'
#' Among the positive families, `exponential`, `gpd`, `lomax`, `gompertz` and `half_normal` accept
#' an exact 0. The gamma, beta, beta-binomial, geometric and negative binomial have a second
#' parameterisation, which [families()] describes.
#'
#' A Gompertz distribution with a negative `shape` has a share `exp(rate / shape)` that never fails.
#' Its quantiles beyond the rest are `Inf`, and so are its mean and those of its draws.
#'
#' @section Limits of a family:
#' The likelihood of a flexible family is often highest in a limit, and the fit is then a boundary
#' fit with that distribution.
#'
#' | family | as | it becomes |
#' | --- | --- | --- |
#' | burr | `shape1` grows | weibull |
#' | burr | `shape1` falls to 0 | pareto |
#' | inverse_burr | `shape1` grows | frechet |
#' | inverse_burr | `shape1` falls to 0 | power_function, with cdf `(x / max)^shape` |
#' | skew_normal | `shape` grows | shifted_half_normal, which starts at `location` |
#' | skew_normal | `shape` falls | reflected_half_normal, which ends at `location` |
#' | exgaussian | `tau` falls to 0 | normal |
#' | exgaussian | `sigma` falls to 0 | shifted_exponential, which starts at `location` |
#' | johnson_su | `delta` grows | normal |
#' | johnson_su | `scale` falls to 0 | johnson_sl, with cdf `pnorm(log(1 + shape * z) / shape)` |
#'
#' The last is a lognormal with a threshold, below the data if its `shape` is positive and above
#' them if it is negative. Like that of `t`, the likelihood of `johnson_su` is unbounded, so its
#' estimate is the highest regular maximum. A skew normal whose best `shape` is exactly 0 has no
#' standard errors, because its information is singular there.
#'
#' @section Angles:
#' `von_mises` takes radians, and angles a whole turn apart are the same. Values that span more than
#' three turns are refused, since they are more likely to be degrees or hours. The estimate of `mu`
#' is on the turn that the data lie in. The cdf runs from `mu - pi` to `mu + pi`, and so do
#' quantiles and draws. In a regression `mu` is linear in the covariates, and may make several
#' turns. A steep enough slope fits any angles, so the estimate is a local maximum. It makes more
#' than one turn only where that fits better than chance would allow.
#'
#' A censoring interval or a truncation window is the arc from its left end up to its right, so
#' write an arc that passes 0 as -0.5 to 0.5. A window needs both its ends. A censored value with an
#' open end is read on the turn from `mu - pi` to `mu + pi`, so give both ends for data that wrap
#' round. An interval for `mu` from `-Inf` to `Inf` means that no direction is ruled out, and an
#' integral over `mu` covers one turn unless it is given limits or a prior.
#'
#' @inheritParams mle_fit
#' @inheritDotParams mle_fit weights truncation fixed na.rm resolution threshold data subset
#'   link contrasts
#' @inherit mle_fit return
#' @examples
#' mle_normal(ten_heights)
#' mle_binomial(5, size = 10)
#' mle_gev(Nile)
#' mle_negative_binomial(c(2, 3, 3, 4, 2, 3)) # a boundary: these counts are not overdispersed
#' mle_burr(rivers)
#' mle_von_mises(c(6.1, 0.2, 0.4, 5.9, 0.1))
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

#' @rdname mle_family
#' @export
mle_skew_normal <- fitter("skew_normal")

#' @rdname mle_family
#' @export
mle_johnson_su <- fitter("johnson_su")

#' @rdname mle_family
#' @export
mle_exgaussian <- fitter("exgaussian")

#' @rdname mle_family
#' @export
mle_gompertz <- fitter("gompertz")

#' @rdname mle_family
#' @export
mle_burr <- fitter("burr")

#' @rdname mle_family
#' @export
mle_inverse_burr <- fitter("inverse_burr")

#' @rdname mle_family
#' @export
mle_frechet <- fitter("frechet")

#' @rdname mle_family
#' @export
mle_birnbaum_saunders <- fitter("birnbaum_saunders")

#' @rdname mle_family
#' @export
mle_half_normal <- fitter("half_normal")

#' @rdname mle_family
#' @export
mle_chi_squared <- fitter("chi_squared")

#' @rdname mle_family
#' @export
mle_von_mises <- fitter("von_mises")

#' @rdname mle_family
#' @export
mle_bernoulli <- fitter("bernoulli")

#' @rdname mle_family
#' @export
mle_zeta <- fitter("zeta")

#' @rdname mle_family
#' @export
mle_logarithmic <- fitter("logarithmic")
