// Wrapped families, to and from what R/wrapped-families.R stores.
#include "bindings.h"
#include "families/mixture_terms.h"
#include "families/registry.h"
#include "likelihood/row_terms.h"

namespace yudo {
namespace {

SEXP bases_of(SEXP spec) {
  SEXP bases = field(spec, "bases");
  require_intact(TYPEOF(bases) == VECSXP);
  return bases;
}

// The custom family of this name that a stored family is, or is made from. Otherwise NULL.
SEXP custom_within(SEXP family, const std::string& name) {
  if (TYPEOF(family) != VECSXP) return R_NilValue;
  if (field(family, "wrapper") == R_NilValue)
    return read_strings(field(family, "name")) == std::vector{name} ? family : R_NilValue;
  SEXP bases = bases_of(family);
  SEXP found = R_NilValue;
  for (R_xlen_t i = 0; found == R_NilValue && i < Rf_xlength(bases); ++i)
    found = custom_within(VECTOR_ELT(bases, i), name);
  return found;
}

}  // namespace

std::shared_ptr<const Family> read_wrapped_family(SEXP spec) {
  const std::vector<std::string> wrapper = read_strings(field(spec, "wrapper"));
  require_intact(wrapper.size() == 1);
  Wrapping wrapping{wrapper[0], {}};
  SEXP bases = bases_of(spec);
  for (R_xlen_t i = 0; i < Rf_xlength(bases); ++i)
    wrapping.bases.push_back(read_family(VECTOR_ELT(bases, i)));
  if (SEXP common = field(spec, "common"); common != R_NilValue)
    wrapping.common = read_strings(common);
  if (SEXP ratio = field(spec, "max_ratio"); ratio != R_NilValue)
    wrapping.max_ratio = read_number(ratio);
  if (SEXP threshold = field(spec, "threshold"); threshold != R_NilValue) {
    wrapping.threshold = read_number(threshold);
    require_intact(std::isfinite(wrapping.threshold));
  }
  return wrapped(wrapping);
}

SEXP write_family(const Family& family, SEXP source) {
  if (const std::string key = built_in_key(family); !key.empty()) return Rcpp::wrap(key);
  const auto* made = dynamic_cast<const WrappedFamily*>(&family);
  if (made == nullptr) return custom_within(source, family.info().name);
  const Wrapping& wrapping = made->wrapping();
  Rcpp::List bases;
  for (const SharedFamily& base : wrapping.bases)
    bases.push_back(Rcpp::RObject(write_family(*base, source)));
  const Rcpp::Function wrap_family = package_function("wrap_family");
  if (wrapping.bases.size() == 1) return wrap_family(wrapping.wrapper, bases);
  return wrap_family(wrapping.wrapper, bases, Rcpp::Named("common") = wrapping.common,
                     Rcpp::Named("max_ratio") = wrapping.max_ratio);
}

}  // namespace yudo

// The probability that each row of a model came from each component of a mixture, by columns. A
// value that was seen lies in its truncation window, which therefore says nothing more.
// [[Rcpp::export(rng = false)]]
SEXP cpp_memberships(SEXP distribution, SEXP model) {
  const yudo::OwnedDistribution d = yudo::read_distribution(distribution);
  const yudo::Mixture* mixture = yudo::mixture_within(*d.family);
  yudo::require_intact(mixture == d.family);
  yudo::Rows rows = yudo::checked_rows(yudo::read_observations(model), mixture->info());
  for (yudo::Row& row : rows) row.window = {};
  const std::vector<double> weights = mixture->layout().weights_of(yudo::Doubles(d.theta));
  std::vector<yudo::Jet> logs;
  for (std::size_t j = 0; j < weights.size(); ++j) {
    const yudo::Point own = mixture->layout().parameters_of(j, yudo::Doubles(d.theta));
    logs.push_back(yudo::row_terms(mixture->component(j), yudo::constants(own), rows));
  }
  return yudo::to_r(yudo::memberships(logs, weights));
}
