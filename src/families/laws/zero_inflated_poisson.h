#ifndef YUDO_FAMILIES_LAWS_ZERO_INFLATED_POISSON_H
#define YUDO_FAMILIES_LAWS_ZERO_INFLATED_POISSON_H

#include "families/laws/poisson.h"
#include "families/zero_inflated.h"

namespace yudo {

template <class Real>
class ZeroInflatedPoisson : public ZeroInflated<Real, Poisson> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"zero_inflated_poisson",
                    {"zip", "zipois"},
                    {closed(positive("lambda")), as_shape(probability("zero"))},
                    kCounts};
    info.limits = {{"poisson", "zero = 0", {kNaN, 0}, {0}}};
    info.inflates_zero = true;
    return info;
  }

  using ZeroInflated<Real, Poisson>::ZeroInflated;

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
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    const ZeroInflatedPoisson law(theta);
    const double positive = data.extra[kPositiveShare];
    return times_log(data.extra[kZeroShare], law.log_density(0)) +
           times_log(positive, law.log_rest()) + data.extra[kPositivesAtTheirMean] -
           deviance_term<Real>(data.mean, theta[0] * positive);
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
};

}  // namespace yudo

#endif
