// A likelihood with no exact derivatives can mislead Newton's method: rounding error looks like
// curvature, and strong correlation like none. So the end of each search is examined again.
#ifndef YUDO_MLE_CONFIRM_H
#define YUDO_MLE_CONFIRM_H

#include "mle/newton.h"
#include "mle/optimum.h"

namespace yudo {

// `rough` is what `newton`, which began at the origin of its coordinates, appeared to show. A
// maximum at which the information is singular has no standard errors.
Optimum confirm(const LogLikelihood& likelihood, const Fixed& fixed, const NewtonResult& newton,
                Optimum rough);

}  // namespace yudo

#endif
