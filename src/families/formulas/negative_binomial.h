// The negative binomial distribution: P(x) = choose(size + x - 1, x) p^size (1 - p)^x, with
// p = size / (size + mu). See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 5.
#ifndef YUDO_FAMILIES_FORMULAS_NEGATIVE_BINOMIAL_H
#define YUDO_FAMILIES_FORMULAS_NEGATIVE_BINOMIAL_H

#include "families/inversion.h"
#include "families/prepared_sum.h"
#include "families/rising_factorials.h"
#include "numerics/beta_tail.h"

namespace yudo {

template <class Real>
class NegativeBinomial : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"negative_binomial",
                    {"nbinom", "negbin"},
                    {as_shape(positive("size")), closed(positive("mu"))},
                    kCounts,
                    "mu"};
    info.submodels = {
        {"poisson", {{"size", kInf}, {"mu", "lambda"}}},
        {"geometric", {{"size", 1}, {"mu", "prob", [](double prob) { return 1 / prob - 1; }}}}};
    info.zero_truncated_limits = {{"logarithmic", {{"size", 0}, {"mu", 0}}}};
    // As in dnbinom(). At one mean the size and the odds of prob grow in proportion: a ridge.
    info.parameterisations = {
        {{as_shape(positive("size")), probability("prob")},
         [](auto t) {
           return std::vector{t[0], t[0] * (1.0 - t[1]) / t[1]};
         },
         [](auto t) {
           return std::vector{t[0], 1.0 / (1.0 + t[1] / t[0])};
         },
         {{"poisson", {{"size", kInf}, {"prob", 1}}}, {"geometric", {{"size", 1}}}},
         true}};
    return info;
  }

  static KnownMoments moments(double size, double mu) {
    const double variance = mu * (1 + mu / size);
    const double sd = std::sqrt(variance);
    return {mu, sd, (1 + 2 * mu / size) / sd, 6 / size + 1 / variance};
  }

  NegativeBinomial(const Real& size, const Real& mu)
      : size_(size), mu_(mu), p_(size / (size + mu)), q_(mu / (size + mu)) {}

  // An infinite mean, which prob = 0 gives, puts the counts beyond every value.
  Bounds<Value<Real>> support() const {
    return {select(value_of(mu_) == kInf, kInf, 0), select(value_of(mu_) == 0, 0, kInf)};
  }

  // The last of size + x trials is a success.
  Real log_density(Value<Real> x) const {
    return log_binomial_term(size_, x, p_, q_) + log_ratio(size_, size_ + x);
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return log_beta_tail<Real>(size_, x + 1, p_, q_, wanted.tail);
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSearch;
  // From the shifted gamma distribution that has the same first three moments.
  double rough_quantile(double p, Tail tail) const {
    const double scale = (1 + q_) / (2 * p_);
    const double shape = 4 * size_ * q_ / ((1 + q_) * (1 + q_));
    if (shape > 100)
      return quantile_from_moments(mu_, scale * sqrt(shape), 2 / sqrt(shape), p, tail);
    return mu_ * p_ / (-1 - q_) + scale * gamma_quantile(shape, p, tail);
  }

  double draw(Random& random) const { return random.poisson(random.gamma(size_) / size_ * mu_); }

  static std::unique_ptr<Sum> prepared_sum(const Values& values) {
    const Summary& data = values.summary;
    if (!RisingFactorials::suit(data.max, values)) return nullptr;
    std::vector<double> weight_on(static_cast<std::size_t>(data.max) + 1);
    for_each_count(values, [&](double x, double, double weight) {
      weight_on[static_cast<std::size_t>(x)] += weight;
    });
    RisingFactorials counts(std::move(weight_on));
    const double constant = -counts.log_factorials();
    return sum_of<2>(
        [rising = std::move(counts), constant, n = data.weight](const auto& size, const auto& mu) {
          if (value_of(mu) == kInf) return std::decay_t<decltype(mu)>(-kInf);
          const auto log_odds = log1p_ratio(mu, size);
          return rising(size) + times_log(rising.total_count(), log(mu) - log_odds) -
                 size * log_odds * n + constant;
        });
  }

  // By the method of moments, or a mild overdispersion where they show none.
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    const double mean = values.summary.mean;
    const double excess = values.summary.sd / mean * values.summary.sd - 1;
    return {{mean / std::max(excess, 0.3 / sqrt(values.summary.weight + 30)), mean}};
  }

 private:
  Real size_, mu_, p_, q_;
};

}  // namespace yudo

#endif
