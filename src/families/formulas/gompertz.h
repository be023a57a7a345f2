// The Gompertz distribution, whose hazard is rate exp(shape x). With a negative shape, a share
// exp(rate / shape) never fails, and lies at infinity.
// See Marshall and Olkin (2007), Life Distributions, chapter 10.
#ifndef YUDO_FAMILIES_FORMULAS_GOMPERTZ_H
#define YUDO_FAMILIES_FORMULAS_GOMPERTZ_H

#include "families/formula.h"

namespace yudo {

// expm1(y) / y. Its derivatives would cancel near 0, and there come from the series of the second.
template <class Real>
Real mean_growth(const Real& y) {
  using V = Value<Real>;
  static constexpr std::array<double, 10> kSeries = {
      1. / 3,   1. / 4,    1. / 10,    1. / 36,     1. / 168,
      1. / 960, 1. / 6480, 1. / 50400, 1. / 443520, 1. / 4354560};
  const V at = value_of(y);
  const V power = exp(at);
  const auto near = abs(at) < 0.25;
  const V inverse = 1 / at;
  const V near_curvature = polynomial(kSeries, at);
  const V near_slope = (power - at * near_curvature) * 0.5;
  const V value = select(near, power - at * near_slope, (power - 1) * inverse);
  const V slope = select(near, near_slope, (power - value) * inverse);
  return chain({value, slope, select(near, near_curvature, (power - 2 * slope) * inverse)}, y);
}

template <class Real>
class Gompertz : public Formula<2> {
 public:
  static FamilyInfo info() {
    FamilyInfo info{"gompertz",   {}, {as_shape(real("shape")), positive("rate")},
                    kNonNegative, "", {"shape", "rate"}};
    info.submodels = {{"exponential", {{"shape", 0}}}};
    info.role = Role::kByName;
    return info;
  }

  Gompertz(const Real& shape, const Real& rate)
      : shape_(shape), rate_(rate), log_rate_(log(rate)) {}

  Real log_density(Value<Real> x) const {
    const Real cumulative = hazard(x);
    if (rarely(value_of(cumulative) == kInf)) return -kInf;
    return log_rate_ + shape_ * x - cumulative;
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return from_hazard(wanted, hazard(x), [&] { return log_hazard(x); });
  }
  Real quantile(const Real& p, Tail tail) const {
    const Real hazard = hazard_at(p, tail);
    Real grown = shape_ * (hazard / rate_);
    if (rarely(shape_ == 0 || abs(grown) < kEpsilon / 2, grown)) return hazard / rate_;
    if (rarely(grown <= -1)) return kInf;
    if (rarely(grown == kInf)) return log1pexp(log(hazard) + log_ratio(shape_, rate_)) / shape_;
    return log1p(grown) / shape_;
  }

  static KnownMoments moments(double shape, double /*rate*/) {
    return with_upper_index(shape < 0 ? 0 : kInf);
  }

  // The shape is a rate too. Its unit is about the reciprocal of a typical value.
  static double unit(std::size_t index, Doubles theta) {
    if (index != 0) return 1;
    return (std::abs(theta[0]) + theta[1]) / (1 + log1p_ratio(std::max(theta[0], 0.0), theta[1]));
  }

  // The likelihood is concave in the shape and the log of the rate. The starts are the exponential,
  // and the Gumbel distribution for minima that a steep hazard is close to.
  static std::vector<Point> guesses(const Values& values, const Fixed& fixed) {
    const Summary& data = values.summary;
    const auto at_shape = [&](double shape) -> Point {
      if (shape * data.max < 0.1) return {shape, 1 / (data.mean * mean_growth(shape * data.mean))};
      return {shape, shape / expm1(cumulants(values, shape)[0])};
    };
    if (!is_free(fixed[0])) return {at_shape(fixed[0])};
    const double steep = (1 - data.sd / data.mean) * 1.28 / data.sd;
    if (!(steep > 0 && steep < kInf)) return {at_shape(0)};
    return {at_shape(steep), at_shape(0)};
  }

 private:
  static constexpr double kSteep = 600;  // past this shape x, expm1() is exp() or -1

  // The cumulative hazard, and its log.
  Real hazard(Value<Real> x) const {
    Real y = shape_ * x;
    if (rarely(value_of(y) < -kSteep, y)) return -rate_ / shape_;
    Real cumulative = mean_growth(y) * x * rate_;
    if (rarely(value_of(y) > kSteep || value_of(cumulative) == kInf, cumulative))
      return exp(log_hazard(x));
    return cumulative;
  }
  [[gnu::noinline]] Real log_hazard(Value<Real> x) const {
    const Real y = shape_ * x;
    if (rarely(value_of(y) < -kSteep)) return log_ratio(rate_, -shape_);
    if (rarely(value_of(y) > kSteep)) return log_ratio(rate_, shape_) + y;
    return log_rate_ + log(x) + log(mean_growth(y));
  }

  Real shape_, rate_, log_rate_;
};

}  // namespace yudo

#endif
