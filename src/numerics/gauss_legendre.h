// A Gauss-Legendre rule, for the special functions that are integrals of something smooth.
#ifndef YUDO_NUMERICS_GAUSS_LEGENDRE_H
#define YUDO_NUMERICS_GAUSS_LEGENDRE_H

#include <array>

namespace yudo {

struct GaussNode {
  double at, weight;
};

// On (0, 1). It is exact for polynomials of degree up to 63.
const std::array<GaussNode, 32>& gauss_legendre();

// An integrand that starts at 1 and falls to exp(-kNegligibleFall) has no more to add.
constexpr double kNegligibleFall = 38;

}  // namespace yudo

#endif
