// Quantiles on the whole line, by Newton's method on the log of a tail.
#ifndef YUDO_FAMILIES_NEWTON_QUANTILE_H
#define YUDO_FAMILIES_NEWTON_QUANTILE_H

#include <functional>

#include "numerics/tail_root.h"

namespace yudo {

// A distribution at a point: the log of the target's tail, and the log density.
struct TailAndDensity {
  double log_tail, log_density;
};

// The point of `bracket` at which the tail is the target's. Where the log tail is concave, the
// steps from a start further out in it never overshoot. Any that leaves the bracket gives way to
// bisection.
double newton_quantile(const std::function<TailAndDensity(double)>& at, const Target& target,
                       double start, Interval bracket);

}  // namespace yudo

#endif
