#ifndef YUDO_LIKELIHOOD_INTERVAL_MASS_H
#define YUDO_LIKELIHOOD_INTERVAL_MASS_H

#include <vector>

#include "families/family.h"

namespace yudo {

// log P(left < X <= right) for each pair, from the tail that keeps its digits or, for an interval
// so narrow that neither does, from the density. `Real` is double or Jet.
template <class Real>
std::vector<Real> log_interval_masses(const Family& family, Span<const Real> theta, Doubles left,
                                      Doubles right, Doubles size);

}  // namespace yudo

#endif
