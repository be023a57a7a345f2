// The Birnbaum-Saunders distribution of fatigue life: (sqrt(x / scale) - sqrt(scale / x)) / shape
// is standard normal.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 33.
#ifndef YUDO_FAMILIES_FORMULAS_BIRNBAUM_SAUNDERS_H
#define YUDO_FAMILIES_FORMULAS_BIRNBAUM_SAUNDERS_H

#include "families/location_scale.h"
#include "numerics/hyperbolic.h"

namespace yudo {

template <class Real>
class BirnbaumSaunders : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"birnbaum_saunders",
                    {"bisa", "fatigue_life"},
                    {as_shape(positive("shape")), multimodal(positive("scale"))},
                    kPositive,
                    "scale",
                    {"shape", "scale"}};
    info.shifted_limits = {{"normal", {{"shape", 0}, {"scale", kInf}}}};
    info.role = Role::kByName;
    return info;
  }

  BirnbaumSaunders(const Real& shape, const Real& scale)
      : shape_(shape),
        scale_(scale),
        root_scale_(sqrt(scale)),
        log_constant_(-log(shape) - log(root_scale_) - kLog2) {}

  Real log_density(Value<Real> x) const {
    return log_normal_density(standardise(x)) + log(x + scale_) + (log_constant_ - 1.5 * log(x));
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return StandardNormal::tail(standardise(x), wanted);
  }
  Real quantile(const Real& p, Tail tail) const { return unstandardise(normal_quantile(p, tail)); }

  double draw(Random& random) const { return unstandardise(random.normal()); }

  static KnownMoments moments(double shape, double scale) {
    const double square = shape * shape;
    const double spread = 5 * square + 4;
    return {scale * (1 + square / 2), scale * shape * sqrt(spread) / 2,
            4 * shape / sqrt(spread) * ((11 * square + 6) / spread),
            6 * square / spread * ((93 * square + 40) / spread)};
  }

  // The scale lies between the harmonic and arithmetic means (Birnbaum and Saunders 1969), and it
  // fixes the best shape.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double mean = values.summary.mean;
    const HarmonicMoments harmonic = harmonic_moments(values);
    const double scale = fixed_or(fixed, 1, sqrt(mean) * sqrt(harmonic.mean));
    const double ratio = mean / scale;
    return {{sqrt(((ratio - 1) * (ratio - 1) + harmonic.excess) / ratio), scale}};
  }

 private:
  Real standardise(Value<Real> x) const { return (x - scale_) / sqrt(x) / root_scale_ / shape_; }
  Real unstandardise(const Real& z) const {
    const Real root = root_scale_ * exp(inverse_hyperbolic_sine(shape_ * z * 0.5));
    return root * root;
  }

  Real shape_, scale_, root_scale_, log_constant_;
};

}  // namespace yudo

#endif
