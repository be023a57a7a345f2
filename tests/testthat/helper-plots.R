# The data of a picture's first layer of this name.
layer_of <- function(picture, name) picture$layers[[name]]$data

# Draws on no device, and gives the plot data. The drawing must be silent and put par() back, but
# for the coordinates, which any plot changes.
drawn <- function(code) {
  withr::local_pdf(NULL)
  graphics::par(mfrow = c(1, 2), cex = 0.9, mar = c(4, 4, 3, 1), las = 3)
  settings <- c("mfrow", "cex", "mex", "mar", "oma", "las", "mgp", "tcl", "xpd", "xaxs", "yaxs")
  before <- graphics::par(settings)
  testthat::expect_silent(picture <- code)
  testthat::expect_identical(graphics::par(settings), before)
  picture
}
