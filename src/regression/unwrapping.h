// Angles whose mean direction goes round and round as the covariates change. Least squares cannot
// see such a trend until each angle has been moved by the right number of whole turns.
#ifndef YUDO_REGRESSION_UNWRAPPING_H
#define YUDO_REGRESSION_UNWRAPPING_H

#include <vector>

#include "regression/design.h"

namespace yudo {

// Moves each angle to within half a turn of the linear trend that fits them best. A steep enough
// trend fits any angles, so one of several turns must fit better than chance would let it.
void unwrap(const Predictor& direction, Doubles weights, std::vector<double>& angles);

}  // namespace yudo

#endif
