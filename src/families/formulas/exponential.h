// The exponential distribution: 1 - F(x) = exp(-rate x).
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 19.
#ifndef YUDO_FAMILIES_FORMULAS_EXPONENTIAL_H
#define YUDO_FAMILIES_FORMULAS_EXPONENTIAL_H

#include "families/formula.h"

namespace yudo {

template <class Real>
class Exponential : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "exponential", {"exp"}, {also_as("scale", -1, positive("rate"))}, kNonNegative, "scale"};
    info.has_closed_form = true;
    return info;
  }

  static KnownMoments moments(double rate) { return {1 / rate, 1 / rate, 2, 6}; }

  explicit Exponential(const Real& rate) : rate_(rate), log_rate_(log(rate)) {}

  Real log_density(Value<Real> x) const { return log_rate_ - rate_ * x; }
  Real tail(Value<Real> x, Wanted wanted) const {
    return from_hazard(wanted, rate_ * x, [&] { return log_rate_ + log(x); });
  }
  Real quantile(const Real& p, Tail tail) const { return hazard_at(p, tail) / rate_; }

  double draw(Random& random) const { return random.exponential() / rate_; }

  static constexpr bool kSufficient = true;
  Real mean_log_density(const Summary& data) const { return log_density(data.mean); }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{1 / values.summary.mean}};
  }

 private:
  Real rate_, log_rate_;
};

}  // namespace yudo

#endif
