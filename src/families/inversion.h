// Quantiles of distributions that have no formula for them, and what all quantiles share.
#ifndef YUDO_FAMILIES_INVERSION_H
#define YUDO_FAMILIES_INVERSION_H

#include <functional>

#include "numerics/quantiles.h"
#include "numerics/span.h"

namespace yudo {

using LogTail = std::function<double(double, Tail)>;

// Writes the quantile of each p whose x is NaN, given those for 0 < p < 1. It stays NaN unless p is
// a probability.
void write_quantiles(const Quantile& inside, Interval support, Doubles p, Tail tail,
                     Span<double> x);

// The quantile of counts for 0 < p < 1, which is the least whose lower tail reaches p, from their
// log tails and a rough quantile. It is prepared for these probabilities.
Quantile count_quantile(const LogTail& log_tail, const Quantile& rough, Interval support, Doubles p,
                        Tail tail);

// The log of a tail's probability, eased by a few roundings so that a count's own computed tail
// gives that count back.
template <class Real>
Real eased(const Real& log_p, Tail tail) {
  return log_p * (1 - sign_of(tail) * 32 * kEpsilon) + sign_of(tail) * 2 * kEpsilon;
}

// A rough quantile of counts from their first three moments, by the Cornish-Fisher expansion.
double quantile_from_moments(double mean, double sd, double skewness, double p, Tail tail);

}  // namespace yudo

#endif
