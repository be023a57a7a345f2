#' Fit several families and rank them
#'
#' Fits each candidate to the same data, and ranks them by an information criterion.
#'
#' With k free parameters and n observations, AIC is `2 k - 2 loglik`, AICc adds
#' `2 k (k + 1) / (n - k - 1)` to it (and is infinite for n up to k + 1), and BIC is
#' `k log(n) - 2 loglik`. The weights are `exp(-delta / 2)`, scaled to add up to 1.
#'
#' A mass is a probability and a density is not, so the two are never ranked together: candidates
#' of both kinds are an error. With no `families`, the candidates are every built-in family of one
#' kind whose support holds the data: those with trials, if `size` is given.
#'
#' Whole numbers from 0 up may be counts or rounded measurements. They are read as counts if none is
#' censored and one is below 50, however they are stored. So `discoveries` are counts and `Nile` are
#' measurements. The printed table says which reading it took, and `discrete` chooses the other.
#'
#' @inheritParams mle_fit
#' @param x For `mle_compare()` the data, as for [mle_fit()]. For `compared_fits()`, the result of
#'   `mle_compare()` or some of its rows.
#' @param families A character vector of names from [families()], or a list of such names and
#'   [custom_family()] objects. `NULL` for every family that suits the data.
#' @param criterion A string: `"AIC"`, `"AICc"` or `"BIC"`.
#' @param discrete `NULL`, or a flag for use without `families`: whether the data are counts.
#' @param fixed A named list of parameters to hold, in each candidate that has one of that name.
#' @return `mle_compare()` gives a data frame of class `yudo_comparison`, best first: `family`;
#'   `df`, the number of free parameters; `loglik`, `AIC`, `AICc` and `BIC`; `delta`, the criterion
#'   less the best one; `weight`; `status`; and `reason`. A family that cannot be fitted comes last,
#'   with the status `"failed"` and the reason.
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
                        fixed = NULL, na.rm = FALSE) {
  check_no_dots(...)
  criterion <- check_choice(criterion, "criterion", c("AIC", "AICc", "BIC"))
  model_for <- function(family, fixed = NULL) {
    trials <- if (family_spec(family)$sized) size
    new_model(x, family, trials, weights, truncation, fixed, na.rm)
  }
  if (missing(x)) abort_missing("x")
  # Data that no family could take are an error, and not a reason in every row.
  widest <- if (!is.null(size)) "binomial" else if (is.logical(x)) "poisson" else "normal"
  cpp_summarise(model_for(widest))
  suits <- function(family) {
    tryCatch(is.list(cpp_summarise(model_for(family))), yudo_error_input = function(e) FALSE)
  }
  is_open <- is.null(families) && is.null(discrete) && widest == "normal" && suits("poisson")
  if (is_open) discrete <- look_like_counts(model_for(widest))
  candidates <- if (is.null(families)) {
    suitable_families(suits, widest, if (is.null(discrete)) widest != "normal" else discrete)
  } else {
    check_candidates(families, discrete, size)
  }
  held <- share_out(fixed, candidates)
  fits <- Map(function(family, fixed) {
    tryCatch(cpp_fit(model_for(family, fixed)), yudo_error = conditionMessage)
  }, candidates, held)
  structure(rank_fits(check_one_kind(fits), criterion), note = if (is_open) reading_note(discrete))
}

look_like_counts <- function(model) !is_censored(model) && min(model_rows(model)$from) < 50

reading_note <- function(discrete) {
  readings <- c("measurements", "counts")
  paste0(
    "These whole numbers were read as ", readings[1 + discrete], ". If they are ",
    readings[2 - discrete], ", say `discrete = ", !discrete, "`."
  )
}

suitable_families <- function(suits, widest, discrete) {
  check_flag(discrete, "discrete")
  specs <- mget(registry$.names, registry)
  of_kind <- function(spec) spec$discrete == discrete && spec$sized == (widest == "binomial")
  names <- Filter(suits, names(Filter(of_kind, specs)))
  if (length(names) == 0) {
    abort_input("`discrete` is ", discrete, ", but no family of that kind suits these data.")
  }
  stats::setNames(as.list(names), names)
}

check_candidates <- function(families, discrete, size) {
  if (!is.null(discrete)) abort_input("Give `families` or `discrete`, but not both.")
  if (inherits(families, "yudo_family")) families <- list(families)
  if (length(families) == 0 || !is.character(families) && !is.list(families)) {
    abort_input("`families` is ", describe_value(families), ", but must name one family or more.")
  }
  candidates <- unique(lapply(families, check_family))
  specs <- lapply(candidates, family_spec)
  if (!is.null(size) && !any(vapply(specs, `[[`, TRUE, "sized"))) check_size(size, specs[[1]], 1)
  stats::setNames(candidates, make.unique(vapply(specs, `[[`, "", "name")))
}

# For each candidate, the part of `fixed` that it has parameters for.
share_out <- function(fixed, candidates) {
  if (length(fixed) > 0 && is.null(names(fixed))) abort_input("Name each parameter in `fixed`.")
  spellings <- lapply(candidates, function(family) spellings_of(family_spec(family)))
  unknown <- setdiff(names(fixed), unlist(spellings))
  if (length(unknown) > 0) {
    abort_input("`", unknown[1], "` in `fixed` is not a parameter of any of the families.")
  }
  lapply(spellings, function(own) if (any(names(fixed) %in% own)) fixed[names(fixed) %in% own])
}

check_one_kind <- function(fits) {
  discrete <- vapply(Filter(is.list, fits), function(fit) model_spec(fit$model)$discrete, TRUE)
  if (length(unique(discrete)) > 1) {
    abort_input(
      "`families` has both masses (", toString(names(which(discrete))), ") and densities (",
      toString(names(which(!discrete))), "). A density changes with the units and a mass does ",
      "not, so they cannot be ranked together. Choose one kind."
    )
  }
  fits
}

# `fits` has a message in the place of each that failed.
rank_fits <- function(fits, criterion) {
  column <- function(get, failed) {
    vapply(unname(fits), function(fit) if (is.list(fit)) get(fit) else failed, failed)
  }
  df <- column(function(fit) length(free_index(fit$model)), NA_integer_)
  loglik <- column(function(fit) fit$loglik, NA_real_)
  n <- column(nobs, NA_real_)
  aic <- 2 * df - 2 * loglik
  table <- data.frame(
    family = names(fits), df, loglik, AIC = aic,
    AICc = aic + ifelse(df == 0, 0, 2 * df * (df + 1) / pmax(n - df - 1, 0)),
    BIC = df * log(n) - 2 * loglik
  )
  score <- table[[criterion]]
  table$delta <- ifelse(score == Inf, Inf, score - min(score, Inf, na.rm = TRUE))
  table$weight <- exp(-table$delta / 2) / max(1, sum(exp(-table$delta / 2), na.rm = TRUE))
  table$status <- column(function(fit) fit$status, "failed")
  table$reason <- vapply(unname(fits), function(fit) if (is.list(fit)) NA_character_ else fit, "")
  table <- table[order(score), ]
  rownames(table) <- NULL
  fits <- lapply(fits[table$family], function(fit) if (is.list(fit)) fit)
  as_table_of(table, "yudo_comparison", fits = fits, criterion = criterion)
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
    writeLines(c(attr(x, "note"), ""))
  }
  for (name in intersect(c("delta", "weight"), names(table))) {
    table[[name]] <- round(table[[name]], 3)
  }
  shown <- if ("family" %in% names(table)) setdiff(names(table), "reason") else names(table)
  print(table[shown], digits = digits, ...)
  if (all(c("family", "reason") %in% names(table))) {
    notes <- paste0(table$family, ": ", table$reason)[!is.na(table$reason)]
    if (length(notes) > 0) writeLines(c("", strwrap(notes, exdent = 2)))
  }
  invisible(x)
}
