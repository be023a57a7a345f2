#include "families/known_moments.h"

#include <array>
#include <cmath>

#include "numerics/log_gamma.h"

namespace yudo {
namespace {

// Of two tails the heavier decides, and one with no moments does so even beside an unknown one.
double heavier_index(double a, double b) {
  if (a == 0 || b == 0) return 0;
  return std::isnan(a) || std::isnan(b) ? kNaN : std::min(a, b);
}

}  // namespace

// See Hosking and Wallis (1987), Technometrics 29, 339-349, whose k is minus the shape.
KnownMoments pareto_moments(double start, double scale, double shape) {
  const double excess = scale / (1 - shape);
  const double root = std::sqrt(1 - 2 * shape);
  const double kurtosis =
      3 * (1 - 2 * shape) * (3 + shape + 2 * shape * shape) / ((1 - 3 * shape) * (1 - 4 * shape));
  return with_upper_index(
      shape > 0 ? 1 / shape : kInf,
      {start + excess, excess / root, 2 * (1 + shape) * root / (1 - 3 * shape), kurtosis - 3});
}

KnownMoments mixture_moments(Doubles weights, Span<const KnownMoments> components) {
  KnownMoments whole{0};
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    whole.mean += weights[i] * components[i].mean;
    whole.lower_index = heavier_index(whole.lower_index, components[i].lower_index);
    whole.upper_index = heavier_index(whole.upper_index, components[i].upper_index);
  }
  double second = 0;
  double third = 0;
  double fourth = 0;
  for (std::size_t i = 0; i < weights.size(); ++i) {
    if (weights[i] == 0) continue;
    const KnownMoments& part = components[i];
    const double shift = part.mean - whole.mean;
    const double variance = part.sd * part.sd;
    const double own_third = variance == 0 ? 0 : part.skewness * part.sd * variance;
    const double own_fourth = variance == 0 ? 0 : (part.excess_kurtosis + 3) * variance * variance;
    second += weights[i] * (variance + shift * shift);
    third += weights[i] * (own_third + shift * (3 * variance + shift * shift));
    fourth += weights[i] *
              (own_fourth + shift * (4 * own_third + shift * (6 * variance + shift * shift)));
  }
  whole.sd = std::sqrt(second);
  whole.skewness = third / second / whole.sd;
  whole.excess_kurtosis = fourth / second / second - 3;
  return whole;
}

KnownMoments moments_with_zeros(const KnownMoments& base, double zero) {
  return mixture_moments(std::array{zero, 1 - zero}, std::array{point_moments(0), base});
}

double log_gamma_1p(double x) {
  constexpr double kSeriesReach = 0.2;  // log_factorial()'s series holds on both sides of 0
  if (!(x > -1)) return kNaN;
  return x > -kSeriesReach ? log_factorial(x) : log_gamma(1 + x);
}

}  // namespace yudo
