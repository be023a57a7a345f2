#include "families/submodels.h"

#include <algorithm>

#include "families/registry.h"

namespace yudo {
namespace {

// A wrapped family is made anew each time, so its address says nothing.
bool are_same(const FamilyInfo& a, const FamilyInfo& b) {
  const auto same_name = [](const Parameter& x, const Parameter& y) { return x.name == y.name; };
  return a.name == b.name && std::equal(a.parameters.begin(), a.parameters.end(),
                                        b.parameters.begin(), b.parameters.end(), same_name);
}

}  // namespace

const Family& family_of(const Submodel& submodel) {
  return submodel.owned ? *submodel.owned : built_in_family(submodel.family);
}

Point restricted_values(const FamilyInfo& family, const Submodel& submodel) {
  Point values(family.parameters.size(), kNaN);
  for (const Restriction& each : submodel.restrictions)
    values[family.index_of(each.parameter)] = each.value;
  return values;
}

std::vector<std::size_t> sources_in(const FamilyInfo& family, const Submodel& submodel) {
  const FamilyInfo& smaller = family_of(submodel).info();
  std::vector<std::size_t> sources;
  for (const Parameter& parameter : family.parameters)
    sources.push_back(smaller.index_of(parameter.name));
  for (const Restriction& each : submodel.restrictions)
    sources[family.index_of(each.parameter)] = smaller.index_of(each.source);
  return sources;
}

std::vector<Jet> parameters_at(const FamilyInfo& family, const Submodel& submodel, Jets smaller) {
  std::vector<Jet> theta;
  for (const std::size_t source : sources_in(family, submodel))
    theta.push_back(source < smaller.size() ? smaller[source] : Jet(kNaN));
  for (const Restriction& each : submodel.restrictions) {
    Jet& parameter = theta[family.index_of(each.parameter)];
    if (each.source.empty())
      parameter = each.function != nullptr ? each.function(smaller) : Jet(each.value);
    if (each.map != nullptr) parameter = each.map(parameter.value());
  }
  return theta;
}

std::optional<Fixed> fixed_in(const FamilyInfo& family, const Submodel& submodel,
                              const Fixed& fixed) {
  Fixed carried(family_of(submodel).info().parameters.size(), kNaN);
  if (std::all_of(fixed.begin(), fixed.end(), is_free)) return carried;
  for (const Restriction& each : submodel.restrictions) {
    if (each.map != nullptr && !is_free(fixed[family.index_of(each.parameter)])) return {};
  }
  const Point values = restricted_values(family, submodel);
  const std::vector<std::size_t> sources = sources_in(family, submodel);
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    if (is_free(fixed[i])) continue;
    const Interval range = family.parameters[i].range;
    if (sources[i] < carried.size()) {
      carried[sources[i]] = fixed[i];
    } else if (fixed[i] != values[i] || fixed[i] == range.lower || fixed[i] == range.upper) {
      return {};
    }
  }
  return carried;
}

bool lies_at_edge(const FamilyInfo& family, const Submodel& submodel) {
  return std::any_of(
      submodel.restrictions.begin(), submodel.restrictions.end(), [&](const Restriction& each) {
        const Interval range = family.parameters[family.index_of(each.parameter)].range;
        return each.value == range.lower || each.value == range.upper;
      });
}

bool has_singular_submodel(const FamilyInfo& family) {
  return std::any_of(family.submodels.begin(), family.submodels.end(),
                     [](const Submodel& each) { return each.singular; });
}

std::optional<Point> embedded(const FamilyInfo& family, const FamilyInfo& smaller,
                              const Point& theta) {
  if (are_same(family, smaller)) return theta;
  for (const Submodel& submodel : family.submodels) {
    const std::optional<Point> inner = embedded(family_of(submodel).info(), smaller, theta);
    if (!inner) continue;
    const std::vector<Jet> constants(inner->begin(), inner->end());
    Point point;
    for (const Jet& parameter : parameters_at(family, submodel, constants))
      point.push_back(parameter.value());
    std::size_t restricted = inner->size();
    for (const Restriction& each : submodel.restrictions) {
      if (!std::isnan(each.value) && restricted++ >= point.size())
        point[family.index_of(each.parameter)] = kNaN;
    }
    return point;
  }
  return {};
}

}  // namespace yudo
