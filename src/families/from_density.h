// The tails of a law that is known only by its density. That may be slow to call, so each call asks
// for many values.
#ifndef YUDO_FAMILIES_FROM_DENSITY_H
#define YUDO_FAMILIES_FROM_DENSITY_H

#include <functional>
#include <vector>

#include "families/family.h"

namespace yudo {

using LogCurve = std::function<std::vector<double>(Doubles x)>;

// A tail of counts is a sum from the least of them, of fewer terms than this.
constexpr double kMostCountsAdded = 1e7;

// Log tails at points inside the support, by quadrature or by summing, to about 12 digits. They are
// NaN if the density's total is seen not to be 1.
std::vector<double> tails_from_density(const LogCurve& density, const Support& support, Tail tail,
                                       Doubles x);

// Quantiles of a continuous law from one quadrature, good to about 1e-9 in probability; or NaN.
std::vector<double> rough_quantiles(const LogCurve& density, const Support& support, Tail tail,
                                    Doubles p);

// Halves a range, by ratio if it spans orders of magnitude.
double halfway(double from, double to);

}  // namespace yudo

#endif
