// The first pass over any data: weight, range, mean and centred squares, and what the checks need.
#ifndef YUDO_KERNELS_SCAN_H
#define YUDO_KERNELS_SCAN_H

#include <algorithm>

#include "kernels/kernel.h"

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

struct Scan {
  using Result = Moments;
  double scale;  // the mean and the squares are those of x * scale
  bool check_whole;

  Moments run(const Values& block) const {
    if (block.x.integers() != nullptr) {
      const Moments exact = of_small_integers(block);
      if (exact.weight > 0) return exact;
    }
    double centre = (block.x.reals() != nullptr ? block.x[0] : block.x.integers()[0]) * scale;
    for (bool recentred = false;; recentred = true) {
      const Moments moments = about(centre, block);
      // Squares about a far centre cancel. The block is still in the cache: take them again.
      const bool cancelled =
          moments.weight * moments.offset * moments.offset > 16 * moments.squares;
      if (recentred || !cancelled) return moments;
      centre += moments.offset;
    }
  }

 private:
  // Below this, a block's sums are exact: its own in 32 bits, and its squares' in a double.
  static constexpr int kSmallInteger = 1 << 20;

  // Most counts are small, and integer arithmetic takes twice as many at a time. The weight is 0 if
  // they are not small.
  static Moments of_small_integers(const Values& block) {
    constexpr std::size_t kWide = 2 * kLanes;
    using Integers = VectorOf<int, kWide>::Type;
    const int* integers = block.x.integers();
    std::array<Pack, 8> squares{};
    VectorOf<unsigned, kWide>::Type total{};  // may wrap, harmlessly, if the counts are not small
    Integers least = Integers{} + integers[0];
    Integers most = least;
    // Several packs at a time, so that fewer operations wait on the running totals.
    std::size_t i = 0;
    for (; i + 4 * kWide <= block.count(); i += 4 * kWide) {
      std::array<Integers, 4> x{};
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        x[k] = read_as<Integers>(integers + i + k * kWide);
        total += read_as<decltype(total)>(&x[k]);
      }
      least = kLesser(least, kLesser(kLesser(x[0], x[1]), kLesser(x[2], x[3])));
      most = kGreater(most, kGreater(kGreater(x[0], x[1]), kGreater(x[2], x[3])));
#pragma GCC unroll 8
      for (std::size_t k = 0; k < 8; ++k) {
        const Pack real = load(integers + i + k * kLanes);
        squares[k] += real * real;
      }
    }

    int low = fold(least, kLesser);
    int high = fold(most, kGreater);
    std::int64_t sum = static_cast<int>(fold(total, kPlus));
    double square = sum_of(((squares[0] + squares[1]) + (squares[2] + squares[3])) +
                           ((squares[4] + squares[5]) + (squares[6] + squares[7])));
    for (; i < block.count(); ++i) {
      const int x = integers[i];
      sum += x;
      square += static_cast<double>(x) * x;
      low = std::min(low, x);
      high = std::max(high, x);
    }
    if (low <= -kSmallInteger || high >= kSmallInteger) return {};
    const auto count = static_cast<std::int64_t>(block.count());
    const auto weight = static_cast<double>(count);
    const auto scatter = static_cast<double>(static_cast<std::int64_t>(square) * count - sum * sum);
    return {weight, 0, static_cast<double>(sum) / weight, scatter / weight, 1.0 * low, 1.0 * high};
  }

  Moments about(double centre, const Values& block) const {
    if (block.x.integers() != nullptr)
      return about<false, false>(centre, block.x.integers(), block);
    if (!block.weights.empty()) return about<true, true>(centre, block.x.reals(), block);
    if (check_whole) return about<false, true>(centre, block.x.reals(), block);
    return about<false, false>(centre, block.x.reals(), block);
  }

  template <bool Weighted, bool CheckWhole, class T>
  Moments about(double centre, const T* x, const Values& block) const {
    // Several totals of each kind, so that an addition need not wait for the one before it.
    std::array<Pack, 4> squares{};
    std::array<Pack, 2> sums{};
    std::array<Pack, 2> least = {Pack(kInf), Pack(kInf)};
    std::array<Pack, 2> most = {Pack(-kInf), Pack(-kInf)};
    Pack weights{};
    Pack fractions{};
    const auto take = [&](std::size_t k, Pack value, Pack weight) {
      const Pack deviation = value * scale - centre;
      const Pack weighted = weight * deviation;
      if constexpr (Weighted) weights += weight;
      sums[k % 2] += weighted;
      squares[k] += weighted * deviation;
      least[k % 2] = min(least[k % 2], value);
      most[k % 2] = max(most[k % 2], value);
      if constexpr (CheckWhole) {
        const Pack rounded = (value + kTwoTo52) - kTwoTo52;
        fractions = Pack(fractions.bits() | (rounded - value).bits());
      }
    };
    std::size_t i = 0;
    for (; i + 4 * kLanes <= block.count(); i += 4 * kLanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        const std::size_t at = i + k * kLanes;
        take(k, load(x + at), Weighted ? load(&block.weights[at]) : Pack(1));
      }
    }
    for (; i + kLanes <= block.count(); i += kLanes)
      take(1, load(x + i), Weighted ? load(&block.weights[i]) : 1);
    for (; i < block.count(); ++i)
      take(0, Pack(x[i]), Pack(Lanes{Weighted ? block.weights[i] : 1}));

    Moments moments;
    moments.weight = Weighted ? sum_of(weights) : static_cast<double>(block.count());
    const double sum = sum_of(sums[0] + sums[1]);
    moments.centre = centre;
    moments.offset = sum / moments.weight;
    moments.squares =
        sum_of((squares[0] + squares[1]) + (squares[2] + squares[3])) - sum * moments.offset;
    moments.whole = sum_of(abs(fractions)) == 0;
    moments.min = fold(min(least[0], least[1]).lanes, kLesser);
    moments.max = fold(max(most[0], most[1]).lanes, kGreater);
    return moments;
  }
};

}  // namespace yudo

#endif
