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
  if (!exists(".Random.seed", envir = globalenv(), inherits = FALSE)) stats::runif(1)
  get(".Random.seed", envir = globalenv(), inherits = FALSE)
}

# What stats::simulate() records with its samples.
seed_attribute <- function(seed) {
  if (is.null(seed)) generator_state() else structure(seed, kind = as.list(RNGkind()))
}

# 52 bits from R's generator, which start the core's. So set.seed() fixes every draw.
random_seed <- function() sum(floor(stats::runif(2) * 2^26) * c(2^26, 1))
