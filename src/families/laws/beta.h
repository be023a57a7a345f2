#ifndef YUDO_FAMILIES_LAWS_BETA_H
#define YUDO_FAMILIES_LAWS_BETA_H

#include "families/gamma_variable.h"

namespace yudo {

// Gamma variables of small shape underflow, and so are drawn in logs.
inline double draw_beta(Random& random, double a, double b) {
  if (std::min(a, b) >= 1) {
    const double successes = random.gamma(a);
    return successes / (successes + random.gamma(b));
  }
  const double log_successes = random.log_gamma(a);
  return 1 / (1 + exp(random.log_gamma(b) - log_successes));
}

// The precision is shape1 + shape2, and the mean is shape1 / precision.
inline Parameterisation beta_mean_and_precision() {
  return {{{"mean", {0, 1}}, positive("precision")},
          [](auto t) {
            return std::vector{t[0] * t[1], (1.0 - t[0]) * t[1]};
          },
          [](auto t) {
            return std::vector{t[0] / (t[0] + t[1]), t[0] + t[1]};
          }};
}

template <class Real>
class Beta : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "beta", {}, {as_shape(positive("shape1")), as_shape(positive("shape2"))}, {{0, 1}}, {0, 1}};
    info.has_ridge = true;
    info.parameterisations = {beta_mean_and_precision()};
    return info;
  }

  explicit Beta(Span<const Real> theta) : a_(theta[0]), b_(theta[1]), sum_(theta[0] + theta[1]) {}

  // x is the first of two gamma variables over their sum, and is independent of that sum.
  template <class X>
  auto log_density(const X& x) const {
    if constexpr (std::is_same_v<X, double>) {
      if (x == 1) return log_power_at_zero(value_of(b_.shape()) - 1, log(a_.shape()));
    }
    const X log_x = log(x);
    const X log_y = log1p(-x);
    const Real& sum = sum_.shape();
    return a_.log_density_of_log(sum * x, log_sum_ + log_x) - sum_.log_peak() +
           b_.log_density_of_log(sum * (1 - x), log_sum_ + log_y) - log_x - log_y;
  }
  Real log_density_at_zero() const {
    return log_power_at_zero(value_of(a_.shape()) - 1, log(b_.shape()));
  }

  Real log_tail(double x, Tail tail) const {
    return log_beta_tail<Real>(a_.shape(), b_.shape(), x, 1 - x, tail);
  }
  Batch cdf(const Batch& x, Tail tail) const {
    return beta_tail(a_.shape(), b_.shape(), x, 1 - x, exp(log_density(x) + log(x * (1 - x))),
                     tail);
  }

  Batch quantile(Batch p, Tail tail) const {
    const Quantile solve = beta_quantile(a_.shape(), b_.shape());
    return each(std::move(p), [&](double one) { return solve(one, tail); });
  }

  double draw(Random& random) const { return draw_beta(random, a_.shape(), b_.shape()); }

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
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double mean = values.summary.mean;
    const double sd = values.summary.sd;
    double sum = std::max(mean / sd * (1 - mean) / sd - 1, 0.01);
    if (!is_free(fixed[0])) sum = fixed[0] / mean;
    if (!is_free(fixed[1])) sum = fixed[1] / (1 - mean);
    return {{sum * mean, sum * (1 - mean)}};
  }

 private:
  UnitGamma<Real> a_, b_, sum_;
  Real log_sum_ = log(sum_.shape());
};

}  // namespace yudo

#endif
