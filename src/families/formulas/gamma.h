// The gamma distribution: f(x) = rate^shape x^(shape - 1) exp(-rate x) / Gamma(shape).
// See Johnson, Kotz and Balakrishnan, Continuous Univariate Distributions, chapter 17.
#ifndef YUDO_FAMILIES_FORMULAS_GAMMA_H
#define YUDO_FAMILIES_FORMULAS_GAMMA_H

#include "families/gamma_variable.h"

namespace yudo {

template <class Real>
class Gamma : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "gamma",   {},     {as_shape(positive("shape")), also_as("scale", -1, positive("rate"))},
        kPositive, "mean", {"shape", "rate"}};
    info.submodels = {
        {"exponential", {{"shape", 1}}},
        {"chi_squared", {{"shape", "df", [](double df) { return df / 2; }}, {"rate", 0.5}}}};
    info.has_ridge = true;
    const auto shape_over_second = [](auto t) { return std::vector{t[0], t[0] / t[1]}; };
    info.parameterisations = {
        {{as_shape(positive("shape")), positive("mean")}, shape_over_second, shape_over_second}};
    info.shifted_limits = {{"normal", {{"shape", kInf}, {"rate", kInf}}}};
    return info;
  }

  static KnownMoments moments(double shape, double rate) {
    const double root = std::sqrt(shape);
    return {shape / rate, root / rate, 2 / root, 6 / shape};
  }

  Gamma(const Real& shape, const Real& rate) : unit_(shape), rate_(rate) {}

  Real log_density(Value<Real> x) const {
    return unit_.log_density_of_log(rate_ * x, [&] { return log(rate_) + log(x); }) - log(x);
  }
  Real log_density_at_zero() const {
    return log_power_at_zero(value_of(unit_.shape()) - 1, log(rate_));
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return unit_.tail(
        rate_ * x, [&] { return log(rate_) + log(x); }, wanted);
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this](double p, Tail tail) { return gamma_quantile(unit_.shape(), p, tail) / rate_; };
  }

  double draw(Random& random) const { return random.gamma(unit_.shape()) / rate_; }

  static constexpr bool kSufficient = true;
  enum Extra { kLogGap };
  static void summarise(const Values& values, Summary& data) {
    data.extra[kLogGap] = log_gap(values);
  }
  static void merge(Span<const Summary> parts, Summary& whole) {
    whole.extra[kLogGap] =
        merged_log_gap(parts, whole, kLogGap, [](const Summary& part) { return part.mean; });
  }
  Real mean_log_density(const Summary& data) const {
    return log_density(data.mean) - (unit_.shape() - 1) * data.extra[kLogGap];
  }

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double shape = fixed_or(
        fixed, 0,
        is_free(fixed[1]) ? gamma_shape_guess(data.extra[kLogGap]) : fixed[1] * data.mean + 0.1);
    return {{shape, shape / data.mean}};
  }

 private:
  UnitGamma<Real> unit_;
  Real rate_;
};

}  // namespace yudo

#endif
