heights <- likelihood(ten_heights, "normal")
coin <- likelihood(5, "binomial", size = 10)
fit <- mle_gamma(precip)

# The arguments of one plot of each kind.
every_plot <- list(
  density = list(distribution("normal", mean = 0, sd = 1)),
  masses = list(distribution("poisson", lambda = 3)),
  curve = list(heights, var = 25),
  contour = list(heights),
  slice = list(likelihood(Nile, "gev")),
  integral = list(integrate_likelihood(coin)),
  sum = list(integrate_density(distribution("binomial", prob = 0.5, size = 10))),
  posterior = list(normalize_likelihood(coin)),
  fit = list(fit, type = c("density", "cdf", "qq", "pp")),
  qq = list(fit, type = "qq"),
  profile = list(profile(fit, points = 11)),
  region = list(confidence_region(fit, points = 11)),
  boot = list(mle_boot(fit, 50, seed = 1)),
  mvnormal = list(mle_mvnormal(cars)),
  surface = list(heights, type = "surface")
)

# The lines of an uncompressed PDF of what `code` draws, without its dates.
as_pdf <- function(code, ...) {
  file <- withr::local_tempfile(fileext = ".pdf")
  withr::with_pdf(file, code, compress = FALSE, useKerning = FALSE, ...)
  grep("Date", readLines(file, encoding = "latin1"), value = TRUE, invert = TRUE)
}

# The size in points of each piece of upright text in such a PDF.
type_sizes <- function(pdf) {
  as.double(sub(".* Tf ([0-9.]+) .*", "\\1", grep(" Tf [0-9.]+ 0.00 0.00 ", pdf, value = TRUE)))
}

test_that("every plot takes colours, line widths and titles", {
  for (name in names(every_plot)) {
    style <- list(col = "#FF0000", lwd = 8, main = "MAIN", sub = "SUB", xlab = "XL", ylab = "YL")
    pdf <- as_pdf(do.call(plot, c(every_plot[[name]], style)))
    for (text in c("(MAIN", "(SUB", "(XL", "(YL", "6.00 w")) {
      expect_true(any(grepl(text, pdf, fixed = TRUE)), label = paste(name, text))
    }
    expect_match(pdf, "^1.000 0.[0-9]+ 0.[0-9]+ (SCN|scn)", all = FALSE, label = name)
    expect_false(any(grepl("^0.000 0.447 0.698", pdf)), label = name)
  }
})

test_that("every plot takes limits, and follows par(cex)", {
  for (name in names(every_plot)) {
    draw <- function(...) do.call(plot, c(every_plot[[name]], list(...)))
    plain <- as_pdf(draw())
    large <- as_pdf({
      graphics::par(cex = 1.3)
      draw()
    })
    expect_gt(stats::median(type_sizes(large)), stats::median(type_sizes(plain)), label = name)
    limits <- if (name == "slice") c(800, 900) else c(0.25, 5)
    expect_false(identical(plain, as_pdf(draw(xlim = limits))), label = name)
    expect_false(identical(plain, as_pdf(draw(ylim = limits))), label = name)
  }
})

test_that("at 16:9 and 24 points, no text is smaller than half of that", {
  for (name in names(every_plot)) {
    pdf <- as_pdf(do.call(plot, every_plot[[name]]), width = 13.33, height = 7.5, pointsize = 24)
    # An exponent is smaller by design.
    expect_gte(min(type_sizes(pdf[!grepl("\\([-0-9]+\\) Tj", pdf)])), 12, label = name)
  }
})

test_that("a surface and a key take zlab, and a surface zlim", {
  expect_identical(drawn(plot(heights, zlab = "L"))$key$title, "L")
  surface <- drawn(plot(heights, type = "surface", log = TRUE, zlab = "l", zlim = c(-40, -29)))
  expect_identical(surface$z[c("limits", "title")], list(limits = c(-40, -29), title = "l"))
})

test_that("with several panels, titles and limits go to those that show the same quantity", {
  panels <- drawn(plot(fit, xlab = "Rain", xlim = c(0, 99), ylab = letters[1:4]))
  expect_identical(panels$cdf$x[c("limits", "title")], list(limits = c(0, 99), title = "Rain"))
  expect_identical(panels$pp$x$title, "Fitted probability")
  expect_identical(panels$qq$y$title, "c")
})

test_that("an argument that would have no effect is refused", {
  withr::local_pdf(NULL)
  refused(plot(coin, zlab = "z"), "no effect")
  refused(plot(heights, zlim = 0:1), "no effect")
  refused(plot(heights, view = c(10, 10)), "no effect")
  refused(plot(heights, type = "surface", level = 0.9), "no effect")
  refused(plot(heights, over = "mean", level = 0.9, profile = FALSE), "slice")
  refused(plot(heights, mean = c(160, 180), xlim = c(170, 175)), "no effect")
  refused(plot(fit, periods = c(2, 10)), "no effect")
  refused(plot(fit, type = "cdf", level = 0.9), "no effect")
  refused(plot(distribution(fit), colour = 2), "no argument `colour`")
  refused(plot(fit, lwd = -1), "positive")
  refused(plot(fit, ylab = c("a", "b")), "each panel")
})

test_that("a point added to a likelihood lands on its curve", {
  withr::local_pdf(NULL)
  picture <- plot(heights, var = 25)
  curve <- layer_of(picture, "likelihood")
  expect_equal(curve$y / heights(mean = curve$x, var = 25), rep(1, nrow(curve)))
  expect_equal(graphics::par("usr") / c(picture$x$limits, 1, picture$y$limits[2]), c(1, 1, 0, 1))
})

test_that("an added point lands where the plot's own mark is, whatever the margins were", {
  # A mark is a circle, whose path starts at its left edge.
  same_circle <- function(code) {
    pdf <- as_pdf({
      at <- code
      graphics::points(at[[1]], at[[2]], pch = 21, cex = 1.5 * at[[3]])
    })
    starts <- pdf[grep(" c$", pdf) - 1]
    starts <- starts[endsWith(starts, " m")]
    expect_identical(starts[length(starts)], starts[length(starts) - 1])
  }
  same_circle(c(plot(heights)$maximum$at, 1))
  same_circle(c(layer_of(plot(profile(fit))$rate, "maximum"), 1))
  same_circle({
    surface <- plot(heights, mean = c(165, 185), var = c(1, 60), type = "surface")
    top <- heights(mean = 173.3, var = 22.41)
    c(grDevices::trans3d(173.3, 22.41, top, surface$projection), 1)
  })
})

test_that("two running totals stand side by side, each in its own units", {
  withr::local_pdf(NULL)
  graphics::par(mfrow = c(1, 2))
  do.call(plot, every_plot$sum)
  expect_identical(graphics::par("mfg"), c(1L, 1L, 1L, 2L))
  expect_lt(graphics::grconvertX(10, to = "ndc"), 0.5)
  plot(integrate_likelihood(likelihood(heights, fixed = list(var = 25))))
  expect_gt(graphics::grconvertX(173, to = "ndc"), 0.5)
  expect_equal(log(graphics::par("usr")[4] / 1.35), -28.38868055724598)
})

test_that("a logarithmic axis says so, and five of ten is titled so", {
  expect_match(as_pdf(plot(distribution(fit), log = "x")), "log scale", all = FALSE)
  expect_identical(drawn(plot(coin))$notes, "5 successes in 10 trials")
})

test_that("a parameter is shown under the name that was typed", {
  expect_match(drawn(plot(heights, var = 25))$notes, "var = 25", all = FALSE)
  expect_identical(drawn(plot(heights, var = c(5, 50)))$x$title, "var")
  expect_identical(drawn(plot(likelihood(fit), over = c("mean", "shape")))$x$title, "mean")
})

test_that("every ggplot takes the style, and logarithmic scales, in silence", {
  skip_on_cran()
  skip_if_not_installed("ggplot2")
  withr::local_pdf(NULL)
  for (name in setdiff(names(every_plot), "surface")) {
    gg <- do.call(ggplot2::autoplot, c(every_plot[[name]], lwd = 5, main = "MAIN"))
    expect_identical(gg$labels$title, "MAIN")
    logged <- suppressMessages(gg + ggplot2::scale_x_log10() + ggplot2::scale_y_log10())
    expect_silent(ggplot2::ggplotGrob(logged))
    widths <- unlist(lapply(ggplot2::ggplot_build(gg)$data, `[[`, "linewidth"))
    expect_true(2 %in% widths, label = name)
  }
})

test_that("a layer added to a ggplot is in the units of the data, on each facet's own axes", {
  skip_if_not_installed("ggplot2")
  value <- heights(mean = 170, var = 25)
  built <- ggplot2::ggplot_build(ggplot2::autoplot(heights, var = 25))
  curve <- built$data[[2]]
  expect_equal(stats::approx(curve$x, curve$y, 170)$y / value, 1, tolerance = 1e-3)
  gg <- ggplot2::autoplot(fit, type = c("cdf", "pp"), log = "x") +
    ggplot2::annotate("point", x = 10, y = 0.5)
  built <- ggplot2::ggplot_build(gg)
  expect_equal(built$data[[length(built$data)]]$x, c(1, 10))
  expect_equal(built$layout$panel_params[[2]]$x.range, c(-0.04, 1.04))
})

test_that("a long note with no spaces is broken in the middle", {
  skip_if_not(capabilities("cairo") && l10n_info()[["UTF-8"]])
  withr::local_cairo_pdf(withr::local_tempfile())
  graphics::plot.new()
  expect_identical(wrap_notes(strrep("\u5c24", 40), 1), rep(strrep("\u5c24", 20), 2))
})

test_that("the pictures of a fit show a fixed parameter as it was typed", {
  known <- mle_normal(ten_heights, fixed = list(var = 25))
  expect_identical(drawn(plot(known, type = "cdf"))$main, "normal(mean = 173.3, var = 25)")
  expect_match(drawn(plot(profile(known)))$mean$notes, "fixed: var = 25", all = FALSE)
})

test_that("a blank part of the contours is explained", {
  expect_match(drawn(plot(likelihood(c(2, 5, 9), "uniform")))$notes, "blank", all = FALSE)
  expect_identical(drawn(plot(heights))$notes, "10 observations")
})

test_that("a power of ten does not squeeze the title of a short axis", {
  area <- integrate_likelihood(likelihood(heights, fixed = list(var = 25)))
  pdf <- as_pdf(plot(area), width = 13.33, height = 7.5, pointsize = 24)
  title <- grep("(Running integral)", pdf, fixed = TRUE, value = TRUE)
  expect_gte(as.double(sub(".* Tf 0.00 ([0-9.]+) .*", "\\1", title)), 16)
  expect_match(pdf, "(-13)", fixed = TRUE, all = FALSE)
})

test_that("a ggplot's lines and dots grow with its type, and a narrow strip is wrapped", {
  skip_if_not_installed("ggplot2")
  gg <- ggplot2::autoplot(plot_contrast(coin, plot = FALSE))
  sizes <- function(gg, name) unlist(lapply(ggplot2::ggplot_build(gg)$data, `[[`, name))
  large <- gg + ggplot2::theme_minimal(28)
  for (name in c("size", "linewidth")) expect_equal(sizes(large, name), 2 * sizes(gg, name))
  strip <- gg$facet$params$labeller(data.frame(panel = "likelihood"))[[1]][[1]]
  expect_match(strip, "0.0909")
  expect_lte(max(nchar(strsplit(strip, "\n")[[1]])), 18)
})
