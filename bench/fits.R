# Every mle_<family>() beside its fastest peer, and what the normal's one pass costs.
# Needs Rfast, evd, actuar, fitdistrplus, VGAM, pscl, flexsurv and gamlss.dist.

source("bench/timing.R")
source("bench/fit-peers.R")
source("tests/testthat/helper-families.R")

race <- function(family, n, peers) {
  calls <- c(yudo = yudo_call(family), lapply(peers, resolved))
  suppressWarnings(time_quoted(calls, example_data(family, scaled(n)), seconds = 0.06))
}

cat("Against Rfast, on one thread: yudo's time, and how many times faster it is.\n\n")
table <- data.frame(family = c(names(rfast_calls), "**geometric mean**", "**worst**"))
for (n in c(100, 1e4, 1e6)) {
  times <- sapply(names(rfast_calls), function(family) race(family, n, rfast_calls[family]))
  ratios <- keep_ratios("Fits", n, times[2, ] / times[1, ], "Rfast")
  table[[paste("n =", with_commas(n))]] <-
    c(format_seconds(times[1, ]), "", "")
  table[[paste0("ratio", strrep(" ", log10(n)))]] <- c(ratios, geometric_mean(ratios), min(ratios))
}
names(table) <- trimws(names(table))
print_table(table)

cat("The other families at n = 10,000.\n\n")
print_table(do.call(
  rbind,
  lapply(names(other_calls), function(family) {
    times <- race(family, 1e4, other_calls[[family]])
    peer <- which.min(times[-1]) + 1
    data.frame(
      family,
      yudo = format_seconds(times[[1]]),
      `fastest peer` = names(peer),
      ratio = keep_ratios("Fits of other families", NA, times[[peer]] / times[[1]], names(peer)),
      check.names = FALSE
    )
  })
))

cat("Two threads against one at n = 4,000,000.\n\n")
on_threads <- function(threads, family, x) {
  options(yudo.threads = threads)
  on.exit(options(yudo.threads = 1))
  mle_fit(x, family)
}
arithmetic_bound <- c("logistic", "cauchy", "t", "gumbel", "gev", "gpd", "weibull", "lomax")
print_table(do.call(
  rbind,
  lapply(arithmetic_bound, function(family) {
    x <- example_sample(family, scaled(4e6))
    times <- time_calls(
      one = on_threads(1, family, x), two = on_threads(2, family, x), seconds = 0.2
    )
    data.frame(
      family,
      `speed-up` = times[["one"]] / times[["two"]],
      identical = identical(on_threads(1, family, x), on_threads(2, family, x)),
      check.names = FALSE
    )
  })
))

cat("The normal at n = 1e8, on one thread, beside a bare vectorised sum of the same memory.\n\n")
Rcpp::cppFunction(
  includes = "#pragma GCC target(\"avx2\")",
  code = "double bare_sum(NumericVector x) {
    typedef double Lanes __attribute__((vector_size(32), aligned(8)));
    const Lanes* lanes = reinterpret_cast<const Lanes*>(x.begin());
    Lanes a{}, b{}, c{}, d{};
    for (R_xlen_t i = 0, count = x.size() / 4; i + 4 <= count; i += 4) {
      a += lanes[i], b += lanes[i + 1], c += lanes[i + 2], d += lanes[i + 3];
    }
    a += b + c + d;
    return a[0] + a[1] + a[2] + a[3];
  }"
)
x <- example_sample("normal", scaled(1e8))
added <- bytes_added(mle_normal(x)) / 2^20
times <- time_calls(yudo = mle_normal(x), sum = bare_sum(x), seconds = 0.5)
print_table(data.frame(
  yudo = format_seconds(times[["yudo"]]),
  `bare sum` = format_seconds(times[["sum"]]),
  `yudo / sum` = times[["yudo"]] / times[["sum"]],
  `MB added` = added,
  check.names = FALSE
))
