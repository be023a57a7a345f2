// A scan of one variable for modes, at the places where an integrand may have a peak or a kink.
#ifndef YUDO_INTEGRATION_MODE_SCAN_H
#define YUDO_INTEGRATION_MODE_SCAN_H

#include <vector>

#include "integration/range_link.h"
#include "numerics/span.h"

namespace yudo::integration {

// How hard to look for peaks that nothing has announced.
enum class Search { kNone, kBrief, kModerate, kThorough, kDense };

// All that is known of an integrand before it is evaluated.
struct Domain {
  Range range;
  Peak guess;
  Doubles candidates{};  // other points that may lie on a peak of their own
  Doubles kinks{};       // sorted; only those where the integrand is high are visited
  Doubles landmarks{};   // the same for peaks, of which there may be one per observation
  double unit = 0;       // landmarks closer than this share a peak
  Search search = Search::kNone;
};

// The points that matter, in order, with heights in the link of the whole range. `guess` lies well
// inside it.
std::vector<ScanPoint> scan_for_modes(const LogFunction& f, const Domain& domain, Peak guess);

// Whether the points fall to this one from `top`, and rise again straight after it.
bool is_valley(const ScanPoint& top, const ScanPoint& point, const ScanPoint& next);

}  // namespace yudo::integration

#endif
