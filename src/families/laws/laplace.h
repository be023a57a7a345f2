#ifndef YUDO_FAMILIES_LAWS_LAPLACE_H
#define YUDO_FAMILIES_LAWS_LAPLACE_H

#include "families/location_scale.h"

namespace yudo {

struct StandardLaplace {
  using Density = standard::LaplaceDensity;
  static constexpr bool kVectorDensity = true, kVectorUpperTail = false;

  template <class Real>
  static Real log_tail(const Real& z, Tail tail) {
    const bool above = value_of(z) > 0;
    return as_tail(tail, (above ? -z : z) - kLog2, above ? Tail::kUpper : Tail::kLower);
  }
  static double quantile(double p, Tail tail) {
    const double z = p < 0.5 ? log(2 * p) : -log(2 * (1 - p));
    return tail == Tail::kLower ? z : -z;
  }
};

template <class Real>
class Laplace : public LocationScale<Real, StandardLaplace> {
 public:
  static FamilyInfo info() {
    return {"laplace", {}, {irregular(real("location")), positive("scale")}, kRealLine, {0, 1}};
  }

  using LocationScale<Real, StandardLaplace>::LocationScale;

  // The median, and the mean distance from it.
  static std::vector<Point> guesses(const Values& values, const Held& held) {
    const double location = is_free(held[0]) ? median(values) : held[0];
    return {{location, mean_distance(values, location)}};
  }
};

}  // namespace yudo

#endif
