// The binomial distribution: P(x) = choose(size, x) prob^x (1 - prob)^(size - x).
// See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 3.
#ifndef YUDO_FAMILIES_FORMULAS_BINOMIAL_H
#define YUDO_FAMILIES_FORMULAS_BINOMIAL_H

#include "families/formula.h"
#include "families/inversion.h"
#include "numerics/beta_tail.h"

namespace yudo {

template <class Real>
class Binomial : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"binomial", {"binom"}, {probability("prob")}, kCountsOutOfSize, "prob"};
    info.has_closed_form = true;
    info.in_log_odds = "binomial_log_odds";
    return info;
  }

  static KnownMoments moments(double prob, double size) {
    const double pq = prob * (1 - prob);
    const double sd = std::sqrt(size * pq);
    return {size * prob, sd, (1 - 2 * prob) / sd, (1 - 6 * pq) / (size * pq)};
  }

  static constexpr bool kSized = true;
  Binomial(const Real& prob, Value<Real> size) : Binomial(prob, 1 - prob, size) {}
  Binomial(const Real& p, const Real& q, Value<Real> size) : p_(p), q_(q), size_(size) {}

  Bounds<Value<Real>> support() const {
    return {select(value_of(q_) == 0, size_, 0), select(value_of(p_) == 0, 0, size_)};
  }

  Real log_density(Value<Real> x) const { return log_binomial_term(x, size_ - x, p_, q_); }
  Real tail(Value<Real> x, Wanted wanted) const {
    return log_beta_tail<Real>(x + 1, size_ - x, p_, q_, opposite(wanted.tail));
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSearch;
  double rough_quantile(double p, Tail tail) const {
    const double sd = sqrt(size_ * p_ * q_);
    return quantile_from_moments(size_ * p_, sd, (q_ - p_) / sd, p, tail);
  }

  void draw_many(Random& random, Span<double> x) const { random.binomial(size_, p_, x); }

  static constexpr bool kSufficient = true;
  enum Extra { kMeanFailures, kConstant };
  static void summarise(const Values& values, Summary& data) {
    // The counts' log masses are taken at a prob near the best, where nothing cancels.
    const double mean_size =
        values.size.size() == 1 ? values.size[0] : mean_of(values.size, values.weights);
    const double p = data.mean > 0 ? std::min(1.0, data.mean / mean_size) : 0;
    const double q = data.mean < mean_size ? (mean_size - data.mean) / mean_size : 1 - p;
    double sum = 0;
    double failures = 0;
    for_each_count(values, [&](double x, double size, double weight) {
      sum += weight * log_binomial_term(x, size - x, p, q);
      failures += weight * (size - x);
    });
    failures /= data.weight;
    data.extra = {failures, sum / data.weight - log_binomial_term(data.mean, failures, p, q)};
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    const double failures =
        mean_over(parts, whole, [](const Summary& part) { return part.extra[kMeanFailures]; });
    const Binomial best(whole.mean > 0 ? whole.mean / (whole.mean + failures) : 0, kNaN);
    const double top =
        mean_over(parts, whole, [&](const Summary& part) { return best.mean_log_density(part); });
    whole.extra = {failures, top - log_binomial_term(whole.mean, failures, best.p_, best.q_)};
  }
  Real mean_log_density(const Summary& data) const {
    return data.extra[kConstant] + log_binomial_term(data.mean, data.extra[kMeanFailures], p_, q_);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    const Summary& data = values.summary;
    return {{data.mean / (data.mean + data.extra[kMeanFailures])}};
  }

 private:
  static double mean_of(Doubles sizes, Doubles weights) {
    Values values{sizes, weights};
    yudo::summarise(values);
    return values.summary.mean;
  }

  Real p_, q_;
  Value<Real> size_;
};

// The same distribution, given log(prob / (1 - prob)).
template <class Real>
class BinomialLogOdds : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"binomial_log_odds", {}, {real("log_odds")}, kCountsOutOfSize};
    info.role = Role::kLimit;
    return info;
  }

  static constexpr bool kSized = true;
  BinomialLogOdds(const Real& log_odds, Value<Real> size) : log_odds_(log_odds), size_(size) {}

  Bounds<Value<Real>> support() const { return {0, size_}; }

  Real log_density(Value<Real> x) const {
    const auto all_alike = [&] { return log1pexp(log_odds_ * select(x == 0, 1, -1)) * -size_; };
    return branch(x == 0 || x == size_, all_alike, [&] { return binomial().log_density(x); });
  }
  Real tail(Value<Real> x, Wanted wanted) const { return binomial().tail(x, wanted); }

  static constexpr Quantiles kQuantiles = Quantiles::kSearch;
  double rough_quantile(double p, Tail tail) const { return binomial().rough_quantile(p, tail); }

  static KnownMoments moments(double log_odds, double size) {
    return Binomial<double>::moments(1 / (1 + exp(-log_odds)), size);
  }
  static std::vector<Point> guesses(const Values& /*values*/, const Fixed& /*fixed*/) {
    return {{0}};
  }

 private:
  [[gnu::noinline]] Binomial<Real> binomial() const {
    const Real log_q = -log1pexp(log_odds_);
    return {-expm1(log_q), exp(log_q), size_};
  }

  Real log_odds_;
  Value<Real> size_;
};

}  // namespace yudo

#endif
