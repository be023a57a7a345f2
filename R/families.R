# A family's description (its "spec") is a list: `name`, `aliases`, `support`, `includes_ends`,
# `moving_support`, `discrete`, `sized`, and for each of its `parameters` the `lower` and `upper`
# ends of its range, whether those are `closed`, whether it is `regular`, its second name
# (`second_spelling`) and the `power` of it that this names. Objects store a built-in family by
# name, and any other by its spec. A built-in one also has the `role` of src/families/family.h, and
# `circular` if its values are angles. Amounts that can be exactly 0 have `mass_at_zero`.
#
# A family with several parameterisations has a spec for each, which adds its own `key`, the keys of
# all the `parameterisations`, its `position` among them from 0, and the `other_names` that only the
# rest have. A wrapper of such a family has its base's `key` and `other_names`.

# The built-in specs, from the C++ registry, under each of their names.
registry <- new.env(parent = emptyenv())

register_families <- function(specs) {
  for (spec in specs) {
    all <- with_parameterisations(spec)
    list2env(all, registry)
    for (alias in spec$aliases) registry[[alias]] <- all[[1]]
  }
  registry$mvnormal <- registry$mvnorm <- mvnormal_outline
  by_role <- split(vapply(specs, `[[`, "", "name"), vapply(specs, `[[`, "", "role"))
  registry$.names <- c(by_role$candidate, by_role$`by name`)
  registry$.candidates <- by_role$candidate
  registry$.limits <- by_role$limit
}

# The spec of each parameterisation of a built-in family, under its key.
with_parameterisations <- function(spec) {
  others <- lapply(cpp_parameterisations(spec$name), function(own) {
    count <- length(own$parameters)
    utils::modifyList(spec, c(own, list(second_spelling = character(count), power = rep(1, count))))
  })
  all <- c(stats::setNames(list(spec), spec$name), others)
  if (length(all) == 1) return(all)
  names <- unlist(lapply(all, own_names), use.names = FALSE)
  Map(function(each, key, position) {
    c(each, list(
      key = key, parameterisations = names(all), position = position,
      other_names = setdiff(names, own_names(each))
    ))
  }, all, names(all), seq_along(all) - 1)
}

# The multivariate normal has no spec. So whatever is not written for it stops here.
family_spec <- function(family) {
  if (!is.character(family)) return(family)
  if (family == "mvnormal") abort_multivariate()
  registry[[family]]
}

# The reverse of family_spec().
stored_family <- function(spec) {
  if (inherits(spec, "yudo_family")) spec else if (is.null(spec$key)) spec$name else spec$key
}

family_remedy <- function(family) {
  if (is.numeric(family)) return(" Are the arguments in the wrong order?")
  if (is.character(family) && length(family) > 1) return(" To rank several, use mle_compare().")
  if (is.function(family) || inherits(family, "family")) {
    " Give the name in quotes, as in \"binomial\", and any link as `link`."
  }
}

# What the user gave as a family, in the form that objects store.
check_family <- function(family) {
  if (missing(family)) abort_input("`family` is missing. See families().")
  if (inherits(family, "yudo_family")) return(family)
  if (!is_string(family) || !nzchar(family) || nchar(family) > 100) {
    abort_input(
      "`family` is ", describe_value(family), ", but must be one name from families(), or come ",
      "from custom_family() or a wrapper such as hurdle_family().", family_remedy(family)
    )
  }
  spec <- registry[[family]]
  if (!is.list(spec)) {
    name <- chartr(" .-", "___", tolower(family))
    if (name %in% names(shifted_bases)) return(shifted_family(shifted_bases[[name]]))
    spec <- registry[[name]]
  }
  if (is.null(spec) || spec$name %in% registry$.limits) {
    # "dgamma" is a function's name, and its root is the family's.
    known <- setdiff(ls(registry, pattern = "^[a-z0-9_]+$"), registry$.limits)
    abort_input(
      "There is no family ", describe_value(family), ". See families().",
      suggestion(sub("^d", "", family), c(known, names(shifted_bases)))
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
#' @section Parameterisations:
#' A parameter may have a second name, such as `var` for the square of `sd`, or `scale` for the
#' reciprocal of `rate`. Some families also have a second set of parameters:
#'
#' | family | default | also | where |
#' | --- | --- | --- | --- |
#' | gamma | `shape`, `rate` | `shape`, `mean` | mean = shape / rate |
#' | beta | `shape1`, `shape2` | `mean`, `precision` | precision = shape1 + shape2 |
#' | beta_binomial | `shape1`, `shape2` | `mean`, `precision` | mean = shape1 / precision |
#' | geometric | `prob` | `mean` | mean = (1 - prob) / prob |
#' | negative_binomial | `size`, `mu` | `size`, `prob` | prob = size / (size + mu) |
#'
#' These names are accepted wherever a parameter is named. The names that specify a point or a set
#' of axes, together with those in `fixed`, must come from one parameterisation. [coef()], [vcov()],
#' [confint()] and [function_interval()] take names from both at once.
#'
#' By default, results are in the default parameterisation. The exception is a model that fixes a
#' parameter which only the other one has: its free parameters are the rest of that one. So a beta
#' fit with a fixed `mean` has the one coefficient `precision`, and `coef(fit, "shape1")` still
#' gives the first shape. A [distribution()] always has the default parameters.
#'
#' A likelihood has the same value in every parameterisation, but its integral does not: see
#' [integrate_likelihood()].
#'
#' @return A data frame with a row for each family: `family`; `parameters`, in order, where
#'   `a | b` are two names for one parameter; `support`; `discrete`; `needs_size`, whether it takes
#'   a number of trials; `aliases`; `also`, the parameters of any other parameterisation; and
#'   `main_parameter`, the one that the main formula of a [regression] drives, or "" if none.
#' @examples
#' families()
#'
#' fit <- mle_gamma(ten_heights)
#' coef(fit, c("shape", "mean"))
#' confint(fit, "mean")
#' @family distributions
#' @export
families <- function() {
  rows <- lapply(mget(registry$.names, registry), function(spec) {
    parameters <- describe_parameterisations(spec)
    data.frame(
      family = spec$name,
      parameters = parameters[1],
      support = describe_support(spec),
      discrete = spec$discrete,
      needs_size = spec$sized,
      aliases = toString(spec$aliases),
      also = paste(parameters[-1], collapse = "; "),
      main_parameter = spec$main_parameter
    )
  })
  mvnormal <- list("mvnormal", "mean, sigma", "rows of a matrix", FALSE, FALSE, "mvnorm", "", "")
  do.call(rbind, c(unname(rows), list(mvnormal)))
}

describe_support <- function(spec) {
  if (spec$sized) return("0, 1, ..., size")
  if (spec$discrete) {
    first <- max(spec$support[1], 0)
    return(toString(c(first, first + 1, if (spec$support[2] > first + 1) "...")))
  }
  if (isTRUE(spec$circular)) return("angles in radians")
  if (isTRUE(spec$mass_at_zero)) return(paste("0, and", describe_range(0, spec$support[2], FALSE)))
  if (spec$moving_support) return("set by the parameters")
  describe_range(spec$support[1], spec$support[2], spec$includes_ends)
}
