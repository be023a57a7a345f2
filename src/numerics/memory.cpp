#include "numerics/memory.h"

#ifdef __linux__
#include <sys/mman.h>

#include <memory>
#endif

namespace yudo {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef __linux__
  constexpr std::size_t kHugePage = 1 << 21;
  if (std::align(kHugePage, kHugePage, start, bytes) != nullptr)
    madvise(start, bytes, MADV_HUGEPAGE);
#endif
}

}  // namespace yudo
