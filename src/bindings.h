// What the bindings share: R's objects as the core's, and the core's errors as R's conditions.
#ifndef YUDO_BINDINGS_H
#define YUDO_BINDINGS_H

#include <Rcpp/Lightest>
#include <cmath>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "likelihood/chunks.h"
#include "likelihood/sample_likelihood.h"
#include "mle/fit.h"
#include "numerics/counts.h"
#include "numerics/errors.h"

namespace yudo {

// A function of the package, exported or not.
Rcpp::Function package_function(const char* name);

// Runs a binding, and signals whatever it throws as a condition in R. See yudo_types.h.
SEXP guarded(const std::function<SEXP()>& binding);

// Users can edit the lists that yudo's objects are, and the core trusts types, lengths and ranges.
// So every reader below checks what it reads, and throws InputError if that has changed.
void require_intact(bool intact);

// An element of a list by its exact name, or NULL.
SEXP field(SEXP list, const char* name);

// One number, which may be NaN or an integer in R.
double read_number(SEXP value);
// R's position among `count` things, as an index from 0.
std::size_t read_index(double position, std::size_t count);
std::vector<std::string> read_strings(SEXP vector);

// Views of R's own memory. NULL is empty.
Doubles doubles(SEXP vector);
Doubles doubles(SEXP vector, std::size_t length);
Span<const int> integers(SEXP vector);
Span<double> writable(SEXP result);
Column column(SEXP vector);

inline std::vector<double> copy_of(Doubles values) { return {values.begin(), values.end()}; }

// The result of R's random_seed().
inline std::uint64_t as_seed(double seed) { return static_cast<std::uint64_t>(seed); }

// A family by its name or, for one that is written in R or wrapped, from its description.
std::shared_ptr<const Family> read_family(SEXP family);
std::shared_ptr<const Family> read_wrapped_family(SEXP spec);
// As R stores it, for a family that was read from `source` or is a submodel of that one.
SEXP write_family(const Family& family, SEXP source);

// Models written in R, from a description that must outlive them. The second is null for a family.
std::shared_ptr<const Family> read_custom_family(SEXP spec);
std::unique_ptr<LogLikelihood> read_custom_likelihood(SEXP spec);

// The density of a "yudo_mvnormal", as a function of its variables.
std::unique_ptr<LogLikelihood> read_density_of_row(SEXP distribution);

inline bool is_number_of_trials(double size) {
  return size >= 0 && size <= kLargestCount && nearest_count(size) == std::round(size);
}

// A "yudo_distribution", which keeps its family alive.
struct OwnedDistribution : Distribution {
  std::shared_ptr<const Family> owner;
};
OwnedDistribution read_distribution(SEXP distribution);

// The parts of the list that R's new_model() makes, which must outlive them. The first refuses
// a model of chunks, whose rows are only their coreset.
Observations read_observations(SEXP model);
Observations read_rows_or_coreset(SEXP model);
Summary read_summary(SEXP summary);
SEXP summary_to_r(const std::optional<Summary>& summary);
Fixed read_fixed(SEXP model, const std::vector<Parameter>& parameters);

class RegressionLikelihood;

class Model {
 public:
  explicit Model(SEXP model);

  const LogLikelihood& likelihood() const { return *likelihood_; }
  // For the many evaluations of a profile. It differs only for chunks: see Surrogate.
  const LogLikelihood& near_maximum() const { return surrogate_ ? *surrogate_ : *likelihood_; }
  // Null if the likelihood reads none.
  const Chunks* chunks() const { return chunks_.get(); }
  // The same object or, for chunks, their coreset's. Null if it is not of a family and a sample.
  const SampleLikelihood* of_sample() const { return of_sample_; }
  // The same object, or null for a model with no formula.
  const RegressionLikelihood* regression() const { return regression_; }
  // A regression's aliased coefficients are fixed at 0.
  const Fixed& fixed() const { return fixed_; }

 private:
  std::shared_ptr<const Family> family_;
  std::unique_ptr<Chunks> chunks_;
  std::optional<Sample> sample_;
  std::unique_ptr<LogLikelihood> of_coreset_, likelihood_, surrogate_;
  const SampleLikelihood* of_sample_ = nullptr;
  const RegressionLikelihood* regression_ = nullptr;
  Fixed fixed_;
};

// For a model with no formula, wherever its rows are.
Fit maximise(const Model& read);

// maximise() for a model written in R, with the checks that such a model needs.
Fit fit_custom_model(const Model& read, SEXP model);

// A "yudo_fit", without the status and the distribution of a boundary fit. Only a built-in family's
// parameters live for ever.
SEXP estimates_to_r(const Fit& fit, const std::vector<Parameter>& parameters, bool built_in,
                    SEXP model, double nobs);

// The maximum that a "yudo_fit" of this model records.
Optimum read_optimum(SEXP fit, const Model& model);

// An R vector, with R's NA for each NaN.
SEXP to_r(Doubles values);

struct NamedValue {
  template <class Value>
  NamedValue(const char* its_name, const Value& x) : name(its_name), value(Rcpp::wrap(x)) {}

  const char* name;
  Rcpp::RObject value;
};
// Rcpp::List::create() would be compiled again for each list.
Rcpp::List named_list(std::initializer_list<NamedValue> elements);

}  // namespace yudo

#endif
