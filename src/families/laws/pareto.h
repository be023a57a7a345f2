#ifndef YUDO_FAMILIES_LAWS_PARETO_H
#define YUDO_FAMILIES_LAWS_PARETO_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Pareto : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"pareto",
            {"pareto1"},
            {as_shape(positive("shape")), irregular(positive("min"))},
            moving(kPositive),
            {0, 1}};
  }

  explicit Pareto(Span<const Real> theta)
      : shape_(theta[0]), min_(theta[1]), log_peak_(log(shape_) - log(min_)) {}

  Interval support() const { return {value_of(min_), kInf}; }

  template <class X>
  auto log_density(X x) const {
    return log_peak_ - (shape_ + 1.0) * log_ratio(std::move(x), min_);
  }

  Real log_tail(double x, Tail tail) const {
    const Real log_x = log_ratio(x, min_);
    return log_tail_from_hazard(shape_ * log_x, tail, [&] { return log(shape_) + log(log_x); });
  }
  Batch cdf(Batch x, Tail tail) const {
    return tail_from_hazard(shape_ * log_ratio(std::move(x), min_), tail);
  }

  Batch quantile(Batch p, Tail tail) const {
    return min_ * exp(log_upper(std::move(p), tail) / -shape_);
  }

  static constexpr bool kSufficient = true;
  enum Extra { kMeanLogOverLeast };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kMeanLogOverLeast] = mean_log_ratio(values, data.min);
  }
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    if (value_of(theta[1]) > data.min) return -kInf;
    return Pareto(theta).log_density(data.min) - (theta[0] + 1.0) * data.extra[kMeanLogOverLeast];
  }

  static constexpr bool kClosedForm = true;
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
