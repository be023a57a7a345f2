// Angles in radians.
#ifndef YUDO_NUMERICS_ANGLES_H
#define YUDO_NUMERICS_ANGLES_H

#include <cmath>

#include "numerics/constants.h"

namespace yudo {

constexpr double kTurn = 2 * kPi;

// The same direction as x, in a range that is one turn long. An infinite x stays as it is.
inline double onto_turn(double x, Interval turn) {
  if (!std::isfinite(x) || (turn.lower <= x && x <= turn.upper)) return x;
  const double centre = turn.lower / 2 + turn.upper / 2;
  return std::clamp(centre + std::remainder(x - centre, kTurn), turn.lower, turn.upper);
}

}  // namespace yudo

#endif
