// A kernel is a small struct whose run<V>(block) reads one block of values. Each is compiled
// twice, for the baseline processor and for AVX2, and one version is chosen when yudo loads.
#ifndef YUDO_KERNELS_BLOCK_H
#define YUDO_KERNELS_BLOCK_H

#include <array>
#include <cstddef>
#include <type_traits>

#include "kernels/pack.h"

namespace yudo {

constexpr std::size_t kBlockSize = 2048;

struct Block {
  const double* x;
  const int* integers;    // in place of x, for the kernels that can read them
  const double* weights;  // null if all are 1
  std::size_t count;
  std::size_t first;  // the position of x[0] among all the values
};

template <class Kernel>
typename Kernel::Result run_baseline(const Kernel& kernel, const Block& block);
template <class Kernel>
typename Kernel::Result run_avx2(const Kernel& kernel, const Block& block);

// The values from position i on, filled out to a whole pack with copies of `padding`.
template <class V, class T>
V load_rest(const T* from, std::size_t i, std::size_t count, double padding) {
  V x = pack::all<V>(padding);
  for (std::size_t lane = 0; lane < pack::kLanes<V>; ++lane) {
    if (i + lane < count) x[lane] = from[i + lane];
  }
  return x;
}

// Calls visit(x, weight, position) on each pack. Lanes past the end repeat a value, at weight 0.
template <class V, class Visit>
void for_each_pack(const Block& block, Visit visit) {
  constexpr std::array<double, 4> kOnes = {1, 1, 1, 1};
  const bool weighted = block.weights != nullptr;
  for (std::size_t i = 0; i < block.count; i += pack::kLanes<V>) {
    V x;
    V weight;
    if (i + pack::kLanes<V> <= block.count) {
      x = pack::load<V>(block.x + i);
      weight = weighted ? pack::load<V>(block.weights + i) : pack::all<V>(1);
    } else {
      x = load_rest<V>(block.x, i, block.count, block.x[i]);
      weight = load_rest<V>(weighted ? block.weights + i : kOnes.data(), 0, block.count - i, 0);
    }
    visit(x, weight, i);
  }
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

  template <class V>
  Result run(const Block& block) const {
    std::array<V, Terms::kCount> sums{};
    const Terms local = terms;
    for_each_pack<V>(block, [&](V x, V weight, std::size_t) {
      const std::array<V, Terms::kCount> term = local(x);
#pragma GCC unroll 16
      for (std::size_t k = 0; k < Terms::kCount; ++k) sums[k] += weight * term[k];
    });
    Result result;
    for (std::size_t k = 0; k < Terms::kCount; ++k) result.sum[k] = pack::total(sums[k]);
    return result;
  }
};

// Writes function(x) to `out`, which may be where x is.
template <class Function>
struct MapOf {
  using Result = Totals<0>;
  Function function;
  double* out;

  template <class V>
  Result run(const Block& block) const {
    const MapOf local = *this;
    for_each_pack<V>(block, [&](V x, V, std::size_t i) {
      const V y = local.function(x);
      double* to = local.out + block.first + i;
      if (i + pack::kLanes<V> <= block.count) {
        std::memcpy(to, &y, sizeof y);
      } else {
        for (std::size_t lane = 0; i + lane < block.count; ++lane) to[lane] = y[lane];
      }
    });
    return {};
  }
};

}  // namespace yudo

#endif
