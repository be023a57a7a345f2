// What the Burr distribution and its inverse share. With z = shape2 log(x / scale), the upper tail
// of the one is (1 + exp(z))^-shape1, and the lower tail of the other is (1 + exp(-z))^-shape1.
#ifndef YUDO_FAMILIES_BURR_FORM_H
#define YUDO_FAMILIES_BURR_FORM_H

#include "families/standard_sample.h"
#include "numerics/log_gamma.h"

namespace yudo {

// `Powered` is the tail that is a power.
template <class Real, Tail Powered>
class BurrForm : public Formula<3> {
 public:
  BurrForm(const Real& shape1, const Real& shape2, const Real& scale)
      : shape1_(shape1),
        shape2_(shape2),
        scale_(scale),
        log_constant_(log(shape1) + log_ratio(shape2, scale)) {}

  // The two terms in z have one sign, so that they do not cancel at either limit of the family.
  Real log_density(Value<Real> x) const {
    const Real log_x = log_ratio(x, scale_);
    const Real z = log_x * shape2_ * kSide;
    return log_constant_ - log_x - log1pexp(-z) - log1pexp(z) * shape1_;
  }
  Real log_density_at_zero() const {
    const Value<Real> power = value_of(shape2_) * (Powered == Tail::kUpper ? 1 : value_of(shape1_));
    return log_power_at_zero(power - 1, log_constant_);
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    const Real z = log_ratio(x, scale_) * shape2_ * kSide;
    Real log_base = log1pexp(z);
    if (Powered == Tail::kLower) wanted = wanted.mirrored();
    if (rarely(value_of(log_base) < kSmallest, log_base)) {
      const Real log_hazard = log(shape1_) + z;
      return from_hazard(wanted, exp(log_hazard), [&] { return log_hazard; });
    }
    return from_hazard(wanted, log_base * shape1_, [&] { return log(shape1_) + log(log_base); });
  }
  Real quantile(const Real& p, Tail tail) const {
    const Real hazard = hazard_at(p, Powered == Tail::kUpper ? tail : opposite(tail));
    Real log_base = hazard / shape1_;
    const bool underflows = rarely(log_base < kSmallest, log_base);
    const Real z = underflows ? log_ratio(hazard, shape1_) : log_base + log1mexp(-log_base);
    return scale_ * exp(z * kSide / shape2_);
  }

  struct Summand {
    template <class Z>
    static Z log_density(const Z& z) {
      return -log1pexp(z * kSide);
    }
  };
  static constexpr bool kSummandOnLogs = true;
  Real mean_log_density(const StandardSample& sample) const {
    constexpr double kMostCancelled = 300;  // a larger mean of z would cost the sum too many digits
    const Real location = log_ratio(scale_, sample.reference());
    const Real log_x = sample.y().summary.mean - location;
    const Real z = log_x * shape2_ * kSide;
    if (value_of(z) > kMostCancelled) return kNaN;
    return log_constant_ - log_x + z + sample.mean(location, 1 / shape2_) * (shape1_ + 1);
  }

  // Each start matches the mean and variance of log x, which digamma and trigamma give.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const LogMoments logs = log_moments(values);
    std::vector<Point> guesses;
    for (const double tried : {1.0, 0.25, 4.0, 0.04}) {
      const double shape1 = fixed_or(fixed, 0, tried);
      const auto at = log_gamma(FixedJet<double, 1>::variable(shape1, 0));
      const double shape2 = fixed_or(fixed, 1, sqrt(kPi * kPi / 6 + at.curvature(0, 0)) / logs.sd);
      const double mean = kSide * (-kEulerGamma - at.slope(0));
      guesses.push_back({shape1, shape2, logs.centre * exp(logs.offset - mean / shape2)});
    }
    return guesses;
  }

 protected:
  static FamilyInfo info_as(const char* name, std::vector<std::string> aliases) {
    FamilyInfo info{name,
                    std::move(aliases),
                    {as_shape(positive("shape1")), as_shape(positive("shape2")), positive("scale")},
                    kPositive,
                    "scale",
                    {"shape2", "scale"}};
    info.role = Role::kByName;
    return info;
  }

  // Where it exists. With a large shape1, the difference of two log gammas would lose its digits.
  static double mean(double shape1, double shape2, double scale) {
    const double step = kSide / shape2;
    const double log_ratio_of_gammas = std::min(shape1, shape1 - step) > kStirlingFrom
                                           ? log_rising_excess(shape1, -step) - step * log(shape1)
                                           : log_gamma(shape1 - step) - log_gamma(shape1);
    return exp(log(scale) + log_gamma_1p(step) + log_ratio_of_gammas);
  }

 private:
  static constexpr double kSide = sign_of(Powered);

  Real shape1_, shape2_, scale_, log_constant_;
};

}  // namespace yudo

#endif
