# Draws the README's picture with the installed package. Run it from the top of the repository:
#   Rscript tools/figures.R
library(yudo)

dir.create("man/figures", showWarnings = FALSE)
png("man/figures/contrast.png", width = 7.5, height = 5.6, units = "in", res = 110)
plot_contrast("binomial", x = 5, size = 10, prob = 0.5)
invisible(dev.off())
