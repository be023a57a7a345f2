// The normal distribution: f(x) = exp(-z^2 / 2) / (sd sqrt(2 pi)), with z = (x - mean) / sd.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 13.
#ifndef YUDO_FAMILIES_FORMULAS_NORMAL_H
#define YUDO_FAMILIES_FORMULAS_NORMAL_H

#include "families/location_scale.h"

namespace yudo {

template <class Real>
class Normal : public LocationScale<Real, StandardNormal> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"normal",
                    {"norm", "gaussian"},
                    {real("mean"), also_as("var", 2, positive("sd"))},
                    kRealLine,
                    "mean",
                    {"mean", "sd"}};
    info.has_closed_form = true;
    return info;
  }

  static KnownMoments moments(double mean, double sd) { return {mean, sd, 0, 0}; }

  using LocationScale<Real, StandardNormal>::LocationScale;

  double draw(Random& random) const { return this->unstandardise(random.normal()); }

  static constexpr bool kSufficient = true;
  Real mean_log_density(const Summary& data) const {
    const Real spread = data.sd / this->scale();
    return this->log_density(data.mean) - spread * spread * 0.5;
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double mean = fixed_or(fixed, 0, data.mean);
    return {{mean, std::hypot(data.sd, data.mean - mean)}};
  }
};

}  // namespace yudo

#endif
