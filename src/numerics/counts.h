// Counts that are off by rounding error, such as 0.29 * 100, are read as R's stats package reads
// them.
#ifndef YUDO_NUMERICS_COUNTS_H
#define YUDO_NUMERICS_COUNTS_H

#include <algorithm>
#include <cmath>

namespace yudo {

inline constexpr double kCountTolerance = 1e-7;

// The whole number that x stands for, as in dpois(), or else x. The tolerance grows with x, but
// never so far that a large amount of dollars and cents becomes a count.
inline double nearest_count(double x) {
  constexpr double kWidest = 1e-3;
  if (!(x > 0) || x == std::floor(x)) return x;
  const double whole = std::round(x);
  return std::abs(x - whole) <= std::min(kCountTolerance * std::max(x, 1.0), kWidest) ? whole : x;
}

// The greatest count at or below x, as in ppois().
inline double count_at_or_below(double x) { return std::floor(x < 0 ? x : x + kCountTolerance); }

}  // namespace yudo

#endif
