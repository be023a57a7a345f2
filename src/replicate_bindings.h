// What the bindings that draw at random share.
#ifndef YUDO_REPLICATE_BINDINGS_H
#define YUDO_REPLICATE_BINDINGS_H

#include "bindings.h"
#include "inference/bootstrap.h"
#include "inference/transform.h"

namespace yudo {

// `plan` has `times`, `seed` and the function `report`. run() fills `width` values for each
// replicate. The result lists the `values`, and the replicates that `failed` with their `reasons`.
SEXP replicates_to_r(
    SEXP plan, std::size_t width,
    const std::function<ReplicateFailures(const BootstrapPlan&, Span<double>)>& run);

// A row that takes up a stretch of (0, 1) draws its place there from R's generator.
inline double quantile_residual(const Transform& row) {
  const auto [below, above] = row.is_point() ? row.from : row.at(R::runif(0, 1));
  return R::qnorm(std::min(below, above), 0, 1, below < above ? 1 : 0, 1);
}

}  // namespace yudo

#endif
