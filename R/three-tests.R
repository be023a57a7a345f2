# The likelihood-ratio, Wald and score tests of given values, which plot_tests() draws.

# A list: the `tests` as a data frame; the `null` values and their `estimate`; the log-likelihood's
# `maximum`; its value `at_null`, maximised over any other parameters; its `slope` there in each
# tested parameter; and the `information` that the score test used.
three_tests <- function(model, null, information) {
  spec <- model_spec(model)
  tested <- match_free(names(null), model, "`null`", every = FALSE, distinct = TRUE)
  cpp_check_point(null, spec, "`null`")
  fit <- cpp_fit(model)
  restricted <- tryCatch(cpp_fit(fix_parameters(model, null)), yudo_error_input = function(e) {
    abort_input(
      "The data are impossible with ", format_point(null), ", so `null` needs no test. ",
      conditionMessage(e)
    )
  })
  null <- vapply(null, as.double, 0)
  estimate <- coef(fit, names(null))
  inside <- is_inside(restricted$estimate, spec)
  smooth <- all((inside & spec$regular)[tested$index])
  score <- if (smooth) score_test(restricted, model, null, tested$index, information)
  statistic <- c(
    max(0, 2 * (fit$loglik - restricted$loglik)),
    quadratic_form(estimate - null, vcov(fit, names(null))), c(score$statistic, NA)[1]
  )
  # The chi-squared approximation fails at an end of a parameter's range, or of the support.
  regular <- all((inside & (spec$regular | !isTRUE(spec$moving_support)))[tested$index])
  p <- if (regular) stats::pchisq(statistic, length(null), lower.tail = FALSE) else NA_real_
  list(
    tests = data.frame(
      statistic, df = length(null), p_value = p, row.names = c("likelihood_ratio", "wald", "score")
    ),
    null = null, estimate = estimate, maximum = fit$loglik, at_null = restricted$loglik,
    slope = score$slope, information = score$information
  )
}

is_inside <- function(point, spec) point > spec$lower & point < spec$upper

# v' M^-1 v, or NA unless M is positive definite.
quadratic_form <- function(v, M) {
  root <- if (all(is.finite(c(v, M)))) tryCatch(chol(M), error = function(e) NULL)
  if (is.null(root)) NA_real_ else sum(backsolve(root, v, transpose = TRUE)^2)
}

# U' I^-1 U at the restricted maximum, which is Rao's statistic. Another parameter counts as known
# if the likelihood has no turning point in it, as with the minimum of a Pareto distribution.
score_test <- function(restricted, model, null, tested, information) {
  spec <- model_spec(model)
  point <- restricted$estimate
  if (!all(is.finite(point))) return(NULL)
  smooth <- is_inside(point, spec) & spec$regular
  model <- fix_parameters(model, point[!smooth])
  values <- as.list(c(null, point[setdiff(free_index(model), tested)]))
  observed <- derivatives(model, values)
  expected <- information == "fisher" && !is_regression(model)
  average <- if (expected) expected_sample(model, fitted_distribution(restricted))
  I <- if (is.null(average)) observed$information else derivatives(average, values)$information
  list(
    statistic = quadratic_form(observed$score, I), slope = observed$score[names(null)],
    information = if (is.null(average)) "observed" else "fisher"
  )
}

# A model whose rows are the possible values of the distribution `d`, weighted by their expected
# frequencies, so that its observed information is the Fisher information. NULL where that depends
# on more than the data show, as it does with censoring, or would take over a million rows.
expected_sample <- function(model, d) {
  if (is.null(d) || is_censored(model)) return(NULL)
  kinds <- distinct_rows(model, c("lower", "upper", if (!is.null(model$size)) "size"))
  count <- length(kinds$weight)
  if (count > 2000) return(NULL)
  parts <- lapply(seq_len(count), function(k) {
    row <- kinds$rows[k, ]
    if (!is.null(model$size)) d$size <- row[3]
    nodes <- expectation_nodes(truncated_distribution(d, row[1], row[2]), most = 1e6 / count)
    if (!is.null(nodes)) cbind(nodes$x, kinds$weight[k] * prop.table(nodes$weight), k)
  })
  if (any(lengths(parts) == 0)) return(NULL)
  all <- do.call(rbind, parts)
  rows <- kinds$rows[all[, 3], , drop = FALSE]
  size <- if (!is.null(model$size)) rows[, 3]
  window <- if (is_truncated(model)) rows[, 1:2, drop = FALSE]
  new_model(all[, 1], model$family, size, all[, 2], window, fixed_values(model), FALSE)
}

# Values and weights for an expectation: each count with its mass, or else the tanh-sinh rule in the
# probability, which reaches 2e-14 into each tail.
expectation_nodes <- function(d, most) {
  t <- seq(-3, 3, by = 1 / 16)
  x <- d$quantile(stats::plogis(pi * sinh(t)))
  if (d$discrete) {
    if (diff(range(x)) > most) return(NULL)
    x <- seq(min(x), max(x))
    return(list(x = x, weight = d$density(x)))
  }
  inside <- x > d$support[1] & x < d$support[2]
  list(x = x[inside], weight = (cosh(t) * stats::dlogis(pi * sinh(t)))[inside])
}
