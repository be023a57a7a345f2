#' Explore a likelihood with sliders
#'
#' A Shiny page with the two panels of [plot_contrast()], and a slider for each free parameter.
#' Moving one moves the density over the data and the dot on the likelihood. The page states the
#' number that the two share and both totals, and lets you choose the parameters that the likelihood
#' is drawn and integrated over.
#'
#' @param L A [likelihood()] or a fit, of a family of one variable.
#' @param ... Starting values of the sliders by name, one number each. The names choose the
#'   parameterisation, such as `var` for `sd`. By default the sliders start at the maximum.
#' @return A Shiny app. Printing it opens the page, and [shiny::runApp()] has more options.
#' @examplesIf interactive() && requireNamespace("shiny", quietly = TRUE)
#' explore_likelihood(likelihood(ten_heights, "normal"), mean = 170, var = 25)
#' @family plots
#' @export
explore_likelihood <- function(L, ...) {
  model <- reparameterise(check_likelihood(L), ...names())
  if (!requireNamespace("shiny", quietly = TRUE)) {
    abort_input("explore_likelihood() needs the shiny package. Run install.packages(\"shiny\").")
  }
  if (length(free_index(model)) == 0) {
    abort_input("Every parameter is fixed, so there is nothing to move.")
  }
  values <- list(...)
  if (length(values) > 0) match_free(names(values), model, "`...`", every = FALSE, distinct = TRUE)
  start <- contrast_case(L, NULL, values, NULL, NULL, approach_limit = FALSE)
  sliders <- parameter_sliders(start)
  # Moving an end of the support can make a slice 0 throughout, but never the contours.
  if (isTRUE(model_spec(model)$moving_support) && nrow(sliders) == 2) start$over <- sliders$name
  shiny::shinyApp(explorer_page(start, sliders), explorer_server(start, sliders))
}

at_overall_maximum <- function(case) {
  free <- names(case$point)[free_index(case$model)]
  case$point <- at_maximum(replace(case, "over", list(free)))$point
  case
}

# A row for each free parameter: its `name`, its input's `id`, and the slider's `min`, `max` and
# `step`, which are round numbers inside the parameter's range.
parameter_sliders <- function(start) {
  names <- names(start$point)[free_index(start$model)]
  best <- at_overall_maximum(start)
  limits <- vapply(names, function(name) {
    plotted <- plotted_likelihood(case_slice(replace(best, "over", name)), name)
    ends <- contrast_ranges(plotted, start$point[name], depth = 5.5)[[1]]
    step <- 10^floor(log10(diff(ends) / 50))
    first <- max(floor(ends[1] / step), floor(plotted$lower / step) + !plotted$closed)
    last <- min(ceiling(ends[2] / step), ceiling(plotted$upper / step) - !plotted$closed)
    c(min = first * step, max = last * step, step = step)
  }, numeric(3))
  ids <- make.unique(c("over", "contrast", "totals", gsub("[^A-Za-z0-9]", "_", names)), "_")[-(1:3)]
  data.frame(name = names, id = ids, t(limits))
}

# The sets of parameters that the likelihood can be drawn over: each alone, and then each pair.
explorer_views <- function(sliders) {
  pairs <- if (nrow(sliders) %in% 2:3) utils::combn(sliders$name, 2, simplify = FALSE)
  views <- c(as.list(sliders$name), pairs)
  stats::setNames(views, vapply(views, toString, ""))
}

explorer_page <- function(start, sliders) {
  inputs <- lapply(seq_len(nrow(sliders)), function(k) {
    row <- sliders[k, ]
    value <- min(row$max, max(row$min, row$step * round(start$point[[row$name]] / row$step)))
    shiny::sliderInput(row$id, row$name, row$min, row$max, value, row$step, ticks = FALSE, sep = "")
  })
  views <- names(explorer_views(sliders))
  if (length(views) > 1) {
    label <- gettext("Draw the likelihood over")
    inputs <- c(inputs, list(shiny::radioButtons("over", label, views, toString(start$over))))
  }
  shiny::fluidPage(
    shiny::titlePanel(gettext("Density and likelihood")),
    shiny::sidebarLayout(
      shiny::sidebarPanel(inputs, width = 3),
      shiny::mainPanel(
        shiny::plotOutput("contrast", height = "480px"),
        shiny::tags$div(
          shiny::textOutput("totals"), style = "white-space: pre-line; font-size: 140%"
        ),
        width = 9
      )
    )
  )
}

explorer_server <- function(start, sliders) {
  views <- explorer_views(sliders)
  # The axes stay as they are at the maximum, so that it is the curves that move.
  best <- replace(at_overall_maximum(start), "over", start$over[1])
  still <- new_contrast(best, NULL, list(NULL), allow_map = FALSE)
  function(input, output, session) {
    contrast <- shiny::reactive({
      case <- start
      for (k in seq_len(nrow(sliders))) {
        value <- input[[sliders$id[k]]]
        if (!is.null(value)) case$point[[sliders$name[k]]] <- value
      }
      if (isTRUE(input$over %in% names(views))) case$over <- views[[input$over]]
      ranges <- sliders[match(case$over, sliders$name), ]
      tryCatch(
        moved_contrast(case, still, Map(c, ranges$min, ranges$max)),
        yudo_error = function(e) shiny::validate(why_not_drawn(case, e))
      )
    })
    statements <- shiny::reactive(paste(contrast_statements(contrast()), collapse = "\n"))
    output$totals <- shiny::renderText(statements())
    output$contrast <- shiny::renderPlot(
      draw_picture(contrast_page(contrast())), res = 96, alt = statements
    )
  }
}

why_not_drawn <- function(case, error) {
  free <- as.list(case$point[free_index(case$model)])
  log_value <- tryCatch(likelihood_at(case$model, free, log = TRUE), yudo_error = function(e) NA)
  if (!identical(log_value, -Inf)) return(conditionMessage(error))
  gettext("The data are impossible with these values, so the likelihood is 0.")
}

# The contrast on the axes of `still`. A vertical axis grows only if a curve would leave it.
moved_contrast <- function(case, still, ranges) {
  contrast <- new_contrast(case, still$density$x$limits, ranges, allow_map = FALSE)
  true_heights <- identical(c(contrast$likelihood$y$shift, still$likelihood$y$shift), c(0, 0))
  for (name in c("density", if (true_heights) "likelihood")) {
    panel <- contrast[[name]]
    room <- if (name == "density") 1.3 else 1
    panel$y$limits[2] <- max(panel$y$limits[2], room * still[[name]]$y$limits[2])
    if (!is.null(panel$layers$value)) panel$layers$value$data$y <- axis_value(panel$y, 0.9)
    contrast[[name]] <- panel
  }
  contrast
}
