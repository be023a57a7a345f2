// The tails of a distribution of counts that is known only by its masses.
#ifndef YUDO_FAMILIES_FROM_MASSES_H
#define YUDO_FAMILIES_FROM_MASSES_H

#include <vector>

#include "families/from_density.h"

namespace yudo {

// A tail of counts is a sum from the least of them, of fewer terms than this.
constexpr double kMostCountsAdded = 1e7;

// Log tails at counts inside the range. They are NaN if the masses are seen to add up to more
// than 1.
std::vector<double> tails_from_masses(const LogCurve& density, Interval range, Tail tail,
                                      Doubles x);

}  // namespace yudo

#endif
