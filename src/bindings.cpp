#include "bindings.h"

#include <algorithm>
#include <cstring>

#include "families/registry.h"
#include "kernels/target.h"
#include "numerics/memory.h"
#include "numerics/threads.h"

namespace yudo {
namespace {

std::optional<Summary> read_summary(SEXP model) {
  const Doubles stored = doubles(field(model, "summary"));
  if (stored.size() != 8) return {};
  return Summary{stored[0], stored[1], stored[2],
                 stored[3], stored[4], {stored[5], stored[6], stored[7]}};
}

// The core trusts lengths, and users can edit the lists that they come from.
void require_intact(bool intact) {
  if (intact) return;
  throw InputError("This object has been altered, and its parts no longer agree. Make it again.");
}

}  // namespace

Rcpp::Function package_function(const char* name) {
  return Rcpp::Environment::namespace_env("yudo").get(name);
}

void signal_error(const Error& error) {
  package_function("abort")(error.kind(), error.what());
  Rcpp::stop(error.what());  // not reached: abort() does not return
}

SEXP field(SEXP list, const char* name) {
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0, count = Rf_xlength(names); i < count; ++i) {
    const char* each = CHAR(STRING_ELT(names, i));
    if (each[0] == name[0] && std::strcmp(each, name) == 0) return VECTOR_ELT(list, i);
  }
  return R_NilValue;
}

Doubles doubles(SEXP vector) {
  if (vector == R_NilValue) return {};
  return {REAL_RO(vector), static_cast<std::size_t>(Rf_xlength(vector))};
}

Span<double> writable(SEXP result) {
  const Span<double> values(REAL(result), static_cast<std::size_t>(Rf_xlength(result)));
  prefer_huge_pages(values.data(), values.size() * sizeof(double));
  return values;
}

Column column(SEXP vector) {
  if (TYPEOF(vector) != INTSXP) return doubles(vector);
  return Span<const int>(INTEGER_RO(vector), static_cast<std::size_t>(Rf_xlength(vector)));
}

SEXP to_r(Doubles values) {
  SEXP vector = Rf_allocVector(REALSXP, static_cast<R_xlen_t>(values.size()));
  std::transform(values.begin(), values.end(), writable(vector).begin(),
                 [](double x) { return std::isnan(x) ? NA_REAL : x; });
  return vector;
}

std::shared_ptr<const Family> read_family(SEXP family) {
  if (TYPEOF(family) == VECSXP) return read_custom_family(family);
  require_intact(TYPEOF(family) == STRSXP && Rf_xlength(family) == 1);
  // Built-in families live for ever, so this pointer owns nothing.
  return {std::shared_ptr<void>(), &built_in_family(CHAR(STRING_ELT(family, 0)))};
}

OwnedDistribution read_distribution(SEXP distribution) {
  std::shared_ptr<const Family> family = read_family(field(distribution, "family"));
  const Doubles theta = doubles(field(distribution, "parameters"));
  const Doubles size = doubles(field(distribution, "size"));
  require_intact(theta.size() == family->info().parameters.size() &&
                 !(family->info().support.sized && size.empty()));
  return {{family.get(), {theta.begin(), theta.end()}, {size.begin(), size.end()}}, family};
}

Observations read_observations(SEXP model) {
  const Observations data{column(field(model, "x")),
                          doubles(field(model, "right")),
                          doubles(field(model, "size")),
                          doubles(field(model, "weights")),
                          doubles(field(model, "lower")),
                          doubles(field(model, "upper")),
                          field(model, "skip_missing") != R_NilValue};
  for (const Doubles each : {data.right, data.weights})
    require_intact(each.empty() || each.size() == data.x.size());
  for (const Doubles each : {data.size, data.lower, data.upper})
    require_intact(each.size() <= 1 || each.size() == data.x.size());
  return data;
}

Fixed read_fixed(SEXP model, const std::vector<Parameter>& parameters) {
  Fixed fixed(parameters.size(), kNaN);
  const Doubles stored = doubles(field(model, "held"));
  if (stored.size() != fixed.size()) return fixed;
  for (std::size_t i = 0; i < fixed.size(); ++i) fixed[i] = unless_missing(stored[i], kNaN);
  return fixed;
}

Model::Model(SEXP model) : likelihood_(read_custom_likelihood(field(model, "family"))) {
  if (!likelihood_) {
    family_ = read_family(field(model, "family"));
    sample_.emplace(*family_, read_observations(model), read_summary(model));
    auto likelihood = std::make_unique<SampleLikelihood>(*sample_);
    of_sample_ = likelihood.get();
    likelihood_ = std::move(likelihood);
  }
  fixed_ = read_fixed(model, likelihood_->parameters());
}

}  // namespace yudo

// [[Rcpp::init]]
void connect_core_to_r(DllInfo* /*library*/) {
  yudo::set_host({[] { return Rcpp::as<std::size_t>(yudo::package_function("thread_limit")()); },
                  [] { Rcpp::checkUserInterrupt(); }});
}

// [[Rcpp::export(rng = false)]]
bool cpp_avx2_in_use() { return yudo::avx2_in_use(); }

// [[Rcpp::export(rng = false)]]
void cpp_allow_avx2(bool allowed) { yudo::allow_avx2(allowed); }
