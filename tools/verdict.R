# Fails if the log of R CMD check has an error, a warning, or a note that the package could remove.
results <- tools::check_packages_in_dir_details(logs = commandArgs(trailingOnly = TRUE))

# Debian's BH is an empty package that stands for the system's Boost headers.
stub <- "^'LinkingTo' for .BH. is unused as it has no 'include' directory$"
of_debian <- grepl(stub, results$Output)
# R notes any package above 5 MB. The compiled formulas of 46 families take yudo past that, so the
# note is allowed below 10 MB, without debug information.
of_kernels <- grepl("^ *installed size is +[5-9][.][0-9]Mb", results$Output)
noted <- results$Status %in% c("ERROR", "WARNING", "NOTE", "FAILURE")
faults <- results[noted & !of_debian & !of_kernels, ]
if (nrow(faults) > 0) {
  print(faults)
  quit(status = 1)
}
