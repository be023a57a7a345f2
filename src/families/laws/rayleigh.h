#ifndef YUDO_FAMILIES_LAWS_RAYLEIGH_H
#define YUDO_FAMILIES_LAWS_RAYLEIGH_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Rayleigh : public LawDefaults {
 public:
  static FamilyInfo info() { return {"rayleigh", {}, {positive("scale")}, kPositive}; }

  explicit Rayleigh(Span<const Real> theta) : scale_(theta[0]), log_scale_(log(scale_)) {}

  template <class X>
  auto log_density(const X& x) const {
    return log(x) - log_scale_ * 2.0 - half_square(x);
  }

  Real log_tail(double x, Tail tail) const {
    return log_tail_from_hazard(half_square(x), tail,
                                [&] { return (log(x) - log_scale_) * 2.0 - kLog2; });
  }
  Batch cdf(Batch x, Tail tail) const { return tail_from_hazard(half_square(std::move(x)), tail); }

  Batch quantile(Batch p, Tail tail) const {
    return scale_ * sqrt(-2 * log_upper(std::move(p), tail));
  }

  double draw(Random& random) const { return scale_ * sqrt(2 * random.exponential()); }

  static constexpr bool kSufficient = true;
  enum Extra { kRootMeanSquare, kMeanLogOverIt };
  static void summarise(const Values& values, Summary& data) {
    const double root_mean_square = std::hypot(data.mean, data.sd);
    data.extra = {root_mean_square, mean_log_ratio(values, root_mean_square)};
  }
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return Rayleigh(theta).log_density(data.extra[kRootMeanSquare]) + data.extra[kMeanLogOverIt];
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.extra[kRootMeanSquare] / sqrt(2.0)}};
  }

 private:
  template <class X>
  auto half_square(X x) const {
    const auto z = std::move(x) / scale_;
    return z * z * 0.5;
  }

  Real scale_, log_scale_;
};

}  // namespace yudo

#endif
