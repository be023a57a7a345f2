#ifndef YUDO_FAMILIES_REGISTRY_H
#define YUDO_FAMILIES_REGISTRY_H

#include <string_view>
#include <vector>

#include "families/family.h"

namespace yudo {

// The univariate families that users can name.
const std::vector<const Family*>& built_in_families();

// By its own name, which may also be "point_mass". Throws if there is none.
const Family& built_in_family(std::string_view name);

}  // namespace yudo

#endif
