#ifndef YUDO_FAMILIES_LAWS_UNIFORM_H
#define YUDO_FAMILIES_LAWS_UNIFORM_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Uniform : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"uniform",
            {"unif"},
            {irregular(real("min")), irregular(real("max"))},
            moving(kRealLine),
            {0, 1}};
  }

  explicit Uniform(Span<const Real> theta)
      : min_(theta[0]), max_(theta[1]), log_density_(-log(max_ - min_)) {}

  Interval support() const { return {value_of(min_), value_of(max_)}; }

  Real log_density(double /*x*/) const { return log_density_; }
  Batch log_density(Batch x) const { return 0 * std::move(x) + log_density_; }
  Batch density(Batch x) const { return 0 * std::move(x) + 1 / (max_ - min_); }

  Real log_tail(double x, Tail tail) const {
    const Real width = max_ - min_;
    if (value_of(length(x, tail)) < value_of(width) / 2) return log_ratio(length(x, tail), width);
    return log1p(-length(x, opposite(tail)) / width);
  }
  Batch cdf(Batch x, Tail tail) const { return length(std::move(x), tail) / (max_ - min_); }

  Batch quantile(Batch p, Tail tail) const {
    Batch span = std::move(p) * (max_ - min_);
    return tail == Tail::kLower ? min_ + std::move(span) : max_ - std::move(span);
  }

  double draw(Random& random) const { return min_ + random.uniform() * (max_ - min_); }

  static constexpr bool kSufficient = true;
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    const bool covers = value_of(theta[0]) <= data.min && data.max <= value_of(theta[1]);
    return covers ? Uniform(theta).log_density_ : -kInf;
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.min, values.summary.max}};
  }

  static double unit(std::size_t /*index*/, Doubles theta) { return theta[1] - theta[0]; }
  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    if (index == 0) return {-kInf, std::fmin(covered.lower, theta[1])};
    return {std::fmax(covered.upper, theta[0]), kInf};
  }

 private:
  template <class X>
  auto length(X x, Tail tail) const {
    return tail == Tail::kLower ? std::move(x) - min_ : max_ - std::move(x);
  }

  Real min_, max_, log_density_;
};

}  // namespace yudo

#endif
