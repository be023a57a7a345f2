#include "families/registry.h"

#include <map>
#include <unordered_map>

#include "families/added_mass.h"
#include "families/built_in.h"
#include "families/catalogue.h"
#include "families/mixture.h"
#include "families/parameterisation.h"
#include "families/shifted.h"
#include "families/zero_truncated.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

template <template <class> class... F>
std::vector<std::unique_ptr<Family>> families_of(KernelsOf<F...> /*catalogue*/) {
  std::vector<std::unique_ptr<Family>> families;
  (families.push_back(std::make_unique<BuiltIn<F>>(families.size())), ...);
  return families;
}

const std::vector<std::unique_ptr<Family>>& catalogue() {
  static const auto families = families_of(Catalogue());
  return families;
}

std::vector<const Family*> from_catalogue(bool limits) {
  std::vector<const Family*> chosen;
  for (const auto& family : catalogue()) {
    if ((family->info().role == Role::kLimit) == limits) chosen.push_back(family.get());
  }
  return chosen;
}

const std::map<std::string, std::unique_ptr<Family>, std::less<>>& parameterisations() {
  static const auto by_key = [] {
    std::map<std::string, std::unique_ptr<Family>, std::less<>> table;
    for (const Family* base : built_in_families()) {
      for (const Parameterisation& each : base->info().parameterisations)
        table[full_name(base->info(), each)] = reparameterised(*base, each);
    }
    return table;
  }();
  return by_key;
}

}  // namespace

const std::vector<const Family*>& built_in_families() {
  static const auto families = from_catalogue(false);
  return families;
}

const std::vector<const Family*>& limit_families() {
  static const auto families = from_catalogue(true);
  return families;
}

const Family* find_built_in_family(std::string_view name) {
  static const auto by_name = [] {
    std::unordered_map<std::string_view, const Family*> table;
    for (const Family* each : built_in_families()) table[each->info().name] = each;
    return table;
  }();
  const auto found = by_name.find(name);
  return found != by_name.end() ? found->second : nullptr;
}

const Family& built_in_family(std::string_view name) {
  if (const Family* found = find_built_in_family(name)) return *found;
  for (const Family* limit : limit_families()) {
    if (name == limit->info().name) return *limit;
  }
  if (const auto found = parameterisations().find(name); found != parameterisations().end())
    return *found->second;
  throw InputError("There is no family \"" + std::string(name) + "\". See families().");
}

std::string built_in_key(const Family& family) {
  for (const auto& each : catalogue()) {
    if (each.get() == &family) return family.info().name;
  }
  for (const auto& [key, each] : parameterisations()) {
    if (each.get() == &family) return key;
  }
  return "";
}

SharedFamily wrapped(const Wrapping& wrapping) {
  static const std::map<std::string, SharedFamily (*)(const Wrapping&)> makers = {
      {"cure", cure},
      {"hurdle", hurdle},
      {"mixture", mixture},
      {"shifted", shifted},
      {"zero_inflated", zero_inflated},
      {"zero_truncated", zero_truncated},
  };
  const auto found = makers.find(wrapping.wrapper);
  if (found == makers.end() || wrapping.bases.empty())
    throw InputError("There is no wrapper \"" + wrapping.wrapper + "\" of these families.");
  return found->second(wrapping);
}

}  // namespace yudo
