#ifndef YUDO_FAMILIES_LAWS_BETA_H
#define YUDO_FAMILIES_LAWS_BETA_H

#include "families/law.h"

namespace yudo {

// The density of logit(x) under the beta law, in saddle-point form, with y = 1 - x.
template <class Real>
Real log_beta_density_of_logit(const Real& a, const Real& b, double x, double y) {
  return log_binomial_term<Real>(a, b, x, y) + log(a) + log_ratio<Real>(b, a + b);
}

template <class Real>
class Beta : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"beta", {}, {positive("shape1"), positive("shape2")}, {{0, 1}}, {0, 1}};
    info.has_ridge = true;
    return info;
  }

  explicit Beta(Span<const Real> theta) : a_(theta[0]), b_(theta[1]) {}

  Real log_density(double x) const {
    if (x == 0) return log_density_at_zero(value_of(a_) - 1, log(b_));
    if (x == 1) return log_density_at_zero(value_of(b_) - 1, log(a_));
    return log_beta_density_of_logit(a_, b_, x, 1 - x) - log(x * (1 - x));
  }

  Real log_tail(double x, Tail tail) const { return log_beta_tail<Real>(a_, b_, x, 1 - x, tail); }

  double quantile(double p, Tail tail) const { return beta_quantile(a_, b_, p, tail); }

  double draw(Random& random) const {
    const double log_success = random.log_gamma(a_);
    return 1 / (1 + exp(random.log_gamma(b_) - log_success));
  }

  static constexpr bool kSufficient = true;
  enum Extra { kLogGap, kLogGapOfComplement };
  static void summarise(const Values& values, Summary& data) {
    data.extra = {log_gap(values), log_gap_of_complement(values)};
  }
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return Beta(theta).log_density(data.mean) - (theta[0] - 1.0) * data.extra[kLogGap] -
           (theta[1] - 1.0) * data.extra[kLogGapOfComplement];
  }

  // By the method of moments.
  static std::vector<Point> guesses(const Values& values, const Held& held) {
    const double mean = values.summary.mean;
    const double sd = values.summary.sd;
    double sum = std::max(mean / sd * (1 - mean) / sd - 1, 0.01);
    if (!is_free(held[0])) sum = held[0] / mean;
    if (!is_free(held[1])) sum = held[1] / (1 - mean);
    return {{sum * mean, sum * (1 - mean)}};
  }

 private:
  Real a_, b_;
};

}  // namespace yudo

#endif
