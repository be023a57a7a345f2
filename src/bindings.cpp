#include "bindings.h"

#include <algorithm>
#include <cstring>
#include <new>

#include "chunk_bindings.h"
#include "families/conditional.h"
#include "families/registry.h"
#include "inference/surrogate.h"
#include "kernels/dispatch.h"
#include "mle/chunked_fit.h"
#include "numerics/memory.h"
#include "numerics/threads.h"
#include "quantity_bindings.h"
#include "regression_bindings.h"

namespace yudo {
namespace {

std::size_t length_of(SEXP vector) { return static_cast<std::size_t>(Rf_xlength(vector)); }

// Rcpp::checkUserInterrupt() would turn the error from setTimeLimit() into an interrupt. This lets
// each reach its own handler, once the C++ stack has unwound.
void throw_if_interrupted() {
  Rcpp::unwindProtect([] {
    R_CheckUserInterrupt();
    return R_NilValue;
  });
}

}  // namespace

Rcpp::Function package_function(const char* name) {
  return Rcpp::Environment::namespace_env("yudo").get(name);
}

SEXP guarded(const std::function<SEXP()>& binding) {
  BEGIN_RCPP
  std::optional<Error> failure;
  try {
    return binding();
  } catch (const Error& error) {
    failure = error;
  } catch (const std::bad_alloc&) {
    failure = NumericError("There is not enough memory for this computation.");
  }
  package_function("abort")(failure->kind(), failure->what());
  END_RCPP
}

void require_intact(bool intact) {
  if (!intact)
    throw InputError("This object has been altered, and its parts no longer agree. Make it again.");
}

SEXP field(SEXP list, const char* name) {
  require_intact(TYPEOF(list) == VECSXP);
  SEXP names = Rf_getAttrib(list, R_NamesSymbol);
  for (R_xlen_t i = 0, count = Rf_xlength(names); i < count; ++i) {
    const char* each = CHAR(STRING_ELT(names, i));
    if (each[0] == name[0] && std::strcmp(each, name) == 0) return VECTOR_ELT(list, i);
  }
  return R_NilValue;
}

double read_number(SEXP value) {
  require_intact((TYPEOF(value) == REALSXP || TYPEOF(value) == INTSXP) && length_of(value) == 1);
  return Rf_asReal(value);
}

std::size_t read_index(double position, std::size_t count) {
  require_intact(position >= 1 && position <= static_cast<double>(count));
  return static_cast<std::size_t>(position) - 1;
}

std::vector<std::string> read_strings(SEXP vector) {
  require_intact(TYPEOF(vector) == STRSXP);
  std::vector<std::string> strings(length_of(vector));
  std::transform(STRING_PTR_RO(vector), STRING_PTR_RO(vector) + strings.size(), strings.begin(),
                 Rf_translateCharUTF8);
  return strings;
}

Doubles doubles(SEXP vector) {
  if (vector == R_NilValue) return {};
  require_intact(TYPEOF(vector) == REALSXP);
  return {REAL_RO(vector), length_of(vector)};
}

Doubles doubles(SEXP vector, std::size_t length) {
  require_intact(length_of(vector) == length);
  return doubles(vector);
}

Span<const int> integers(SEXP vector) {
  if (vector == R_NilValue) return {};
  require_intact(TYPEOF(vector) == INTSXP);
  return {INTEGER_RO(vector), length_of(vector)};
}

Span<double> writable(SEXP result) {
  const Span<double> values(REAL(result), length_of(result));
  prefer_huge_pages(values.data(), values.size() * sizeof(double));
  return values;
}

Column column(SEXP vector) {
  if (TYPEOF(vector) != INTSXP) return doubles(vector);
  return integers(vector);
}

SEXP to_r(Doubles values) {
  SEXP vector = Rf_allocVector(REALSXP, static_cast<R_xlen_t>(values.size()));
  std::transform(values.begin(), values.end(), writable(vector).begin(),
                 [](double x) { return std::isnan(x) ? NA_REAL : x; });
  return vector;
}

Rcpp::List named_list(std::initializer_list<NamedValue> elements) {
  const Rcpp::Shield<SEXP> names(Rf_allocVector(STRSXP, static_cast<R_xlen_t>(elements.size())));
  Rcpp::List list(elements.size());
  R_xlen_t i = 0;
  for (const NamedValue& element : elements) {
    SET_STRING_ELT(names, i, Rf_mkChar(element.name));
    SET_VECTOR_ELT(list, i++, element.value);
  }
  Rf_namesgets(list, names);
  return list;
}

std::shared_ptr<const Family> read_family(SEXP family) {
  if (TYPEOF(family) == VECSXP) {
    const bool is_wrapped = field(family, "wrapper") != R_NilValue;
    return is_wrapped ? read_wrapped_family(family) : read_custom_family(family);
  }
  require_intact(TYPEOF(family) == STRSXP && Rf_xlength(family) == 1);
  return unowned(built_in_family(CHAR(STRING_ELT(family, 0))));
}

OwnedDistribution read_distribution(SEXP distribution) {
  SEXP components = field(distribution, "components");
  std::shared_ptr<const Family> family = components == R_NilValue
                                             ? read_family(field(distribution, "family"))
                                             : read_average(components);
  const std::vector<Parameter>& parameters = family->info().parameters;
  const Doubles theta = doubles(field(distribution, "parameters"), parameters.size());
  for (std::size_t i = 0; i < theta.size(); ++i) require_intact(parameters[i].admits(theta[i]));
  const Doubles given = doubles(field(distribution, "size"));
  std::vector<double> size(given.size());
  std::transform(given.begin(), given.end(), size.begin(), nearest_count);
  require_intact(family->info().support.sized != size.empty());
  // A fit's distribution has a size for each row of data, and unused rows may have any.
  if (size.size() == 1) require_intact(is_number_of_trials(size[0]));
  if (SEXP window = field(distribution, "window"); window != R_NilValue)
    family = std::make_shared<Conditional>(family, read_window(window));
  return {{family.get(), copy_of(theta), std::move(size)}, family};
}

Summary read_summary(SEXP summary) {
  const Doubles stored = doubles(summary, 8);
  require_intact(stored[0] > 0 && stored[1] <= stored[2]);
  return {stored[0], stored[1], stored[2], stored[3], stored[4], {stored[5], stored[6], stored[7]}};
}

SEXP summary_to_r(const std::optional<Summary>& summary) {
  if (!summary) return R_NilValue;
  const Summary& s = *summary;
  return Rcpp::wrap(
      std::vector{s.weight, s.min, s.max, s.mean, s.sd, s.extra[0], s.extra[1], s.extra[2]});
}

Observations read_observations(SEXP model) {
  if (field(model, "chunks") != R_NilValue) package_function("check_has_rows")(model);
  return read_rows_or_coreset(model);
}

Observations read_rows_or_coreset(SEXP model) {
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
  require_intact(data.lower.empty() == data.upper.empty());
  SEXP family = field(model, "family");
  if (data.size.empty() && (TYPEOF(family) == STRSXP || field(family, "wrapper") != R_NilValue))
    require_intact(!read_family(family)->info().support.sized);
  return data;
}

Fixed read_fixed(SEXP model, const std::vector<Parameter>& parameters) {
  Fixed fixed(parameters.size(), kNaN);
  SEXP values = field(model, "held");
  if (values == R_NilValue) return fixed;
  const Doubles stored = doubles(values, fixed.size());
  for (std::size_t i = 0; i < fixed.size(); ++i) {
    fixed[i] = unless_missing(stored[i], kNaN);
    require_intact(is_free(fixed[i]) || parameters[i].admits(fixed[i]));
  }
  return fixed;
}

Model::Model(SEXP model) : likelihood_(read_custom_likelihood(field(model, "family"))) {
  if (!likelihood_) family_ = read_family(field(model, "family"));
  if (family_) chunks_ = read_chunks(model);
  if (family_ && field(model, "regression") != R_NilValue) {
    auto likelihood = read_regression(model, *family_, R_NilValue, chunks());
    regression_ = likelihood.get();
    likelihood_ = std::move(likelihood);
    if (chunks_) of_coreset_ = read_regression(model, *family_);
  } else if (family_) {
    SEXP summary = field(model, "summary");
    sample_.emplace(*family_, read_rows_or_coreset(model),
                    summary != R_NilValue ? std::optional(read_summary(summary)) : std::nullopt);
    auto likelihood = std::make_unique<SampleLikelihood>(*sample_);
    of_sample_ = likelihood.get();
    (chunks_ ? of_coreset_ : likelihood_) = std::move(likelihood);
    if (chunks_) likelihood_ = std::make_unique<ChunkedLikelihood>(*of_coreset_, *chunks_);
  }
  fixed_ = read_fixed(model, likelihood_->parameters());
  if (regression_ != nullptr) fixed_ = regression_->with_aliased(std::move(fixed_));
  if (chunks_) surrogate_ = std::make_unique<Surrogate>(*likelihood_, *of_coreset_, fixed_);
}

Fit maximise(const Model& read) {
  if (read.of_sample() == nullptr) return maximise(read.likelihood(), read.fixed());
  if (read.chunks() == nullptr) return maximise(*read.of_sample(), read.fixed());
  return maximise(*read.of_sample(), *read.chunks(), read.fixed());
}

Optimum read_optimum(SEXP fit, const Model& model) {
  const std::size_t count = model.fixed().size();
  const auto copy = [&](const char* name, std::size_t length) {
    return copy_of(doubles(field(fit, name), length));
  };
  const bool interior = field(fit, "edge") == R_NilValue;
  Optimum top{interior ? Termination::kMaximum : Termination::kLevelsOff,
              copy("estimate", count),
              read_number(field(fit, "loglik")),
              {},
              {copy("se", count), copy("correlation", count * count)}};
  for (std::size_t i = 0; i < count; ++i)
    top.theta[i] = unless_missing(top.theta[i], model.fixed()[i]);
  require_intact(std::isfinite(top.value) && (!interior || model.likelihood().admits(top.theta)));
  return top;
}

}  // namespace yudo

// [[Rcpp::init]]
void connect_core_to_r(DllInfo* /*library*/) {
  yudo::set_host({[] { return Rcpp::as<std::size_t>(yudo::package_function("thread_limit")()); },
                  yudo::throw_if_interrupted});
}

// [[Rcpp::export(rng = false)]]
int cpp_instruction_set() { return static_cast<int>(yudo::instruction_set()); }

// [[Rcpp::export(rng = false)]]
void cpp_limit_instruction_set(int widest) {
  yudo::limit_instruction_set(static_cast<yudo::InstructionSet>(widest));
}
