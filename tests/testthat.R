library(testthat)
library(yudo)

test_check("yudo")
