// A kernel is a small struct of plain data whose run(block) reads one block of rows, a Pack at a
// time, and gives a Result.
#ifndef YUDO_KERNELS_KERNEL_H
#define YUDO_KERNELS_KERNEL_H

#include <array>
#include <cstddef>

#include "kernels/values.h"
#include "numerics/elementary.h"

namespace yudo {

constexpr std::size_t kBlockSize = 2048;

// The values from row i on. Lanes past the end repeat one of them.
inline Pack values_at(const Values& block, std::size_t i) {
  return load(block.x.reals() + i, block.count() - i, block.x.reals()[i]);
}

// Their weights. Lanes past the end have weight 0.
inline Pack weights_at(const Values& block, std::size_t i) {
  static constexpr std::array<double, 8> kOnes = {1, 1, 1, 1, 1, 1, 1, 1};
  return load(block.weights.empty() ? kOnes.data() : &block.weights[i], block.count() - i, 0);
}

template <std::size_t N>
struct Totals {
  std::array<double, N> sum{};

  void add(const Totals& other) {
    for (std::size_t k = 0; k < N; ++k) sum[k] += other.sum[k];
  }
};

// The weighted totals of terms(x), which gives Terms::kCount numbers for each value.
template <class Terms>
struct SumOf {
  using Result = Totals<Terms::kCount>;
  Terms terms;

  Result run(const Values& block) const {
    std::array<Pack, Terms::kCount> sums{};
    const Terms own = terms;
    for (std::size_t i = 0; i < block.count(); i += kLanes) {
      const std::array<Pack, Terms::kCount> term = own(values_at(block, i));
      const Pack weight = weights_at(block, i);
#pragma GCC unroll 10
      for (std::size_t k = 0; k < Terms::kCount; ++k) sums[k] += weight * term[k];
    }
    Result result;
    for (std::size_t k = 0; k < Terms::kCount; ++k) result.sum[k] = sum_of(sums[k]);
    return result;
  }

  // For values so near an end of the doubles that run() gives NaN.
  Result one_at_a_time(const Values& values) const {
    Result result;
    for (std::size_t i = 0; i < values.count(); ++i) {
      const std::array<double, Terms::kCount> term = terms(values.x[i]);
      for (std::size_t k = 0; k < Terms::kCount; ++k) result.sum[k] += values.weight(i) * term[k];
    }
    return result;
  }
};

}  // namespace yudo

#endif
