// Adaptive importance sampling, for integrals with too many variables for quadrature. The
// proposal is refitted to its own weighted draws, as by Cappe, Douc, Guillin, Marin and Robert
// (2008).
#ifndef YUDO_INTEGRATION_SAMPLING_H
#define YUDO_INTEGRATION_SAMPLING_H

#include <cstdint>
#include <vector>

#include "integration/multistart.h"

namespace yudo::integration {

constexpr double kStandardError = 1e-3;                  // relative, which sampling aims for
constexpr double kNegligiblePeak = kStandardError / 10;  // as a share of the mass

struct WeightedDraws {
  std::vector<double> x;  // draw after draw
  std::vector<double> log_weights;
};

// Throws NumericError if more than one of the peaks matters, or if the weights cannot be trusted.
// The first draws are left in `kept`.
Estimate by_sampling(Integrand& integrand, const Peaks& peaks, std::uint64_t seed,
                     WeightedDraws& kept);

// Hill's (1975) estimate of the shape k of the upper tail of some positive values, from their logs.
// Their variance is finite if k < 1/2, and their mean if k < 1.
double tail_shape(std::vector<double> logs);

}  // namespace yudo::integration

#endif
