all_documents <- function() c(help_pages(), vapply(vignette_sources(), paste, "", collapse = " "))

test_that("help pages and vignettes use the field's words", {
  documents <- gsub("\\s+", " ", all_documents())
  private <- "\\b(laws?|(re)?spellings?|held|twice the fall|climbs?|scouts?|roads?|lobes?)\\b"
  found <- regmatches(documents, gregexpr(private, documents, ignore.case = TRUE))
  expect_identical(unlist(found), character())
  for (term in c("parameterisation", "cumulative distribution function", "Fisher information")) {
    expect_true(any(grepl(term, help_pages(), fixed = TRUE)), label = term)
    expect_true(any(grepl(term, unlist(vignette_sources()), fixed = TRUE)), label = term)
  }
})

test_that("every vignette that a document points to exists", {
  documents <- all_documents()
  named <- unlist(regmatches(documents, gregexpr('(?<=vignette\\(")[^"]+', documents, perl = TRUE)))
  expect_setequal(named, names(vignette_sources()))
})

test_that("the first lesson runs the same code and shows the same formulas in both languages", {
  lessons <- vignette_sources()[paste0("likelihood-is-not-a-density", c("", "-ja"))]
  # A chunk with no code of its own takes it from the shared file.
  shared <- lapply(lessons, function(lines) {
    starts <- grep("^```\\{r", lines)
    empty <- lines[starts + 1] == "```"
    expect_match(lines[starts[!empty]], "include = FALSE")
    sub(", fig.alt = .*", "", lines[starts[empty]])
  })
  expect_gt(length(shared[[1]]), 20)
  expect_identical(shared[[2]], shared[[1]])
  formulas <- lapply(lessons, function(lines) {
    text <- paste(lines, collapse = " ")
    sub("[.]?[$][$]$", "", regmatches(text, gregexpr("[$][$][^$]+[$][$]", text))[[1]])
  })
  expect_gt(length(formulas[[1]]), 5)
  expect_identical(formulas[[2]], formulas[[1]])
})

test_that("the package's page has an example for a newcomer, and lists every other page", {
  pages <- help_pages()
  page <- pages[["yudo-package.Rd"]]
  expect_match(page, "mle_normal(ten_heights)", fixed = TRUE)
  for (name in setdiff(tools::file_path_sans_ext(names(pages)), "yudo-package")) {
    expect_match(page, paste0("\\\\link(\\[=|\\{)", name, "[]}]"), label = name)
  }
})
