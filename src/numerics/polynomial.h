#ifndef YUDO_NUMERICS_POLYNOMIAL_H
#define YUDO_NUMERICS_POLYNOMIAL_H

#include <array>
#include <cstddef>

namespace yudo {

// c[0] + c[1] x + c[2] x^2 + ..., as two chains in x^2 that the processor can work on at once.
template <class Real, std::size_t Size>
Real polynomial(const std::array<double, Size>& c, const Real& x) {
  const Real square = x * x;
  Real even = c[(Size - 1) / 2 * 2];
  Real odd = c[Size / 2 * 2 - 1];
#pragma GCC unroll 12
  for (std::size_t k = (Size - 1) / 2; k > 0; --k) {
    even = even * square + c[2 * k - 2];
    if (k < Size / 2) odd = odd * square + c[2 * k - 1];
  }
  return even + x * odd;
}

// (atanh(r) - r) / r^3 = 1/3 + r^2/5 + ..., to the last digit of atanh(r) for |r| up to 0.2. With
// sign -1 it is (r - atan(r)) / r^3.
template <std::size_t Terms = 10, int Sign = 1, class Real>
Real atanh_remainder(const Real& r) {
  static constexpr auto kSeries = [] {
    std::array<double, Terms> c{};
    double sign = 1;
    for (std::size_t k = 0; k < Terms; ++k, sign *= Sign)
      c[k] = sign / static_cast<double>(2 * k + 3);
    return c;
  }();
  return polynomial(kSeries, r * r);
}

}  // namespace yudo

#endif
