# Runs every timing, and rewrites docs/benchmarks.md and its chart. Linux only, on a quiet machine.
# Needs the package's Suggests, and the peers that each part names.

parts <- c(
  fits = "Fits",
  shapes = "Other shapes of data",
  thresholds = "Families with a threshold or a skew",
  observations = "Censored, grouped and custom fits",
  regression = "Regressions",
  wrappers = "Hurdles, cured shares and mixtures",
  censoring = "Censoring and truncation, against release 0.1.0",
  inference = "Intervals and the bootstrap",
  quantities = "Means, return levels and their pictures",
  integration = "Integrals",
  distributions = "Densities, tails, quantiles and draws",
  calls = "Other calls with a peer",
  methods = "Calls with no peer",
  growth = "Growth with n"
)

run_part <- function(name) {
  script <- paste0("bench/", name, ".R")
  message("Running ", script)
  output <- system2(file.path(R.home("bin"), "Rscript"), script, stdout = TRUE)
  stopifnot(is.null(attr(output, "status")))
  c(paste("##", parts[[name]]), "", paste0("From `", script, "`."), "", output)
}

describe_machine <- function() {
  processor <- sub(".*: ", "", grep("^model name", readLines("/proc/cpuinfo"), value = TRUE))
  sprintf(
    "%s, %d cores; R %s; Rfast %s; yudo %s on its %s kernels.",
    processor[1], length(processor), getRversion(), packageVersion("Rfast"),
    packageVersion("yudo"), yudo::vector_path()
  )
}

draw_chart <- function(ratios) {
  groups <- rev(split(ratios$ratio, factor(ratios$group, unique(ratios$group))))
  png("docs/benchmarks.png", width = 1100, height = 720, res = 110)
  on.exit(dev.off())
  par(mar = c(4, 18, 2.5, 1), las = 1, bty = "n")
  plot(
    range(ratios$ratio), c(0.5, length(groups) + 0.5),
    type = "n", log = "x", axes = FALSE, ylab = "", xlab = "The best peer's time over yudo's"
  )
  mtext("A dot for each timing; a bar at the geometric mean; losses in orange", line = 0.8)
  ticks <- 10^(-2:5)
  abline(v = ticks, col = ifelse(ticks == 1, "black", "grey88"))
  axis(1, ticks, format(ticks, scientific = FALSE, drop0trailing = TRUE, trim = TRUE), lwd = 0)
  axis(2, seq_along(groups), names(groups), lwd = 0, cex.axis = 0.9)
  for (i in seq_along(groups)) {
    x <- groups[[i]]
    spread <- (seq_along(x) * 0.618) %% 1 - 0.5
    colour <- adjustcolor(ifelse(x < 1, "#D55E00", "#0072B2"), 0.6)
    points(x, i + 0.5 * spread, pch = 16, cex = 0.7, col = colour)
    segments(exp(mean(log(x))), i - 0.4, y1 = i + 0.4, lwd = 3)
  }
}

kept <- tempfile()
Sys.setenv(YUDO_RATIOS = kept, OPENBLAS_NUM_THREADS = 1)
sections <- unlist(lapply(names(parts), run_part))
draw_chart(read.delim(kept, header = FALSE, col.names = c("group", "ratio")))
writeLines(c(
  "# Benchmarks", "",
  "Written by `Rscript bench/run.R`. [Performance](performance.md) gives the method, and explains",
  "the losses. A ratio is the peer's time over yudo's.", "",
  describe_machine(), "",
  "![Every ratio in the tables below](benchmarks.png)", "",
  utils::head(sections, -1)
), "docs/benchmarks.md")
