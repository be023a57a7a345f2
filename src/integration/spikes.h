// Spikes of an unbounded likelihood. As a scale shrinks with a location at k tied observations, the
// likelihood grows as scale^-k, and if the tails are heavy enough the other rows do not outweigh
// that. A spike is soon narrower than the spacing of doubles, and lies beyond a deep valley, so no
// integral over the location finds it. Its area is its height, at the tied value exactly, times a
// width that is extrapolated from where it can still be measured.
#ifndef YUDO_INTEGRATION_SPIKES_H
#define YUDO_INTEGRATION_SPIKES_H

#include <string>

#include "integration/multistart.h"

namespace yudo::integration {

// The largest of some spikes, roughly.
struct SpikeMass {
  double log_mass = -kInf;
  std::string place{};

  void refuse_above(double log_limit) const;  // with a NumericError
};

struct Spikes {
  SpikeMass separate;    // beyond a valley, where no draw would fall
  SpikeMass unresolved;  // too narrow for doubles
};

// Throws Divergence at a spike of infinite area, and gives the integrand the others as candidates.
Spikes find_spikes(Integrand& integrand, const Peaks& peaks);

}  // namespace yudo::integration

#endif
