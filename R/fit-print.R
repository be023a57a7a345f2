# How a fit and its summary print.

#' @rdname fit_methods
#' @export
print.yudo_fit <- function(x, digits = 5, ...) {
  digits <- check_digits(digits)
  print_heading(x)
  print_estimates(coefficient_table(x), digits)
  print_fixed(x$model)
  writeLines(strwrap(c(
    variance_note(x), irregular_note(x), boundary_note(x), higher_edge_note(x), set_aside_note(x),
    window_note(x)
  )))
  print_logs(gettext("Log-likelihood"), x$loglik, digits)
  invisible(x)
}

#' @export
print.yudo_fit_summary <- function(x, digits = 5, ...) {
  print(x$fit, digits = digits)
  print_logs(c("AIC", "BIC"), c(x$AIC, x$BIC), check_digits(digits))
  if (sum(!is.na(diag(x$correlation))) > 1) {
    writeLines(c("", gettext("Correlation of the estimates:")))
    print(round(x$correlation, 3))
  }
  invisible(x)
}

# Differences of these matter, so they get two more digits.
print_logs <- function(labels, logs, digits) {
  writeLines(paste0(labels, ": ", format(logs, digits = min(digits + 2, 22))))
}

print_heading <- function(fit) {
  family <- family_label(model_spec(fit$model)$name)
  data <- describe_data(fit$model, fit$nobs)
  writeLines(c(gettextf("Maximum-likelihood fit of the %s model to %s", family, data), ""))
}

# Each estimate gets enough digits to show its standard error's first two.
print_estimates <- function(table, digits) {
  if (nrow(table) == 0) return(invisible())
  shown <- digits_to_resolve(table[, 1], table[, 2], least = digits)
  shown[is.na(table[, 2])] <- max(digits, 10)
  text <- table
  text[] <- format_each(table, c(shown, rep(digits, nrow(table))))
  colnames(text) <- c(gettext("Estimate"), gettext("Std. error"))
  print(text, quote = FALSE, right = TRUE)
  cat("\n")
}

variance_note <- function(fit) {
  if (identical(fit$model$family, "normal") && "sd" %in% free_names(fit$model)) {
    gettext("The variance (var) has divisor n, not n - 1.")
  }
}

irregular_note <- function(fit) {
  free <- free_index(fit$model)
  spec <- model_spec(fit$model)
  at_kink <- fit$status == "interior" & isTRUE(spec$moving_support) & is.na(fit$se)
  kinked <- free_names(fit$model)[(!spec$regular | at_kink)[free]]
  if (length(kinked) > 0) {
    gettextf("No standard error where the likelihood is not smooth: %s.", toString(kinked))
  } else if (is_flat_topped(fit, free)) {
    gettext("No standard errors: the Fisher information is singular here. Use confint().")
  }
}

is_flat_topped <- function(fit, free) {
  fit$status == "interior" && length(free) > 0 && all(is.na(fit$se[free]))
}

boundary_note <- function(fit) {
  if (fit$status == "boundary") {
    gettextf(
      "Boundary fit (%s). The distribution there is: %s.", fit$edge, format(fit$law, digits = 5)
    )
  }
}

higher_edge_note <- function(fit) {
  if (!is.null(fit$higher_edge)) {
    gettextf(
      "This is a local maximum: the likelihood is higher as %s. The family may not suit the data.",
      fit$higher_edge
    )
  }
}

window_note <- function(fit) {
  if (!is_truncated(fit$model) || identical(fit$law$family, "point_mass")) return(NULL)
  model <- fit$model
  reminder <- gettext("Its mean and quantiles are those of the whole distribution: see `given`.")
  is_common <- all(lengths(model[c("lower", "upper", "size")]) <= 1)
  if (!is_common && is_chunked(model)) return(reminder)
  rows <- if (is_common) {
    list(lower = max(model$lower, -Inf, na.rm = TRUE), upper = min(model$upper, Inf, na.rm = TRUE))
  } else {
    model_rows(model)
  }
  fitted <- distribution(fit)
  below <- if (model_spec(model)$discrete) ceiling(rows$lower) - 1 else rows$lower
  outside <- cdf(fitted, below) + cdf(fitted, rows$upper, lower.tail = FALSE)
  share <- if (length(outside) == 1) outside else stats::weighted.mean(outside, rows$weight)
  percent <- format(100 * share, digits = 3)
  share <- if (all(outside == outside[1])) {
    gettextf("Share of the fitted distribution outside the truncation window: %s%%.", percent)
  } else {
    gettextf("Average share of the fitted distribution outside a row's window: %s%%.", percent)
  }
  c(share, reminder)
}
