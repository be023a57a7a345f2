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

const KernelTable& kernel_table([[maybe_unused]] InstructionSet widest) {
#ifdef YUDO_HAS_AVX_PATHS
  const InstructionSet chosen = std::min(in_use, widest);
  if (chosen == InstructionSet::kAvx512) return avx512::kKernels;
  if (chosen == InstructionSet::kAvx2) return avx2::kKernels;
#endif
  return kKernels;
}

}  // namespace yudo
