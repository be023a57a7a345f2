// Quantiles of laws that have no formula for them, and what all quantiles share.
#ifndef YUDO_FAMILIES_INVERSION_H
#define YUDO_FAMILIES_INVERSION_H

#include <functional>

#include "kernels/batch.h"
#include "numerics/constants.h"

namespace yudo {

using LogTail = std::function<double(double, Tail)>;

// Writes the quantiles of any p, NaN unless it is a probability, given those for 0 < p < 1.
void write_quantiles(const std::function<Batch(Batch)>& inside, Interval support, Doubles p,
                     Tail tail, Span<double> x);

// The quantile for 0 < p < 1 of a law known only by its log tails: the least x (a whole number, if
// the law is discrete) whose lower tail reaches the probability.
double invert_tail(const LogTail& log_tail, Interval support, bool discrete, double p, Tail tail);

// The same for counts, much sooner, from a rough quantile.
Batch count_quantiles(const LogTail& log_tail, const std::function<double(double)>& rough,
                      Interval support, const Batch& p, Tail tail);

// The log of a tail's probability, eased by a few roundings so that a count's own computed tail
// gives that count back.
Batch eased_log(Batch p, Tail tail);

// A rough quantile of counts from their first three moments, by the Cornish-Fisher expansion.
double quantile_from_moments(double mean, double sd, double skewness, double p, Tail tail);

}  // namespace yudo

#endif
