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
  struct Lanes {
    V weight, sum, squares, fraction, min, max;
  };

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
    const auto take = [&](Lanes<V>& lanes, V value, V weight) {
      const V deviation = value * scale - centre;
      const V weighted = weight * deviation;
      if constexpr (Weighted) lanes.weight += weight;
      lanes.sum += weighted;
      lanes.squares += weighted * deviation;
      lanes.min = pack::min(lanes.min, value);
      lanes.max = pack::max(lanes.max, value);
      if constexpr (CheckWhole) {
        const V rounded = (value + pack::kTwoTo52) - pack::kTwoTo52;
        lanes.fraction = pack::reinterpret<V>(pack::reinterpret<pack::Bits<V>>(lanes.fraction) |
                                              pack::reinterpret<pack::Bits<V>>(rounded - value));
      }
    };
    const auto weights = [&](std::size_t i) {
      return Weighted ? pack::load<V>(block.weights + i) : pack::all<V>(1);
    };

    // Two sets of totals, so that each addition need not wait for the last.
    Lanes<V> even{V{}, V{}, V{}, V{}, pack::all<V>(kInf), pack::all<V>(-kInf)};
    Lanes<V> odd = even;
    std::size_t i = 0;
    for (; i + 2 * kLanes <= block.count; i += 2 * kLanes) {
      take(even, pack::load<V>(x + i), weights(i));
      take(odd, pack::load<V>(x + i + kLanes), weights(i + kLanes));
    }
    for (; i < block.count; ++i) {
      take(even, pack::all<V>(x[i]), V{Weighted ? block.weights[i] : 1});
    }

    Moments moments;
    moments.weight =
        Weighted ? pack::total(even.weight + odd.weight) : static_cast<double>(block.count);
    const double sum = pack::total(even.sum + odd.sum);
    moments.centre = centre;
    moments.offset = sum / moments.weight;
    moments.squares = pack::total(even.squares + odd.squares) - sum * moments.offset;
    const V least = pack::min(even.min, odd.min);
    const V most = pack::max(even.max, odd.max);
    moments.whole = pack::total(pack::abs(even.fraction) + pack::abs(odd.fraction)) == 0;
    for (std::size_t lane = 0; lane < kLanes; ++lane) {
      moments.min = std::min<double>(moments.min, least[lane]);
      moments.max = std::max<double>(moments.max, most[lane]);
    }
    return moments;
  }

  double scale_;
  bool check_whole_;
};

}  // namespace yudo

#endif
