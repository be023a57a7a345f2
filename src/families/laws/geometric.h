#ifndef YUDO_FAMILIES_LAWS_GEOMETRIC_H
#define YUDO_FAMILIES_LAWS_GEOMETRIC_H

#include "families/law.h"
#include "numerics/counts.h"

namespace yudo {

template <class Real>
class Geometric : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"geometric", {"geom"}, {probability("prob")}, kCounts};
    info.parameterisations = {{{closed(positive("mean"))},
                               [](auto t) { return std::vector{1.0 / (1.0 + t[0])}; },
                               [](auto t) { return std::vector{(1.0 - t[0]) / t[0]}; }}};
    return info;
  }

  explicit Geometric(Span<const Real> theta)
      : log_success_(log(theta[0])), log_failure_(log1p(-theta[0])) {}

  Interval support() const {
    return {value_of(log_failure_) == 0 ? kInf : 0, value_of(log_success_) == 0 ? 0 : kInf};
  }

  Real log_density(double x) const { return log_success_ + times_log(x, log_failure_); }

  Real log_tail(double x, Tail tail) const {
    return as_tail(tail, log_failure_ * (x + 1), Tail::kUpper);
  }
  Batch cdf(Batch x, Tail tail) const {
    const Batch failures = each(std::move(x), [](double at) { return count_at_or_below(at) + 1; });
    return tail_from_hazard(-log_failure_ * failures, tail);
  }

  Batch quantile(Batch p, Tail tail) const {
    Batch target = eased_log(std::move(p), tail);
    if (tail == Tail::kLower) target = log1p(-exp(std::move(target)));
    return each(std::move(target) / log_failure_,
                [](double trials) { return std::ceil(trials) - 1; });
  }

  double draw(Random& random) const { return std::floor(random.exponential() / -log_failure_); }

  static constexpr bool kSufficient = true;
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return Geometric(theta).log_density(data.mean);
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{1 / (1 + values.summary.mean)}};
  }

 private:
  Real log_success_, log_failure_;
};

}  // namespace yudo

#endif
