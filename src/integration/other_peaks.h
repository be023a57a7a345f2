// A search along one variable at a time can pass beside a peak that lies off its lines.
#ifndef YUDO_INTEGRATION_OTHER_PEAKS_H
#define YUDO_INTEGRATION_OTHER_PEAKS_H

#include <vector>

#include "mle/climb.h"

namespace yudo::integration {

// The distinct maxima to which climbs from scattered starts lead, which are the same at every call.
// If there are several, each comes with a point on either flank, to set it off from the slope of
// another. If there is only the first, there are no points.
std::vector<Point> other_peaks(const LogLikelihood& likelihood, const Held& held,
                               const Climb& first);

}  // namespace yudo::integration

#endif
