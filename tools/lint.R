# Lints the files named on the command line, and fails if there is anything to say.
files <- commandArgs(trailingOnly = TRUE)
found <- parallel::mclapply(files, lintr::lint, mc.cores = parallel::detectCores())
for (lints in Filter(length, found)) print(lints)
cat(length(files), "files,", sum(lengths(found)), "lints\n")
quit(status = as.integer(any(lengths(found) > 0)))
