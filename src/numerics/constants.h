#ifndef YUDO_NUMERICS_CONSTANTS_H
#define YUDO_NUMERICS_CONSTANTS_H

#include <algorithm>
#include <limits>

namespace yudo {

constexpr double kInf = std::numeric_limits<double>::infinity();
constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kEpsilon = std::numeric_limits<double>::epsilon();
constexpr double kSmallest = std::numeric_limits<double>::min();  // smallest with full precision
constexpr double kLargest = std::numeric_limits<double>::max();
constexpr double kLargestCount = 9007199254740992.0;  // 2^53: doubles skip integers past it
constexpr double kLogUnderflow = -746;                // exp() of anything less is 0

constexpr double kPi = 3.14159265358979323846;
constexpr double kLogPi = 1.14472988584940017414;
constexpr double kLog2 = 0.69314718055994530942;
constexpr double kRoot2 = 1.41421356237309504880;
constexpr double kLogRoot2Pi = 0.91893853320467274178;
constexpr double kEulerGamma = 0.57721566490153286061;

// The lower tail is P(X <= x) and the upper tail is P(X > x).
enum class Tail { kLower, kUpper };

constexpr Tail opposite(Tail tail) { return tail == Tail::kLower ? Tail::kUpper : Tail::kLower; }
// The direction in which a tail lies.
constexpr double sign_of(Tail tail) { return tail == Tail::kLower ? -1 : 1; }

struct Interval {
  double lower = -kInf;
  double upper = kInf;
};

constexpr Interval intersect(Interval a, Interval b) {
  return {std::max(a.lower, b.lower), std::min(a.upper, b.upper)};
}

}  // namespace yudo

#endif
