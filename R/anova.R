#' Likelihood-ratio tests of nested fits
#'
#' Tests each fit against the next larger one. They must be fits to the same data, and each must be
#' a special case of the next, which is checked.
#'
#' A fit is a special case of one that fixes fewer of the same model's parameters, and of these
#' larger families:
#'
#' | family | inside | at the edge of |
#' | --- | --- | --- |
#' | exponential | gamma, weibull, gpd, gompertz | lomax, burr |
#' | rayleigh | weibull | burr |
#' | weibull | | burr |
#' | loglogistic | burr, inverse_burr | |
#' | lomax | burr | |
#' | chi_squared | gamma | |
#' | gumbel | gev | |
#' | frechet | gev | inverse_burr |
#' | cauchy | t | |
#' | normal | skew_normal | t, exgaussian, johnson_su |
#' | geometric | negative_binomial | zero_inflated_negative_binomial |
#' | poisson | | negative_binomial, zero_inflated_poisson |
#' | negative_binomial, zero_inflated_poisson | | zero_inflated_negative_binomial |
#' | binomial | | beta_binomial |
#' | gamma, weibull, lognormal, inverse_gamma, frechet, half_normal | generalized_gamma | |
#' | normal, gamma | pearson3 | |
#' | lognormal | log_pearson3 | johnson_su |
#' | lognormal3 | | johnson_su |
#' | logistic, loglogistic | generalized_logistic | |
#'
#' A family is inside its [shifted_family()], and at the edge of its [cure_family()] and its
#' [zero_inflated_family()]. Two families stay nested when both are wrapped in the same way. So are
#' two mixtures of as many components, if each component is nested in the one that has its place.
#'
#' The likelihood-ratio statistic, twice the gain in log-likelihood, is referred to the chi-squared
#' distribution whose degrees of freedom, d, are the number of parameters freed. If the smaller
#' model has one of them on a boundary, the reference is the even mixture of the distributions with
#' d - 1 and d degrees (Self and Liang), so that for d = 1 the p-value is halved.
#'
#' Where neither reference applies, the test is refused: with two parameters on a boundary, with the
#' smaller fit itself at a boundary, at a bound of a custom model, and for an end of the support.
#' So it is where only the smaller model's density jumps at the start of its support, as for the
#' exponential against `exgaussian` or `weibull3`, and the half-normal against `skew_normal`.
#'
#' The test of a threshold has its chi-squared distribution only if a Weibull or gamma shape is over
#' 2 (Smith 1985). That of `lognormal3` against `johnson_su` nears its mixture slowly, and is
#' conservative: with 200 values, a test at 5% rejects a true model 1% to 2% of the time.
#'
#' @param object,... Two fits or more, in any order.
#' @param test A string, `"Chisq"` or `"LRT"`, which are the same test.
#' @return A data frame of class `anova`, with a row for each fit from the smallest up:
#'   `Parameters`, `logLik`, `Df`, `Chisq` and `Pr(>Chisq)`.
#' @examples
#' anova(mle_gumbel(Nile), mle_gev(Nile))
#' anova(mle_poisson(discoveries), mle_negative_binomial(discoveries))
#' anova(mle_normal(ten_heights, fixed = list(mean = 170)), mle_normal(ten_heights))
#' @family model choice
#' @importFrom stats anova
#' @export
anova.yudo_fit <- function(object, ..., test = "Chisq") {
  check_choice(test, "test", c("Chisq", "LRT"))
  fits <- lapply(unname(list(object, ...)), check_fit, "likelihood-ratio test", "...")
  if (length(fits) < 2) abort_input("anova() needs two nested fits or more, but has one.")
  counts <- vapply(fits, function(fit) length(free_index(fit$model)), 0)
  fits <- fits[order(counts)]
  tests <- mapply(likelihood_ratio_test, fits[-length(fits)], fits[-1])
  table <- data.frame(
    Parameters = sort(counts), logLik = vapply(fits, `[[`, 0, "loglik"),
    Df = c(NA, diff(sort(counts))), Chisq = c(NA, tests["statistic", ]),
    `Pr(>Chisq)` = c(NA, tests["p", ]),
    check.names = FALSE, row.names = NULL
  )
  on_edge <- which(tests["edges", ] > 0)
  models <- vapply(fits, describe_model, "")
  heading <- c(
    "Likelihood-ratio tests\n",
    paste0("Model ", seq_along(fits), ": ", models, collapse = "\n"),
    sprintf("Model %d lies on a boundary of the next, so the test uses a mixture.", on_edge), ""
  )
  class(table) <- c("yudo_anova", "anova", "data.frame")
  structure(table, heading = heading, models = models)
}

describe_model <- function(fit) {
  fixed <- fixed_as_typed(fit$model)
  paste0(
    model_spec(fit$model)$name, if (length(fixed) > 0) paste0(" (", format_point(fixed), ")"),
    describe_formulas(fit$model)
  )
}

likelihood_ratio_test <- function(small, large) {
  if (identical(model_spec(small$model)$name, model_spec(large$model)$name)) {
    small$model <- reparameterise(small$model, model_spec(large$model)$parameters)
    large$model <- reparameterise(large$model, model_spec(small$model)$parameters)
  }
  df <- length(free_index(large$model)) - length(free_index(small$model))
  edges <- if (is_regression(small$model) || is_regression(large$model)) {
    regression_edges(small, large)
  } else {
    count_edges(small, large, freed_values(small, large, df))
  }
  statistic <- 2 * (large$loglik - small$loglik)
  rounding <- 1e-9 + 1e-13 * abs(large$loglik)
  if (statistic < -1e3 * rounding) {
    abort("numeric", "The larger model has the lower log-likelihood, so its maximum is local.")
  }
  if (statistic <= rounding) return(c(statistic = 0, p = 1, edges = edges))
  p <- mean(stats::pchisq(statistic, df - 0:edges, lower.tail = FALSE))
  c(statistic = statistic, p = p, edges = edges)
}

# For each parameter that the larger fit frees, the value that the smaller gives it; else NA.
freed_values <- function(small, large, df) {
  embed <- if (shares_more(small$model, large$model)) {
    function(point) fixed_or_free(large$model)
  } else if (identical(small$model$family, large$model$family)) {
    identity
  } else if (has_distribution(small) && have_same_custom_parts(small$model, large$model)) {
    embedding(small$model, large$model)
  }
  held <- fixed_or_free(large$model)
  point <- if (!is.null(embed)) unname(embed(fixed_or_free(small$model))) else NA
  agrees <- is.na(held) | abs(point - held) <= 1e-12 * abs(held)
  if (df == 0 || is.null(embed) || !isTRUE(all(agrees))) {
    abort_input(
      describe_model(small), " is not known to be nested in ", describe_model(large), " with ",
      "fewer free parameters. Make the smaller fit with `fixed`, or rank them with AIC()."
    )
  }
  if (has_distribution(small)) check_same_data(have_same_data(small$model, large$model))
  replace(point, !is.na(held), NA)
}

# How many freed parameters are at an edge: 0 or 1, since any other case is refused.
count_edges <- function(small, large, values) {
  spec <- model_spec(large$model)
  freed <- !is.na(values)
  at_edge <- freed & (values == spec$lower | values == spec$upper)
  # At any other edge, such as a Poisson mean of 0, the information is not finite. An end that
  # cannot be fixed is a declared limit, which is smooth unless the support comes to move.
  # A lognormal's density vanishes so fast at its threshold that this does no harm.
  limit <- limit_holding(small$model, large$model)
  narrows <- isTRUE(model_spec(small$model)$moving_support) && !spec$moving_support &&
    limit != "lognormal"
  is_limit <- is.infinite(values) | !spec$closed
  smooth <- is_limit & !narrows | values == 0 & spec$parameters %in% added_shares(large$model)
  problem <- if (limit %in% c("exponential", "half_normal") || jumps_at_threshold(small, large)) {
    "its density jumps where its support starts, which is a boundary of the larger family"
  } else if (sum(at_edge) > 1) {
    "it has two parameters on a boundary"
  } else if (any(at_edge & !smooth)) {
    paste0("it has `", spec$parameters[at_edge], "` on a boundary of its range")
  } else if (small$status == "boundary") {
    paste0("its own fit is on a boundary (", small$edge, ")")
  } else if (any(freed & !spec$regular) && spec$moving_support) {
    "it fixes an end of the support, a boundary where the likelihood is not smooth"
  }
  if (!is.null(problem)) {
    abort_input(
      "No chi-squared distribution applies to ", describe_model(small), " against ",
      describe_model(large), ", because ", problem, ". Test the smaller fit with gof_test()."
    )
  }
  sum(at_edge)
}

# Whether the larger model estimates a threshold and a shape, and the smaller one's density is above
# 0 where its support starts.
jumps_at_threshold <- function(small, large) {
  family <- large$model$family
  spec <- model_spec(large$model)
  is_free <- spec$parameters == "threshold" & spec$regular & is.na(fixed_or_free(large$model))
  if (!is_wrapped(family) || !any(is_free) || is_regression(small$model)) return(FALSE)
  fitted <- fitted_distribution(small)
  isTRUE(density(fitted, quantile(fitted, 0)) > 0)
}
