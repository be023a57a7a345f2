// A positive variable plus a threshold, at which its support then starts.
#ifndef YUDO_FAMILIES_SHIFTED_H
#define YUDO_FAMILIES_SHIFTED_H

#include "families/wrapped.h"

namespace yudo {

// The threshold is the last parameter, unless the wrapping gives its value. Throws InputError
// unless the base is continuous, with a support that starts at 0.
SharedFamily shifted(const Wrapping& wrapping);

}  // namespace yudo

#endif
