#include "kernels/target.h"

namespace yudo {
namespace {

bool processor_has_avx2() noexcept {
#ifdef YUDO_HAS_AVX2_PATH
  __builtin_cpu_init();
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma");
#else
  return false;
#endif
}

bool in_use = processor_has_avx2();

}  // namespace

bool avx2_in_use() { return in_use; }

void allow_avx2(bool allowed) { in_use = allowed && processor_has_avx2(); }

}  // namespace yudo
