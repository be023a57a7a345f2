// The kernels on eight lanes.
#include "targets/shared.h"

#ifdef YUDO_HAS_AVX_PATHS

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512dq,fma"))), apply_to = function)
#else
#pragma GCC target("avx512f,avx512dq,fma")
#endif

#define YUDO_LANES 8
#define yudo yudo::avx512
#include "targets/table.h"

#ifdef __clang__
#pragma clang attribute pop
#endif

#endif
