#' @rdname plot.yudo_integral
#' @export
plot.yudo_normalized <- function(x, parm = NULL, xlim = NULL, main = NULL, xlab = NULL, ...) {
  style <- plot_style(xlim = xlim, main = main, xlab = xlab, ...)
  page <- posterior_page(x, parm, style$xlim)
  draw_picture(page, style)
  invisible(page$curves)
}

# `xlim` is the range of the first parameter.
posterior_page <- function(x, parm, xlim) {
  x$integral <- check_integrand_unchanged(x$integral)
  x <- reparameterise(x, parm)
  if (length(parm) == 0) parm <- utils::head(x$over, 6)
  parm <- vapply(parm, check_choice, "", "parm", x$over)
  medians <- as.vector(quantile(x, 0.5))
  logs <- lapply(parm, function(name) {
    posterior_curves(x, match(name, x$over), if (name == parm[1]) xlim, medians)
  })
  # The legend takes more of a panel that has only part of the page.
  headroom <- if (length(parm) > 2) 1.9 else 1.45
  as_curves <- function(logs, name) data.frame(stats::setNames(logs[1], name), exp(logs[-1]))
  page <- new_page(Map(posterior_picture, logs, parm, headroom))
  c(page, list(curves = Map(as_curves, logs, parm)))
}

# The logs of the three curves. Those that are not densities are scaled to the posterior.
posterior_curves <- function(x, which, xlim, medians) {
  problem <- x$integral$problem
  body <- quantile(x, c(0.001, 0.1, 0.9, 0.999), x$over[which])
  if (is.null(xlim)) xlim <- posterior_window(problem, which, body)
  at <- sort(c(points_across(xlim), seq(body[2], body[3], length.out = 50)))
  at <- at[at >= xlim[1] & at <= xlim[2]]
  posterior <- without_poles(if (is.null(x$draws)) {
    cpp_log_marginal(problem, which, at) - x$integral$log_value
  } else {
    log(smoothed_draws(x$draws, which, at, (body[3] - body[2]) / 16))
  }, at)
  scaled <- function(logs, share = 1) {
    logs <- without_poles(logs, at)
    logs - max(logs, -1e300) + max(posterior) + log(share)
  }
  slice <- matrix(medians, length(medians), length(at))
  slice[which, ] <- at
  bare <- problem
  bare$joint_prior <- NULL
  if (!is.null(problem$priors)) bare$priors[which] <- list(NULL)
  sliced <- !is.null(problem$joint_prior) || !is.null(x$draws)
  likelihood <- if (sliced) cpp_log_integrand(bare, slice) else cpp_log_marginal(bare, which, at)

  own_prior <- problem$priors[[which]]
  prior <- if (!is.null(own_prior)) {
    without_poles(log_power_density(function(y) density(own_prior, y, log = TRUE), at,
      power = 1 / problem$prior_power[which]
    ), at)
  } else if (!is.null(problem$joint_prior)) {
    scaled(apply(slice, 2, log_joint_prior, spec = problem$joint_prior), 0.5)
  } else {
    scaled(numeric(length(at)), 0.1)
  }
  curves <- data.frame(at, prior, likelihood = scaled(likelihood), posterior)
  label <- if (is.null(problem$joint_prior)) gettext("prior (flat)") else gettext("prior (scaled)")
  structure(curves, prior_label = if (is.null(own_prior)) label else gettext("prior"))
}

# The body of the posterior, widened to take in the likelihood's peak and the prior's if they are
# not too far off.
posterior_window <- function(problem, which, body) {
  width <- body[3] - body[2]
  ends <- c(max(body[1], body[2] - 3 * width), min(body[4], body[3] + 3 * width))
  peaks <- raise(cpp_start(problem$model)[problem$index[which]], problem$power[which])
  own_prior <- problem$priors[[which]]
  if (!is.null(own_prior)) {
    peaks <- c(peaks, raise(quantile(own_prior, 0.5), 1 / problem$prior_power[which]))
  }
  peaks <- peaks[abs(peaks - mean(body[2:3])) < 6 * width]
  ends <- range(ends, peaks - width, peaks + width) + c(-0.3, 0.3) * width
  pmin(pmax(ends, problem$lower[which]), problem$upper[which])
}

posterior_picture <- function(logs, name, headroom) {
  tallest <- min(max(as.matrix(logs[-1])), max(logs$posterior) + log(1.1))
  height <- height_axis(tallest, gettext("Density"), headroom)
  heights <- exp(logs[-1] - height$shift)
  line <- function(curve, col, lty, label) {
    new_layer("line", curve, list(x = logs$at, y = heights[[curve]]), col, lty = lty, label = label)
  }
  layers <- c(
    band_layer("area", logs$at, 0, heights$posterior, plot_colours$density),
    line("posterior", plot_colours$density, 1, gettext("posterior")),
    line("likelihood", plot_colours$likelihood, 2, gettext("likelihood (scaled)")),
    line("prior", plot_colours$data, 3, attr(logs, "prior_label"))
  )
  main <- gettextf("Posterior of %s", name)
  new_picture(layers, new_axis(range(logs$at), name), height, main, height$note)
}
