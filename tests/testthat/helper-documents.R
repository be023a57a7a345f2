# The package's documents, from the repository if the tests run there, and otherwise as installed.
in_repository <- function() file.exists(test_path("../../DESCRIPTION"))

help_pages <- function() {
  pages <- if (in_repository()) tools::Rd_db(dir = test_path("../..")) else tools::Rd_db("yudo")
  skip_if(length(pages) == 0, "the help pages are not installed")
  vapply(pages, function(page) paste(as.character(page), collapse = ""), "")
}

# Each vignette's lines, by its name.
vignette_sources <- function() {
  folder <- system.file("doc", package = "yudo")
  if (in_repository()) folder <- test_path("../../vignettes")
  files <- list.files(folder, "[.]Rmd$", full.names = TRUE)
  skip_if(length(files) == 0, "the vignettes are not installed")
  names(files) <- tools::file_path_sans_ext(basename(files))
  lapply(files, readLines, encoding = "UTF-8")
}
