// The integral over one variable: cuts the range at kinks and between separate peaks, and adds up
// the pieces.
#ifndef YUDO_INTEGRATION_LINE_H
#define YUDO_INTEGRATION_LINE_H

#include <vector>

#include "integration/piece.h"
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

Area integrate_line(const LogFunction& f, const Line& line, Goal goal,
                    std::vector<PieceTable>* tables = nullptr);

}  // namespace yudo::integration

#endif
