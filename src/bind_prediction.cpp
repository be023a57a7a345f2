// What a fitted regression gives at some rows: quantities, their limits, residuals and samples.
#include <algorithm>

#include "inference/quantity_limits.h"
#include "interval_bindings.h"
#include "quantity_bindings.h"
#include "regression/resampling.h"
#include "regression_bindings.h"
#include "replicate_bindings.h"

namespace yudo {
namespace {

// A quantity at some rows. Its values of `at` serve every row, or with `by_row` each has its own.
struct RowQuantity {
  RowQuantity(SEXP rows, SEXP list, const Design& design)
      : quantity(read_quantity(list)),
        values(doubles(field(list, "at"))),
        sizes(doubles(field(rows, "size"))),
        by_row(Rf_asLogical(field(list, "by_row")) == 1) {
    require_intact(!by_row || values.size() == design.rows);
    require_intact(sizes.size() <= 1 || sizes.size() == design.rows);
    if (!design.family->info().support.sized) sizes = {};
    require_intact(!design.family->info().support.sized || !sizes.empty() || design.rows == 0);
    require_intact(std::all_of(sizes.begin(), sizes.end(), is_number_of_trials));
  }

  std::size_t per_row() const { return by_row ? 1 : values.size(); }
  Doubles at(std::size_t row) const { return by_row ? values.subspan(row, 1) : values; }
  Doubles size(std::size_t row) const { return sizes.size() > 1 ? sizes.subspan(row, 1) : sizes; }

  Quantity quantity;
  Doubles values, sizes;
  bool by_row;
};

// The data of a regression's fit, with their distributions.
struct FittedData {
  explicit FittedData(SEXP fit)
      : fitted(read_fitted_regression(fit, R_NilValue)),
        rows(fitted, *fitted.owner, read_observations(field(fit, "model"))) {}

  OwnedRegression fitted;
  FittedRows rows;
};

template <class Measure>
SEXP replicate_regression(SEXP fit, SEXP plan, bool parametric, std::size_t width,
                          Measure measure) {
  SEXP model = field(fit, "model");
  const Model read(model);
  require_intact(read.regression() != nullptr);
  const OwnedRegression fitted = read_fitted_regression(fit, R_NilValue);
  const RegressionResampler resampler(*read.regression(), read_observations(model), read.fixed(),
                                      fitted, parametric);
  const ReplicateCost cost{resampler.length(), read.likelihood().is_native()};
  return replicates_to_r(plan, width, [&](const BootstrapPlan& steps, Span<double> values) {
    return run_replicates(steps, cost, [&](std::size_t i, Random& random) {
      resampler.replicate(random, [&](const auto&... replicate) {
        measure(replicate..., values.subspan(i * width, width));
      });
    });
  });
}

}  // namespace
}  // namespace yudo

// The values for one row come together.
// [[Rcpp::export(rng = false)]]
SEXP cpp_regression_quantities(SEXP fit, SEXP rows, SEXP quantity) {
  const yudo::OwnedRegression fitted = yudo::read_fitted_regression(fit, rows);
  const yudo::RowQuantity asked(rows, quantity, fitted.design());
  const Rcpp::NumericVector values(
      Rcpp::no_init(static_cast<R_xlen_t>(fitted.design().rows * asked.per_row())));
  const yudo::Span<double> all = yudo::writable(values);
  yudo::for_each_distribution(fitted, [&](std::size_t row, yudo::Doubles theta) {
    const yudo::Span<double> out = all.subspan(row * asked.per_row(), asked.per_row());
    asked.quantity.evaluate(fitted.family(), theta, asked.at(row), asked.size(row), out);
    for (double& value : out) value = fitted.in_the_limit(row, value);
  });
  return values;
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_regression_quantity_limits(SEXP fit, SEXP rows, SEXP quantity, SEXP confidence) {
  const yudo::FittedIntervals read(fit, confidence);
  yudo::require_intact(read.model.regression() != nullptr);
  const yudo::Family& family = *read.model.regression()->design().family;
  const yudo::Design design = yudo::read_design(yudo::field(fit, "model"), family, rows);
  const yudo::RowQuantity asked(rows, quantity, design);
  std::vector<yudo::Limits> limits;
  for (std::size_t row = 0; row < design.rows; ++row) {
    yudo::check_interrupt();
    const auto parameters = [&](yudo::Doubles theta) { return parameters_at(design, row, theta); };
    for (const double at : asked.at(row)) {
      limits.push_back(quantity_limits(read.intervals, asked.quantity, family, at,
                                       yudo::entry(asked.size(row), 0, yudo::kNaN), parameters));
    }
  }
  return yudo::limits_to_r(limits);
}

// The limits of a predictor in each row, on the scale of its link.
// [[Rcpp::export(rng = false)]]
SEXP cpp_regression_predictor_limits(SEXP fit, SEXP rows, int position, SEXP confidence) {
  const yudo::FittedIntervals read(fit, confidence);
  yudo::require_intact(read.model.regression() != nullptr);
  const yudo::Design design =
      yudo::read_design(yudo::field(fit, "model"), *read.model.regression()->design().family, rows);
  const yudo::Predictor& predictor =
      design.predictors[yudo::read_index(position, design.predictors.size())];
  std::vector<yudo::Limits> limits;
  for (std::size_t row = 0; row < design.rows; ++row) {
    yudo::check_interrupt();
    limits.push_back(
        read.intervals.of_function([&](yudo::Doubles theta) { return predictor.at(row, theta); }));
  }
  return yudo::limits_to_r(limits);
}

// As cpp_residuals().
// [[Rcpp::export]]
SEXP cpp_regression_residuals(SEXP fit) {
  std::vector<double> scores;
  for (const yudo::Transform& row : yudo::FittedData(fit).rows.transforms())
    scores.push_back(yudo::quantile_residual(row));
  return yudo::to_r(scores);
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_regression_simulate(SEXP fit, R_xlen_t samples, double seed) {
  const yudo::FittedData read(fit);
  const double length = yudo::read_number(yudo::field(fit, "nobs"));
  yudo::require_intact(read.rows.weight() == length);
  Rcpp::List columns(samples);
  for (R_xlen_t i = 0; i < samples; ++i) {
    const Rcpp::NumericVector values(static_cast<R_xlen_t>(length));
    yudo::Random random(yudo::as_seed(seed), static_cast<std::uint64_t>(i));
    read.rows.draw(random, yudo::writable(values));
    read.rows.take_limits(yudo::writable(values));
    SET_VECTOR_ELT(columns, i, values);
  }
  return columns;
}

// As cpp_bootstrap().
// [[Rcpp::export(rng = false)]]
SEXP cpp_regression_bootstrap(SEXP fit, SEXP plan, bool parametric) {
  const std::size_t count = yudo::doubles(yudo::field(fit, "estimate")).size();
  const auto measure = [count](const yudo::RegressionLikelihood&, const yudo::Observations&,
                               const yudo::RegressionFit& refit, yudo::Span<double> out) {
    for (std::size_t i = 0; i < std::min(count, refit.estimate.size()); ++i) {
      out[i] = refit.estimate[i];
      out[count + i] = refit.uncertainty.se[i];
    }
    out[2 * count] = refit.edge.empty() ? 0 : 1;
  };
  return yudo::replicate_regression(fit, plan, parametric, 2 * count + 1, measure);
}

// As cpp_distances().
// [[Rcpp::export(rng = false)]]
SEXP cpp_regression_distances(SEXP fit, SEXP plan, int statistic) {
  const auto kind = static_cast<yudo::Statistic>(yudo::read_index(statistic, 3));
  if (plan == R_NilValue) return Rf_ScalarReal(yudo::FittedData(fit).rows.distance(kind));
  const auto measure = [kind](const yudo::RegressionLikelihood& likelihood,
                              const yudo::Observations& data, const yudo::RegressionFit& refit,
                              yudo::Span<double> out) {
    const yudo::FittedRegression fitted(likelihood.design(), refit.limit);
    out[0] = yudo::FittedRows(fitted, *likelihood.design().family, data).distance(kind);
  };
  return yudo::replicate_regression(fit, plan, true, 1, measure);
}
