// The logistic distribution: F(x) = 1 / (1 + exp(-z)), with z = (x - location) / scale.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 23.
#ifndef YUDO_FAMILIES_FORMULAS_LOGISTIC_H
#define YUDO_FAMILIES_FORMULAS_LOGISTIC_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Logistic : public LocationScale<Real, StandardLogistic> {
 public:
  static FamilyInfo info() {
    return {"logistic", {"logis"},  {real("location"), positive("scale")},
            kRealLine,  "location", {"location", "scale"}};
  }

  static KnownMoments moments(double location, double scale) {
    return {location, scale * StandardLogistic::kSd, 0, 1.2};
  }

  using LocationScale<Real, StandardLogistic>::LocationScale;

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double location = fixed_or(fixed, 0, data.mean);
    return {{location, std::hypot(data.sd, data.mean - location) / StandardLogistic::kSd}};
  }
};

}  // namespace yudo

#endif
