// The Bernoulli distribution: 1 with probability prob, and otherwise 0.
// See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 3.
#ifndef YUDO_FAMILIES_FORMULAS_BERNOULLI_H
#define YUDO_FAMILIES_FORMULAS_BERNOULLI_H

#include "families/formula.h"
#include "families/inversion.h"

namespace yudo {

template <class Real>
class Bernoulli : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"bernoulli", {"bern"}, {probability("prob")}, {{0, 1}, true, true}, "prob"};
    info.has_closed_form = true;
    info.in_log_odds = "binomial_log_odds";
    info.role = Role::kByName;
    return info;
  }

  explicit Bernoulli(const Real& prob)
      : prob_(value_of(prob)), log_success_(log(prob)), log_failure_(log1p(-prob)) {}

  Bounds<Value<Real>> support() const {
    return {select(prob_ == 1, 1, 0), select(prob_ == 0, 0, 1)};
  }

  Real log_density(Value<Real> x) const { return select(x == 1, log_success_, log_failure_); }
  // Only at 0 is neither tail empty.
  Real tail(Value<Real> /*x*/, Wanted wanted) const {
    return wanted.tail == Tail::kLower ? log_failure_ : log_success_;
  }
  Real quantile(const Real& p, Tail tail) const {
    const Real excess = (this->tail(0, {tail}) - eased(log(p), tail)) * sign_of(tail);
    return only(abs(excess) >= 0, select(excess > 0, 1, 0));
  }

  double draw(Random& random) const { return random.uniform() < prob_ ? 1 : 0; }

  static KnownMoments moments(double prob) {
    const double variance = prob * (1 - prob);
    return {prob, sqrt(variance), (1 - 2 * prob) / sqrt(variance), 1 / variance - 6};
  }

  static constexpr bool kSufficient = true;
  Real mean_log_density(const Summary& data) const {
    return times_log(data.mean, log_success_) + times_log(1 - data.mean, log_failure_);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.mean}};
  }

 private:
  Value<Real> prob_;
  Real log_success_, log_failure_;
};

}  // namespace yudo

#endif
