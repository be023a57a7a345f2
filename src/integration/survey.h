// A first look along one variable, at the places where an integrand may have a peak or a kink.
#ifndef YUDO_INTEGRATION_SURVEY_H
#define YUDO_INTEGRATION_SURVEY_H

#include <vector>

#include "integration/estimate.h"
#include "numerics/span.h"

namespace yudo::integration {

// How hard to look for peaks that nothing has announced.
enum class Search { kNone, kBrief, kModerate, kThorough, kDense };

// All that is known of an integrand before it is evaluated.
struct Line {
  Range range;
  Peak guess;
  Doubles sites{};      // other points that may lie on a peak of their own
  Doubles kinks{};      // sorted; only those where the integrand is high are visited
  Doubles landmarks{};  // the same for peaks, of which there may be one per observation
  double unit = 0;      // landmarks closer than this share a peak
  Search search = Search::kNone;
};

struct Site {
  double x;
  Estimate value;
  double height;  // in the chart of the whole range; -Inf if unknown
  bool is_kink = false;
};

// The sites that matter, in order. `guess` lies well inside the range.
std::vector<Site> survey(const LogFunction& f, const Line& line, Peak guess);

// Whether the sites fall to this one from `top`, and rise again straight after it.
bool is_valley(const Site& top, const Site& site, const Site& next);

}  // namespace yudo::integration

#endif
