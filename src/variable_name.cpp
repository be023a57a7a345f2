#include "variable_name.h"

#include <algorithm>
#include <initializer_list>
#include <string_view>

namespace yudo {
namespace {

// Empty unless it is a name, or one string.
std::string_view text_of(SEXP x) {
  if (TYPEOF(x) == SYMSXP) return CHAR(PRINTNAME(x));
  const bool is_string = TYPEOF(x) == STRSXP && Rf_xlength(x) == 1 && STRING_ELT(x, 0) != NA_STRING;
  return is_string ? Rf_translateChar(STRING_ELT(x, 0)) : "";
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

std::string name_within(SEXP expression, int depth) {
  constexpr int kDeepest = 8;
  if (TYPEOF(expression) == SYMSXP) return std::string(text_of(expression));
  if (TYPEOF(expression) != LANGSXP || depth > kDeepest || CDR(expression) == R_NilValue) return "";
  SEXP head = CAR(expression);
  if (TYPEOF(head) == LANGSXP && text_of(CAR(head)) == "::") head = CADDR(head);
  const std::string_view function = text_of(head);
  SEXP first = CADR(expression);
  SEXP second = CADDR(expression);
  SEXP third = CDR(CDDR(expression));
  const auto within = [depth](SEXP part) { return name_within(part, depth + 1); };
  if (is_one_of(function, {"$", "@", "::"})) return std::string(text_of(second));
  if (is_one_of(function, {"[", "[["})) {
    SEXP column = third == R_NilValue ? second : CAR(third);
    return TYPEOF(column) == STRSXP ? std::string(text_of(column)) : within(first);
  }
  if (function == "with") return within(second);
  // With three unnamed arguments, the first is the time of entry.
  if (function == "Surv")
    return within(third != R_NilValue && TAG(third) == R_NilValue ? second : first);
  if (is_one_of(function, {"(", "na.omit", "as.numeric", "as.double", "sort"}))
    return within(first);
  const bool is_scale = is_one_of(function, {"log", "log10", "log2", "log1p", "sqrt", "abs"});
  const std::string inner = is_scale && second == R_NilValue ? within(first) : "";
  return inner.empty() ? "" : std::string(function) + "(" + inner + ")";
}

}  // namespace

SEXP variable_name(SEXP expression) {
  constexpr std::size_t kLongest = 60;
  // An axis is called x by default, and ..1 is no name that the user wrote.
  const auto is_useful = [](std::string_view name) {
    return !name.empty() && name.size() <= kLongest && name != "x" && name[0] != '.';
  };
  if (TYPEOF(expression) == SYMSXP)
    return is_useful(text_of(expression)) ? Rf_ScalarString(PRINTNAME(expression)) : R_NilValue;
  const std::string name = name_within(expression, 0);
  return is_useful(name) ? Rf_mkString(name.c_str()) : R_NilValue;
}

}  // namespace yudo

// [[Rcpp::export(rng = false)]]
SEXP cpp_variable_name(SEXP expression) { return yudo::variable_name(expression); }
