local_japanese <- function(frame = parent.frame()) {
  skip_if_not(l10n_info()[["UTF-8"]])
  withr::local_envvar(LANGUAGE = "ja", .local_envir = frame)
  # Translations are cached, so the cache is emptied at each change of language.
  bindtextdomain(NULL)
  withr::defer(bindtextdomain(NULL), frame, priority = "last")
  english <- "invalid argument"
  skip_if(gettext(english, domain = "R") == english, "R does not translate in this locale")
}

expect_prints <- function(x, text) expect_match(capture.output(print(x)), text, all = FALSE)

# Every string that a plot puts on the device.
drawn_text <- function(code) {
  grDevices::cairo_pdf(withr::local_tempfile())
  on.exit(grDevices::dev.off(), add = TRUE, after = FALSE)
  grDevices::dev.control("enable")
  force(code)
  arguments <- lapply(grDevices::recordPlot()[[1]], function(entry) as.list(entry[[2]])[-1])
  unlist(lapply(unlist(arguments, recursive = FALSE), function(x) {
    if (is.character(x) || is.language(x)) as.character(x)
  }))
}

test_that("the lesson's printouts are in Japanese", {
  local_japanese()
  L <- likelihood(ten_heights, "normal")
  d <- distribution("normal", mean = 170, var = 25)
  expect_prints(d, "確率分布")
  expect_prints(L, "正規分布モデルの尤度関数")
  expect_prints(mle_fit(L), "最尤推定")
  expect_prints(mle_binomial(5, size = 10), "10回中5回成功")
  expect_prints(integrate_density(d, n = 10), "同時確率密度関数の積分: 1$")
  expect_prints(integrate_likelihood(L), "尤度の積分")
  expect_prints(sampling_distribution(d, 10, 20, seed = 1), "最尤推定量の標本分布")
  expect_prints(plot_tests(L, list(mean = 170), plot = FALSE), "尤度比検定")
})

test_that("the lesson's plots are in Japanese", {
  skip_if_not(capabilities("cairo"))
  local_japanese()
  L <- likelihood(ten_heights, "normal")
  five <- likelihood(5, "binomial", size = 10)
  plots <- alist(
    plot_contrast(L), plot_contrast(five), plot(L), plot(L, type = "surface"), plot(five),
    plot(integrate_likelihood(five)), plot_likelihoods(five), plot_tests(five, list(prob = 0.3)),
    plot(mle_gumbel(Nile), type = "return_level")
  )
  for (call in plots) {
    text <- drawn_text(eval(call))
    expect_match(text, "尤度", all = FALSE, label = deparse(call))
    expect_false(any(grepl("[Ll]ikelihood|[Dd]ensity|total|model", text)), label = deparse(call))
  }
})

test_that("a user's own name is not translated, and nor are the names in results", {
  local_japanese()
  family <- custom_family("prior", function(x, m) dnorm(x, m), start = c(m = 0))
  expect_prints(likelihood(1:3, family), "^prior")
  table <- summary(mle_normal(ten_heights))$coefficients
  expect_identical(colnames(table), c("Estimate", "Std. error"))
})

test_that("without a Japanese font, the Japanese lesson draws its figures in English", {
  skip_if_not_installed("knitr")
  local_japanese()
  lines <- vignette_sources()[["likelihood-is-not-a-density-ja"]]
  setup <- lines[grep("^has_font", lines):match("```", lines)]
  withr::defer(knitr::knit_hooks$restore())
  title <- "plot_likelihoods(likelihood(3, 'poisson'), plot = FALSE)$main"
  chunks <- c("```{r}", setup, "```{r, fig.alt = 'a'}", title, "```", "```{r}", title, "```")
  no_fontconfig <- list2env(list(Sys.which = function(names) ""))
  output <- knitr::knit(text = chunks, quiet = TRUE, envir = no_fontconfig)
  expect_match(output, "Likelihoods compared.*尤度関数の比較")
})
