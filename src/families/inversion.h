#ifndef YUDO_FAMILIES_INVERSION_H
#define YUDO_FAMILIES_INVERSION_H

#include <functional>

#include "numerics/constants.h"

namespace yudo {

// The quantile for 0 < p < 1 of a law known only by its log tails: the least x (a whole number, if
// the law is discrete) whose lower tail reaches the probability.
double invert_tail(const std::function<double(double, Tail)>& log_tail, Interval support,
                   bool discrete, double p, Tail tail);

}  // namespace yudo

#endif
