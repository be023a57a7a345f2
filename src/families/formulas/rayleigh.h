// The Rayleigh distribution: 1 - F(x) = exp(-(x / scale)^2 / 2).
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 18.
#ifndef YUDO_FAMILIES_FORMULAS_RAYLEIGH_H
#define YUDO_FAMILIES_FORMULAS_RAYLEIGH_H

#include "families/formula.h"

namespace yudo {

template <class Real>
class Rayleigh : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"rayleigh", {}, {positive("scale")}, kPositive, "scale"};
    info.has_closed_form = true;
    return info;
  }

  static KnownMoments moments(double scale) {
    constexpr double kVariance = 2 - kPi / 2;
    const double mean = std::sqrt(kPi / 2);
    const double sd = std::sqrt(kVariance);
    return {scale * mean, scale * sd, mean * (kPi - 3) / (kVariance * sd),
            (8 - 0.75 * kPi * kPi) / (kVariance * kVariance) - 3};
  }

  explicit Rayleigh(const Real& scale) : scale_(scale), log_scale_(log(scale)) {}

  Real log_density(Value<Real> x) const { return log(x) - 2 * log_scale_ - hazard(x); }
  Real tail(Value<Real> x, Wanted wanted) const {
    return from_hazard(wanted, hazard(x), [&] { return 2 * (log(x) - log_scale_) - kLog2; });
  }
  Real quantile(const Real& p, Tail tail) const { return scale_ * sqrt(2 * hazard_at(p, tail)); }

  double draw(Random& random) const { return scale_ * sqrt(2 * random.exponential()); }

  static constexpr bool kSufficient = true;
  enum Extra { kRootMeanSquare, kMeanLogOverIt };
  static void summarise(const Values& values, Summary& data) {
    const double root_mean_square = std::hypot(data.mean, data.sd);
    data.extra = {root_mean_square, mean_log_ratio(values, root_mean_square)};
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    const double root_mean_square = std::hypot(whole.mean, whole.sd);
    whole.extra = {root_mean_square, mean_over(parts, whole, [&](const Summary& part) {
                     return part.extra[kMeanLogOverIt] +
                            log_ratio(part.extra[kRootMeanSquare], root_mean_square);
                   })};
  }
  Real mean_log_density(const Summary& data) const {
    return log_density(data.extra[kRootMeanSquare]) + data.extra[kMeanLogOverIt];
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    return {{values.summary.extra[kRootMeanSquare] / sqrt(2.0)}};
  }

 private:
  Real hazard(Value<Real> x) const {
    const Real z = x / scale_;
    return z * z * 0.5;
  }

  Real scale_, log_scale_;
};

}  // namespace yudo

#endif
