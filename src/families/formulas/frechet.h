// The Frechet distribution, or inverse Weibull: F(x) = exp(-(x / scale)^-shape).
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 22.
#ifndef YUDO_FAMILIES_FORMULAS_FRECHET_H
#define YUDO_FAMILIES_FORMULAS_FRECHET_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Frechet : public ShapeScale<Real, Mirrored<StandardMinimum>> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"frechet",
                    {"invweibull", "inverse_weibull"},
                    {as_shape(positive("shape")), positive("scale")},
                    kPositive,
                    "scale",
                    {"shape", "scale"}};
    info.shifted_limits = {{"gumbel", {{"shape", kInf}, {"scale", kInf}}}};
    info.role = Role::kByName;
    return info;
  }

  using ShapeScale<Real, Mirrored<StandardMinimum>>::ShapeScale;

  static double log_density_at_zero() { return -kInf; }

  static KnownMoments moments(double shape, double scale) {
    return with_upper_index(shape, {scale * std::exp(log_gamma_1p(-1 / shape))});
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const LogMoments logs = log_moments(values);
    const double shape = fixed_or(fixed, 0, StandardMinimum::kSd / logs.sd);
    return {{shape, logs.centre * exp(logs.offset - kEulerGamma / shape)}};
  }
};

}  // namespace yudo

#endif
