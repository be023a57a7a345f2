// The Lomax distribution, or Pareto of the second kind: 1 - F(x) = (1 + x / scale)^-shape.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 20.
#ifndef YUDO_FAMILIES_FORMULAS_LOMAX_H
#define YUDO_FAMILIES_FORMULAS_LOMAX_H

#include "families/standard_sample.h"

namespace yudo {

// 1 / (1 + z), of which the density is a power.
struct LomaxKernel {
  template <class Real>
  static Real log_density(const Real& z) {
    return -log1p(z);
  }
};

template <class Real>
class Lomax : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"lomax",
                    {"pareto2"},
                    {as_shape(positive("shape")), positive("scale")},
                    kNonNegative,
                    "scale"};
    info.submodels = {{"exponential", {{"shape", kInf}, {"scale", kInf}}}};
    info.has_ridge = true;
    return info;
  }

  static KnownMoments moments(double shape, double scale) {
    return with_upper_index(shape, pareto_moments(0, scale / shape, 1 / shape));
  }

  Lomax(const Real& shape, const Real& scale)
      : shape_(shape), scale_(scale), log_peak_(log_ratio(shape, scale)) {}

  Real log_density(Value<Real> x) const {
    return log_peak_ - log1p_ratio(x, scale_) * (shape_ + 1);
  }
  using Summand = LomaxKernel;
  Real mean_log_density(const StandardSample& sample) const {
    return log_peak_ + sample.mean(Real(0), scale_) * (shape_ + 1);
  }

  Real tail(Value<Real> x, Wanted wanted) const {
    const Real log_base = log1p_ratio(x, scale_);
    return from_hazard(wanted, log_base * shape_, [&] {
      return log(shape_) +
             select(value_of(log_base) < kSmallest, log_ratio(x, scale_), log(log_base));
    });
  }
  Real quantile(const Real& p, Tail tail) const {
    return scale_ * expm1(hazard_at(p, tail) / shape_);
  }

  // The likelihood can have more than one mode in the scale, and the scale fixes the best shape.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const auto at_scale = [&](double scale) -> Point {
      return {1 / mean_log1p(values, scale).value, scale};
    };
    if (!is_free(fixed[1])) return {at_scale(fixed[1])};
    const double excess = data.sd / data.mean * data.sd / data.mean - 1;
    const double least_excess = 0.5 / sqrt(data.weight + 100);  // a fraction of its standard error
    std::vector<Point> guesses = {at_scale(data.mean * (1 + 2 / std::max(excess, least_excess)))};
    const double least = data.min > 0 ? data.min : data.mean / 1000;
    const double ratio = std::max(30.0, std::pow(data.mean, 0.125) / std::pow(least, 0.125));
    if (values.count() < 50 || data.min == 0 || excess > 10 || !is_free(fixed[0])) {
      for (double scale = data.mean / 3; scale > least / 3; scale /= ratio) {
        guesses.push_back(at_scale(scale));
      }
    } else {
      guesses.push_back(at_scale(data.mean * exp(mean_log_ratio(values, data.mean))));
    }
    return guesses;
  }

 private:
  Real shape_, scale_, log_peak_;
};

}  // namespace yudo

#endif
