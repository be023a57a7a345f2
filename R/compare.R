#' Fit several families and rank them
#'
#' Fits each candidate to the same data, and ranks them by an information criterion.
#'
#' With k free parameters and n observations, AIC is `2 k - 2 loglik`, AICc adds
#' `2 k (k + 1) / (n - k - 1)` to it (and is infinite for n up to k + 1), and BIC is
#' `k log(n) - 2 loglik`. The weights are `exp(-delta / 2)`, scaled to add up to 1.
#'
#' Two candidates can end at the same distribution, as the Lomax and the generalised Pareto often
#' do, or a negative binomial whose fit is a Poisson. That distribution then counts once, and its
#' weight goes to the candidate with the lower criterion, or in equal shares to those that tie.
#'
#' A mass is a probability and a density is not, so the two are never ranked together: candidates
#' of both kinds are an error. With no `families`, the candidates are the built-in families of one
#' kind: those with trials, if `size` is given. A family whose support excludes more than a few
#' observations (five, or a fifth of them) is left out. One that is ruled out by just a few keeps
#' its row, with the reason.
#'
#' @section Counts or measurements:
#' Whole numbers from 0 up may be counts or rounded measurements, however they are stored. They are
#' taken for counts if none is censored and one is below 50, unless the data overrule that. To
#' check, each continuous fit gives each value k the probability of the interval from k - 1/2 to
#' k + 1/2, which compares with the probability of a count. If one of them beats every family of
#' counts by more than 10 in AIC, the data are read as measurements. Numbers that are mostly below
#' 5, or that have at most three distinct values, are too coarse for a density and stay counts.
#'
#' So `discoveries` are counts, while `Nile` and `faithful$waiting` are measurements. The column
#' `reading` says which reading was taken, and `discrete` chooses the other.
#'
#' @inheritParams mle_fit
#' @param x For `mle_compare()` the data, as for [mle_fit()]. For `compared_fits()`, the result of
#'   `mle_compare()` or some of its rows.
#' @param families A character vector of names from [families()], or a list of such names and
#'   [custom_family()] objects. `NULL` for every family that suits the data.
#' @param ... With a formula, further formulas. Each applies to the candidates that have its
#'   parameter, and the main formula drives each one's own main parameter: see [regression].
#' @param criterion A string: `"AIC"`, `"AICc"` or `"BIC"`.
#' @param discrete `NULL`, or a flag for use without `families`: whether the data are counts.
#' @param fixed A named list of parameters to fix, in each candidate that has one of that name.
#' @return `mle_compare()` gives a data frame of class `yudo_comparison`, best first: `family`;
#'   `df`, the number of free parameters; `loglik`, `AIC`, `AICc` and `BIC`; `delta`, the criterion
#'   less the best one; `weight`; `status`; `reason`; `same_as`, the higher-ranked family that has
#'   the same fitted distribution, or `NA`; and `reading`, which is `"counts"` or `"measurements"`.
#'   A family that cannot be fitted comes last, with the status `"failed"` and the reason.
#'
#'   `compared_fits()` gives a list, named by family, with the fit for each row, or `NULL` where it
#'   failed. It follows any subsetting or sorting of the rows that keeps the column `family`.
#' @examples
#' ranking <- mle_compare(precip)
#' head(ranking)
#' compared_fits(ranking)[[1]]
#'
#' mle_compare(discoveries, c("poisson", "geometric", "negative_binomial"), criterion = "BIC")
#' @seealso [plot.yudo_comparison()], and [compare_evidence()] for Bayes factors.
#' @family model choice
#' @export
mle_compare <- function(x, families = NULL, ..., criterion = c("AIC", "AICc", "BIC"),
                        discrete = NULL, size = NULL, weights = NULL, truncation = NULL,
                        fixed = NULL, na.rm = FALSE, resolution = NULL, threshold = NULL,
                        data = NULL, subset = NULL, link = NULL, contrasts = NULL) {
  criterion <- check_choice(criterion, "criterion", c("AIC", "AICc", "BIC"))
  if (missing(x)) abort_missing("x")
  variable <- cpp_variable_name(substitute(x))
  if (is_formula(x)) {
    recipe <- read_recipe(environment(), NULL, if (is_formula(families)) list(families))
    if (is_formula(families)) families <- NULL
    check_formulas_are_used(recipe, families)
    model_for <- regression_maker(recipe)
    size <- recipe$by_row$size
    in_chunks <- has_chunks(recipe)
    widest <- if (has_trials(recipe)) "binomial" else "normal"
  } else {
    check_no_dots(...)
    check_no_formula_arguments(environment())
    model_for <- function(family, fixed = NULL, above = NULL) {
      trials <- if (family_spec(family)$sized) size
      new_model(x, family, trials, weights, truncation, fixed, na.rm, resolution, above)
    }
    in_chunks <- is_chunks(x)
    widest <- widest_family(x, size)
  }
  if (is.null(families) && !is.null(threshold)) families <- "gpd"
  if (is.null(families) && in_chunks) {
    abort_input("With data_chunks(), name the `families`. Each of them reads all the chunks.")
  }
  # Data that no family could take are an error, and not a reason in every row.
  model <- model_for(widest)
  model$nobs <- with_checked_data(model)$nobs
  fit_all <- function(candidates) {
    fit_one <- function(family, fixed) try_fit(model_for(family, fixed, threshold))
    Map(fit_one, candidates, fixed_for_each(fixed, candidates))
  }
  chosen <- if (is.null(families)) {
    can_be_counts <- function() {
      tryCatch(is.list(cpp_summarise(model_for("poisson"))), yudo_error_input = function(e) FALSE)
    }
    fit_default_candidates(model, discrete, can_be_counts, fit_all, fixed)
  } else {
    candidates <- check_candidates(families, discrete, size)
    list(candidates = candidates, fits = fit_all(candidates))
  }
  check_fixed_is_used(fixed, chosen$candidates)
  if (is_chunked(model)) check_same_chunks(Filter(is_fit, chosen$fits))
  specs <- lapply(chosen$candidates, family_spec)
  fits <- Map(explain_failure, check_one_kind(chosen$fits, specs, model), specs, list(model))
  fits <- lapply(fits, function(fit) if (is_fit(fit)) with_variable(fit, variable) else fit)
  structure(rank_fits(fits, specs, criterion), note = chosen$note)
}

widest_family <- function(x, size) {
  if (!is.null(size)) "binomial" else if (is.logical(x)) "poisson" else "normal"
}

# The `candidates` and their `fits`, and a `note` if the data could have been read the other way.
fit_default_candidates <- function(model, discrete, can_be_counts, fit_all, fixed) {
  read_as <- function(counts, note = NULL) {
    candidates <- default_candidates(model, counts, sized = model$family == "binomial")
    list(candidates = candidates, fits = fit_all(candidates), note = note)
  }
  must_be_counts <- model$family != "normal"
  if (!is.null(discrete)) {
    check_flag(discrete, "discrete")
    suits <- if (must_be_counts) discrete else !discrete || can_be_counts()
    if (!suits) {
      abort_input("`discrete` is ", discrete, ", but no family of that kind suits these data.")
    }
    return(read_as(discrete))
  }
  if (must_be_counts || !can_be_counts()) return(read_as(must_be_counts))
  if (is_censored(model) || total_weight(model, model$x < small_count) == 0) {
    return(read_as(FALSE, reading_note(FALSE)))
  }
  as_counts <- read_as(TRUE, reading_note(TRUE))
  if (!are_rounded_measurements(model, as_counts$fits, fixed, fit_all)) return(as_counts)
  read_as(FALSE, reading_note(FALSE, ", which fit them far better than counts do"))
}

reading_of <- function(discrete) c("measurements", "counts")[1 + discrete]

reading_note <- function(discrete, because = NULL) {
  paste0(
    "These whole numbers were read as ", reading_of(discrete), because, ". If they are ",
    reading_of(!discrete), ", say `discrete = ", !discrete, "`."
  )
}

# A fit, or else the message that says why there is none.
try_fit <- function(model) {
  tryCatch(fit_model(model), yudo_error = function(e) {
    if (inherits(e, "yudo_error_chunk")) stop(e) else conditionMessage(e)
  })
}

is_fit <- function(x) inherits(x, "yudo_fit")

aic_of <- function(fit, loglik = fit$loglik) 2 * length(free_index(fit$model)) - 2 * loglik

explain_failure <- function(fit, spec, model) {
  if (is_fit(fit) || spec$discrete || is_chunked(model)) return(fit)
  outside <- weight_outside(spec, model)
  if (outside == 0) return(fit)
  total <- count_of(model$nobs, "observation")
  paste0(fit, " The family is ruled out by ", format_count(outside), " of ", total, ".")
}

check_one_kind <- function(fits, specs, model) {
  discrete <- vapply(specs, `[[`, NA, "discrete")[vapply(fits, is_fit, NA)]
  if (length(unique(discrete)) > 1) {
    abort_input(
      "`families` has both masses (", toString(names(which(discrete))), ") and densities (",
      toString(names(which(!discrete))), "). A density changes with the units and a mass does ",
      "not, so they cannot be ranked together. Choose one kind."
    )
  }
  check_zeros_alike(specs[vapply(fits, is_fit, NA)], model)
  fits
}

# A hurdle gives an amount of 0 a probability, and any other continuous family a density.
check_zeros_alike <- function(specs, model) {
  has_mass <- vapply(specs, function(spec) isTRUE(spec$mass_at_zero), NA)
  if (all(has_mass) || !any(has_mass)) return(invisible())
  model$chunks <- NULL # a coreset has the least value
  rows <- model_rows(model)
  if (any(rows$from == 0 & rows$to == 0)) {
    abort_input(
      "`x` has zeros, which have a mass in ", toString(names(which(has_mass))), " but a density ",
      "in ", toString(names(which(!has_mass))), ", so they cannot be ranked together. Give each ",
      "family a hurdle."
    )
  }
}

# `fits` has a message in the place of each that failed.
rank_fits <- function(fits, specs, criterion) {
  fitted <- vapply(unname(fits), is_fit, NA)
  column <- function(get, failed) {
    replace(rep(failed, length(fits)), fitted, vapply(fits[fitted], get, failed))
  }
  df <- column(function(fit) length(free_index(fit$model)), NA_integer_)
  loglik <- column(function(fit) fit$loglik, NA_real_)
  n <- column(nobs, NA_real_)
  aic <- 2 * df - 2 * loglik
  table <- list(
    family = names(fits), df = df, loglik = loglik, AIC = aic,
    AICc = aic + ifelse(df == 0, 0, 2 * df * (df + 1) / pmax(n - df - 1, 0)),
    BIC = df * log(n) - 2 * loglik
  )
  score <- table[[criterion]]
  table$delta <- ifelse(score == Inf, Inf, score - min(score, Inf, na.rm = TRUE))
  table$weight <- exp(-table$delta / 2)
  table$status <- column(function(fit) fit$status, "failed")
  table$reason <- replace(rep(NA_character_, length(fits)), !fitted, unlist(fits[!fitted]))
  ranks <- order(score)
  table <- lapply(table, `[`, ranks)
  fits <- lapply(fits[ranks], function(fit) if (is_fit(fit)) fit)
  first <- first_of_same_distribution(fits, table$loglik)
  table$weight <- share_weights(table$weight, first)
  table$same_as <- replace(table$family[first], first == seq_along(first), NA)
  table$reading <- rep(reading_of(specs[[ranks[1]]]$discrete), length(fits))
  as_table_of(list2DF(table), "yudo_comparison", fits = fits, criterion = criterion)
}

# For each fit, the position of the first that has its distribution.
first_of_same_distribution <- function(fits, loglik) {
  first <- seq_along(fits)
  for (k in which(!is.na(loglik))) {
    tied <- which(abs(loglik[seq_len(k - 1)] - loglik[k]) <= 1e-6 + 1e-10 * abs(loglik[k]))
    same <- Find(function(j) have_same_distribution(fits[[j]], fits[[k]]), tied)
    if (!is.null(same)) first[k] <- first[same]
  }
  first
}

# Equal log-likelihoods are not enough: with coarsely grouped data, many families reach the highest.
have_same_distribution <- function(a, b) {
  if (is_regression(a$model)) return(have_same_predictions(a, b))
  both <- lapply(list(a, b), function(fit) {
    d <- fitted_distribution(fit)
    if (!is.null(d$size)) d$size <- round(max(d$size, na.rm = TRUE))
    d
  })
  tryCatch(
    {
      at <- quantile(both[[1]], c(0.001, 0.1, 0.3, 0.5, 0.7, 0.9, 0.999))
      isTRUE(max(abs(cdf(both[[1]], at) - cdf(both[[2]], at))) < 1e-5)
    },
    yudo_error = function(e) FALSE
  )
}

# Each distribution has the weight of its `first` candidate, divided among the candidates that tie
# with that one. The result adds up to 1.
share_weights <- function(weights, first) {
  for (k in unique(first[duplicated(first)])) {
    same <- first == k
    tied <- weights[same] >= 0.99 * weights[k]
    weights[same] <- weights[k] * tied / sum(tied)
  }
  weights / max(1, sum(weights, na.rm = TRUE))
}

#' @rdname mle_compare
#' @export
compared_fits <- function(x) {
  if (missing(x) || is.null(attr(x, "fits")) || !"family" %in% names(x)) {
    abort_input("`x` must be rows from mle_compare(), with their column `family`.")
  }
  attr(x, "fits")[as.character(x[["family"]])]
}

# A choice of columns would otherwise lose the fits.
#' @export
`[.yudo_comparison` <- function(x, ...) {
  part <- NextMethod()
  if (!is.data.frame(part)) return(part)
  as_table_of(
    part, "yudo_comparison",
    fits = attr(x, "fits"), criterion = attr(x, "criterion"), note = attr(x, "note")
  )
}

#' @export
print.yudo_comparison <- function(x, digits = 5, ...) {
  digits <- check_digits(digits)
  table <- as.data.frame(x)
  fit <- Find(is.list, attr(x, "fits"))
  if (!is.null(fit)) {
    kind <- if (model_spec(fit$model)$discrete) "Families of counts" else "Continuous families"
    data <- describe_data(fit$model, fit$nobs)
    cat(kind, " ranked by ", attr(x, "criterion"), ", for ", data, "\n", sep = "")
    writeLines(c(strwrap(attr(x, "note")), ""))
  }
  for (name in intersect(c("delta", "weight"), names(table))) {
    table[[name]] <- round(table[[name]], 3)
  }
  named <- "family" %in% names(table)
  in_words <- if (named) c("reason", "same_as", if (!is.null(fit)) "reading")
  print(table[setdiff(names(table), in_words)], digits = digits, ...)
  notes <- if (named) row_notes(table)
  if (length(notes) > 0) writeLines(c("", strwrap(notes, exdent = 2)))
  invisible(x)
}

# The notes under a printed table. Families with the same note are listed together.
row_notes <- function(table) {
  notes <- rep(NA_character_, nrow(table))
  same <- which(!is.na(table[["same_as"]]))
  notes[same] <- sprintf(
    "the same distribution as %s, so they share one weight.", table[["same_as"]][same]
  )
  for (k in which(!is.na(table[["reason"]]))) {
    own <- paste("in the", table$family[k], "family")
    notes[k] <- sub(own, "in this kind of family", table[["reason"]][k], fixed = TRUE)
  }
  families <- split(table$family, factor(notes, unique(notes)))
  sprintf("%s: %s", vapply(families, toString, ""), names(families))
}
