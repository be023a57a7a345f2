// The maximum behind one point of a profile, and what to make of a search that finds none.
#ifndef YUDO_INFERENCE_HIGHEST_H
#define YUDO_INFERENCE_HIGHEST_H

#include "inference/region.h"

namespace yudo {

// Searches from `start`, and from fresh starts too if that fails or `thorough` is set.
// `likelihood` is the region's own, or that with a penalty.
Optimum highest(const Region& region, const LogLikelihood& likelihood, Point start,
                const Fixed& fixed, bool thorough);

bool is_unfinished(const Optimum& optimum);

// Whether the search was still on its way to an edge where the solver, or doubles, gave out.
bool runs_off(const Optimum& optimum);

// The likelihoods of some families rise without bound, past the regular maximum that is the fit.
bool is_spike(const Region& region, const Optimum& optimum);

}  // namespace yudo

#endif
