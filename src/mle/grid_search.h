// Starts for a user's likelihood, whose own may be far from any maximum, or lead to a lesser one.
#ifndef YUDO_MLE_GRID_SEARCH_H
#define YUDO_MLE_GRID_SEARCH_H

#include "mle/optimum.h"

namespace yudo {

// Optimises from a start that may be wrong by orders of magnitude. If that finds no maximum, it
// tries a grid search and then random starts. An edge or a flat direction is reported only if
// several starts lead to it. Otherwise the search has stalled, and the start may be to blame.
// From a maximum, each parameter is scanned for a higher mode.
Optimum optimise_from_guess(const LogLikelihood& likelihood, const Point& guess,
                            const Fixed& fixed);

// Whether this thread is in such a scan. That goes where the user may not expect, so an error in
// their function should count as NaN.
bool is_scanning_for_modes();

}  // namespace yudo

#endif
