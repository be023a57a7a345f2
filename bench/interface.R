# The time of each call in bench/interface-calls.R. Needs generics and sandwich.
#   Rscript bench/interface.R [a pattern for the calls]

source("bench/timing.R")
source("bench/interface-calls.R")
grDevices::pdf(NULL)

patience <- 10
calls <- interface_calls[grep(c(commandArgs(TRUE), "")[1], vapply(interface_calls, deparse1, ""))]
table <- data.frame(call = paste0("`", vapply(calls, deparse1, ""), "`"))
for (n in c(10, 1e3, 1e6)) {
  data <- interface_data(scaled(n))
  table[[paste("n =", with_commas(n))]] <- format_seconds(vapply(calls, function(call) {
    prepare(call, data)
    if (n == 10) try(suppressWarnings(eval(call, data)), silent = TRUE) # loads the code
    time_within(patience, call, data)
  }, 0))
}
writeLines(c(
  "`bench/interface-calls.R` makes the data and the fits that these calls name. A blank is a call",
  paste("that is refused, and a call is stopped after", patience, "s."), ""
))
print_table(table)
