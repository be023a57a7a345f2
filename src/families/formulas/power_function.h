// The power-function distribution: F(x) = (x / max)^shape up to max, so that 1 / x is a Pareto
// variable. It is a limit of the inverse Burr.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 20.
#ifndef YUDO_FAMILIES_FORMULAS_POWER_FUNCTION_H
#define YUDO_FAMILIES_FORMULAS_POWER_FUNCTION_H

#include "families/formula.h"

namespace yudo {

template <class Real>
class PowerFunction : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "power_function",  {}, {as_shape(positive("shape")), irregular(positive("max"))},
        moving(kPositive), "", {"shape", "max"}};
    info.has_closed_form = true;
    info.role = Role::kLimit;
    return info;
  }

  PowerFunction(const Real& shape, const Real& greatest)
      : shape_(shape), max_(greatest), log_at_max_(log_ratio(shape, greatest)) {}

  Bounds<Value<Real>> support() const { return {0, value_of(max_)}; }

  Real log_density(Value<Real> x) const { return log_at_max_ + log_ratio(x, max_) * (shape_ - 1); }
  Real log_density_at_zero() const { return log_power_at_zero(value_of(shape_) - 1, log_at_max_); }
  Real tail(Value<Real> x, Wanted wanted) const {
    return from_log_tail(wanted, log_ratio(x, max_) * shape_, Tail::kLower);
  }
  Real quantile(const Real& p, Tail tail) const {
    return max_ * exp(-hazard_at(p, opposite(tail)) / shape_);
  }

  static KnownMoments moments(double shape, double greatest) {
    return {greatest / (1 + 1 / shape)};
  }

  static constexpr bool kSufficient = true;
  enum Extra { kMeanLogOverGreatest };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kMeanLogOverGreatest] = mean_log_ratio(values, data.max);
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    whole.extra[kMeanLogOverGreatest] = mean_over(parts, whole, [&](const Summary& part) {
      return part.extra[kMeanLogOverGreatest] + log_ratio(part.max, whole.max);
    });
  }
  Real mean_log_density(const Summary& data) const {
    if (value_of(max_) < data.max) return -kInf;
    return log_density(data.max) + (shape_ - 1) * data.extra[kMeanLogOverGreatest];
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double max_over_greatest = log_ratio(fixed_or(fixed, 1, data.max), data.max);
    return {{1 / (max_over_greatest - data.extra[kMeanLogOverGreatest]), data.max}};
  }

  static Interval feasible(std::size_t index, Doubles /*theta*/, Interval covered) {
    return index == 1 ? Interval{covered.upper, kInf} : Interval{};
  }

 private:
  Real shape_, max_, log_at_max_;
};

}  // namespace yudo

#endif
