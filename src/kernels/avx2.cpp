// The kernels on four lanes, with fused multiply-add.
//
// An inline function compiled under the pragma could be picked by the linker for baseline callers
// too. So shared headers come before it, and the kernels are inlined whole into run_avx2().
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "kernels/target.h"
#include "numerics/constants.h"
#include "numerics/jet.h"
#include "numerics/normal_polynomials.h"

#ifdef YUDO_HAS_AVX2_PATH

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,fma")
#endif

#include "kernels/cross_product.h"
#include "kernels/logs.h"
#include "kernels/scan.h"
#include "kernels/standard.h"

namespace yudo {

using FourLanes [[gnu::vector_size(32)]] = double;

template <class Kernel>
[[gnu::flatten]] typename Kernel::Result run_avx2(const Kernel& kernel, const Block& block) {
  return kernel.template run<FourLanes>(block);
}

#define YUDO_KERNEL(...) template __VA_ARGS__::Result run_avx2(const __VA_ARGS__&, const Block&);
#include "kernels/kernels.inc"

}  // namespace yudo

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif
