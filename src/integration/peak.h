// Finds the peak of an integrand in one variable, however far away and however narrow. Quadrature
// needs it only to a fraction of its width, so this takes a handful of values from a good guess.
// The method is bracketing with safeguarded parabolic steps (Brent 1973, chapter 5).
#ifndef YUDO_INTEGRATION_PEAK_H
#define YUDO_INTEGRATION_PEAK_H

#include "integration/estimate.h"

namespace yudo::integration {

struct Mode {
  Peak peak;
  // The integrand there. It is unknown if the peak is narrower than the spacing of doubles.
  Estimate value;
  bool is_too_narrow = false;
};

// The peak of the integrand times dx/du in the range's RangeLink. Where there is none, because that
// keeps rising or levels off, the result is the guess.
Mode find_peak(const LogFunction& f, const Range& range, Peak guess);

}  // namespace yudo::integration

#endif
