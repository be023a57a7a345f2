# The settings that all the vignettes share.

# R builds every vignette in one session, so each sets its own language.
Sys.setLanguage("en")

knitr::opts_chunk$set(
  collapse = TRUE, comment = "#>", fig.width = 7, fig.height = 4.2, dpi = 160, out.width = "100%"
)

# pngquant cuts the figures to a third of their size, which keeps the documentation within
# CRAN's 5 MB. They look the same without it.
if (nzchar(Sys.which("pngquant"))) {
  knitr::knit_hooks$set(pngquant = knitr::hook_pngquant)
  knitr::opts_chunk$set(pngquant = "--nofs --speed 1 32")
}

# Smoothing the fine mesh of a surface would double the size of its file.
knitr::opts_template$set(surface = list(fig.height = 4.8, dev.args = list(antialias = "none")))
