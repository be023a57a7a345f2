// Elementary functions of a Pack. They are our own because Eigen's are wrong at the ends of their
// range, and its log is not vectorised before 3.4. Each is right to about the last digit, or NaN.
#ifndef YUDO_NUMERICS_ELEMENTARY_H
#define YUDO_NUMERICS_ELEMENTARY_H

#include "numerics/constants.h"
#include "numerics/pack.h"
#include "numerics/polynomial.h"

namespace yudo {

using std::ceil;
using std::exp;
using std::expm1;
using std::log;
using std::log1p;

constexpr int kMantissaBits = 52;
constexpr std::uint64_t kExponentBias = 1023;
constexpr double kTwoTo52 = 0x1p52;
// Adding this rounds a number below 2^51 to an integer, and leaves that in the low bits.
constexpr double kRounder = 1.5 * kTwoTo52;
// log 2 in two parts, the first short enough that its product with an exponent is exact.
constexpr double kLog2High = 0x1.62e42feep-1;
constexpr double kLog2Low = 0x1.a39ef35793c76p-33;
// Between this and its reciprocal, numbers have all their digits and can be added.
constexpr double kFullPrecision = 0x1p-1020;

inline Pack to_real(Bits small_count) {
  return Pack(small_count | Pack(kTwoTo52).bits()) - kTwoTo52;
}

// For x above -1.
inline Pack ceil(Pack x) {
  const Pack nearest = select(x < kTwoTo52, (x + kTwoTo52) - kTwoTo52, x);
  return select(nearest < x, nearest + 1, nearest);
}

inline Pack times_power_of_two(Pack x, Pack twos) {
#if YUDO_LANES == 8
  return Pack(_mm512_maskz_scalef_pd(0xff, x.lanes, twos.lanes));
#else
  // 2^twos may itself be out of range, so it goes on in halves.
  const auto power = [](Pack rounded) {
    return Pack((rounded.bits() + kExponentBias) << kMantissaBits);
  };
  const Pack half = twos * 0.5 + kRounder;
  return x * power(half) * power(twos - (half - kRounder) + kRounder);
#endif
}

// exp(x) = 2^twos (1 + rest), by the reduction of Cody and Waite and then Taylor's series.
struct Exponent {
  Pack twos, rest;

  explicit Exponent(Pack x) {
    static constexpr std::array<double, 12> kTaylor = {
        1. / 2,     1. / 6,      1. / 24,      1. / 120,      1. / 720,       1. / 5040,
        1. / 40320, 1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800};
    x = min(710, max(kLogUnderflow, x));
    twos = (x * (1 / kLog2) + kRounder) - kRounder;
    const Pack r = (x - twos * kLog2High) - twos * kLog2Low;
    rest = r + r * r * polynomial(kTaylor, r);
  }
};

inline Pack exp(Pack x) {
  const Exponent parts(x);
  return times_power_of_two(1 + parts.rest, parts.twos);
}

inline Pack expm1(Pack x) {
  const Exponent parts(x);
  const Pack power = times_power_of_two(1, parts.twos);
  return (power - 1) + power * parts.rest;
}

// log(a / b). It never forms the ratio, so it keeps its relative precision when the two are close.
// The difference of their bits is log2(a / b) to within 0.09.
inline Pack log_ratio(Pack a, Pack b) {
  constexpr std::uint64_t kOffset = 2048;
  const Bits twos =
      (a.bits() - b.bits() + ((2 * kOffset + 1) << (kMantissaBits - 1))) >> kMantissaBits;
  const Pack near(a.bits() - ((twos - kOffset) << kMantissaBits));
  const auto is_full = [](Pack x) { return x > kFullPrecision && x < 1 / kFullPrecision; };
  const Pack gap = select(is_full(a) && is_full(b), near - b, kNaN);
  // What is left of the log, once the power of two is taken out, is 2 atanh(s).
  const Pack s = gap / (near + b);
  const Pack power = to_real(twos) - double{kOffset};
  return power * kLog2High +
         ((s + s) * (s * s) * atanh_remainder(s) + (power * kLog2Low + (s + s)));
}

inline Pack log(Pack x) { return log_ratio(x, 1); }

inline Pack log1p(Pack y) {
  const Bits exponent = ((1 + y) * kRoot2).bits() >> kMantissaBits;
  const Pack nearest_power(exponent << kMantissaBits);
  const Pack gap = select(y > -1 && y < 1 / kFullPrecision, y + (1 - nearest_power), kNaN);
  const Pack s = gap / ((1 + y) + nearest_power);  // below 0.172, so that nine terms suffice
  return (to_real(exponent) - double{kExponentBias}) * kLog2 + (s + s) +
         (s + s) * (s * s) * atanh_remainder<9>(s);
}

// The same for doubles, where it is finite even if the ratio would overflow or underflow.
inline double log_ratio(double a, double b) {
  const double ratio = a / b;
  if (ratio > 0.5 && ratio < 2) return log1p((a - b) / b);
  return ratio >= kSmallest && ratio <= kLargest ? log(ratio) : log(a) - log(b);
}

// tan(pi u) for |u| up to 1/4, by Lambert's continued fraction (DLMF 4.25.1), from the bottom up.
template <class V>
V tan_pi(const V& u) {
  const V x = kPi * u;
  V numerator = 19;
  V denominator = 1;
  for (int odd = 17; odd > 0; odd -= 2) {
    const V next = odd * numerator - x * x * denominator;
    denominator = numerator;
    numerator = next;
  }
  return x * denominator / numerator;
}

// atan(1 / z) for z >= 0, as the nearest multiple of pi / 4 plus an angle below pi / 8.
inline Pack arc_cotangent(Pack z) {
  const Mask low = z < kRoot2 - 1;
  const Mask high = z > kRoot2 + 1;
  const Pack t = select(low, -z, select(high, 1, 1 - z)) / select(low, 1, select(high, z, 1 + z));
  return select(low, kPi / 2, select(high, 0, kPi / 4)) +
         (t - t * t * t * atanh_remainder<20, -1>(t));
}
inline double arc_cotangent(double z) { return std::atan2(1, z); }

}  // namespace yudo

#endif
