#ifndef YUDO_FAMILIES_REGISTRY_H
#define YUDO_FAMILIES_REGISTRY_H

#include <string_view>
#include <vector>

#include "families/wrapped.h"

namespace yudo {

// The univariate families that users can name.
const std::vector<const Family*>& built_in_families();

// The families that only a boundary fit reaches, such as "point_mass".
const std::vector<const Family*>& limit_families();

// A family that users can name, by its own name, or null.
const Family* find_built_in_family(std::string_view name);

// The same, or a limit, or the full_name() of a parameterisation. Throws if there is none.
const Family& built_in_family(std::string_view name);

// The name by which built_in_family() knows it, or "" if it is not built in.
std::string built_in_key(const Family& family);

// Throws InputError if there is no such wrapper, or if it does not suit its bases.
SharedFamily wrapped(const Wrapping& wrapping);

}  // namespace yudo

#endif
