#ifndef YUDO_INFERENCE_SCORES_H
#define YUDO_INFERENCE_SCORES_H

#include <vector>

#include "likelihood/observations.h"

namespace yudo {

// The slope of each row's log-likelihood, at weight 1, in one parameter. `se` is that parameter's
// standard error, which sets the step for a family that has no exact derivatives.
std::vector<double> row_scores(const Distribution& distribution, const Observations& data,
                               std::size_t index, double se);

}  // namespace yudo

#endif
