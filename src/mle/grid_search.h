// Starts for a user's likelihood, whose own may be far from any maximum, or lead to a lesser one.
#ifndef YUDO_MLE_GRID_SEARCH_H
#define YUDO_MLE_GRID_SEARCH_H

#include "mle/optimum.h"

namespace yudo {

// Optimises from a start that may be wrong by orders of magnitude. If that finds no maximum, it
// tries a grid search and then random starts. An edge or a flat direction is reported only if
// several starts lead to it. Otherwise the search has stalled, and the start may be to blame.
Optimum optimise_from_guess(const LogLikelihood& likelihood, const Point& guess,
                            const Fixed& fixed);

// Scans each parameter in turn for other modes, and gives the highest that it leads to: `top`
// itself, another maximum, or a search that got higher and found none. Where the log-likelihood is
// concave this costs four values for each parameter.
Optimum scan_for_modes(const LogLikelihood& likelihood, Optimum top, const Fixed& fixed);

}  // namespace yudo

#endif
