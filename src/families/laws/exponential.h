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

  Real log_density(double x) const { return log_rate_ - rate_ * x; }

  Real log_tail(double x, Tail tail) const {
    if (tail == Tail::kLower && value_of(rate_) * x < kSmallest) return log_rate_ + log(x);
    return as_tail(tail, -rate_ * x, Tail::kUpper);
  }

  double quantile(double p, Tail tail) const { return -log_upper(p, tail) / rate_; }

  double draw(Random& random) const { return random.exponential() / rate_; }

  static constexpr bool kSufficient = true;
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return Exponential(theta).log_density(data.mean);
  }

  static std::vector<Point> guesses(const Values& values, const Held& /*held*/) {
    return {{1 / values.summary.mean}};
  }

 private:
  Real rate_, log_rate_;
};

}  // namespace yudo

#endif
