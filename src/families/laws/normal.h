#ifndef YUDO_FAMILIES_LAWS_NORMAL_H
#define YUDO_FAMILIES_LAWS_NORMAL_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Normal : public LocationScale<Real, StandardNormal> {
 public:
  static FamilyInfo info() {
    return {"normal",
            {"norm", "gaussian"},
            {real("mean"), also_spelt("var", 2, positive("sd"))},
            kRealLine,
            {0, 1}};
  }

  using LocationScale<Real, StandardNormal>::LocationScale;

  double draw(Random& random) const { return this->unstandardise(random.normal()); }

  static constexpr bool kSufficient = true;
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    const Real spread = Real(data.sd) / theta[1];
    return Normal(theta).log_density(data.mean) - spread * spread * 0.5;
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double mean = fixed_or(fixed, 0, data.mean);
    return {{mean, std::hypot(data.sd, data.mean - mean)}};
  }
};

}  // namespace yudo

#endif
