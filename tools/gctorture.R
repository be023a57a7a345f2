# Runs the help pages' examples with a garbage collection at every allocation inside the bindings.
# Fails unless every binding runs.
library(yudo)

# Regressions, wrapped families, chunks and R functions each take their own path through a binding.
kinds_in <- function(x) {
  if (is.function(x)) return("function")
  if (!is.list(x)) return(NULL)
  inner <- lapply(unclass(x)[setdiff(seq_along(x), match("chunks", names(x)))], kinds_in)
  c(intersect(names(x), c("regression", "wrapper", "chunks")), unlist(inner))
}

# A call can take seconds, and a plot makes hundreds, so only two of each kind are tortured.
# The core calls an R function thousands of times, so then the collections are further apart.
calls <- new.env()
step_for <- function(binding, arguments) {
  kinds <- sort(unique(kinds_in(arguments)))
  key <- paste(c(binding, kinds), collapse = " ")
  calls[[key]] <- sum(calls[[key]], 1)
  if (calls[[key]] > 2) 0 else if ("function" %in% kinds) 101 else 1
}

# Collects at every `step` allocations inside a function. One binding can reach another through R,
# so the caller's step is put back at the end.
collect_within <- function(name, step) {
  enter <- bquote({
    .outer_step <- gctorture2(0)
    gctorture2(.(step))
  })
  suppressMessages(trace(
    name, enter, exit = quote(gctorture2(.outer_step)), print = FALSE, where = asNamespace("yudo")
  ))
}

bindings <- ls(asNamespace("yudo"), pattern = "^cpp_")
for (binding in bindings) {
  collect_within(binding, bquote(step_for(.(binding), as.list(environment()))))
}
# The core calls this for each pass over chunks. Reading them is R's work, and would take hours.
collect_within("add_over_chunks", 0)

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

# Chunks with more rows than a coreset holds, so that the core asks for passes over them.
chunks <- data_chunks(1:2, function(k) {
  set.seed(k)
  data.frame(x = runif(4000), y = rweibull(4000, 2))
})
values <- data_chunks(1:2, function(k) chunks$read(k)$y)
invisible(list(
  mle_gamma(values), confint(mle_weibull(values)), confint(mle_weibull(y ~ x, data = chunks))
))

missed <- setdiff(bindings, sub(" .*", "", names(calls)))
if (length(missed) > 0) stop("These bindings did not run: ", toString(missed))
cat("All", length(bindings), "bindings ran, on", length(calls), "kinds of argument.\n")
