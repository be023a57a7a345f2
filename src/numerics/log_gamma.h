// The log of the gamma function, and its differences from Stirling's approximation. Digamma and
// trigamma are their derivatives.
#ifndef YUDO_NUMERICS_LOG_GAMMA_H
#define YUDO_NUMERICS_LOG_GAMMA_H

#include "numerics/logarithms.h"

namespace yudo {

// Stirling's series is the sum of kStirling[j] / n^(2 j + 1) (DLMF 5.11.1). From kStirlingFrom on,
// it is good to the last digit.
constexpr double kStirlingFrom = 10;
constexpr std::array<double, 8> kStirling = {1. / 12,   -1. / 360,      1. / 1260, -1. / 1680,
                                             1. / 1188, -691. / 360360, 1. / 156,  -3617. / 122400};

// Below kStirlingFrom it is the rational function that meets it at 16 Chebyshev nodes in 1 / n, and
// below 1 a step of the gamma function's recurrence from there.
struct StirlingError {
  template <class Real>
  [[gnu::noinline, gnu::flatten]] Real operator()(const Real& n) const {
    static constexpr std::array<double, 8> kNumerator = {
        0.0082771928193624, 0.15690553690788767, 0.6518317340920462,  1.3105807050710754,
        1.4832165285378451, 1.0219032897129274,  0.39945107372258465, 0.08333333333080221};
    static constexpr std::array<double, 9> kDenominator = {
        0.005023344166936863, 0.24044786074594537, 2.3107771924848386,
        8.374888905018034,    16.12732410014467,   17.958378101510103,
        12.296172853338195,   4.7934128829671545,  1};
    const auto by_fit = [&] {
      const auto is_small = value_of(n) < 1;
      const Real m = n + select(is_small, 1, 0);
      const Real fit = polynomial(kNumerator, m) / polynomial(kDenominator, m);
      return branch(
          is_small, [&] { return fit + ((n + 0.5) * log_ratio(m, n) - 1); }, [&] { return fit; });
    };
    return branch(value_of(n) < kStirlingFrom, by_fit, [&] {
      const Real inverse = 1 / n;
      return inverse * polynomial(kStirling, inverse * inverse);
    });
  }
};

// log Gamma(n + 1) less Stirling's approximation (n + 1/2) log n - n + log sqrt(2 pi), for n > 0.
template <class Real>
Real stirling_error(const Real& n) {
  if (rarely(value_of(n) == kInf)) return 0;
  if (rarely(value_of(n) == 0)) return kInf;
  return of_one_variable(StirlingError(), n);
}

template <class Real>
Real log_gamma(const Real& x) {
  if (rarely(value_of(x) == kInf || value_of(x) == 0)) return kInf;
  return (x - 0.5) * (log(x) - 1) + (kLogRoot2Pi - 0.5) + stirling_error(x);
}

// log Gamma(1 + x) for x >= 0, to full relative precision near 0. There it is DLMF 5.7.3, whose
// coefficients are (-1)^k (zeta(k) - 1) / k from k = 2.
template <class Real>
[[gnu::noinline]] Real log_factorial(const Real& x) {
  static constexpr std::array<double, 16> kZeta = {
      0.3224670334241132,    -0.0673523010531981,    0.020580808427784546,  -0.007385551028673986,
      0.0028905103307415234, -0.001192753911703261,  0.0005096695247430425, -0.00022315475845357939,
      9.945751278180853e-05, -4.492623673813314e-05, 2.050721277567069e-05, -9.439488275268397e-06,
      4.374866789907488e-06, -2.039215753801366e-06, 9.55141213040742e-07,  -4.492469198764566e-07};
  return branch(
      value_of(x) < 0.2,
      [&] { return x * (x * polynomial(kZeta, x) + (1 - kEulerGamma)) - log1p(x); },
      [&] { return log_gamma(x + 1); });
}

// Stirling's series at x + step less that at x, by Horner's rule for a divided difference.
template <class Real>
Real stirling_change(const Real& x, const Real& step) {
  const Real u = 1 / (x + step);
  const Real v = 1 / x;
  const Real u2 = u * u;
  const Real v2 = v * v;
  Real at_v = 0;
  Real divided = 0;
  for (std::size_t k = kStirling.size(); k-- > 0;) {
    divided = divided * u2 + at_v;
    at_v = at_v * v2 + kStirling[k];
  }
  return -step * u * v * (at_v + u * (u + v) * divided);
}

// log of Gamma(x + step) / (Gamma(x) x^step) for x >= 1, with an error in proportion to the step.
template <class Real>
[[gnu::noinline]] Real log_rising_excess(const Real& x, const Real& step) {
  // Gamma's recurrence moves x up, at the cost of a product of factors 1 + step / x.
  Real moved = x;
  Real product_less_1 = 0;
  for (auto low = value_of(x) < kStirlingFrom; any(low); low = value_of(moved) < kStirlingFrom) {
    const Real ratio = select(low, step / moved, Real(0));
    product_less_1 = product_less_1 * (1 + ratio) + ratio;
    moved = moved + select(low, 1, 0);
  }
  const Real ratio = step / moved;
  const Real rest = log1pmx(ratio);
  return moved * rest + (step - 0.5) * (rest + ratio) + stirling_change(moved, step) +
         step * log(moved / x) - log1p(product_less_1);
}

}  // namespace yudo

#endif
