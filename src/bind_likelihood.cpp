#include <cmath>

#include "arguments.h"
#include "bindings.h"
#include "likelihood/grid.h"
#include "mle/derivatives.h"
#include "numerics/threads.h"
#include "regression/overflow.h"
#include "regression/regression_likelihood.h"

// The ends of the rows of a Surv() matrix, whose times start at column `first`, from 0. A censored
// row has the status 0, which in the type "left" leaves the left end open. The type "interval" has
// 2 for that, and 3 for a row with two times.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_surv_ends(SEXP surv, int first, bool is_left) {
  const yudo::Column cells = yudo::column(surv);
  const auto rows = static_cast<std::size_t>(Rf_nrows(surv));
  const std::size_t times = static_cast<std::size_t>(first) * rows;
  yudo::require_intact(first >= 0 && cells.size() >= times + 2 * rows);
  Rcpp::NumericVector left(Rcpp::no_init(static_cast<R_xlen_t>(rows)));
  Rcpp::NumericVector right(Rcpp::no_init(static_cast<R_xlen_t>(rows)));
  const std::array ends = {left.begin(), right.begin()};
  for (std::size_t i = 0; i < rows; ++i) {
    const double time = cells[times + i];
    const double status = cells[cells.size() - rows + i];
    const double open = 1 / status - 1;  // 0 for an event and Inf for 0, with no branch to foresee
    yudo::Interval value =
        is_left ? yudo::Interval{time - open, time} : yudo::Interval{time, time + open};
    if (status > 1)
      value = status == 2 ? yudo::Interval{-yudo::kInf, time}
                          : yudo::Interval{time, cells[times + rows + i]};
    const bool is_known = !std::isnan(cells[i]) && !std::isunordered(value.lower, value.upper);
    ends[0][i] = is_known ? value.lower : NA_REAL;
    ends[1][i] = is_known ? value.upper : NA_REAL;
  }
  return yudo::named_list({{"x", left}, {"right", right}});
}

// Checks the data, and gives their number and any summary that can stand for them.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_summarise(SEXP model) {
  const auto family = yudo::read_family(yudo::field(model, "family"));
  const yudo::Sample sample(*family, yudo::read_observations(model));
  const Rcpp::RObject stored = yudo::summary_to_r(sample.sufficient_summary());
  return yudo::named_list({{"nobs", sample.weight()}, {"summary", stored}});
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_rows(SEXP model) {
  const auto family = yudo::read_family(yudo::field(model, "family"));
  const yudo::Observations data = yudo::read_observations(model);
  Rcpp::List columns = yudo::named_list(
      {{"row", 0}, {"from", 0}, {"to", 0}, {"weight", 0}, {"size", 0}, {"lower", 0}, {"upper", 0}});
  std::vector<double*> cells;
  for (auto&& column : columns) {
    column = Rf_allocVector(REALSXP, static_cast<R_xlen_t>(data.x.size()));
    cells.push_back(yudo::writable(column).data());
  }
  R_xlen_t used = 0;
  for (std::size_t i = 0; i < data.x.size(); ++i) {
    yudo::poll_at(i);
    const std::optional<yudo::Row> row = yudo::checked_row(data, i, family->info());
    if (!row) continue;
    const std::array values = {
        static_cast<double>(i + 1), row->value.lower, row->value.upper, row->weight, row->size,
        row->window.lower,          row->window.upper};
    for (std::size_t k = 0; k < values.size(); ++k) cells[k][used] = values[k];
    ++used;
  }
  for (auto&& column : columns) {
    if (used < Rf_xlength(column)) column = Rf_xlengthgets(column, used);
  }
  return columns;
}

// At values that are known to be in range, with a column for every parameter. NaN is a failure.
// [[Rcpp::export(rng = false)]]
SEXP cpp_log_likelihood(SEXP model, const Rcpp::List& parameters, double count) {
  Rcpp::NumericVector logs(Rcpp::no_init(static_cast<R_xlen_t>(count)));
  std::vector<yudo::Doubles> columns;
  for (SEXP values : parameters) {
    yudo::require_intact(Rf_xlength(values) == 1 || Rf_xlength(values) == logs.size());
    columns.push_back(yudo::doubles(values));
  }
  const yudo::Model read(model);
  yudo::require_intact(columns.size() == read.fixed().size());
  yudo::evaluate_at_points(read.likelihood(), columns, yudo::writable(logs));
  return logs;
}

// A user's call of a likelihood.
// [[Rcpp::export(rng = false)]]
SEXP cpp_likelihood_at(SEXP model, SEXP spec, SEXP values, SEXP log) {
  SEXP fixed = yudo::field(model, "held");
  const yudo::ParameterValues given(values, spec, fixed, "the call", true);
  const bool in_logs = yudo::check_flag(log, "log");
  Rcpp::NumericVector out(Rcpp::no_init(yudo::common_length(given.values())));
  const yudo::Model read(model);
  std::vector<yudo::Doubles> columns;
  for (const double& value : read.fixed()) columns.emplace_back(&value, 1);
  std::vector<std::vector<double>> converted;
  R_xlen_t k = 0;
  for (const yudo::ParameterName& name : given.matched()) {
    yudo::Doubles column = yudo::doubles(VECTOR_ELT(given.values(), k++));
    if (name.power != 1) {
      for (double& value : converted.emplace_back(yudo::copy_of(column)))
        value = name.to_first(value);
      column = converted.back();
    }
    columns.at(name.index) = column;
  }
  const yudo::Span<double> results = yudo::writable(out);
  yudo::evaluate_at_points(read.likelihood(), columns, results);
  const auto overflows_at = [&](std::size_t i) {
    if (read.regression() == nullptr) return false;
    yudo::Point theta(columns.size());
    for (std::size_t j = 0; j < theta.size(); ++j) theta[j] = yudo::entry(columns[j], i, 0);
    return overflows(read.regression()->design(), theta);
  };
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (std::isnan(results[i]) || overflows_at(i)) {
      throw yudo::NumericError("The likelihood could not be computed at point " +
                               std::to_string(i + 1) + ".");
    }
    if (!in_logs) results[i] = std::exp(results[i]);
  }
  return out;
}

// In the order of `values`, and with respect to the names that they have.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_derivatives(SEXP model, SEXP spec, SEXP values) {
  const yudo::ParameterValues given(values, spec, yudo::field(model, "held"), "the call", true);
  const std::vector<yudo::ParameterName>& matched = given.matched();
  const std::size_t count = matched.size();
  std::vector<std::size_t> rank(count);  // among the free parameters, which is the core's order
  std::vector<double> powers(count);
  for (std::size_t k = 0; k < count; ++k) {
    for (const yudo::ParameterName& other : matched) rank[k] += other.index < matched[k].index;
    powers[rank[k]] = matched[k].power;
  }
  yudo::Point theta = given.point();
  const yudo::Model read(model);
  for (std::size_t i = 0; i < theta.size(); ++i) {
    if (!yudo::is_free(read.fixed().at(i))) theta[i] = read.fixed()[i];
  }
  const auto found = yudo::derivatives_at(read.likelihood(), theta, read.fixed(), powers);
  std::vector<double> score;
  std::vector<double> information;
  for (const std::size_t column : rank) {
    score.push_back(found.score[column]);
    for (const std::size_t row : rank)
      information.push_back(found.information[column * count + row]);
  }
  return yudo::named_list({{"score", score}, {"information", information}});
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_start(SEXP model) {
  const yudo::Model read(model);
  return read.likelihood().starts(read.fixed())[0];
}
