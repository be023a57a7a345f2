// What a target reads before it turns on its own instructions. The linker keeps one copy of each
// inline function, so any that baseline code also calls must be compiled for the baseline. All of
// yudo's other headers come afterwards, in a namespace of the target's own.
#ifndef YUDO_TARGETS_SHARED_H
#define YUDO_TARGETS_SHARED_H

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
