// The integral of a positive function of a distance, whose tail may fall as a power or not at all.
#ifndef YUDO_FAMILIES_OUTWARD_INTEGRAL_H
#define YUDO_FAMILIES_OUTWARD_INTEGRAL_H

#include "families/from_density.h"

namespace yudo {

struct OutwardRange {
  double length;   // the distances run from 0 to this, which may be infinite
  double typical;  // a distance at which the function has weight
  // In an infinite range the function falls as distance^-(1 + decay), if this is finite.
  double decay = kNaN;
  double farthest = kLargest;  // the function cannot be evaluated past this
  double noise = 0;            // the relative error of its values
};

// In logs, as the function is, and good to about 12 digits. It is infinite if the integral
// diverges, and NaN if it cannot be found to 8 digits.
double log_outward_integral(const LogCurve& log_function, const OutwardRange& range);

}  // namespace yudo

#endif
