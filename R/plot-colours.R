# Okabe and Ito's colours, which stay distinct under each kind of colour blindness.
plot_colours <- list(
  density = "#0072B2", likelihood = "#D55E00", mark = "black", data = "grey25",
  bars = "grey85", guide = "grey50"
)

# Colours and line types for `count` curves in one panel. No two have the same colour.
series_style <- function(count) {
  colours <- c("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9")
  if (count > 6) colours <- c(colours, grDevices::hcl.colors(max(2, count - 6), "Dark 2"))
  list(col = colours[seq_len(count)], lty = rep_len(c(1, 2, 4, 5, 6, 3), count))
}

# From light to dark, in even steps of lightness.
height_colours <- function(count) grDevices::hcl.colors(count, "YlGnBu", rev = TRUE)

# A colour mixed with white. Not every device can draw a transparent one.
tint <- function(colour, strength = 0.2) {
  grDevices::rgb(t(1 - strength * (1 - grDevices::col2rgb(colour) / 255)))
}
