// A small fit takes about a microsecond, and so does making a dozen R strings. The result is
// therefore copied from prototypes that already have their names and class.
#include <algorithm>
#include <unordered_map>

#include "arguments.h"
#include "families/registry.h"
#include "regression_bindings.h"
#include "variable_name.h"

namespace yudo {
namespace {

SEXP kept_for_ever(SEXP object) {
  R_PreserveObject(object);
  MARK_NOT_MUTABLE(object);
  return object;
}

SEXP names_for(const std::vector<Parameter>& parameters) {
  Rcpp::NumericVector point(parameters.size());
  Rcpp::CharacterVector names(parameters.size());
  R_xlen_t i = 0;
  for (const Parameter& parameter : parameters) names[i++] = Rcpp::String(parameter.name, CE_UTF8);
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

SEXP interior_prototype() {
  Rcpp::List fit =
      named_list({{"estimate", 0},
                  {"se", 0},
                  {"correlation", 0},
                  {"loglik", 0},
                  {"nobs", 0},
                  {"model", 0},
                  {"status", "interior"},
                  {"format", Rcpp::Environment::namespace_env("yudo").get("format_version")}});
  fit.attr("class") = "yudo_fit";
  return kept_for_ever(fit);
}

SEXP fit_to_r(const Fit& fit, const LogLikelihood& likelihood, SEXP model, const Sample* sample) {
  SEXP family = field(model, "family");
  const Guard noted(estimates_to_r(fit, likelihood.parameters(), TYPEOF(family) == STRSXP, model,
                                   sample != nullptr ? sample->weight() : kNaN));
  if (fit.edge.empty()) return noted;
  const FamilyInfo& limit = fit.distribution.family->info();
  const Guard parameters(named_point(fit.distribution.theta, limit.parameters, false));
  const Guard stored(write_family(*fit.distribution.family, family));
  return package_function("at_boundary")(SEXP{noted}, fit.edge, SEXP{stored}, SEXP{parameters},
                                         limit.support.sized ? field(model, "size") : R_NilValue);
}

bool is_unnamed(SEXP x) { return Rf_getAttrib(x, R_NamesSymbol) == R_NilValue; }

// Whether R's checks would pass it on as it is.
bool is_plain(SEXP x) { return is_bare_numeric(x) && is_unnamed(x); }

// A plain vector as it is, and a short named one or ts as a copy without its labels, which costs
// less than R's checks do. Anything else is NULL.
SEXP as_plain(SEXP x) {
  constexpr R_xlen_t kMostCopied = 20000;
  if (is_plain(x)) return x;
  const bool is_numbers = TYPEOF(x) == REALSXP || TYPEOF(x) == INTSXP;
  const bool is_ts = Rf_inherits(x, "ts") && Rf_xlength(Rf_getAttrib(x, R_ClassSymbol)) == 1;
  if (!is_numbers || Rf_isArray(x) || (Rf_isObject(x) && !is_ts) || Rf_xlength(x) > kMostCopied)
    return R_NilValue;
  const Guard copy(Rf_allocVector(static_cast<SEXPTYPE>(TYPEOF(x)), Rf_xlength(x)));
  if (TYPEOF(x) == REALSXP) std::copy_n(REAL_RO(x), Rf_xlength(x), REAL(copy));
  if (TYPEOF(x) == INTSXP) std::copy_n(INTEGER_RO(x), Rf_xlength(x), INTEGER(copy));
  return copy;
}

// Null unless it is a family's own name.
const Family* plain_family(SEXP family) {
  if (!is_bare(family, STRSXP) || Rf_xlength(family) != 1 || !is_unnamed(family)) return nullptr;
  return find_built_in_family(CHAR(STRING_ELT(family, 0)));
}

// What R's new_model() would make of plain data.
SEXP plain_model(SEXP family, SEXP x, SEXP size) {
  static SEXP without_size = kept_for_ever(named_list({{"family", 0}, {"x", 0}}));
  static SEXP with_size = kept_for_ever(named_list({{"family", 0}, {"x", 0}, {"size", 0}}));
  const Guard model(Rf_shallow_duplicate(size == R_NilValue ? without_size : with_size));
  SET_VECTOR_ELT(model, 0, family);
  SET_VECTOR_ELT(model, 1, x);
  if (size != R_NilValue) SET_VECTOR_ELT(model, 2, Rf_coerceVector(size, REALSXP));
  return model;
}

// By name, so that the data are neither evaluated nor written out in a traceback.
SEXP fit_after_checks(SEXP family, SEXP x, SEXP size) {
  Rcpp::Environment frame = Rcpp::Environment::namespace_env("yudo").new_child(false);
  frame.assign("family", family);
  frame.assign("x", x);
  frame.assign("size", size);
  using Rcpp::Symbol;
  return Rcpp::Language("mle_fit", Symbol("x"), Symbol("family"),
                        Rcpp::Named("size") = Symbol("size"))
      .eval(frame);
}

}  // namespace

SEXP estimates_to_r(const Fit& fit, const std::vector<Parameter>& parameters, bool built_in,
                    SEXP model, double nobs) {
  static SEXP prototype = interior_prototype();
  const Guard list(Rf_shallow_duplicate(prototype));
  SET_VECTOR_ELT(list, 0, named_point(fit.estimate, parameters, built_in));
  SET_VECTOR_ELT(list, 1, to_r(fit.uncertainty.se));
  SET_VECTOR_ELT(list, 2, to_r(fit.uncertainty.correlation));
  SET_VECTOR_ELT(list, 3, Rf_ScalarReal(fit.log_likelihood));
  SET_VECTOR_ELT(list, 4, std::isnan(nobs) ? field(model, "nobs") : Rf_ScalarReal(nobs));
  SET_VECTOR_ELT(list, 5, model);
  if (fit.higher_edge.empty() && fit.set_aside.log_likelihood == -kInf) return list;
  const Rcpp::Function with("[[<-", R_BaseEnv);
  Rcpp::RObject noted = SEXP{list};
  if (!fit.higher_edge.empty()) noted = with(noted, "higher_edge", fit.higher_edge);
  if (fit.set_aside.log_likelihood == -kInf) return noted;
  return with(
      noted, "set_aside",
      named_list({{"loglik", fit.set_aside.log_likelihood}, {"ratio", fit.set_aside.ratio}}));
}

}  // namespace yudo

// [[Rcpp::export(rng = false)]]
SEXP cpp_fit(SEXP model) {
  const yudo::Model read(model);
  if (read.regression() != nullptr) return yudo::fit_regression(read, model);
  const yudo::SampleLikelihood* of_sample = read.of_sample();
  const yudo::Fit fit =
      read.likelihood().is_native() ? yudo::maximise(read) : yudo::fit_custom_model(read, model);
  return yudo::fit_to_r(fit, read.likelihood(), model,
                        of_sample != nullptr ? &of_sample->sample() : nullptr);
}

// [[Rcpp::export(rng = false)]]
double cpp_log_likelihood_at_estimate(SEXP fit) {
  const yudo::Model model(yudo::field(fit, "model"));
  return model.likelihood().value(yudo::read_optimum(fit, model).theta);
}

// A plain vector with at most one size needs none of R's checks.
static SEXP fit_plain(SEXP family, SEXP given, SEXP size) {
  const yudo::Guard x(yudo::as_plain(given));
  const yudo::Family* known = yudo::plain_family(family);
  const bool sized = known != nullptr && known->info().support.sized;
  const bool size_suits =
      sized ? yudo::is_plain(size) && Rf_xlength(size) == 1 : size == R_NilValue;
  if (known == nullptr || !size_suits || x == R_NilValue)
    return yudo::fit_after_checks(family, given, size);
  const yudo::Guard model(yudo::plain_model(family, x, size));
  const yudo::Observations data{
      yudo::column(x), {}, yudo::doubles(sized ? VECTOR_ELT(model, 2) : size)};
  const yudo::Sample sample(*known, data);
  const yudo::SampleLikelihood likelihood(sample);
  const yudo::Fixed none(likelihood.parameters().size(), yudo::kNaN);
  return yudo::fit_to_r(yudo::maximise(likelihood, none), likelihood, model, &sample);
}

// mle_fit(x, family, size = size), where the user wrote `expression` for x.
// [[Rcpp::export(rng = false)]]
SEXP cpp_fit_plain(SEXP family, SEXP given, SEXP size, SEXP expression) {
  static SEXP attribute = Rf_install("variable");
  const yudo::Guard fit(fit_plain(family, given, size));
  const yudo::Guard name(yudo::variable_name(expression));
  if (name != R_NilValue && !Rf_inherits(given, "yudo_fit") && !Rf_isFunction(given) &&
      TYPEOF(given) != LANGSXP)
    Rf_setAttrib(fit, attribute, name);
  return fit;
}
