// What the GEV and the GPD share. With z = (x - location) / scale, the inverse Box-Cox transform
// log(1 + shape z) / shape has a standard Gumbel or exponential distribution, and the support is
// where 1 + shape z is positive.
#ifndef YUDO_FAMILIES_EXTREME_VALUE_H
#define YUDO_FAMILIES_EXTREME_VALUE_H

#include "families/standard_sample.h"

namespace yudo {

// That transform, with its derivatives in z and the shape. A series keeps them smooth through shape
// 0.
template <class V>
Surface<V> inverse_box_cox(const V& z, const V& shape) {
  const V y = shape * z;
  const V inverse = 1 / (1 + y);
  const V log = log1p(y);
  const V share = y * inverse;
  // (log(1 + y) - y + y^2 / 2) / y^3
  constexpr std::array<double, 8> kSeries = {1. / 3, -1. / 4, 1. / 5, -1. / 6,
                                             1. / 7, -1. / 8, 1. / 9, -1. / 10};
  const V rest = polynomial(kSeries, y);
  const auto near = abs(y) < 0.02;
  const V per = 1 / shape;
  return {select(near, z * (1 + y * (y * rest - 0.5)), log * per),
          inverse,
          select(near, z * z * (y * (inverse - rest) - 0.5), (share - log) * (per * per)),
          -shape * inverse * inverse,
          -z * inverse * inverse,
          select(near, z * z * z * (2 * rest - share * inverse),
                 (2 * (log - share) - share * share) * (per * per * per))};
}

// The log density of z when that transform of it has the standard distribution.
template <class Standard>
struct BoxCoxDensity {
  template <class V>
  static Surface<V> log_density(const V& z, const V& shape) {
    const Surface<V> h = inverse_box_cox(z, shape);
    const auto g = Standard::log_density(FixedJet<V, 1>::variable(h.value, 0));
    const V slope = g.slope(0) - shape;  // the Jacobian's log is -shape * h
    const V curvature = g.curvature(0, 0);
    return {g.value() - shape * h.value,
            slope * h.x,
            slope * h.y - h.value,
            slope * h.xx + curvature * h.x * h.x,
            slope * h.xy + (curvature * h.y - 1) * h.x,
            slope * h.yy + (curvature * h.y - 2) * h.y};
  }
};

template <class Real, class Standard, std::size_t Parameters>
class BoxCox : public Formula<Parameters> {
 public:
  BoxCox(const Real& location, const Real& scale, const Real& shape)
      : location_(location), scale_(scale), shape_(shape), log_scale_(log(scale)) {}

  Bounds<Value<Real>> support() const {
    const Value<Real> shape = value_of(shape_);
    const Value<Real> end = value_of(location_) - value_of(scale_) / shape;
    return {select(shape > 0, end, -kInf), select(shape < 0, end, kInf)};
  }

  // The Jacobian's log is -shape times the transform.
  Real log_density(Value<Real> x) const {
    const Real standard = standardise(x);
    if (rarely(is_infinite(value_of(standard))))
      return log_power_at_zero(select(value_of(standard) > 0, 1 + value_of(shape_), 1),
                               -log_scale_);
    return Standard::log_density(standard) - standard * shape_ - log_scale_;
  }
  Real quantile(const Real& p, Tail tail) const {
    return unstandardise(Standard::quantile(p, tail));
  }

  using Summand = BoxCoxDensity<Standard>;
  static constexpr bool kSummandHasShape = true;
  Real mean_log_density(const StandardSample& sample) const {
    return sample.mean(location_, scale_, shape_) - log_scale_;
  }

  // See FamilyInfo. At a distance d from the end, 1 + shape * z is d |shape| / scale.
  static double log_density_near_end(Doubles theta, double log_distance) {
    const double log_scale = std::log(theta[theta.size() - 2]);
    const double shape = theta[theta.size() - 1];
    if (shape == 0 || (shape > 0 && theta.size() == 2)) return kNaN;  // the GPD starts at 0
    const double log_base = log_distance + std::log(std::abs(shape)) - log_scale;
    return Standard::log_density(log_base / shape) - log_base - log_scale;
  }

 protected:
  Real standardise(Value<Real> x) const {
    Real z = (x - location_) / scale_;
    const Value<Real> shape = value_of(shape_);
    const Value<Real> side = select(shape > 0, 1, -1);
    if (rarely(shape == 0 && is_infinite(value_of(z)))) return value_of(z);
    if (rarely(shape * value_of(z) <= -1)) return -side * kInf;
    if (rarely(shape * value_of(z) > 1e100, z))
      return (log(shape_ * side) + log_ratio((x - location_) * side, scale_)) / shape_;
    return chain(inverse_box_cox(value_of(z), shape), z, shape_);
  }

  Real unstandardise(const Real& standard) const {
    return location_ +
           scale_ * select(abs(shape_) > 1e-100, expm1(shape_ * standard) / shape_, standard);
  }

  const Real& scale() const { return scale_; }
  const Real& shape() const { return shape_; }
  const Real& log_scale() const { return log_scale_; }

 private:
  Real location_, scale_, shape_, log_scale_;
};

// Family::feasible() for the location (0), the scale (1) or the shape (2).
inline Interval box_cox_feasible(std::size_t index, double location, double scale, double shape,
                                 Interval covered) {
  Interval feasible;
  if (index == 2) {
    if (covered.upper > location) feasible.lower = -scale / (covered.upper - location);
    if (covered.lower < location) feasible.upper = scale / (location - covered.lower);
  } else if (shape != 0) {
    const double binding = shape > 0 ? covered.lower : covered.upper;
    if (index == 1) feasible.lower = shape * (location - binding);
    if (index == 0) (shape > 0 ? feasible.upper : feasible.lower) = binding + scale / shape;
  }
  // NaN comes from a parameter that is not given.
  return {std::fmax(feasible.lower, -kInf), std::fmin(feasible.upper, kInf)};
}

// The scale, raised if need be so that the data lie well inside the support.
inline double covering_scale(double location, double scale, double shape, const Summary& data) {
  const double least = box_cox_feasible(1, location, scale, shape, {data.min, data.max}).lower;
  return std::max(scale, 1.1 * least);
}

// A guess at the location, scale and shape for each of the shapes.
template <class ScaleAt>
std::vector<Point> guesses_by_shape(double location, ScaleAt scale_at,
                                    std::initializer_list<double> shapes, const Fixed& fixed,
                                    const Summary& data) {
  std::vector<Point> guesses;
  for (const double tried : shapes) {
    const double shape = fixed_or(fixed, 2, tried);
    guesses.push_back({location, covering_scale(location, scale_at(shape), shape, data), shape});
  }
  return guesses;
}

}  // namespace yudo

#endif
