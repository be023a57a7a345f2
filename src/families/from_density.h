// The tails of a continuous distribution that is known only by its density. That may be slow to
// call, so each call asks for many values.
#ifndef YUDO_FAMILIES_FROM_DENSITY_H
#define YUDO_FAMILIES_FROM_DENSITY_H

#include <functional>
#include <utility>
#include <vector>

#include "families/family.h"
#include "numerics/quadrature.h"

namespace yudo {

using LogCurve = std::function<std::vector<double>(Doubles x)>;

// How far from 1 a density may total, if tails are to be computed from it.
constexpr double kTotalTolerance = 1e-6;

// Each panel interpolates the density in units of its own highest value, so that none underflows.
struct DensityPanel : Panel {
  using Panel::Panel;

  bool can_be_halved() const;
  static std::pair<DensityPanel, DensityPanel> halves(const DensityPanel& panel);

  double log_mass = kNaN;    // until it is measured
  double log_error = -kInf;  // if the rule has not converged
};
using DensityPanels = std::vector<DensityPanel>;

// Panels that cover the range, and meet at the given points and at numbers of every magnitude.
DensityPanels panels_over(Interval range, std::vector<double> points);

// Measures those that are new. A pole, or a formula that overflows, counts for nothing.
void measure(DensityPanels& panels, const LogCurve& density);

// Logs of the integrals from an end of the range to points inside it, to about 12 digits, or NaN.
std::vector<double> integrals_of_density(const LogCurve& density, Interval range, Tail tail,
                                         Doubles x);

// The same, but NaN unless the density's total is 1.
std::vector<double> tails_from_density(const LogCurve& density, Interval range, Tail tail,
                                       Doubles x);

// Quantiles from one quadrature, good to about 1e-9 in probability; or NaN.
std::vector<double> rough_quantiles(const LogCurve& density, Interval range, Tail tail, Doubles p);

}  // namespace yudo

#endif
