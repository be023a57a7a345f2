// A likelihood with no exact derivatives can mislead Newton's method: rounding error looks like
// curvature, and strong correlation like none. So the end of each climb is examined again.
#ifndef YUDO_MLE_CONFIRM_H
#define YUDO_MLE_CONFIRM_H

#include "mle/climb.h"
#include "mle/newton.h"

namespace yudo {

// `rough` is what `ascent`, which began at the origin of its coordinates, appeared to show.
Climb confirm(const LogLikelihood& likelihood, const Held& held, const Ascent& ascent, Climb rough);

}  // namespace yudo

#endif
