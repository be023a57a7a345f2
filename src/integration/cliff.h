// Where an integrand stops being a positive number although its range goes on: the end of a
// support that nobody declared, or a failure of the function.
#ifndef YUDO_INTEGRATION_CLIFF_H
#define YUDO_INTEGRATION_CLIFF_H

#include "integration/chart.h"

namespace yudo::integration {

// The integrand is positive at `inside`, and zero or unknown at `outside`.
struct Cliff {
  Side side;
  double inside, outside;
};

struct Edge {
  double x;        // where the range may be cut
  Estimate doubt;  // the area that may be lost by cutting there
};

// Stops early at a point whose height in the chart is below `negligible`.
Edge locate(const LogFunction& f, const Chart& chart, Cliff cliff, double negligible);

}  // namespace yudo::integration

#endif
