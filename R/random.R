# Evaluates `code` from the given seed and then puts R's generator back, as stats::simulate() does.
with_seed <- function(seed, code) {
  if (is.null(seed)) return(code)
  seed <- check_count(seed, "seed", least = -.Machine$integer.max, most = .Machine$integer.max)
  state <- generator_state()
  on.exit(assign(".Random.seed", state, envir = globalenv()))
  set.seed(seed)
  code
}

generator_state <- function() {
  if (is.null(.GlobalEnv$.Random.seed)) runif(1)
  .GlobalEnv$.Random.seed
}

# 52 bits from R's generator, which start the core's. So set.seed() fixes every draw.
#' @importFrom stats runif
random_seed <- function(seed = NULL) {
  if (!is.null(seed)) return(with_seed(seed, random_seed()))
  sum(floor(runif(2) * 2^26) * c(2^26, 1))
}
