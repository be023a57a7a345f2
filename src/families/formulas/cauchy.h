// The Cauchy distribution: f(x) = 1 / (pi scale (1 + z^2)), with z = (x - location) / scale.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 16.
#ifndef YUDO_FAMILIES_FORMULAS_CAUCHY_H
#define YUDO_FAMILIES_FORMULAS_CAUCHY_H

#include "families/formulas/student.h"

namespace yudo {

template <class Real>
class Cauchy : public Formula<2> {
 public:
  static FamilyInfo info() {
    return {"cauchy",  {},         {multimodal(real("location")), positive("scale")},
            kRealLine, "location", {"location", "scale"}};
  }

  static KnownMoments moments(double /*location*/, double /*scale*/) {
    return with_tail_indices(1, 1);
  }

  Cauchy(const Real& location, const Real& scale)
      : location_(location), scale_(scale), log_peak_(-log(scale) - kLogPi) {}

  Real log_density(Value<Real> x) const {
    const Real z = (x - location_) / scale_;
    return log_peak_ + (rarely(abs(value_of(z)) > kFarOut)
                            ? 2 * log_ratio(scale_, abs(x - location_))
                            : Summand::log_density(z));
  }
  using Summand = CauchyKernel;
  Real mean_log_density(const StandardSample& sample) const {
    return log_peak_ + sample.mean(location_, scale_);
  }

  // The tail beyond z is atan(1 / |z|) / pi.
  Real tail(Value<Real> x, Wanted wanted) const {
    Real z = abs((x - location_) / scale_);
    const auto is_above = x > value_of(location_);
    if (rarely(value_of(z) > kFarOut, z))
      return from_log_tail(wanted, log_ratio(scale_, abs(x - location_)) - kLogPi, is_above);
    const Value<Real> inverse = 1 / (1 + value_of(z) * value_of(z));
    const Real angle =
        chain({arc_cotangent(value_of(z)), -inverse, 2 * value_of(z) * inverse * inverse}, z);
    return from_smaller_tail(wanted, angle * (1 / kPi), is_above);
  }

  Real quantile(const Real& p, Tail tail) const {
    const auto is_central = abs(p - 0.5) < 0.25;
    const Real tangent = tan_pi(select(is_central, p - 0.5, select(p < 0.5, p, p - 1)));
    return location_ - sign_of(tail) * scale_ * select(is_central, tangent, -1 / tangent);
  }

  double draw(Random& random) const {
    const double numerator = random.normal();
    return location_ + scale_ * (numerator / random.normal());
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    std::vector<Point> guesses = heavy_tailed_guesses(values, fixed, 1);
    for (Point& guess : guesses) guess.pop_back();
    return guesses;
  }

 private:
  Real location_, scale_, log_peak_;
};

}  // namespace yudo

#endif
