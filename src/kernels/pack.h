// Arithmetic on several doubles at once, in the vector types that GCC and Clang share. A formula
// written for a type `V` runs on one double, on two (SSE2, NEON) or on four (AVX2).
//
// exp and log are our own because Eigen's are wrong at the ends of their range, and its log is not
// vectorised before 3.4.
#ifndef YUDO_KERNELS_PACK_H
#define YUDO_KERNELS_PACK_H

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "numerics/constants.h"

namespace yudo::pack {

template <class V>
constexpr std::size_t kLanes = sizeof(V) / sizeof(double);

template <class V>
struct SameWidth {
  using Bits [[gnu::vector_size(sizeof(V))]] = std::uint64_t;
  using Integers [[gnu::vector_size(sizeof(V))]] = int;
  using Unsigned [[gnu::vector_size(sizeof(V))]] = unsigned;
};
template <class V>
using Bits = typename SameWidth<V>::Bits;
template <class V>
using Integers = typename SameWidth<V>::Integers;
template <class V>
using Unsigned = typename SameWidth<V>::Unsigned;

template <class To, class From>
To reinterpret(const From& from) {
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

template <class V>
V all(double x) {
  return x - V{};
}

template <class V>
V load_as(const void* from) {
  V x;
  std::memcpy(&x, from, sizeof x);
  return x;
}

template <class V>
V load(const double* from) {
  return load_as<V>(from);
}

template <class V>
V load(const int* from) {
  if constexpr (kLanes<V> == 2) {
    return V{static_cast<double>(from[0]), static_cast<double>(from[1])};
  } else {
    return V{static_cast<double>(from[0]), static_cast<double>(from[1]),
             static_cast<double>(from[2]), static_cast<double>(from[3])};
  }
}

template <class V>
double total(const V& x) {
  double sum = x[0];
  for (std::size_t lane = 1; lane < kLanes<V>; ++lane) sum += x[lane];
  return sum;
}

// Both give `b` if either is NaN.
template <class V>
V min(V a, V b) {
  return a < b ? a : b;
}
template <class V>
V max(V a, V b) {
  return a > b ? a : b;
}

template <class V>
V abs(V x) {
  return max(-x, x);
}

// c[0] + c[1] x + ..., as two chains in x^2 so that they overlap in the processor.
template <std::size_t First, class V, std::size_t N>
V every_other_term(V square, const std::array<double, N>& c) {
  if constexpr (First + 2 >= N) {
    return all<V>(c[First]);
  } else {
    return every_other_term<First + 2>(square, c) * square + c[First];
  }
}
template <class V, std::size_t N>
V polynomial(V x, const std::array<double, N>& c) {
  return every_other_term<0>(x * x, c) + x * every_other_term<1>(x * x, c);
}

constexpr int kMantissaBits = 52;
constexpr std::uint64_t kExponentBias = 1023;
constexpr double kTwoTo52 = 4503599627370496.0;
constexpr double kRootTwo = 1.41421356237309504880;
// log 2 in two parts, the first short enough that its product with an exponent is exact.
constexpr double kLog2High = 0x1.62e42feep-1;
constexpr double kLog2Low = 0x1.a39ef35793c76p-33;

// Adding this rounds a number below 2^51 to an integer, and leaves that in the low bits.
constexpr double kRounder = 1.5 * kTwoTo52;

template <class V>
V power_of_two(V exponent_plus_rounder) {
  return reinterpret<V>((reinterpret<Bits<V>>(exponent_plus_rounder) + kExponentBias)
                        << kMantissaBits);
}

template <class V>
V to_real(Bits<V> small_count) {
  return reinterpret<V>(small_count | reinterpret<Bits<V>>(all<V>(kTwoTo52))) - kTwoTo52;
}

// For |r| up to log(2) / 2.
template <class V>
V expm1_near_zero(V r) {
  constexpr std::array<double, 12> kTaylor = {
      1. / 2,     1. / 6,      1. / 24,      1. / 120,      1. / 720,       1. / 5040,
      1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800};
  return r + r * r * polynomial(r, kTaylor);
}

// Right for every double, infinities and results below the normal range included.
template <class V>
V exp(V x) {
  if constexpr (kLanes<V> == 1) {
    return std::exp(x);
  } else {
    x = min(all<V>(710), max(all<V>(-746), x));
    const V twos = (x * (1 / kLog2) + kRounder) - kRounder;
    const V r = (x - twos * kLog2High) - twos * kLog2Low;
    const V power = 1 + expm1_near_zero(r);
    // 2^twos may itself be out of range, so it goes on in halves.
    const V half = twos * 0.5 + kRounder;
    return power * power_of_two(half) * power_of_two(twos - (half - kRounder) + kRounder);
  }
}

// log(2^twos (1 + s) / (1 - s)) for |s| < 0.172, from the series for atanh.
template <class V>
V log_from_parts(V twos, V s) {
  constexpr std::array<double, 9> kAtanh = {2. / 3,  2. / 5,  2. / 7,  2. / 9, 2. / 11,
                                            2. / 13, 2. / 15, 2. / 17, 2. / 19};
  const V square = s * s;
  return twos * kLog2 + (s * 2 + s * square * polynomial(square, kAtanh));
}

// For -1 < y < 1e300.
template <class V>
V log1p(V y) {
  if constexpr (kLanes<V> == 1) {
    return std::log1p(y);
  } else {
    const Bits<V> exponent = reinterpret<Bits<V>>((1 + y) * kRootTwo) >> kMantissaBits;
    const V nearest_power = reinterpret<V>(exponent << kMantissaBits);
    const V s = (y + (1 - nearest_power)) / ((1 + y) + nearest_power);
    return log_from_parts(to_real<V>(exponent) - double{kExponentBias}, s);
  }
}

// A positive number, as mantissa * 2^twos with the mantissa in [1, 2).
struct Reference {
  double mantissa, twos;
};

inline Reference as_reference(double x) {
  int twos = 0;
  const double mantissa = std::frexp(x, &twos);
  return {2 * mantissa, twos - 1.0};
}

// log(x / reference) for finite x > 0. It never forms the ratio, so it keeps its relative
// precision when the two are close, and stays finite when they are far apart.
template <class V>
V log_ratio(V x, const Reference& reference) {
  const auto tiny = x < 1e-290;
  x = tiny ? x * 0x1p128 : x;
  const V offset = tiny ? all<V>(reference.twos + 128) : all<V>(reference.twos);
  const Bits<V> exponent =
      reinterpret<Bits<V>>(x * (0.5 * kRootTwo / reference.mantissa)) >> kMantissaBits;
  const V near =
      reinterpret<V>(reinterpret<Bits<V>>(x) - ((exponent - (kExponentBias - 1)) << kMantissaBits));
  return log_from_parts(to_real<V>(exponent) - (offset + double{kExponentBias - 1}),
                        (near - reference.mantissa) / (near + reference.mantissa));
}

}  // namespace yudo::pack

#endif
