// Draws from a distribution for the rows of a sample, each with its own size and within its own
// window.
#ifndef YUDO_INFERENCE_DRAWS_H
#define YUDO_INFERENCE_DRAWS_H

#include "likelihood/rows.h"

namespace yudo {

// The rows as draws see them: neighbours with the same size and window are one, with their weight.
Rows runs_of(const Observations& data, const FamilyInfo& family);

// Fills `x` with a value for each unit of each run's weight.
void draw_runs(const Distribution& distribution, const Rows& runs, Random& random, Span<double> x);

}  // namespace yudo

#endif
