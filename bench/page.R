# docs/benchmarks.md and its chart, from the text of each section and a data frame of `ratios`: the
# `section`, `group`, `n`, `peer` and `ratio` of every timing that has a peer.

# The lines under each heading of a page, named by it.
read_sections <- function(path) {
  lines <- if (file.exists(path)) readLines(path, encoding = "UTF-8") else character()
  is_heading <- startsWith(lines, "## ")
  titles <- c("", substring(lines[is_heading], 4))[cumsum(is_heading) + 1]
  lapply(split(lines[!is_heading], titles[!is_heading]), function(text) {
    filled <- which(nzchar(text))
    text[min(filled):max(filled)]
  })
}

describe_machine <- function() {
  processor <- sub(".*: ", "", grep("^model name", readLines("/proc/cpuinfo"), value = TRUE))
  sprintf(
    "%s, %d cores; R %s; Rfast %s; yudo %s on its %s kernels.",
    processor[1], length(processor), getRversion(), packageVersion("Rfast"),
    packageVersion("yudo"), vector_path()
  )
}

in_order <- function(x) factor(x, unique(x), exclude = NULL)

two_digits <- function(x) three_digits(signif(x, 2))

summary_table <- function(ratios) {
  do.call(rbind, lapply(split(ratios, in_order(ratios$group)), function(group) {
    group <- group[order(group$n), ]
    by_size <- split(group$ratio, in_order(group$n))
    over_sizes <- function(f) paste(two_digits(vapply(by_size, f, 0)), collapse = " / ")
    sizes <- sub("e\\+0", "e", vapply(unique(group$n), format, "", scientific = -2))
    peers <- unique(group$peer)
    data.frame(
      job = group$group[1], peers = if (length(peers) > 3) "various" else toString(peers),
      n = if (anyNA(group$n)) "" else paste(sizes, collapse = " / "),
      `geometric mean` = over_sizes(geometric_mean), worst = over_sizes(min),
      losses = paste(sum(group$ratio < 1), "of", nrow(group)), check.names = FALSE
    )
  }))
}

draw_chart <- function(ratios, path) {
  labels <- paste0(ratios$group, ifelse(is.na(ratios$n), "", paste(", n =", with_commas(ratios$n))))
  places <- order(in_order(ratios$group), ratios$n)
  groups <- rev(split(ratios$ratio[places], in_order(labels[places])))
  png(path, width = 1100, height = 130 + 24 * length(groups), res = 110)
  on.exit(dev.off())
  par(mar = c(4, 17, 2, 1), las = 1, bty = "n", yaxs = "i")
  plot(
    range(ratios$ratio, 1), c(0.5, length(groups) + 0.5),
    type = "n", log = "x", axes = FALSE, ylab = "", xlab = "The peer's time over yudo's"
  )
  mtext("A dot for each timing; a bar at the geometric mean; losses in orange", line = 0.6)
  ticks <- 10^(-2:6)
  abline(v = ticks, col = ifelse(ticks == 1, "black", "grey88"))
  axis(1, ticks, three_digits(ticks), lwd = 0)
  axis(2, seq_along(groups), names(groups), lwd = 0, cex.axis = 0.85)
  for (i in seq_along(groups)) {
    x <- groups[[i]]
    spread <- (seq_along(x) * 0.618) %% 1 - 0.5
    colour <- adjustcolor(ifelse(x < 1, "#D55E00", "#0072B2"), 0.6)
    points(x, i + 0.5 * spread, pch = 16, cex = 0.7, col = colour)
    segments(geometric_mean(x), i - 0.4, y1 = i + 0.4, lwd = 3)
  }
}

write_page <- function(sections, ratios, folder) {
  overview <- if (nrow(ratios) > 0) {
    draw_chart(ratios, file.path(folder, "benchmarks.png"))
    c(
      utils::capture.output(print_table(summary_table(ratios))),
      "![Every ratio that the summary counts](benchmarks.png)", ""
    )
  }
  with_heading <- function(title, text) c(paste("##", title), "", text, "")
  lines <- c(
    "# Benchmarks", "",
    "Each figure in this summary is the peer's time over yudo's, on one thread, so that above 1",
    "yudo is faster. `Rscript bench/run.R` writes the page. [Performance](performance.md) gives",
    "the method, and explains the losses.", "",
    describe_machine(), "", overview,
    unlist(Map(with_heading, names(sections), sections))
  )
  writeLines(utils::head(lines, -1), file.path(folder, "benchmarks.md"), useBytes = TRUE)
}
