// Poles of a likelihood, where an end of the support meets tied observations. Often no slope can be
// measured there, so a built-in family gives its density next to that end instead.
#ifndef YUDO_INTEGRATION_POLES_H
#define YUDO_INTEGRATION_POLES_H

#include <vector>

#include "integration/integrand.h"

namespace yudo::integration {

// Beyond so many variables, a user's function is not searched for poles and spikes.
constexpr std::size_t kMostSearched = 8;

// Throws Divergence if a pole has an infinite area, or NumericError if one of a user's seems to.
void check_poles(Integrand& integrand, const Point& centre);

// Whether the density falls faster than any power at the moving end of its support, so that the
// likelihood vanishes at any end that the data set, however much like a pole it looks on the way.
bool vanishes_at_support(const Integrand& integrand, Doubles x);

// Whether the family gives its density at that end, and the sample is so large that, without poles
// or spikes, the integral converges in the shape (Northrop and Attalides 2016).
bool falls_with_shape(const Integrand& integrand);

// Copies of x with variable i moved to either side, in ascending order of i: by up to `furthest` in
// its link, and otherwise to the last point at which the prior is positive.
std::vector<Point> moves_of(Integrand& integrand, const Point& x, std::size_t i,
                            double furthest = kInf);

}  // namespace yudo::integration

#endif
