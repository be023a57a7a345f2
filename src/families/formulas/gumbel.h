// The Gumbel distribution for maxima: F(x) = exp(-exp(-z)), with z = (x - location) / scale.
// See Coles (2001), An Introduction to Statistical Modeling of Extreme Values, chapter 3.
#ifndef YUDO_FAMILIES_FORMULAS_GUMBEL_H
#define YUDO_FAMILIES_FORMULAS_GUMBEL_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Gumbel : public LocationScale<Real, Mirrored<StandardMinimum>> {
 public:
  static FamilyInfo info() {
    return {"gumbel",  {},         {real("location"), positive("scale")},
            kRealLine, "location", {"location", "scale"}};
  }

  static KnownMoments moments(double location, double scale) {
    constexpr double kSkewness = 1.13954709940464865749;  // 12 sqrt(6) zeta(3) / pi^3
    return {location + kEulerGamma * scale, scale * StandardMinimum::kSd, kSkewness, 2.4};
  }

  using LocationScale<Real, Mirrored<StandardMinimum>>::LocationScale;

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double scale = fixed_or(fixed, 1, values.summary.sd / StandardMinimum::kSd);
    return {{values.summary.mean - kEulerGamma * scale, scale}};
  }
};

}  // namespace yudo

#endif
