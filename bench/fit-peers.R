# The fastest other way to fit each family, as a call on `x` (and `size`).

rfast_calls <- alist(
  normal = Rfast::normal.mle(x),
  logistic = Rfast::logistic.mle(x),
  cauchy = Rfast::cauchy.mle(x),
  t = Rfast::tmle(x),
  laplace = Rfast::laplace.mle(x),
  gumbel = Rfast::gumbel.mle(x),
  pareto = Rfast::pareto.mle(x),
  exponential = Rfast::expmle(x),
  gamma = Rfast::gammamle(x),
  weibull = Rfast::weibull.mle(x),
  lognormal = Rfast::lognorm.mle(x),
  loglogistic = Rfast::loglogistic.mle(x),
  inverse_gaussian = Rfast::invgauss.mle(x),
  rayleigh = Rfast::rayleigh.mle(x),
  lomax = Rfast::lomax.mle(x),
  beta = Rfast::beta.mle(x),
  poisson = Rfast::poisson.mle(x),
  geometric = Rfast::geom.mle(x),
  negative_binomial = Rfast::negbin.mle(x),
  zero_inflated_poisson = Rfast::zip.mle(x),
  binomial = Rfast::binom.mle(x, size),
  beta_binomial = Rfast::betabinom.mle(x, size)
)

# For the families that Rfast lacks. fitdistrplus finds actuar's densities on the search path.
suppressPackageStartupMessages(library(actuar, include.only = c(
  outer(c("d", "p"), c("invgamma", "burr", "invburr"), paste0)
)))
# Rfast fits these from a transform of the values.
gumbel_of_negated <- function(x) Rfast::gumbel.mle(-x)
weibull_of_reciprocal <- function(x) Rfast::weibull.mle(1 / x)
# From a start near the truth, whose positive entries stay positive.
by_fitdistr <- function(x, density, ...) {
  MASS::fitdistr(x, density, list(...), lower = ifelse(c(...) > 0, 0.1, -Inf))
}
other_calls <- list(
  uniform = alist(fitdistrplus = fitdistrplus::fitdist(x, "unif")),
  gev = alist(evd = evd::fgev(x), VGAM = VGAM::vglm(x ~ 1, VGAM::gevff)),
  gpd = alist(evd = evd::fpot(x, 0), VGAM = VGAM::vglm(x ~ 1, VGAM::gpd)),
  inverse_gamma = alist(fitdistrplus = fitdistrplus::fitdist(x, "invgamma")),
  zero_inflated_negative_binomial = alist(
    pscl = pscl::zeroinfl(x ~ 1, dist = "negbin"),
    VGAM = VGAM::vglm(x ~ 1, VGAM::zinegbinomial)
  ),
  gumbel_min = alist(Rfast = gumbel_of_negated(x)),
  skew_normal = alist(MASS = by_fitdistr(x, gamlss.dist::dSN1, mu = 1, sigma = 2, nu = -1)),
  johnson_su = alist(MASS = by_fitdistr(x, gamlss.dist::dJSUo, mu = 1, sigma = 2, nu = 0, tau = 1)),
  exgaussian = alist(MASS = by_fitdistr(x, gamlss.dist::dexGAUS, mu = 4, sigma = 1, nu = 1.5)),
  gompertz = alist(flexsurv = flexsurv::flexsurvreg(survival::Surv(x) ~ 1, dist = "gompertz")),
  burr = alist(
    fitdistrplus = fitdistrplus::fitdist(x, "burr", start = list(shape1 = 1, shape2 = 2, scale = 3))
  ),
  inverse_burr = alist(
    fitdistrplus = fitdistrplus::fitdist(
      x, "invburr", start = list(shape1 = 1, shape2 = 2, scale = 3)
    )
  ),
  frechet = alist(Rfast = weibull_of_reciprocal(x)),
  birnbaum_saunders = alist(VGAM = VGAM::vglm(x ~ 1, VGAM::bisa)),
  half_normal = alist(Rfast = Rfast::halfnorm.mle(x)),
  chi_squared = alist(Rfast = Rfast::chisq.mle(x)),
  von_mises = alist(Rfast = Rfast::vm.mle(x)),
  bernoulli = alist(Rfast = Rfast::binom.mle(x, 1)),
  zeta = alist(VGAM = VGAM::vglm(x ~ 1, VGAM::zetaff)),
  logarithmic = alist(Rfast = Rfast::logseries.mle(x))
)

# mle_<family>(x), with `size` where the family has one and any further arguments.
yudo_call <- function(family, ...) {
  size <- if (family %in% c("binomial", "beta_binomial")) list(size = quote(size))
  as.call(c(match.fun(paste0("mle_", family)), quote(x), size, ...))
}

# The same call with `package::` looked up now, so that the lookup is not timed.
resolved <- function(call) {
  call[[1]] <- eval(call[[1]])
  call
}

# Counts come as integers, as R's own generators and readers give them.
as_users_hold <- function(x) if (all(x == floor(x) & abs(x) < 2^31)) as.integer(x) else x

# What the calls above, and those of other parts, are evaluated in.
example_data <- function(family, n) {
  list2env(list(
    x = as_users_hold(example_sample(family, n)), size = example_size(family), family = family,
    law = example_distribution(family)
  ))
}
