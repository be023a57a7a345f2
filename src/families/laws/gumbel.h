#ifndef YUDO_FAMILIES_LAWS_GUMBEL_H
#define YUDO_FAMILIES_LAWS_GUMBEL_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Gumbel : public LocationScale<Real, StandardMinimum, -1> {
 public:
  static FamilyInfo info() {
    return {"gumbel", {}, {real("location"), positive("scale")}, kRealLine, {0, 1}};
  }

  using LocationScale<Real, StandardMinimum, -1>::LocationScale;

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double scale = fixed_or(fixed, 1, values.summary.sd / StandardMinimum::kSd);
    return {{values.summary.mean - kEulerGamma * scale, scale}};
  }
};

}  // namespace yudo

#endif
