// Room for a working copy of the data.
#ifndef YUDO_NUMERICS_MEMORY_H
#define YUDO_NUMERICS_MEMORY_H

#include <cstddef>
#include <memory>

namespace yudo {

using Storage = std::unique_ptr<double[]>;  // NOLINT(*-c-arrays)

// Unlike a vector's, it is not first filled with zeros.
Storage allocate_doubles(std::size_t count);

}  // namespace yudo

#endif
