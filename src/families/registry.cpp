#include "families/registry.h"

#include <map>
#include <unordered_map>

#include "families/built_in.h"
#include "families/laws/beta.h"
#include "families/laws/beta_binomial.h"
#include "families/laws/binomial.h"
#include "families/laws/cauchy.h"
#include "families/laws/exponential.h"
#include "families/laws/gamma.h"
#include "families/laws/geometric.h"
#include "families/laws/gev.h"
#include "families/laws/gpd.h"
#include "families/laws/gumbel.h"
#include "families/laws/inverse_gamma.h"
#include "families/laws/inverse_gaussian.h"
#include "families/laws/laplace.h"
#include "families/laws/logistic.h"
#include "families/laws/loglogistic.h"
#include "families/laws/lognormal.h"
#include "families/laws/lomax.h"
#include "families/laws/negative_binomial.h"
#include "families/laws/normal.h"
#include "families/laws/pareto.h"
#include "families/laws/point_mass.h"
#include "families/laws/poisson.h"
#include "families/laws/rayleigh.h"
#include "families/laws/student.h"
#include "families/laws/uniform.h"
#include "families/laws/weibull.h"
#include "families/laws/zero_inflated_negative_binomial.h"
#include "families/laws/zero_inflated_poisson.h"
#include "families/parameterisation.h"
#include "numerics/errors.h"

namespace yudo {
namespace {

template <template <class> class Law>
const Family* family() {
  static const BuiltIn<Law> instance;
  return &instance;
}

}  // namespace

const std::vector<const Family*>& built_in_families() {
  static const std::vector<const Family*> families = {
      family<Normal>(),
      family<Logistic>(),
      family<Cauchy>(),
      family<Student>(),
      family<Laplace>(),
      family<Gumbel>(),
      family<Uniform>(),
      family<Pareto>(),
      family<Gev>(),
      family<Gpd>(),
      family<Exponential>(),
      family<Gamma>(),
      family<Weibull>(),
      family<Lognormal>(),
      family<Loglogistic>(),
      family<InverseGaussian>(),
      family<InverseGamma>(),
      family<Rayleigh>(),
      family<Lomax>(),
      family<Beta>(),
      family<Poisson>(),
      family<Geometric>(),
      family<NegativeBinomial>(),
      family<ZeroInflatedPoisson>(),
      family<ZeroInflatedNegativeBinomial>(),
      family<Binomial>(),
      family<BetaBinomial>(),
  };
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
  if (name == family<PointMass>()->info().name) return *family<PointMass>();
  static const auto parameterisations = [] {
    std::map<std::string, std::unique_ptr<Family>, std::less<>> table;
    for (const Family* base : built_in_families()) {
      for (const Parameterisation& each : base->info().parameterisations)
        table[full_name(base->info(), each)] = reparameterised(*base, each);
    }
    return table;
  }();
  if (const auto found = parameterisations.find(name); found != parameterisations.end())
    return *found->second;
  throw InputError("There is no family \"" + std::string(name) + "\". See families().");
}

}  // namespace yudo
