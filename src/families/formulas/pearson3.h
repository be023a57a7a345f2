// Pearson's type III distribution: a gamma with shape 4 / skew^2, mirrored if the skew is negative,
// and moved and stretched to this mean and sd. With skew 0 it is the normal. See Hosking and Wallis
// (1997), Regional Frequency Analysis.
#ifndef YUDO_FAMILIES_FORMULAS_PEARSON3_H
#define YUDO_FAMILIES_FORMULAS_PEARSON3_H

#include "families/extreme_value.h"
#include "families/log_gamma_variable.h"

namespace yudo {

// With q = skew / 2 and z = (x - mean) / sd, log(1 + q z) / q is a LogGammaVariable.
template <class Real>
class Pearson3 : public BoxCox<Real, Absent, 3> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{
        "pearson3",        {"pe3"}, {real("mean"), positive("sd"), as_shape(real("skew"))},
        moving(kRealLine), "mean",  {"mean", "sd"}};
    info.submodels = {{"normal", {{"skew", 0}}},
                      {"gamma",
                       {{"mean", [](Jets t) { return t[0] / t[1]; }},
                        {"sd", [](Jets t) { return t[0] * q_of_shape(t[0]) / t[1]; }},
                        {"skew", [](Jets t) { return 2 * q_of_shape(t[0]); }}}}};
    info.unbounded = true;
    info.threshold = {0, 2};
    info.log_density_near_end = Pearson3::log_density_near_end;
    info.role = Role::kByName;
    return info;
  }

  static KnownMoments moments(double mean, double sd, double skew) {
    return {mean, sd, skew, 1.5 * skew * skew};
  }

  Pearson3(const Real& mean, const Real& sd, const Real& skew)
      : BoxCox<Real, Absent, 3>(mean, sd, skew * 0.5), variable_(this->shape()) {}

  Real log_density(Value<Real> x) const {
    const Real v = this->standardise(x);
    const Real log_base = v * this->shape();
    if (rarely(!(abs(value_of(log_base)) < kInf))) {
      const Value<Real> q = value_of(this->shape());
      return log_power_at_zero(select(value_of(log_base) < 0, 1 - abs(q), 1), -this->log_scale());
    }
    return variable_.log_density(v) - log_base - this->log_scale();
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return variable_.tail(this->standardise(x), wanted);
  }

  static constexpr Quantiles kQuantiles = Quantiles::kSolver;
  auto solver() const {
    return [this](double p, Tail tail) {
      return this->unstandardise(log_gamma_variable_quantile(this->shape(), p, tail));
    };
  }
  double draw(Random& random) const {
    return this->unstandardise(draw_log_gamma_variable(this->shape(), random));
  }

  using Summand = Absent;

  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const double mean = fixed_or(fixed, 0, data.mean);
    std::vector<Point> guesses;
    for (const double tried : {std::clamp(skewness_of(values), -1.6, 1.6), 0.0, -1.0, 1.0}) {
      const double skew = fixed_or(fixed, 2, tried);
      guesses.push_back({mean, covering_scale(mean, data.sd, skew / 2, data), skew});
    }
    return guesses;
  }

  static Interval feasible(std::size_t index, Doubles theta, Interval covered) {
    const Interval range = box_cox_feasible(index, theta[0], theta[1], theta[2] / 2, covered);
    return index == 2 ? Interval{2 * range.lower, 2 * range.upper} : range;
  }

  // See FamilyInfo.
  static double log_density_near_end(Doubles theta, double log_distance) {
    const double q = theta[2] / 2;
    if (q == 0) return kNaN;
    const double log_base = log_distance + log_ratio(std::abs(q), theta[1]);
    return LogGammaVariable<double>(q).log_density(log_base / q) - log_base - log(theta[1]);
  }

 private:
  LogGammaVariable<Real> variable_;
};

}  // namespace yudo

#endif
