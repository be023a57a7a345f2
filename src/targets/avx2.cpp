// The kernels on four lanes, with fused multiply-add.
#include "targets/shared.h"

#ifdef YUDO_HAS_AVX_PATHS

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,fma"))), apply_to = function)
#else
#pragma GCC target("avx2,fma")
#endif

#define YUDO_LANES 4
#define yudo yudo::avx2
#include "targets/table.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif
