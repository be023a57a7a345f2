// What a target reads before it turns on its own instructions. The linker keeps one copy of each
// inline function, so any that baseline code also calls must be compiled for the baseline. All of
// yudo's other headers come afterwards, in a namespace of the target's own.
#ifndef YUDO_TARGETS_SHARED_H
#define YUDO_TARGETS_SHARED_H

// R compiles with -g, and GCC would spend a quarter of its time tracking each lane's variables for
// a debugger. The code is the same without that, and the link leaves those records out anyway.
// Before GCC 12, the pragma would also reset other options.
#if !defined(__clang__) && __GNUC__ >= 12 && defined(__OPTIMIZE__)
#pragma GCC optimize("no-var-tracking-assignments", "no-var-tracking")
#endif

#include <algorithm>
#include <array>
#include <boost/core/noinit_adaptor.hpp>
#include <boost/mp11/algorithm.hpp>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "kernels/dispatch.h"

#ifdef YUDO_HAS_AVX_PATHS
#include <immintrin.h>
#endif

#endif
