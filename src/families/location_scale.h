// Families that are one standard distribution moved and stretched, on x or on log x. A standard
// distribution has log_density(z), tail(z, wanted) and quantile(p, tail).
#ifndef YUDO_FAMILIES_LOCATION_SCALE_H
#define YUDO_FAMILIES_LOCATION_SCALE_H

#include "families/standard_sample.h"
#include "numerics/normal_tail.h"

namespace yudo {

struct StandardNormal {
  template <class Real>
  static Real log_density(const Real& z) {
    return log_normal_density(z);
  }
  template <class Real>
  static Real tail(const Real& z, Wanted wanted) {
    if (std::is_same_v<Real, Pack> && !wanted.in_logs)
      return from_smaller_tail(wanted, normal_beyond(value_of(z)), value_of(z) > 0);
    return log_normal_tail(z * sign_of(wanted.tail));
  }
  template <class Real>
  static Real quantile(const Real& p, Tail tail) {
    return normal_quantile(p, tail);
  }
};

struct StandardLogistic {
  static constexpr double kSd = 1.81379936423421785059;  // pi / sqrt(3)

  template <class Real>
  static Real log_density(const Real& z) {
    if (rarely(is_infinite(value_of(z)))) return -kInf;
    return z - 2 * log1pexp(z);
  }
  template <class Real>
  static Real tail(const Real& z, Wanted wanted) {
    if (std::is_same_v<Real, Pack> && !wanted.in_logs)
      return 1 / (1 + exp(z * sign_of(wanted.tail)));
    return -log1pexp(z * sign_of(wanted.tail));
  }
  template <class Real>
  static Real quantile(const Real& p, Tail tail) {
    return sign_of(tail) * log_ratio(1 - p, p);
  }
};

// The Gumbel distribution for minima: the log of a unit exponential.
struct StandardMinimum {
  static constexpr double kSd = 1.28254983016186409554;  // pi / sqrt(6); the mean is -kEulerGamma

  template <class Real>
  static Real log_density(const Real& z) {
    const Value<Real> power = exp(value_of(z));
    return chain({min(value_of(z), kLargest) - power, 1 - power, -power}, z);
  }
  template <class Real>
  static Real tail(const Real& z, Wanted wanted) {
    return from_hazard(wanted, exp(z), [&] { return z; });
  }
  template <class Real>
  static Real quantile(const Real& p, Tail tail) {
    return log(hazard_at(p, tail));
  }
};

// The distribution of -Z.
template <class Standard>
struct Mirrored {
  template <class Real>
  static Real log_density(const Real& z) {
    return Standard::log_density(-z);
  }
  template <class Real>
  static Real tail(const Real& z, Wanted wanted) {
    return Standard::tail(-z, wanted.mirrored());
  }
  template <class Real>
  static Real quantile(const Real& p, Tail tail) {
    return -Standard::quantile(p, opposite(tail));
  }
};

// z = (x - location) / scale.
template <class Real, class Standard>
class LocationScale : public Formula<2> {
 public:
  LocationScale(const Real& location, const Real& scale)
      : location_(location), scale_(scale), log_scale_(log(scale)) {}

  Real log_density(Value<Real> x) const {
    return Standard::log_density(standardise(x)) - log_scale_;
  }
  Real tail(Value<Real> x, Wanted wanted) const { return Standard::tail(standardise(x), wanted); }
  Real quantile(const Real& p, Tail tail) const {
    return unstandardise(Standard::quantile(p, tail));
  }

  using Summand = Standard;
  Real mean_log_density(const StandardSample& sample) const {
    return sample.mean(location_, scale_) - log_scale_;
  }

 protected:
  const Real& scale() const { return scale_; }
  Real standardise(Value<Real> x) const { return (x - location_) / scale_; }
  Real unstandardise(const Real& z) const { return location_ + scale_ * z; }

 private:
  Real location_, scale_, log_scale_;
};

// z = shape * log(x / scale).
template <class Real, class Standard>
class ShapeScale : public Formula<2> {
 public:
  ShapeScale(const Real& shape, const Real& scale)
      : shape_(shape), scale_(scale), log_constant_(log_ratio(shape, scale)) {}

  Real log_density(Value<Real> x) const {
    const Real log_x = log_ratio(x, scale_);
    return Standard::log_density(log_x * shape_) + (log_constant_ - log_x);
  }
  Real log_density_at_zero() const {
    return log_power_at_zero(value_of(shape_) - 1, log_constant_);
  }
  Real tail(Value<Real> x, Wanted wanted) const {
    return Standard::tail(log_ratio(x, scale_) * shape_, wanted);
  }
  Real quantile(const Real& p, Tail tail) const {
    return scale_ * exp(Standard::quantile(p, tail) / shape_);
  }

  using Summand = Standard;
  static constexpr bool kSummandOnLogs = true;
  Real mean_log_density(const StandardSample& sample) const {
    const Real location = log_ratio(scale_, sample.reference());
    return sample.mean(location, 1 / shape_) +
           (log_constant_ + (location - sample.y().summary.mean));
  }

 protected:
  // Matches the moments of log x, given the standard distribution's mean.
  static Point from_log_moments(const Values& values, const Fixed& fixed, double standard_mean) {
    const LogMoments logs = log_moments(values);
    const double shape = fixed_or(fixed, 0, Standard::kSd / logs.sd);
    return {shape, logs.centre * exp(logs.offset - standard_mean / shape)};
  }

 private:
  Real shape_, scale_, log_constant_;
};

}  // namespace yudo

#endif
