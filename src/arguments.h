// Users' arguments on the calls that people put in loops, where checks written in R would take
// twenty times as long as the work. What is wrong is found here, and put into words in R.
#ifndef YUDO_ARGUMENTS_H
#define YUDO_ARGUMENTS_H

#include <cmath>
#include <cstddef>
#include <vector>

#include "bindings.h"

namespace yudo {

using Guard = Rcpp::Shield<SEXP>;

// Whether it has no class and no dimensions.
inline bool is_bare(SEXP x, int type) {
  return TYPEOF(x) == type && !Rf_isObject(x) && !Rf_isArray(x);
}

inline bool is_bare_numeric(SEXP x) { return is_bare(x, REALSXP) || is_bare(x, INTSXP); }

// Each passes on what needs no cleaning, and gives the rest to R's check of the same name.
Rcpp::NumericVector check_doubles(SEXP x, const char* name);
bool check_flag(SEXP x, const char* name);
R_xlen_t check_count(SEXP x, const char* name);

// One name of a parameter: the parameter's place, and the power of it that the name stands for.
struct ParameterName {
  std::size_t index;
  double power;

  double to_first(double value) const { return power == 1 ? value : std::pow(value, 1 / power); }
};

// A named list of values for parameters of a `spec` (see R/families.R): each named once, none
// `fixed`, all within their ranges and, with `every`, no free one left out. `where` is for
// messages.
class ParameterValues {
 public:
  ParameterValues(SEXP given, SEXP spec, SEXP fixed, const char* where, bool every);

  // In the order given, and under the names given.
  const std::vector<ParameterName>& matched() const { return matched_; }
  SEXP values() const { return values_; }

  // Refuses vectors. The parameters that were not given are NaN.
  Point point() const;

 private:
  SEXP spec_;
  const char* where_;
  std::vector<ParameterName> matched_;
  Rcpp::List values_;
};

// The one length, other than 1, of the vectors in a named list; or else 1.
R_xlen_t common_length(SEXP values);

}  // namespace yudo

#endif
