#include "kernels/dispatch.h"

#include <algorithm>

namespace yudo {

extern const KernelTable kKernels;
namespace avx2 {
extern const KernelTable kKernels;
}
namespace avx512 {
extern const KernelTable kKernels;
}

namespace {

InstructionSet widest_available() noexcept {
#ifdef YUDO_HAS_AVX_PATHS
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512dq"))
    return InstructionSet::kAvx512;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) return InstructionSet::kAvx2;
#endif
  return InstructionSet::kBaseline;
}

InstructionSet in_use = widest_available();

}  // namespace

InstructionSet instruction_set() { return in_use; }

void limit_instruction_set(InstructionSet widest) { in_use = std::min(widest, widest_available()); }

const KernelTable& kernel_table() {
#ifdef YUDO_HAS_AVX_PATHS
  if (in_use == InstructionSet::kAvx512) return avx512::kKernels;
  if (in_use == InstructionSet::kAvx2) return avx2::kKernels;
#endif
  return kKernels;
}

}  // namespace yudo
