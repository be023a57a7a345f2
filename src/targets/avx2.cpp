// The kernels on four lanes, with fused multiply-add.

// R compiles with -g, and tracking the variables of these inlined formulas for a debugger takes a
// third of this file's time. The machine code is the same without it. Elsewhere it is not, because
// the pragma stops GCC from inlining implicit constructors.
#if __GNUC__ >= 12
#pragma GCC optimize("no-var-tracking", "no-var-tracking-assignments")
#endif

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
