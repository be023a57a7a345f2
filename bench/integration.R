# Integrals of likelihoods against integrate() and cubature::hcubature(), at a tolerance of 1e-8.
# The peers get a head start that is not timed: their integrand is already shifted by its maximum,
# and centred and scaled by the fit's estimates and standard errors.
source("bench/timing.R")
set.seed(1)
options(warn = -1)

# `log_density` is what a user of R would write: a function of the data and the parameters.
new_case <- function(family, x, log_density, ..., lower = NULL) {
  list(family = family, x = x, log_density = log_density, arguments = list(...), lower = lower)
}

one_parameter <- function(n) {
  list(
    new_case("poisson", rpois(n, 4), function(x, p) dpois(x, p, log = TRUE)),
    new_case("exponential", rexp(n, 2), function(x, p) dexp(x, p, log = TRUE)),
    new_case("binomial", rbinom(n, 10, 0.3), function(x, p) dbinom(x, 10, p, log = TRUE),
      size = 10
    ),
    new_case("normal", rnorm(n, 170, 5), function(x, p) dnorm(x, p, 5, log = TRUE),
      fixed = list(sd = 5)
    ),
    new_case("gamma", rgamma(n, 3), function(x, p) dgamma(x, p, log = TRUE),
      fixed = list(rate = 1)
    ),
    new_case("weibull", rweibull(n, 2), function(x, p) dweibull(x, p, log = TRUE),
      fixed = list(scale = 1)
    ),
    new_case("cauchy", rcauchy(n), function(x, p) dcauchy(x, p, log = TRUE),
      fixed = list(scale = 1)
    )
  )
}

two_parameters <- function(n) {
  with_two <- function(density) function(x, p) density(x, p[1], p[2], log = TRUE)
  list(
    new_case("normal", rnorm(n, 170, 5), with_two(dnorm)),
    new_case("lognormal", rlnorm(n), with_two(dlnorm)),
    new_case("gamma", rgamma(n, 3), with_two(dgamma)),
    new_case("beta", rbeta(n, 2, 5), with_two(dbeta)),
    new_case("weibull", rweibull(n, 2), with_two(dweibull), lower = c(shape = 0.5)),
    new_case("logistic", rlogis(n), with_two(dlogis)),
    new_case("cauchy", rcauchy(n), with_two(dcauchy))
  )
}

# A function that integrates the case by hand, and gives the log of the result.
by_hand <- function(case, L) {
  fit <- mle_fit(L)
  centre <- unname(coef(fit))
  width <- unname(sqrt(diag(vcov(fit))))
  top <- as.numeric(logLik(fit))
  region <- integrate_likelihood(L, lower = case$lower)$problem
  lower <- (region$lower - centre) / width
  upper <- (region$upper - centre) / width
  x <- case$x
  log_density <- case$log_density
  # dweibull() and others give NaN far out, where the likelihood is 0.
  f <- function(z) max(0, exp(sum(log_density(x, centre + width * z)) - top), na.rm = TRUE)
  function() {
    area <- if (length(centre) == 1) {
      integrate(function(z) vapply(z, f, 0), lower, upper, rel.tol = 1e-8)$value
    } else {
      cubature::hcubature(f, lower, upper, tol = 1e-8)$integral
    }
    log(area * prod(width)) + top
  }
}

time_case <- function(case) {
  L <- do.call(likelihood, c(list(case$x, case$family), case$arguments))
  ours <- bquote(integrate_likelihood(.(L), lower = .(case$lower)))
  timed <- time_and_keep(ours, as.call(list(by_hand(case, L))), environment(), 0.05)
  seconds <- setNames(timed$seconds, c("yudo", "peer"))
  difference <- eval(ours)$log_value - timed$value
  data.frame(
    family = case$family, n = length(case$x), yudo = format_seconds(seconds[["yudo"]]),
    peer = format_seconds(seconds[["peer"]]), ratio = seconds[["peer"]] / seconds[["yudo"]],
    `difference in logs` = sprintf("%.0e", abs(difference)),
    check.names = FALSE
  )
}

report <- function(title, peer, cases) {
  if (is_trial) cases <- cases[1:2]
  table <- do.call(rbind, lapply(cases, time_case))
  cat("In ", title, ", against `", peer, "`:\n\n", sep = "")
  print_table(table)
  keep_ratios(paste("Integrals in", title), NA, table$ratio, peer)
}

report("one parameter", "integrate()", c(one_parameter(20), one_parameter(200)))
report("two parameters", "hcubature()", c(two_parameters(20), two_parameters(200)))

cat("A normal likelihood over both parameters, as the sample grows:\n\n")
sizes <- 10^c(2, 4, 6)
seconds <- vapply(sizes, function(n) {
  L <- likelihood(rnorm(n), "normal")
  time_calls(yudo = integrate_likelihood(L))
}, 0)
print_table(data.frame(n = with_commas(sizes), yudo = format_seconds(seconds)))
