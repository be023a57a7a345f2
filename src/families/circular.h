// What the von Mises distribution needs: the versine 1 - cos(x), which keeps its digits near 0, the
// mean of some angles, and the integrals of exp(-kappa versine(x)).
#ifndef YUDO_FAMILIES_CIRCULAR_H
#define YUDO_FAMILIES_CIRCULAR_H

#include "kernels/values.h"
#include "numerics/angles.h"
#include "numerics/series.h"

namespace yudo {

inline Curve<double> versine_curve(double x) {
  const double half = std::sin(x / 2);
  return {2 * half * half, std::sin(x), 1 - 2 * half * half};
}

// From the tangent of a quarter of the angle, once whole turns are taken off.
inline Curve<Pack> versine_curve(Pack x) {
  const Pack turns = x * (1 / kTurn);
  const Pack tangent = tan_pi((turns - ((turns + kRounder) - kRounder)) * 0.5);
  const Pack twice_inverse = 2 / (1 + tangent * tangent);
  const Pack half = tangent * twice_inverse;
  return {2 * half * half, 2 * half * (twice_inverse - 1), 1 - 2 * half * half};
}

template <class Real>
Real versine(const Real& x) {
  return chain(versine_curve(value_of(x)), x);
}

// The direction of the mean of unit vectors, and 1 less its length.
struct CircularMoments {
  double direction, variance;

  // The mean of versine(x - from).
  template <class Real>
  Real mean_versine(const Real& from) const {
    return variance + versine(direction - from) * (1 - variance);
  }
};

// From the means of sin(x - origin) and versine(x - origin). The direction is within half a turn of
// `near`.
CircularMoments circular_moments(double origin, double sine, double versine, double near);

// Those of summarised values, with the direction on the turn that they lie in.
CircularMoments circular_moments(const Values& angles);

// log(I0(kappa)) - kappa, where I0 is the modified Bessel function (DLMF 10.25.2 and 10.40.1).
template <class Real>
[[gnu::noinline]] Real log_scaled_bessel_i0(const Real& kappa) {
  constexpr double kAsymptoticFrom = 25;
  const auto is_large = value_of(kappa) > kAsymptoticFrom;
  const Real large = select(is_large, kappa, Real(1));
  const Real factor = select(is_large, 0.125 / large, kappa * kappa * 0.25);
  Real term = 1;
  Real sum = 0;
  for (double k = 1; k < 2 * kAsymptoticFrom && (k == 1 || matters(term, sum)); ++k) {
    term = term * factor * select(is_large, (2 * k - 1) * (2 * k - 1) / k, 1 / (k * k));
    sum += term;
  }
  return log1p(sum) - select(is_large, log(large) * 0.5 + kLogRoot2Pi, kappa);
}

// The log of the integral of exp(-kappa versine(x)) from an angle in [0, pi) up to pi, with its
// derivatives in that angle and kappa.
Surface<double> log_arc_integral(double from, double kappa);

}  // namespace yudo

#endif
