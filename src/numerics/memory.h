// A block too large for the allocator to keep is fresh memory each time, and taking that from the
// system 4 kB at a time costs more than a logarithm of each value in it.
#ifndef YUDO_NUMERICS_MEMORY_H
#define YUDO_NUMERICS_MEMORY_H

#include <cstddef>
#include <vector>

namespace yudo {

// For memory that is about to be written for the first time.
void prefer_huge_pages(void* start, std::size_t bytes);

// Room for as many values as a sample has.
template <class T>
void reserve_long(std::vector<T>& values, std::size_t count) {
  values.reserve(count);
  prefer_huge_pages(values.data(), count * sizeof(T));
}

template <class T>
std::vector<T> long_vector(std::size_t count) {
  std::vector<T> values;
  reserve_long(values, count);
  values.resize(count);
  return values;
}

}  // namespace yudo

#endif
