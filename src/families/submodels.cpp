#include "families/submodels.h"

#include <algorithm>

#include "families/registry.h"

namespace yudo {

Point restricted_values(const FamilyInfo& family, const Submodel& submodel) {
  Point values(family.parameters.size(), kNaN);
  for (const Restriction& each : submodel.restrictions)
    values[family.index_of(each.parameter)] = each.value;
  return values;
}

std::vector<std::size_t> sources_in(const FamilyInfo& family, const Submodel& submodel) {
  const FamilyInfo& smaller = built_in_family(submodel.family).info();
  std::vector<std::size_t> sources;
  for (const Parameter& parameter : family.parameters)
    sources.push_back(smaller.index_of(parameter.name));
  for (const Restriction& each : submodel.restrictions)
    sources[family.index_of(each.parameter)] = smaller.index_of(each.source);
  return sources;
}

bool lies_at_edge(const FamilyInfo& family, const Submodel& submodel) {
  return std::any_of(
      submodel.restrictions.begin(), submodel.restrictions.end(), [&](const Restriction& each) {
        const Interval range = family.parameters[family.index_of(each.parameter)].range;
        return each.value == range.lower || each.value == range.upper;
      });
}

std::optional<Point> embedded(const FamilyInfo& family, const FamilyInfo& smaller,
                              const Point& theta) {
  if (&family == &smaller) return theta;
  for (const Submodel& submodel : family.submodels) {
    const std::optional<Point> inner =
        embedded(built_in_family(submodel.family).info(), smaller, theta);
    if (!inner) continue;
    Point point;
    for (const std::size_t source : sources_in(family, submodel))
      point.push_back(source < inner->size() ? (*inner)[source] : kNaN);
    std::size_t restricted = inner->size();
    for (const Restriction& each : submodel.restrictions) {
      double& value = point[family.index_of(each.parameter)];
      if (each.map != nullptr) value = each.map(value);
      if (each.source.empty() && restricted++ < point.size()) value = each.value;
    }
    return point;
  }
  return {};
}

}  // namespace yudo
