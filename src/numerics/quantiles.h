// Quantiles that have no formula. Each takes the probability p in [0, 1] of the given tail.
#ifndef YUDO_NUMERICS_QUANTILES_H
#define YUDO_NUMERICS_QUANTILES_H

#include <functional>

#include "numerics/constants.h"

namespace yudo {

double gamma_quantile(double shape, double p, Tail tail);

// These give a function, whose calls share the cost of the normalising constant.
using Quantile = std::function<double(double p, Tail)>;
Quantile beta_quantile(double a, double b);
Quantile student_quantile(double df);

}  // namespace yudo

#endif
