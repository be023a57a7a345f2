// The quantiles of a distribution whose functions are slow to call, so all are searched for
// together.
#ifndef YUDO_FAMILIES_FROM_TAIL_H
#define YUDO_FAMILIES_FROM_TAIL_H

#include <vector>

#include "families/from_density.h"

namespace yudo {

// The quantiles at which a tail has the probabilities 0 < p < 1. The cdf may jump, and a quantile
// that it never reaches is Inf. NaN if the tail cannot be computed near the quantile.
// `density`, if there is one, serves for Newton's method. `starts` is empty, or has a first guess
// at each, which may be NaN.
std::vector<double> quantiles_from_tail(const LogCurve& log_tail, const LogCurve& density,
                                        const Support& support, Tail tail, Doubles p,
                                        Doubles starts = {});

}  // namespace yudo

#endif
