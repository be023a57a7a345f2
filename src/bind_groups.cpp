#include <algorithm>
#include <climits>
#include <cstring>

#include "bindings.h"
#include "mle/groups.h"
#include "numerics/radix_sort.h"

namespace yudo {
namespace {

// R keeps one copy of each string in each encoding, so its address stands for it, in no useful
// order.
LabelKey key_of(SEXP labels) {
  if (TYPEOF(labels) == STRSXP) {
    return [strings = STRING_PTR_RO(labels)](std::size_t i) {
      return static_cast<std::uint64_t>(reinterpret_cast<std::uintptr_t>(strings[i]));
    };
  }
  if (TYPEOF(labels) == REALSXP)
    return [reals = REAL_RO(labels)](std::size_t i) { return ordered_bits(reals[i]); };
  const int* codes = TYPEOF(labels) == LGLSXP ? LOGICAL_RO(labels) : integers(labels).data();
  return [codes](std::size_t i) {
    return static_cast<std::uint64_t>(std::int64_t{codes[i]} - INT_MIN);
  };
}

const char* status_of(const Remark& remark) {
  if (remark.failure == nullptr) return "boundary";
  if (std::strcmp(remark.failure, "no_mle") == 0) return "no maximum";
  return std::strcmp(remark.failure, "input") == 0 ? "invalid data" : "numerical failure";
}

Rcpp::RObject repeated(SEXP string, R_xlen_t count) {
  const Rcpp::Shield<SEXP> kept(string);
  Rcpp::RObject strings(Rf_allocVector(STRSXP, count));
  check_interrupt();
  for (R_xlen_t i = 0; i < count; ++i) SET_STRING_ELT(strings, i, string);
  return strings;
}

}  // namespace
}  // namespace yudo

// The `rows` and the `ends` of a Grouping, from a list of vectors of one length.
// [[Rcpp::export(rng = false)]]
SEXP cpp_group_rows(const Rcpp::List& labels) {
  yudo::require_intact(labels.size() > 0);
  const R_xlen_t count = Rf_xlength(VECTOR_ELT(labels, 0));
  std::vector<yudo::LabelKey> keys;
  for (SEXP each : labels) {
    yudo::require_intact(Rf_xlength(each) == count && count <= INT_MAX);
    keys.push_back(yudo::key_of(each));
  }
  Rcpp::IntegerVector rows(Rcpp::no_init(count));
  const auto ends = yudo::group_rows(keys, {rows.begin(), static_cast<std::size_t>(count)});
  return yudo::named_list({{"rows", rows}, {"ends", ends}});
}

// The columns of mle_by() after the labels: the weights, each parameter's estimates, their standard
// errors, the maxima, the statuses and the reasons.
// [[Rcpp::export(rng = false)]]
SEXP cpp_fit_groups(SEXP model, SEXP rows, SEXP ends) {
  const auto family = yudo::read_family(yudo::field(model, "family"));
  const yudo::Fixed fixed = yudo::read_fixed(model, family->info().parameters);
  const auto count = static_cast<R_xlen_t>(fixed.size());
  const R_xlen_t groups = Rf_xlength(ends);
  Rcpp::List table(2 * count + 4);
  std::vector<yudo::Span<double>> numbers;
  for (R_xlen_t k = 0; k < 2 * count + 2; ++k)
    numbers.push_back(yudo::writable(SET_VECTOR_ELT(table, k, Rf_allocVector(REALSXP, groups))));
  const auto estimates = numbers.begin() + 1;
  const yudo::GroupFits fits{numbers.front(),
                             numbers.back(),
                             {estimates, estimates + count},
                             {estimates + count, estimates + 2 * count}};
  const std::vector<yudo::Remark> remarks =
      yudo::fit_groups(*family, yudo::read_observations(model),
                       {yudo::integers(rows), yudo::integers(ends)}, fixed, fits);
  for (const yudo::Span<double> column : numbers)
    std::replace_if(
        column.begin(), column.end(), [](double x) { return std::isnan(x); }, NA_REAL);
  if (!family->is_native()) {
    Rcpp::List found(count);
    for (R_xlen_t k = 0; k < count; ++k) SET_VECTOR_ELT(found, k, VECTOR_ELT(table, k + 1));
    yudo::package_function("check_custom_groups")(model, found, rows, ends);
  }

  SEXP status = SET_VECTOR_ELT(table, 2 * count + 2, yudo::repeated(Rf_mkChar("interior"), groups));
  SEXP reason = SET_VECTOR_ELT(table, 2 * count + 3, yudo::repeated(NA_STRING, groups));
  for (std::size_t i = 0; i < remarks.size(); ++i) {
    yudo::poll_at(i);
    const auto row = static_cast<R_xlen_t>(remarks[i].group);
    SET_STRING_ELT(status, row, Rf_mkChar(yudo::status_of(remarks[i])));
    SET_STRING_ELT(reason, row, Rf_mkCharCE(remarks[i].reason.c_str(), CE_UTF8));
  }
  return table;
}
