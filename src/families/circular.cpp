#include "families/circular.h"

#include "kernels/reduce.h"
#include "numerics/gauss_legendre.h"

namespace yudo {
namespace {

struct SineAndVersine {
  static constexpr std::size_t kCount = 2;
  double origin;

  std::array<Pack, kCount> operator()(Pack x) const {
    const Curve<Pack> curve = versine_curve(x - origin);
    return {curve.slope, curve.value};
  }
};

}  // namespace

CircularMoments circular_moments(double origin, double sine, double versine, double near) {
  const double length = std::hypot(sine, 1 - versine);
  const double variance = (versine * (2 - versine) - sine * sine) / (1 + length);
  return {onto_turn(origin + std::atan2(sine, 1 - versine), {near - kPi, near + kPi}),
          std::clamp(variance, 0.0, 1.0)};
}

// About one of the angles, so that the variance of a narrow cluster does not cancel.
CircularMoments circular_moments(const Values& angles) {
  const SumOf<SineAndVersine> kernel{{angles.x[0]}};
  const auto totals =
      add_blocks(angles, angles.count() >= kValuesWorthAThread,
                 [&](const Values& block, std::size_t) { return kernel.run(block); });
  const Summary& data = angles.summary;
  return circular_moments(angles.x[0], totals.sum[0] / data.weight, totals.sum[1] / data.weight,
                          data.mean);
}

// The derivatives in kappa are the mean and variance of the versine over the arc.
Surface<double> log_arc_integral(double from, double kappa) {
  const Curve<double> start = versine_curve(from);
  // A step s raises the versine by 2 sin(from + s / 2) sin(s / 2).
  const double sine = std::sin(from / 2);
  const double room = kNegligibleFall / (2 * kappa);
  const double last_sine = sqrt(sine * sine + room);
  const double length = last_sine < 1
                            ? 2 * std::asin(room / (last_sine * std::cos(from / 2) +
                                                    sine * sqrt(1 - last_sine * last_sine)))
                            : kPi - from;
  double total = 0;
  double mean = 0;
  double square = 0;
  for (const GaussNode& node : gauss_legendre()) {
    const double half_step = length * node.at / 2;
    const double rise = 2 * std::sin(from + half_step) * std::sin(half_step);
    const double mass = node.weight * exp(-kappa * rise);
    total += mass;
    mean += mass * rise;
    square += mass * rise * rise;
  }
  mean /= total;
  const double hazard = 1 / (total * length);
  return {-log(hazard) - kappa * start.value,      -hazard,        -start.value - mean,
          hazard * (kappa * start.slope - hazard), -hazard * mean, square / total - mean * mean};
}

}  // namespace yudo
