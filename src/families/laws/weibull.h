#ifndef YUDO_FAMILIES_LAWS_WEIBULL_H
#define YUDO_FAMILIES_LAWS_WEIBULL_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Weibull : public ShapeScale<Real, StandardMinimum> {
 public:
  static FamilyInfo info() {
    return {"weibull", {}, {positive("shape"), positive("scale")}, kPositive, {0, 1}};
  }

  using ShapeScale<Real, StandardMinimum>::ShapeScale;

  static std::vector<Point> guesses(const Values& values, const Held& held) {
    return {Weibull::from_log_moments(values, held, -kEulerGamma)};
  }
};

}  // namespace yudo

#endif
