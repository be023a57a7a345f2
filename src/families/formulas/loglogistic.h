// The log-logistic distribution: F(x) = 1 / (1 + (x / scale)^-shape).
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 23.
#ifndef YUDO_FAMILIES_FORMULAS_LOGLOGISTIC_H
#define YUDO_FAMILIES_FORMULAS_LOGLOGISTIC_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Loglogistic : public ShapeScale<Real, StandardLogistic> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"loglogistic",
                    {"llogis", "log_logistic"},
                    {as_shape(positive("shape")), positive("scale")},
                    kPositive,
                    "scale",
                    {"shape", "scale"}};
    info.shifted_limits = {{"logistic", {{"shape", kInf}, {"scale", kInf}}}};
    return info;
  }

  static KnownMoments moments(double shape, double scale) {
    return with_upper_index(shape, {scale * (kPi / shape) / std::sin(kPi / shape)});
  }

  using ShapeScale<Real, StandardLogistic>::ShapeScale;

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    return {Loglogistic::from_log_moments(values, fixed, 0)};
  }
};

}  // namespace yudo

#endif
