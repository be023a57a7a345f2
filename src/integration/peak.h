// Finds the peak of an integrand in one variable, however far away and however narrow. Quadrature
// needs it only to a fraction of its width, so this takes a handful of values from a good guess.
#ifndef YUDO_INTEGRATION_PEAK_H
#define YUDO_INTEGRATION_PEAK_H

#include "integration/estimate.h"

namespace yudo::integration {

struct Summit {
  Peak peak;
  // The integrand there. It is unknown if the peak is narrower than the spacing of doubles.
  Estimate value;
};

// The peak of the integrand times dx/du in the range's Chart. Where there is none, because that
// keeps rising or levels off, the result is the guess.
Summit find_peak(const LogFunction& f, const Range& range, Peak guess);

}  // namespace yudo::integration

#endif
