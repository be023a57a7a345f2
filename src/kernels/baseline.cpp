// The kernels on two lanes, which every 64-bit processor has.
#include "kernels/cross_product.h"
#include "kernels/logs.h"
#include "kernels/scan.h"
#include "kernels/standard.h"

namespace yudo {

using TwoLanes [[gnu::vector_size(16)]] = double;

template <class Kernel>
[[gnu::flatten]] typename Kernel::Result run_baseline(const Kernel& kernel, const Block& block) {
  return kernel.template run<TwoLanes>(block);
}

#define YUDO_KERNEL(...) \
  template __VA_ARGS__::Result run_baseline(const __VA_ARGS__&, const Block&);
#include "kernels/kernels.inc"

}  // namespace yudo
