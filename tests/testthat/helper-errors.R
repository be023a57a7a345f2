# Passes if the code is refused as bad input, with a message that matches.
refused <- function(code, message = NULL) {
  testthat::expect_error({{ code }}, message, class = "yudo_error_input")
}
