// The zero-inflated negative binomial distribution: 0 with probability `zero`, and otherwise a
// negative binomial count. See Johnson, Kemp and Kotz, Univariate Discrete Distributions,
// chapter 8.
#ifndef YUDO_FAMILIES_FORMULAS_ZERO_INFLATED_NEGATIVE_BINOMIAL_H
#define YUDO_FAMILIES_FORMULAS_ZERO_INFLATED_NEGATIVE_BINOMIAL_H

#include "families/formulas/negative_binomial.h"
#include "families/zero_inflated.h"

namespace yudo {

template <class Real>
class ZeroInflatedNegativeBinomial : public ZeroInflated<Real, NegativeBinomial> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "zero_inflated_negative_binomial",
        {"zinb", "zinbinom"},
        {as_shape(positive("size")), closed(positive("mu")), as_shape(probability("zero"))},
        kCounts,
        "mu"};
    info.submodels = {{"zero_inflated_poisson", {{"size", kInf}, {"mu", "lambda"}}},
                      {"negative_binomial", {{"zero", 0}}}};
    info.inflates_zero = true;
    return info;
  }

  static KnownMoments moments(double size, double mu, double zero) {
    return moments_with_zeros(NegativeBinomial<Real>::moments(size, mu), zero);
  }

  ZeroInflatedNegativeBinomial(const Real& size, const Real& mu, const Real& zero)
      : ZeroInflated<Real, NegativeBinomial>({size, mu}, zero) {}

  // By the method of moments, with most and with some of the zeros taken as extra.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double zeros = std::max(1 - positive_share(values), 0.1 / data.weight);
    std::vector<Point> guesses;
    for (const double extra : {0.9, 0.4}) {
      const double zero = fixed_or(fixed, 2, extra * std::min(zeros, 1.0));
      const double mu = data.mean / (1 - zero);
      const double excess = data.sd / data.mean * data.sd - 1 - zero * mu;
      guesses.push_back({mu / std::max(excess, 0.05), mu, zero});
    }
    return guesses;
  }
};

}  // namespace yudo

#endif
