// The uniform distribution: f(x) = 1 / (max - min) from min to max.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 26.
#ifndef YUDO_FAMILIES_FORMULAS_UNIFORM_H
#define YUDO_FAMILIES_FORMULAS_UNIFORM_H

#include "families/formula.h"

namespace yudo {

template <class Real>
class Uniform : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"uniform",         {"unif"}, {irregular(real("min")), irregular(real("max"))},
                    moving(kRealLine), "",       {"min", "max"}};
    info.has_closed_form = true;
    return info;
  }

  static KnownMoments moments(double least, double most) {
    return {least / 2 + most / 2, (most - least) / std::sqrt(12.0), 0, -1.2};
  }

  Uniform(const Real& least, const Real& most)
      : min_(least), max_(most), log_density_(-log(most - least)) {}

  Bounds<Value<Real>> support() const { return {value_of(min_), value_of(max_)}; }

  Real log_density(Value<Real> /*x*/) const { return log_density_; }
  Real tail(Value<Real> x, Wanted wanted) const {
    const auto is_upper = value_of(max_) - x < x - value_of(min_);
    const Real length = select(is_upper, max_ - x, x - min_);
    const Real share = length / (max_ - min_);
    if (rarely(value_of(share) < kSmallest))
      return from_log_tail(wanted, log(length) + log_density_, is_upper);
    return from_smaller_tail(wanted, share, is_upper);
  }
  Real quantile(const Real& p, Tail tail) const {
    return tail == Tail::kLower ? min_ + p * (max_ - min_) : max_ - p * (max_ - min_);
  }

  double draw(Random& random) const { return min_ + random.uniform() * (max_ - min_); }

  static constexpr bool kSufficient = true;
  Real mean_log_density(const Summary& data) const {
    return value_of(min_) <= data.min && data.max <= value_of(max_) ? log_density_ : Real(-kInf);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.min, values.summary.max}};
  }

  static double unit(std::size_t /*index*/, Doubles theta) { return theta[1] - theta[0]; }
  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    if (index == 0) return {-kInf, std::fmin(covered.lower, theta[1])};
    return {std::fmax(covered.upper, theta[0]), kInf};
  }

 private:
  Real min_, max_, log_density_;
};

}  // namespace yudo

#endif
