// Laws that are one standard law moved and stretched, on x or on log x. A standard law has
//
//   Density, UpperTail     its standard functions (kernels/standard.h)
//   log_tail(z, tail)      and, on a Batch, cdf(z, tail) and quantile(p, tail)
//   kSymmetric, kVectorDensity, kVectorUpperTail     and so which sums have a kernel
#ifndef YUDO_FAMILIES_LOCATION_SCALE_H
#define YUDO_FAMILIES_LOCATION_SCALE_H

#include "families/law.h"

namespace yudo {

struct StandardNormal {
  using Density = standard::NormalDensity;
  using UpperTail = standard::NormalUpperTail;
  static constexpr bool kSymmetric = true, kVectorDensity = false, kVectorUpperTail = true;

  template <class Real>
  static Real log_tail(const Real& z, Tail tail) {
    return log_normal_tail(tail == Tail::kUpper ? z : -z);
  }
  static Batch cdf(const Batch& z, Tail tail) {
    return tail_from_beyond(normal_beyond(z), z, tail);
  }
  static Batch quantile(const Batch& p, Tail tail) { return normal_quantile(p, tail); }
};

struct StandardLogistic {
  using Density = standard::LogisticDensity;
  using UpperTail = standard::LogisticUpperTail;
  static constexpr bool kSymmetric = true, kVectorDensity = true, kVectorUpperTail = true;
  static constexpr double kSd = 1.81379936423421785059;  // pi / sqrt(3)

  template <class Real>
  static Real log_tail(const Real& z, Tail tail) {
    return standard_at<UpperTail>(tail == Tail::kUpper ? z : -z);
  }
  static Batch cdf(Batch z, Tail tail) {
    return 1 / (1 + exp(tail == Tail::kUpper ? std::move(z) : -std::move(z)));
  }
  static Batch quantile(Batch p, Tail tail) {
    return tail == Tail::kLower ? log_odds(std::move(p)) : -log_odds(std::move(p));
  }
};

// The Gumbel law for minima. Mirrored, it is the law for maxima.
struct StandardMinimum {
  using Density = standard::MinimumDensity;
  using UpperTail = standard::MinimumUpperTail;
  static constexpr bool kSymmetric = false, kVectorDensity = true, kVectorUpperTail = true;
  static constexpr double kSd = 1.28254983016186409554;  // pi / sqrt(6); the mean is -kEulerGamma

  template <class Real>
  static Real log_tail(const Real& z, Tail tail) {
    if (tail == Tail::kLower && value_of(z) < -30) return z - exp(z) * 0.5;
    if (tail == Tail::kLower && value_of(z) > 7) return 0;
    return as_tail(tail, standard_at<UpperTail>(z), Tail::kUpper);
  }
  static Batch cdf(Batch z, Tail tail) { return tail_from_hazard(exp(std::move(z)), tail); }
  static Batch quantile(Batch p, Tail tail) { return log(-log_upper(std::move(p), tail)); }
};

// z = (x - location) / scale, or its negative if Direction is -1.
template <class Real, class Standard, int Direction = 1>
class LocationScale : public LawDefaults {
 public:
  explicit LocationScale(Span<const Real> theta)
      : location_(theta[0]),
        signed_scale_(theta[1] * double{Direction}),
        log_scale_(log(theta[1])) {}

  template <class X>
  auto log_density(X x) const {
    return standard_at<typename Standard::Density>(standardise(std::move(x))) - log_scale_;
  }
  Real log_tail(double x, Tail tail) const {
    return Standard::log_tail(standardise(x), standard_tail(tail));
  }
  Batch cdf(Batch x, Tail tail) const {
    return Standard::cdf(standardise(std::move(x)), standard_tail(tail));
  }
  Batch quantile(Batch p, Tail tail) const {
    return unstandardise(Standard::quantile(std::move(p), standard_tail(tail)));
  }

  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) {
    if constexpr (Standard::kVectorDensity) {
      if (request.part == Part::kDensity) {
        return vector_sum(request, StandardSum::of<typename Standard::Density>(request.values),
                          [](auto theta, const StandardSum& sum) {
                            return sum(theta[0], theta[1] * double{Direction}) -
                                   log(theta[1]) * sum.weight();
                          });
      }
    }
    if constexpr (Standard::kVectorUpperTail) {
      const double sign = request.part == Part::kUpperTail ? 1 : -1;
      if (Standard::kSymmetric || sign == Direction) {
        return vector_sum(
            request, StandardSum::of<typename Standard::UpperTail>(request.values),
            [sign](auto theta, const StandardSum& sum) { return sum(theta[0], theta[1] * sign); });
      }
    }
    return nullptr;
  }

 protected:
  const Real& signed_scale() const { return signed_scale_; }
  template <class X>
  auto standardise(X x) const {
    return (std::move(x) - location_) / signed_scale_;
  }
  template <class Z>
  Z unstandardise(Z z) const {
    return location_ + signed_scale_ * std::move(z);
  }

 private:
  static Tail standard_tail(Tail tail) { return Direction > 0 ? tail : opposite(tail); }

  Real location_, signed_scale_, log_scale_;
};

// Sums for a law in which log(x / reference) has a location and a scale, which
// Law::on_logs(theta, reference) gives as a pair.
template <class Law, class Standard>
std::unique_ptr<Sum> sum_on_logs(const SumRequest& request) {
  if constexpr (Standard::kVectorDensity) {
    if (request.part == Part::kDensity) {
      return vector_sum(request, StandardSum::of_logs<typename Standard::Density>(request.values),
                        [](auto theta, const StandardSum& sum) {
                          const auto [location, scale] = Law::on_logs(theta, sum.reference());
                          const double mean_log = log(sum.reference()) + sum.mean();
                          return sum(location, scale) - (log(scale) + mean_log) * sum.weight();
                        });
    }
  }
  const double sign = request.part == Part::kUpperTail ? 1 : -1;
  if (sign < 0 && !Standard::kSymmetric) return nullptr;
  return vector_sum(request, StandardSum::of_logs<typename Standard::UpperTail>(request.values),
                    [sign](auto theta, const StandardSum& sum) {
                      const auto [location, scale] = Law::on_logs(theta, sum.reference());
                      return sum(location, scale * sign);
                    });
}

// z = shape * log(x / scale).
template <class Real, class Standard>
class ShapeScale : public LawDefaults {
 public:
  explicit ShapeScale(Span<const Real> theta)
      : shape_(theta[0]), scale_(theta[1]), log_constant_(log(shape_) - log(scale_)) {}

  template <class X>
  auto log_density(X x) const {
    const auto log_x = log_ratio(std::move(x), scale_);
    return standard_at<typename Standard::Density>(shape_ * log_x) + log_constant_ - log_x;
  }
  Real log_density_at_zero() const {
    return log_power_at_zero(value_of(shape_) - 1, log_constant_);
  }
  Real log_tail(double x, Tail tail) const {
    return Standard::log_tail(shape_ * log_ratio(x, scale_), tail);
  }
  Batch cdf(Batch x, Tail tail) const {
    return Standard::cdf(shape_ * log_ratio(std::move(x), scale_), tail);
  }
  Batch quantile(Batch p, Tail tail) const {
    return scale_ * exp(Standard::quantile(std::move(p), tail) / shape_);
  }

  template <class Number>
  static std::pair<Number, Number> on_logs(Span<const Number> theta, double reference) {
    return {log_ratio<Number>(theta[1], reference), Number(1) / theta[0]};
  }
  static std::unique_ptr<Sum> fast_sum(const SumRequest& request) {
    return sum_on_logs<ShapeScale, Standard>(request);
  }

 protected:
  // Matches the moments of log x, given the standard law's mean.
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
