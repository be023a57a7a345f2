// The inverse gamma distribution: scale / x is a gamma variable with rate 1.
// See Gelman and others, Bayesian Data Analysis, appendix A.
#ifndef YUDO_FAMILIES_FORMULAS_INVERSE_GAMMA_H
#define YUDO_FAMILIES_FORMULAS_INVERSE_GAMMA_H

#include "families/gamma_variable.h"

namespace yudo {

template <class Real>
class InverseGamma : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"inverse_gamma", {"invgamma"}, {as_shape(positive("shape")), positive("scale")},
                    kPositive,       "scale",      {"shape", "scale"}};
    info.has_ridge = true;
    info.shifted_limits = {{"normal", {{"shape", kInf}, {"scale", kInf}}}};
    return info;
  }

  static KnownMoments moments(double shape, double scale) {
    const double mean = scale / (shape - 1);
    const double root = std::sqrt(shape - 2);
    return with_upper_index(shape, {mean, mean / root, 4 * root / (shape - 3),
                                    (30 * shape - 66) / (shape - 3) / (shape - 4)});
  }

  InverseGamma(const Real& shape, const Real& scale) : unit_(shape), scale_(scale) {}

  Real log_density(Value<Real> x) const {
    return unit_.log_density_of_log(scale_ / x, [&] { return log_ratio(scale_, x); }) - log(x);
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return unit_.tail(
        scale_ / x, [&] { return log_ratio(scale_, x); }, wanted.mirrored());
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this](double p, Tail tail) {
      return scale_ / gamma_quantile(unit_.shape(), p, opposite(tail));
    };
  }

  double draw(Random& random) const { return scale_ / random.gamma(unit_.shape()); }

  static constexpr bool kSufficient = true;
  enum Extra { kHarmonicMean, kLogGap };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kHarmonicMean] = harmonic_moments(values).mean;
    data.extra[kLogGap] = log_gap_of_reciprocal(values, data.extra[kHarmonicMean]);
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    const auto reciprocal = [&](const Summary& part) {
      return whole.min / part.extra[kHarmonicMean];
    };
    whole.extra = {whole.min / mean_over(parts, whole, reciprocal),
                   merged_log_gap(parts, whole, kLogGap, reciprocal)};
  }
  Real mean_log_density(const Summary& data) const {
    return log_density(data.extra[kHarmonicMean]) - (unit_.shape() + 1) * data.extra[kLogGap];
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
  Real scale_;
};

}  // namespace yudo

#endif
