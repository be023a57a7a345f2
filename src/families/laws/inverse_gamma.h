#ifndef YUDO_FAMILIES_LAWS_INVERSE_GAMMA_H
#define YUDO_FAMILIES_LAWS_INVERSE_GAMMA_H

#include "families/gamma_variable.h"

namespace yudo {

template <class Real>
class InverseGamma : public LawDefaults {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"inverse_gamma",
                    {"invgamma"},
                    {as_shape(positive("shape")), positive("scale")},
                    kPositive,
                    {0, 1}};
    info.has_ridge = true;
    return info;
  }

  explicit InverseGamma(Span<const Real> theta)
      : unit_(theta[0]), scale_(theta[1]), log_scale_(log(scale_)) {}

  template <class X>
  auto log_density(const X& x) const {
    const X log_x = log(x);
    return unit_.log_density_of_log(scale_ / x, log_scale_ - log_x) - log_x;
  }

  Real log_tail(double x, Tail tail) const {
    return unit_.log_tail(scale_ / x, log_scale_ - log(x), opposite(tail));
  }

  Batch quantile(Batch p, Tail tail) const {
    return scale_ / unit_.quantile(std::move(p), opposite(tail));
  }

  double draw(Random& random) const { return scale_ / random.gamma(unit_.shape()); }

  static constexpr bool kSufficient = true;
  enum Extra { kHarmonicMean, kLogGap };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kHarmonicMean] = harmonic_moments(values).mean;
    data.extra[kLogGap] = log_gap_of_reciprocal(values, data.extra[kHarmonicMean]);
  }
  static Real mean_log_density(Span<const Real> theta, const Summary& data) {
    return InverseGamma(theta).log_density(data.extra[kHarmonicMean]) -
           (theta[0] + 1.0) * data.extra[kLogGap];
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const double harmonic_mean = values.summary.extra[kHarmonicMean];
    const double shape =
        fixed_or(fixed, 0,
                 is_free(fixed[1]) ? gamma_shape_guess(values.summary.extra[kLogGap])
                                   : fixed[1] / harmonic_mean + 0.1);
    return {{shape, shape * harmonic_mean}};
  }

 private:
  UnitGamma<Real> unit_;
  Real scale_, log_scale_;
};

}  // namespace yudo

#endif
