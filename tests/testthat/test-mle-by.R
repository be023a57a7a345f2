test_that("each row is that group's own fit, with every data argument", {
  withr::local_seed(1)
  x <- rweibull(90, 2, 5)
  data <- data.frame(left = x, right = ifelse(runif(90) < 0.3, NA, x))
  data[4, ] <- NA
  by <- factor(sample(c("b", "a", "c"), 90, TRUE), c("c", "unused", "a", "b"))
  weights <- sample(0:3, 90, TRUE)
  window <- cbind(x / 3, Inf)
  for (fixed in list(NULL, list(shape = 2))) {
    table <- mle_by(
      data, by, "weibull",
      weights = weights, truncation = window, fixed = fixed, na.rm = TRUE
    )
    expect_equal(as.character(table$group), c("c", "a", "b"))
    for (k in 1:3) {
      rows <- by == table$group[k]
      fit <- mle_weibull(
        data[rows, ],
        weights = weights[rows], truncation = window[rows, ], fixed = fixed, na.rm = TRUE
      )
      expected <- c(fit$nobs, fit$estimate, fit$se, fit$loglik)
      expect_equal(unname(unlist(table[k, 2:7])), unname(expected))
    }
  }
  expect_named(
    table,
    c("group", "n", "shape", "scale", "se_shape", "se_scale", "loglik", "status", "reason")
  )
})

test_that("columns share their rows' sizes and weights, or have their own", {
  x <- cbind(a = 1:3, b = c(0L, 4L, 2L))
  size <- c(5, 6, 7)
  shared <- mle_by(x, family = "binomial", size = size, weights = 3:1)
  expect_equal(shared$prob, unname(colSums(x * 3:1) / sum(size * 3:1)))
  expect_equal(shared$group, c("a", "b"))
  own <- mle_by(as.data.frame(x), family = "binomial", size = x + 2, weights = x + 1)
  expect_equal(own$prob, unname(colSums(x * (x + 1)) / colSums((x + 2) * (x + 1))))
})

test_that("several labels make groups, and keep their types", {
  by <- list(day = as.Date("2020-01-01") + c(1, 1, 0, 0, 0, 1), n = c(1, 1, 1, 1, 1 + 1e-15, NA))
  table <- mle_by(1:6, by, "poisson", na.rm = TRUE)
  expect_equal(table$day, as.Date("2020-01-01") + c(0, 0, 1))
  expect_equal(table$lambda, c(3.5, 5, 1.5))
  expect_equal(table$n, c(2, 1, 2))
  refused(mle_by(1:6, by, "poisson"), "row 6")
})

test_that("a group that cannot be fitted gets NA and the reason", {
  table <- mle_by(c(1, 2, 3, 3, 4, -1, 5, NA), rep(1:4, each = 2), "gamma")
  expect_equal(table$status, c("interior", "no maximum", "invalid data", "invalid data"))
  expect_equal(is.na(table$shape), c(FALSE, TRUE, TRUE, TRUE))
  expect_equal(table$n, c(2, 2, 2, 1))
  expect_match(table$reason[3], "-1 at position 6")
  edge <- mle_by(cbind(c(2, 3, 3, 4)), family = "negative_binomial")
  expect_equal(list(edge$status, edge$size, edge$mu), list("boundary", Inf, 3))
})

test_that("threads change no bit, and a custom family needs none", {
  x <- matrix(withr::with_seed(1, rgamma(20000, 2)), 20)
  on_threads <- function(count, ...) withr::with_options(list(yudo.threads = count), mle_by(...))
  built_in <- on_threads(2, x, family = "gamma")
  expect_identical(built_in, on_threads(1, x, family = "gamma"))
  custom <- on_threads(2, x[, 1:150], family = custom_gammas()$full)
  expect_equal(custom, built_in[1:150, ], tolerance = 1e-6, ignore_attr = "source")
})

test_that("a malformed call is an error", {
  expect_refusal <- function(message, ...) refused(mle_by(...), message)
  expect_refusal("row 3", 1:4, 1:2, "normal")
  expect_refusal("`by` is missing", 1:4, family = "normal")
  expect_refusal("family = \"normal\"", diag(2), "normal")
  expect_refusal("position 2", 1:2, 1:2, "normal", weights = c(1, -1))
  expect_refusal("row 2", data.frame(left = 1:2, right = 1), 1:2, "normal")
  expect_refusal("number of values", numeric(), integer(), "normal")
  expect_refusal("vectors or factors", 1:2, list(list(1, 2)), "normal")
  expect_refusal("one variable", diag(2), family = "mvnormal")
})

test_that("many labels are sorted as order() sorts them", {
  labels <- paste0(c("b", "A", "a", "\u00e9", "Z"), (1:2000 * 7919) %% 2003)
  expect_identical(order_of_strings(labels, most = 150), order(labels))
  numbers <- rep(c(0, -0, -2.5, 1e300, -Inf, sin(1:95)), 2)
  table <- mle_by(seq_along(numbers), numbers, "exponential")
  expect_identical(table$group, sort(unique(numbers)))
  expect_equal(1 / table$rate, c(rowsum(seq_along(numbers), numbers)) / table$n)
})
