#ifndef YUDO_FAMILIES_LAWS_NEGATIVE_BINOMIAL_H
#define YUDO_FAMILIES_LAWS_NEGATIVE_BINOMIAL_H

#include "families/law.h"
#include "families/rising_factorials.h"

namespace yudo {

template <class Real>
class NegativeBinomial : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"negative_binomial",
                    {"nbinom", "negbin"},
                    {as_shape(positive("size")), closed(positive("mu"))},
                    kCounts};
    info.limits = {{"poisson", "size -> Inf", {kInf, kNaN}, {1}}};
    // As in dnbinom(). At one mean the size and the odds of prob grow in proportion: a ridge.
    info.parameterisations = {{{positive("size"), probability("prob")},
                               [](auto t) {
                                 return std::vector{t[0], t[0] * (1.0 - t[1]) / t[1]};
                               },
                               [](auto t) {
                                 return std::vector{t[0], 1.0 / (1.0 + t[1] / t[0])};
                               },
                               {{"poisson", "size -> Inf, prob -> 1", {kInf, 1}, {-1}}},
                               true}};
    return info;
  }

  explicit NegativeBinomial(Span<const Real> theta)
      : size_(theta[0]), mu_(theta[1]), p_(size_ / (size_ + mu_)), q_(mu_ / (size_ + mu_)) {}

  Interval support() const { return {0, value_of(mu_) == 0 ? 0 : kInf}; }

  // The last of size + x trials is a success.
  Real log_density(double x) const {
    return log_binomial_term<Real>(size_, x, p_, q_) + log_ratio<Real>(size_, size_ + x);
  }

  Real log_tail(double x, Tail tail) const {
    return log_beta_tail<Real>(size_, x + 1, p_, q_, tail);
  }

  // From the shifted gamma law that has the same first three moments.
  double rough_quantile(double p, Tail tail) const {
    const double scale = (1 + q_) / (2 * p_);
    const double shape = 4 * size_ * q_ / ((1 + q_) * (1 + q_));
    if (shape > 100)
      return quantile_from_moments(mu_, scale * sqrt(shape), 2 / sqrt(shape), p, tail);
    return mu_ * p_ / (-1 - q_) + scale * gamma_quantile(shape, p, tail);
  }

  double draw(Random& random) const { return random.poisson(random.gamma(size_) / size_ * mu_); }

  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) {
    const Summary& data = request.values.summary;
    if (request.part != Part::kDensity || !RisingFactorials::suit(data.max, request.values))
      return nullptr;
    std::vector<double> weight_on(static_cast<std::size_t>(data.max) + 1);
    for_each_count(request.values, [&](double x, double, double weight) {
      weight_on[static_cast<std::size_t>(x)] += weight;
    });
    RisingFactorials counts(std::move(weight_on));
    const double constant = -counts.log_factorials();
    return vector_sum(request, std::move(counts),
                      [constant, n = data.weight](auto theta, const RisingFactorials& rising) {
                        const auto& size = theta[0];
                        const auto& mu = theta[1];
                        const auto log_odds = value_of(mu) < 1e20 * value_of(size)
                                                  ? log1p(mu / size)
                                                  : log_ratio(mu, size);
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
