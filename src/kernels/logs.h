// The kernels behind statistics.h, other than the first scan.
#ifndef YUDO_KERNELS_LOGS_H
#define YUDO_KERNELS_LOGS_H

#include "kernels/kernel.h"
#include "numerics/logarithms.h"

namespace yudo {

// The unweighted sum of log(y / reference), where y = intercept + slope * x is at least kSmallest.
// It multiplies the mantissas and adds the exponents, so it takes no logarithm per value. Its
// absolute error is about one rounding per value.
struct LogProduct {
  using Result = Totals<1>;
  double intercept, slope, reference;

  Result run(const Values& block) const {
    constexpr std::uint64_t kMantissa = (std::uint64_t{1} << kMantissaBits) - 1;
    // A lane takes at most kBlockSize / 8 mantissas, each below 2, so it cannot overflow.
    std::array<Pack, 4> products = {1, 1, 1, 1};
    Bits exponents{};
    const auto take = [&](Pack& product, Pack x) {
      const Bits bits = (intercept + slope * x).bits();
      exponents += bits >> kMantissaBits;
      product *= Pack((bits & kMantissa) | Pack(1).bits());
    };
    const double* x = block.x.reals();
    std::size_t i = 0;
    for (; i + 4 * kLanes <= block.count(); i += 4 * kLanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) take(products[k], load(x + i + k * kLanes));
    }
    for (; i < block.count(); i += kLanes)
      take(products[0], load(x + i, block.count() - i, (1 - intercept) / slope));
    int reference_twos = 0;
    const double mantissa = 2 * std::frexp(reference, &reference_twos);
    const auto count = static_cast<double>(block.count());
    const double twos = sum_of(to_real(exponents)) - static_cast<double>(i * kExponentBias) -
                        count * (reference_twos - 1);
    const Pack logs = log(products[0] * products[1]) + log(products[2] * products[3]);
    return {{twos * kLog2 + sum_of(logs) - count * std::log(mantissa)}};
  }
};

// Writes exp(x), or log(x / reference), to `out`, which may be where x is.
template <bool kLog>
struct Transformed {
  using Result = Totals<0>;
  double* out;
  double reference;

  Result run(const Values& block) const {
    const Transformed own = *this;
    const Values rows = block;
    for (std::size_t i = 0; i < rows.count(); i += kLanes)
      store(own.out + i, rows.count() - i,
            kLog ? log_ratio(values_at(rows, i), own.reference) : exp(values_at(rows, i)));
    return {};
  }
};

// exp(rate (y - top)) times the powers of y up to the third.
struct TiltedPowers {
  static constexpr std::size_t kCount = 4;
  double rate, top;

  template <class V>
  std::array<V, kCount> operator()(V y) const {
    const V tilt = exp((y - top) * rate);
    return {tilt, tilt * y, tilt * y * y, tilt * y * y * y};
  }
};

struct Distance {
  static constexpr std::size_t kCount = 1;
  double from;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    return {abs(x - from)};
  }
};

// log(x / reference) and its square.
struct LogPowers {
  static constexpr std::size_t kCount = 2;
  double reference;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    const V log = log_ratio(x, V(reference));
    return {log, log * log};
  }
};

// log(1 + x / scale), and its first two derivatives in the log of the scale.
struct Log1pRatio {
  static constexpr std::size_t kCount = 3;
  double scale;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    const V inverse = 1 / (x + scale);
    return {log1p_ratio(x, V(scale)), -x * inverse, x * inverse * (scale * inverse)};
  }
};

// What a family sees of a value x: itself, 1 - x, or 1 / x.
enum class View { kValue, kComplement, kReciprocal };

// d - log(1 + d), where 1 + d is the view of x over the view of `centre`.
template <View Seen>
struct LogGap {
  static constexpr std::size_t kCount = 1;
  double centre;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    const V seen = Seen == View::kValue ? x : Seen == View::kComplement ? 1 - x : V(centre);
    const V base = Seen == View::kValue ? V(centre) : Seen == View::kComplement ? V(1 - centre) : x;
    const V d = (Seen == View::kValue ? x - centre : centre - x) / base;
    constexpr std::array<double, 8> kSeries = {1. / 2, -1. / 3, 1. / 4, -1. / 5,
                                               1. / 6, -1. / 7, 1. / 8, -1. / 9};
    return {select(abs(d) < 0.02, d * d * polynomial(kSeries, d), d - log_ratio(seen, base))};
  }
};

// least / x, which cannot overflow, and (x - mean)^2 / (x mean) in the same unit, mean / least.
struct Reciprocals {
  static constexpr std::size_t kCount = 2;
  double least, mean;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    const V reciprocal = least / x;
    const V d = (x - mean) / mean;
    return {reciprocal, d * d * reciprocal};
  }
};

}  // namespace yudo

#endif
