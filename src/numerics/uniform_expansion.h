// Tails of the gamma and beta distributions near the centre for large shapes, where series are
// slow: the uniform expansion of Temme (1979, 1987; DLMF 8.12 and 8.18).
//
// Let `size` be a b / (a + b), or the gamma shape; let w be the distance of (a + b) x from a, or of
// x from the shape, over size; and let size eta^2 / 2 be the deviance. Then z = eta sqrt(size) has
// a density in proportion to the normal one times eta / w. A power series in eta for that factor
// can be integrated term by term.
#ifndef YUDO_NUMERICS_UNIFORM_EXPANSION_H
#define YUDO_NUMERICS_UNIFORM_EXPANSION_H

#include <array>
#include <cmath>
#include <cstddef>

#include "numerics/normal_tail.h"

namespace yudo {

// The series of eta / w, which follows from w dw/deta = eta (1 + linear w + quadratic w^2).
template <std::size_t Size, class Real>
constexpr std::array<Real, Size> expansion_series(const Real& linear, const Real& quadratic,
                                                  std::size_t terms = Size) {
  std::array<Real, Size> w{};       // of w / eta
  std::array<Real, Size> square{};  // of (w / eta)^2
  std::array<Real, Size> inverse{};
  w[0] = square[0] = inverse[0] = 1.0;
  for (std::size_t k = 1; k < terms; ++k) {
    square[k] = linear * w[k - 1];
    if (k > 1) square[k] += quadratic * square[k - 2];
    square[k] = square[k] * (2 / static_cast<double>(k + 2));
    Real cross = 0.0;
    Real known = 0.0;
    for (std::size_t j = 1; j < k; ++j) {
      cross += w[j] * w[k - j];
      known += w[j] * inverse[k - j];
    }
    w[k] = (square[k] - cross) * 0.5;
    inverse[k] = -(known + w[k]);
  }
  return inverse;
}

// The terms fall as powers of eta / 3, or of 1 / sqrt(size).
template <class Real>
std::size_t terms_needed(const Real& size, const Real& eta, std::size_t most) {
  constexpr std::size_t kFewTerms = 7;
  return any(abs(value_of(eta)) >= 0.01 || value_of(size) <= 3e4) ? most : kFewTerms;
}

// 2 (t - log(1 + t)) / t^2, which is smooth through t = 0.
template <class Real>
Real deviance_over_square(const Real& t) {
  const Real scale = 1.0 / (2.0 + t);
  const Real r = t * scale;
  return branch(
      abs(value_of(r)) > 0.1, [&] { return 2.0 * (t - log1p(t)) / (t * t); },
      [&] { return 2.0 * scale * (1.0 - 2.0 * r * scale * atanh_remainder(r)); });
}

// The log of the tail beyond eta: the upper one if that is positive.
template <class Real, class Coefficient, std::size_t Size>
Real log_expanded_tail(const std::array<Coefficient, Size>& series, const Real& size,
                       const Real& eta) {
  // Integration by parts leaves a normal tail, and a normal density times a polynomial in eta
  // whose coefficients are g[k - 1] = series[k] + (k + 1) g[k + 1] / size.
  const Real inverse = 1.0 / size;
  Real next = 0.0;
  Real after_next = 0.0;
  Real sum = 0.0;
  for (std::size_t k = terms_needed(size, eta, Size) - 1; k > 0; --k) {
    const Real g = after_next * (inverse * static_cast<double>(k + 1)) + series[k];
    sum = sum * eta + g;
    after_next = next;
    next = g;
  }
  const Real root = sqrt(size);
  const Real correction = sum / (root * (1.0 + after_next * inverse));
  const Real z = eta * root;
  const Value<Real> side = select(value_of(z) > 0, 1, -1);
  return log(mills_ratio(z * side) + correction * side) + log_normal_density(z);
}

}  // namespace yudo

#endif
