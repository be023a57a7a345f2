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
  static Batch cdf(const Batch& z, Tail tail) {
    return tail_from_beyond(exp(standard_at<Density>(z)), z, tail);
  }
  static Batch quantile(const Batch& p, Tail tail) {
    Batch z = log(each(p, [](double one) { return 2 * std::min(one, 1 - one); }));
    for (std::size_t i = 0; i < p.size(); ++i) z[i] = std::copysign(z[i], p[i] - 0.5);
    return tail == Tail::kLower ? std::move(z) : -std::move(z);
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
  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double location = is_free(fixed[0]) ? median(values) : fixed[0];
    return {{location, mean_distance(values, location)}};
  }
};

}  // namespace yudo

#endif
