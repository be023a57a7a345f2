# From the right side of a formula to a model matrix, for the data and for new rows. This does the
# work of model.frame(), which takes longer than a small fit and gives errors with no class.
#
# A design has its `terms`; the `xlevels` and `contrasts` of its factors; the `kinds` and `units` of
# its variables; and for some rows the model matrix `x` and the `offset`. For main effects `x` is a
# list of columns, with NULL for the intercept, so that numeric variables are never copied. For an
# intercept alone, `x` is absent.

most_coefficients <- 1000

no_covariates <- local({
  terms <- stats::terms(stats::as.formula("~ 1", baseenv()))
  list(terms = structure(terms, predvars = quote(list())), variables = list())
})

# The terms of a formula's right side, and its `variables` at all the rows. NULL stands for `~ 1`.
#' @importFrom stats terms.formula
read_covariates <- function(formula, data, count) {
  if (is.null(formula)) return(no_covariates)
  right <- formula
  right[[2]] <- NULL
  terms <- evaluated(terms.formula(right), paste0("the formula `", deparse1(formula), "`"))
  written <- attr(terms, "variables")
  computed <- NULL
  for (k in seq_along(written)) if (is.call(written[[k]])) computed <- c(computed, k)
  for (k in computed) check_supported(written[[k]])
  variables <- evaluate_variables(written, data, attr(formula, ".Environment"), count)
  for (k in computed) written[[k]] <- stats::makepredictcall(variables[[k - 1]], written[[k]])
  attr(terms, "predvars") <- written
  list(terms = terms, variables = variables)
}

# Other packages give these a meaning that an ordinary covariate would silently lack.
check_supported <- function(term) {
  if (is_call_to(term[[1]], "::")) term[[1]] <- term[[1]][[3]]
  if (is_call_to(term, c("|", "strata", "cluster", "frailty", "pspline", "ridge"))) {
    abort_input(
      "The term `", deparse1(term), "` has a special meaning in other packages, but not in yudo. ",
      "For covariates on another parameter, add a formula such as shape ~ x. For clusters, use ",
      "sandwich::vcovCL()."
    )
  }
}

# A named list from the call `list(...)`, with `count` rows in each.
evaluate_variables <- function(call, data, env, count = NULL, written = call) {
  values <- withCallingHandlers(eval(call, data, env), error = function(e) {
    check_found(call, data, env)
    abort_input("R could not evaluate the formula: ", conditionMessage(e))
  })
  names(values) <- frame_names(written)
  for (k in seq_along(values)) {
    if (is.function(values[[k]])) abort_unknown_variable(names(values)[k], data)
    if (!is.null(count) && NROW(values[[k]]) != count) {
      abort_input(
        "`", names(values)[k], "` has ", count_of(NROW(values[[k]]), "value"), " for ",
        count_of(count, "row"), " of data."
      )
    }
  }
  values
}

# As model.frame() names its columns.
frame_names <- function(call) {
  names <- all.names(call)[-1]
  if (identical(all.vars(call), names) && length(names) == length(call) - 1) return(names)
  vapply(as.list(call)[-1], deparse1, "")
}

check_found <- function(expression, data, env) {
  for (name in setdiff(variables_in(expression), names(data))) {
    if (!exists(name, env) || is.function(get(name, env))) abort_unknown_variable(name, data)
  }
}

abort_unknown_variable <- function(name, data) {
  abort_input(
    "There is no variable `", name, "`", if (!is.null(data)) " in `data`", ".",
    suggestion(name, names(data))
  )
}

take_rows <- function(x, rows) {
  if (is.null(rows)) return(x)
  if (length(dim(x)) == 2) x[rows, , drop = FALSE] else x[rows]
}

# A predictor's design at the `rows` in use, of which there are `count`.
new_design <- function(covariates, rows, count, contrasts) {
  design <- list(terms = covariates$terms)
  variables <- covariates$variables
  if (length(variables) == 0 && attr(design$terms, "intercept") == 1) return(design)
  if (!is.null(rows)) variables <- lapply(variables, take_rows, rows)
  for (name in names(variables)) {
    values <- variables[[name]]
    if (is.numeric(values) && !is.object(values)) next
    design$kinds[[name]] <- kind <- kind_of(values, name)
    if (kind == "a factor") {
      variables[[name]] <- as_used_factor(values, name)
      design$xlevels[[name]] <- attr(variables[[name]], "levels")
    } else {
      design$units[[name]] <- unit_of(values)
      variables[[name]] <- as_plain(values, name)
    }
  }
  if (sum(lengths(design$xlevels)) > most_safe_levels) check_width(design$terms, variables)
  contrasts <- if (!is.null(contrasts)) contrasts[names(contrasts) %in% names(variables)]
  c(design, design_columns(design$terms, variables, count, contrasts))
}

# Factors with no more levels than this between them make at most 1,458 columns.
most_safe_levels <- 20

kind_of <- function(values, name) {
  if (is.factor(values) || is.character(values)) return("a factor")
  if (is.logical(values)) return("a flag")
  if (inherits(values, "Date")) return("a date")
  if (inherits(values, "POSIXt")) return("a time")
  if (typeof(values) %in% c("double", "integer")) return("numeric")
  abort_input(
    "The covariate `", name, "` is ", describe_value(values), ", but must be numbers, flags, ",
    "dates, text or a factor."
  )
}

as_plain <- function(values, name, unit = NULL) {
  if (is.matrix(values) || !is.object(values) || is.logical(values)) return(values)
  as_numbers(values, name, unit)
}

# As in glm(), a level with no rows has no coefficient.
as_used_factor <- function(values, name) {
  if (!inherits(values, "factor") || any(tabulate(values, length(attr(values, "levels"))) == 0)) {
    contrasts <- attr(values, "contrasts")
    values <- factor(values, exclude = if (!anyNA(levels(values))) NA)
    if (is.character(contrasts)) attr(values, "contrasts") <- contrasts
  }
  if (length(attr(values, "levels")) < 2) {
    abort_input(
      "The factor `", name, "` has ", count_of(nlevels(values), "level"), " in the rows that are ",
      "used, but needs at least 2. Leave it out of the formula."
    )
  }
  values
}

# An identifier that is taken for a factor would fill the memory before its columns were counted.
check_width <- function(terms, variables) {
  widths <- vapply(variables, function(x) if (is.factor(x)) nlevels(x) - 1 else NCOL(x), 1)
  if (length(attr(terms, "factors")) == 0) return(invisible())
  least <- exp(crossprod(attr(terms, "factors") > 0, log(pmax(widths, 1))))
  if (sum(least) > most_coefficients + 0.5) {
    abort_input(
      "The term `", rownames(least)[which.max(least)], "` needs ",
      count_of(round(max(least)), "coefficient"), ", but a regression can have at most ",
      format_count(most_coefficients), " in all."
    )
  }
}

# `x`, and any `offset` and `contrasts`.
design_columns <- function(terms, variables, count, contrasts) {
  columns <- list()
  for (k in attr(terms, "offset")) {
    offset <- check_doubles(variables[[k]], names(variables)[k])
    columns$offset <- if (is.null(columns$offset)) offset else columns$offset + offset
  }
  if (length(attr(terms, "term.labels")) > 0 || attr(terms, "intercept") == 0) {
    columns$x <- model_matrix(terms, variables, count, contrasts)
    columns$contrasts <- attr(columns$x, "contrasts")
  }
  columns
}

model_matrix <- function(terms, variables, count, contrasts) {
  columns <- main_effects(terms, variables, contrasts)
  if (!is.null(columns)) return(columns)
  frame <- as_model_frame(variables, terms, count)
  if (length(contrasts) == 0) contrasts <- NULL
  evaluated(stats::model.matrix.default(terms, frame, contrasts), "the model matrix")
}

# The columns of a model matrix whose terms are numeric vectors, and factors that are compared with
# their first levels. NULL for any other.
main_effects <- function(terms, variables, contrasts) {
  labels <- attr(terms, "term.labels")
  intercept <- attr(terms, "intercept") == 1
  columns <- if (intercept) list(`(Intercept)` = NULL)
  assign <- if (intercept) 0L
  treated <- NULL
  for (k in seq_along(labels)) {
    values <- variables[[labels[k]]]
    if (is.numeric(values) && is.null(dim(values))) {
      own <- list(as.double(values))
      names(own) <- labels[k]
    } else if (intercept && has_treatment_contrasts(values, contrasts[[labels[k]]])) {
      own <- indicator_columns(values, labels[k])
      treated[[labels[k]]] <- "contr.treatment"
    } else {
      return(NULL)
    }
    columns <- c(columns, own)
    assign <- c(assign, rep(k, length(own)))
  }
  if (length(columns) == 0) return(NULL)
  attr(columns, "assign") <- assign
  attr(columns, "contrasts") <- treated
  columns
}

has_treatment_contrasts <- function(values, asked) {
  if (!inherits(values, "factor")) return(FALSE)
  if (is.null(asked)) asked <- attr(values, "contrasts")
  if (is.null(asked)) asked <- getOption("contrasts")[[1 + inherits(values, "ordered")]]
  identical(asked, "contr.treatment")
}

indicator_columns <- function(values, label) {
  levels <- attr(values, "levels")
  codes <- as.integer(values)
  columns <- lapply(seq_along(levels)[-1], function(level) as.double(codes == level))
  names(columns) <- paste0(label, levels[-1])
  columns
}

as_model_frame <- function(variables, terms, count) {
  attributes(variables) <- list(
    names = as.character(names(variables)), terms = terms, class = "data.frame",
    row.names = .set_row_names(count)
  )
  variables
}

column_names <- function(predictor) {
  x <- predictor[["x"]]
  if (is.null(x)) "(Intercept)" else if (is.list(x)) names(x) else as.character(dimnames(x)[[2]])
}

# A design's `x` as the matrix that model.matrix() gives.
matrix_of <- function(design, count) {
  x <- design[["x"]]
  if (is.matrix(x)) return(x)
  if (is.null(x)) x <- structure(list(`(Intercept)` = NULL), assign = 0L)
  if (is.null(x[[1]])) x[[1]] <- rep(1, count)
  structure(do.call(cbind, x), assign = attr(x, "assign"), contrasts = attr(x, "contrasts"))
}

# The positions at which any of the variables is missing.
incomplete_rows <- function(variables) {
  unlist(lapply(variables, function(values) {
    if (anyNA(values)) which(rowSums(as.matrix(is.na(values))) > 0)
  }), use.names = FALSE)
}

# Refuses the first value that is infinite or, unless `missing` allows it, missing.
check_finite <- function(variables, rows = NULL, missing = FALSE) {
  for (name in names(variables)) {
    values <- take_rows(variables[[name]], rows)
    bad <- if (is.double(values)) is.infinite(unclass(values)) else FALSE
    at <- which(bad | !missing & is.na(values))[1]
    if (is.na(at)) next
    row <- (at - 1) %% NROW(values) + 1
    abort_input(
      "`", name, "` is ", if (is.na(values[at])) "missing" else "infinite", " in row ",
      format(if (is.null(rows)) row else rows[row], scientific = FALSE), ".",
      if (is.na(values[at])) " Use `na.rm = TRUE` to leave out such rows."
    )
  }
}
