// The beta-binomial distribution: P(x) = choose(size, x) B(shape1 + x, shape2 + size - x) /
// B(shape1, shape2). See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 6.
#ifndef YUDO_FAMILIES_FORMULAS_BETA_BINOMIAL_H
#define YUDO_FAMILIES_FORMULAS_BETA_BINOMIAL_H

#include "families/beta_overlap.h"
#include "families/formulas/beta.h"
#include "families/prepared_sum.h"
#include "families/rising_factorials.h"

namespace yudo {

template <class Real>
class BetaBinomial : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"beta_binomial",
                    {"betabinom", "bbinom"},
                    {as_shape(positive("shape1")), as_shape(positive("shape2"))},
                    kCountsOutOfSize,
                    "mean"};
    info.submodels = {{"binomial", {{"shape1", kInf}, {"shape2", kInf}}}};
    info.has_ridge = true;
    info.parameterisations = {beta_mean_and_precision()};
    info.parameterisations[0].submodels = {{"binomial", {{"precision", kInf}, {"mean", "prob"}}}};
    return info;
  }

  static KnownMoments moments(double shape1, double shape2, double size) {
    const double sum = shape1 + shape2;
    const double p = shape1 / sum;
    const double q = shape2 / sum;
    const double sd = std::sqrt(size * p * q * (sum + size) / (sum + 1));
    return {size * p, sd, (q - p) * (sum + 2 * size) / ((sum + 2) * sd)};
  }

  static constexpr bool kSized = true;
  BetaBinomial(const Real& shape1, const Real& shape2, Value<Real> size)
      : a_(shape1), b_(shape2), size_(size) {}

  Bounds<Value<Real>> support() const { return {0, size_}; }

  // By Bayes' rule the mass is likelihood * prior / posterior at any prob. At the posterior mean
  // none of the three is large, so nothing cancels.
  Real log_density(Value<Real> x) const {
    const Real successes = a_ + x;
    const Real failures = b_ + (size_ - x);
    const Value<Real> total = value_of(successes) + value_of(failures);
    const Value<Real> p = max(kSmallest, value_of(successes) / total);
    const Value<Real> q = max(kSmallest, value_of(failures) / total);
    return log_binomial_term(x, size_ - x, p, q) +
           (log_beta_density_of_logit<Real>(a_, b_, p, q) -
            log_beta_density_of_logit<Real>(successes, failures, p, q));
  }

  // Each row's sum has a length of its own, so the rows are taken one at a time.
  Real tail(Value<Real> x, Wanted wanted) const {
    if constexpr (kIsVector<Real>) {
      return kNaN;
    } else {
      const Tail shorter = 2 * x < size_ ? Tail::kLower : Tail::kUpper;
      const Real log_shorter = log_own_tail(x, shorter);
      if (value_of(log_shorter) < -0.1) return as_tail(wanted.tail, log_shorter, shorter);
      return as_tail(wanted.tail, log_own_tail(x, opposite(shorter)), opposite(shorter));
    }
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSearch;
  // From the beta distribution that has the mean and variance of x / size.
  double rough_quantile(double p, Tail tail) const {
    const double share = std::max(size_ - 1, 1.0) / (a_ + b_ + size_);
    return size_ * beta_quantile(a_ * share, b_ * share)(p, tail);
  }

  double draw(Random& random) const { return random.binomial(size_, draw_beta(random, a_, b_)); }

  static std::unique_ptr<Sum> prepared_sum(const Values& values) {
    const Doubles sizes = values.size;
    const double largest = *std::max_element(sizes.begin(), sizes.end());
    if (!RisingFactorials::suit(3 * largest, values)) return nullptr;
    std::array<std::vector<double>, 3> weight_on;  // successes, failures and trials
    for (auto& weights : weight_on) weights.resize(static_cast<std::size_t>(largest) + 1);
    for_each_count(values, [&](double x, double size, double weight) {
      weight_on[0][static_cast<std::size_t>(x)] += weight;
      weight_on[1][static_cast<std::size_t>(size - x)] += weight;
      weight_on[2][static_cast<std::size_t>(size)] += weight;
    });
    std::array counts = {RisingFactorials(std::move(weight_on[0])),
                         RisingFactorials(std::move(weight_on[1])),
                         RisingFactorials(std::move(weight_on[2]))};
    const double constant =
        counts[2].log_factorials() - counts[0].log_factorials() - counts[1].log_factorials();
    return sum_of<2>([rising = std::move(counts), constant](const auto& a, const auto& b) {
      const auto& [successes, failures, trials] = rising;
      const auto sum = a + b;
      return successes(a) + log_ratio(a, sum) * successes.total_count() + failures(b) +
             log_ratio(b, sum) * failures.total_count() - trials(sum) + constant;
    });
  }

  // By the method of moments: the variance is the binomial's times 1 + (size - 1) * correlation.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    double trials = 0;
    double pairs = 0;
    double x_x = 0;
    double x_size = 0;
    const double mean = values.summary.mean;
    for_each_count(values, [&](double x, double size, double weight) {
      trials += weight * size;
      pairs += weight * size * (size - 1);
      x_x += weight * x * x;
      x_size += weight * x * size;
    });
    const double p = std::clamp(mean * values.summary.weight / trials, 1e-12, 1 - 1e-12);
    const double pearson = (x_x - 2 * p * x_size + p * p * (pairs + trials)) / (p * (1 - p));
    const double correlation = std::max(pearson - trials, 0.05 * trials) / pairs;
    double sum = 1 / std::min(correlation, 0.9) - 1;
    if (!is_free(fixed[0])) sum = fixed[0] / p;
    if (!is_free(fixed[1])) sum = fixed[1] / (1 - p);
    return {{sum * p, sum * (1 - p)}};
  }

 private:
  static constexpr double kMostSummed = 2000;  // the integral costs as much as this many terms

  // A short tail is summed from x outwards, each mass from the last. A long one is an integral:
  // there are at most x successes if prob is below the (x + 1)th least of `size` uniform variables.
  Real log_own_tail(double x, Tail tail) const {
    const bool lower = tail == Tail::kLower;
    const Real& a = lower ? a_ : b_;
    const Real& b = lower ? b_ : a_;
    const double last = lower ? x : size_ - x - 1;
    if (last < kMostSummed) {
      Real term = 1;
      Real sum = 0;
      for (double k = last; k > 0; --k) {
        term *= (b + (size_ - k)) / (a + (k - 1)) * (k / (size_ - k + 1));
        sum += term;
      }
      if (value_of(sum) < 1e200) return log_density(lower ? x : x + 1) + log1p(sum);
    }
    return log_beta_below_beta<Real>(a, b, last + 1, size_ - last);
  }

  Real a_, b_;
  Value<Real> size_;
};

}  // namespace yudo

#endif
