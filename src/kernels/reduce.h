// Runs a kernel over all the rows. Blocks are added in a fixed order, so the result does not depend
// on the number of threads.
#ifndef YUDO_KERNELS_REDUCE_H
#define YUDO_KERNELS_REDUCE_H

#include <algorithm>
#include <array>
#include <boost/mp11/algorithm.hpp>
#include <vector>

#include "kernels/columns.h"
#include "kernels/cross_product.h"
#include "kernels/dispatch.h"
#include "kernels/inverse_link.h"
#include "kernels/jet_arithmetic.h"
#include "kernels/logs.h"
#include "kernels/memberships.h"
#include "kernels/scan.h"
#include "numerics/threads.h"

namespace yudo {

// Every kernel but the families' formulas.
using GeneralKernels = boost::mp11::mp_list<
    Scan, CrossProduct, LogProduct, JetArithmetic, Transformed<false>, Transformed<true>,
    SumOf<Distance>, SumOf<TiltedPowers>, SumOf<LogPowers>, SumOf<Log1pRatio>,
    SumOf<LogGap<View::kValue>>, SumOf<LogGap<View::kComplement>>, SumOf<LogGap<View::kReciprocal>>,
    SumOf<Reciprocals>, Combination, WeightedProducts, InverseLink, Memberships>;

template <class Kernel>
typename Kernel::Result run(const Kernel& kernel, const Values& block) {
  static_assert(boost::mp11::mp_contains<GeneralKernels, Kernel>::value);
  typename Kernel::Result result;
  kernel_table().general[boost::mp11::mp_find<GeneralKernels, Kernel>::value](&kernel, block,
                                                                              &result);
  return result;
}

// Starting a thread costs as much as the lightest kernel does on this many values.
constexpr std::size_t kValuesWorthAThread = 400000;

// Adds up of_block(block, its first row) with Result::add(), on threads if `threaded`. A block's
// values are doubles, unless they may stay integers. There must be at least one row.
template <class OfBlock>
auto add_blocks(const Values& values, bool threaded, OfBlock of_block, bool keep_integers = false) {
  constexpr std::size_t kTaskSize = 16 * kBlockSize;
  const auto run_block = [&](std::size_t first) {
    Values block = values.stretch(first, std::min(kBlockSize, values.count() - first));
    std::array<double, kBlockSize> converted;  // NOLINT(*-member-init): written before it is read
    if (block.x.integers() != nullptr && !keep_integers) {
      std::copy_n(block.x.integers(), block.count(), converted.begin());
      block.x = Doubles(converted.data(), block.count());
    }
    return of_block(block, first);
  };
  const auto run_task = [&](std::size_t task) {
    const std::size_t end = std::min(values.count(), (task + 1) * kTaskSize);
    auto result = run_block(task * kTaskSize);
    for (std::size_t first = task * kTaskSize + kBlockSize; first < end; first += kBlockSize)
      result.add(run_block(first));
    return result;
  };
  if (values.count() <= kTaskSize) return run_task(0);

  std::vector<decltype(run_task(0))> results((values.count() + kTaskSize - 1) / kTaskSize);
  parallel_for(results.size(), threaded, [&](std::size_t task) { results[task] = run_task(task); });
  for (std::size_t task = 1; task < results.size(); ++task) results[0].add(results[task]);
  return results[0];
}

template <class Kernel>
typename Kernel::Result reduce(const Kernel& kernel, const Values& values) {
  return add_blocks(
      values, values.count() >= kValuesWorthAThread,
      [&](const Values& block, std::size_t) { return run(kernel, block); },
      std::is_same_v<Kernel, Scan> && values.weights.empty());
}

}  // namespace yudo

#endif
