// The integral of a likelihood times a prior, by the method that suits its dimension.
#ifndef YUDO_INTEGRATION_INTEGRAL_H
#define YUDO_INTEGRATION_INTEGRAL_H

#include <cstdint>
#include <optional>

#include "integration/nested.h"
#include "integration/sampling.h"

namespace yudo::integration {

constexpr std::size_t kMostBySampling = 25;

struct Integral {
  Estimate estimate;  // the error is a bound from quadrature, and a standard error from sampling
  std::optional<Divergence> divergence{};
  WeightedDraws draws{};  // from sampling only
};

// The relative error that quadrature aims for.
double tolerance_for(std::size_t size);

// Throws NumericError if the integral is neither computed nor shown to diverge. The seed matters
// only to sampling.
Integral integrate(Integrand& integrand, std::uint64_t seed = 0);

// Throws NumericError unless a result of quadrature is accurate enough to be given out.
Estimate verified(Estimate estimate);

}  // namespace yudo::integration

#endif
