// The logarithmic series distribution: P(x) = prob^x / (-x log(1 - prob)), from 1.
// See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 7.
#ifndef YUDO_FAMILIES_FORMULAS_LOGARITHMIC_H
#define YUDO_FAMILIES_FORMULAS_LOGARITHMIC_H

#include "families/mean_log.h"
#include "families/moment_algebra.h"
#include "numerics/beta_tail.h"

namespace yudo {

template <class Real>
class Logarithmic : public WithMeanLog {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "logarithmic", {"logseries", "log_series"}, {{"prob", {0, 1}}}, kCountsFromOne, "prob"};
    info.role = Role::kByName;
    return info;
  }

  explicit Logarithmic(const Real& prob)
      : prob_(prob), log_prob_(log(prob)), log_first_(-log1p(-log1pmx(-prob) / prob)) {}

  Real log_density(Value<Real> x) const { return log_first_ + log_prob_ * (x - 1) - log(x); }
  // One value at a time. It is a negative binomial of vanishing size, given that it is not 0.
  Real tail([[maybe_unused]] Value<Real> x, [[maybe_unused]] Wanted wanted) const {
    if constexpr (kIsVector<Real>) {
      return kNaN;
    } else {
      constexpr double kSize = 1e-19;
      const Real beyond = log_beta_tail<Real>(x + 1, kSize, prob_, 1 - prob_, Tail::kLower);
      return as_tail(wanted.tail, beyond - std::log(kSize) + (log_first_ - log_prob_),
                     Tail::kUpper);
    }
  }

  // The lower tail grows as log x, until the factor prob^x takes over.
  static constexpr Quantiles kQuantiles = Quantiles::kSearch;
  double rough_quantile(double p, Tail tail) const {
    const double below = tail == Tail::kLower ? p : 1 - p;
    const double far = (hazard_at(p, tail) - log1p(-log1p(-prob_))) / -log_prob_;
    return below > 0.99 && far > 1 ? far : exp(-below * log1p(-prob_) - kEulerGamma);
  }

  // A geometric variable whose own parameter is random (Kemp 1981).
  double draw(Random& random) const {
    const double log_failure = log1mexp(random.uniform() * log1p(-prob_));
    return 1 + std::floor(random.exponential() / -log_failure);
  }

  // From the factorial moments, (k - 1)! odds^k / -log(1 - prob). They cancel for a small prob.
  static KnownMoments moments(double prob) {
    const double odds = prob / (1 - prob);
    const double mean = odds / -log1p(-prob);
    if (prob < 0.1) return {mean};
    return from_raw_moments(0, {mean, mean * (1 + odds), mean * (1 + odds * (3 + 2 * odds)),
                                mean * (1 + odds * (7 + odds * (12 + 6 * odds)))});
  }

  Real mean_log_density(const Summary& data) const {
    return log_first_ + log_prob_ * (data.mean - 1) - data.extra[kMeanLog];
  }

  // The estimate matches the mean, which is expm1(total) / total for total = -log(1 - prob).
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    const double mean = values.summary.mean;
    double total = 2 * log(mean);
    for (int round = 0; round < 3; ++round) total = log1p(mean * total);
    return {{-expm1(-total)}};
  }

 private:
  Real prob_, log_prob_, log_first_;  // the last is the log mass at 1
};

}  // namespace yudo

#endif
