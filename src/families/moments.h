// The moments of any distribution: the family's closed forms, and quadrature for the rest. One that
// is infinite on one side is Inf or -Inf. One that has no value, or cannot be computed, is NaN.
#ifndef YUDO_FAMILIES_MOMENTS_H
#define YUDO_FAMILIES_MOMENTS_H

#include <array>

#include "families/family.h"

namespace yudo {

// The mean, standard deviation, skewness and excess kurtosis. Throws NumericError if one that may
// exist cannot be computed.
std::array<double, 4> moments_of(const Family& family, Doubles theta, double size);

// E[min(X, limit)].
double limited_mean(const Family& family, Doubles theta, double size, double limit = kInf);

// The mean of the quantiles above p, which for a continuous distribution is E[X | X > quantile].
double tail_mean(const Family& family, Doubles theta, double size, double p);

}  // namespace yudo

#endif
