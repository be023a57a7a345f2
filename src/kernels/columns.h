// The kernels of a regression: combinations and cross products of a block of a model matrix. Each
// column is a pointer to its first row in the block.
#ifndef YUDO_KERNELS_COLUMNS_H
#define YUDO_KERNELS_COLUMNS_H

#include <algorithm>
#include <array>

#include "kernels/kernel.h"

namespace yudo {

using Columns = Span<const double* const>;

// Writes the sum of coefficients[j] times columns[j].
struct Combination {
  using Result = bool;  // unused

  Columns columns;
  const double* coefficients;
  std::size_t rows;
  double* out;

  bool run(const Values& /*block*/) const {
    const Combination own = *this;  // a copy, which the compiler can see that `out` is not
    std::size_t i = 0;
    for (; i + 4 * kLanes <= own.rows; i += 4 * kLanes) own.write<4>(i, kLanes);
    for (; i < own.rows; i += kLanes) own.write<1>(i, own.rows - i);
    return false;
  }

 private:
  template <std::size_t kPacks>
  void write(std::size_t i, std::size_t left) const {
    std::array<Pack, kPacks> sums{};
    for (std::size_t j = 0; j < columns.size(); ++j) {
#pragma GCC unroll 4
      for (std::size_t k = 0; k < kPacks; ++k)
        sums[k] += load(columns[j] + i + k * kLanes, left, 0) * coefficients[j];
      // The processor does not fetch ahead in so many columns at once.
      __builtin_prefetch(columns[j] + i + kAhead, 0, 2);
      __builtin_prefetch(columns[j] + i + kAhead + 8, 0, 2);
    }
#pragma GCC unroll 4
    for (std::size_t k = 0; k < kPacks; ++k) store(out + i + k * kLanes, left, sums[k]);
  }

  static constexpr std::size_t kAhead = 296;
};

// Adds the sum over the rows of weights * left[a] * right[b] to out[b * pitch + a]. If the two
// sides are the same, only the entries with a >= b are sure to be added to.
struct WeightedProducts {
  using Result = bool;  // unused

  Columns left, right;
  const double* weights;
  std::size_t rows;
  double* out;
  std::size_t pitch;

  bool run(const Values& /*block*/) const {
    const bool is_symmetric = left.data() == right.data();
    for (std::size_t a = 0; a < left.size(); a += right.size() == 1 ? 6 : 3) {
      if (right.size() == 1) {
        add_tile<6, 1>(a, 0);
        continue;
      }
      for (std::size_t b = 0; b < (is_symmetric ? a + 1 : right.size()); b += 3)
        add_tile<3, 3>(a, b);
    }
    return false;
  }

 private:
  // So many sums fit the registers and hide the latency. A tile at the edge repeats a column.
  template <std::size_t kLeft, std::size_t kRight>
  void add_tile(std::size_t a, std::size_t b) const {
    std::array<const double*, kLeft> xs{};
    std::array<const double*, kRight> ys{};
    for (std::size_t j = 0; j < kLeft; ++j) xs[j] = left[std::min(a + j, left.size() - 1)];
    for (std::size_t k = 0; k < kRight; ++k) ys[k] = right[std::min(b + k, right.size() - 1)];
    std::array<Pack, kLeft * kRight> sums{};
    const auto add = [&](std::size_t i, std::size_t count) {
      const Pack weight = load(weights + i, count, 0);
      std::array<Pack, kRight> y{};
#pragma GCC unroll 3
      for (std::size_t k = 0; k < kRight; ++k) y[k] = load(ys[k] + i, count, 0) * weight;
#pragma GCC unroll 6
      for (std::size_t j = 0; j < kLeft; ++j) {
        const Pack x = load(xs[j] + i, count, 0);
#pragma GCC unroll 3
        for (std::size_t k = 0; k < kRight; ++k) sums[j * kRight + k] += x * y[k];
      }
    };
    std::size_t i = 0;
    for (; i + kLanes <= rows; i += kLanes) add(i, kLanes);
    if (i < rows) add(i, rows - i);
#pragma GCC unroll 9
    for (std::size_t k = 0; k < kLeft * kRight; ++k) {
      if (a + k / kRight < left.size() && b + k % kRight < right.size())
        out[(b + k % kRight) * pitch + a + k / kRight] += sum_of(sums[k]);
    }
  }
};

}  // namespace yudo

#endif
