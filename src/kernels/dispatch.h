// The kernels are compiled for each instruction set, in src/targets/, and one table of them is
// chosen when yudo loads. What is here, and in the headers that this includes, they all share.
#ifndef YUDO_KERNELS_DISPATCH_H
#define YUDO_KERNELS_DISPATCH_H

#include "kernels/values.h"

// MinGW's GCC does not align the stack for AVX.
#if defined(__x86_64__) && !defined(_WIN32)
#define YUDO_HAS_AVX_PATHS
#endif

namespace yudo {

enum class InstructionSet { kBaseline, kAvx2, kAvx512 };

InstructionSet instruction_set();

// Uses the widest set that the processor has, up to this one.
void limit_instruction_set(InstructionSet widest);

// Runs a kernel on a block of rows. The kernel and its result are passed as bytes, because each
// instruction set has its own copy of their types.
using KernelEntry = void (*)(const void* kernel, const Values& rows, void* result);

struct KernelTable {
  const KernelEntry* general;   // in the order of kernels/reduce.h
  const KernelEntry* formulas;  // in the order of families/catalogue.h
};

const KernelTable& kernel_table(InstructionSet widest = InstructionSet::kAvx512);

}  // namespace yudo

#endif
