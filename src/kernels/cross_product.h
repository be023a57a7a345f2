// The weighted means and centred cross products of a block of a matrix's rows. The block is read
// from memory once, and centred in a scratch copy that stays in the cache.
#ifndef YUDO_KERNELS_CROSS_PRODUCT_H
#define YUDO_KERNELS_CROSS_PRODUCT_H

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "kernels/block.h"

namespace yudo {

// The block's `x` is its first row in the first column. The result is its total weight.
struct CrossProduct {
  using Result = Totals<1>;
  static constexpr std::size_t kRows = 512;         // at most, in a block
  static constexpr std::size_t kPitch = kRows + 8;  // so that columns do not share cache sets
  static constexpr std::size_t kTile = 4;

  static constexpr std::size_t padded(std::size_t count) {
    return (count + kTile - 1) / kTile * kTile;
  }

  std::size_t columns;
  std::size_t stride;       // from one column to the next
  const double* reference;  // a value near each column, from which its mean is measured
  double* scratch;          // padded(columns) by kPitch, and at first all 0
  double* means;            // written
  double* products;         // padded(columns) squared; the lower triangle is added to

  template <class V>
  Result run(const Block& block) const {
    std::array<double, kRows> roots;  // NOLINT(*-member-init): written before it is read
    double weight = block.weights == nullptr ? static_cast<double>(block.count) : 0;
    for (std::size_t i = 0; block.weights != nullptr && i < block.count; ++i) {
      roots[i] = std::sqrt(block.weights[i]);
      weight += block.weights[i];
    }
    for (std::size_t j = 0; j < columns; ++j) {
      if (block.weights == nullptr) {
        centre<V, false>(block, j, weight, nullptr);
      } else {
        centre<V, true>(block, j, weight, roots.data());
      }
    }
    // While the tiles keep the processor busy, each fetches a column of the next block.
    const double* next = block.x + (block.first + 2 * kRows <= stride ? kRows : 0);
    for (std::size_t i = 0, tile = 0; i < columns; i += kTile) {
      for (std::size_t j = 0; j < i + kTile && j < columns; j += 2)
        add_tile<V>(i, j, padded(block.count), next + (tile++ % columns) * stride);
    }
    return {{weight}};
  }

 private:
  template <class V, bool kWeighted>
  void centre(const Block& block, std::size_t column, double weight, const double* roots) const {
    constexpr std::size_t kLanes = pack::kLanes<V>;
    const double* x = block.x + column * stride;
    const double origin = reference[column];
    const std::size_t count = block.count;
    const std::size_t whole = count - count % (4 * kLanes);
    std::array<V, 4> sums{};
    for (std::size_t i = 0; i < whole; i += 4 * kLanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        const V offset = pack::load<V>(x + i + k * kLanes) - origin;
        sums[k] += kWeighted ? offset * pack::load<V>(block.weights + i + k * kLanes) : offset;
      }
    }
    double sum = pack::total((sums[0] + sums[1]) + (sums[2] + sums[3]));
    for (std::size_t i = whole; i < count; ++i)
      sum += (x[i] - origin) * (kWeighted ? block.weights[i] : 1);
    const double mean = means[column] = sum / weight;

    double* out = scratch + column * kPitch;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < whole; i += kLanes) {
      V centred = pack::load<V>(x + i) - origin - mean;
      if (kWeighted) centred *= pack::load<V>(roots + i);
      std::memcpy(out + i, &centred, sizeof centred);
    }
    for (std::size_t i = whole; i < padded(count); ++i)
      out[i] = i < count ? (x[i] - origin - mean) * (kWeighted ? roots[i] : 1) : 0;
  }

  // Four columns against two: eight sums, which fit the registers and hide the latency.
  template <class V>
  void add_tile(std::size_t row, std::size_t column, std::size_t count,
                const double* wanted_next) const {
    const double* four = scratch + row * kPitch;
    const double* two = scratch + column * kPitch;
    std::array<V, 2 * kTile> sums{};
    for (std::size_t i = 0; i < count; i += pack::kLanes<V>) {
      __builtin_prefetch(wanted_next + i, 0, 2);
      const V first = pack::load<V>(two + i);
      const V second = pack::load<V>(two + kPitch + i);
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kTile; ++k) {
        const V other = pack::load<V>(four + k * kPitch + i);
        sums[k] += other * first;
        sums[kTile + k] += other * second;
      }
    }
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 2 * kTile; ++k)
      products[(column + k / kTile) * padded(columns) + row + k % kTile] += pack::total(sums[k]);
  }
};

}  // namespace yudo

#endif
