#ifndef YUDO_FAMILIES_LAWS_RAYLEIGH_H
#define YUDO_FAMILIES_LAWS_RAYLEIGH_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Rayleigh : public LawDefaults {
 public:
  static FamilyInfo info() { return {"rayleigh", {}, {positive("scale")}, kPositive}; }

  explicit Rayleigh(Span<const Real> theta) : scale_(theta[0]), log_scale_(log(scale_)) {}

  Real log_density(double x) const { return log(x) - log_scale_ * 2.0 - half_square(x); }

  Real log_tail(double x, Tail tail) const {
    if (tail == Tail::kLower && x < 1e-100 * value_of(scale_)) {
      return (log(x) - log_scale_) * 2.0 - kLog2;
    }
    return as_tail(tail, -half_square(x), Tail::kUpper);
  }

  double quantile(double p, Tail tail) const { return scale_ * sqrt(-2 * log_upper(p, tail)); }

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

  static std::vector<Point> guesses(const Values& values, const Held& /*held*/) {
    return {{values.summary.extra[kRootMeanSquare] / sqrt(2.0)}};
  }

 private:
  Real half_square(double x) const {
    const Real z = Real(x) / scale_;
    return z * z * 0.5;
  }

  Real scale_, log_scale_;
};

}  // namespace yudo

#endif
