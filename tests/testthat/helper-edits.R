# Edits one field of a saved object at a time, and uses the result. Any error is an acceptable
# answer. This runs in a process of its own, so that a crash or a hang fails one test.

# The calls that take each kind of object, `o`, into the core.
uses_of_objects <- list(
  fit = alist(
    print(o), confint(o), profile(o, points = 5), quantile_interval(o, 0.5), simulate(o),
    residuals(o), mle_boot(o, 2), mle_boot(o, 2, type = "nonparametric"), gof_test(o, times = 2),
    mle_fit(o), predict(o), function_interval(o, function(theta) theta[[1]]),
    sandwich::estfun(o), update(o, fixed = NULL), score(o, shape = 1, rate = 1)
  ),
  distribution = alist(
    density(o, 1), cdf(o, 1), quantile(o, 0.3), simulate(o, 3), integrate_density(o)
  ),
  likelihood = alist(o(rate = 1), score(o, rate = 1), mle_fit(o), integrate_likelihood(o)),
  family = alist(mle_fit(x, o), quantile(distribution(o, rate = 1), 0.5), likelihood(x, o)(1)),
  normalized = alist(density(o, 1), cdf(o, 1), quantile(o, 0.3), simulate(o, 3), summary(o)),
  integral = alist(print(o), running_total(o), plot(o)),
  mvnormal = alist(density(o, rbind(1:2)), simulate(o, 2), integrate_density(o, upper = c(1, 1))),
  result = alist(print(o), confint(o), plot(o))
)

objects_to_edit <- function() {
  x <- c(1.2, 0.4, 2.9, 1.7, 0.8, 2.2, 3.5, 1.1)
  own <- custom_family("own", dexp, pexp, qexp, c(rate = 1), lower = 0, support = c(0, Inf))
  own_likelihood <- custom_likelihood(function(a, b) -(a - 1)^2 - b^2, c(a = 0, b = 1))
  lives <- data.frame(left = x, right = replace(x, 1:2, c(NA, 1)))
  prior <- list(rate = distribution("gamma", shape = 2, rate = 1))
  L <- likelihood(x, "exponential")
  objects <- list(
    fit = mle_gamma(x),
    fit = mle_weibull(lives, weights = rep(1:2, 4), truncation = c(0.1, 9), fixed = c(shape = 2)),
    fit = mle_binomial(c(1, 3, 2), size = c(5, 6, 7)),
    fit = mle_negative_binomial(c(2, 3, 3, 4)),
    fit = mle_fit(likelihood(x, "normal")),
    fit = mle_fit(x, own),
    fit = mle_fit(own_likelihood),
    fit = mle_mvnormal(cbind(x, x^2)),
    distribution = distribution("gamma", shape = 2, rate = 1),
    distribution = distribution("binomial", prob = 0.3, size = 9),
    distribution = distribution(own, rate = 2),
    likelihood = L,
    likelihood = custom_likelihood(function(rate) -rate^2, c(rate = 1)),
    family = own,
    normalized = normalize_likelihood(L, prior = prior),
    normalized = normalize_likelihood(L, prior = function(rate) dexp(rate, log = TRUE)),
    integral = integrate_likelihood(L, prior = prior),
    integral = integrate_density(prior$rate),
    mvnormal = distribution("mvnormal", mean = 1:2, sigma = diag(2)),
    result = suppressMessages(mle_boot(mle_exponential(x), 50)),
    result = profile(mle_exponential(x), points = 5),
    result = mle_compare(x, c("gamma", "exponential"))
  )
  calls <- uses_of_objects[names(objects)]
  Map(function(object, calls) list(object = object, calls = calls, x = x), objects, calls)
}

# The path to every field, at any depth. A likelihood keeps its fields in its environment.
paths_in <- function(object) {
  if (inherits(object, "yudo_likelihood")) object <- environment(object)$model
  if (!is.list(object)) return(list())
  inner <- lapply(seq_along(object), function(i) {
    c(list(i), lapply(paths_in(.subset2(object, i)), function(path) c(i, path)))
  })
  unlist(inner, recursive = FALSE)
}

with_edit <- function(object, path, edit) {
  if (length(path) == 0) return(edit(object))
  if (inherits(object, "yudo_likelihood")) {
    inside <- list(model = with_edit(environment(object)$model, path, edit))
    environment(object) <- list2env(inside, parent = parent.env(environment(object)))
    return(object)
  }
  fields <- unclass(object)
  fields[[path[1]]] <- with_edit(fields[[path[1]]], path[-1], edit)
  oldClass(fields) <- oldClass(object)
  fields
}

field_edits <- list(
  null = function(v) NULL,
  text = function(v) "poisson",
  list = function(v) as.list(v),
  flag = function(v) TRUE,
  integer = function(v) seq_along(v),
  empty = function(v) v[0],
  shorter = function(v) v[-1],
  longer = function(v) rep(v, 3),
  missing = function(v) replace(v, 1, NA),
  zero = function(v) v * 0L,
  negative = function(v) -v,
  larger = function(v) v + 50L,
  infinite = function(v) v * Inf
)

# Tries a random `share` of all the edits, and writes each to `log` before it is tried.
try_edits <- function(share, seed, log, after = 0) {
  grDevices::pdf(NULL)
  cases <- objects_to_edit()
  all <- do.call(rbind, lapply(seq_along(cases), function(k) {
    paths <- seq_along(paths_in(cases[[k]]$object))
    expand.grid(case = k, path = paths, edit = names(field_edits), stringsAsFactors = FALSE)
  }))
  set.seed(seed)
  chosen <- all[sample(nrow(all), share * nrow(all)), ]
  for (i in which(seq_len(nrow(chosen)) > after)) {
    case <- cases[[chosen$case[i]]]
    path <- paths_in(case$object)[[chosen$path[i]]]
    edit <- function(v) tryCatch(field_edits[[chosen$edit[i]]](v), error = function(e) NULL)
    o <- suppressWarnings(with_edit(case$object, path, edit))
    for (call in case$calls) {
      where <- paste("object", chosen$case[i], "at", toString(path))
      writeLines(paste(i, where, chosen$edit[i], deparse1(call)), log)
      suppressWarnings(try(eval(call, list(o = o, x = case$x)), silent = TRUE))
    }
  }
  writeLines("survived", log)
}
