// The Gumbel distribution for minima: 1 - F(x) = exp(-exp(z)), with z = (x - location) / scale.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 22.
#ifndef YUDO_FAMILIES_FORMULAS_GUMBEL_MIN_H
#define YUDO_FAMILIES_FORMULAS_GUMBEL_MIN_H

#include "families/formulas/gumbel.h"
#include "families/moment_algebra.h"

namespace yudo {

template <class Real>
class GumbelMin : public LocationScale<Real, StandardMinimum> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"gumbel_min", {"sev"},    {real("location"), positive("scale")},
                    kRealLine,    "location", {"location", "scale"}};
    info.role = Role::kByName;
    return info;
  }

  using LocationScale<Real, StandardMinimum>::LocationScale;

  static KnownMoments moments(double location, double scale) {
    return moved(Gumbel<Real>::moments(0, 1), location, -scale);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double scale = fixed_or(fixed, 1, values.summary.sd / StandardMinimum::kSd);
    return {{values.summary.mean + kEulerGamma * scale, scale}};
  }
};

}  // namespace yudo

#endif
