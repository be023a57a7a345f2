#ifndef YUDO_FAMILIES_LAWS_POISSON_H
#define YUDO_FAMILIES_LAWS_POISSON_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Poisson : public LawDefaults {
 public:
  static FamilyInfo info() { return {"poisson", {"pois"}, {closed(positive("lambda"))}, kCounts}; }

  explicit Poisson(Span<const Real> theta) : lambda_(theta[0]) {}

  Interval support() const { return {0, value_of(lambda_) == 0 ? 0 : kInf}; }

  Real log_density(double x) const { return log_poisson_term<Real>(x, lambda_); }

  Real log_tail(double x, Tail tail) const {
    return log_gamma_tail<Real>(x + 1, lambda_, opposite(tail));
  }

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
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return data.extra[kAtMaximum] - deviance_term<Real>(data.mean, theta[0]);
  }

  static constexpr bool kClosedForm = true;
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.mean}};
  }

 private:
  Real lambda_;
};

}  // namespace yudo

#endif
