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
    constexpr bool kIntegers = std::is_same_v<T, int>;
    const double scale = kIntegers ? 1 : scale_;
    // Several totals of each kind, so that an addition need not wait for the one before it.
    std::array<V, 4> sums{};
    std::array<V, 4> squares{};
    V weights{};
    V fractions{};
    std::array<V, 2> least = {pack::all<V>(x[0]), pack::all<V>(x[0])};
    std::array<V, 2> most = least;
    const auto take = [&](std::size_t k, V value, V weight) {
      const V deviation = value * scale - centre;
      const V weighted = weight * deviation;
      if constexpr (Weighted) weights += weight;
      sums[kIntegers ? k : k % 2] += weighted;
      squares[k] += weighted * deviation;
      if constexpr (!kIntegers) {
        least[k % 2] = pack::min(least[k % 2], value);
        most[k % 2] = pack::max(most[k % 2], value);
      }
      if constexpr (CheckWhole) {
        const V rounded = (value + pack::kTwoTo52) - pack::kTwoTo52;
        fractions = pack::reinterpret<V>(pack::reinterpret<pack::Bits<V>>(fractions) |
                                         pack::reinterpret<pack::Bits<V>>(rounded - value));
      }
    };
    // Integers compare twice as many at a time as doubles do.
    using Integers = pack::Integers<V>;
    Integers least_integer = Integers{} + static_cast<int>(kIntegers ? x[0] : 0);
    Integers most_integer = least_integer;

    std::size_t i = 0;
    for (; i + 4 * kLanes <= block.count; i += 4 * kLanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        const std::size_t at = i + k * kLanes;
        take(k, pack::load<V>(x + at),
             Weighted ? pack::load<V>(block.weights + at) : pack::all<V>(1));
      }
      if constexpr (kIntegers) {
        const auto first = pack::load_as<Integers>(x + i);
        const auto second = pack::load_as<Integers>(x + i + 2 * kLanes);
        least_integer = pack::min(least_integer, pack::min(first, second));
        most_integer = pack::max(most_integer, pack::max(first, second));
      }
    }

    Moments moments;
    const auto include = [&](double low, double high) {
      moments.min = std::min(moments.min, low);
      moments.max = std::max(moments.max, high);
    };
    for (; i < block.count; ++i) {
      take(0, pack::all<V>(x[i]), V{Weighted ? block.weights[i] : 1});
      include(x[i], x[i]);
    }
    for (std::size_t lane = 0; lane < 2 * kLanes; ++lane) {
      if constexpr (kIntegers) {
        include(least_integer[lane], most_integer[lane]);
      } else {
        include(pack::min(least[0], least[1])[lane / 2], pack::max(most[0], most[1])[lane / 2]);
      }
    }
    moments.weight = Weighted ? pack::total(weights) : static_cast<double>(block.count);
    const double sum = pack::total((sums[0] + sums[1]) + (sums[2] + sums[3]));
    moments.centre = centre;
    moments.offset = sum / moments.weight;
    moments.squares =
        pack::total((squares[0] + squares[1]) + (squares[2] + squares[3])) - sum * moments.offset;
    moments.whole = pack::total(pack::abs(fractions)) == 0;
    return moments;
  }

  double scale_;
  bool check_whole_;
};

}  // namespace yudo

#endif
