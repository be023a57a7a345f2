#ifndef YUDO_FAMILIES_LAWS_LOGISTIC_H
#define YUDO_FAMILIES_LAWS_LOGISTIC_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Logistic : public LocationScale<Real, StandardLogistic> {
 public:
  static FamilyInfo info() {
    return {"logistic", {"logis"}, {real("location"), positive("scale")}, kRealLine, {0, 1}};
  }

  using LocationScale<Real, StandardLogistic>::LocationScale;

  Batch density(Batch x) const {
    const Batch odds = exp(this->standardise(std::move(x)));
    return 1 / this->signed_scale() / (1 / odds + odds + 2);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double location = fixed_or(fixed, 0, data.mean);
    return {{location, std::hypot(data.sd, data.mean - location) / StandardLogistic::kSd}};
  }
};

}  // namespace yudo

#endif
