// What an integrand does towards one end of its range. It is judged by the slope of its log in the
// RangeLink's coordinate, never by its height: a plateau far below the peak still has infinite
// area.
#ifndef YUDO_INTEGRATION_TAIL_H
#define YUDO_INTEGRATION_TAIL_H

#include "integration/range_link.h"

namespace yudo::integration {

enum class Trend {
  kFalls,  // the integral converges
  kLevel,  // it diverges like a logarithm
  kRises,  // it diverges like a power, or faster
  kUndecided,
};

// A trend that has lasted to this |u|, a factor of 1e43, is taken to last for ever.
constexpr double kFarOut = 99;

// The straight line that continues the log integrand beyond |u| = distance.
struct FarTail {
  Trend trend = Trend::kUndecided;
  double distance = 0;
  Estimate height;
  double slope = 0;  // outwards
  double slope_error = kInf;
  double drift = 0;  // how much the slope is still changing, beyond what noise explains

  Estimate at(double further) const {
    const double beyond = further - distance;
    return {height.log_value + slope * beyond, height.error + (slope_error + drift) * beyond};
  }
};

// Looks at |u| = distances.lower first. Goes further, up to distances.upper or as far as the
// integrand can be computed, unless it falls so steadily that the line's area is right to within
// exp(log_floor).
FarTail follow_tail(const LogFunction& f, const RangeLink& link, Side side, Interval distances,
                    double log_floor);

}  // namespace yudo::integration

#endif
