#include "numerics/memory.h"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace yudo {

Storage allocate_doubles(std::size_t count) {
  Storage storage(new double[count]);
#ifdef __linux__
  // A block too large for the allocator to keep is fresh memory, and taking that 4 kB at a time
  // costs more than a logarithm of each value.
  constexpr std::size_t kHugePage = 1 << 21;
  void* start = storage.get();
  std::size_t bytes = count * sizeof(double);
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes, MADV_HUGEPAGE);
#endif
  return storage;
}

}  // namespace yudo
