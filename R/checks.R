# Each check returns the cleaned value, or signals a yudo_error_input that names the argument.

# The most values that one call returns: 8 GB of them.
largest_result <- 1e9

check_flag <- function(x, name) {
  if (!is.logical(x) || length(x) != 1 || is.na(x)) {
    abort_input("`", name, "` is ", describe_value(x), ", but must be TRUE or FALSE.")
  }
  x
}

# One number that can be used as it is stored.
is_number <- function(x) {
  is.numeric(x) && length(x) == 1 && !is.na(x) &&
    !(is.object(x) && (inherits(x, "integer64") || has_unit(x)))
}

check_count <- function(x, name, least = 0, most = largest_result) {
  if (!is_number(x) || x != floor(x) || x < least || x > most) {
    whole <- if (is_number(x)) round_near_counts(x)
    if (isTRUE(whole != x)) return(check_count(whole, name, least, most))
    abort_input(
      "`", name, "` is ", describe_value(x), ", but must be one whole number from ", least, " to ",
      format(most, big.mark = ",", scientific = FALSE), "."
    )
  }
  as.double(x)
}

# NULL means the default, as it does for R's own print methods.
check_digits <- function(digits) {
  check_count(if (is.null(digits)) getOption("digits") else digits, "digits", least = 1, most = 22)
}

# One of `choices`, in any letter case. The whole vector, as a default, gives the first.
check_choice <- function(x, name, choices) {
  if (identical(x, choices)) return(choices[1])
  found <- if (is_string(x)) match(tolower(x), tolower(choices)) else NA
  if (is.na(found)) {
    abort_input(
      "`", name, "` is ", describe_value(x), ", but must be ", enumerate(choices, "or", "\""), "."
    )
  }
  choices[found]
}

is_string <- function(x) is.character(x) && length(x) == 1 && !is.na(x) && validEnc(x)

names_or_blanks <- function(x) if (is.null(names(x))) character(length(x)) else names(x)

check_class <- function(x, name, class, maker) {
  if (missing(x)) abort_input("`", name, "` is missing. Give it the result of ", maker, ".")
  if (!inherits(x, class)) {
    abort_input(
      "`", name, "` is ", describe_value(x), ", but must come from ", maker, ".",
      mix_up_remedy(x, class[1])
    )
  }
  x
}

# Refuses whatever reached the `...` of the function that calls this.
check_no_dots <- function(...) {
  if (...length() == 0) return(invisible())
  known <- setdiff(names(formals(sys.function(sys.parent()))), "...")
  name <- ...names()[1]
  if (is.null(name) || is.na(name) || name == "") {
    abort_input("An argument has no name, or is one too many. Choose from ", enumerate(known), ".")
  }
  abort_unknown_argument(name, known)
}

abort_unknown_argument <- function(name, known) {
  applies <- function(each) name %in% each$names && each$instead %in% known
  hint <- Find(applies, foreign_arguments)$hint
  abort_input(
    "There is no argument `", name, "` here. Choose from ", enumerate(known), ".",
    if (is.null(hint)) suggestion(name, known) else paste0(" ", hint)
  )
}

# Other packages' arguments. Each hint suits a function that has the argument `instead`.
foreign_arguments <- list(
  list(
    names = c("start", "init", "inits", "fix.arg"), instead = "fixed",
    hint = "No start values are needed, and `fixed` gives a parameter a known value."
  ),
  list(names = c("dist", "distr", "densfun"), instead = "family", hint = "Use `family`."),
  list(names = c("n", "trials"), instead = "weights", hint = "The number of trials is `size`."),
  list(names = "offset", instead = "contrasts", hint = "Put offset() in the formula."),
  list(names = "na.action", instead = "na.rm", hint = "Use `na.rm = TRUE`."),
  list(names = "se.fit", instead = "interval", hint = "Use interval = \"confidence\"."),
  list(names = c("p", "probs", "t", "times"), instead = "at", hint = "Give those values as `at`.")
)
