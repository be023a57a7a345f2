// A family in another of its parameterisations is a family in its own right, so that fits, profiles
// and integrals need to know nothing of the change.
#ifndef YUDO_FAMILIES_PARAMETERISATION_H
#define YUDO_FAMILIES_PARAMETERISATION_H

#include <memory>
#include <string>

#include "families/family.h"

namespace yudo {

// The name by which the registry and saved objects know it, such as "gamma(shape, mean)".
std::string full_name(const FamilyInfo& family, const Parameterisation& parameterisation);

// Both arguments must outlive the result.
std::unique_ptr<Family> reparameterised(const Family& base,
                                        const Parameterisation& parameterisation);

}  // namespace yudo

#endif
