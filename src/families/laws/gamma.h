#ifndef YUDO_FAMILIES_LAWS_GAMMA_H
#define YUDO_FAMILIES_LAWS_GAMMA_H

#include "families/gamma_variable.h"

namespace yudo {

template <class Real>
class Gamma : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"gamma",
                    {},
                    {as_shape(positive("shape")), also_spelt("scale", -1, positive("rate"))},
                    kPositive,
                    {0, 1}};
    info.has_ridge = true;
    const auto shape_over_second = [](auto t) { return std::vector{t[0], t[0] / t[1]}; };
    info.parameterisations = {
        {{positive("shape"), positive("mean")}, shape_over_second, shape_over_second}};
    return info;
  }

  explicit Gamma(Span<const Real> theta)
      : unit_(theta[0]), rate_(theta[1]), log_rate_(log(rate_)) {}

  template <class X>
  auto log_density(const X& x) const {
    const X log_x = log(x);
    return unit_.log_density_of_log(rate_ * x, log_rate_ + log_x) - log_x;
  }
  Real log_density_at_zero() const {
    return log_power_at_zero(value_of(unit_.shape()) - 1, log_rate_);
  }

  Real log_tail(double x, Tail tail) const {
    return unit_.log_tail(rate_ * x, log_rate_ + log(x), tail);
  }

  Batch quantile(Batch p, Tail tail) const { return unit_.quantile(std::move(p), tail) / rate_; }

  double draw(Random& random) const { return random.gamma(unit_.shape()) / rate_; }

  static constexpr bool kSufficient = true;
  enum Extra { kLogGap };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kLogGap] = log_gap(values);
  }
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return Gamma(theta).log_density(data.mean) - (theta[0] - 1.0) * data.extra[kLogGap];
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double shape = fixed_or(
        fixed, 0,
        is_free(fixed[1]) ? gamma_shape_guess(data.extra[kLogGap]) : fixed[1] * data.mean + 0.1);
    return {{shape, shape / data.mean}};
  }

 private:
  UnitGamma<Real> unit_;
  Real rate_, log_rate_;
};

}  // namespace yudo

#endif
