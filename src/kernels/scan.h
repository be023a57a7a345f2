// The first pass over any data: weight, range, mean and centred squares, and what the checks need.
#ifndef YUDO_KERNELS_SCAN_H
#define YUDO_KERNELS_SCAN_H

#include <algorithm>

#include "kernels/block.h"

namespace yudo {

struct Moments {
  double weight = 0;
  // The mean is centre + offset. Kept apart, they hold digits that one double would lose.
  double centre = 0, offset = 0;
  double squares = 0;  // about the mean
  double min = kInf, max = -kInf;
  bool whole = true;

  // Chan, Golub and LeVeque's rule for pooling two samples.
  void add(const Moments& other) {
    const double gap = (other.centre - centre) + (other.offset - offset);
    const double share = other.weight / (weight + other.weight);
    offset += gap * share;
    squares += other.squares + gap * gap * weight * share;
    weight += other.weight;
    min = std::min(min, other.min);
    max = std::max(max, other.max);
    whole = whole && other.whole;
  }
};

class Scan {
 public:
  using Result = Moments;

  // The mean and the squares are those of x * scale.
  Scan(double scale, bool check_whole) : scale_(scale), check_whole_(check_whole) {}

  template <class V>
  Moments run(const Block& block) const {
    if (block.integers != nullptr) {
      const Moments exact = of_small_integers<V>(block);
      if (exact.weight > 0) return exact;
    }
    double centre = (block.x != nullptr ? block.x[0] : block.integers[0]) * scale_;
    for (bool recentred = false;; recentred = true) {
      const Moments moments = about<V>(centre, block);
      // Squares about a far centre cancel. The block is still in the cache: take them again.
      const bool cancelled =
          moments.weight * moments.offset * moments.offset > 16 * moments.squares;
      if (recentred || !cancelled) return moments;
      centre += moments.offset;
    }
  }

 private:
  // Below this, a block's sums are exact: its lanes' in 32 bits, and its squares' in a double.
  static constexpr int kSmallInteger = 1 << 20;

  // Most counts are small, and integer arithmetic takes twice as many at a time. The weight is 0 if
  // they are not small.
  template <class V>
  static Moments of_small_integers(const Block& block) {
    using Integers = pack::Integers<V>;
    using Unsigned = pack::Unsigned<V>;  // may wrap, harmlessly, if the counts are not small
    constexpr std::size_t kHalf = pack::kLanes<V>;
    constexpr std::size_t kLanes = 2 * kHalf;
    Unsigned sums{};
    std::array<V, 8> squares{};
    Integers least = Integers{} + block.integers[0];
    Integers most = least;
    // Several packs at a time, so that fewer operations wait on the running totals.
    std::size_t i = 0;
    for (; i + 4 * kLanes <= block.count; i += 4 * kLanes) {
      std::array<Integers, 4> x{};
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        x[k] = pack::load_as<Integers>(block.integers + i + k * kLanes);
        sums += pack::reinterpret<Unsigned>(x[k]);
      }
      least = pack::min(least, pack::min(pack::min(x[0], x[1]), pack::min(x[2], x[3])));
      most = pack::max(most, pack::max(pack::max(x[0], x[1]), pack::max(x[2], x[3])));
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) {
        const V real = pack::load<V>(block.integers + i + k * kHalf);
        squares[k] += real * real;
      }
    }

    int low = least[0];
    int high = most[0];
    std::int64_t sum = 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      sum += pack::reinterpret<Integers>(sums)[lane];
      low = std::min<int>(low, least[lane]);
      high = std::max<int>(high, most[lane]);
    }
    double square = pack::total(((squares[0] + squares[1]) + (squares[2] + squares[3])) +
                                ((squares[4] + squares[5]) + (squares[6] + squares[7])));
    for (; i < block.count; ++i) {
      const int x = block.integers[i];
      sum += x;
      square += static_cast<double>(x) * x;
      low = std::min(low, x);
      high = std::max(high, x);
    }
    if (low <= -kSmallInteger || high >= kSmallInteger) return {};
    const auto count = static_cast<std::int64_t>(block.count);
    const auto weight = static_cast<double>(count);
    const auto scatter = static_cast<double>(static_cast<std::int64_t>(square) * count - sum * sum);
    return {weight, 0, static_cast<double>(sum) / weight, scatter / weight, 1.0 * low, 1.0 * high};
  }

  template <class V>
  Moments about(double centre, const Block& block) const {
    if (block.integers != nullptr) return about<V, false, false>(centre, block.integers, block);
    if (block.weights != nullptr) return about<V, true, true>(centre, block.x, block);
    if (check_whole_) return about<V, false, true>(centre, block.x, block);
    return about<V, false, false>(centre, block.x, block);
  }

  template <class V, bool Weighted, bool CheckWhole, class T>
  Moments about(double centre, const T* x, const Block& block) const {
    constexpr std::size_t kLanes = pack::kLanes<V>;
    const double scale = scale_;
    // Several totals of each kind, so that an addition need not wait for the one before it.
    std::array<V, 4> squares{};
    std::array<V, 2> sums{};
    std::array<V, 2> least = {pack::all<V>(kInf), pack::all<V>(kInf)};
    std::array<V, 2> most = {pack::all<V>(-kInf), pack::all<V>(-kInf)};
    V weights{};
    V fractions{};
    const auto take = [&](std::size_t k, V value, V weight) {
      const V deviation = value * scale - centre;
      const V weighted = weight * deviation;
      if constexpr (Weighted) weights += weight;
      sums[k % 2] += weighted;
      squares[k] += weighted * deviation;
      least[k % 2] = pack::min(least[k % 2], value);
      most[k % 2] = pack::max(most[k % 2], value);
      if constexpr (CheckWhole) {
        const V rounded = (value + pack::kTwoTo52) - pack::kTwoTo52;
        fractions = pack::reinterpret<V>(pack::reinterpret<pack::Bits<V>>(fractions) |
                                         pack::reinterpret<pack::Bits<V>>(rounded - value));
      }
    };
    std::size_t i = 0;
    for (; i + 4 * kLanes <= block.count; i += 4 * kLanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        const std::size_t at = i + k * kLanes;
        take(k, pack::load<V>(x + at),
             Weighted ? pack::load<V>(block.weights + at) : pack::all<V>(1));
      }
    }
    for (; i < block.count; ++i) take(0, pack::all<V>(x[i]), V{Weighted ? block.weights[i] : 1});

    Moments moments;
    moments.weight = Weighted ? pack::total(weights) : static_cast<double>(block.count);
    const double sum = pack::total(sums[0] + sums[1]);
    moments.centre = centre;
    moments.offset = sum / moments.weight;
    moments.squares =
        pack::total((squares[0] + squares[1]) + (squares[2] + squares[3])) - sum * moments.offset;
    moments.whole = pack::total(pack::abs(fractions)) == 0;
    const V low = pack::min(least[0], least[1]);
    const V high = pack::max(most[0], most[1]);
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      moments.min = std::min<double>(moments.min, low[lane]);
      moments.max = std::max<double>(moments.max, high[lane]);
    }
    return moments;
  }

  double scale_;
  bool check_whole_;
};

}  // namespace yudo

#endif
