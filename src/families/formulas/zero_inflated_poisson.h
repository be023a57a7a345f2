// The zero-inflated Poisson distribution: 0 with probability `zero`, and otherwise a Poisson count.
// See Lambert (1992), Technometrics 34, 1-14.
#ifndef YUDO_FAMILIES_FORMULAS_ZERO_INFLATED_POISSON_H
#define YUDO_FAMILIES_FORMULAS_ZERO_INFLATED_POISSON_H

#include "families/formulas/poisson.h"
#include "families/zero_inflated.h"

namespace yudo {

template <class Real>
class ZeroInflatedPoisson : public ZeroInflated<Real, Poisson> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"zero_inflated_poisson",
                    {"zip", "zipois"},
                    {closed(positive("lambda")), as_shape(probability("zero"))},
                    kCounts,
                    "lambda"};
    info.submodels = {{"poisson", {{"zero", 0}}}};
    info.inflates_zero = true;
    return info;
  }

  static KnownMoments moments(double lambda, double zero) {
    return moments_with_zeros(Poisson<Real>::moments(lambda), zero);
  }

  ZeroInflatedPoisson(const Real& lambda, const Real& zero)
      : ZeroInflated<Real, Poisson>(Poisson<Real>(lambda), zero) {}

  static constexpr bool kSufficient = true;
  enum Extra { kZeroShare, kPositiveShare, kPositivesAtTheirMean };
  static void summarise(const Values& values, Summary& data) {
    // The Poisson terms are first taken at a rate near the positive counts, so that none is huge.
    const double rate = data.mean > 0 ? data.mean + data.sd / data.mean * data.sd : 0;
    data.extra = {};
    for_each_count(values, [&](double x, double, double weight) {
      data.extra[x > 0 ? kPositiveShare : kZeroShare] += weight;
      if (x > 0) data.extra[kPositivesAtTheirMean] += weight * log_poisson_term(x, rate);
    });
    for (double& sum : data.extra) sum /= data.weight;
    data.extra[kPositivesAtTheirMean] +=
        deviance_term(data.mean, data.extra[kPositiveShare] * rate);
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    for (const Extra share : {kZeroShare, kPositiveShare})
      whole.extra[share] =
          mean_over(parts, whole, [&](const Summary& part) { return part.extra[share]; });
    const double rate = whole.mean > 0 ? whole.mean / whole.extra[kPositiveShare] : 0;
    whole.extra[kPositivesAtTheirMean] =
        mean_over(parts, whole, [&](const Summary& part) { return of_positives(part, rate); });
  }
  Real mean_log_density(const Summary& data) const {
    return times_log(data.extra[kZeroShare], this->log_density(0)) +
           times_log(data.extra[kPositiveShare], this->log_rest()) +
           of_positives(data, this->base().mean());
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    const Summary& data = values.summary;
    // The positive counts have the mean lambda / (1 - exp(-lambda)).
    const double mean = data.mean / data.extra[kPositiveShare];
    double lambda = std::min(mean, 2 * (mean - 1) + 0.01);
    for (int i = 0; i < 3; ++i) lambda = -mean * expm1(-lambda);
    const double zero = 1 - data.mean / lambda;
    return {{lambda, zero > 0 ? zero : 0.01}};
  }

 private:
  // The positive counts' part of the mean of the Poisson terms.
  static Real of_positives(const Summary& data, const Real& lambda) {
    return data.extra[kPositivesAtTheirMean] -
           deviance_term(data.mean, lambda * data.extra[kPositiveShare]);
  }
};

}  // namespace yudo

#endif
