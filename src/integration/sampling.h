// Adaptive importance sampling, for integrals with too many variables for quadrature.
#ifndef YUDO_INTEGRATION_SAMPLING_H
#define YUDO_INTEGRATION_SAMPLING_H

#include <cstdint>
#include <vector>

#include "integration/integrand.h"

namespace yudo::integration {

struct WeightedDraws {
  std::vector<double> x;  // draw after draw
  std::vector<double> log_weights;
};

// The estimate has a relative standard error of at most 1e-3. Throws NumericError if the integrand
// has no single peak, or the weights cannot be trusted. The first draws are left in `kept`.
Estimate by_sampling(Integrand& integrand, std::uint64_t seed, WeightedDraws& kept);

// Hill's estimate of the shape k of the upper tail of some positive values, from their logs. Their
// variance is finite if k < 1/2, and their mean if k < 1.
double tail_shape(std::vector<double> logs);

}  // namespace yudo::integration

#endif
