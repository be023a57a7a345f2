// The half-normal distribution: x is the absolute value of a normal variable with mean 0 and
// standard deviation `scale`.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 13.
#ifndef YUDO_FAMILIES_FORMULAS_HALF_NORMAL_H
#define YUDO_FAMILIES_FORMULAS_HALF_NORMAL_H

#include "families/location_scale.h"
#include "families/moment_algebra.h"

namespace yudo {

struct StandardHalfNormal {
  static constexpr KnownMoments kMoments = {0.79788456080286535588, 0.60281027498908697428,
                                            0.99527174643115604244, 0.86917730360597411666};

  template <class Real>
  static Real log_density(const Real& z) {
    return log_normal_density(z) + kLog2;
  }
  // Near 0 the lower tail is the density times z + z^3 / 3 + z^5 / 15 + ... (DLMF 7.6.2).
  template <class Real>
  static Real tail(const Real& z, Wanted wanted) {
    static constexpr std::array<double, 10> kSeries = {
        1,          1. / 3,      1. / 15,      1. / 105,      1. / 945,
        1. / 10395, 1. / 135135, 1. / 2027025, 1. / 34459425, 1. / 654729075};
    const auto is_upper = value_of(z) > 0.4;
    const Real log_tail = branch(
        is_upper, [&] { return log_normal_tail(z) + kLog2; },
        [&] { return log_density(z) + log(z * polynomial(kSeries, z * z)); });
    return from_log_tail(wanted, log_tail, is_upper);
  }
  // The normal's quantile at (1 + p) / 2 would lose the digits of a small p.
  template <class Real>
  static Real quantile(const Real& p, Tail tail) {
    const Real below = tail == Tail::kLower ? p : 1 - p;
    const Real above = tail == Tail::kLower ? 1 - p : p;
    return branch(
        below < 0.9,
        [&] { return below * polynomial(kNormalQuantilePolynomial, -log1p(-below * below) - 3); },
        [&] { return normal_quantile(above * 0.5, Tail::kUpper); });
  }

  // From z at the mean of the values, and their standard deviation in the same unit.
  template <class Real>
  static Real mean_log_density(const Real& z, const Real& sd) {
    return log_density(z) - sd * sd * 0.5;
  }
  // The estimate of the scale, from the values' mean distance from 0 and their standard deviation.
  static double best_scale(double distance, double sd) { return std::hypot(distance, sd); }
};

template <class Real>
class HalfNormal : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"half_normal", {"halfnorm"}, {positive("scale")}, kNonNegative, "scale"};
    info.has_closed_form = true;
    info.role = Role::kByName;
    return info;
  }

  explicit HalfNormal(const Real& scale) : scale_(scale), log_scale_(log(scale)) {}

  Real log_density(Value<Real> x) const { return Standard::log_density(x / scale_) - log_scale_; }
  Real tail(Value<Real> x, Wanted wanted) const {
    Real z = x / scale_;
    if (rarely(value_of(z) < kSmallest, z))
      return as_tail(wanted.tail, log_ratio(x, scale_) + Standard::log_density(0.0), Tail::kLower);
    return Standard::tail(z, wanted);
  }
  Real quantile(const Real& p, Tail tail) const { return scale_ * Standard::quantile(p, tail); }

  double draw(Random& random) const { return scale_ * std::abs(random.normal()); }

  static KnownMoments moments(double scale) { return moved(Standard::kMoments, 0, scale); }

  static constexpr bool kSufficient = true;
  Real mean_log_density(const Summary& data) const {
    return Standard::mean_log_density(data.mean / scale_, data.sd / scale_) - log_scale_;
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{Standard::best_scale(values.summary.mean, values.summary.sd)}};
  }

 private:
  using Standard = StandardHalfNormal;

  Real scale_, log_scale_;
};

}  // namespace yudo

#endif
