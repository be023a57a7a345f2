// The weighted means and centred cross products of a block of a matrix's rows. The block is read
// from memory once, and centred in a scratch copy that stays in the cache.
#ifndef YUDO_KERNELS_CROSS_PRODUCT_H
#define YUDO_KERNELS_CROSS_PRODUCT_H

#include <array>
#include <cmath>
#include <cstddef>
#include <cstring>

#include "kernels/kernel.h"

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
  bool is_followed;         // by a whole block
  double* products;         // padded(columns) squared; the lower triangle is added to

  Result run(const Values& block) const {
    std::array<double, kRows> roots;  // NOLINT(*-member-init): written before it is read
    double weight = block.weights.empty() ? static_cast<double>(block.count()) : 0;
    for (std::size_t i = 0; !block.weights.empty() && i < block.count(); ++i) {
      roots[i] = std::sqrt(block.weights[i]);
      weight += block.weights[i];
    }
    for (std::size_t j = 0; j < columns; ++j) {
      if (block.weights.empty()) {
        centre<false>(block, j, weight, nullptr);
      } else {
        centre<true>(block, j, weight, roots.data());
      }
    }
    // While the tiles keep the processor busy, each fetches a column of the next block.
    const double* next = block.x.reals() + (is_followed ? kRows : 0);
    for (std::size_t i = 0, tile = 0; i < columns; i += kTile) {
      for (std::size_t j = 0; j < i + kTile && j < columns; j += 2)
        add_tile(i, j, filled(block.count()), next + (tile++ % columns) * stride);
    }
    return {{weight}};
  }

 private:
  static std::size_t filled(std::size_t count) { return (count + kLanes - 1) / kLanes * kLanes; }

  template <bool kWeighted>
  void centre(const Values& block, std::size_t column, double weight, const double* roots) const {
    const double* x = block.x.reals() + column * stride;
    const double origin = reference[column];
    const std::size_t count = block.count();
    const std::size_t whole = count - count % (4 * kLanes);
    std::array<Pack, 4> sums{};
    for (std::size_t i = 0; i < whole; i += 4 * kLanes) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < 4; ++k) {
        const Pack offset = load(x + i + k * kLanes) - origin;
        sums[k] += kWeighted ? offset * load(&block.weights[i + k * kLanes]) : offset;
      }
    }
    double sum = sum_of((sums[0] + sums[1]) + (sums[2] + sums[3]));
    for (std::size_t i = whole; i < count; ++i)
      sum += (x[i] - origin) * (kWeighted ? block.weights[i] : 1);
    const double mean = means[column] = sum / weight;

    double* out = scratch + column * kPitch;
#pragma GCC unroll 4
    for (std::size_t i = 0; i < whole; i += kLanes) {
      Pack centred = load(x + i) - origin - mean;
      if (kWeighted) centred *= load(roots + i);
      std::memcpy(out + i, &centred, sizeof centred);
    }
    for (std::size_t i = whole; i < filled(count); ++i)
      out[i] = i < count ? (x[i] - origin - mean) * (kWeighted ? roots[i] : 1) : 0;
  }

  // Four columns against two: eight sums, which fit the registers and hide the latency.
  void add_tile(std::size_t row, std::size_t column, std::size_t count,
                const double* wanted_next) const {
    const double* four = scratch + row * kPitch;
    const double* two = scratch + column * kPitch;
    std::array<Pack, 2 * kTile> sums{};
    for (std::size_t i = 0; i < count; i += kLanes) {
      __builtin_prefetch(wanted_next + i, 0, 2);
      const Pack first = load(two + i);
      const Pack second = load(two + kPitch + i);
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kTile; ++k) {
        const Pack other = load(four + k * kPitch + i);
        sums[k] += other * first;
        sums[kTile + k] += other * second;
      }
    }
#pragma GCC unroll 8
    for (std::size_t k = 0; k < 2 * kTile; ++k)
      products[(column + k / kTile) * padded(columns) + row + k % kTile] += sum_of(sums[k]);
  }
};

}  // namespace yudo

#endif
