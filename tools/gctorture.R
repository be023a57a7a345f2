# Runs the help pages' examples with a garbage collection at every allocation inside the bindings.
# Fails unless every binding runs.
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

# Each branch of the quick path that mle_<family>() takes, which calls no function to trace.
quick_path <- alist(
  mle_exponential(1:3), mle_normal(precip), mle_gamma(Nile), mle_negative_binomial(c(2, 3, 3)),
  mle_beta_binomial(c(2, 3, 3), 9L), mle_poisson(cars["speed"])
)
for (call in quick_path) {
  gctorture(TRUE)
  tortured <- eval(call)
  gctorture(FALSE)
  stopifnot(identical(tortured, eval(call)))
}

pdf(NULL)
for (page in tools::Rd_db("yudo")) {
  code <- tempfile()
  tools::Rd2ex(page, code)
  if (file.exists(code)) capture.output(source(code, new.env(), print.eval = TRUE))
}

# What no example does.
invisible(list(
  yudo:::cpp_families(),
  yudo:::cpp_limit_instruction_set(2),
  density(normalize_likelihood(likelihood(5, "binomial", size = 10)), prob = 0.5),
  summary(normalize_likelihood(custom_likelihood(
    function(a, b, c, d) -a^2 - b^2 - c^2 - d^2, list(a = 0, b = 0, c = 0, d = 0)
  ))),
  function_interval(mle_lomax(1:5), function(shape, scale) scale / shape),
  plot(mle_gamma(data.frame(left = 0:4, right = c(2, 2, 5, 4, 6))))
))

missed <- bindings[unlist(mget(bindings, calls)) == 0]
if (length(missed) > 0) stop("These bindings did not run: ", toString(missed))
cat("All", length(bindings), "bindings ran.\n")
