// The confidence interval of a mean, a quantile, a probability or any other Quantity.
#ifndef YUDO_INFERENCE_QUANTITY_LIMITS_H
#define YUDO_INFERENCE_QUANTITY_LIMITS_H

#include "families/quantity.h"
#include "inference/confidence.h"

namespace yudo {

// `size` is NaN for a family that has none. Without `parameters`, the likelihood's are the
// family's. A limit is infinite where a mean may not exist, and NaN where nothing can be said.
Limits quantity_limits(const Intervals& intervals, const Quantity& quantity, const Family& family,
                       double at, double size, const FamilyParameters& parameters = {});

}  // namespace yudo

#endif
