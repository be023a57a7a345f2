# Random regressions, for test-regression-maxima.R and for bench/sweep.R. Each is a problem of
# helper-sweep.R with covariates that follow the values' ranks, so that the model is misspecified
# and rare levels are often separated.

random_regression <- function(seed, table = univariate_families()) {
  table <- table[nzchar(table$main_parameter) & !table$family %in% c("laplace", "uniform"), ]
  arguments <- random_problem(seed, table, widest = 30)$arguments
  x <- arguments$x
  middle <- if (is.data.frame(x)) ifelse(is.finite(x$left), x$left, x$right) else x
  n <- length(middle)
  noisy_ranks <- function() rank(middle) / n + stats::rnorm(n, 0, log_uniform(0.1, 3))
  data <- data.frame(u = noisy_ranks(), v = stats::runif(n))
  data$g <- factor(findInterval(rank(noisy_ranks()) / n, c(stats::runif(1, 0, 0.3), 0.6)))
  data$y <- x
  terms <- c("u", "v", if (nlevels(data$g) > 1) "g")
  right <- sample(terms, sample(min(length(terms), ceiling(n / 6)), 1))
  arguments$x <- stats::reformulate(right, "y")
  arguments$fixed <- NULL
  c(arguments, list(data = data))
}

# One of the sweep's answers, "numeric" or "input"; or else a fault, in capitals.
regression_outcome <- function(arguments) {
  attempt <- function(arguments) tryCatch(do.call(mle_fit, arguments), yudo_error = identity)
  tryCatch(
    {
      fit <- attempt(arguments)
      if (inherits(fit, "yudo_error")) return(sub("yudo_error_", "", class(fit)[1]))
      recoded <- arguments
      recoded$data$u <- 1e9 * arguments$data$u
      recoded$data$v <- 2000 + arguments$data$v
      again <- attempt(recoded)
      slack <- 1e-6 * max(1, abs(fit$loglik))
      if (!is.finite(fit$loglik) || (fit$status == "interior" && any(is.infinite(coef(fit))))) {
        "NOT FINITE"
      } else if (inherits(again, "yudo_error") || abs(again$loglik - fit$loglik) > slack) {
        "CHANGED BY RECODING"
      } else if (highest_regular_maximum(fit, arguments) > fit$loglik + slack) {
        "NOT THE HIGHEST"
      } else {
        fit$status
      }
    },
    error = function(e) "UNCLASSED ERROR",
    warning = function(w) "WARNING"
  )
}

# What optim() reaches from the fit without covariates. A spike does not count.
highest_regular_maximum <- function(fit, arguments) {
  L <- likelihood(fit)
  arguments$x <- y ~ 1
  plain <- tryCatch(coef(do.call(mle_fit, arguments)), yudo_error = function(e) Inf)
  if (!all(is.finite(plain))) return(-Inf)
  start <- 0 * fit$estimate[yudo:::free_names(fit$model)]
  start[] <- ifelse(names(start) %in% names(plain), plain[names(start)], 0)
  scale <- rep(1, length(start))
  if (fit$model$regression$predictors[[1]]$link == "identity") {
    spread <- plain[grep("^log\\((sd|scale|sdlog|sigma)\\)", names(plain))]
    scale[!grepl("~", names(start))] <- exp(c(spread, 0)[1])
  }
  loss <- function(u) {
    tryCatch(min(1e300, -L(start + u * scale, log = TRUE)), yudo_error = function(e) 1e300)
  }
  top <- stats::optim(0 * start, loss, method = "BFGS", control = list(maxit = 60))
  if (top$value > -fit$loglik) return(-top$value)
  if (top$convergence == 0 && is_regular_minimum(top$par, loss)) -top$value else -Inf
}
