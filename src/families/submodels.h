// What follows from a family's table of submodels: its edges, and which families are nested in it.
#ifndef YUDO_FAMILIES_SUBMODELS_H
#define YUDO_FAMILIES_SUBMODELS_H

#include <optional>
#include <vector>

#include "families/family.h"

namespace yudo {

const Family& family_of(const Submodel& submodel);

// For each of the family's parameters, the value that the submodel gives it, or NaN.
Point restricted_values(const FamilyInfo& family, const Submodel& submodel);

// For each, the index of the submodel's parameter that it comes from, or else their number.
std::vector<std::size_t> sources_in(const FamilyInfo& family, const Submodel& submodel);

// The family's parameters under the submodel's, with their derivatives, which a `map` loses.
std::vector<Jet> parameters_at(const FamilyInfo& family, const Submodel& submodel, Jets smaller);

// What the family's fixed parameters fix in the submodel. Empty if they rule it out, or fix a
// function of its parameters.
std::optional<Fixed> fixed_in(const FamilyInfo& family, const Submodel& submodel,
                              const Fixed& fixed);

// Whether the submodel puts a parameter at an end of its range.
bool lies_at_edge(const FamilyInfo& family, const Submodel& submodel);

// Whether the likelihood has a flat ridge or top beside some submodel, whatever the data.
bool has_singular_submodel(const FamilyInfo& family);

// The parameters of `family` that give the smaller family under `theta`, if that is a submodel or a
// submodel of one. NaN, for a free parameter, carries through. Of several parameters that go to one
// edge together, only the first counts as restricted.
std::optional<Point> embedded(const FamilyInfo& family, const FamilyInfo& smaller,
                              const Point& theta);

}  // namespace yudo

#endif
