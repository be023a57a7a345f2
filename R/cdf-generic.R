# The distributional package has a generic cdf() too, which posterior exports again. Whichever
# package is attached last, its cdf() must work on the others' objects. So each of yudo's methods is
# registered for both generics, and yudo's generic hands their objects on.

#' @rdname distribution
#' @rawNamespace S3method(distributional::cdf, yudo_comparison)
#' @rawNamespace S3method(distributional::cdf, yudo_distribution)
#' @rawNamespace S3method(distributional::cdf, yudo_fit)
#' @rawNamespace S3method(distributional::cdf, yudo_mvnormal)
#' @rawNamespace S3method(distributional::cdf, yudo_normalized)
#' @export
cdf <- function(x, ...) UseMethod("cdf")

# Under the name cdf.distribution(), their generic would find this function again, without end.
#' @rawNamespace S3method(cdf, dist_default, distributional_cdf)
#' @rawNamespace S3method(cdf, distribution, distributional_cdf)
#' @rawNamespace S3method(cdf, rvar, distributional_cdf)
distributional_cdf <- function(x, ...) {
  ignored <- intersect(...names(), c("lower.tail", "log.p"))
  if (length(ignored) > 0) {
    abort_input("`", ignored[1], "` works only on yudo's own distributions.")
  }
  distributional::cdf(x, ...)
}
