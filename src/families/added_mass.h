// Families that put a share p of the mass on one point, and the rest on another distribution. That
// share is the last parameter.
#ifndef YUDO_FAMILIES_ADDED_MASS_H
#define YUDO_FAMILIES_ADDED_MASS_H

#include "families/wrapped.h"

namespace yudo {

// 0 with probability `zero`, and otherwise the base given that it is above 0 (Cragg 1971 for
// amounts, and Mullahy 1986 for counts).
SharedFamily hurdle(const Wrapping& wrapping);

// 0 with probability `zero`, and otherwise a count from the base, which may be 0 too (Lambert
// 1992).
SharedFamily zero_inflated(const Wrapping& wrapping);

// Infinite with probability `cure`, and otherwise a time from the base (Berkson and Gage 1952).
SharedFamily cure(const Wrapping& wrapping);

}  // namespace yudo

#endif
