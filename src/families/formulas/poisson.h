// The Poisson distribution: P(x) = lambda^x exp(-lambda) / x!.
// See Johnson, Kemp and Kotz, Univariate Discrete Distributions, chapter 4.
#ifndef YUDO_FAMILIES_FORMULAS_POISSON_H
#define YUDO_FAMILIES_FORMULAS_POISSON_H

#include "families/formula.h"
#include "families/inversion.h"
#include "numerics/gamma_tail.h"

namespace yudo {

template <class Real>
class Poisson : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"poisson", {"pois"}, {closed(positive("lambda"))}, kCounts, "lambda"};
    info.has_closed_form = true;
    return info;
  }

  static KnownMoments moments(double lambda) {
    const double sd = std::sqrt(lambda);
    return {lambda, sd, 1 / sd, 1 / lambda};
  }

  explicit Poisson(const Real& lambda) : lambda_(lambda) {}

  const Real& mean() const { return lambda_; }
  Bounds<Value<Real>> support() const { return {0, select(value_of(lambda_) == 0, 0, kInf)}; }

  Real log_density(Value<Real> x) const { return log_poisson_term(x, lambda_); }
  Real tail(Value<Real> x, Wanted wanted) const {
    return log_gamma_tail<Real>(x + 1, lambda_, opposite(wanted.tail));
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSearch;
  double rough_quantile(double p, Tail tail) const {
    return quantile_from_moments(lambda_, sqrt(lambda_), 1 / sqrt(lambda_), p, tail);
  }

  double draw(Random& random) const { return random.poisson(lambda_); }
  void draw_many(Random& random, Span<double> x) const { random.poisson(lambda_, x); }

  static constexpr bool kSufficient = true;
  enum Extra { kAtMaximum };
  static void summarise(const Values& values, Summary& data) {
    double sum = 0;
    for_each_count(values, [&](double x, double, double weight) {
      sum += weight * log_poisson_term(x, data.mean);
    });
    data.extra[kAtMaximum] = sum / data.weight;
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    whole.extra[kAtMaximum] = mean_over(parts, whole, [&](const Summary& part) {
      return Poisson(whole.mean).mean_log_density(part);
    });
  }
  Real mean_log_density(const Summary& data) const {
    return data.extra[kAtMaximum] - deviance_term(data.mean, lambda_);
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.mean}};
  }

 private:
  Real lambda_;
};

}  // namespace yudo

#endif
