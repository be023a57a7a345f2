#include <algorithm>

#include "arguments.h"
#include "families/registry.h"

namespace yudo {
namespace {

// A call would otherwise evaluate an argument that is a name or a formula.
Rcpp::Language quoted(SEXP x) { return Rcpp::Language("quote", x); }

R_xlen_t position(std::size_t i) { return static_cast<R_xlen_t>(i); }

const char* name_at(SEXP list, R_xlen_t k) {
  return Rf_translateChar(STRING_ELT(Rf_getAttrib(list, R_NamesSymbol), k));
}

bool are_names(SEXP names) {
  return TYPEOF(names) == STRSXP &&
         std::none_of(STRING_PTR_RO(names), STRING_PTR_RO(names) + Rf_xlength(names),
                      [](SEXP name) { return name == NA_STRING || name == R_BlankString; });
}

std::vector<int> positions_of(const std::vector<ParameterName>& names) {
  std::vector<int> positions(names.size());
  for (std::size_t k = 0; k < names.size(); ++k)
    positions[k] = static_cast<int>(names[k].index + 1);
  return positions;
}

// With `distinct` no parameter may be named twice, and with `every` no free one may be left out.
std::vector<ParameterName> match_names(SEXP names, SEXP spec, SEXP fixed, const char* where,
                                       bool distinct, bool every) {
  std::vector<ParameterName> found;
  const auto refuse = [&](const char* fault) {
    package_function("abort_names")(fault, quoted(names), positions_of(found), spec, fixed, where);
  };
  if (!are_names(names)) refuse("unnamed");
  SEXP parameters = field(spec, "parameters");
  require_intact(TYPEOF(parameters) == STRSXP);
  const Guard as_first(Rf_match(parameters, names, 0));
  Rcpp::RObject as_second;
  const Doubles fixed_values = doubles(fixed);
  std::vector<bool> named(static_cast<std::size_t>(Rf_xlength(parameters)));
  const auto is_fixed = [&](std::size_t i) {
    return i < fixed_values.size() && !std::isnan(fixed_values[i]);
  };
  for (R_xlen_t k = 0; k < Rf_xlength(names); ++k) {
    int place = INTEGER_ELT(as_first, k);
    double power = 1;
    if (place == 0) {
      if (as_second.isNULL()) as_second = Rf_match(field(spec, "second_spelling"), names, 0);
      place = INTEGER_ELT(as_second, k);
      if (place == 0) refuse("unknown");
      power = doubles(field(spec, "power"), named.size())[read_index(place, named.size())];
    }
    const auto index = static_cast<std::size_t>(place - 1);
    found.push_back({index, power});
    if (is_fixed(index)) refuse("fixed");
    if (distinct && named[index]) refuse("twice");
    named[index] = true;
  }
  for (std::size_t i = 0; every && i < named.size(); ++i) {
    if (!named[i] && !is_fixed(i)) refuse("absent");
  }
  return found;
}

void check_range(SEXP values, const char* name, SEXP spec, std::size_t index) {
  const R_xlen_t count = Rf_xlength(field(spec, "parameters"));
  const auto end = [&](const char* side) {
    return doubles(field(spec, side), static_cast<std::size_t>(count))[index];
  };
  SEXP closed = field(spec, "closed");
  require_intact(TYPEOF(closed) == LGLSXP && Rf_xlength(closed) == count);
  const Parameter parameter{
      {}, {end("lower"), end("upper")}, LOGICAL_ELT(closed, position(index)) != 0};
  const Doubles all = doubles(values);
  const auto* bad =
      std::find_if_not(all.begin(), all.end(), [&](double x) { return parameter.admits(x); });
  if (bad == all.end()) return;
  package_function("abort_out_of_range")(values, static_cast<double>(bad - all.begin() + 1), name,
                                         spec, static_cast<double>(index + 1));
}

}  // namespace

Rcpp::NumericVector check_doubles(SEXP x, const char* name) {
  if (is_bare_numeric(x)) return x;
  return package_function("check_doubles")(quoted(x), name);
}

bool check_flag(SEXP x, const char* name) {
  if (is_bare(x, LGLSXP) && Rf_xlength(x) == 1 && LOGICAL_ELT(x, 0) != NA_LOGICAL) {
    return LOGICAL_ELT(x, 0) != 0;
  }
  return Rcpp::as<bool>(package_function("check_flag")(quoted(x), name));
}

R_xlen_t check_count(SEXP x, const char* name) {
  constexpr double kSurelyAllowed = 1e6;
  double count = is_bare_numeric(x) && Rf_xlength(x) == 1 ? Rf_asReal(x) : kNaN;
  if (!(count >= 0 && count <= kSurelyAllowed && count == std::floor(count))) {
    count = Rcpp::as<double>(package_function("check_count")(quoted(x), name));
  }
  return static_cast<R_xlen_t>(count);
}

ParameterValues::ParameterValues(SEXP given, SEXP spec, SEXP fixed, const char* where, bool every)
    : spec_(spec), where_(where), values_(Rf_xlength(given)) {
  const Guard names(values_.size() > 0 ? Rf_getAttrib(given, R_NamesSymbol)
                                       : Rf_allocVector(STRSXP, 0));
  matched_ = match_names(names, spec, fixed, where, true, every);
  Rf_setAttrib(values_, R_NamesSymbol, names);
  for (std::size_t i = 0; i < matched_.size(); ++i) {
    const R_xlen_t k = position(i);
    SET_VECTOR_ELT(values_, k, check_doubles(VECTOR_ELT(given, k), name_at(given, k)));
    check_range(VECTOR_ELT(values_, k), name_at(given, k), spec, matched_[i].index);
  }
}

Point ParameterValues::point() const {
  Point theta(static_cast<std::size_t>(Rf_xlength(field(spec_, "parameters"))), kNaN);
  for (std::size_t i = 0; i < matched_.size(); ++i) {
    SEXP value = VECTOR_ELT(values_, position(i));
    const double first = Rf_xlength(value) == 1 ? matched_[i].to_first(REAL_ELT(value, 0)) : kNaN;
    if (!std::isfinite(first)) {
      package_function("abort_not_a_point")(value, name_at(values_, position(i)), where_);
    }
    theta[matched_[i].index] = first;
  }
  return theta;
}

R_xlen_t common_length(SEXP values) {
  R_xlen_t common = 1;
  for (R_xlen_t k = 0; k < Rf_xlength(values); ++k) {
    const R_xlen_t length = Rf_xlength(VECTOR_ELT(values, k));
    if (length == 1) continue;
    if (common != 1 && common != length) package_function("abort_lengths")(values);
    common = length;
  }
  return common;
}

}  // namespace yudo

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_match_names(SEXP names, SEXP spec, SEXP fixed, const char* where, bool distinct,
                           bool every) {
  const auto matched = yudo::match_names(names, spec, fixed, where, distinct, every);
  std::vector<double> power(matched.size());
  for (std::size_t k = 0; k < power.size(); ++k) power[k] = matched[k].power;
  return yudo::named_list({{"index", yudo::positions_of(matched)}, {"power", power}});
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_check_parameters(SEXP values, SEXP spec, SEXP fixed, const char* where, bool every) {
  return yudo::ParameterValues(values, spec, fixed, where, every).values();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_check_point(SEXP values, SEXP spec, const char* where) {
  const yudo::Guard point(
      yudo::to_r(yudo::ParameterValues(values, spec, R_NilValue, where, false).point()));
  Rf_setAttrib(point, R_NamesSymbol, yudo::field(spec, "parameters"));
  return point;
}

// [[Rcpp::export(rng = false)]]
double cpp_common_length(SEXP values) { return static_cast<double>(yudo::common_length(values)); }

// Each row of `points` in another parameterisation or, with `along`, its derivative in that column
// times `step`, which keeps it within the range of doubles. `from` and `to` count from 1, and 0 is
// the default parameterisation.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericMatrix cpp_map_points(const Rcpp::NumericMatrix& points, const std::string& family,
                                   std::size_t from, std::size_t to, std::size_t along,
                                   double step) {
  const yudo::FamilyInfo& info = yudo::built_in_family(family).info();
  const auto& others = info.parameterisations;
  yudo::require_intact(static_cast<std::size_t>(points.ncol()) == info.parameters.size());
  Rcpp::NumericMatrix mapped(points.nrow(), points.ncol());
  for (int i = 0; i < points.nrow(); ++i) {
    std::vector<yudo::Jet> theta(points.row(i).begin(), points.row(i).end());
    if (along > 0) theta.at(along - 1) = yudo::Jet::variable(theta.at(along - 1).value(), 0, step);
    if (from > 0) theta = others.at(from - 1).to_default(theta);
    if (to > 0) theta = others.at(to - 1).from_default(theta);
    std::transform(theta.begin(), theta.end(), mapped.row(i).begin(),
                   [&](const yudo::Jet& x) { return along > 0 ? x.slope(0) : x.value(); });
  }
  return mapped;
}
