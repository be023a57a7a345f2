#ifndef YUDO_LIKELIHOOD_GRID_H
#define YUDO_LIKELIHOOD_GRID_H

#include <vector>

#include "likelihood/log_likelihood.h"

namespace yudo {

// The log-likelihood at many points. Each parameter has one value for all of them, or one for each.
void evaluate_at_points(const LogLikelihood& likelihood, const std::vector<Doubles>& parameters,
                        Span<double> logs);

}  // namespace yudo

#endif
