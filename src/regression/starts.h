// Where the searches of a regression's likelihood start.
#ifndef YUDO_REGRESSION_STARTS_H
#define YUDO_REGRESSION_STARTS_H

#include <vector>

#include "regression/regression_likelihood.h"

namespace yudo {

// At least one, with no coefficient fixed.
std::vector<Point> regression_starts(const RegressionLikelihood& likelihood);

}  // namespace yudo

#endif
