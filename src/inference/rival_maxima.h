// Of a mixture's local maxima one is near the truth, but in a small sample that need not be the
// highest, which may fit a narrow component to a few close values. So an interval must allow for
// each maximum that the data cannot tell from the fit.
#ifndef YUDO_INFERENCE_RIVAL_MAXIMA_H
#define YUDO_INFERENCE_RIVAL_MAXIMA_H

#include <vector>

#include "inference/region.h"

namespace yudo {

// The highest few maxima above the cutoff, other than the region's own, whose components are in
// order and within the limit on their spreads. One whose spreads are more even than the fit's need
// only be above `floor`, since a narrow component flatters the fit. Empty unless the likelihood is
// a mixture's.
std::vector<Optimum> rival_maxima(const Region& region, double floor);

}  // namespace yudo

#endif
