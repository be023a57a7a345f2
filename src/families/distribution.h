// The functions of one distribution over many values, in stretches and on threads.
#ifndef YUDO_FAMILIES_DISTRIBUTION_H
#define YUDO_FAMILIES_DISTRIBUTION_H

#include <cstdint>

#include "families/quantity.h"

namespace yudo {

void evaluate(const Distribution& distribution, Part part, Doubles x, bool in_logs,
              Span<double> out);

void evaluate(const Distribution& distribution, const Quantity& quantity, Doubles at,
              Span<double> out);

double log_joint_density(const Distribution& distribution, Doubles x);

void quantiles(const Distribution& distribution, Tail tail, Doubles p, Span<double> out);

void simulate(const Distribution& distribution, std::uint64_t seed, Span<double> out);

}  // namespace yudo

#endif
