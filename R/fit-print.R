# How a fit and its summary print.

#' @rdname fit_methods
#' @export
print.yudo_fit <- function(x, digits = 5, ...) {
  digits <- check_digits(digits)
  print_heading(x)
  print_estimates(coefficient_table(x), digits)
  print_held(x$model)
  writeLines(strwrap(c(variance_note(x), irregular_note(x), boundary_note(x), window_note(x))))
  print_logs(c(`Log-likelihood` = x$loglik), digits)
  invisible(x)
}

#' @export
print.yudo_fit_summary <- function(x, digits = 5, ...) {
  print(x$fit, digits = digits)
  print_logs(c(AIC = x$AIC, BIC = x$BIC), check_digits(digits))
  if (sum(!is.na(diag(x$correlation))) > 1) {
    cat("\nCorrelation of the estimates:\n")
    print(round(x$correlation, 3))
  }
  invisible(x)
}

# Differences of these matter, so they get two more digits.
print_logs <- function(logs, digits) {
  writeLines(paste0(names(logs), ": ", format(logs, digits = min(digits + 2, 22))))
}

print_heading <- function(fit) {
  cat(
    "Maximum-likelihood fit of the ", model_spec(fit$model)$name, " model to ",
    describe_data(fit$model, fit$nobs), "\n\n",
    sep = ""
  )
}

# Each estimate gets enough digits to show its standard error's first two.
print_estimates <- function(table, digits) {
  if (nrow(table) == 0) return(invisible())
  shown <- digits_to_resolve(table[, 1], table[, 2], least = digits)
  shown[is.na(table[, 2])] <- max(digits, 10)
  text <- table
  text[] <- format_each(table, c(shown, rep(digits, nrow(table))))
  print(text, quote = FALSE, right = TRUE)
  cat("\n")
}

variance_note <- function(fit) {
  if (identical(fit$model$family, "normal") && "sd" %in% free_names(fit$model)) {
    "The variance (var) has divisor n, not n - 1."
  }
}

irregular_note <- function(fit) {
  free <- free_index(fit$model)
  kinked <- free_names(fit$model)[!model_spec(fit$model)$regular[free]]
  if (length(kinked) > 0) {
    paste0("No standard error where the likelihood is not smooth: ", toString(kinked), ".")
  }
}

boundary_note <- function(fit) {
  if (fit$status == "boundary") {
    paste0("Boundary fit (", fit$edge, "). The law there is: ", format(fit$law, digits = 5), ".")
  }
}

window_note <- function(fit) {
  if (!is_truncated(fit$model) || identical(fit$law$family, "point_mass")) return(NULL)
  model <- fit$model
  rows <- if (all(lengths(model[c("lower", "upper", "size")]) <= 1)) {
    list(lower = max(model$lower, -Inf, na.rm = TRUE), upper = min(model$upper, Inf, na.rm = TRUE))
  } else {
    model_rows(model)
  }
  law <- distribution(fit)
  below <- if (model_spec(model)$discrete) ceiling(rows$lower) - 1 else rows$lower
  outside <- cdf(law, below) + cdf(law, rows$upper, lower.tail = FALSE)
  share <- if (length(outside) == 1) outside else stats::weighted.mean(outside, rows$weight)
  paste0(
    "Share of the fitted law outside the truncation window: ",
    format(100 * share, digits = 3), "%",
    if (any(outside != outside[1])) ", on average over the rows", "."
  )
}
