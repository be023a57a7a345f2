# Keeps the message catalogues in step with the R code. Run it from the top of the repository, with
# GNU gettext installed:
#   Rscript tools/catalogue.R           # updates po/ and inst/po/; then translate what it lists
#   Rscript tools/catalogue.R --check   # changes nothing, and fails if they are out of date
# Either way it fails while a message has no translation.

# Updates the template, the translations and their compiled forms in a package's folder.
update_catalogues <- function(folder) {
  tools::update_pkg_po(
    folder,
    bugs = "", mergeOpts = "--quiet --no-fuzzy-matching --no-wrap --backup=none"
  )
  # R also makes a catalogue that only curls the quotation marks of the English.
  unlink(file.path(folder, "inst/po/en@quot"), recursive = TRUE)
  for (po in Sys.glob(file.path(folder, "po/*.po"))) {
    system2("msgattrib", c("--no-obsolete", "--no-wrap", "-o", shQuote(po), shQuote(po)))
  }
}

# The messages in each catalogue, without the header, which has dates and a version in it.
read_catalogues <- function(folder) {
  paths <- list.files(folder, "[.](pot|po|mo)$", recursive = TRUE)
  lapply(stats::setNames(file.path(folder, paths), paths), function(path) {
    lines <- if (endsWith(path, ".mo")) {
      system2("msgunfmt", shQuote(path), stdout = TRUE)
    } else {
      readLines(path)
    }
    lines[-seq_len(match("", lines))]
  })
}

is_up_to_date <- function() {
  copy <- tempfile()
  dir.create(copy)
  file.copy(c("DESCRIPTION", "R", "po", "inst"), copy, recursive = TRUE)
  before <- read_catalogues(copy)
  update_catalogues(copy)
  identical(before, read_catalogues(copy))
}

if (!"--check" %in% commandArgs(trailingOnly = TRUE)) {
  update_catalogues(".")
} else if (!is_up_to_date()) {
  stop("The message catalogues are out of date: run Rscript tools/catalogue.R.", call. = FALSE)
}

for (po in Sys.glob("po/*.po")) {
  faults <- tools::checkPoFile(po, strictPlural = TRUE)
  print(faults)
  unfinished <- unlist(lapply(c("--untranslated", "--only-fuzzy"), function(which) {
    system2("msgattrib", c(which, "--no-wrap", shQuote(po)), stdout = TRUE)
  }))
  writeLines(grep("^msgid \".+\"$", unfinished, value = TRUE))
  if (nrow(faults) + length(unfinished) > 0) {
    stop("Translate or correct these messages in ", po, ".", call. = FALSE)
  }
}
