// Which of the two compiled versions of the kernels runs.
#ifndef YUDO_KERNELS_TARGET_H
#define YUDO_KERNELS_TARGET_H

// MinGW's GCC does not align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32)
#define YUDO_HAS_AVX2_PATH
#endif

namespace yudo {

bool avx2_in_use();

// Turns the AVX2 kernels off, or back on if the processor has them, as it is at load.
void allow_avx2(bool allowed);

}  // namespace yudo

#endif
