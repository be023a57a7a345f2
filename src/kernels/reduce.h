// Runs a kernel over all the values. Blocks are added in a fixed order, so the result does not
// depend on the number of threads.
#ifndef YUDO_KERNELS_REDUCE_H
#define YUDO_KERNELS_REDUCE_H

#include <algorithm>
#include <array>
#include <type_traits>
#include <vector>

#include "kernels/block.h"
#include "kernels/scan.h"
#include "kernels/target.h"
#include "kernels/values.h"
#include "numerics/threads.h"

namespace yudo {

constexpr std::size_t kBlocksPerTask = 16;
// Starting a thread costs as much as the lightest kernel does on this many values.
constexpr std::size_t kValuesWorthAThread = 400000;

template <class Kernel>
typename Kernel::Result run_on_target(const Kernel& kernel, const Block& block) {
#ifdef YUDO_HAS_AVX2_PATH
  if (avx2_in_use()) return run_avx2(kernel, block);
#endif
  return run_baseline(kernel, block);
}

template <class Kernel>
typename Kernel::Result run_block(const Kernel& kernel, const Values& values, std::size_t first) {
  Block block{nullptr, nullptr, values.weights.empty() ? nullptr : values.weights.data() + first,
              std::min(kBlockSize, values.count() - first), first};
  std::array<double, kBlockSize> converted;  // NOLINT(*-member-init): written before it is read
  if (values.x.integers() == nullptr) {
    block.x = values.x.reals() + first;
  } else if (std::is_same_v<Kernel, Scan> && block.weights == nullptr) {
    block.integers = values.x.integers() + first;
  } else {
    std::copy_n(values.x.integers() + first, block.count, converted.begin());
    block.x = converted.data();
  }
  return run_on_target(kernel, block);
}

// There must be at least one value.
template <class Kernel>
typename Kernel::Result reduce(const Kernel& kernel, const Values& values) {
  constexpr std::size_t kTaskSize = kBlocksPerTask * kBlockSize;
  const auto run_task = [&](std::size_t task) {
    const std::size_t end = std::min(values.count(), (task + 1) * kTaskSize);
    typename Kernel::Result result = run_block(kernel, values, task * kTaskSize);
    for (std::size_t first = task * kTaskSize + kBlockSize; first < end; first += kBlockSize) {
      result.add(run_block(kernel, values, first));
    }
    return result;
  };
  if (values.count() <= kTaskSize) return run_task(0);

  std::vector<typename Kernel::Result> results((values.count() + kTaskSize - 1) / kTaskSize);
  parallel_for(results.size(), values.count() >= kValuesWorthAThread,
               [&](std::size_t task) { results[task] = run_task(task); });
  for (std::size_t task = 1; task < results.size(); ++task) results[0].add(results[task]);
  return results[0];
}

}  // namespace yudo

#endif
