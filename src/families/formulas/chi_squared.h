// The chi-squared distribution, which is the gamma with shape df / 2 and rate 1 / 2.
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 18.
#ifndef YUDO_FAMILIES_FORMULAS_CHI_SQUARED_H
#define YUDO_FAMILIES_FORMULAS_CHI_SQUARED_H

#include "families/formulas/gamma.h"

namespace yudo {

template <class Real>
class ChiSquared : public Formula<1> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "chi_squared", {"chisq", "chi_square"}, {as_shape(positive("df"))}, kPositive, "df"};
    info.role = Role::kByName;
    return info;
  }

  explicit ChiSquared(const Real& df) : gamma_(df * 0.5, 0.5) {}

  Real log_density(Value<Real> x) const { return gamma_.log_density(x); }
  Real log_density_at_zero() const { return gamma_.log_density_at_zero(); }
  Real tail(Value<Real> x, Wanted wanted) const { return gamma_.tail(x, wanted); }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const { return gamma_.solver(); }

  double draw(Random& random) const { return gamma_.draw(random); }

  static KnownMoments moments(double df) { return Gamma<Real>::moments(df / 2, 0.5); }

  static constexpr bool kSufficient = true;
  static void summarise(const Values& values, Summary& data) {
    Gamma<Real>::summarise(values, data);
  }
  static void merge(Span<const Summary> parts, Summary& whole) { Gamma<Real>::merge(parts, whole); }
  Real mean_log_density(const Summary& data) const { return gamma_.mean_log_density(data); }

  // The estimate makes digamma(df / 2) the mean of log(x / 2). This is Minka's (2000) rough
  // inverse.
  static std::vector<Point> guesses(const Values& values, const Fixed& /*fixed*/) {
    const Summary& data = values.summary;
    const double digamma = log(data.mean) - kLog2 - data.extra[Gamma<Real>::kLogGap];
    return {{digamma > -2.22 ? 2 * exp(digamma) + 1 : -2 / (digamma + kEulerGamma)}};
  }

 private:
  Gamma<Real> gamma_;
};

}  // namespace yudo

#endif
