// With independent standard normal X and Y, the lower tail at -h is twice the chance of the wedge
// X > h, Y > shape X. That is T(h, Inf) - T(h, shape) in the function of Owen (1956), "Tables for
// computing bivariate normal probabilities", but the difference cancels unless the wedge's corner,
// (h, k) with k = shape h, is near the origin.
#include "numerics/skew_normal_tail.h"

#include <cmath>

#include "numerics/gauss_legendre.h"
#include "numerics/normal_tail.h"

namespace yudo {
namespace {

double normal_density(double z) { return exp(log_normal_density(z)); }

// For a slope up to 1.
double owens_t(double h, double slope) {
  double sum = 0;
  for (const GaussNode& node : gauss_legendre()) {
    const double square = 1 + slope * node.at * slope * node.at;
    sum += node.weight * exp(-h * h * square / 2) / square;
  }
  return sum * slope / (2 * kPi);
}

// The chance of the wedge, over the joint density at its corner.
double scaled_wedge(double h, double shape) {
  constexpr double kFarCorner = 1.5;  // from here the poles of the integrand are no trouble
  const double k = shape * h;
  const double distance = std::hypot(h, k);
  if (distance < kFarCorner) {
    const double wedge = shape <= 1
                             ? normal_beyond(h) / 2 - owens_t(h, shape)
                             : owens_t(k, 1 / shape) - normal_beyond(k) * std::erf(h / kRoot2) / 2;
    return wedge / (normal_density(h) * normal_density(k));
  }
  const double length = 2 * kNegligibleFall / (k + std::hypot(k, sqrt(2 * kNegligibleFall)));
  double sum = 0;
  for (const GaussNode& node : gauss_legendre()) {
    const double s = length * node.at;
    sum += node.weight * exp(-s * (k + s / 2)) / (1 + s / distance * ((2 * k + s) / distance));
  }
  return sum * (h / distance) * (length / distance);
}

// A tail in logs, with the density and twice the joint density at the corner as shares of it.
struct Shares {
  Tail tail;
  double log_tail, density, corner;
};

Shares shares_at(double z, double shape) {
  constexpr double kUpperFrom = 0.32;  // where each tail is below 3/4, whatever the shape
  const double h = std::abs(z);
  const double k = shape * h;
  const double wedge = k < kInf ? scaled_wedge(h, shape) : 0;
  if (z <= 0) {
    return {Tail::kLower, kLog2 + log_normal_density(h) + log_normal_density(k) + log(wedge),
            mills_polynomial(k) / wedge, 1 / wedge};
  }
  const bool is_lower = h < kUpperFrom;
  const double within = normal_density(k) * wedge;
  const double rest = is_lower ? std::erf(h / kRoot2) / (2 * normal_density(h)) + within
                               : mills_polynomial(h) - within;
  return {is_lower ? Tail::kLower : Tail::kUpper, kLog2 + log_normal_density(h) + log(rest),
          (1 - normal_beyond(k)) / rest, normal_density(k) / rest};
}

}  // namespace

SkewNormalTail smaller_skew_normal_tail(double z, double shape) {
  if (is_infinite(z * z)) return {{-kInf, 0, 0, 0, 0, 0}, z < 0 ? Tail::kLower : Tail::kUpper};
  const auto [tail, value, density, corner] = shares_at(z, shape);
  const double sign = -sign_of(tail);
  const double flat = 1 / (1 + shape * shape);
  const double by_z = sign * density;
  const double by_shape = -sign * corner * flat;
  return {
      {value, by_z, by_shape, sign * shape * corner - by_z * (z + by_z),
       sign * z * corner - by_z * by_shape, -by_shape * (shape * (z * z + 2 * flat) + by_shape)},
      tail};
}

}  // namespace yudo
