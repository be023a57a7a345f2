// How a family's parameters change with the unit of its values. That gives the derivatives of its
// terms in x from those in the parameters, so no formula need be compiled for them.
#ifndef YUDO_FAMILIES_SCALING_H
#define YUDO_FAMILIES_SCALING_H

#include <optional>
#include <vector>

#include "families/family.h"

namespace yudo {

// When the values are multiplied by c, a parameter becomes c^power * itself + logs * log(c).
struct Scaling {
  double power = 0, logs = 0;
};

// A point inside the ranges of a family's parameters, at which nothing special happens.
Point ordinary_point(const FamilyInfo& family);

// One for each parameter of a native family of positive values. Empty if it has no scale.
std::optional<std::vector<Scaling>> scalings_of(const Family& family);

// Family::terms() at the values of `y`, with derivatives by way of those too. The last of `inner`
// is a threshold that has been taken off to give `y`, and the others are the family's parameters.
Jet terms_less_threshold(const Family& family, Span<const Scaling> scalings, Part part, Jets inner,
                         Doubles y);

}  // namespace yudo

#endif
