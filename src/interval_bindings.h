// What the bindings that give intervals share.
#ifndef YUDO_INTERVAL_BINDINGS_H
#define YUDO_INTERVAL_BINDINGS_H

#include <vector>

#include "bindings.h"
#include "inference/confidence.h"

namespace yudo {

// The result of R's check_confidence().
Confidence read_confidence(SEXP confidence);

// The intervals of a fit, as R holds it.
struct FittedIntervals {
  FittedIntervals(SEXP fit, SEXP confidence);

  Model model;
  Intervals intervals;
};

// A list of `lower`, `upper` and `method`, with an entry in each for every interval.
SEXP limits_to_r(const std::vector<Limits>& intervals);

}  // namespace yudo

#endif
