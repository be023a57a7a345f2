#ifndef YUDO_FAMILIES_LAWS_EXPONENTIAL_H
#define YUDO_FAMILIES_LAWS_EXPONENTIAL_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Exponential : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"exponential", {"exp"}, {also_spelt("scale", -1, positive("rate"))}, kNonNegative};
  }

  explicit Exponential(Span<const Real> theta) : rate_(theta[0]), log_rate_(log(rate_)) {}

  template <class X>
  auto log_density(X x) const {
    return log_rate_ - rate_ * std::move(x);
  }

  Real log_tail(double x, Tail tail) const {
    return log_tail_from_hazard(rate_ * x, tail, [&] { return log_rate_ + log(x); });
  }
  Batch cdf(Batch x, Tail tail) const { return tail_from_hazard(rate_ * std::move(x), tail); }

  Batch quantile(Batch p, Tail tail) const { return log_upper(std::move(p), tail) / -rate_; }

  double draw(Random& random) const { return random.exponential() / rate_; }

  static constexpr bool kSufficient = true;
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return Exponential(theta).log_density(data.mean);
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{1 / values.summary.mean}};
  }

 private:
  Real rate_, log_rate_;
};

}  // namespace yudo

#endif
