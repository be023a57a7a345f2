# Runs the timings, and rewrites docs/benchmarks.md and its chart. Linux only, on a quiet machine.
# Needs the package's Suggests, and the peers that each part names.
#   Rscript bench/run.R                  every part
#   Rscript bench/run.R fits growth      those parts, and the page keeps the others
#   Rscript bench/run.R --trial [parts]  a quick test of the code, written to bench/trial/
# A part that fails leaves its section as it was, and the exit status is then 1.

source("bench/timing.R")
source("bench/page.R")

parts <- c(
  fits = "Fits",
  thresholds = "Families with a threshold or a skew",
  shapes = "Other shapes of data",
  observations = "Censored, grouped and custom fits",
  censoring = "Censoring and truncation",
  wrappers = "Hurdles, cured shares and mixtures",
  regression = "Regressions",
  chunks = "Data beyond memory",
  inference = "Intervals and the bootstrap",
  quantities = "Means, return levels and their pictures",
  integration = "Integrals",
  distributions = "Densities, tails, quantiles and draws",
  calls = "Other calls with a peer",
  methods = "The methods of every family",
  interface = "The rest of the interface",
  growth = "Growth with n"
)
longest_part <- 300 # seconds

chosen <- setdiff(commandArgs(TRUE), "--trial")
if (length(chosen) == 0) chosen <- names(parts)
if (!all(chosen %in% names(parts))) stop("The parts are ", toString(names(parts)), ".")
folder <- "docs"
ratios_file <- "bench/ratios.tsv"
if ("--trial" %in% commandArgs(TRUE)) {
  Sys.setenv(YUDO_BENCH_TRIAL = "true")
  folder <- "bench/trial"
  ratios_file <- "bench/trial/ratios.tsv"
  dir.create(folder, showWarnings = FALSE)
}

read_ratios <- function(lines) {
  columns <- list(section = "", group = "", n = 0, peer = "", ratio = 0)
  list2DF(scan(text = lines, what = columns, sep = "\t", quote = "", quiet = TRUE))
}

# The `text` of a part and its `ratios`, or NULL if it fails.
run_part <- function(name) {
  script <- paste0("bench/", name, ".R")
  kept <- tempfile()
  file.create(kept)
  seconds <- system.time(output <- suppressWarnings(system2(
    file.path(R.home("bin"), "Rscript"), script,
    stdout = TRUE, env = c(paste0("YUDO_RATIOS=", kept), "OPENBLAS_NUM_THREADS=1"),
    timeout = longest_part
  )))[["elapsed"]]
  has_failed <- !is.null(attr(output, "status"))
  message(script, if (has_failed) " FAILED after " else " took ", round(seconds), " s")
  if (has_failed) return(NULL)
  list(
    text = c(paste0("From `", script, "`."), "", output[seq_len(max(which(nzchar(output))))]),
    ratios = read_ratios(sprintf("%s\t%s", name, readLines(kept)))
  )
}

sections <- read_sections(file.path(folder, "benchmarks.md"))
ratios <- read_ratios(if (file.exists(ratios_file)) readLines(ratios_file)[-1] else character())
failed <- character()
for (name in chosen) {
  found <- run_part(name)
  if (is.null(found)) {
    failed <- c(failed, name)
    next
  }
  sections[[parts[[name]]]] <- found$text
  ratios <- rbind(ratios[ratios$section != name, ], found$ratios)
  ratios <- ratios[order(match(ratios$section, names(parts)), na.last = NA), ]
  write.table(ratios, ratios_file, quote = FALSE, sep = "\t", row.names = FALSE)
  write_page(sections[intersect(parts, names(sections))], ratios, folder)
}
if (length(failed) > 0) message("Failed: ", toString(failed))
quit(status = length(failed) > 0)
