// A small fit takes a few microseconds, and Rcpp's List::create() would double that, so the result
// is put together with R's own functions.
#include "bindings.h"

namespace yudo {
namespace {

// A classed list, filled in the order of its names.
class Record {
 public:
  // The names end with "".
  template <std::size_t Count>
  Record(const char* r_class, std::array<const char*, Count> names)
      : list_(Rf_mkNamed(VECSXP, names.data())) {
    Rf_setAttrib(list_, R_ClassSymbol, Rcpp::Shield<SEXP>(Rf_mkString(r_class)));
  }

  SEXP add(SEXP value) { return SET_VECTOR_ELT(list_, next_++, value); }
  SEXP list() const { return list_; }

 private:
  Rcpp::Shield<SEXP> list_;
  R_xlen_t next_ = 0;
};

SEXP named_point(const Point& theta, const std::vector<Parameter>& parameters) {
  const Rcpp::Shield<SEXP> point(to_r(theta));
  const Rcpp::Shield<SEXP> names(Rf_allocVector(STRSXP, Rf_xlength(point)));
  R_xlen_t i = 0;
  for (const Parameter& parameter : parameters) {
    SET_STRING_ELT(names, i++, Rf_mkCharCE(parameter.name.c_str(), CE_UTF8));
  }
  Rf_setAttrib(point, R_NamesSymbol, names);
  return point;
}

SEXP law_to_r(const Fit& fit, SEXP model, SEXP estimate) {
  if (fit.law.family == nullptr) return R_NilValue;
  const FamilyInfo& info = fit.law.family->info();
  Record law("yudo_distribution", std::array{"family", "parameters", "size", "format", ""});
  law.add(fit.edge.empty() ? field(model, "family") : Rf_mkString(info.name.c_str()));
  law.add(fit.edge.empty() ? estimate : named_point(fit.law.theta, info.parameters));
  law.add(info.support.sized ? field(model, "size") : R_NilValue);
  law.add(Rf_ScalarInteger(kFormat));
  return law.list();
}

SEXP fit_to_r(const Fit& fit, const Model& read, SEXP model) {
  Record record("yudo_fit", std::array{"estimate", "se", "correlation", "loglik", "nobs", "status",
                                       "edge", "law", "model", "format", ""});
  SEXP estimate = record.add(named_point(fit.estimate, read.likelihood().parameters()));
  Rf_setAttrib(record.add(to_r(fit.uncertainty.se)), R_NamesSymbol,
               Rf_getAttrib(estimate, R_NamesSymbol));
  record.add(to_r(fit.uncertainty.correlation));
  record.add(Rf_ScalarReal(fit.log_likelihood));
  record.add(read.of_sample() ? Rf_ScalarReal(read.of_sample()->sample().weight())
                              : field(model, "nobs"));
  record.add(Rf_mkString(fit.edge.empty() ? "interior" : "boundary"));
  record.add(fit.edge.empty() ? R_NilValue : Rf_mkString(fit.edge.c_str()));
  record.add(law_to_r(fit, model, estimate));
  record.add(model);
  record.add(Rf_ScalarInteger(kFormat));
  return record.list();
}

}  // namespace
}  // namespace yudo

// [[Rcpp::export(rng = false)]]
SEXP cpp_fit(SEXP model) {
  return yudo::guarded([&] {
    const yudo::Model read(model);
    const yudo::Fit fit = read.of_sample() ? yudo::maximise(*read.of_sample(), read.held())
                                           : yudo::maximise(read.likelihood(), read.held());
    return yudo::fit_to_r(fit, read, model);
  });
}
