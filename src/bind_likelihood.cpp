#include "bindings.h"
#include "likelihood/grid.h"
#include "mle/derivatives.h"

using Rcpp::Named;

// Checks the data, and gives their number and any summary that can stand for them.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_summarise(SEXP model) {
  return yudo::guarded([&] {
    const auto family = yudo::read_family(yudo::field(model, "family"));
    const yudo::Sample sample(*family, yudo::read_observations(model));
    Rcpp::RObject stored;
    if (const auto s = sample.sufficient_summary()) {
      stored = std::vector{s->weight, s->min,      s->max,      s->mean,
                           s->sd,     s->extra[0], s->extra[1], s->extra[2]};
    }
    return Rcpp::List::create(Named("nobs") = sample.weight(), Named("summary") = stored);
  });
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_rows(SEXP model) {
  return yudo::guarded([&] {
    const auto family = yudo::read_family(yudo::field(model, "family"));
    const yudo::Observations data = yudo::read_observations(model);
    std::array<std::vector<double>, 7> columns;
    for (std::size_t i = 0; i < data.x.size(); ++i) {
      const std::optional<yudo::Row> row = yudo::checked_row(data, i, family->info());
      if (!row) continue;
      const std::array cells = {
          static_cast<double>(i + 1), row->value.lower, row->value.upper, row->weight, row->size,
          row->window.lower,          row->window.upper};
      for (std::size_t k = 0; k < cells.size(); ++k) columns[k].push_back(cells[k]);
    }
    return Rcpp::List::create(Named("row") = columns[0], Named("from") = columns[1],
                              Named("to") = columns[2], Named("weight") = columns[3],
                              Named("size") = columns[4], Named("lower") = columns[5],
                              Named("upper") = columns[6]);
  });
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_log_likelihood(SEXP model, const Rcpp::List& parameters, double count) {
  Rcpp::NumericVector logs(Rcpp::no_init(static_cast<R_xlen_t>(count)));
  std::vector<yudo::Doubles> columns;
  for (SEXP values : parameters) columns.push_back(yudo::doubles(values));
  yudo::guarded([&] {
    yudo::evaluate_at_points(yudo::Model(model).likelihood(), columns, yudo::writable(logs));
  });
  return logs;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_derivatives(SEXP model, const std::vector<double>& theta, SEXP powers) {
  return yudo::guarded([&] {
    const yudo::Model read(model);
    const auto found =
        yudo::derivatives_at(read.likelihood(), theta, read.held(), yudo::doubles(powers));
    return Rcpp::List::create(Named("score") = found.score,
                              Named("information") = found.information);
  });
}

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_start(SEXP model) {
  return yudo::guarded([&] {
    const yudo::Model read(model);
    return read.likelihood().starts(read.held())[0];
  });
}
