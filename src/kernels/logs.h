// The kernels behind batch.h and statistics.h, other than the first scan.
#ifndef YUDO_KERNELS_LOGS_H
#define YUDO_KERNELS_LOGS_H

#include "kernels/block.h"

namespace yudo {

// The unweighted sum of log(y / reference), where y = intercept + slope * x is at least kSmallest.
// It multiplies the mantissas and adds the exponents, so it takes no logarithm per value. Its
// absolute error is about one rounding per value.
struct LogProduct {
  using Result = Totals<1>;
  double intercept, slope;
  pack::Reference reference;

  template <class V>
  Result run(const Block& block) const {
    using Bits = pack::Bits<V>;
    constexpr std::size_t kLanes = pack::kLanes<V>;
    constexpr std::uint64_t kMantissa = (std::uint64_t{1} << pack::kMantissaBits) - 1;
    const Bits one = pack::reinterpret<Bits>(pack::all<V>(1));
    // A lane takes at most kBlockSize / 4 mantissas, each below 2, so it cannot overflow.
    V even = pack::all<V>(1);
    V odd = even;
    Bits exponents{};
    const auto take = [&, *this](V& product, V x) {
      const Bits bits = pack::reinterpret<Bits>(intercept + slope * x);
      exponents += bits >> pack::kMantissaBits;
      product *= pack::reinterpret<V>((bits & kMantissa) | one);
    };
    std::size_t i = 0;
    for (; i < block.count; i += 2 * kLanes) {
      const bool full = i + 2 * kLanes <= block.count;
      const auto at = [&](std::size_t from) {
        return full ? pack::load<V>(block.x + from)
                    : load_rest<V>(block.x, from, block.count, (1 - intercept) / slope);
      };
      take(even, at(i));
      take(odd, at(i + kLanes));
    }
    const auto count = static_cast<double>(block.count);
    const double twos = pack::total(pack::to_real<V>(exponents)) -
                        static_cast<double>(i * pack::kExponentBias) - count * reference.twos;
    const V logs = pack::log_ratio(even, {1, 0}) + pack::log_ratio(odd, {1, 0});
    return {{twos * kLog2 + pack::total(logs) - count * std::log(reference.mantissa)}};
  }
};

struct LogRatio {
  pack::Reference reference;

  template <class V>
  V operator()(V x) const {
    return pack::log_ratio(x, reference);
  }
};

struct Exp {
  template <class V>
  V operator()(V x) const {
    return pack::exp(x);
  }
};

struct Distance {
  static constexpr std::size_t kCount = 1;
  double from;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    return {pack::abs(x - from)};
  }
};

struct Expm1 {
  template <class V>
  V operator()(V x) const {
    return pack::abs(x) < kLog2 / 2 ? pack::expm1_near_zero(x) : pack::exp(x) - 1;
  }
};

struct GuardedLog1p {
  template <class V>
  V operator()(V x) const {
    return x > -1 && x < 1e300 ? pack::log1p(x) : pack::all<V>(kNaN);
  }
};

struct LogOdds {
  template <class V>
  V operator()(V p) const {
    const V inverse = 1 / (1 - p);
    return p > 0.25 ? pack::log1p((2 * p - 1) * inverse) : pack::log_ratio(p * inverse, {1, 0});
  }
};

// A kernel for MapOf, from one for SumOf.
template <class Terms>
struct OnlyTerm {
  Terms terms;

  template <class V>
  V operator()(V x) const {
    return terms(x)[0];
  }
};

// log(x / reference) and its square.
struct LogPowers {
  static constexpr std::size_t kCount = 2;
  pack::Reference reference;

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    const V log = pack::log_ratio(x, reference);
    return {log, log * log};
  }
};

// exp(rate (y - top)) times the powers of y up to the third.
struct TiltedPowers {
  static constexpr std::size_t kCount = 4;
  double rate, top;

  template <class V>
  std::array<V, kCount> operator()(V y) const {
    const V tilt = pack::exp((y - top) * rate);
    return {tilt, tilt * y, tilt * y * y, tilt * y * y * y};
  }
};

// What a family sees of a value x: itself, 1 - x, or 1 / x.
enum class View { kValue, kComplement, kReciprocal };

// d - log(1 + d), where 1 + d is the view of x over the view of `centre`.
template <View Seen>
struct LogGap {
  static constexpr std::size_t kCount = 1;
  double centre;
  pack::Reference reference;  // of 1 - centre for the complement, else of centre

  template <class V>
  std::array<V, kCount> operator()(V x) const {
    V d;
    V log;
    if constexpr (Seen == View::kValue) {
      d = (x - centre) / centre;
      log = pack::log_ratio(x, reference);
    } else if constexpr (Seen == View::kComplement) {
      d = (centre - x) / (1 - centre);
      log = pack::log_ratio(1 - x, reference);
    } else {
      d = (centre - x) / x;
      log = -pack::log_ratio(x, reference);
    }
    constexpr std::array<double, 8> kSeries = {1. / 2, -1. / 3, 1. / 4, -1. / 5,
                                               1. / 6, -1. / 7, 1. / 8, -1. / 9};
    return {pack::abs(d) < 0.02 ? d * d * pack::polynomial(d, kSeries) : d - log};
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
