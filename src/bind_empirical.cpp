// For R's plot-empirical.R. Each function takes a model, or the result of rows_as_cells().
#include <numeric>

#include "bindings.h"
#include "mle/empirical.h"
#include "mle/turnbull.h"

namespace yudo {
namespace {

template <class Function, class... More>
auto of_rows(Function function, SEXP model, More... more) {
  return function(read_observations(model), read_family(field(model, "family"))->info(), more...);
}

SEXP estimate_from_cells(Steps (*estimate)(const CellRows&), SEXP cells) {
  const auto column = [&](const char* name) { return doubles(field(cells, name)); };
  require_intact(!column("weight").empty());
  const Steps steps = estimate(
      {column("first"), column("last"), column("entry"), column("exit"), column("weight")});
  return named_list({{"first", steps.first},
                     {"last", steps.last},
                     {"cdf", steps.cdf},
                     {"variance", steps.variance}});
}

}  // namespace
}  // namespace yudo

// [[Rcpp::export(rng = false)]]
SEXP cpp_overview(SEXP model) {
  const yudo::Overview rows = yudo::of_rows(yudo::overview_of, model);
  return yudo::named_list({{"weight", rows.weight},
                           {"censored", rows.censored},
                           {"is_right_censored", rows.is_right_censored},
                           {"has_whole_weights", rows.has_whole_weights},
                           {"sizes_differ", rows.size.lower < rows.size.upper},
                           {"from", std::vector{rows.from.lower, rows.from.upper}},
                           {"lower", std::vector{rows.lower.lower, rows.lower.upper}},
                           {"upper", std::vector{rows.upper.lower, rows.upper.upper}}});
}

// Each distinct value `x`, and the `total` weight up to it.
// [[Rcpp::export(rng = false)]]
SEXP cpp_exact_values(SEXP model) {
  yudo::Table values = yudo::of_rows(yudo::distinct_values, model);
  std::partial_sum(values.weights.begin(), values.weights.end(), values.weights.begin());
  return yudo::named_list({{"x", Rcpp::RObject(yudo::to_r(values.x))},
                           {"total", Rcpp::RObject(yudo::to_r(values.weights))}});
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_row_ends(SEXP model) { return yudo::to_r(yudo::of_rows(yudo::row_ends, model)); }

// [[Rcpp::export(rng = false)]]
SEXP cpp_censoring_limits(SEXP model) {
  return yudo::to_r(yudo::of_rows(yudo::censoring_limits, model));
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_cells(SEXP model, SEXP knots) {
  yudo::require_intact(yudo::doubles(knots).size() <= yudo::kMostKnots);
  const yudo::Cells cells = yudo::of_rows(yudo::rows_as_cells, model, yudo::doubles(knots));
  return yudo::named_list({{"first", cells.first},
                           {"last", cells.last},
                           {"entry", cells.entry},
                           {"exit", cells.exit},
                           {"weight", cells.weight}});
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_turnbull(SEXP cells) { return yudo::estimate_from_cells(yudo::turnbull, cells); }

// [[Rcpp::export(rng = false)]]
SEXP cpp_kaplan_meier(SEXP cells) { return yudo::estimate_from_cells(yudo::kaplan_meier, cells); }
