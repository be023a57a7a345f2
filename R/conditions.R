# Signals one of the three kinds of error, with any further class after it. The core calls this too.
abort <- function(kind, ...) {
  classes <- c(paste0("yudo_error_", kind), "yudo_error")
  stop(errorCondition(paste0(...), class = classes, call = NULL))
}

# R itself looks for Ctrl-C only every thousand steps, however long the vectors in those steps are.
allow_interrupt <- function() Sys.sleep(0)

abort_input <- function(...) abort("input", ...)

abort_missing <- function(name) abort_input("`", name, "` is missing.")

# "`a`, `b` and `c`"
enumerate <- function(words, last = "and", quote = "`") {
  words <- paste0(quote, words, quote)
  if (length(words) < 2) return(words)
  paste(paste(words[-length(words)], collapse = ", "), last, words[length(words)])
}

own_classes <- c(
  yudo_distribution = "a distribution", yudo_likelihood = "a likelihood", yudo_fit = "a fit",
  yudo_integral = "an integral", yudo_normalized = "a normalised likelihood",
  yudo_groups = "a table from mle_by()", yudo_comparison = "a table from mle_compare()"
)

# A value as a message shows it.
describe_value <- function(x) {
  if (is.null(x)) return("NULL")
  if (is.atomic(x) && length(x) == 1 && !is.object(x)) {
    return(if (is.character(x)) encodeString(x, quote = "\"") else format(x, digits = 15))
  }
  own <- intersect(class(x), names(own_classes))
  if (length(own) > 0) return(own_classes[[own[1]]])
  if (is.object(x) || !is.vector(x)) return(paste("of class", class(x)[1]))
  paste("of type", typeof(x), "and length", length(x))
}

# " Did you mean `weights`?", or nothing if no choice is near.
suggestion <- function(word, choices) {
  if (length(choices) == 0 || !validEnc(word) || nchar(word) > 100) return("")
  distance <- utils::adist(word, choices, ignore.case = TRUE)[1, ]
  nearest <- choices[which.min(distance)]
  if (min(distance) > 0.4 * max(nchar(c(word, nearest)), if (nchar(word) > 1) 3)) return("")
  paste0(" Did you mean `", nearest, "`?")
}
