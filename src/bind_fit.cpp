// A small fit takes about a microsecond, and so does making a dozen R strings. The result is
// therefore copied from prototypes that already have their names and class.
#include <unordered_map>

#include "bindings.h"
#include "families/registry.h"

namespace yudo {
namespace {

using Rcpp::Named;
using Guard = Rcpp::Shield<SEXP>;

SEXP kept_for_ever(SEXP object) {
  R_PreserveObject(object);
  MARK_NOT_MUTABLE(object);
  return object;
}

SEXP classed(Rcpp::List list, const char* r_class) {
  list.push_back(kFormat, "format");
  list.attr("class") = r_class;
  return kept_for_ever(list);
}

// A copy of a list with its first elements replaced, each made in its turn by a function.
template <class... Makers>
SEXP filled_in(SEXP prototype, Makers... makers) {
  const R_xlen_t length = Rf_xlength(prototype);
  const Guard list(Rf_allocVector(VECSXP, length));
  SHALLOW_DUPLICATE_ATTRIB(list, prototype);
  R_xlen_t i = 0;
  (SET_VECTOR_ELT(list, i++, makers()), ...);
  for (; i < length; ++i) SET_VECTOR_ELT(list, i, VECTOR_ELT(prototype, i));
  return list;
}

auto just(SEXP value) {
  return [value] { return value; };
}

SEXP names_for(const std::vector<Parameter>& parameters) {
  Rcpp::NumericVector point(parameters.size());
  Rcpp::CharacterVector names;
  for (const Parameter& parameter : parameters)
    names.push_back(Rcpp::String(parameter.name, CE_UTF8));
  point.names() = names;
  return point;
}

SEXP named_point(Doubles values, const std::vector<Parameter>& parameters, bool built_in) {
  static std::unordered_map<const void*, SEXP> prototypes;
  const Guard point(to_r(values));
  if (built_in) {
    SEXP& prototype = prototypes[&parameters];
    if (prototype == nullptr) prototype = kept_for_ever(Guard(names_for(parameters)));
    SHALLOW_DUPLICATE_ATTRIB(point, prototype);
  } else {
    SHALLOW_DUPLICATE_ATTRIB(point, Guard(names_for(parameters)));
  }
  return point;
}

SEXP law_to_r(const Fit& fit, SEXP model, SEXP estimate) {
  static SEXP prototype =
      classed(Rcpp::List::create(Named("family") = 0, Named("parameters") = 0, Named("size") = 0),
              "yudo_distribution");
  if (fit.law.family == nullptr) return R_NilValue;
  const FamilyInfo& info = fit.law.family->info();
  const bool interior = fit.edge.empty();
  return filled_in(
      prototype, [&] { return interior ? field(model, "family") : Rf_mkString(info.name.c_str()); },
      [&] { return interior ? estimate : named_point(fit.law.theta, info.parameters, true); },
      just(info.support.sized ? field(model, "size") : R_NilValue));
}

SEXP fit_to_r(const Fit& fit, const LogLikelihood& likelihood, SEXP model, const Sample* sample) {
  static SEXP prototype =
      classed(Rcpp::List::create(Named("estimate") = 0, Named("se") = 0, Named("correlation") = 0,
                                 Named("loglik") = 0, Named("nobs") = 0, Named("law") = 0,
                                 Named("model") = 0, Named("edge") = 0, Named("status") = 0),
              "yudo_fit");
  static SEXP interior = kept_for_ever(Guard(Rf_mkString("interior")));
  const auto named = [&](Doubles values) {
    return named_point(values, likelihood.parameters(), likelihood.is_native());
  };
  const Guard estimate(named(fit.estimate));
  return filled_in(
      prototype, just(estimate), [&] { return named(fit.uncertainty.se); },
      [&] { return to_r(fit.uncertainty.correlation); },
      [&] { return Rf_ScalarReal(fit.log_likelihood); },
      [&] { return sample != nullptr ? Rf_ScalarReal(sample->weight()) : field(model, "nobs"); },
      [&] { return law_to_r(fit, model, estimate); }, just(model),
      [&] { return fit.edge.empty() ? R_NilValue : Rf_mkString(fit.edge.c_str()); },
      [&] { return fit.edge.empty() ? interior : Rf_mkString("boundary"); });
}

// Whether R's checks would pass it on as it is.
bool is_plain(SEXP x) {
  return (TYPEOF(x) == REALSXP || TYPEOF(x) == INTSXP) && !Rf_isObject(x) &&
         Rf_getAttrib(x, R_DimSymbol) == R_NilValue && Rf_getAttrib(x, R_NamesSymbol) == R_NilValue;
}

// What R's new_model() would make of plain data.
SEXP plain_model(SEXP family, SEXP x, SEXP size) {
  static SEXP without_size = kept_for_ever(Rcpp::List::create(Named("family") = 0, Named("x") = 0));
  static SEXP with_size =
      kept_for_ever(Rcpp::List::create(Named("family") = 0, Named("x") = 0, Named("size") = 0));
  if (size == R_NilValue) return filled_in(without_size, just(family), just(x));
  return filled_in(with_size, just(family), just(x),
                   [&] { return Rf_coerceVector(size, REALSXP); });
}

}  // namespace
}  // namespace yudo

// [[Rcpp::export(rng = false)]]
SEXP cpp_fit(SEXP model) {
  return yudo::guarded([&] {
    const yudo::Model read(model);
    const yudo::SampleLikelihood* of_sample = read.of_sample();
    const yudo::Fit fit = of_sample != nullptr ? yudo::maximise(*of_sample, read.held())
                                               : yudo::maximise(read.likelihood(), read.held());
    return yudo::fit_to_r(fit, read.likelihood(), model,
                          of_sample != nullptr ? &of_sample->sample() : nullptr);
  });
}

// The fit of a built-in family to a plain vector with at most one size; or else NULL.
// [[Rcpp::export(rng = false)]]
SEXP cpp_fit_plain(SEXP family, SEXP x, SEXP size) {
  const bool sized = size != R_NilValue;
  if (!yudo::is_plain(x) || (sized && !(yudo::is_plain(size) && Rf_xlength(size) == 1)))
    return R_NilValue;
  return yudo::guarded([&] {
    const yudo::Guard model(yudo::plain_model(family, x, size));
    const yudo::Observations data{
        yudo::column(x), {}, yudo::doubles(sized ? VECTOR_ELT(model, 2) : size)};
    const yudo::Sample sample(yudo::built_in_family(CHAR(STRING_ELT(family, 0))), data);
    const yudo::SampleLikelihood likelihood(sample);
    const yudo::Held none(likelihood.parameters().size(), yudo::kNaN);
    return yudo::fit_to_r(yudo::maximise(likelihood, none), likelihood, model, &sample);
  });
}
