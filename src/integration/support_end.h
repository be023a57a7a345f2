// Where an integrand stops being a positive number although its range goes on: the end of a
// support that nobody declared, or a failure of the function.
#ifndef YUDO_INTEGRATION_SUPPORT_END_H
#define YUDO_INTEGRATION_SUPPORT_END_H

#include "integration/range_link.h"

namespace yudo::integration {

// The integrand is positive at `inside`, and zero or unknown at `outside`.
struct EndBracket {
  Side side;
  double inside, outside;
};

struct SupportEnd {
  double x;       // where the range may be cut
  Estimate lost;  // the area that may be lost by cutting there
};

// Stops early at a point whose height in the link is below `negligible`.
SupportEnd locate_end(const LogFunction& f, const RangeLink& link, EndBracket bracket,
                      double negligible);

}  // namespace yudo::integration

#endif
