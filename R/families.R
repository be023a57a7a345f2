# A family's description (its "spec") is a list: `name`, `aliases`, `support`, `includes_ends`,
# `moving_support`, `discrete`, `sized`, and for each of its `parameters` the `lower` and `upper`
# ends of its range, whether those are `closed`, whether it is `regular`, its `second_spelling` and
# that one's `power`. Objects store a built-in family by name, and any other by its spec.

# The built-in specs, from the C++ registry, under each of their names.
registry <- new.env(parent = emptyenv())

register_families <- function(specs) {
  for (spec in specs) {
    for (name in c(spec$name, spec$aliases)) registry[[name]] <- spec
  }
  registry$mvnormal <- registry$mvnorm <- mvnormal_outline
  registry$.names <- setdiff(vapply(specs, `[[`, "", "name"), "point_mass")
}

# The multivariate normal has no spec. So whatever is not written for it stops here.
family_spec <- function(family) {
  if (!is.character(family)) return(family)
  if (family == "mvnormal") abort_multivariate()
  registry[[family]]
}

# What the user gave as a family, in the form that objects store.
check_family <- function(family) {
  if (missing(family)) abort_input("`family` is missing. See families().")
  if (inherits(family, "yudo_family")) return(family)
  if (!is_string(family) || !nzchar(family) || nchar(family) > 100) {
    abort_input(
      "`family` is ", describe_value(family), ", but must be one name from families(), or come ",
      "from custom_family().", if (is.numeric(family)) " Are the arguments in the wrong order?"
    )
  }
  spec <- registry[[family]]
  if (!is.list(spec)) spec <- registry[[chartr(" .-", "___", tolower(family))]]
  if (is.null(spec) || spec$name == "point_mass") {
    # "dgamma" is a function's name, and its root is the family's.
    abort_input(
      "There is no family ", describe_value(family), ". See families().",
      suggestion(sub("^d", "", family), setdiff(ls(registry), "point_mass"))
    )
  }
  spec$name
}

#' The built-in families
#'
#' Lists the families that [distribution()], [likelihood()] and [mle_fit()] know by name. Any
#' letter case works, and so do the `aliases`. [mle_family] gives each one's formula, and
#' [mle_mvnormal()] describes the one family of several variables.
#'
#' @return A data frame with a row for each family: `family`; `parameters`, in order, where
#'   `a | b` are two spellings of one parameter; `support`; `discrete`; `needs_size`, whether it
#'   takes a number of trials; and `aliases`.
#' @examples
#' families()
#' @family distributions
#' @export
families <- function() {
  rows <- lapply(mget(registry$.names, registry), function(spec) {
    second <- ifelse(nzchar(spec$second_spelling), paste(" |", spec$second_spelling), "")
    data.frame(
      family = spec$name,
      parameters = toString(paste0(spec$parameters, second)),
      support = describe_support(spec),
      discrete = spec$discrete,
      needs_size = spec$sized,
      aliases = toString(spec$aliases)
    )
  })
  mvnormal <- list("mvnormal", "mean, sigma", "rows of a matrix", FALSE, FALSE, "mvnorm")
  do.call(rbind, c(unname(rows), list(mvnormal)))
}

describe_support <- function(spec) {
  if (spec$discrete) return(if (spec$sized) "0, 1, ..., size" else "0, 1, ...")
  if (spec$moving_support) return("set by the parameters")
  describe_range(spec$support[1], spec$support[2], spec$includes_ends)
}
