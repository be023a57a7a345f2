// A large regression starts from the fit of a subsample, so that few passes read all the data.
#ifndef YUDO_REGRESSION_SUBSAMPLE_H
#define YUDO_REGRESSION_SUBSAMPLE_H

#include <vector>

#include "regression/regression_likelihood.h"

namespace yudo {

// A start for each maximum of the subsample that may be the highest of all the rows, or none if the
// sample is not large. For chunks, the subsample is their coreset.
std::vector<Point> subsample_starts(const RegressionLikelihood& likelihood, const Fixed& fixed);

}  // namespace yudo

#endif
