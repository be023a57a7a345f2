#ifndef YUDO_FAMILIES_LAWS_BINOMIAL_H
#define YUDO_FAMILIES_LAWS_BINOMIAL_H

#include "families/law.h"

namespace yudo {

template <class Real>
class Binomial : public LawDefaults {
 public:
  static FamilyInfo info() {
    return {"binomial", {"binom"}, {probability("prob")}, kCountsOutOfSize};
  }

  Binomial(Span<const Real> theta, double size) : p_(theta[0]), q_(1.0 - p_), size_(size) {}

  Interval support() const {
    return {value_of(q_) == 0 ? size_ : 0, value_of(p_) == 0 ? 0 : size_};
  }

  Real log_density(double x) const { return log_binomial_term<Real>(x, size_ - x, p_, q_); }

  Real log_tail(double x, Tail tail) const {
    return log_beta_tail<Real>(x + 1, size_ - x, p_, q_, opposite(tail));
  }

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
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return data.extra[kConstant] +
           log_binomial_term<Real>(data.mean, data.extra[kMeanFailures], theta[0], 1.0 - theta[0]);
  }

  static constexpr bool kClosedForm = true;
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
  double size_;
};

}  // namespace yudo

#endif
