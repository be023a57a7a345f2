// The support of a gev or gpd law ends at location - scale / shape. What their likelihoods do as
// that end nears an observation often lies within one spacing of doubles from it, where no slope
// can be measured. So it is taken from the formula of the density instead.
#ifndef YUDO_INTEGRATION_EXTREMES_H
#define YUDO_INTEGRATION_EXTREMES_H

#include "integration/nested.h"

namespace yudo::integration {

// Throws Divergence if ties or weights at the least or greatest value make the integral infinite.
void check_extremes(const Integrand& integrand);

// Whether the likelihood is a gev's with a positive shape at x. It then falls to 0 at any end that
// the data set, however much like a pole it may look on the way.
bool vanishes_at_support(const Integrand& integrand, Doubles x);

// Whether it has so many values that, having passed check_extremes(), it falls with the shape.
bool falls_with_shape(const Integrand& integrand);

}  // namespace yudo::integration

#endif
