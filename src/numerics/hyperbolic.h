// The hyperbolic sine and its inverse, each with its digits near 0.
#ifndef YUDO_NUMERICS_HYPERBOLIC_H
#define YUDO_NUMERICS_HYPERBOLIC_H

#include "numerics/logarithms.h"

namespace yudo {

// Past this, 1 + x^2 is x^2, which may itself overflow.
constexpr double kSquareDominates = 1e100;

template <class V>
V hyperbolic_sine(const V& x) {
  const V grown = expm1(abs(x));
  return (grown + 1 / (1 + 1 / grown)) * select(x < 0, -0.5, 0.5);
}

template <class Real>
Real inverse_hyperbolic_sine(const Real& x) {
  const Value<Real> at = value_of(x);
  const Value<Real> side = select(at < 0, -1, 1);
  if (rarely(abs(at) > kSquareDominates)) return (log(x * side) + kLog2) * side;
  const Value<Real> root = sqrt(1 + at * at);
  return chain({log1p(abs(at) + at * at / (1 + root)) * side, 1, -at / root}, x / root);
}

}  // namespace yudo

#endif
