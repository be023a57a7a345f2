// A family given that its value is above 0, which is what lies beyond a hurdle. Its density is
// f(x) / S(0), where f and S are the base's density and upper tail.
#ifndef YUDO_FAMILIES_ZERO_TRUNCATED_H
#define YUDO_FAMILIES_ZERO_TRUNCATED_H

#include "families/wrapped.h"

namespace yudo {

SharedFamily zero_truncated(const Wrapping& wrapping);

// The same, or the family itself if it has no mass at or below 0.
SharedFamily above_zero(const SharedFamily& family);

}  // namespace yudo

#endif
