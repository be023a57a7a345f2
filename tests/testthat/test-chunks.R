# The fit to the same rows in memory is the reference. The other tests check that against R's own
# functions and the peers.

in_chunks <- function(data, count = 4, cluster = NULL) {
  piece <- sort(rep_len(seq_len(count), NROW(data)))
  parts <- if (is.data.frame(data)) split(data, piece) else split(c(data), piece)
  data_chunks(seq_len(count), reader_of(parts), cluster)
}

reader_of <- function(parts) {
  force(parts)
  function(k) parts[[k]]
}
environment(reader_of) <- baseenv() # a worker has none of the tests' variables

# The number of times that `fit(chunks)` reads the last of them.
passes_of <- function(fit, data) {
  chunks <- in_chunks(data)
  passes <- 0
  fit(data_chunks(chunks$ids, function(k) {
    passes <<- passes + (k == 4)
    chunks$read(k)
  }))
  passes
}

expect_same_fit <- function(found, expected, label = NULL) {
  expect_equal(coef(found), coef(expected), tolerance = 1e-9, label = label)
  expect_equal(logLik(found), logLik(expected), tolerance = 1e-11, label = label)
  expect_equal(vcov(found), vcov(expected), tolerance = 1e-6, label = label)
  expect_identical(found$status, expected$status, label = label)
}

rows_for_regression <- function(n = 12000) {
  withr::with_seed(3, {
    d <- data.frame(x = rnorm(n), g = sample(c("b", "c"), n, TRUE), w = rpois(n, 2))
    d$g[n - 0:39] <- "a" # the baseline level appears last
    d$life <- rlnorm(n, 1 + d$x / 2 + (d$g == "c"), 0.7)
    d$time <- pmin(d$life, runif(n, 0, 15))
    d$event <- d$time == d$life
    d$entry <- d$time * runif(n, 0, 0.5)
    d$count <- rnbinom(n, 2, mu = exp(d$x / 3))
    d$won <- runif(n) < pnorm(d$x)
    d
  })
}

test_that("every family's fit to chunks is that of all the rows", {
  withr::local_options(yudo.threads = 1)
  for (family in setdiff(names(example_parameters), "laplace")) {
    x <- example_sample(family, 12000)
    size <- example_size(family)
    found <- suppressMessages(mle_fit(in_chunks(x), family, size = size))
    expect_same_fit(found, mle_fit(x, family, size = size), family)
  }
})

test_that("the chunks may differ from each other, and come from another family", {
  x <- withr::with_seed(1, sort(c(rlnorm(9000), 5 + rexp(9000))))
  for (family in list("weibull", "cauchy", "gev", "lomax", mixture_family("lognormal"))) {
    expect_same_fit(mle_fit(in_chunks(x, 7), family), mle_fit(x, family))
  }
  expect_equal(coef(mle_normal(in_chunks(x + 1e9)))[[1]], mean(x) + 1e9, tolerance = 1e-15)
  expect_equal(coef(mle_normal(in_chunks(x + 1e9)))[[2]], sqrt(mean((x - mean(x))^2)))
})

test_that("sufficient statistics take one pass, and other fits a few", {
  d <- rows_for_regression()
  expect_identical(passes_of(mle_gamma, d$life), 1)
  expect_identical(passes_of(mle_poisson, d$count), 1)
  expect_lte(passes_of(mle_weibull, d$life), 4)
  expect_lte(passes_of(function(chunks) mle_bernoulli(won ~ x + g, data = chunks), d), 5)
})

test_that("chunks may be censored, truncated, rounded, fixed and over a threshold", {
  d <- rows_for_regression()
  ends <- data.frame(left = d$time, right = ifelse(d$event, d$time, Inf))
  expect_same_fit(mle_weibull(in_chunks(ends)), mle_weibull(ends))
  fits <- list(
    function(x) mle_gamma(x, truncation = c(0.01, 1000)),
    function(x) mle_loglogistic(x, fixed = list(shape = 2)),
    function(x) mle_gpd(x, threshold = 2)
  )
  for (fit in fits) expect_same_fit(fit(in_chunks(d$life)), fit(d$life))
  rounded <- c(NA, round(d$life, 1))
  expect_same_fit(
    mle_lognormal(in_chunks(rounded), resolution = 0.1, na.rm = TRUE),
    mle_lognormal(rounded, resolution = 0.1, na.rm = TRUE)
  )
  expect_equal(
    return_level(fits[[3]](in_chunks(d$life)), 1e4), return_level(fits[[3]](d$life), 1e4),
    tolerance = 1e-5
  )
})

test_that("a regression on chunks is glm()'s, with a level that appears late", {
  d <- rows_for_regression()
  fit <- mle_bernoulli(won ~ x * g, data = in_chunks(d), weights = w)
  peer <- glm(won ~ x * g, binomial, d, weights = w, control = list(epsilon = 1e-14))
  expect_equal(coef(fit), coef(peer), tolerance = 1e-9)
  expect_equal(vcov(fit), vcov(peer), tolerance = 1e-6)
  expect_equal(c(logLik(fit)), c(logLik(peer)), tolerance = 1e-12)
  expect_equal(predict(fit, d[1:3, ]), unname(predict(peer, d[1:3, ], type = "response")))
  expect_equal(drop1(fit)$AIC, drop1(peer)$AIC)
})

test_that("a regression on chunks may be censored and truncated, with two formulas", {
  skip_if_not_installed("survival")
  d <- rows_for_regression()
  d$x[c(5, 9000)] <- NA
  fit <- function(data) {
    mle_weibull(
      survival::Surv(entry, time, event) ~ x + g, shape ~ x,
      data = data, subset = time > 0.01, na.rm = TRUE
    )
  }
  expect_same_fit(fit(in_chunks(d)), fit(d))
})

test_that("intervals, predictions and tests are those of all the rows", {
  d <- rows_for_regression()
  uses <- list(
    confint, function(fit) confint(fit, method = "profile"),
    function(fit) quantile_interval(fit, 0.9, newdata = d[1:2, ]),
    function(fit) as.data.frame(anova(update(fit, . ~ . - g), fit))[-1, ]
  )
  fits <- lapply(list(in_chunks(d), d), function(data) mle_gamma(life ~ x + g, data = data))
  for (use in uses) expect_equal(use(fits[[1]]), use(fits[[2]]), tolerance = 1e-4)
  fits <- lapply(list(in_chunks(d$life), d$life), mle_weibull)
  for (use in list(confint, mean_interval)) {
    plain <- lapply(fits, use, method = "profile")
    expect_equal(plain[[1]], plain[[2]], tolerance = 1e-7)
    # Only one of them may leave out an adjustment of under 1% of a standard error.
    expect_equal(use(fits[[1]]), use(fits[[2]]), tolerance = 1e-4)
  }
  L <- likelihood(in_chunks(d$life), "weibull")
  expect_equal(
    L(shape = 1:2, scale = 5, log = TRUE),
    c(sum(dweibull(d$life, 1, 5, log = TRUE)), sum(dweibull(d$life, 2, 5, log = TRUE)))
  )
  families <- c("gamma", "lognormal", "weibull")
  expect_equal(mle_compare(in_chunks(d$life), families)$AIC, mle_compare(d$life, families)$AIC)
})

test_that("a multivariate normal takes one pass", {
  d <- rows_for_regression()[c("x", "life", "count")]
  d <- d[order(d$life), ]
  expect_identical(passes_of(mle_mvnormal, d), 1)
  d$x[1:3000] <- NA
  fit <- mle_mvnormal(in_chunks(d), na.rm = TRUE)
  whole <- mle_mvnormal(d, na.rm = TRUE)
  expect_equal(fit$mean, colMeans(na.omit(d)), tolerance = 1e-12)
  expect_equal(fit$sigma, cov.wt(na.omit(d), method = "ML")$cov, tolerance = 1e-12)
  expect_equal(confint(fit), confint(whole))
  expect_identical(capture.output(fit), capture.output(whole))
  smaller <- lapply(list(fit, whole), update, fixed = list(mean = c(0, 5, 1)))
  expect_same_fit(smaller[[1]], smaller[[2]])
  expect_equal(update(fit)$loglik, whole$loglik)
  withr::local_pdf(NULL)
  expect_no_error(plot(fit))
  refused(simulate(fit), "needs every row")
  swapped <- data_chunks(1:2, function(k) if (k == 1) cars else rev(cars))
  refused(mle_mvnormal(swapped), "In chunk 2: `x` is 2 columns, dist, speed")
})

test_that("a level with no successes has an infinite coefficient, as it has in memory", {
  d <- rows_for_regression()
  d$g <- factor(d$g, c("b", "c", "a"))
  d$won[d$g == "a"] <- FALSE
  fit <- mle_bernoulli(won ~ x + g, data = in_chunks(d))
  expect_identical(coef(fit)[["ga"]], -Inf)
  expect_equal(coef(fit)[1:3], coef(glm(won ~ x + g, binomial, d[d$g != "a", ])), tolerance = 1e-7)
})

test_that("a term that depends on other rows is refused", {
  d <- rows_for_regression()
  formulas <- c(life ~ poly(x, 2), life ~ scale(x), life ~ I(x - mean(x)), rank(life) ~ x)
  for (formula in formulas) refused(mle_gamma(formula, data = in_chunks(d)), "the other rows")
  raw <- life ~ poly(x, 2, raw = TRUE)
  expect_same_fit(mle_gamma(raw, data = in_chunks(d)), mle_gamma(raw, data = d))
})

test_that("whatever needs every row is refused", {
  d <- rows_for_regression()
  withr::local_pdf(NULL)
  for (fit in list(mle_weibull(in_chunks(d$life)), mle_gamma(life ~ x, data = in_chunks(d)))) {
    for (use in list(residuals, plot, mle_boot, gof_test)) refused(use(fit), "needs every row")
  }
  refused(predict(fit), "newdata")
  refused(mle_laplace(in_chunks(d$x)), "not smooth in `location`")
  refused(mle_by(in_chunks(d$life), d$g, "gamma"), "data_chunks")
  refused(mle_compare(in_chunks(d$life)), "name the `families`")
  refused(mle_gamma(in_chunks(d$life), weights = d$w), "must be a column")
})

test_that("a bad chunk is an error that names it", {
  files <- c("a.csv", "b.csv", "c.csv")
  with_second <- function(second, others = rivers) {
    data_chunks(files, function(file) if (file == "b.csv") second() else others)
  }
  named <- 'In chunk 2 \\("b.csv"\\): '
  refused(mle_gamma(with_second(function() stop("no disk"))), paste0(named, ".*no disk"))
  for (bad in list(NULL, c(1, -1), c(1, NA), "7", list(1, 2))) {
    refused(mle_gamma(with_second(function() bad)), named)
  }
  for (bad in list(NULL, cars["dist"], transform(cars, speed = "fast"), 1:3)) {
    refused(mle_gamma(dist ~ speed, data = with_second(function() bad, cars)), named)
  }
  refused(mle_compare(with_second(function() stop("no disk")), c("gamma", "weibull")), named)
  expect_same_fit(mle_weibull(with_second(numeric)), mle_weibull(c(rivers, rivers)))
  refused(mle_gamma(data_chunks(1:2, function(k) numeric())), "No chunk has a row")
  refused(data_chunks(c(1, 2, 1), identity), "twice")
  refused(data_chunks(1:2, "read.csv"), "must be a function")
  refused(data_chunks(1:2, identity, cluster = 2), "makeCluster")
})

test_that("a chunk may change its order between passes, but not its rows", {
  withr::local_seed(1)
  d <- rows_for_regression()
  chunks <- in_chunks(d)
  shuffled <- data_chunks(1:4, function(k) chunks$read(k)[sample(3000), ])
  expect_same_fit(mle_gamma(life ~ x + g, data = shuffled), mle_gamma(life ~ x + g, data = d))
  drifting <- function(k) {
    chunk <- chunks$read(k)
    if (k == 3) chunk$life[7] <- chunk$life[7] + runif(1, 0, 1e-9)
    chunk
  }
  changed <- "In chunk 3: The rows have changed"
  refused(mle_gamma(life ~ x, data = data_chunks(1:4, drifting)), changed)
  refused(mle_weibull(data_chunks(1:4, function(k) drifting(k)$life)), changed)
  refused(mle_weibull(data_chunks(1:4, function(k) drifting(k)$life[1:20])), changed)
})

test_that("a slow pass shows its progress, and a quick one is silent", {
  expect_silent(mle_gamma(in_chunks(rivers)))
  skip_on_cran()
  slow <- data_chunks(1:3, function(k) {
    if (k == 2) Sys.sleep(2.1)
    rivers
  })
  expect_message(mle_gamma(slow), "First pass: 2 of 3 chunks read")
})

test_that("any number of workers gives the same bits, and a fit outlives its cluster", {
  skip_on_cran()
  d <- rows_for_regression()
  fit_both <- function(cluster) {
    list(
      mle_weibull(in_chunks(d$life, 9, cluster)),
      mle_negative_binomial(count ~ x + g, data = in_chunks(d, 9, cluster))
    )
  }
  results <- function(fits) lapply(fits, function(fit) list(coef(fit), vcov(fit), confint(fit, 1)))
  expected <- results(fit_both(NULL))
  cluster <- parallel::makeCluster(2)
  expect_identical(results(fit_both(cluster[1])), expected)
  fits <- fit_both(cluster)
  expect_identical(results(fits), expected)
  parallel::stopCluster(cluster)
  expect_identical(results(fits), expected)
  expect_identical(results(unserialize(serialize(fits, NULL))), expected)
  expect_identical(results(fit_both(cluster)), expected)
})

test_that("a worker's error or death names its chunk", {
  skip_on_cran()
  cluster <- parallel::makeCluster(2)
  withr::defer(for (node in cluster) close(node$con))
  read_or <- function(fail) function(k) if (k == 2) fail() else datasets::rivers
  environment(read_or) <- baseenv()
  bad <- data_chunks(1:4, read_or(local(function() -1, baseenv())), cluster)
  refused(mle_gamma(bad), "In chunk 2: ")
  # After Ctrl-C a worker owes a reply. This one is to a call that nobody waits for.
  unheard <- list(type = "EXEC", data = list(fun = sum, args = list(1), return = TRUE))
  serialize(unheard, cluster[[1]]$con)
  expect_same_fit(mle_weibull(in_chunks(rivers, 4, cluster)), mle_weibull(rivers))
  dying <- data_chunks(1:4, read_or(local(function() quit("no"), baseenv())), cluster)
  refused(mle_gamma(dying), "stopped while it had chunk 2")
  refused(mle_gamma(dying), "of `cluster` has stopped")
})

test_that("a coreset that is separated does not make the data so", {
  set.seed(1)
  d <- data.frame(x = rnorm(24000))
  d$y <- d$x > 0
  expect_error(mle_binomial(y ~ x, data = in_chunks(d)), "complete separation")
  crossed <- order(abs(d$x))[c(2, 3, 7, 9)]
  d$y[crossed] <- !d$y[crossed]
  fit <- function(data) mle_binomial(y ~ x, data = data)
  expect_same_fit(fit(in_chunks(d)), fit(d))
  expect_lt(passes_of(fit, d), 60)
})

test_that("a chunk with no row in use still orders the levels", {
  first <- data.frame(y = factor(c("ok", "fail"), c("ok", "fail")), year = 1)
  second <- data.frame(y = factor(rep(c("ok", "fail"), c(8, 2))), year = 2)
  chunks <- data_chunks(1:2, reader_of(list(first, second)))
  expect_equal(unname(coef(mle_binomial(y ~ 1, data = chunks, subset = year > 1))), qlogis(0.2))
})

test_that("a term is refused if it depends on a few other rows, or has changed", {
  set.seed(1)
  d <- data.frame(id = c(1:20000, 1), x = runif(20001), y = rexp(20001))
  refused(mle_gamma(y ~ x, data = in_chunks(d), subset = !duplicated(id)), "on the other rows")
  multiple <- 1
  stretched <- function(x) multiple * x
  fit <- mle_weibull(y ~ stretched(x), data = in_chunks(d))
  multiple <- 1.02
  refused(confint(fit), "no longer give the values that were fitted")
})

test_that("the response must be a column, which may be of integer64 in some chunks", {
  refused(mle_weibull(dis ~ 1, data = in_chunks(cars)), "Did you mean `dist`")
  refused(mle_weibull(cars$dist ~ 1, data = in_chunks(cars)), "must come from their columns")
  skip_if_not_installed("bit64")
  parts <- split(cars, rep(1:2, 25))
  parts[[2]]$speed <- bit64::as.integer64(parts[[2]]$speed)
  fit <- mle_weibull(dist ~ speed, data = data_chunks(1:2, reader_of(parts)))
  expect_same_fit(fit, mle_weibull(dist ~ speed, data = cars))
})
