# Every family's fit on shapes of data that nothing was tuned to, beside Rfast.

source("bench/timing.R")
source("bench/fit-peers.R")
source("tests/testthat/helper-families.R")
invisible(loadNamespace("Rfast"))

# The example's parameters, with the one that sets the shape multiplied by a factor.
reshaped <- function(family, factor) {
  parameters <- example_parameters[[family]]
  name <- intersect(c("shape", "shape1", "df", "size", "lambda", "sdlog"), names(parameters))[1]
  if (is.na(name) || family %in% c("gev", "gpd")) {
    return(NULL)
  }
  parameters[[name]] <- parameters[[name]] * if (name == "sdlog") 1 / factor else factor
  do.call(distribution, c(list(family), parameters, size = example_size(family)))
}

# NULL where the family has no such shape.
shaped_sample <- function(family, shape, n) {
  law <- switch(
    shape,
    tiny = reshaped(family, 0.05),
    huge = reshaped(family, 1000),
    example_distribution(family)
  )
  if (is.null(law) || (shape == "integer" && family == "beta")) {
    return(NULL)
  }
  x <- simulate(law, n, seed = 2)
  if (shape == "ts") {
    return(ts(as_users_hold(x)))
  }
  as_users_hold(switch(
    shape,
    sorted = sort(x),
    tied = x[rep_len(seq_len(min(n / 2, 50)), n)],
    integer = if (all(x == floor(x))) x else ceiling(100 * x),
    x
  ))
}

# Rfast can fail, or loop for ever, so it is tried first where it can be stopped.
peer_finishes <- function(call, data) {
  loglik <- within_seconds(0.2 + length(data$x) * 4e-6, suppressWarnings(eval(call, data))$loglik)
  isTRUE(is.finite(loglik[1]))
}

time_case <- function(family, shape, n) {
  x <- shaped_sample(family, shape, scaled(n))
  data <- list2env(list(x = x, size = example_size(family), w = rep_len(c(1, 2, 0.5), length(x))))
  ours <- switch(
    shape,
    weighted = yudo_call(family, weights = quote(w)),
    `through mle_fit()` = as.call(c(mle_fit, quote(x), family, size = example_size(family))),
    yudo_call(family)
  )
  if (is.null(x) || is.null(tryCatch(eval(ours, data), yudo_error = function(e) NULL))) {
    return(NULL)
  }
  peer <- if (shape != "weighted") rfast_calls[[family]]
  calls <- c(ours, if (!is.null(peer) && peer_finishes(peer, data)) resolved(peer))
  times <- suppressWarnings(time_quoted(calls, data, seconds = 0.005))
  data.frame(family, shape, n, seconds = times[1], ratio = times[2] / times[1])
}

sizes <- c(10, 1e3, 1e6)
cases <- expand.grid(
  family = names(example_parameters),
  shape = c("sorted", "tied", "integer", "weighted", "tiny", "huge", "ts", "through mle_fit()"),
  n = sizes,
  stringsAsFactors = FALSE
)
results <- do.call(rbind, do.call(Map, c(time_case, cases)))

cat("Fits: how many times faster than Rfast, over the families in which Rfast finishes.\n\n")
print_table(do.call(
  rbind,
  by(results, results[c("shape", "n")], function(part) {
    worst <- which.min(part$ratio)[1]
    slowest <- which.max(part$seconds)
    data.frame(
      data = part$shape[1],
      n = with_commas(part$n[1]),
      `geometric mean` = geometric_mean(part$ratio),
      worst = if (is.na(worst)) {
        ""
      } else {
        paste0(three_digits(part$ratio[worst]), " (", part$family[worst], ")")
      },
      `slowest fit` = paste0(
        format_seconds(part$seconds[slowest]),
        " (",
        part$family[slowest],
        ")"
      ),
      check.names = FALSE
    )
  })
))
for (n in sizes) keep_ratios("Fits of other data", n, results$ratio[results$n == n], "Rfast")
losses <- results[which(results$ratio < 1 & results$n >= 1e3), ]
if (nrow(losses) > 0) {
  cat("Every loss at n = 1,000 or more.\n\n")
  losses$n <- with_commas(losses$n)
  print_table(losses[c("family", "shape", "n", "ratio")])
}

cat("A 50 by 60 normal likelihood grid at n = 1,000.\n\n")
x <- example_sample("normal", 1000)
means <- seq(1, 5, length.out = 50)
variances <- seq(1, 9, length.out = 60)
by_loop <- function() {
  logs <- matrix(0, 50, 60)
  for (i in 1:50) {
    for (j in 1:60) {
      logs[i, j] <- sum(dnorm(x, means[i], sqrt(variances[j]), log = TRUE))
    }
  }
  logs
}
times <- time_calls(
  yudo = likelihood_grid(likelihood(x, "normal"), mean = means, var = variances),
  loop = by_loop()
)
print_table(data.frame(
  yudo = format_seconds(times[1]),
  `R loop` = format_seconds(times[2]),
  ratio = times[2] / times[1],
  check.names = FALSE
))
