// The geometric distribution of the failures before a success: P(x) = prob (1 - prob)^x.
// See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 5.
#ifndef YUDO_FAMILIES_FORMULAS_GEOMETRIC_H
#define YUDO_FAMILIES_FORMULAS_GEOMETRIC_H

#include "families/formula.h"
#include "families/inversion.h"

namespace yudo {

template <class Real>
class Geometric : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"geometric", {"geom"}, {probability("prob")}, kCounts, "mean"};
    info.has_closed_form = true;
    info.parameterisations = {{{closed(positive("mean"))},
                               [](auto t) { return std::vector{1.0 / (1.0 + t[0])}; },
                               [](auto t) { return std::vector{(1.0 - t[0]) / t[0]}; }}};
    return info;
  }

  static KnownMoments moments(double prob) {
    const double q = 1 - prob;
    const double root = std::sqrt(q);
    return {q / prob, root / prob, (1 + q) / root, 6 + prob * prob / q};
  }

  explicit Geometric(const Real& prob) : log_success_(log(prob)), log_failure_(log1p(-prob)) {}

  Bounds<Value<Real>> support() const {
    return {select(value_of(log_failure_) == 0, kInf, 0),
            select(value_of(log_success_) == 0, 0, kInf)};
  }

  Real log_density(Value<Real> x) const { return log_success_ + times_log(x, log_failure_); }
  Real tail(Value<Real> x, Wanted wanted) const {
    return as_tail(wanted.tail, log_failure_ * (x + 1), Tail::kUpper);
  }
  Real quantile(const Real& p, Tail tail) const {
    return ceil(as_tail(Tail::kUpper, eased(log(p), tail), tail) / log_failure_) - 1;
  }

  double draw(Random& random) const { return std::floor(random.exponential() / -log_failure_); }

  static constexpr bool kSufficient = true;
  Real mean_log_density(const Summary& data) const { return log_density(data.mean); }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{1 / (1 + values.summary.mean)}};
  }

 private:
  Real log_success_, log_failure_;
};

}  // namespace yudo

#endif
