// Starts for a user's likelihood, whose own may be far from any maximum.
#ifndef YUDO_MLE_GRID_SEARCH_H
#define YUDO_MLE_GRID_SEARCH_H

#include "mle/optimum.h"

namespace yudo {

// Climbs from a start that may be wrong by orders of magnitude. If that finds no maximum, it looks
// for better starts.
Optimum optimise_from_guess(const LogLikelihood& likelihood, const Point& guess,
                            const Fixed& fixed);

}  // namespace yudo

#endif
