// Starts for a user's likelihood, whose own may be far from any maximum.
#ifndef YUDO_MLE_SCOUT_H
#define YUDO_MLE_SCOUT_H

#include "mle/climb.h"

namespace yudo {

// Climbs from a start that may be wrong by orders of magnitude. If that finds no maximum, it looks
// for better starts.
Climb climb_from_guess(const LogLikelihood& likelihood, const Point& guess, const Held& held);

}  // namespace yudo

#endif
