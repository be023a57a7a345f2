// The beta distribution: f(x) = x^(shape1 - 1) (1 - x)^(shape2 - 1) / B(shape1, shape2).
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 25.
#ifndef YUDO_FAMILIES_FORMULAS_BETA_H
#define YUDO_FAMILIES_FORMULAS_BETA_H

#include "families/gamma_variable.h"
#include "numerics/beta_tail.h"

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
  return {{as_shape({"mean", {0, 1}}), as_shape(positive("precision"))},
          [](auto t) {
            return std::vector{t[0] * t[1], (1.0 - t[0]) * t[1]};
          },
          [](auto t) {
            return std::vector{t[0] / (t[0] + t[1]), t[0] + t[1]};
          }};
}

template <class Real>
class Beta : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"beta",   {},     {as_shape(positive("shape1")), as_shape(positive("shape2"))},
                    {{0, 1}}, "mean", {"shape1", "shape2"}};
    info.has_ridge = true;
    info.parameterisations = {beta_mean_and_precision()};
    return info;
  }

  static KnownMoments moments(double shape1, double shape2) {
    const double sum = shape1 + shape2;
    const double p = shape1 / sum;
    const double q = shape2 / sum;
    const double sd = std::sqrt(p * q / (sum + 1));
    const double skewness = 2 * (q - p) / ((sum + 2) * sd);
    return {p, sd, skewness, (1.5 * (sum + 2) * skewness * skewness - 6) / (sum + 3)};
  }

  Beta(const Real& shape1, const Real& shape2) : a_(shape1), b_(shape2), sum_(shape1 + shape2) {}

  Real log_density(Value<Real> x) const {
    if (rarely(x == 1)) return log_power_at_zero(value_of(b_.shape()) - 1, log(a_.shape()));
    return log_density_of_logit(x) - log(x * (1 - x));
  }
  Real log_density_at_zero() const {
    return log_power_at_zero(value_of(a_.shape()) - 1, log(b_.shape()));
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    const Real log_density = log_density_of_logit(x);
    return from_log_tail(
        wanted, log_beta_tail<Real>(a_.shape(), b_.shape(), x, 1 - x, wanted.tail, &log_density),
        wanted.tail);
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  Quantile solver() const { return beta_quantile(a_.shape(), b_.shape()); }

  double draw(Random& random) const { return draw_beta(random, a_.shape(), b_.shape()); }

  static constexpr bool kSufficient = true;
  enum Extra { kLogGap, kLogGapOfComplement };
  static void summarise(const Values& values, Summary& data) {
    data.extra = {log_gap(values), log_gap_of_complement(values)};
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    whole.extra = {
        merged_log_gap(parts, whole, kLogGap, [](const Summary& part) { return part.mean; }),
        merged_log_gap(parts, whole, kLogGapOfComplement,
                       [](const Summary& part) { return 1 - part.mean; })};
  }
  Real mean_log_density(const Summary& data) const {
    return log_density(data.mean) - (a_.shape() - 1) * data.extra[kLogGap] -
           (b_.shape() - 1) * data.extra[kLogGapOfComplement];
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
  // x is the first of two gamma variables over their sum, and is independent of that sum.
  Real log_density_of_logit(Value<Real> x) const {
    const Real& sum = sum_.shape();
    return a_.log_density_of_log(sum * x, [&] { return log(sum) + log(x); }) - sum_.log_peak() +
           b_.log_density_of_log(sum * (1 - x), [&] { return log(sum) + log1p(-x); });
  }

  UnitGamma<Real> a_, b_, sum_;
};

}  // namespace yudo

#endif
