#include "numerics/gauss_legendre.h"

#include <cmath>
#include <utility>

#include "numerics/constants.h"

namespace yudo {
namespace {

// A root of the Legendre polynomial by Newton's method, from its three-term recurrence
// (DLMF 18.9.1).
GaussNode legendre_node(int degree, double x) {
  double slope = kNaN;
  for (int step = 0; step < 6; ++step) {
    double before = 1;
    double value = x;
    for (int n = 2; n <= degree; ++n)
      before = std::exchange(value, ((2 * n - 1) * x * value - (n - 1) * before) / n);
    slope = degree * (before - x * value) / ((1 - x) * (1 + x));
    x -= value / slope;
  }
  return {(1 - x) / 2, 1 / ((1 - x) * (1 + x) * slope * slope)};
}

}  // namespace

const std::array<GaussNode, 32>& gauss_legendre() {
  static const auto rule = [] {
    std::array<GaussNode, 32> nodes{};
    const auto degree = static_cast<int>(nodes.size());
    double k = 0;
    for (GaussNode& node : nodes)
      node = legendre_node(degree, std::cos(kPi * (++k - 0.25) / (degree + 0.5)));
    return nodes;
  }();
  return rule;
}

}  // namespace yudo
