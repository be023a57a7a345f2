# Other packages' functions for the families that have them: the package, the root of their names,
# and their arguments in terms of our parameters. The most accurate comes first.
peer <- function(package, root, ...) {
  list(package = package, root = root, arguments = as.list(substitute(list(...)))[-1])
}

peers <- list(
  normal = list(peer("stats", "norm", mean, sd)),
  logistic = list(peer("stats", "logis", location, scale)),
  cauchy = list(peer("stats", "cauchy", location, scale)),
  t = list(peer("stats", "t", df)), # with location 0 and scale 1 only
  laplace = list(peer("VGAM", "laplace", location, scale)),
  gumbel = list(peer("actuar", "gumbel", location, scale), peer("evd", "gumbel", location, scale)),
  uniform = list(peer("stats", "unif", min, max)),
  pareto = list(peer("actuar", "pareto1", shape, min), peer("VGAM", "pareto", min, shape)),
  gev = list(peer("evd", "gev", location, scale, shape)),
  gpd = list(peer("evd", "gpd", 0, scale, shape)),
  exponential = list(peer("stats", "exp", rate)),
  gamma = list(peer("stats", "gamma", shape, rate)),
  weibull = list(peer("stats", "weibull", shape, scale)),
  lognormal = list(peer("stats", "lnorm", meanlog, sdlog)),
  loglogistic = list(peer("actuar", "llogis", shape, scale = scale)),
  inverse_gaussian = list(peer("actuar", "invgauss", mean, shape)),
  inverse_gamma = list(peer("actuar", "invgamma", shape, scale = scale)),
  rayleigh = list(peer("stats", "weibull", 2, scale * sqrt(2)), peer("VGAM", "rayleigh", scale)),
  lomax = list(peer("actuar", "pareto", shape, scale), peer("VGAM", "lomax", scale, shape)),
  beta = list(peer("stats", "beta", shape1, shape2)),
  poisson = list(peer("stats", "pois", lambda)),
  geometric = list(peer("stats", "geom", prob)),
  negative_binomial = list(peer("stats", "nbinom", size, mu = mu)),
  zero_inflated_poisson = list(peer("VGAM", "zipois", lambda, zero)),
  zero_inflated_negative_binomial = list(peer("VGAM", "zinegbin", size, munb = mu, pstr0 = zero)),
  binomial = list(peer("stats", "binom", size, prob)),
  beta_binomial = list(peer("VGAM", "betabinom.ab", size, shape1, shape2)),
  gompertz = list(peer("VGAM", "gompertz", shape, rate)),
  burr = list(peer("actuar", "burr", shape1, shape2, scale = scale)),
  inverse_burr = list(peer("actuar", "invburr", shape1, shape2, scale = scale)),
  frechet = list(peer("actuar", "invweibull", shape, scale = scale)),
  birnbaum_saunders = list(peer("VGAM", "bisa", scale, shape)),
  chi_squared = list(peer("stats", "chisq", df)),
  bernoulli = list(peer("stats", "binom", 1, prob)),
  logarithmic = list(peer("actuar", "logarithmic", prob))
)

# The calls of a family's peers, on `first`, for one `kind` of function: "d", "p", "q" or "r".
peer_calls <- function(family, kind, first, parameters) {
  calls <- lapply(peers[[family]], function(peer) {
    f <- get0(paste0(kind, peer$root), asNamespace(peer$package), inherits = FALSE)
    if (!is.null(f)) as.call(c(f, list(first), lapply(peer$arguments, eval, parameters)))
  })
  Filter(Negate(is.null), calls)
}
