# Runs the help pages' examples with a garbage collection at every allocation inside the bindings.
library(yudo)

calls <- new.env()
torture <- function(binding) {
  calls[[binding]] <- calls[[binding]] + 1
  gctorture(calls[[binding]] <= 2) # each call takes seconds, and a plot makes hundreds
}

bindings <- ls(asNamespace("yudo"), pattern = "^cpp_")
for (binding in bindings) {
  calls[[binding]] <- 0
  suppressMessages(trace(
    binding, bquote(torture(.(binding))),
    exit = quote(gctorture(FALSE)), print = FALSE, where = asNamespace("yudo")
  ))
}

pdf(NULL)
for (page in tools::Rd_db("yudo")) {
  code <- tempfile()
  tools::Rd2ex(page, code)
  if (file.exists(code)) capture.output(source(code, new.env(), print.eval = TRUE))
}

reached <- unlist(mget(bindings, calls)) > 0
cat(sum(reached), "of", length(bindings), "bindings ran. Not reached:", bindings[!reached], "\n")
