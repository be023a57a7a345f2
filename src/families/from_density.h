// The tails of a continuous law that is known only by its density. That may be slow to call, so
// each call asks for many values.
#ifndef YUDO_FAMILIES_FROM_DENSITY_H
#define YUDO_FAMILIES_FROM_DENSITY_H

#include <functional>
#include <vector>

#include "families/family.h"

namespace yudo {

using LogCurve = std::function<std::vector<double>(Doubles x)>;

// How far from 1 a user's density may total.
constexpr double kTotalTolerance = 1e-6;

// Log tails at points inside the range, by quadrature, to about 12 digits. They are
// NaN if the density's total is seen not to be 1.
std::vector<double> tails_from_density(const LogCurve& density, Interval range, Tail tail,
                                       Doubles x);

// Quantiles from one quadrature, good to about 1e-9 in probability; or NaN.
std::vector<double> rough_quantiles(const LogCurve& density, Interval range, Tail tail, Doubles p);

// Halves a range, by ratio if it spans orders of magnitude.
double halfway(double from, double to);

}  // namespace yudo

#endif
