// The functions of one law over many values, in stretches and on threads.
#ifndef YUDO_FAMILIES_DISTRIBUTION_H
#define YUDO_FAMILIES_DISTRIBUTION_H

#include <cstdint>

#include "families/family.h"

namespace yudo {

void evaluate(const Distribution& law, Part part, Doubles x, bool in_logs, Span<double> out);

double log_joint_density(const Distribution& law, Doubles x);

void quantiles(const Distribution& law, Tail tail, Doubles p, Span<double> out);

void simulate(const Distribution& law, std::uint64_t seed, Span<double> out);

}  // namespace yudo

#endif
