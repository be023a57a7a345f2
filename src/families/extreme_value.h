// What the GEV and the GPD share: (location, scale, shape) bend a Gumbel or an exponential law,
// and the support is where scale + shape * (x - location) is positive.
#ifndef YUDO_FAMILIES_EXTREME_VALUE_H
#define YUDO_FAMILIES_EXTREME_VALUE_H

#include "families/law.h"

namespace yudo {

template <class Real, class StraightDensity>
class Bend : public LawDefaults {
 public:
  Bend(const Real& location, const Real& scale, const Real& shape)
      : location_(location), scale_(scale), shape_(shape), log_scale_(log(scale)) {}

  Interval support() const {
    const double shape = value_of(shape_);
    if (shape == 0) return {};
    const double end = value_of(location_) - value_of(scale_) / shape;
    return shape > 0 ? Interval{end, kInf} : Interval{-kInf, end};
  }

  Real log_density(double x) const {
    const Real straight = straighten(x);
    if (std::isinf(value_of(straight))) {
      const double power = value_of(straight) > 0 ? 1 + value_of(shape_) : 1;
      return log_power_at_zero(power, -log_scale_);
    }
    return log_density_where(straight);
  }
  Batch log_density(Batch x) const { return log_density_where(straighten(std::move(x))); }

  // See FamilyInfo. At a distance d from the end, 1 + shape * z is d |shape| / scale.
  static double log_density_near_end(Doubles theta, double log_distance) {
    const double log_scale = std::log(theta[theta.size() - 2]);
    const double shape = theta[theta.size() - 1];
    if (shape == 0 || (shape > 0 && theta.size() == 2)) return kNaN;  // the GPD starts at 0
    const double log_base = log_distance + std::log(std::abs(shape)) - log_scale;
    return standard_at<StraightDensity>(log_base / shape) - log_base - log_scale;
  }

  static std::unique_ptr<Sum> bent_sum(const SumRequest& request) {
    if (request.part != Part::kDensity) return nullptr;
    return vector_sum(request, StandardSum::of<standard::Bent<StraightDensity>>(request.values),
                      [](auto theta, const StandardSum& sum) {
                        const std::size_t last = theta.size() - 1;
                        const auto location = last == 2 ? theta[0] : 0;
                        return sum(location, theta[last - 1], theta[last]) -
                               log(theta[last - 1]) * sum.weight();
                      });
  }

 protected:
  Real straighten(double x) const {
    const Real z = (x - location_) / scale_;
    const double shape = value_of(shape_);
    if (shape == 0 && std::isinf(value_of(z))) return value_of(z);
    const double bend = shape * value_of(z);
    if (bend <= -1) return shape > 0 ? -kInf : kInf;
    if (bend > 1e100) {
      const double sign = shape > 0 ? 1 : -1;
      return (log(shape_ * sign) + log_ratio<Real>((x - location_) * sign, scale_)) / shape_;
    }
    return chain(standard::straighten(value_of(z), shape), z, shape_);
  }

  Batch straighten(Batch x) const {
    Batch z = (std::move(x) - location_) / scale_;
    return shape_ == 0 ? std::move(z) : log1p(shape_ * std::move(z)) / shape_;
  }

  Batch unstraighten(Batch straight) const {
    if (std::abs(shape_) > 1e-100) straight = expm1(shape_ * std::move(straight)) / shape_;
    return location_ + scale_ * std::move(straight);
  }

  const Real& scale() const { return scale_; }

 private:
  template <class X>
  X log_density_where(const X& straight) const {
    return standard_at<StraightDensity>(straight) - shape_ * straight - log_scale_;
  }

  Real location_, scale_, shape_, log_scale_;
};

// Family::feasible() for the location (0), the scale (1) or the shape (2).
inline Interval bent_feasible(std::size_t index, double location, double scale, double shape,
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
  const double least = bent_feasible(1, location, scale, shape, {data.min, data.max}).lower;
  return std::max(scale, 1.1 * least);
}

}  // namespace yudo

#endif
