// A search along one variable at a time can pass beside a peak that lies off its lines.
#ifndef YUDO_INTEGRATION_OTHER_PEAKS_H
#define YUDO_INTEGRATION_OTHER_PEAKS_H

#include <vector>

#include "mle/climb.h"

namespace yudo::integration {

// The distinct maxima, other than the first, to which climbs from scattered starts lead. The starts
// are the same at every call.
std::vector<Point> other_peaks(const LogLikelihood& likelihood, const Held& held,
                               const Climb& first);

}  // namespace yudo::integration

#endif
