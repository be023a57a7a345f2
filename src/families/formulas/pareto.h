// The Pareto distribution: 1 - F(x) = (x / min)^-shape for x >= min.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 20.
#ifndef YUDO_FAMILIES_FORMULAS_PARETO_H
#define YUDO_FAMILIES_FORMULAS_PARETO_H

#include "families/formula.h"

namespace yudo {

template <class Real>
class Pareto : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "pareto",          {"pareto1"}, {as_shape(positive("shape")), irregular(positive("min"))},
        moving(kPositive), "",          {"shape", "min"}};
    info.has_closed_form = true;
    return info;
  }

  static KnownMoments moments(double shape, double least) {
    return with_upper_index(shape, pareto_moments(least, least / shape, 1 / shape));
  }

  Pareto(const Real& shape, const Real& least)
      : shape_(shape), min_(least), log_peak_(log_ratio(shape, least)) {}

  Bounds<Value<Real>> support() const { return {value_of(min_), kInf}; }

  Real log_density(Value<Real> x) const { return log_peak_ - log_ratio(x, min_) * (shape_ + 1); }
  Real tail(Value<Real> x, Wanted wanted) const {
    const Real log_x = log_ratio(x, min_);
    return from_hazard(wanted, log_x * shape_, [&] { return log(shape_) + log(log_x); });
  }
  Real quantile(const Real& p, Tail tail) const { return min_ * exp(hazard_at(p, tail) / shape_); }

  static constexpr bool kSufficient = true;
  enum Extra { kMeanLogOverLeast };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kMeanLogOverLeast] = mean_log_ratio(values, data.min);
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    whole.extra[kMeanLogOverLeast] = mean_over(parts, whole, [&](const Summary& part) {
      return part.extra[kMeanLogOverLeast] + log_ratio(part.min, whole.min);
    });
  }
  Real mean_log_density(const Summary& data) const {
    if (value_of(min_) > data.min) return -kInf;
    return log_density(data.min) - (shape_ + 1) * data.extra[kMeanLogOverLeast];
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double least_over_min = log_ratio(data.min, fixed_or(fixed, 1, data.min));
    return {{1 / (data.extra[kMeanLogOverLeast] + least_over_min), data.min}};
  }

  static Interval feasible(std::size_t index, Doubles /*theta*/, Interval covered) {
    return index == 1 ? Interval{0, covered.lower} : Interval{};
  }

 private:
  Real shape_, min_, log_peak_;
};

}  // namespace yudo

#endif
